import type { Corner } from '../formats/outlines.ts';
import { outlinesInCell } from '../formats/cell-outlines.ts';
import type { TileMapData } from '../formats/tiles.ts';
import { cornerOfCell, isShifted, isStaggered } from '../formats/tiling.ts';
import { TILE_MASK } from '../layouts/cells.ts';

/** A cell has up to this many texels a side, and fewer where the mask's side would pass `MOST_SIDE`. */
const [MOST_DETAIL, MOST_SIDE] = [4, 2048];

/** A wall's texel has this value. Where two touch only at a corner, light would meet no thickness between them, so those are denser. */
export const WALL = 31;
const PINCHED = WALL * 8;

function covers(polygon: readonly Corner[], x: number, y: number): boolean {
  const crossings = polygon.filter(([ownX, ownY], index) => {
    const [otherX, otherY] = polygon.at(index - 1)!;
    return ownY > y !== otherY > y && x < ownX + ((y - ownY) * (otherX - ownX)) / (otherY - ownY);
  });
  return crossings.length % 2 === 1;
}

/** A picture of what stops light in a map: a byte for each texel. */
export class WallMask {
  readonly detail: number;
  readonly width: number;
  readonly height: number;
  readonly texels: Uint8Array;
  /** Copies of the layers that lie on the map's grid. */
  private readonly layers: (Uint16Array | undefined)[];
  /** On a staggered map a cell reaches into the next column and row, and this is 1. */
  private readonly spill: number;
  /** For a tile with its flips: a bit for each texel of one rectangle of the grid. */
  private readonly shapes = new Map<number, number>();

  constructor(private readonly map: TileMapData) {
    this.spill = Number(isStaggered(map));
    const [columns, rows] = [map.columns + this.spill, map.rows + this.spill];
    this.detail = Math.min(Math.max(Math.floor(MOST_SIDE / Math.max(columns, rows)), 1), MOST_DETAIL);
    [this.width, this.height] = [Math.max(columns * this.detail, 1), Math.max(rows * this.detail, 1)];
    this.texels = new Uint8Array(this.width * this.height);
    this.layers = map.layers.map(({ cells, isAligned }) => (isAligned ? cells.slice() : undefined));
    for (let row = 0; row < rows; row++) for (let column = 0; column < columns; column++) this.paint(column, row);
    this.markPinches(0, 0, this.width, this.height);
  }

  /** Takes a layer, a place and a cell for each change. Returns whether the picture differs. */
  change(changes: readonly number[]): boolean {
    const [{ detail, spill }, { columns }] = [this, this.map];
    let differs = false;
    for (let at = 0; at < changes.length; at += 3) {
      const [cells, place, cell] = [this.layers[changes[at]], changes[at + 1], changes[at + 2]];
      if (!cells) continue;
      differs ||= spill > 0 || this.shapeOf(cells[place], 0, 0) !== this.shapeOf(cell, 0, 0);
      cells[place] = cell;
      const [column, row] = [place % columns, Math.floor(place / columns)];
      for (let down = 0; down <= spill; down++)
        for (let across = 0; across <= spill; across++) this.paint(column + across, row + down);
      const [left, top, side] = [column * detail, row * detail, (1 + spill) * detail];
      this.markPinches(left - 1, top - 1, left + side + 1, top + side + 1);
    }
    return differs;
  }

  private paint(column: number, row: number): void {
    const { detail, width, map, spill } = this;
    let bits = 0;
    for (let line = Math.max(row - spill, 0); line <= Math.min(row, map.rows - 1); line++)
      for (let own = Math.max(column - spill, 0); own <= Math.min(column, map.columns - 1); own++)
        for (const cells of this.layers) {
          const cell = cells?.[line * map.columns + own];
          if (cell) bits |= this.shapeOf(cell, own, line, column - own, row - line);
        }
    const corner = (row * width + column) * detail;
    for (let bit = 0; bit < detail * detail; bit++)
      this.texels[corner + Math.floor(bit / detail) * width + (bit % detail)] = (bits >> bit) & 1 ? WALL : 0;
  }

  private markPinches(left: number, top: number, right: number, bottom: number): void {
    const { texels, width, height } = this;
    for (let y = Math.max(top, 0); y < Math.min(bottom, height); y++)
      for (let x = Math.max(left, 0); x < Math.min(right, width); x++) {
        const at = y * width + x;
        if (texels[at] === 0) continue;
        texels[at] = (x > 0 && this.isPinched(at, -1)) || (x < width - 1 && this.isPinched(at, 1)) ? PINCHED : WALL;
      }
  }

  /** Whether a wall's texel touches another on one side by a corner alone. */
  private isPinched(at: number, across: number): boolean {
    const { texels, width } = this;
    if (texels[at + across] !== 0) return false;
    return (
      (texels[at - width] === 0 && texels[at - width + across] > 0) ||
      (texels[at + width] === 0 && texels[at + width + across] > 0)
    );
  }

  /** What a cell at a column and a row covers of the rectangle that lies `across` and `down` from its own. */
  private shapeOf(cell: number, column: number, row: number, across = 0, down = 0): number {
    const { detail, map, shapes } = this;
    const key = cell * 8 + across * 4 + down * 2 + Number(isShifted(map, column, row));
    if (shapes.has(key)) return shapes.get(key)!;
    const tile = map.palette[(cell & TILE_MASK) - 1];
    const shown = tile?.opaque ? { ...tile, solid: true, oneWay: false, overhang: undefined } : tile;
    const outlines = shown && tile.opaque !== false ? outlinesInCell(shown, tile.opaque ? 0 : cell, map) : [];
    const corner = cornerOfCell(map, column, row);
    const [left, top] = [(column + across) * map.cellWidth - corner.x, (row + down) * map.cellHeight - corner.y];
    let bits = 0;
    for (let bit = 0; bit < detail * detail; bit++) {
      const [x, y] = [((bit % detail) + 0.5) / detail, (Math.floor(bit / detail) + 0.5) / detail];
      if (
        outlines.some(
          ({ polygon, oneWay }) =>
            polygon && !oneWay && covers(polygon, left + x * map.cellWidth, top + y * map.cellHeight),
        )
      )
        bits |= 1 << bit;
    }
    shapes.set(key, bits);
    return bits;
  }
}
