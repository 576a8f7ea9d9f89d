// Where a gesture of the tile tool paints.
import {
  cellAtPoint,
  cellsBeside,
  centreOfCell,
  extentOf,
  isShifted,
  type Cell,
  type Tiled,
} from '../../engine/formats/tiling.ts';
import type { Box } from './spatial-index.ts';

export type { Cell };

/** What is painted on: a map's cells, or their corners. Places count row by row from 0. */
export interface Lattice extends Pick<Tiled, 'tiling'> {
  columns: number;
  rows: number;
  valueAt(place: number): number;
}

export type Area = (lattice: Lattice) => Iterable<number>;

/** How the lines of a box lay on the staggered or hexagonal map where it was taken. */
export interface Stagger {
  /** Its lines are columns, and not rows. */
  shiftsColumns: boolean;
  /** Its first line was one of the shifted ones. */
  startsShifted: boolean;
}

/** A rectangle of cells, by its top left one. */
export interface CellBox extends Cell {
  columns: number;
  rows: number;
  /** With it, the box has the shape that it had where it was taken, wherever it lies. */
  stagger?: Stagger;
}

/** The stagger of a box that is taken at this cell, or nothing on a map of squares. */
export const staggerAt = (map: Pick<Tiled, 'tiling'>, { column, row }: Cell): Stagger | undefined =>
  map.tiling && { shiftsColumns: !!map.tiling.shiftsColumns, startsShifted: isShifted(map, column, row) };

/**
 * The cell of the map for a cell of a box, which counts from the box's corner. A box that lies an odd number of lines from where it was
 * taken has every second line one cell further along, or one back, which keeps its shape.
 */
function cellOfBox(map: Pick<Tiled, 'tiling'>, box: CellBox, { column, row }: Cell): Cell {
  const cell = { column: box.column + column, row: box.row + row };
  const [taken, here] = [box.stagger, staggerAt(map, box)];
  if (!taken || taken.shiftsColumns !== here?.shiftsColumns) return cell;
  const slip = Number(here.startsShifted) - Number(taken.startsShifted);
  if (taken.shiftsColumns) cell.row += slip * (column & 1);
  else cell.column += slip * (row & 1);
  return cell;
}

/** The reverse of `cellOfBox`: a cell of the map, counted from a box's corner. */
export function cellWithin(map: Pick<Tiled, 'tiling'>, box: CellBox, { column, row }: Cell): Cell {
  const own = { column: column - box.column, row: row - box.row };
  const slipped = cellOfBox(map, box, own);
  return { column: own.column + column - slipped.column, row: own.row + row - slipped.row };
}

/** The cells of a box, row by row, as if the map had no end. */
export function* cellsIn(map: Pick<Tiled, 'tiling'>, box: CellBox): Generator<Cell> {
  for (let row = 0; row < box.rows; row++)
    for (let column = 0; column < box.columns; column++) yield cellOfBox(map, box, { column, row });
}

/** The place of each cell of a box, row by row, or nothing for one that lies off the lattice. */
export const placesIn = (lattice: Lattice, box: CellBox): (number | undefined)[] =>
  Array.from(cellsIn(lattice, box), ({ column, row }) =>
    column >= 0 && row >= 0 && column < lattice.columns && row < lattice.rows
      ? row * lattice.columns + column
      : undefined,
  );

/** The least plain rectangle that holds all the cells of a box. */
export function boundsOf(map: Pick<Tiled, 'tiling'>, box: CellBox): CellBox {
  const second = { column: Math.min(box.columns - 1, 1), row: Math.min(box.rows - 1, 1) };
  const { column, row } = cellOfBox(map, box, second);
  const [across, down] = [column - box.column - second.column, row - box.row - second.row];
  return {
    column: box.column + Math.min(across, 0),
    row: box.row + Math.min(down, 0),
    columns: box.columns + Math.abs(across),
    rows: box.rows + Math.abs(down),
  };
}

/** The cells that the world reaches into. The tiles may go on past them, after the world has shrunk. */
export function worldInCells({ right, bottom }: Box, cells: Tiled): { columns: number; rows: number } {
  const { width, height } = extentOf({ ...cells, columns: 0, rows: 0 });
  const lines = (length: number, step: number) => Math.max(Math.ceil(length / step - 1e-9), 1);
  return { columns: lines(right - width, cells.cellWidth), rows: lines(bottom - height, cells.cellHeight) };
}

export function cellsBetween(a: Cell, b: Cell): CellBox {
  const [column, row] = [Math.min(a.column, b.column), Math.min(a.row, b.row)];
  return { column, row, columns: Math.abs(a.column - b.column) + 1, rows: Math.abs(a.row - b.row) + 1 };
}

export const boxes = (all: Iterable<CellBox>): Area =>
  function* (lattice) {
    for (const box of all) yield* placesIn(lattice, box).filter((place) => place !== undefined);
  };

export const rectangle = (a: Cell, b: Cell): Area =>
  function* ({ columns, rows }) {
    const [left, right] = [
      Math.max(Math.min(a.column, b.column), 0),
      Math.min(Math.max(a.column, b.column), columns - 1),
    ];
    const [top, bottom] = [Math.max(Math.min(a.row, b.row), 0), Math.min(Math.max(a.row, b.row), rows - 1)];
    for (let row = top; row <= bottom; row++)
      for (let column = left; column <= right; column++) yield row * columns + column;
  };

/** Round dabs, each `size` places across. Each is given by the top left corner of its square. */
export const dabs = (corners: readonly Cell[], size = 1): Area =>
  function* (lattice) {
    const middle = (size - 1) / 2;
    for (const corner of corners) {
      const square = rectangle(corner, { column: corner.column + size - 1, row: corner.row + size - 1 });
      for (const place of square(lattice)) {
        const [across, down] = [
          (place % lattice.columns) - corner.column,
          Math.floor(place / lattice.columns) - corner.row,
        ];
        if (Math.hypot(across - middle, down - middle) <= size / 2) yield place;
      }
    }
  };

/** The steps from one place to another, less the first. */
export function stepsBetween(from: Cell, to: Cell): Cell[] {
  const steps = Math.max(Math.abs(to.column - from.column), Math.abs(to.row - from.row));
  const between = (key: keyof Cell, step: number) => Math.round(from[key] + ((to[key] - from[key]) * step) / steps);
  return Array.from({ length: steps }, (_, step) => ({
    column: between('column', step + 1),
    row: between('row', step + 1),
  }));
}

/** The steps from one cell of a staggered map to another, less the first. Each shares a side with the one before. */
export function staggeredSteps(map: Tiled, from: Cell, to: Cell): Cell[] {
  const [start, end] = [from, to].map(({ column, row }) => centreOfCell(map, column, row));
  const count = Math.ceil((4 * Math.hypot(end.x - start.x, end.y - start.y)) / Math.min(map.cellWidth, map.cellHeight));
  // A line that is a little off the centres passes no corner, where it would skip a cell.
  const cells = Array.from({ length: count }, (_, step) =>
    cellAtPoint(map, {
      x: start.x + ((end.x - start.x) * (step + 1)) / count + map.cellWidth / 7,
      y: start.y + ((end.y - start.y) * (step + 1)) / count + map.cellHeight / 5,
    }),
  );
  return cells.filter(
    ({ column, row }, at) => column !== (cells[at - 1] ?? from).column || row !== (cells[at - 1] ?? from).row,
  );
}

/** The cells of a staggered map that lie within some steps of any of these. */
export function spread(map: Tiled, cells: readonly Cell[], steps: number): Cell[] {
  const all = new Map(cells.map((cell) => [`${cell.column} ${cell.row}`, cell]));
  for (let step = 0; step < steps; step++)
    for (const { column, row } of [...all.values()])
      for (const cell of cellsBeside(map, column, row, true)) all.set(`${cell.column} ${cell.row}`, cell);
  return [...all.values()];
}

/** The places that are like this one and joined to it by their sides. */
export const flood = (from: Cell, { tiling }: Partial<Tiled> = {}): Area =>
  function* (lattice) {
    const { columns, rows, valueAt } = lattice;
    const waiting = [...rectangle(from, from)(lattice)];
    const alike = waiting.length > 0 && valueAt(waiting[0]);
    const seen = new Uint8Array(columns * rows);
    for (let place; (place = waiting.pop()) !== undefined;) {
      if (seen[place] !== 0 || valueAt(place) !== alike) continue;
      seen[place] = 1;
      yield place;
      if (tiling) {
        for (const { column, row } of cellsBeside({ tiling }, place % columns, Math.floor(place / columns)))
          if (column >= 0 && column < columns) waiting.push(row * columns + column);
        continue;
      }
      waiting.push(place - columns, place + columns);
      if (place % columns > 0) waiting.push(place - 1);
      if (place % columns < columns - 1) waiting.push(place + 1);
    }
  };
