import { i32, u8 } from '../entities/fields.ts';
import type { Pool } from '../entities/pool.ts';
import type { Heap } from '../memory/heap.ts';
import type { Profile } from '../rules/profile.ts';
import type { Grid } from './grid.ts';
import { FOUND_OFFSET, FOUND_ROWS, KEPT_TREE_FIXED_BYTES, KEPT_TREE_ROW_BYTES, SideWord } from './layout.ts';
import { sideOf, teamIn, type AnyFilter } from './teams.ts';

/** The rows that a query found. */
export interface Found {
  readonly count: number;
  readonly rows: Int32Array;
}

/** How a range gets a pool's grid or tree. */
export interface RangeIndexes {
  needGrid(pool: Pool, team?: string): void;
  hasTree(pool: Pool, team?: string): boolean;
  needTree(pool: Pool, team?: string): void;
}

/** In entries that a grid looks at: what a search of the tree costs, and what building it costs for each body. */
const [TREE_SEARCH, TREE_BUILD] = [96, 2];

/** Answers are cut from blocks of this many rows, and never overwritten. An array for each would cost more than the search. */
const BLOCK_ROWS = 16_384;
const NONE: Found = Object.freeze({ count: 0, rows: new Int32Array(0) });

/**
 * The queries about one place, for one pool. A grid finds the nearest body soonest where it is near, and wades through empty
 * cells or its own army where it is not. So once such searches have cost as much as a point tree would, one is built.
 */
export class PointQueries {
  private buffer = new ArrayBuffer(0);
  private block = new Int32Array(this.buffer);
  /** Where in the block the answer that is being made begins and ends. */
  private first = 0;
  private end = 0;
  private batch!: Int32Array;
  /** The pool as kernels take it, for the team field that was last asked for. */
  private side: number[] = [];
  private sideTeam?: string | null;
  private isTeamWhole = true;
  private indexes?: RangeIndexes;
  private tree = 0;
  /** The grid's build that the tree is of, and the field whose teams it holds. Those may change unseen, so they last until the next update. */
  private treeBuild = -1;
  private treeTeam?: string;
  private seenUpdates = -1;
  /** What the grid's searches have cost beyond a tree's since that update: those with no team, and those with one. */
  private readonly wasted = [0, 0];

  constructor(
    private readonly heap: Heap,
    private readonly profile: Profile,
    readonly grid: Grid,
  ) {}

  reserve(heap: Heap): () => void {
    const { storage } = this.grid.pool;
    const tree = heap.reserve(u8, () => storage.rows * KEPT_TREE_ROW_BYTES + KEPT_TREE_FIXED_BYTES);
    return () => {
      this.batch = heap.view({ type: i32, address: heap.local + FOUND_OFFSET, length: FOUND_ROWS });
      [this.tree, this.sideTeam] = [tree.address, null];
    };
  }

  overlapping(x: number, y: number, halfWidth: number, halfHeight: number, radius: number, filter: AnyFilter): Found {
    const { heap } = this;
    const grid = this.readyGrid(filter);
    const team = this.request(filter);
    const allies = filter.not === undefined;
    this.first = this.end;
    let count = heap.kernels.findWithin(heap.local, grid, x, y, halfWidth, halfHeight, radius, team, allies);
    for (this.keep(count); count === FOUND_ROWS; this.keep(count))
      count = heap.kernels.findMore(heap.local, team, allies);
    const { first, end } = this;
    return first === end ? NONE : { count: end - first, rows: new Int32Array(this.buffer, first * 4, end - first) };
  }

  /** The heap's second result is then the share of the way. */
  castRay(x: number, y: number, dx: number, dy: number, except: number, filter: AnyFilter): number {
    const { kernels, local } = this.heap;
    const grid = this.readyGrid(filter);
    this.grid.pool.checkRow(except);
    return kernels.castRay(local, grid, x, y, dx, dy, except, this.request(filter), filter.not === undefined);
  }

  nearest(x: number, y: number, reach: number, except: number, filter: AnyFilter): number {
    const { heap } = this;
    const address = this.readyGrid(filter);
    const team = this.request(filter);
    const allies = filter.not === undefined;
    this.grid.pool.checkRow(except);
    if (!(reach >= 0)) return -1;
    if (this.hasTree(filter.team))
      return heap.kernels.findNearestInTree(heap.local, address, x, y, reach, except, team, allies, this.tree);
    const row = heap.kernels.findNearest(heap.local, address, x, y, reach, except, team, allies);
    this.noteWaste(heap.result - TREE_SEARCH, filter.team);
    return row;
  }

  /** While ranges run, only the tick's thread builds, when any thread needs it to. */
  useIndexes(indexes?: RangeIndexes): void {
    [this.indexes, this.seenUpdates] = [indexes, -1];
    this.wasted[0] = this.wasted[1] = 0;
  }

  buildTree(team?: string): void {
    const { heap, grid } = this;
    this.requestSide(team);
    this.profile.span('tree', () => heap.kernels.buildGridTree(heap.local, grid.address, this.tree, heap.scratch));
    [this.treeBuild, this.treeTeam] = [grid.builds, team];
  }

  private readyGrid({ team }: AnyFilter): number {
    const { indexes, grid } = this;
    if (!indexes) return grid.updateIfStale();
    indexes.needGrid(grid.pool, team);
    return grid.address;
  }

  private hasTree(team?: string): boolean {
    const { indexes, grid } = this;
    if (indexes) return indexes.hasTree(grid.pool, team);
    if (this.seenUpdates !== grid.updates) {
      this.seenUpdates = grid.updates;
      this.treeTeam = undefined;
      this.wasted.fill(0);
    }
    return this.treeBuild === grid.builds && (team === undefined || team === this.treeTeam);
  }

  private keep(count: number): void {
    if (this.end + count > this.block.length) this.beginBlock(count);
    const { block, batch, end } = this;
    for (let index = 0; index < count; index++) block[end + index] = batch[index];
    this.end += count;
  }

  /** The answer so far moves to the new block. */
  private beginBlock(more: number): void {
    const begun = this.block.subarray(this.first, this.end);
    this.buffer = new ArrayBuffer(Math.max(BLOCK_ROWS, (begun.length + more) * 2) * 4);
    (this.block = new Int32Array(this.buffer)).set(begun);
    [this.first, this.end] = [0, begun.length];
  }

  private noteWaste(work: number, team?: string): void {
    const { grid, wasted, indexes } = this;
    const sort = Number(team !== undefined);
    wasted[sort] = Math.max(wasted[sort] + work, 0);
    if (wasted[sort] < (grid.pool.count + TREE_SEARCH) * TREE_BUILD) return;
    wasted[sort] = 0;
    if (indexes) indexes.needTree(grid.pool, team);
    else this.buildTree(team);
  }

  /** Makes the pool the heap's request, and returns the filter's team. */
  private request(filter: AnyFilter): number {
    this.requestSide(filter.team);
    return teamIn(filter, this.isTeamWhole);
  }

  private requestSide(team?: string): void {
    if (team !== this.sideTeam) {
      this.side = sideOf(this.grid.pool, team).map((word) => word | 0);
      this.sideTeam = team;
      this.isTeamWhole = team === undefined || this.grid.pool.kind.fields[team].whole;
    }
    const { side } = this;
    const { request } = this.heap;
    for (let word = 0; word < SideWord.x; word++) request[word] = side[word];
  }
}
