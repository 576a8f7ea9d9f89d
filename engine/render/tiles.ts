import { DataTexture, DataUtils, RGBAIntegerFormat, UnsignedIntType } from 'three/webgpu';
import type { TileMapData } from '../formats/tiles.ts';
import { reachOfTiles, standsOn } from '../formats/tile-pictures.ts';
import { TILE_MASK } from '../layouts/cells.ts';
import type { Snapshot } from '../protocol/snapshot.ts';
import type { ChannelPainter } from './channel-painter.ts';
import { mapSightOf } from '../protocol/view.ts';
import { FRAME_TABLE_WIDTH, type Atlas } from './atlas.ts';
import { BrickShader } from './brick-shader.ts';
import type { LayerShot, Meshes } from './meshes.ts';
import { TileShader } from './tile-shader.ts';

/** The scene's tile map on the GPU: one draw call for each of its layers, whatever its size. */
export class Tiles implements ChannelPainter {
  private readonly table = new Uint32Array((TILE_MASK + 1) * 4);
  private readonly palette = new DataTexture(
    this.table,
    FRAME_TABLE_WIDTH,
    (TILE_MASK + 1) / FRAME_TABLE_WIDTH,
    RGBAIntegerFormat,
    UnsignedIntType,
  );
  map?: TileMapData;
  private animated: { id: number; frames: number[] }[] = [];
  /** For each layer, the most that a picture leaves its cell by. */
  private reaches: number[] = [];
  private hasSixths = false;
  private readonly shaders: TileShader[] = [];
  /** For each layer, what its shader has yet to be given. */
  private pending: { isNew: boolean; changes: number[] }[] = [];

  constructor(
    private readonly meshes: Meshes,
    private readonly atlas: Atlas,
  ) {}

  follow({ tiles: update }: Snapshot): void {
    if (!update) return;
    if ('changes' in update) {
      const { changes } = update;
      for (let at = 0; at < changes.length; at += 3)
        this.pending[changes[at]]?.changes.push(changes[at + 1], changes[at + 2]);
      return;
    }
    const { map, timelines, tallest } = update;
    const pair = (low: number, high: number) => DataUtils.toHalfFloat(low) | (DataUtils.toHalfFloat(high) << 16);
    const sorts = (own?: TileMapData) => String(own?.layers.map(({ tiling, layer }) => [!tiling, layer]));
    if (sorts(map) !== sorts(this.map)) this.meshes.drop('tiles');
    [this.map, this.reaches] = [map, map.layers.map(({ tiling }) => reachOfTiles(map, tiling, tallest))];
    map.palette.forEach(({ overhang: [width, height, x, y] = [0, 0, 0, 0], turnedOffset = [x, y], sixths }, index) => {
      const last = sixths === undefined ? pair(...turnedOffset) : pair(sixths, 0);
      this.table.set([timelines[index][0], pair(width, height), pair(x, y), last], (index + 1) * 4);
    });
    this.hasSixths = map.palette.some(({ sixths }) => sixths);
    this.palette.needsUpdate = true;
    this.animated = timelines
      .map((frames, index) => ({ id: index + 1, frames }))
      .filter(({ frames }) => frames.length > 1);
    this.pending = map.layers.map(() => ({ isNew: true, changes: [] }));
  }

  show({ time, layers }: Snapshot, shots: readonly LayerShot[], tickRate: number): void {
    const worldTicks = Math.round(time * tickRate);
    const { table, meshes, map } = this;
    for (const { id, frames } of this.animated) {
      if (table[id * 4] !== frames[worldTicks % frames.length]) this.palette.needsUpdate = true;
      table[id * 4] = frames[worldTicks % frames.length];
    }
    map?.layers.forEach((layer, index) => {
      const view = shots.find(({ look }) => look.name === layer.layer)!;
      const mesh = meshes.of(
        'tiles',
        index,
        view,
        (uniforms, isLight) =>
          new (layer.tiling ? BrickShader : TileShader)(
            uniforms,
            this.atlas,
            this.palette,
            (point) => meshes.tileTint?.(layer.layer, point),
            isLight ? undefined : meshes.relief?.(view.layer, uniforms),
          ),
      );
      const { isNew, changes } = this.pending[index];
      // A layer that became a light, or stopped being one, has another mesh.
      if (isNew || mesh.shader !== this.shaders[index]) meshes.gpu.initTexture(mesh.shader.load(layer.cells));
      this.shaders[index] = mesh.shader;
      for (let at = 0; at < changes.length; at += 2)
        mesh.shader.set(changes[at], (layer.cells[changes[at]] = changes[at + 1]));
      if (isNew || changes.length > 0) this.pending[index] = { isNew: false, changes: [] };

      const { shader } = mesh;
      const sight = mapSightOf(view.sight, layer);
      const batch = shader.aim(layer, sight, view.pixel, this.reaches[index]);
      shader.dye(layer);
      if (shader instanceof BrickShader) shader.sixth.value = this.hasSixths ? Math.PI / 3 : 0;
      const isAmongSprites = layers[view.layer].hasTiles && standsOn(layer, view.sight.isUpright ?? false);
      mesh.show(
        batch,
        layer.alpha > 0 && !isAmongSprites ? batch.count : 0,
        layer.adds ? 'add' : (layer.mode ?? view.look.blend),
        {
          ...view,
          sight,
        },
      );
    });
  }

  dispose(): void {
    this.palette.dispose();
  }
}
