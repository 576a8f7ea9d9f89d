// The steps of ./kernels/radix-sort.ts, on all threads.
import type { Heap } from './heap.ts';

/** Below this many items, a stretch costs more than it saves. */
const STRETCH_ITEMS = 4096;

/** Into how many stretches a list is cut, of which each has tables of its own. It is at most `heap.lanes`. */
export function stretchesOf(heap: Heap, count: number): number {
  return heap.threadPool ? Math.min(heap.lanes, Math.floor(count / STRETCH_ITEMS) || 1) : 1;
}

/** With float `keys`, it writes each one's place in sorted order over it. With 0, it sorts `pairs` by the two low digits of theirs. */
export function radixSort(heap: Heap, count: number, keys: number, pairs: number, spare: number, tables: number): void {
  const stretches = stretchesOf(heap, count);
  let [from, to] = [pairs, spare];
  for (let pass = 0; pass < (keys ? 3 : 2) && count > 0; pass++, [from, to] = [to, from]) {
    heap.inChunks('countDigits', stretches, 1, stretches, count, pass, keys, from, tables);
    heap.kernels.sumDigits(stretches, tables);
    heap.inChunks('placePairs', stretches, 1, stretches, count, pass, keys, from, to, tables);
  }
}
