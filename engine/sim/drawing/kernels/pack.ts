// Packing: culls a pool's rows to the view, and writes their records where the layer's order has them. It only reads the world.
import { RECORD_BYTES } from '../../../layouts/record-layout';
import { PoolWord } from '../../entities/layout';
import { addressIn, floatIn, get, localOf, put } from '../../memory/kernels/access';
import { Local } from '../../memory/layout';
import { PACK_BLOCK_ROWS } from '../layout';
import { ALL, isAllClear, visibleInBatch } from './cull';
import { addTicket, hasTicket, marksOf, rankOf } from './draw-order';
import { BATCH_ROWS, finishRecord, writeRecords } from './records';

/** The first ticket of a whole batch whose tickets follow each other, and else −1. */
function runOf(tickets: usize, first: i32, end: i32): i32 {
  const ticket = get<i32>(tickets, first);
  if (first + BATCH_ROWS > end || get<i32>(tickets, first + BATCH_ROWS - 1) != ticket + BATCH_ROWS - 1) return -1;
  let differences = i32x4.splat(0);
  for (let row = 0; row < BATCH_ROWS; row += 4)
    differences = v128.or(
      differences,
      v128.xor(v128.load(tickets + ((first + row) << 2)), i32x4.add(i32x4.splat(ticket + row), i32x4(0, 1, 2, 3))),
    );
  return v128.any_true(differences) ? -1 : ticket;
}

export function markVisibleTickets(
  first: i32,
  end: i32,
  local: usize,
  pool: usize,
  view: usize,
  marks: usize,
  words: i32,
): void {
  const tickets = addressIn(pool, PoolWord.ticket);
  const own = marksOf(local, marks, words);
  for (let row = first; row < end; row += BATCH_ROWS) {
    let shown = visibleInBatch(view, pool, row, end);
    const ticket = shown ? runOf(tickets, row, end) : -1;
    const word = own + ((ticket >> 5) << 2);
    if (ticket >= 0) store<u64>(word, load<u64>(word) | ((<u64>shown) << (ticket & 31)));
    else for (; shown; shown &= shown - 1) addTicket(own, get<u32>(tickets, row + ctz(shown)));
  }
}

/** Writes the y of each row in the ticket set at its rank, to be sorted. */
export function writeSortKeys(first: i32, end: i32, local: usize, pool: usize, ticketSet: usize, keys: usize): void {
  const y = addressIn(pool, PoolWord.y);
  const measure = addressIn(pool, PoolWord.measure);
  const tickets = addressIn(pool, PoolWord.ticket);
  const offset = floatIn(pool, PoolWord.sortOffset);
  for (let row = first; row < end; row++) {
    while ((row & (BATCH_ROWS - 1)) == 0 && isAllClear(pool, row, end)) row += BATCH_ROWS;
    if (row == end) break;
    const ticket = get<u32>(tickets, row);
    if (hasTicket(ticketSet, ticket))
      put<f32>(keys, rankOf(ticketSet, ticket), get<f32>(y, row) + get<f32>(measure, row) * offset);
  }
}

export function countVisible(
  first: i32,
  end: i32,
  local: usize,
  pool: usize,
  count: i32,
  view: usize,
  counts: usize,
): void {
  for (let block = first; block < end; block++) {
    let visible = 0;
    for (let row = block * PACK_BLOCK_ROWS, last = min(row + PACK_BLOCK_ROWS, count); row < last; row += BATCH_ROWS)
      visible += popcnt(visibleInBatch(view, pool, row, last));
    put<i32>(counts, block, visible);
  }
}

/**
 * With a `ticketSet`, its rows go to their ranks, or to the `places` that those ranks have. With none, the visible rows go one
 * after another from `written` on. Returns where the next would go.
 */
function packRows(
  start: i32,
  end: i32,
  local: usize,
  pool: usize,
  view: usize,
  ticketSet: usize,
  places: usize,
  out: usize,
  written: i32,
): i32 {
  const tickets = addressIn(pool, PoolWord.ticket);
  const blinkLeft = addressIn(pool, PoolWord.blinkLeft);
  const isAnimated = addressIn(pool, PoolWord.shownSince) != 0;
  // A batch's records lie here, on their way to places that are not side by side.
  const staged = local + Local.own;
  let widest = load<f32>(local + Local.widest);
  for (let first = start; first < end; first += BATCH_ROWS) {
    let shown: u32 = 0;
    const ticket = ticketSet && !places ? runOf(tickets, first, end) : -1;
    if (!ticketSet) shown = visibleInBatch(view, pool, first, end);
    else if (ticket >= 0) {
      const word = ticketSet + ((ticket >> 5) << 3);
      shown = <u32>((((<u64>load<u32>(word, 8)) << 32) | load<u32>(word)) >> (ticket & 31));
      written = rankOf(ticketSet, ticket);
    } else if (!isAllClear(pool, first, end))
      for (let row = first; row < min(first + BATCH_ROWS, end); row++)
        shown |= i32(hasTicket(ticketSet, get<u32>(tickets, row))) << (row - first);
    if (shown == 0) continue;

    const isInOrder = !ticketSet || ticket >= 0;
    const isWhole = isInOrder && shown == ALL;
    const skipped = (<i32>ctz(shown)) & ~3;
    const records = isWhole ? out + written * RECORD_BYTES : staged + skipped * RECORD_BYTES;
    widest = max(widest, writeRecords(view, pool, first + skipped, first + BATCH_ROWS - <i32>clz(shown), records));
    const blinks = blinkLeft + (first << 1);
    const isBlinking = v128.any_true(
      v128.or(v128.or(v128.load(blinks), v128.load(blinks, 16)), v128.or(v128.load(blinks, 32), v128.load(blinks, 48))),
    );
    if (isWhole && !isAnimated && !isBlinking) {
      written += BATCH_ROWS;
      continue;
    }
    for (; shown != 0; shown &= shown - 1) {
      const row = first + ctz(shown);
      let place = written++;
      if (!isInOrder) place = rankOf(ticketSet, get<u32>(tickets, row));
      if (places) place = get<i32>(places, place);
      const record = out + place * RECORD_BYTES;
      if (!isWhole) {
        v128.store(record, v128.load(staged + ctz(shown) * RECORD_BYTES));
        v128.store(record, v128.load(staged + ctz(shown) * RECORD_BYTES, 16), 16);
      }
      if (isAnimated || isBlinking) finishRecord(view, pool, row, record);
    }
  }
  store<f32>(local + Local.widest, widest);
  return written;
}

/** The greatest width that any thread has packed since the last call. */
export function takeWidest(lanes: i32): f32 {
  let widest: f32 = 0;
  for (let lane = 0; lane < lanes; lane++) {
    widest = max(widest, load<f32>(localOf(lane) + Local.widest));
    store<f32>(localOf(lane) + Local.widest, 0);
  }
  return widest;
}

export function packByTicket(
  first: i32,
  end: i32,
  local: usize,
  pool: usize,
  view: usize,
  ticketSet: usize,
  places: usize,
  out: usize,
): void {
  packRows(first, end, local, pool, view, ticketSet, places, out, 0);
}

/** Packs some blocks in the order of their rows, and returns how many records that made. `starts` has each block's first, unless all are done at once. */
export function packBlocks(
  first: i32,
  end: i32,
  local: usize,
  pool: usize,
  count: i32,
  view: usize,
  starts: usize,
  out: usize,
): i32 {
  const start = starts ? get<i32>(starts, first) : 0;
  return (
    packRows(first * PACK_BLOCK_ROWS, min(end * PACK_BLOCK_ROWS, count), local, pool, view, 0, 0, out, start) - start
  );
}
