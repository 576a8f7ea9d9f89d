// Packing: culls a pool's rows to the view, and writes their records where the layer's order has them. It only reads the world.
import { RECORD_BYTES } from '../../../layouts/record-layout';
import { PoolWord } from '../../entities/layout';
import { addressIn, firstLanes, floatIn, get, localOf, put } from '../../memory/kernels/access';
import { Local } from '../../memory/layout';
import { PACK_BLOCK_ROWS, SpriteWord, ViewWord } from '../layout';
import { addTicket, hasTicket, marksOf, rankOf } from './draw-order';
import { BATCH_ROWS, finishRecord, spriteOf, writeRecords } from './records';

const ALL = u32.MAX_VALUE;

/** @inline */
function four(pool: usize, column: PoolWord, at: usize): v128 {
  return v128.load(addressIn(pool, column) + at);
}

/**
 * How far four rows with pictures of these aspects can reach from their centres: turned, moving or by their trails.
 * @inline
 */
function reachesOf(pool: usize, at: usize, aspects: v128): v128 {
  const tallness = f32x4.abs(f32x4.mul(aspects, four(pool, PoolWord.stretch, at)));
  const half = f32x4.mul(
    f32x4.abs(four(pool, PoolWord.measure, at)),
    f32x4.splat(floatIn(pool, PoolWord.sizeScale) / 2),
  );
  const movedX = f32x4.abs(f32x4.sub(four(pool, PoolWord.x, at), four(pool, PoolWord.previousX, at)));
  const movedY = f32x4.abs(f32x4.sub(four(pool, PoolWord.y, at), four(pool, PoolWord.previousY, at)));
  const reach = f32x4.add(f32x4.mul(half, f32x4.add(tallness, f32x4.splat(1))), f32x4.add(movedX, movedY));
  if (!addressIn(pool, PoolWord.trailX)) return reach;
  return f32x4.add(
    reach,
    f32x4.add(f32x4.abs(four(pool, PoolWord.trailX, at)), f32x4.abs(four(pool, PoolWord.trailY, at))),
  );
}

/** Whether a row whose centre is outside the view still reaches into it. */
function reachesIn(view: usize, pool: usize, row: i32): bool {
  const across = abs(get<f32>(addressIn(pool, PoolWord.x), row) - floatIn(view, ViewWord.x));
  const down = abs(get<f32>(addressIn(pool, PoolWord.y), row) - floatIn(view, ViewWord.y));
  const outside = max(across - floatIn(view, ViewWord.halfWidth), down - floatIn(view, ViewWord.halfHeight));
  const aspect = v128.load32_splat(spriteOf(view, pool, row), SpriteWord.aspect * 4);
  return outside <= f32x4.extract_lane(reachesOf(pool, row << 2, aspect), 0);
}

/**
 * A bit for each of four rows that is opaque enough to draw, and reaches into the view.
 * @inline
 */
function visibleOf(view: usize, pool: usize, row: i32, end: i32): i32 {
  const at = <usize>(row << 2);
  const across = f32x4.abs(
    f32x4.sub(v128.load(addressIn(pool, PoolWord.x) + at), v128.load32_splat(view, ViewWord.x * 4)),
  );
  const down = f32x4.abs(
    f32x4.sub(v128.load(addressIn(pool, PoolWord.y) + at), v128.load32_splat(view, ViewWord.y * 4)),
  );
  const outside = f32x4.pmax(
    f32x4.sub(across, v128.load32_splat(view, ViewWord.halfWidth * 4)),
    f32x4.sub(down, v128.load32_splat(view, ViewWord.halfHeight * 4)),
  );
  const zero = f32x4.splat(0);
  const isDrawn = v128.and(f32x4.gt(v128.load(addressIn(pool, PoolWord.alpha) + at), zero), firstLanes(end - row));
  const inside = v128.and(f32x4.le(outside, zero), isDrawn);
  const isNear = f32x4.le(outside, reachesOf(pool, at, v128.load32_splat(view, ViewWord.tallest * 4)));
  let shown = i32x4.bitmask(inside);
  for (let near = i32x4.bitmask(v128.andnot(v128.and(isNear, isDrawn), inside)); near; near &= near - 1)
    if (reachesIn(view, pool, row + ctz(near))) shown |= near & -near;
  return shown;
}

/** A bit for each visible row of a batch. */
function visibleInBatch(view: usize, pool: usize, first: i32, end: i32): u32 {
  const xs = addressIn(pool, PoolWord.x) + (first << 2);
  const ys = addressIn(pool, PoolWord.y) + (first << 2);
  const alphas = addressIn(pool, PoolWord.alpha) + (first << 2);
  if (first + BATCH_ROWS <= end) {
    const x = v128.load32_splat(view, ViewWord.x * 4);
    const y = v128.load32_splat(view, ViewWord.y * 4);
    const halfWidth = v128.load32_splat(view, ViewWord.halfWidth * 4);
    const halfHeight = v128.load32_splat(view, ViewWord.halfHeight * 4);
    let isInside = i32x4.splat(-1);
    for (let at = 0; at < BATCH_ROWS * 4; at += 16) {
      isInside = v128.and(isInside, f32x4.le(f32x4.abs(f32x4.sub(v128.load(xs + at), x)), halfWidth));
      isInside = v128.and(isInside, f32x4.le(f32x4.abs(f32x4.sub(v128.load(ys + at), y)), halfHeight));
      isInside = v128.and(isInside, f32x4.gt(v128.load(alphas + at), f32x4.splat(0)));
      if (at == 0 && !i32x4.all_true(isInside)) break;
    }
    if (i32x4.all_true(isInside)) return ALL;
  }
  let shown: u32 = 0;
  for (let row = first; row < min(first + BATCH_ROWS, end); row += 4)
    shown |= visibleOf(view, pool, row, end) << (row - first);
  return shown;
}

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
    } else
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
