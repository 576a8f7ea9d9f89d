import { i32, u8 } from '../basics/number-types.ts';
import { mostLoose } from '../entities/row-changes.ts';
import type { Pool } from '../entities/pool.ts';
import type { Heap } from '../memory/heap.ts';
import type { Profile } from '../basics/profile.ts';
import {
  BLOCK_ROWS,
  BUILD_BYTES,
  Cells,
  ENTRY_BYTES,
  GRID_BYTES,
  MIN_CELLS,
  SIZE_LEVELS,
  TREE_ROW_BYTES,
} from './layout.ts';

/** Up to this many queries at once are answered sooner by looking at every body than by sorting them first. */
const MAX_SCANS = 4;
/** Below this many rows, a pool lies in the processor's cache in any order. */
const MIN_RESORTED = 4096;
/** The ticks in which all of a pool is re-sorted once, and those between two pools' turns. */
const [RESORT_PERIOD, RESORT_STAGGER] = [60, 7];
/** A stretch is left alone unless more than one in this many of its rows lie far from the one before. */
const SCATTERED = 4;
/** A band of a build is worth a thread if it has this many blocks of rows. */
const BAND_BLOCKS = 16;

/** The spatial index of one pool's bodies. It is made from the columns alone, so it is no part of the state. */
export class Grid {
  address = 0;
  /** Whether its pool took part in a query in this tick. */
  isUsed = false;
  /** Whether the game has ever separated its bodies. The editor then shows their overlaps as contacts. */
  isSeparated = false;
  /** These rise whenever it is matched to the columns, and whenever its entries change. */
  updates = 0;
  builds = 0;
  /** Whether its entries are in the order of their cells as of this tick. */
  private isInOrder = false;
  private isSwept = false;
  /** The rows that have an entry, all the entries, and those of them that lie in cells. */
  protected indexed = 0;
  protected entries = 0;
  protected sorted = 0;

  constructor(
    protected readonly heap: Heap,
    private readonly profile: Profile,
    readonly pool: Pool,
  ) {}

  /** The descriptor by which kernels read the bodies. */
  protected get descriptor(): number {
    return this.pool.storage.address;
  }

  /** The entries that may lie in no cell. */
  protected get looseRoom(): number {
    return mostLoose(this.pool.storage.rows);
  }

  reserve(heap: Heap): () => void {
    const { storage } = this.pool;
    const header = heap.reserve(u8, GRID_BYTES);
    // Entries are written four at a time.
    const entries = heap.reserveDerived(u8, () => (storage.rows + this.looseRoom + 4) * ENTRY_BYTES);
    const places = heap.reserveDerived(i32, () => storage.rows);
    // The first level has a power of two of cells, at most three a body, and the further ones half as many between them.
    const cells = heap.reserveDerived(
      i32,
      () => (3 << (30 - Math.clz32(storage.rows * 3))) + (MIN_CELLS + 2) * SIZE_LEVELS,
    );
    heap.reserveScratch(() => (storage.rows + BLOCK_ROWS) * (ENTRY_BYTES + 5) + BUILD_BYTES);
    return () => {
      if (heap.isOwner)
        heap.kernels.initGrid(header.address, entries.address, cells.address, places.address, Boolean(this.pool.still));
      this.address = header.address;
    };
  }

  beginTick(): void {
    this.isUsed = this.isInOrder = false;
  }

  /**
   * Matches the grid to the columns: to each body's whole movement if `swept`, and else to where it stands. It costs a pass
   * over the columns, and a build only if they changed.
   */
  update(swept = this.pool.kind.body?.fast ?? false, cells: number = Cells.forQueries): number {
    const { pool } = this;
    this.profile.span('grid', () => this.matches(swept, cells) || this.build(swept, cells));
    this.updates++;
    this.indexed = this.entries = this.sorted = pool.count;
    pool.changes.moved.length = 0;
    this.isSwept = swept;
    this.isUsed = this.isInOrder = true;
    pool.isIndexStale = false;
    pool.watchWrites();
    return this.address;
  }

  /** Readies the grid for this many queries at once. */
  updateFor(queries: number): number {
    const { pool, heap } = this;
    if (queries > MAX_SCANS) return this.update();
    heap.kernels.clearGrid(this.address, pool.kind.body?.fast ?? false);
    this.indexed = this.entries = 0;
    this.append();
    this.isInOrder = false;
    pool.isIndexStale = true;
    return this.address;
  }

  /** Readies the grid for this many bodies to be stopped by it. */
  updateAsSolid(movers: number): number;
  updateAsSolid(): number {
    return this.update(true);
  }

  /** Readies the grid for a point query, which can't afford a pass over the columns each time. */
  updateIfStale(): number {
    const { pool } = this;
    if (pool.isIndexStale || this.isSwept) return this.update(false);
    return pool.count > this.indexed || pool.changes.moved.length > 0 ? this.followRows() : this.address;
  }

  /**
   * Puts rows that are near in the world near in memory, which keeps collision in the cache. Each tick does a stretch, by the
   * order that its queries have found anyway. A pool that only searches other pools has no such order, and is done at once.
   */
  resortRows(worldTicks: number): void {
    const { pool, heap } = this;
    if (!this.isUsed || pool.count < MIN_RESORTED) return;
    const turn = (worldTicks + pool.id * RESORT_STAGGER) % RESORT_PERIOD;
    const isWhole = worldTicks === 1 || (!this.isInOrder && turn === 0);
    if (isWhole) this.update();
    const count = Math.min(pool.count, this.sorted);
    const length = isWhole ? count : Math.max(Math.ceil(count / RESORT_PERIOD), MIN_RESORTED);
    const first = isWhole ? 0 : turn * length;
    if (!this.isInOrder || first >= count) return;
    const end = Math.min(first + length, count);
    if (heap.inChunks('countJumps', end - first, 4096, this.address, first) * SCATTERED <= end - first) return;
    const moves = heap.kernels.planResort(this.address, pool.count, first, end, heap.scratch);
    // The lists of moves take 8 bytes a row, and the rest of what a neighbour query reserves holds the values on their way.
    const spare = heap.scratch + pool.count * 8;
    const atOnce = Math.floor((pool.storage.rows * (TREE_ROW_BYTES - 8)) / (moves * 8 || 1));
    const { address, columnCount } = pool.storage;
    for (let column = 0; column <= columnCount; column += atOnce) {
      const columns = Math.min(atOnce, columnCount + 1 - column);
      heap.inChunks(
        'permuteColumns',
        columns,
        1,
        address,
        column,
        moves,
        heap.scratch,
        heap.scratch + pool.count * 4,
        spare,
      );
    }
    pool.rowsMoved();
    pool.compounds?.followRows();
  }

  /** Separation moves the bodies, so a grid that is made for it needs no fingerprint. */
  private matches(swept: boolean, cells: number): boolean {
    const { heap, address, descriptor } = this;
    const { count } = this.pool;
    const wouldServe = heap.kernels.wouldServe(address, count, swept, cells);
    if (!wouldServe && cells === Cells.forSeparation) return false;
    heap.inChunks('fingerprintBlocks', Math.ceil(count / BLOCK_ROWS), 16, descriptor, count, swept);
    return Boolean(heap.kernels.takeFingerprint(address, descriptor, heap.lanes) && wouldServe);
  }

  private build(swept: boolean, cells: number): void {
    const { heap, pool } = this;
    const { kernels, local, scratch } = heap;
    this.builds++;
    kernels.beginBuild(scratch, this.address, this.descriptor, pool.count, swept, cells);
    heap.inChunks('stageBlocks', Math.ceil(pool.count / BLOCK_ROWS), 8, scratch);
    for (let blocks, bands; (blocks = kernels.beginLevel(local, scratch)) > 0; kernels.endLevel(scratch)) {
      do {
        heap.inChunks('writeKeys', blocks, 8, scratch);
        bands = kernels.cutBands(
          local,
          scratch,
          heap.threadPool ? Math.min(heap.lanes, Math.ceil(blocks / BAND_BLOCKS)) : 1,
        );
        heap.inChunks('countBands', bands, 1, scratch);
      } while (kernels.shrinkCells(local, scratch));
      heap.inChunks('fillBands', bands, 1, scratch);
    }
  }

  /** Rows that are new, or have left their cells, are searched one by one until they are too many. */
  private followRows(): number {
    const { heap, pool, address } = this;
    const { moved } = pool.changes;
    const most = this.sorted + mostLoose(pool.count);
    if (this.entries + pool.count - this.indexed > most) return this.update(false);
    if (pool.count > this.indexed) this.append();
    for (const row of moved) {
      if (this.entries === most) return this.update(false);
      this.entries = heap.kernels.moveEntry(heap.local, address, pool.storage.address, row);
    }
    moved.length = 0;
    return address;
  }

  protected append(): void {
    const { heap, pool, address, indexed } = this;
    heap.inChunks('appendEntries', pool.count - indexed, 4096, address, this.descriptor, indexed);
    heap.kernels.setEntryCount(address, (this.entries += pool.count - indexed));
    this.indexed = pool.count;
  }
}
