import type { Corner } from '../formats/outlines.ts';
import { outlinesInCell, type TileMapData } from '../formats/tiles.ts';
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
  /** For a tile with its flips: a bit for each texel of its cell. */
  private readonly shapes = new Map<number, number>();

  constructor(private readonly map: TileMapData) {
    const { columns, rows } = map;
    this.detail = Math.min(Math.max(Math.floor(MOST_SIDE / Math.max(columns, rows)), 1), MOST_DETAIL);
    [this.width, this.height] = [Math.max(columns * this.detail, 1), Math.max(rows * this.detail, 1)];
    this.texels = new Uint8Array(this.width * this.height);
    this.layers = map.layers.map(({ cells, isAligned }) => (isAligned ? cells.slice() : undefined));
    for (let place = 0; place < columns * rows; place++) this.paint(place);
    this.markPinches(0, 0, this.width, this.height);
  }

  /** Takes a layer, a place and a cell for each change. Returns whether the picture differs. */
  change(changes: readonly number[]): boolean {
    const [{ detail }, { columns }] = [this, this.map];
    let differs = false;
    for (let at = 0; at < changes.length; at += 3) {
      const [cells, place, cell] = [this.layers[changes[at]], changes[at + 1], changes[at + 2]];
      if (!cells) continue;
      differs ||= this.shapeOf(cells[place]) !== this.shapeOf(cell);
      cells[place] = cell;
      this.paint(place);
      const [left, top] = [(place % columns) * detail, Math.floor(place / columns) * detail];
      this.markPinches(left - 1, top - 1, left + detail + 1, top + detail + 1);
    }
    return differs;
  }

  private paint(place: number): void {
    const { detail, width, map } = this;
    const bits = this.layers.reduce((all, cells) => all | (cells?.[place] ? this.shapeOf(cells[place]) : 0), 0);
    const corner = (Math.floor(place / map.columns) * width + (place % map.columns)) * detail;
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

  private shapeOf(cell: number): number {
    const { detail, map, shapes } = this;
    if (shapes.has(cell)) return shapes.get(cell)!;
    const tile = map.palette[(cell & TILE_MASK) - 1];
    const outlines = tile && tile.opaque === undefined ? outlinesInCell(tile, cell, map) : [];
    let bits = tile?.opaque ? -1 : 0;
    for (let bit = 0; bit < detail * detail; bit++) {
      const [x, y] = [((bit % detail) + 0.5) / detail, (Math.floor(bit / detail) + 0.5) / detail];
      if (
        outlines.some(
          ({ polygon, oneWay }) => polygon && !oneWay && covers(polygon, x * map.cellWidth, y * map.cellHeight),
        )
      )
        bits |= 1 << bit;
    }
    shapes.set(cell, bits);
    return bits;
  }
}
