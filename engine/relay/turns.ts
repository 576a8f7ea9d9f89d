import { MAX_TURN_TICKS, writeTurn, type SeatInput } from '../wire/frames.ts';
import { Refusal, type RelayClock } from './connection.ts';

/** A game with faster ticks gets several in one turn. */
const LEAST_TURN_MS = 16;
/** The bytes of one seat's input events that may wait for a turn. */
const MAX_WAITING = 64_000;

/**
 * A room's clock. At each tick it seals the input events that have come, so nobody ever waits for another's input. It runs no further
 * than the fastest peer has asked for, so a game that is too heavy for everyone slows down, and one that nobody runs stands still.
 */
export class Turns {
  /** The first tick that is not yet sealed. */
  tick = 0;
  private inputs: SeatInput[] = [];
  private waiting: number[] = [];
  private sealedAt = 0;
  private cancel?: () => void;

  constructor(
    private readonly clock: RelayClock,
    readonly period: number,
    private readonly wanted: () => number,
    private readonly send: (turn: Uint8Array) => void,
  ) {}

  /** Goes on from a tick, and forgets the input events that waited. */
  startAt(tick: number): void {
    this.stop();
    [this.tick, this.inputs, this.waiting] = [tick, [], []];
  }

  /** A peer's own input event. Throws if too many of them wait. */
  take(seat: number, input: Uint8Array): void {
    this.waiting[seat] = (this.waiting[seat] ?? 0) + input.length;
    if (this.waiting[seat] > MAX_WAITING)
      throw new Refusal('This game sent 64 kB of input while the room stood still.');
    this.add(seat, input);
  }

  add(seat: number, input: Uint8Array): void {
    this.inputs.push({ seat, input });
  }

  /** Call it when a peer wants more. Time spent standing still is never caught up. */
  wake(): void {
    if (this.cancel || this.wanted() <= this.tick) return;
    this.sealedAt = Math.max(this.sealedAt, this.clock.now() - this.period);
    this.seal();
  }

  stop(): void {
    this.cancel?.();
    this.cancel = undefined;
  }

  private readonly seal = (): void => {
    const { clock, period } = this;
    const [now, room] = [clock.now(), this.wanted() - this.tick];
    this.cancel = undefined;
    if (room <= 0) return;
    // Timers may fire a little early.
    const due = Math.floor((now - this.sealedAt + 1) / period);
    const ticks = Math.min(due, room, MAX_TURN_TICKS);
    if (ticks > 0) {
      this.send(writeTurn(ticks, this.inputs));
      [this.tick, this.inputs, this.waiting] = [this.tick + ticks, [], []];
      this.sealedAt += due * period;
    }
    this.cancel = clock.after(this.sealedAt + Math.ceil(LEAST_TURN_MS / period) * period - now, this.seal);
  };
}
