import type { Passing, ToPeer } from '../wire/messages.ts';
import { Allowance } from './allowance.ts';

/** Time and waiting, in milliseconds, so that tests can supply their own. */
export interface RelayClock {
  now(): number;
  /** Returns the function that calls it off. */
  after(ms: number, callback: () => void): () => void;
}

/** As much of a WebSocket as the relay uses. */
export interface Socket {
  readonly bufferedAmount: number;
  send(data: string | Uint8Array): void;
  close(): void;
}

/** The bytes that may wait to be sent to one peer. */
const MAX_QUEUED = 2_000_000;

/** Ends the connection of the peer whose message is being read, and tells it why. */
export class Refusal extends Error {
  constructor(
    reason: string,
    readonly passing?: Passing,
  ) {
    super(reason);
  }
}

/** One peer's socket, with the limits on what it sends and is sent. */
export class Connection {
  /** How many of the relay's sweeps have passed since its last message. A relay that was held up so blames nobody. */
  silence = 0;
  isClosed = false;
  /** It has said hello, and waits to be seated. */
  isWaiting = false;
  private readonly messages = new Allowance(400, 2000);
  private readonly bytes = new Allowance(16_000, 64_000);

  constructor(
    private readonly socket: Socket,
    private readonly clock: RelayClock,
    /** Where it comes from. */
    readonly address: string,
  ) {}

  get isClogged(): boolean {
    return this.socket.bufferedAmount > MAX_QUEUED;
  }

  /** Throws once the peer has sent too much. */
  charge(bytes: number): void {
    const now = this.clock.now();
    if (!this.messages.spend(now) || !this.bytes.spend(now, bytes))
      throw new Refusal('This game sent more than 400 messages or 16 kB a second.');
  }

  /** A clogged one is sent nothing more, and is closed in that same moment. */
  send(message: ToPeer | Uint8Array): void {
    if (this.isClosed) return;
    this.socket.send(message instanceof Uint8Array ? message : JSON.stringify(message));
    if (this.isClogged) this.close();
  }

  /** With no refusal, the peer takes it for a lost connection, and may come back. */
  close(refusal?: Refusal): void {
    if (this.isClosed) return;
    this.isClosed = true;
    const { message: reason, passing } = refusal ?? {};
    if (refusal) this.socket.send(JSON.stringify({ type: 'refused', reason, passing }));
    this.socket.close();
  }
}
