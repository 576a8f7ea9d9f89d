// Shared memory for the columns of the checkpoints that history keeps, so that all threads can copy them out. Room is used again
// and never given back, which also saves the faults on fresh pages that are most of a large copy's time.
import { i32, u8, type Column, type FieldType } from '../basics/number-types.ts';
import { type Heap } from './heap.ts';
import { lineAfter } from './regions.ts';
import { CHECKPOINT_TASK } from '../threads/job-board.ts';
import type { ThreadPool } from '../threads/thread-pool.ts';

const MOST_BYTES = 1 << 30;
/** A shorter column is copied at once, into an array of its own. */
const LEAST_BYTES = 16_384;
/** A thread copies this much at a time. */
const PIECE_BYTES = 1 << 18;

/** Copies some of the pieces that are listed at `list`, each as its address in the heap, its place on the arena and its bytes. */
export function copyPieces(heap: Heap, arena: SharedArrayBuffer, list: number, first: number, end: number): void {
  const pieces = heap.view({ type: i32, address: list, length: end * 3 });
  for (let at = first * 3; at < end * 3; at += 3)
    new Uint8Array(arena).set(heap.view({ type: u8, address: pieces[at], length: pieces[at + 2] }), pieces[at + 1]);
}

/** Runs `take`, which makes a checkpoint. `kept` are the arrays of all that are still needed. */
export function inArena<Taken>(
  heap: Heap,
  threadPool: ThreadPool,
  budget: number,
  kept: readonly ArrayBufferView[],
  take: () => Taken,
): Taken {
  const bytes = Math.floor(Math.min(budget, MOST_BYTES));
  if (!threadPool.arena || threadPool.arena.byteLength < bytes) threadPool.arena = new SharedArrayBuffer(bytes);
  const { arena } = threadPool;
  const gaps = gapsBetween(
    kept.filter(({ buffer }) => buffer === arena),
    bytes,
  );
  const pieces: number[] = [];
  heap.copyToArena = <Values extends Column>(values: Values) => {
    const { byteLength, byteOffset } = values;
    const gap = byteLength < LEAST_BYTES ? undefined : gaps.find(({ start, end }) => end - start >= byteLength);
    if (!gap) return undefined;
    for (let done = 0; done < byteLength; done += PIECE_BYTES)
      pieces.push(byteOffset + done, gap.start + done, Math.min(byteLength - done, PIECE_BYTES));
    const copy = new (values.constructor as FieldType<Values>['array'])(arena, gap.start, values.length);
    gap.start = endOf(copy);
    return copy;
  };
  try {
    const taken = take();
    heap.view({ type: i32, address: heap.scratch, length: pieces.length }).set(pieces);
    threadPool.publish({ arena });
    const work = (first: number, end: number) => copyPieces(heap, arena, heap.scratch, first, end);
    if (pieces.length > 0) threadPool.run(CHECKPOINT_TASK, [heap.scratch], pieces.length / 3, 1, work);
    return taken;
  } finally {
    heap.copyToArena = undefined;
  }
}

const endOf = ({ byteOffset, byteLength }: ArrayBufferView) => lineAfter(byteOffset + byteLength);

function gapsBetween(arrays: ArrayBufferView[], bytes: number): { start: number; end: number }[] {
  arrays.sort((a, b) => a.byteOffset - b.byteOffset);
  const gaps = [0, ...arrays.map(endOf)].map((start, index) => ({ start, end: arrays[index]?.byteOffset ?? bytes }));
  return gaps.filter(({ start, end }) => end - start >= LEAST_BYTES);
}
