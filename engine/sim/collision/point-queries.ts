import { i32, u8 } from '../basics/number-types.ts';
import { MOST_TREES, type RangeIndexes } from '../features/indexes.ts';
import type { Heap } from '../memory/heap.ts';
import { clamp } from '../basics/math.ts';
import type { Profile } from '../basics/profile.ts';
import type { Grid } from '../broadphase/grid.ts';
import {
  FOUND_OFFSET,
  FOUND_ROWS,
  KEPT_TREE_FIXED_BYTES,
  KEPT_TREE_ROW_BYTES,
  SideWord,
} from '../broadphase/layout.ts';
import { sideOf, teamIn, type AnyFilter } from './teams.ts';

/** The rows that a query found. */
export interface Found {
  readonly count: number;
  readonly rows: Int32Array;
}

type Sweep = [x: number, y: number, dx: number, dy: number, radius: number, from: number, to: number];

/** In entries that a grid looks at: what a search of the tree costs, and what building it costs for each body. */
const [TREE_SEARCH, TREE_BUILD] = [96, 2];

/** Answers are cut from blocks of this many rows, and never overwritten. An array for each would cost more than the search. */
const BLOCK_ROWS = 16_384;
const NONE: Found = Object.freeze({ count: 0, rows: new Int32Array(0) });

/** What is kept for the searches by one field, or by none. */
interface Asking {
  team?: string;
  /** The pool as kernels take it. */
  side: number[];
  isWhole: boolean;
  /** What the grid's searches have cost beyond a tree's, since the grid's last update. */
  wasted: number;
}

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
  private readonly askings = new Map<string | undefined, Asking>();
  /** The one of those that the last search used. */
  private asking?: Asking;
  private indexes?: RangeIndexes;
  /** The addresses of the trees, the grid's build that they are of, and whether they differ from that. */
  private trees: number[] = [];
  private treeBuild = -1;
  private hasFollowed = false;
  private seenUpdates = -1;
  /** How many of the pool's destroyed rows the trees have left out. */
  private seenDestroyed = 0;

  constructor(
    private readonly heap: Heap,
    private readonly profile: Profile,
    readonly grid: Grid,
  ) {}

  reserve(heap: Heap): () => void {
    const { storage, kind } = this.grid.pool;
    const trees = Array.from({ length: clamp(kind.ownFields.length, 1, MOST_TREES) }, () =>
      heap.reserveDerived(u8, () => storage.rows * KEPT_TREE_ROW_BYTES + KEPT_TREE_FIXED_BYTES),
    );
    return () => {
      this.batch = heap.view({ type: i32, address: heap.local + FOUND_OFFSET, length: FOUND_ROWS });
      [this.trees, this.asking] = [trees.map(({ address }) => address), undefined];
      this.askings.clear();
    };
  }

  get mostTrees(): number {
    return this.trees.length;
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
    if (first === end) return NONE;
    const rows = new Int32Array(this.buffer, first * 4, end - first);
    return { count: end - first, rows: this.grid.pool.still ? rows.sort() : rows };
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
    const teams = this.treeTeams();
    const team = this.request(filter);
    const allies = filter.not === undefined;
    this.grid.pool.checkRow(except);
    if (!(reach >= 0)) return -1;
    const tree = teams.length > 0 && this.trees[filter.team === undefined ? 0 : teams.indexOf(filter.team)];
    if (tree) return heap.kernels.findNearestInTree(heap.local, address, x, y, reach, except, team, allies, tree);
    const row = heap.kernels.findNearest(heap.local, address, x, y, reach, except, team, allies);
    this.noteWaste(heap.result - TREE_SEARCH);
    return row;
  }

  /** Hears of each body near a part of a circle's way, with the share at which it is met, or with `isByCentre` its squared distance. */
  sweep(way: Sweep, filter: AnyFilter, isByCentre: boolean, take: (row: number, measure: number) => void): void {
    const { heap } = this;
    const { kernels, local } = heap;
    const grid = this.readyGrid(filter);
    const [team, allies] = [this.request(filter), filter.not === undefined];
    kernels.beginSweep(local, grid, ...way);
    for (let row; (row = kernels.takeFound(local, team, allies, isByCentre)) >= 0;) take(row, heap.result);
  }

  /** While ranges run, only the tick's thread builds, when any thread needs it to. */
  useIndexes(indexes?: RangeIndexes): void {
    this.indexes = indexes;
    this.grid.pool.changes.dropTrees();
    this.forgetWaste();
  }

  buildTree(number: number, team?: string): void {
    const { heap, grid, trees } = this;
    this.requestSide(team);
    this.profile.span('tree', () => heap.kernels.buildGridTree(heap.local, grid.address, trees[number], heap.scratch));
  }

  private readyGrid({ team }: AnyFilter): number {
    const { indexes, grid } = this;
    if (!indexes) return grid.updateIfStale();
    indexes.needGrid(grid.pool, team);
    return grid.address;
  }

  private treeTeams(): readonly (string | undefined)[] {
    const { indexes, grid } = this;
    if (indexes) return indexes.treeTeams();
    const { changes, still } = grid.pool;
    if (this.seenUpdates !== grid.updates) {
      this.seenUpdates = grid.updates;
      if (still) this.seenDestroyed = 0;
      else this.forgetWaste();
      // A still kind's grid follows each row in place, and its trees do too.
      if (this.treeBuild !== grid.builds || (!still && (this.hasFollowed || changes.sinceTrees.length > 0)))
        changes.dropTrees();
      // Teams may have changed unseen, so a tree that is left serves only searches with none.
      else if (changes.treeTeams.length > 0) changes.treeTeams.splice(0, MOST_TREES, undefined);
    }
    if (
      changes.treeTeams.length > 0 &&
      (changes.sinceTrees.length > 0 || grid.pool.destroyedCount > this.seenDestroyed)
    )
      this.followRows();
    return changes.treeTeams;
  }

  /** Bounds again the leaves of the rows that were written or destroyed. */
  private followRows(): void {
    const { heap, grid, trees } = this;
    const { changes, storage, destroyedCount } = grid.pool;
    const { treeTeams, sinceTrees } = changes;
    while (this.seenDestroyed < destroyedCount) sinceTrees.push(storage.destroyed[this.seenDestroyed++]);
    for (let number = 0; number < treeTeams.length; number++) {
      this.requestSide(treeTeams[number]);
      for (const row of sinceTrees) heap.kernels.followInTree(heap.local, grid.address, trees[number], row);
    }
    sinceTrees.length = 0;
    this.hasFollowed = true;
  }

  private forgetWaste(): void {
    for (const asking of this.askings.values()) asking.wasted = 0;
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

  private noteWaste(work: number): void {
    const { grid, indexes } = this;
    const asking = this.asking!;
    asking.wasted = Math.max(asking.wasted + work, 0);
    if (asking.wasted < (grid.pool.count + TREE_SEARCH) * TREE_BUILD) return;
    asking.wasted = 0;
    if (indexes) return indexes.needTree(grid.pool, asking.team);
    const { treeTeams } = grid.pool.changes;
    if (treeTeams.length === 0)
      [this.seenDestroyed, this.treeBuild, this.hasFollowed] = [grid.pool.destroyedCount, grid.builds, false];
    this.hasFollowed ||= grid.pool.destroyedCount > 0;
    const number = treeTeams[0] === undefined ? 0 : treeTeams.length;
    if (number === this.mostTrees) return;
    this.buildTree(number, (treeTeams[number] = asking.team));
  }

  /** Makes the pool the heap's request, and returns the filter's team. */
  private request(filter: AnyFilter): number {
    return teamIn(filter, this.requestSide(filter.team).isWhole);
  }

  private requestSide(team?: string): Asking {
    let { asking } = this;
    if (!asking || asking.team !== team) asking = this.asking = this.askings.get(team) ?? this.beginAsking(team);
    const { side } = asking;
    const { request } = this.heap;
    for (let word = 0; word < SideWord.x; word++) request[word] = side[word];
    return asking;
  }

  private beginAsking(team?: string): Asking {
    const { pool } = this.grid;
    const side = sideOf(pool, team).map((word) => word | 0);
    const asking = { team, side, isWhole: team === undefined || pool.kind.fields[team].whole, wasted: 0 };
    this.askings.set(team, asking);
    return asking;
  }
}
