// Listing the pairs of two kinds that overlap, in the order of the first kind's rows. The scratch holds only so many, so it goes
// in waves. Each thread fills pieces of its own, and a piece that overflows ends its wave. No result depends on their sizes.
import { i32 } from '../basics/number-types.ts';
import type { Heap } from '../memory/heap.ts';
import { CONTACT_BYTES, PIECE_BYTES } from '../broadphase/layout.ts';

const MOST_PIECES = 64;
/** A piece is worth a thread if its rows and pairs are this many. */
const LEAST_WORK = 96;

/** A kernel has room for at least this many pairs, and for as many as one body can have. */
export const pairBytes = (others: number) => Math.max(others, 8192) * CONTACT_BYTES + PIECE_BYTES * 2;

interface PairSearch {
  rows: number;
  grid: number;
  allies: boolean;
  /** Whether two of one kind are a pair both ways round. */
  isBothWays: boolean;
  /** The bytes at the start of the scratch that the caller keeps. */
  kept: number;
  /** About how many pairs a row has. */
  density: number;
}

/** Searches the two sides in the heap's request. `take` gets each batch as three lists of `room` values from an address on. */
export function listPairs(
  heap: Heap,
  { rows, grid, allies, isBothWays, kept, density }: PairSearch,
  take: (address: number, count: number, room: number) => void,
): void {
  const [out, bytes] = [heap.scratch + kept, heap.scratchBytes - kept];
  for (let row = 0; row < rows;) {
    const left = rows - row;
    const roomForRow = density * 2 + 2;
    const most = Math.min(
      MOST_PIECES,
      left,
      (left * (1 + density)) / LEAST_WORK,
      bytes / CONTACT_BYTES / roomForRow / 4,
    );
    const pieces = heap.threadPool ? Math.max(Math.floor(most), 1) : 1;
    const pieceBytes = Math.floor(bytes / pieces / 16) * 16;
    const room = Math.floor((pieceBytes - PIECE_BYTES) / CONTACT_BYTES);
    const each = pieces > 1 ? Math.min(Math.ceil(room / roomForRow), Math.ceil(left / pieces)) : left;
    const sides = heap.request.byteOffset;
    heap.inChunks('findContacts', pieces, 1, sides, grid, allies, isBothWays, row, each, out, pieceBytes, room);
    const words = heap.view({ type: i32, address: out, length: (pieces * pieceBytes) / 4 });
    const start = row;
    let found = 0;
    for (let piece = 0; piece < pieces && row === start + piece * each && row < rows; piece++) {
      const at = (piece * pieceBytes) / 4;
      if (words[at] > 0) take(out + at * 4 + PIECE_BYTES, words[at], room);
      found += words[at];
      row = words[at + 1];
    }
    const hasOverflowed = row < Math.min(start + pieces * each, rows);
    density = hasOverflowed ? Math.max(density * 2 + 1, room / each) : found / (row - start);
  }
}
