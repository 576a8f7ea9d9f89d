// The steps of packing one layer's sprites. Nothing here changes the state.
import { RECORD_BYTES, RECORD_WORDS } from '../../layouts/record-layout.ts';
import { Records } from '../../layouts/records.ts';
import { f32, i32, u32 } from '../basics/number-types.ts';
import type { Heap } from '../memory/heap.ts';
import { radixSort } from '../memory/radix-sort.ts';
import type { Guests, Layer } from './layer.ts';
import { PACK_BLOCK_ROWS, PackOrder, ViewWord } from './layout.ts';

/** What a layer is packed for. Its records hold positions relative to the centre. */
export interface PackView {
  x: number;
  y: number;
  width: number;
  height: number;
  tallest: number;
  spriteTable: number;
  worldTicks: number;
}

/** A pool's descriptor, or that of its styled columns. With one that `isFar`, the layer is drawn in any order. */
export interface PackedPool {
  count: number;
  address: number;
  isFar?: boolean;
  hasOutlines?: boolean;
  /** The descriptor that it is sorted by, if its pictures are lifted. */
  grounded?: number;
  /** The further strips into which its long pictures are cut. */
  strips?: Guests;
}

/** Writes the words that kernels take as `view`, and returns their address. */
export function describeView(heap: Heap, view: PackView): number {
  const address = heap.request.byteOffset;
  heap
    .view({ type: f32, address, length: ViewWord.sprites })
    .set([view.x, view.y, view.width / 2, view.height / 2, view.tallest]);
  heap.request.set([view.spriteTable, view.worldTicks], ViewWord.sprites);
  return address;
}

/** Writes a layer's visible sprites from `out` on, and returns how many, and whether its tiles are among them. It works in the scratch from `spare` on. */
export function packLayer(
  heap: Heap,
  layer: Layer,
  all: readonly PackedPool[],
  order: PackOrder,
  view: PackView,
  out: number,
  spare: number,
): { count: number; hasTiles?: boolean } {
  const pools = all.filter(({ count }) => count > 0);
  const tiles = view.width > 0 ? layer.tiles : undefined;
  if (pools.length === 0 && !tiles) return { count: 0 };
  const address = describeView(heap, view);
  if (order === PackOrder.any || pools.some(({ isFar }) => isFar))
    return { count: pools.reduce((sum, pool) => sum + packInRowOrder(heap, pool, out + sum * RECORD_BYTES, spare), 0) };

  let count = layer.collectTickets(spare, (words) => {
    for (const pool of pools)
      heap.inChunks('markVisibleTickets', pool.count, 2048, pool.address, address, spare, words);
  });
  const ticketSet = layer.ticketSet.address;
  const keys = { type: f32, address: spare, length: count + layer.guestRoom };
  const joined: Guests[] = [];
  if (order === PackOrder.y) {
    for (const pool of pools)
      heap.inChunks('writeSortKeys', pool.count, 2048, pool.grounded ?? pool.address, ticketSet, spare);
    for (const guests of [tiles, ...pools.map(({ strips }) => strips)]) {
      const more = guests?.join(view, heap.view(keys), count);
      if (more !== undefined) joined.push(guests!);
      count += more ?? 0;
    }
    radixSort(heap, count, spare, out, out + count * 8, spare + Math.ceil(count / 4) * 16); // the records' own space is still free
  }
  const places = order === PackOrder.y ? spare : 0;
  for (const pool of pools)
    heap.inChunks('packByTicket', pool.count, 1024, pool.address, address, ticketSet, places, out);
  for (const guests of joined)
    guests.write(
      new Records(heap.view({ type: u32, address: out, length: count * RECORD_WORDS })),
      heap.view({ ...keys, type: i32 }),
    );
  return { count, hasTiles: joined.includes(tiles!) };
}

/** Threads first count each block's visible rows, so that each knows where its records go. */
function packInRowOrder(heap: Heap, { count, address }: PackedPool, out: number, spare: number): number {
  const view = heap.request.byteOffset;
  const blocks = Math.ceil(count / PACK_BLOCK_ROWS);
  if (!heap.threadPool || blocks < 8)
    return heap.kernels.packBlocks(0, blocks, heap.local, address, count, view, 0, out);
  heap.inChunks('countVisible', blocks, 2, address, count, view, spare);
  const starts = heap.view({ type: i32, address: spare, length: blocks });
  for (let block = 0, total = 0; block < blocks; block++) {
    total += starts[block];
    starts[block] = total - starts[block];
  }
  return heap.inChunks('packBlocks', blocks, 1, address, count, view, spare, out);
}
