import type { RoomMember } from '../protocol/room.ts';

/** The milliseconds for which a peer gives way to those who are behind, at one time. */
const PATIENCE_MS = 60_000;

/**
 * In a game that is too heavy to run at full speed, one who falls behind could never catch up with an equal machine. So there, a peer
 * rests after each tick for as long as that took, while another joins or lags. A game that keeps its rate is never slowed.
 */
export class Throttle {
  /** No tick should run before this time. */
  restsUntil = 0;
  private cost = 0;
  private since?: number;

  constructor(private readonly period: number) {}

  noteTick(start: number, end: number, members: readonly RoomMember[], ownSeat: number): void {
    const behind = members.filter(({ status }) => status === 'joining' || status === 'lagging');
    this.cost += (end - start - this.cost) / 16;
    this.since = behind.length > 0 ? (this.since ?? end) : undefined;
    const givesWay =
      this.cost > this.period &&
      end - (this.since ?? -Infinity) < PATIENCE_MS &&
      behind.every(({ seat }) => seat !== ownSeat);
    this.restsUntil = givesWay ? end + Math.min(end - start, this.cost) : 0;
  }
}
