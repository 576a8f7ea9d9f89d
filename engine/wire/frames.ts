// The messages that go as bytes, because they are frequent or large. Each begins with its sort. Numbers are little-endian.

export enum Frame {
  /** From a peer: the tick that it has reached, and the one up to which it wants turns. */
  report,
  /** From a peer: one input event. */
  input,
  /** From the relay: how many ticks it seals, and the input events of the first. Each has its seat and two bytes of length before it. */
  turn,
  /** Either way: the number of the transfer, the bytes of the whole checkpoint, and a packed piece of it. */
  piece,
}

/** What a player does. The first byte says which. The relay reads no more of it than that. */
export enum InputType {
  pointer,
  action,
  command,
  /** Only the host may. */
  patch,
  // Only the relay makes the rest.
  join,
  leave,
  /** All that the player held is let go. */
  release,
}

export interface SeatInput {
  seat: number;
  input: Uint8Array;
}

export const MAX_TURN_TICKS = 255;
const INPUT_HEAD = 3;
/** A report and a piece begin with their sort and two numbers. */
const PAIR_HEAD = 9;

export const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);

export function withHead(head: readonly number[], rest: ArrayLike<number>): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(head.length + rest.length);
  bytes.set(head);
  bytes.set(rest, head.length);
  return bytes;
}

export function writePair(sort: Frame, first: number, second: number, rest: ArrayLike<number> = []) {
  const bytes = withHead([sort, ...new Uint8Array(PAIR_HEAD - 1)], rest);
  viewOf(bytes).setUint32(1, first, true);
  viewOf(bytes).setUint32(5, second, true);
  return bytes;
}

/** Throws if there are too few bytes. */
export const readPair = (bytes: Uint8Array) =>
  [viewOf(bytes).getUint32(1, true), viewOf(bytes).getUint32(5, true), bytes.subarray(PAIR_HEAD)] as const;

export function writeTurn(ticks: number, inputs: readonly SeatInput[]): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(inputs.reduce((sum, { input }) => sum + INPUT_HEAD + input.length, 2));
  [bytes[0], bytes[1]] = [Frame.turn, ticks];
  let at = 2;
  for (const { seat, input } of inputs) {
    bytes.set([seat, input.length & 0xff, input.length >> 8], at);
    bytes.set(input, at + INPUT_HEAD);
    at += INPUT_HEAD + input.length;
  }
  return bytes;
}

/** Throws for one that is cut short. */
export function readTurn(bytes: Uint8Array): { ticks: number; inputs: SeatInput[] } {
  const inputs = [];
  let at = 2;
  while (at < bytes.length) {
    const end = at + INPUT_HEAD + viewOf(bytes).getUint16(at + 1, true);
    inputs.push({ seat: bytes[at], input: bytes.subarray(at + INPUT_HEAD, end) });
    at = end;
  }
  if (at !== bytes.length || bytes[1] === 0) throw new RangeError('a turn is cut short.');
  return { ticks: bytes[1], inputs };
}
