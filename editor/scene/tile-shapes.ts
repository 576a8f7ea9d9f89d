// The solid parts of a scene's tiles. A change goes into the scene's `tileSolids`, and holds for every cell with that tile.
import { placeInCell } from '../../engine/formats/cell-outlines.ts';
import { mapCorners, type Corner, type Outline } from '../../engine/formats/outlines.ts';
import type { SolidMap } from '../../engine/formats/tile-outlines.ts';
import { resizedCells } from '../../engine/formats/tile-size.ts';
import { outlinesOf, withReplacedSolid, type Tile } from '../../engine/formats/tiles.ts';
import { boxOfCell, cellAtPoint, cornerOfCell, polygonOfCell } from '../../engine/formats/tiling.ts';
import { TILE_MASK } from '../../engine/layouts/cells.ts';
import { withValue } from '../documents/json-values.ts';
import type { EditedScene } from './edited-scene.ts';
import type { Point } from './geometry.ts';
import type { Box } from './spatial-index.ts';

export function mapOf(work: EditedScene): SolidMap | undefined {
  const { tiles, map, tileSize } = work.document.scene;
  if (map !== undefined) return work.run.files.manifest.maps[map];
  const size = work.mirror.generated?.tileSize ?? (tileSize && work.resolve(tileSize.size));
  return tiles && size ? { ...tiles, ...resizedCells(tiles, size) } : tiles;
}

/** The tile in one cell, with its outlines in world pixels. */
export class ShapedTile {
  private constructor(
    private readonly work: EditedScene,
    private readonly map: SolidMap,
    readonly tile: Tile,
    private readonly cell: number,
    readonly box: Box,
  ) {}

  /** Of several there, it is the topmost that is solid, or else the topmost. */
  static at(work: EditedScene, point: Point): ShapedTile | undefined {
    const map = mapOf(work);
    if (!map) return undefined;
    const { columns, rows } = map;
    const { column, row } = cellAtPoint(map, point);
    if (column < 0 || row < 0 || column >= columns || row >= rows) return undefined;
    const [{ x, y }, { width, height }] = [cornerOfCell(map, column, row), boxOfCell(map)];
    const box = { left: x, top: y, right: x + width, bottom: y + height };
    const stacked = map.layers.flatMap(({ cells, isAligned }) => {
      const cell = isAligned ? cells[row * columns + column] : 0;
      return cell === 0 ? [] : new ShapedTile(work, map, map.palette[(cell & TILE_MASK) - 1], cell, box);
    });
    return stacked.findLast(({ shares }) => shares.length > 0) ?? stacked.at(-1);
  }

  get isReplaced(): boolean {
    return Object.hasOwn(this.work.document.scene.tileSolids, this.tile.name);
  }

  get outlines(): Outline[] {
    return this.shares.map((outline) => mapCorners(outline, (corner) => this.toWorld(corner)));
  }

  /** Changes one of its outlines, removes it, or past the last, adds one. */
  set(index: number, outline?: Outline): void {
    const own = outline && mapCorners(outline, (corner) => this.toShares(corner));
    this.write(this.shares.toSpliced(index, 1, ...(own ? [own] : [])));
  }

  /** Replaces all of the tile's outlines. With none given, the tile goes back to what the game or its tileset says. */
  write(outlines?: Outline[]): void {
    const { document } = this.work;
    document.commit(`reshape the tile ${this.tile.name}`, {
      settings: withValue(document.settings, ['tileSolids', this.tile.name], outlines),
    });
  }

  private get shares(): Outline[] {
    const { map, box } = this;
    const tile = withReplacedSolid(this.tile, this.work.document.scene.tileSolids);
    if (!map.tiling || (tile.solid ?? tile.oneWay) !== true) return outlinesOf(tile);
    const polygon = polygonOfCell(map).map(([x, y]) => this.toShares([x + box.left, y + box.top]));
    return [{ ...(tile.oneWay && { oneWay: true }), polygon }];
  }

  private toWorld(corner: Corner): Corner {
    const [x, y] = placeInCell(this.tile, this.cell, this.map, corner);
    return [x + this.box.left, y + this.box.top];
  }

  /** A point of the world in shares of the tile. It inverts `toWorld` by Cramer's rule. */
  private toShares([x, y]: Corner): Corner {
    const [left, top] = this.toWorld([0, 0]);
    const [[acrossX, acrossY], [downX, downY]] = [this.toWorld([1, 0]), this.toWorld([0, 1])].map((end) => [
      end[0] - left,
      end[1] - top,
    ]);
    const share = (area: number) => Number((area / (acrossX * downY - acrossY * downX)).toFixed(6)) + 0;
    return [share((x - left) * downY - (y - top) * downX), share((y - top) * acrossX - (x - left) * acrossY)];
  }
}
