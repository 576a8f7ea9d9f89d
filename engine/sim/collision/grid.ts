import { i32, u8 } from '../entities/fields.ts';
import type { Heap, Region } from '../memory/heap.ts';
import { ENTRY_BYTES, GRID_BYTES, MIN_CELLS, SIZE_LEVELS } from '../entities/layout.ts';
import type { Pool } from '../entities/pool.ts';
import type { Profile } from '../rules/profile.ts';

/** The rows that a query found. The next `within` on the same kind overwrites them. */
export interface Found {
  readonly count: number;
  readonly rows: Int32Array;
}

/** Up to this many rows spawned since a build are searched one by one, rather than building again. */
const MAX_UNSORTED = 256;
const MAX_SCANS = 4;
/** Below this, a pool lies in the processor's cache in any order. */
const MIN_RESORTED = 4096;

/** The spatial index of one pool's bodies. It is made from the columns alone, so it is no part of the state. */
export class Grid {
  readonly address: number;
  readonly found: { count: number; rows: Int32Array };
  /** Whether anything asked for it in this tick. */
  used = false;
  /** Whether the game has ever separated its bodies. The editor then shows their overlaps as contacts. */
  isSeparated = false;
  private indexed = 0;
  private sorted = 0;

  /** Reserves the regions, and returns the function that opens them once the heap is committed. */
  static reserve(heap: Heap, profile: Profile, capacity: number): (pool: Pool) => Grid {
    const header = heap.reserve(u8, GRID_BYTES);
    const entries = heap.reserve(u8, (capacity + 4) * ENTRY_BYTES);
    // The first level has at most four cells a body, and the further ones under two between them.
    const cells = heap.reserve(i32, capacity * 6 + (MIN_CELLS + 2) * SIZE_LEVELS);
    const found = heap.reserve(i32, capacity);
    heap.reserveScratch((capacity + 4) * (ENTRY_BYTES + 4));
    return (pool) => {
      heap.kernels.initGrid(header.address, entries.address, cells.address);
      return new Grid(heap, profile, pool, header, found);
    };
  }

  private constructor(
    private readonly heap: Heap,
    private readonly profile: Profile,
    readonly pool: Pool,
    header: Region,
    found: Region<Int32Array>,
  ) {
    this.address = header.address;
    this.found = { count: 0, rows: heap.view(found) };
  }

  /** Matches the grid to the columns. It costs a pass over them, and a build only if they changed. */
  update(swept = this.pool.kind.body?.fast ?? false): number {
    const { pool, heap } = this;
    this.profile.span('grid', () =>
      heap.kernels.updateGrid(this.address, pool.storage.address, pool.count, swept, heap.scratch),
    );
    this.indexed = this.sorted = pool.count;
    this.used = true;
    pool.stale = false;
    return this.address;
  }

  /** For this many queries at once. A few are answered sooner by looking at every body than by sorting them first. */
  updateFor(queries: number): number {
    const { pool, heap } = this;
    if (queries > MAX_SCANS) return this.update();
    heap.kernels.listUnsorted(this.address, pool.storage.address, pool.count, pool.kind.body?.fast ?? false);
    pool.moved();
    return this.address;
  }

  /** For point queries, which can't each afford a pass over the columns. */
  updateIfStale(): number {
    const { pool } = this;
    if (pool.stale || pool.count - this.sorted > MAX_UNSORTED) return this.update();
    if (pool.count > this.indexed) this.heap.kernels.extendGrid(this.address, pool.storage.address, pool.count);
    this.indexed = pool.count;
    return this.address;
  }

  /** Puts rows that are near in the world near in memory, which keeps collision in the cache. */
  resortRows(): void {
    const { pool, heap } = this;
    if (!this.used || pool.count < MIN_RESORTED) return;
    heap.kernels.listRowsByCell(this.update(), heap.scratch);
    heap.kernels.reorderRows(
      pool.storage.address,
      pool.count,
      heap.scratch,
      heap.scratch + Math.ceil(pool.count / 2) * 8,
    );
    pool.moved();
  }
}
