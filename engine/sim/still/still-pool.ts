import { i32 } from '../basics/number-types.ts';
import { assertFinitePositions } from '../entities/finite-positions.ts';
import type { Pool } from '../entities/pool.ts';
import type { ShownRows, Stillness } from '../entities/stillness.ts';
import type { FeatureSources } from '../features/feature.ts';
import type { Heap } from '../memory/heap.ts';
import type { Kernels } from './compiled.ts';
import { mostFollowed, type RowFollower } from './follower.ts';
import { KeptGrid } from './kept-grid.ts';
import { GROUP_BITS } from './layout.ts';
import { PictureGrid } from './picture-grid.ts';
import { StillTargets } from './still-targets.ts';
import { WriteWatch } from './write-watch.ts';

/** Takes the changes of one still kind, and hands them to all that follows its rows. */
export class StillPool implements Stillness {
  readonly bodies?: KeptGrid;
  readonly targets: StillTargets;
  private readonly pictures: PictureGrid;
  private readonly watch?: WriteWatch;
  private readonly followers: RowFollower[];
  /** The groups of rows that have changed in this tick, or still flash or blink. With no set, it is all. */
  private groups?: Set<number>;
  /** The rows whose positions have yet to be checked. With no set, it is all. */
  private unchecked?: Set<number>;

  constructor(
    private readonly pool: Pool,
    { profile, guard, game }: FeatureSources,
    private readonly kernels: () => Kernels,
  ) {
    const parts = [pool, profile, kernels, () => this.takeStaleness()] as const;
    this.pictures = new PictureGrid(...parts);
    this.pictures.isProjected = Boolean(game.view.isometric);
    if (pool.kind.body) this.bodies = new KeptGrid(...parts);
    // With no body, an entity's centre is its picture's.
    this.targets = new StillTargets(this.bodies ?? this.pictures, kernels, () => this.noteSpawns());
    if (typeof EMBERFIELD_BUILD === 'undefined' && guard) this.watch = new WriteWatch(pool);
    this.followers = [this.pictures, this.bodies, this.watch].filter((follower) => follower !== undefined);
  }

  /** Collision reserves the bodies' grid. */
  reserve(heap: Heap): () => void {
    const openers = [this.pictures.reserve(heap), this.targets.reserve(heap)];
    return () => openers.forEach((open) => open());
  }

  note(row: number): void {
    const { pool, unchecked } = this;
    // What a range has written is all taken in after it.
    if (pool.isIndexStale || pool.deferral || row < 0 || row >= pool.count) return;
    this.groups?.add(row >> GROUP_BITS);
    if (unchecked && unchecked.add(row).size > mostFollowed(pool.count)) pool.isIndexStale = true;
    pool.changes.noteForTrees(row, pool.count);
    for (const follower of this.followers) follower.note(row);
  }

  beginTick(worldRuns: boolean): void {
    this.takeStaleness();
    const { pool, groups } = this;
    const { heap } = pool.setting;
    const length = groups?.size ?? Math.ceil(pool.count / (1 << GROUP_BITS));
    const list = heap.view({ type: i32, address: heap.scratch, length });
    if (groups) list.set([...groups]);
    const left = this.kernels().beginGroups(pool.storage.address, list.byteOffset, length, !groups, worldRuns);
    this.groups = new Set(list.subarray(0, left));
    this.unchecked = new Set();
    this.pictures.beginTick();
  }

  /** A system may write teams unseen. Counting an update of the grid makes its point trees forget theirs. */
  beginSystem(): void {
    if (this.bodies) this.bodies.updates++;
  }

  checkWrites(): void {
    this.noteSpawns();
    const { pool, unchecked } = this;
    const { x, y } = pool.storage.columns;
    if (!unchecked || [...unchecked].some((row) => !Number.isFinite(x[row] + y[row])))
      assertFinitePositions(pool.setting.heap, pool);
    this.unchecked = new Set();
    this.watch?.check();
  }

  followRemoval(remove: () => void): void {
    const { pool, followers, bodies } = this;
    const { storage, count, destroyedCount } = pool;
    if (pool.firstSpawned < count) this.checkWrites();
    if (destroyedCount === 0 || destroyedCount > mostFollowed(count)) return remove();
    this.takeStaleness();
    for (const follower of followers) follower.catchUp();
    const destroyed = storage.destroyed.slice(0, destroyedCount);
    const from = Array.from(destroyed, (_, at) => count - 1 - at).filter((row) => pool.isAlive(row));
    const slots = from.map((row) => storage.slot[row]);
    remove();
    pool.isIndexStale = false;
    const to = slots.map((slot) => storage.rowOfSlot[slot]);
    for (const follower of followers) follower.followRemoval(destroyed, from, to);
    for (const row of to) {
      this.groups?.add(row >> GROUP_BITS);
      this.unchecked?.add(row);
      pool.changes.noteForTrees(row, pool.count);
    }
    if (bodies) bodies.updates++;
  }

  rowsIn(view: Parameters<Stillness['rowsIn']>[0]): ShownRows {
    return this.pictures.rowsIn(view);
  }

  /** Rules may write a new entity's columns until its first tick ends. */
  private noteSpawns(): void {
    const { pool } = this;
    pool.isIndexStale ||= pool.count - pool.firstSpawned > mostFollowed(pool.count);
    for (let row = pool.firstSpawned; row < pool.count && !pool.isIndexStale; row++) this.note(row);
    this.takeStaleness();
  }

  /** A pool says by `isIndexStale` that any of its rows may have changed. */
  private takeStaleness(): void {
    const { pool } = this;
    if (!pool.isIndexStale) return;
    pool.isIndexStale = false;
    pool.watchWrites();
    pool.changes.dropTrees();
    this.groups = this.unchecked = undefined;
    for (const follower of this.followers) follower.noteAll();
  }
}
