import { uniform, varyingProperty, vec4 } from 'three/tsl';
import { Vector4, type Node } from 'three/webgpu';
import type { Snapshot } from '../protocol/snapshot.ts';
import { CellTexture } from './cell-texture.ts';
import type { ChannelPainter } from './channel-painter.ts';
import type { MaterialOf } from './material.ts';
import { onGround, type LayerShot, type Meshes } from './meshes.ts';
import type { QuadShader, QuadUniforms } from './quad-mesh.ts';

/** One quad over as much of a grid as is in view. */
class CellShader implements QuadShader {
  /** Left, top, right and bottom, in the world. */
  readonly edges = uniform(new Vector4());
  private readonly point = varyingProperty('vec2', 'vPoint');

  constructor(
    private readonly uniforms: QuadUniforms,
    private readonly texture: CellTexture,
    private readonly material: ReturnType<MaterialOf>,
  ) {}

  vertex(_quad: Node<'uint'>, corner: Node<'vec2'>): Node<'vec2'> {
    const offset = this.edges.zw.sub(this.edges.xy).mul(corner.mul(0.5).add(0.5)).toVar();
    this.point.assign(offset.add(this.edges.xy));
    return offset;
  }

  fragment(): Node<'vec4'> {
    const own = this.texture.read(this.point);
    const color = (this.material?.({ ...own, pixel: this.uniforms.pixel }) ?? own.color).toVar();
    return vec4(color.rgb, color.a.mul(this.uniforms.covers));
  }
}

/** A game's grids: one draw call for each, or none for one that tints tiles. */
export class Cells implements ChannelPainter {
  private readonly textures: CellTexture[] = [];
  /** All that the shaders were built by. */
  private built = '';

  constructor(
    private readonly meshes: Meshes,
    private readonly materialOf: MaterialOf,
  ) {}

  follow({ cells = [] }: Snapshot): void {
    const { meshes, textures } = this;
    for (const texture of textures.splice(cells.length)) texture.dispose();
    cells.forEach((picture, at) =>
      (textures[at] ??= new CellTexture()).follow(picture, (made) => meshes.gpu.initTexture(made)),
    );
    const built = String(
      cells.map(({ layer, tints, smooth, isPalette, wraps }) => [layer, tints, smooth, isPalette, wraps]),
    );
    if (built === this.built) return;
    this.built = built;
    meshes.tileTint = (layer, point) =>
      textures
        .filter(({ picture }) => picture.tints && picture.layer === layer)
        .map((texture) => texture.read(point).color.toVar())
        .reduce((tint: Node<'vec3'> | undefined, color) => color.rgb.add(color.a.oneMinus()).mul(tint ?? 1), undefined);
    for (const pass of ['cells', 'tiles'] as const) meshes.drop(pass);
  }

  show(_: Snapshot, shots: readonly LayerShot[]): void {
    this.textures.forEach((texture, index) => {
      const { layer, tints, columns, rows, cellWidth, cellHeight, colors } = texture.picture;
      const shot = shots.find(({ look }) => look.name === layer);
      if (tints || !shot) return;
      const view = onGround(shot);
      const { x, y, width, height } = view.sight;
      const [left, top] = [Math.max(x - width / 2, 0), Math.max(y - height / 2, 0)];
      const [right, bottom] = [
        Math.min(x + width / 2, columns * cellWidth),
        Math.min(y + height / 2, rows * cellHeight),
      ];
      const isSeen = right > left && bottom > top && colors.some((part, at) => at % 4 === 3 && part > 0);
      const mesh = this.meshes.of(
        'cells',
        index,
        view,
        (uniforms) => new CellShader(uniforms, texture, this.materialOf(layer)),
      );
      mesh.shader.edges.value.set(left, top, right, bottom);
      mesh.show({ first: 0, count: 1, originX: left, originY: top }, Number(isSeen), view.look.blend, view);
    });
  }

  dispose(): void {
    for (const texture of this.textures) texture.dispose();
  }
}
