import type { LayerLook } from '../../formats/resolved-look.ts';
import type { Records } from '../../layouts/records.ts';
import { RECORD_BYTES } from '../../layouts/record-layout.ts';
import { roomForRecords } from '../../layouts/record-buffer.ts';
import { u32 } from '../basics/number-types.ts';
import type { Pool } from '../entities/pool.ts';
import { LIGHT_ROWS, type Heap } from '../memory/heap.ts';
import { type Region } from '../memory/regions.ts';
import { log, pow } from '../basics/math.ts';
import { DIGIT_BITS } from '../memory/layout.ts';

/** A trail ends where it has faded to this share. The shader uses the same figure. */
const TRAIL_END = 1 / 64;
const MAX_TRAIL_SECONDS = 2;

/** The words of a bit for each ticket, with one to spare, in whole cache lines. */
const wordsFor = (tickets: number) => Math.ceil((tickets + 32) / 512) * 16;
const rowsIn = (pools: readonly Pool[]) => pools.reduce((sum, { storage }) => sum + storage.rows, 0);

/** Records that are no entity's own, and are sorted among the sprites of a layer that is ordered by y. */
export interface Guests {
  /** Writes their keys from `first` on, and returns how many they are. If they would not fit in `guestRoom`, it writes none and returns undefined. */
  join(
    view: { x: number; y: number; width: number; height: number; worldTicks: number },
    keys: Float32Array,
    first: number,
  ): number | undefined;
  /** `places` has where each key's record goes. The entities' own are written already. */
  write(out: Records, places: Int32Array): void;
}

/** The pools that are drawn together, and the order in which their entities were spawned. */
export class Layer {
  readonly pools: Pool[] = [];
  nextTicket = 0;
  /** One bit for each ticket, with running counts: see kernels/draw-order.ts. */
  ticketSet!: Region;
  /** The tiles that stand among its sprites. */
  tiles?: Guests;
  /** The most records that its guests add. It is set before the heap is laid out. */
  guestRoom = 0;

  constructor(
    private readonly heap: Heap,
    readonly name: string,
  ) {}

  /** Tickets are renumbered once the next one is above this. */
  get mostTickets(): number {
    return 2 * this.pools.reduce((sum, { rowLimit }) => sum + rowLimit, 0);
  }

  /** Keeps tickets from outgrowing their bits. It runs after every removal of rows. */
  closeTicketGaps(): void {
    if (this.nextTicket <= this.mostTickets) return;
    const { heap, ticketSet } = this;
    const tickets = this.collectTickets(heap.scratch, (words) => {
      for (const { storage, count } of this.pools)
        heap.inChunks('markAllTickets', count, LIGHT_ROWS, storage.address, heap.scratch, words);
    });
    for (const { storage, count } of this.pools)
      heap.inChunks('renumberTickets', count, LIGHT_ROWS, storage.address, ticketSet.address);
    this.nextTicket = tickets;
  }

  /** Fills the set with the tickets that `mark` marks in the scratch at `marks`. Returns how many they are. */
  collectTickets(marks: number, mark: (words: number) => void): number {
    const { heap } = this;
    const [words, lanes] = [wordsFor(this.nextTicket), heap.threadPool ? heap.lanes : 1];
    heap.inChunks('clearMarks', words * lanes, LIGHT_ROWS * 2, marks);
    mark(words);
    return heap.kernels.mergeMarks(this.ticketSet.address, marks, words, lanes);
  }

  followTrails({ trailFade }: LayerLook, dt: number): void {
    if (trailFade === undefined) return;
    const kept = pow(1 - Math.min(trailFade, 1), 60 * dt);
    const ticks = Math.min(Math.abs(log(TRAIL_END) / log(kept)), MAX_TRAIL_SECONDS / dt);
    for (const { storage, count, still } of this.pools) {
      if (still) continue;
      this.heap.inChunks(
        'followTrails',
        count,
        1024,
        storage.address,
        Math.min(kept, 1 - 1 / Math.max(ticks, 1)),
        ticks,
      );
    }
  }
}

/** A world's layers, bottom first. Their state is the next ticket of each. */
export class Layers {
  readonly all: Layer[];

  constructor(heap: Heap, names: readonly string[]) {
    this.all = names.map((name) => new Layer(heap, name));
  }

  /** The rows of all their pools, in use or not, and the room for their guests. */
  get rows(): number {
    return this.all.reduce((sum, { pools, guestRoom }) => sum + rowsIn(pools) + guestRoom, 0);
  }

  reserve(heap: Heap): () => void {
    // A tick starts with at most two tickets for each row, and can take one more for each.
    for (const layer of this.all) layer.ticketSet = heap.reserve(u32, () => wordsFor(rowsIn(layer.pools) * 3) * 2);
    // Packing takes a record for each row. After those it takes the threads' marks, and then a key for each row and their counts.
    heap.reserveScratch(() => {
      const marks = wordsFor(this.rows * 3) * 4 * heap.lanes;
      return this.rows * RECORD_BYTES + Math.max(marks, this.rows * 4 + 16 + heap.lanes * (4 << DIGIT_BITS));
    });
    heap.reserveSnapshotBuffer(() => roomForRecords(this.rows) * RECORD_BYTES);
    return () => {};
  }

  checkpoint(): Record<string, number> {
    return Object.fromEntries(this.all.map(({ name, nextTicket }) => [name, nextTicket]));
  }

  restore(nextTickets: Record<string, number>): void {
    for (const layer of this.all) layer.nextTicket = nextTickets[layer.name];
  }
}
