import { randomBytes, timingSafeEqual } from 'node:crypto';
import { Allowance } from './allowance.ts';
import type { Connection } from './connection.ts';

/** Someone who has a seat in a room, or had it last. */
export class Member {
  readonly secret = randomBytes(16).toString('base64url');
  private readonly secretBytes = Buffer.from(this.secret);
  name = '';
  connection?: Connection;
  /** It has the game at a tick of the room's, and plays. */
  isReady = false;
  /** It has had the game, and may still. */
  hasMatch = false;
  /** It opened the room or has played in it, so it may begin a new game there once the match is gone. */
  mayBegin = false;
  /** Its player is in the game. */
  isPlaying = false;
  /** The tick that it has reached, and the one up to which it wants turns. */
  tick = 0;
  wants = 0;
  /** When its connection was lost. */
  awaySince = 0;
  /** The milliseconds since then in which others played. */
  missed = 0;
  /** Each checkpoint costs another peer time, so there is a limit on them. */
  readonly checkpoints = new Allowance(0.1, 12);

  constructor(readonly seat: number) {}

  owns(secret: Buffer): boolean {
    return timingSafeEqual(secret, this.secretBytes);
  }
}
