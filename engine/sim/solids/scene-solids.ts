// A scene's own polygons and lines, which never change.
import type { Outline } from '../../formats/outlines.ts';
import type { Heap } from '../memory/heap.ts';
import { Lattice, type LatticePlan } from './lattice.ts';
import { PieceFlag, PieceValue } from './layout.ts';
import { eachCellUnder, piecesOf, type CellSize, type Piece } from './pieces.ts';

/** A cell is at least this many pixels wide, and large enough that about this many cover all the solids. */
const [LEAST_CELL, MOST_CELLS] = [32, 1 << 17];
/** A cell's border counts for this many pixels, so that no rounding decides whose it is. */
const BORDER = 0.01;

export class SceneSolids {
  private readonly lattice = new Lattice();
  private readonly pieces: Piece[];
  private readonly plan: LatticePlan;
  private readonly cells: Uint32Array;

  constructor(outlines: readonly Outline[]) {
    const { lattice } = this;
    const pieces = (this.pieces = outlines.flatMap(piecesOf));
    const [left, top, right, bottom] = [0, 1, 2, 3].map((side) =>
      pieces.reduce(
        (far, piece) => (side < 2 ? Math.min(far, piece[side] - 1) : Math.max(far, piece[side] + 1)),
        pieces[0]?.[side] ?? 0,
      ),
    );
    const [width, height] = [right - left, bottom - top];
    const size = Math.max(LEAST_CELL, Math.sqrt((width * height) / MOST_CELLS), (width + height) / MOST_CELLS);
    const [columns, rows] = [Math.ceil(width / size), Math.ceil(height / size)];
    const plan = (this.plan = { columns, rows, left, top, cellWidth: size, cellHeight: size, steps: [0, 0, 0, 0] });
    const cells = (this.cells = new Uint32Array(columns * rows));
    const offsets = pieces.map((piece) => lattice.addPiece(piece));
    pieces.forEach((piece, index) =>
      eachCellUnder(piece, plan, [left, top, -BORDER], [0, 0, columns - 1, rows - 1], (column, row) => {
        cells[row * columns + column] = lattice.prepend(offsets[index], cells[row * columns + column]);
      }),
    );
  }

  /** Marks the cells of a map that a walker can't count on crossing. A line on the border of two closes the second. */
  markClosed(closed: Uint8Array, grid: CellSize & { columns: number; rows: number }): void {
    const limits = [0, 0, grid.columns - 1, grid.rows - 1];
    for (const piece of this.pieces) {
      const placing = piece[PieceValue.corners] === 2 ? [-BORDER, -BORDER, 0] : [0, 0, BORDER];
      if (!(piece[PieceValue.flags] & PieceFlag.isOneWay))
        eachCellUnder(piece, grid, placing, limits, (column, row) => (closed[row * grid.columns + column] = 1));
    }
  }

  reserve(heap: Heap): (described: Float64Array) => void {
    const open = this.lattice.reserve(heap, this.plan);
    return (described) => {
      open(described);
      this.lattice.cells.set(this.cells);
    };
  }
}
