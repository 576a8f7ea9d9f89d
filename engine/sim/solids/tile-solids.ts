// The solid parts of a map's tiles, on all its layers together.
import { SIGHT } from '../../layouts/door-layout.ts';
import { outlinesInCell } from '../../formats/cell-outlines.ts';
import { mapCorners, type Outline } from '../../formats/outlines.ts';
import { withReplacedSolid, type TileLayer, type TileMapData } from '../../formats/tiles.ts';
import { isShifted, shiftIn } from '../../formats/tiling.ts';
import { FLIPS, TILE_MASK } from '../../layouts/cells.ts';
import type { Heap } from '../memory/heap.ts';
import type { FineGrid } from './fine-grid.ts';
import { Lattice } from './lattice.ts';
import { PieceFlag, PieceValue } from './layout.ts';
import { eachCellUnder, piecesOf } from './pieces.ts';

/** A tile with its flips: its pieces' offsets, and the steps to the cells that it closes, across and down by turns. */
interface Variant {
  pieces: number[];
  closes: number[];
  /** A bit for each team that it is open to. */
  teams: number;
  /** Whether sight passes through its solid part. */
  isClear: boolean;
  /** The list of its pieces alone, once it is known. */
  list?: number;
}

/** A tile closes another cell than its own only if it reaches in by this share, which a drawing by hand does not by mistake. */
const INTRUSION = 0.1;
/** Room for lists that no cell has now, so that they seldom need to be made anew. */
const SPARE_NODES = 4096;
const FLIP_BITS = Array.from({ length: 8 }, (_, flips) => flips * FLIPS.d);
/** Above a cell's own bits, this marks the variant for a shifted line of a staggered map. */
const SHIFTED = 0x10000;

export class TileSolids {
  /** For each cell that doors close, the teams of each. */
  readonly doors = new Map<number, number[]>();
  /** The teams of each sort of door. */
  readonly doorSorts = new Set<number>();
  /** How many of the solids that close each cell let sight pass. */
  readonly clear: Uint8Array;
  private readonly lattice = new Lattice();
  private readonly variants = new Map<number, Variant>();
  private readonly layers: TileLayer[];
  private readonly overhang = [0, 0];
  private readonly mostPieces: number;
  private readonly mostNodes: number;

  /** `replaced` has the scene's own outlines for some tiles. */
  constructor(
    private readonly map: TileMapData,
    replaced: Record<string, Outline[]>,
    private readonly fine?: FineGrid,
  ) {
    this.clear = new Uint8Array((fine ?? map).columns * (fine ?? map).rows);
    const keys = fine ? FLIP_BITS.flatMap((flips) => [flips, flips | SHIFTED]) : FLIP_BITS;
    this.layers = map.layers.filter(({ isAligned }) => isAligned);
    const distinct = new Map<string, Variant>();
    map.palette.forEach((given, index) => {
      const tile = withReplacedSolid(given, replaced);
      for (const flips of tile.solid || tile.oneWay ? keys : []) {
        const outlines = outlinesInCell(tile, flips, map).map((outline) =>
          flips & SHIFTED ? this.shifted(outline) : outline,
        );
        const teams = (tile.openTo ?? []).reduce((bits, team) => bits | (1 << team), 0);
        const key = JSON.stringify([outlines, teams, tile.opaque === false]);
        if (!distinct.has(key)) distinct.set(key, this.variantOf(outlines, teams, tile.opaque === false));
        this.variants.set((index + 1) | flips, distinct.get(key)!);
      }
    });
    const counts = [...distinct.values()].map(({ pieces }) => pieces.length);
    this.mostPieces = counts.reduce((most, count) => Math.max(most, count), 0) * this.layers.length;
    // The first layer's lists are the variants'. Each further one multiplies them, but by no more than there are cells.
    const single = counts.reduce((sum, count) => sum + count, 0);
    let [lists, nodes] = [1, SPARE_NODES];
    for (let layer = 0; layer < this.layers.length; layer++) {
      nodes += Math.min(lists * single, (map.columns * map.rows * this.mostPieces) / this.layers.length);
      lists *= counts.length + 1;
    }
    this.mostNodes = single > 0 ? nodes + this.mostPieces : 0;
  }

  private get isEmpty(): boolean {
    return this.mostNodes === 0;
  }

  /** Makes every cell's list, and counts the cells that they close. */
  fill(closed: Uint8Array): void {
    this.listAll();
    for (const { cells } of this.isEmpty ? [] : this.layers)
      for (let place = 0; place < cells.length; place++)
        if (cells[place] !== 0) this.close(closed, place, cells[place], 1);
  }

  /** Follows one cell of a layer, which has changed. `onCell` hears of each that may have opened or closed. */
  change(closed: Uint8Array, place: number, from: number, to: number, onCell: (place: number) => void): void {
    if (this.isEmpty) return;
    if (this.lattice.spareNodes < this.mostPieces) this.listAll();
    this.lattice.cells[place] = this.listOf(place);
    this.close(closed, place, from, -1, onCell);
    this.close(closed, place, to, 1, onCell);
  }

  reserve(heap: Heap): (described: Float64Array) => void {
    const { columns, rows, cellWidth, cellHeight } = this.map;
    const size = this.isEmpty ? { columns: 0, rows: 0 } : { columns, rows };
    const steps = [cellWidth, cellHeight, ...this.overhang];
    return this.lattice.reserve(heap, { ...size, left: 0, top: 0, cellWidth, cellHeight, steps }, this.mostNodes);
  }

  private listAll(): void {
    const { lattice } = this;
    lattice.clear();
    for (const variant of this.variants.values()) variant.list = undefined;
    for (let place = 0; place < lattice.cells.length; place++) lattice.cells[place] = this.listOf(place);
  }

  private shifted(outline: Outline): Outline {
    const [right, down] = shiftIn(this.map.tiling!);
    return mapCorners(outline, ([x, y]) => [x + right, y + down]);
  }

  private variantAt(place: number, cell: number): Variant | undefined {
    const { map, fine } = this;
    const isAside = fine && isShifted(map, place % map.columns, Math.floor(place / map.columns));
    return this.variants.get(isAside ? cell | SHIFTED : cell);
  }

  private listOf(place: number): number {
    let list = 0;
    for (const { cells } of this.layers) {
      const variant = cells[place] & TILE_MASK ? this.variantAt(place, cells[place]) : undefined;
      if (variant)
        list =
          list === 0
            ? (variant.list ??= this.joined(variant, 0))
            : list === variant.list
              ? list
              : this.joined(variant, list);
    }
    return list;
  }

  private joined({ pieces }: Variant, list: number): number {
    return pieces.reduce((next, piece) => this.lattice.prepend(piece, next), list);
  }

  private close(closed: Uint8Array, place: number, cell: number, by: number, onCell?: (place: number) => void): void {
    const { map, fine, clear } = this;
    const { columns, rows } = fine ?? map;
    const variant = this.variantAt(place, cell);
    const steps = variant?.closes;
    if (fine)
      place = Math.floor(place / map.columns) * fine.fineness[1] * columns + (place % map.columns) * fine.fineness[0];
    for (let at = 0; steps && at < steps.length; at += 2) {
      const column = (place % columns) + steps[at];
      const other = place + steps[at] + steps[at + 1] * columns;
      if (column < 0 || column >= columns || other < 0 || other >= columns * rows) continue;
      closed[other] += by;
      if (variant.isClear) clear[other] += by;
      if (variant.teams) this.countDoor(other, variant.teams, by);
      onCell?.(other);
    }
  }

  private countDoor(place: number, teams: number, by: number): void {
    const own = this.doors.get(place) ?? [];
    if (by > 0) own.push(teams);
    else own.splice(own.indexOf(teams), 1);
    this.doors.set(place, own);
  }

  private variantOf(outlines: Outline[], teams: number, isClear: boolean): Variant {
    const { map, overhang, fine } = this;
    const grid = fine ?? map;
    const pieces = outlines.flatMap(piecesOf);
    const closes = new Map<string, number[]>();
    const close = (...steps: number[]) => closes.set(String(steps), steps);
    if (teams) this.doorSorts.add(teams);
    for (const piece of pieces) {
      piece[PieceValue.openTo] = teams | (Number(isClear) << SIGHT);
      if (teams) piece[PieceValue.flags] |= PieceFlag.isDoor;
      overhang[0] = Math.max(overhang[0], -piece[PieceValue.left], piece[PieceValue.right] - map.cellWidth);
      overhang[1] = Math.max(overhang[1], -piece[PieceValue.top], piece[PieceValue.bottom] - map.cellHeight);
      if (piece[PieceValue.flags] & PieceFlag.isOneWay) continue;
      const inset = Math.min(grid.cellWidth, grid.cellHeight) * INTRUSION;
      if (!fine) eachCellUnder(piece, map, [0, 0, -0.01], [0, 0, 0, 0], close);
      eachCellUnder(piece, grid, [0, 0, inset], [-Infinity, -Infinity, Infinity, Infinity], close);
    }
    return {
      pieces: pieces.map((piece) => this.lattice.addPiece(piece)),
      closes: [...closes.values()].flat(),
      teams,
      isClear,
    };
  }
}
