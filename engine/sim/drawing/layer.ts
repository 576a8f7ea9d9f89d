import type { LayerLook } from '../../formats/resolved-look.ts';
import { RECORD_BYTES } from '../../layouts/record-layout.ts';
import { u32 } from '../entities/fields.ts';
import type { Pool } from '../entities/pool.ts';
import type { Heap, Region } from '../memory/heap.ts';
import { log, pow } from '../rules/math.ts';

/** A trail ends where it has faded to this share. The shader uses the same figure. */
const TRAIL_END = 1 / 64;
const MAX_TRAIL_SECONDS = 2;

const rowsIn = (pools: readonly Pool[]) => pools.reduce((sum, { storage }) => sum + storage.rows, 0);

/** The pools that are drawn together, and the order in which their entities were spawned. */
export class Layer {
  readonly pools: Pool[] = [];
  nextTicket = 0;
  /** One bit for each ticket, with running counts: see kernels/draw-order.ts. */
  ticketSet!: Region;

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
    const { kernels } = this.heap;
    const { address } = this.ticketSet;
    kernels.clearTicketSet(address, this.nextTicket);
    for (const { storage, count } of this.pools) kernels.addAllTickets(storage.address, count, address);
    this.nextTicket = kernels.countTicketSet(address, this.nextTicket);
    for (const { storage, count } of this.pools) kernels.renumberTickets(storage.address, count, address);
  }

  followTrails({ trailFade }: LayerLook, dt: number): void {
    if (trailFade === undefined) return;
    const kept = pow(1 - Math.min(trailFade, 1), 60 * dt);
    const ticks = Math.min(Math.abs(log(TRAIL_END) / log(kept)), MAX_TRAIL_SECONDS / dt);
    for (const { storage, count } of this.pools) {
      this.heap.kernels.followTrails(storage.address, count, Math.min(kept, 1 - 1 / Math.max(ticks, 1)), ticks);
    }
  }
}

/** A world's layers, bottom first. Their state is the next ticket of each. */
export class Layers {
  readonly all: Layer[];

  constructor(heap: Heap, names: readonly string[]) {
    this.all = names.map((name) => new Layer(heap, name));
  }

  reserve(heap: Heap): () => void {
    // A tick starts with at most two tickets for each row, and can take one more for each.
    for (const layer of this.all)
      layer.ticketSet = heap.reserve(u32, () => Math.ceil((rowsIn(layer.pools) * 3) / 32) * 2 + 2);
    // Packing takes a record and a sort key for each row.
    heap.reserveScratch(() => rowsIn(this.all.flatMap(({ pools }) => pools)) * (RECORD_BYTES + 4));
    return () => {};
  }

  checkpoint(): Record<string, number> {
    return Object.fromEntries(this.all.map(({ name, nextTicket }) => [name, nextTicket]));
  }

  restore(nextTickets: Record<string, number>): void {
    for (const layer of this.all) layer.nextTicket = nextTickets[layer.name];
  }
}
