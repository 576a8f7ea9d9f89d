import { i32, u8 } from '../entities/fields.ts';
import type { Pool } from '../entities/pool.ts';
import type { Heap } from '../memory/heap.ts';
import type { Profile } from '../rules/profile.ts';
import { ENTRY_BYTES, GRID_BYTES, MIN_CELLS, SIZE_LEVELS } from './layout.ts';

/** The rows that a query found. The next `within` or `inside` on the same kind overwrites them. */
export interface Found {
  readonly count: number;
  readonly rows: Int32Array;
}

/** Up to this many rows spawned since a build are searched one by one, rather than building again. */
const MAX_UNSORTED = 256;
/** Up to this many queries at once are answered sooner by looking at every body than by sorting them first. */
const MAX_SCANS = 4;
/** Below this many rows, a pool lies in the processor's cache in any order. */
const MIN_RESORTED = 4096;

/** The spatial index of one pool's bodies. It is made from the columns alone, so it is no part of the state. */
export class Grid {
  address = 0;
  readonly found: { count: number; rows: Int32Array } = { count: 0, rows: new Int32Array(0) };
  /** Whether anything asked for it in this tick. */
  isUsed = false;
  /** Whether the game has ever separated its bodies. The editor then shows their overlaps as contacts. */
  isSeparated = false;
  private isSwept = false;
  private indexed = 0;
  private sorted = 0;

  constructor(
    private readonly heap: Heap,
    private readonly profile: Profile,
    readonly pool: Pool,
  ) {}

  reserve(heap: Heap): () => void {
    const { storage } = this.pool;
    const header = heap.reserve(u8, GRID_BYTES);
    // Entries are written four at a time.
    const entries = heap.reserve(u8, () => (storage.rows + 4) * ENTRY_BYTES);
    // The first level has at most four cells a body, and the further ones under two between them.
    const cells = heap.reserve(i32, () => storage.rows * 6 + (MIN_CELLS + 2) * SIZE_LEVELS);
    const found = heap.reserve(i32, () => storage.rows);
    heap.reserveScratch(() => (storage.rows + 4) * (ENTRY_BYTES + 4));
    return () => {
      heap.kernels.initGrid(header.address, entries.address, cells.address);
      this.address = header.address;
      this.found.rows = heap.view(found);
    };
  }

  /**
   * Matches the grid to the columns: to each body's whole movement if `swept`, and else to where it stands. It costs a pass
   * over the columns, and a build only if they changed.
   */
  update(swept = this.pool.kind.body?.fast ?? false): number {
    const { pool, heap } = this;
    this.profile.span('grid', () =>
      heap.kernels.updateGrid(this.address, pool.storage.address, pool.count, swept, heap.scratch),
    );
    this.indexed = this.sorted = pool.count;
    this.isSwept = swept;
    this.isUsed = true;
    pool.isIndexStale = false;
    return this.address;
  }

  /** Readies the grid for this many queries at once. */
  updateFor(queries: number): number {
    const { pool, heap } = this;
    if (queries > MAX_SCANS) return this.update();
    heap.kernels.listUnsorted(this.address, pool.storage.address, pool.count, pool.kind.body?.fast ?? false);
    pool.isIndexStale = true;
    return this.address;
  }

  /** Readies the grid for a point query, which can't afford a pass over the columns each time. */
  updateIfStale(): number {
    const { pool } = this;
    if (pool.isIndexStale || this.isSwept || pool.count - this.sorted > MAX_UNSORTED) return this.update(false);
    if (pool.count > this.indexed) this.heap.kernels.extendGrid(this.address, pool.storage.address, pool.count);
    this.indexed = pool.count;
    return this.address;
  }

  /** Puts rows that are near in the world near in memory, which keeps collision in the cache. */
  resortRows(): void {
    const { pool, heap } = this;
    if (!this.isUsed || pool.count < MIN_RESORTED) return;
    const [order, spare] = [heap.scratch, heap.scratch + Math.ceil(pool.count / 2) * 8];
    heap.kernels.listRowsByCell(this.update(), order);
    heap.kernels.reorderRows(pool.storage.address, pool.count, order, spare);
    pool.rowsMoved();
  }
}
