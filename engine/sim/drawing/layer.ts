import type { LayerLook } from './look.ts';
import { u32 } from '../entities/fields.ts';
import type { Heap } from '../memory/heap.ts';
import { log, pow } from '../rules/math.ts';
import type { Pool } from '../entities/pool.ts';

/** A trail ends where it has faded to this share. The shader uses the same figure. */
const TRAIL_END = 1 / 64;
const MAX_TRAIL_SECONDS = 2;

/** The pools that are drawn together, and the order in which their entities were spawned. */
export class Layer {
  readonly pools: Pool[] = [];
  /** The next ticket. */
  tickets = 0;
  /** Address of one bit for each ticket, with running counts: see kernels/assembly/ranks.ts. */
  readonly marks: number;

  constructor(
    private readonly heap: Heap,
    readonly capacity: number,
  ) {
    // Tickets are renumbered once past twice the capacity, and one tick can spawn no more than the capacity.
    this.marks = heap.reserve(u32, Math.ceil((capacity * 3) / 32) * 2 + 2).address;
  }

  /** Keeps tickets from outgrowing their bits. It runs after every removal of rows. */
  closeTicketGaps(): void {
    if (this.tickets <= this.capacity * 2) return;
    const { kernels } = this.heap;
    kernels.clearMarks(this.marks, this.tickets);
    for (const { storage, count } of this.pools) kernels.markAll(storage.address, count, this.marks);
    this.tickets = kernels.countMarks(this.marks, this.tickets);
    for (const { storage, count } of this.pools) kernels.renumberTickets(storage.address, count, this.marks);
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
