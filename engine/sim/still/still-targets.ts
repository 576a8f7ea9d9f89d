import { u32 } from '../basics/number-types.ts';
import { FOUND_ROWS } from '../broadphase/layout.ts';
import type { Pool } from '../entities/pool.ts';
import type { ChunkedKernel, Heap } from '../memory/heap.ts';
import type { Kernels } from './compiled.ts';
import type { KeptGrid } from './kept-grid.ts';

/** With fewer targets than this for each seeker, a point tree of them all costs little more than the searches do. */
const LEAST_SHARE = 16;
/** Putting a target in a point tree costs about as much as this many looks at a grid's entry. So does counting a target, and summing one costs twice that. */
const LOOKS_TO_TARGET = 16;
/** The seekers that are worth a thread. */
const SEEKERS = 64;

/** A neighbour query whose options were checked. Its two sides are the heap's request. */
interface Question {
  seekers: Pool;
  reach: number;
  allies: boolean;
  /** The seekers that search are those whose slot leaves the same as `turn` when divided by `every`. */
  turn: number;
  every: number;
  /** The address of the column for the answers, and its type. */
  into: number;
  type: number;
}

/** A still kind as the targets of neighbour queries and splashes, which then cost nothing for the rows that they do not reach. */
export class StillTargets {
  /** A bit for each row that the running splash has hit. */
  private marks!: Uint32Array;

  /** `noteSpawns` has the grid take in what was written to the columns of this tick's new rows. */
  constructor(
    private readonly grid: KeptGrid,
    private readonly kernels: () => Kernels,
    private readonly noteSpawns: () => void,
  ) {}

  reserve(heap: Heap): () => void {
    const marks = heap.reserveDerived(u32, () => Math.ceil(this.grid.pool.storage.rows / 32));
    return () => void (this.marks = heap.view(marks));
  }

  /** Returns whether it has answered every seeker. If not, the caller must. `map` is the address of the solids that hide targets, or 0. */
  findNearest(question: Question, map: number): boolean {
    const looks = (this.shareOf(question) * LOOKS_TO_TARGET) / question.every;
    return this.search('findNearestStill', question, [map, looks]);
  }

  /** The same for a count, or with a column of `values` for a sum or a mean. */
  countNear(question: Question, values: number, valueType: number, isMean = false): boolean {
    const most = Math.min(Math.floor(this.shareOf(question) / (values ? 2 : 1)), FOUND_ROWS - 1);
    return this.search('countNearStill', question, [question.type, values, valueType, Number(isMean), most]);
  }

  beginSplash(): void {
    this.marks.fill(0);
  }

  /** Readies the sums of a list of rows that are about to be hit. */
  beginSums(sums: number, rows: number, count: number): void {
    this.kernels().beginSums(this.marks.byteOffset, sums, rows, count);
  }

  addSums(sums: number, column: number, type: number): void {
    this.kernels().addMarkedSums(this.marks.byteOffset, this.marks.length, sums, column, type);
  }

  /** The targets for each seeker whose turn it is. */
  private shareOf({ seekers, every }: Question): number {
    return this.grid.pool.count / Math.ceil(seekers.count / every);
  }

  private search(name: 'findNearestStill' | 'countNearStill', question: Question, rest: number[]): boolean {
    const { seekers, reach, allies, turn, every, into } = question;
    if (seekers.count === 0) return true;
    if (this.shareOf(question) < LEAST_SHARE) return false;
    const { heap } = seekers.setting;
    this.noteSpawns();
    const grid = this.grid.updateFor(Math.ceil(seekers.count / every));
    const values = [heap.request.byteOffset, grid, reach, Number(allies), turn % every, every, into, ...rest];
    return heap.runInChunks(this.kernels()[name] as unknown as ChunkedKernel, seekers.count, SEEKERS, values) === 0;
  }
}
