import { readPair } from '../wire/frames.ts';
import { MAX_PIECES, PIECES_IN_FLIGHT } from '../wire/limits.ts';
import { Refusal, type Connection } from './connection.ts';
import type { Member } from './member.ts';

/** The milliseconds for which a checkpoint may make no headway before another peer is asked. */
const STUCK_MS = 15_000;

interface Transfer {
  number: number;
  giver: Member;
  pieces: number;
  inFlight: number;
  movedAt: number;
}

/** The checkpoints that are on their way in a room, by who takes each. Only a few pieces of one are ever in the relay. */
export class Transfers {
  private readonly open = new Map<Member, Transfer>();
  /** The pieces that a giver may still have sent for transfers that were called off. */
  private readonly strays = new WeakMap<Connection, number>();
  private made = 0;

  has(taker: Member): boolean {
    return this.open.has(taker);
  }

  start(taker: Member, giver: Member, { match, tick }: { match: number; tick: number }, now: number): void {
    const transfer = ++this.made;
    this.open.set(taker, { number: transfer, giver, pieces: 0, inFlight: 0, movedAt: now });
    taker.connection!.send({ type: 'begin', match, tick, transfer });
    giver.connection!.send({ type: 'want', tick, transfer });
  }

  /** Passes a piece on. Throws for one that nobody asked for. */
  pass(giver: Member, piece: Uint8Array, now: number): void {
    const [number] = readPair(piece);
    const [taker, transfer] = [...this.open].find(([, each]) => each.number === number && each.giver === giver) ?? [];
    if (!transfer) {
      if (this.allowStrays(giver, -1) < 0) throw new Refusal('This game sent a checkpoint that nobody asked for.');
      return;
    }
    if (++transfer.inFlight > PIECES_IN_FLIGHT || ++transfer.pieces > MAX_PIECES)
      throw new Refusal('This game sent too much of a checkpoint.');
    transfer.movedAt = now;
    taker!.connection!.send(piece);
  }

  /** The taker has a piece, so the giver may send another. Returns whether there was such a piece. */
  acknowledge(taker: Member, number: number): boolean {
    const transfer = this.open.get(taker);
    if (transfer?.number !== number || transfer.inFlight === 0) return false;
    transfer.inFlight--;
    transfer.giver.connection!.send({ type: 'more', transfer: number });
    return true;
  }

  /** Returns whether that was the taker's own transfer. */
  finish(taker: Member, number: number): boolean {
    const isOwn = this.open.get(taker)?.number === number;
    if (isOwn) this.callOff(taker);
    return isOwn;
  }

  /** Calls off all that a member gives or takes. */
  forget(member: Member): void {
    for (const [taker, { giver }] of this.open) if (taker === member || giver === member) this.callOff(taker);
  }

  /** Calls off those that are stuck, and returns their givers. */
  dropStuck(now: number): Member[] {
    const stuck = [...this.open].filter(([, { movedAt }]) => now - movedAt > STUCK_MS);
    return stuck.map(([taker, { giver }]) => (this.callOff(taker), giver));
  }

  private callOff(taker: Member): void {
    const { giver, number } = this.open.get(taker)!;
    this.open.delete(taker);
    this.allowStrays(giver, PIECES_IN_FLIGHT);
    giver.connection?.send({ type: 'stop', transfer: number });
  }

  private allowStrays({ connection }: Member, more: number): number {
    const allowed = (this.strays.get(connection!) ?? 0) + more;
    if (connection) this.strays.set(connection, allowed);
    return allowed;
  }
}
