import { i32 } from '../basics/number-types.ts';
import type { Profile } from '../basics/profile.ts';
import { Grid } from '../broadphase/grid.ts';
import { Cells, MIN_CELLS } from '../broadphase/layout.ts';
import type { Pool } from '../entities/pool.ts';
import { mostLoose } from '../entities/row-changes.ts';
import type { Heap } from '../memory/heap.ts';
import type { Kernels } from './compiled.ts';
import type { RowFollower } from './follower.ts';

/** Sorting an entry into a cell costs about as much as this many looks at a loose one. */
const SORT_COST = 20;
/** Between ticks, it is built anew once this share of its entries is late, or gone. */
const MOST_CHANGED = 1 / 8;

/**
 * A grid that lasts from tick to tick. A row that is added or leaves its cell gets a loose entry, which every search looks at, until
 * that has cost as much as sorting the late entries into a level of their own. A restored run builds where the first run did not, so whoever lists its rows sorts them.
 */
export class KeptGrid extends Grid implements RowFollower {
  private isStale = true;
  private readonly noted = new Set<number>();
  /** The rows that it has followed in this tick. A build sees columns that nothing has noted, so within a tick only this may cause one. */
  private followed = 0;
  /** The entries in cells, late ones included, and the looks at the rest since that number changed. */
  private inCells = 0;
  private looseLooks = 0;
  /** Since the last build: the entries that are gone, and the looks at late ones by a point tree, which knows no cells. */
  private gone = 0;
  private treeLooks = 0;
  private lateCells = 0;

  /** `prepare` runs before each use. */
  constructor(
    pool: Pool,
    profile: Profile,
    protected readonly kernels: () => Kernels,
    private readonly prepare: () => void,
  ) {
    super(pool.setting.heap, profile, pool);
  }

  protected override get looseRoom(): number {
    const { rows } = this.pool.storage;
    return Math.ceil(rows * MOST_CHANGED) + mostLoose(rows);
  }

  override reserve(heap: Heap): () => void {
    const [open, cells] = [super.reserve(heap), heap.reserveDerived(i32, () => this.looseRoom * 2 + MIN_CELLS + 1)];
    return () => (open(), void (this.lateCells = cells.address));
  }

  override beginTick(): void {
    const { count } = this.pool;
    this.catchUp();
    this.followed = 0;
    const late = this.entries - this.sorted;
    this.isStale ||=
      Math.max(late, this.gone) > count * MOST_CHANGED || this.treeLooks > count * SORT_COST || this.sorted === 0;
    if (this.isStale || this.looseLooks <= late * SORT_COST) return;
    this.entries = this.inCells = this.kernels().sortLateEntries(this.address, this.lateCells, this.heap.scratch);
    this.looseLooks = 0;
  }

  override update(_swept?: boolean, cells: number = Cells.forQueries): number {
    const { name } = this.pool.kind;
    if (cells !== Cells.forQueries)
      throw new Error(
        `${name} is still, so nothing can push it. To keep others out of it, use pushOut or stopAtWalls.`,
      );
    return this.updateFor(1);
  }

  override updateIfStale(): number {
    if (this.pool.changes.treeTeams.length > 0) this.treeLooks += this.entries - this.sorted;
    return this.updateFor(1);
  }

  override updateAsSolid(movers: number): number {
    return this.updateFor(movers);
  }

  override updateFor(queries: number): number {
    this.prepare();
    this.catchUp();
    if (this.isStale) {
      super.update(false);
      [this.isStale, this.inCells] = [false, this.sorted];
      this.looseLooks = this.treeLooks = this.gone = 0;
    }
    this.looseLooks += queries * (this.entries - this.inCells);
    return this.address;
  }

  override resortRows(): void {}

  note(row: number): void {
    if (row < this.indexed) this.noted.add(row);
  }

  noteAll(): void {
    [this.isStale, this.indexed, this.followed] = [true, this.pool.count, 0];
    this.noted.clear();
  }

  catchUp(): void {
    const { heap, pool, noted } = this;
    const changes = noted.size + pool.count - this.indexed;
    if (changes === 0) return;
    if ((this.followed += changes) > mostLoose(pool.count)) return this.noteAll();
    if (this.isStale) this.indexed = pool.count;
    else {
      if (pool.count > this.indexed) this.append();
      for (const row of noted) this.entries = heap.kernels.moveEntry(heap.local, this.address, this.descriptor, row);
    }
    noted.clear();
  }

  followRemoval(destroyed: Int32Array, from: readonly number[], to: readonly number[]): void {
    this.indexed = this.pool.count;
    if (this.isStale) return;
    const kernels = this.kernels();
    for (const row of destroyed) kernels.dropEntry(this.address, row);
    from.forEach((row, at) => kernels.renumberEntry(this.address, row, to[at]));
    this.gone += destroyed.length;
  }
}
