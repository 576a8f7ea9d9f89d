// A match's bytes in pieces, each packed by itself, so that neither side is held up for long.
import { deflateSync, inflateSync } from 'fflate';
import { InputError } from '../config/input-error.ts';
import { Frame, readPair, writePair } from '../wire/frames.ts';
import { MAX_PIECES, PIECE_BYTES, PIECES_IN_FLIGHT } from '../wire/limits.ts';

/** A checkpoint that this peer was asked for. */
export class Giving {
  bytes?: Uint8Array;
  /** How many more pieces it may send before it hears of one that arrived. */
  credit = PIECES_IN_FLIGHT;
  private sent = 0;

  constructor(
    private readonly transfer: number,
    /** The earliest tick that the checkpoint may be of. */
    readonly tick: number,
  ) {}

  get canSend(): boolean {
    return this.credit > 0 && this.sent < (this.bytes?.length ?? 0);
  }

  nextPiece(): Uint8Array<ArrayBuffer> {
    const piece = this.bytes!.subarray(this.sent, (this.sent += PIECE_BYTES));
    this.credit--;
    return writePair(Frame.piece, this.transfer, this.bytes!.length, deflateSync(piece, { level: 4 }));
  }
}

/** A checkpoint on its way to this peer. */
export class Taking {
  private bytes?: Uint8Array;
  private taken = 0;

  constructor(readonly transfer: number) {}

  get progress(): number {
    return this.taken / (this.bytes?.length ?? 1);
  }

  /** Returns the whole once it is there. Throws for a piece that can't be. */
  take(frame: Uint8Array): Uint8Array | undefined {
    const [, length, packed] = readPair(frame);
    if (length > MAX_PIECES * PIECE_BYTES) throw new InputError('it is larger than a room passes on.');
    const bytes = (this.bytes ??= new Uint8Array(length));
    const out = new Uint8Array(Math.min(PIECE_BYTES, bytes.length - this.taken));
    bytes.set(inflateSync(packed, { out }), this.taken);
    this.taken += out.length;
    if (this.taken < bytes.length) return undefined;
    this.bytes = undefined;
    return bytes;
  }
}
