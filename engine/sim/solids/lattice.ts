// A grid with a list of convex pieces for each cell. Cells that end alike share their lists' nodes, so a map of many cells has few.
import { f64, u32 } from '../basics/number-types.ts';
import type { Heap } from '../memory/heap.ts';
import { LatticeValue } from './layout.ts';
import type { Piece } from './pieces.ts';

/** Its place, and its values from `LatticeValue.stepX` on. */
export interface LatticePlan {
  columns: number;
  rows: number;
  left: number;
  top: number;
  cellWidth: number;
  cellHeight: number;
  steps: number[];
}

export class Lattice {
  cells!: Uint32Array;
  private readonly values: number[] = [];
  /** For each node, its piece's offset and the next node. Node 0 is the empty list. */
  private readonly links = [0, 0];
  private readonly numbers = new Map<number, number>();
  private nodes?: Uint32Array;

  /** Returns the piece's offset. All pieces come before the heap is laid out. */
  addPiece(piece: Piece): number {
    return (this.values.push(...piece) - piece.length) * 8;
  }

  /** The list of a piece and then another list. */
  prepend(piece: number, next: number): number {
    const { links, numbers } = this;
    const key = next * this.values.length + piece / 8;
    let node = numbers.get(key);
    if (node === undefined) {
      numbers.set(key, (node = links.push(piece, next) / 2 - 1));
      this.nodes?.set([piece, next], node * 2);
    }
    return node;
  }

  /** The nodes that have room and are not used. */
  get spareNodes(): number {
    return (this.nodes!.length - this.links.length) / 2;
  }

  /** Forgets every list. */
  clear(): void {
    this.links.length = 2;
    this.numbers.clear();
  }

  /** The function that it returns takes the views, and writes the lattice's values for kernels. */
  reserve(heap: Heap, plan: LatticePlan, moreNodes = 0): (described: Float64Array) => void {
    const { columns, rows, left, top, cellWidth, cellHeight, steps } = plan;
    const [cells, nodes] = [heap.reserve(u32, columns * rows), heap.reserve(u32, this.links.length + moreNodes * 2)];
    const pieces = heap.reserve(f64, this.values.length);
    return (described) => {
      if (!this.nodes) {
        heap.ownView(nodes).set(this.links);
        heap.ownView(pieces).set(this.values);
      }
      [this.cells, this.nodes] = [heap.ownView(cells), heap.ownView(nodes)];
      described.set([
        cells.address,
        nodes.address,
        pieces.address,
        columns,
        rows,
        left,
        top,
        1 / cellWidth,
        1 / cellHeight,
      ]);
      described.set(steps, LatticeValue.stepX);
    };
  }
}
