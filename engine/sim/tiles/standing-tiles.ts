// On a layer that is ordered by y, isometric, staggered and hexagonal tiles are sorted among the sprites. So a wall hides whoever walks
// behind it.
import type { TileLayer, TileMapData } from '../../formats/tiles.ts';
import { bricksIn } from '../../formats/tiling.ts';
import { FLIPS, TILE_MASK } from '../../layouts/cells.ts';
import { RECORD_BYTES, RECORD_WORDS, SpriteField } from '../../layouts/record-layout.ts';
import { maskOf, Records, toAngleSteps, toHalf } from '../../layouts/records.ts';
import { diamondsOf, pictureOfTile, reachOfTiles, standsOn } from '../../formats/tile-pictures.ts';
import { cos, sin, TAU } from '../basics/math.ts';
import type { Guests } from '../drawing/layer.ts';
import type { Sprites } from '../entities/sprites.ts';
import type { FeatureWorld } from '../features/feature.ts';

/** With more cells than this in view, they are too small for their order to show, and are drawn under the sprites. */
const MOST_CELLS = 65_536;

/** Gives a scene's own tiles their diamonds where they are upright, and each layer the tiles that stand in it. */
export function standTiles(map: TileMapData, { layers, plan, sources }: FeatureWorld): void {
  const { isometric } = sources.game.view;
  layers.all.forEach((layer, index) => {
    const isUpright = Boolean(isometric) && !plan.look.layers[index].flat;
    const own = map.layers.filter((tiles) => tiles.layer === layer.name);
    // Only an imported layer knows the groups that it is `within`.
    for (const tiles of own.filter(({ within, tiling }) => isUpright && !within && !tiling))
      Object.assign(tiles, { isUpright, tiling: diamondsOf(map.cellHeight, isometric!) });
    const standing = own.filter((tiles) => standsOn(tiles, isUpright));
    if (standing.length === 0) return;
    const room = Math.min(map.columns * map.rows, MOST_CELLS) * standing.length;
    layer.tiles = new StandingTiles(map, standing, sources.sprites);
    layer.guestRoom += room;
  });
}

class StandingTiles implements Guests {
  private records = new Records(new ArrayBuffer(0));
  private first = 0;
  private count = 0;
  private readonly reach: number;
  /** For each layer, the record of each tile with its flips, in a cell whose box is at (0, 0). */
  private readonly templates: Map<number, { record: Records; frames: number[] }>[];

  constructor(
    private readonly map: TileMapData,
    private readonly layers: TileLayer[],
    private readonly sprites: Sprites,
  ) {
    this.reach = reachOfTiles(map, layers[0].tiling, sprites.tallest);
    this.templates = layers.map(() => new Map());
  }

  join(view: Parameters<Guests['join']>[0], keys: Float32Array, first: number): number | undefined {
    const { reach } = this;
    const areas = this.layers.map((layer) => {
      const [x, y, across, down] = [
        view.x - layer.x,
        view.y - layer.y,
        view.width / 2 + reach,
        view.height / 2 + reach,
      ];
      return bricksIn(
        { ...layer, tiling: layer.tiling! },
        { left: x - across, top: y - down, right: x + across, bottom: y + down },
      );
    });
    const sizes = areas.map(({ across, pairs }) => across * pairs * 2);
    if (Math.max(...sizes) > MOST_CELLS) return undefined;
    const most = sizes.reduce((sum, size) => sum + size);
    if (this.records.words.length < most * RECORD_WORDS)
      this.records = new Records(new ArrayBuffer(most * RECORD_BYTES));
    const { records } = this;
    let count = 0;
    this.layers.forEach(({ cells, columns, rows, tiling, x: right, y: below }, index) => {
      const { first: start, corner, across, pairs, along, down, second, stepX, stepY, shift } = areas[index];
      for (let line = 0; line < pairs * 2; line++) {
        const [pair, half] = [line >> 1, line & 1];
        const [left, top] = [corner.x + half * shift, corner.y + (line * stepY) / 2];
        let [column, row] = [0, 1].map((axis) => start[axis] + pair * down[axis] + half * second[axis]);
        for (let at = 0; at < across; at++, column += along[0], row += along[1]) {
          const cell = column >= 0 && row >= 0 && column < columns && row < rows ? cells[row * columns + column] : 0;
          if (cell === 0) continue;
          const { record: template, frames } = this.templates[index].get(cell) ?? this.addTemplate(index, cell);
          records.copyFrom(template.words, 1, count);
          records.setFloat(count, SpriteField.x, template.float(0, SpriteField.x) + left + at * stepX + right - view.x);
          records.setFloat(count, SpriteField.y, template.float(0, SpriteField.y) + top + below - view.y);
          records.setBits(count, SpriteField.frame, frames[view.worldTicks % frames.length]);
          // A layer that is moved up is an upper floor, which stands where its cell does.
          keys[first + count++] = top + tiling!.height / 2;
        }
      }
    });
    [this.first, this.count] = [first, count];
    return count;
  }

  write(out: Records, places: Int32Array): void {
    const { words } = this.records;
    for (let record = 0; record < this.count; record++)
      for (let word = 0, to = places[this.first + record] * RECORD_WORDS; word < RECORD_WORDS; word++)
        out.words[to + word] = words[record * RECORD_WORDS + word];
  }

  private addTemplate(index: number, cell: number) {
    const [layer, tile] = [this.layers[index], this.map.palette[(cell & TILE_MASK) - 1]];
    const sprite = this.sprites.idOf(tile.sprite);
    const natural = this.sprites.sizeOf(sprite);
    const { x, y, width, height, flips, turns } = pictureOfTile(tile, cell, layer.tiling!, natural);
    const [mirrorX, mirrorY] = [flips & FLIPS.x ? -1 : 1, flips & FLIPS.y ? -1 : 1];
    // A record gives the place of its frame's pivot, which a tile does not heed.
    const [pivotX, pivotY] = natural.pivot ?? [0.5, 0.5];
    const [armX, armY] = [(pivotX - 0.5) * width * mirrorX, (pivotY - 0.5) * height * mirrorY];
    const angle = turns * TAU;
    const template = new Records(new ArrayBuffer(RECORD_BYTES));
    template.setFloat(0, SpriteField.x, x + armX * cos(angle) - armY * sin(angle));
    template.setFloat(0, SpriteField.y, y + armX * sin(angle) + armY * cos(angle));
    template.setFloat(0, SpriteField.width, width);
    template.setBits(0, SpriteField.stretch, toHalf((height * natural.width) / (width * natural.height)));
    template.setBits(0, SpriteField.angle, toAngleSteps(angle));
    template.setBits(0, SpriteField.tint, layer.tint);
    template.setBits(0, SpriteField.alpha, Math.round(layer.alpha * maskOf(SpriteField.alpha)));
    template.setBits(0, SpriteField.flipX, Number(mirrorX < 0));
    template.setBits(0, SpriteField.flipY, Number(mirrorY < 0));
    const made = { record: template, frames: this.sprites.timelines[sprite] };
    this.templates[index].set(cell, made);
    return made;
  }
}
