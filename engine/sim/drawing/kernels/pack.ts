// Rows to sprite records. engine/protocol/records.ts describes the record.
import { PackOrder, PoolWord, RECORD_BYTES, RowFlag, SpriteWord } from '../../entities/layout';
import { addressIn, floatIn, get, put, storeTransposed } from '../../memory/kernels/access';
import { isMarked, mark, rankOf } from './ranks';

/** @unmanaged */
class Frame {
  x: f32 = 0;
  y: f32 = 0;
  halfWidth: f32 = 0;
  halfHeight: f32 = 0;
  sprites: usize = 0;
  worldTicks: i32 = 0;
}

const frame = changetype<Frame>(memory.data(offsetof<Frame>()));

/** Sets the rectangle to cull to. Records hold positions relative to its centre. */
export function setPackView(x: f32, y: f32, halfWidth: f32, halfHeight: f32, sprites: usize, worldTicks: i32): void {
  frame.x = x;
  frame.y = y;
  frame.halfWidth = halfWidth;
  frame.halfHeight = halfHeight;
  frame.sprites = sprites;
  frame.worldTicks = worldTicks;
}

/** @inline */
function spriteOf(pool: usize, row: i32): usize {
  return frame.sprites + <usize>get<u16>(addressIn(pool, PoolWord.sprite), row) * SpriteWord.length * 4;
}

/** @inline */
function frameOf(pool: usize, row: i32): u32 {
  const sprite = spriteOf(pool, row);
  const ticks = <u32>addressIn(sprite, SpriteWord.ticks);
  let tick = <u32>(frame.worldTicks - get<i32>(addressIn(pool, PoolWord.shownSince), row));
  const duration = <u32>addressIn(sprite, SpriteWord.duration);
  if (tick >= duration) tick = addressIn(sprite, SpriteWord.loops) ? tick % duration : duration - 1;
  if (duration != ticks) tick = <u32>(((<u64>tick * 2 + 1) * ticks) / (<u64>duration * 2));
  return get<u16>(addressIn(sprite, SpriteWord.frames), tick);
}

/**
 * Sets what differs from row to row and is rare or needs a table: the animation's frame, and blinking.
 * @inline
 */
function finishRecord(pool: usize, row: i32, record: usize): void {
  if (addressIn(pool, PoolWord.shownSince))
    store<u16>(record, (load<u16>(record, 24) & 0xc000) | frameOf(pool, row), 24);
  const blinkLeft = <u32>get<u16>(addressIn(pool, PoolWord.blinkLeft), row);
  if (blinkLeft > 0 && ((blinkLeft - 1) / <u32>get<u8>(addressIn(pool, PoolWord.blinkPeriod), row)) & 1) {
    store<u8>(record, load<u8>(record, 23) >> 2, 23);
  }
}

/** Whether a row whose centre is this far outside the view still reaches into it: turned, moving or by its trail. */
function reachesIn(pool: usize, row: i32, outside: f32): bool {
  const aspect = floatIn(spriteOf(pool, row), SpriteWord.aspect);
  const tallness = abs(aspect * get<f32>(addressIn(pool, PoolWord.stretch), row));
  const size = abs(get<f32>(addressIn(pool, PoolWord.measure), row)) * floatIn(pool, PoolWord.sizeScale);
  let reach = (size * (1 + tallness)) / 2;
  reach += abs(get<f32>(addressIn(pool, PoolWord.x), row) - get<f32>(addressIn(pool, PoolWord.previousX), row));
  reach += abs(get<f32>(addressIn(pool, PoolWord.y), row) - get<f32>(addressIn(pool, PoolWord.previousY), row));
  const trailX = addressIn(pool, PoolWord.trailX);
  if (trailX) reach += abs(get<f32>(trailX, row)) + abs(get<f32>(addressIn(pool, PoolWord.trailY), row));
  return outside <= reach;
}

/** @inline */
function isVisible(pool: usize, row: i32, x: f32, y: f32, alpha: f32): bool {
  const outside = max(abs(x - frame.x) - frame.halfWidth, abs(y - frame.y) - frame.halfHeight);
  return alpha > 0 && (outside <= 0 || reachesIn(pool, row, outside));
}

/**
 * Whether four rows are all opaque enough to draw and have their centres in view.
 * @inline
 */
function areInside(x: usize, y: usize, alpha: usize, row: i32): bool {
  const across = f32x4.abs(f32x4.sub(v128.load(x + (row << 2)), f32x4.splat(frame.x)));
  const down = f32x4.abs(f32x4.sub(v128.load(y + (row << 2)), f32x4.splat(frame.y)));
  const inside = v128.and(
    f32x4.le(across, f32x4.splat(frame.halfWidth)),
    f32x4.le(down, f32x4.splat(frame.halfHeight)),
  );
  return i32x4.all_true(v128.and(inside, f32x4.gt(v128.load(alpha + (row << 2)), f32x4.splat(0))));
}

export function markVisible(pool: usize, count: i32, marks: usize): void {
  const x = addressIn(pool, PoolWord.x);
  const y = addressIn(pool, PoolWord.y);
  const alpha = addressIn(pool, PoolWord.alpha);
  const tickets = addressIn(pool, PoolWord.ticket);
  for (let row = 0; row < count; row++) {
    if (isVisible(pool, row, get<f32>(x, row), get<f32>(y, row), get<f32>(alpha, row)))
      mark(marks, get<u32>(tickets, row));
  }
}

/** Writes the y of each marked row at its rank, for `sortPlaces`. */
export function writeSortKeys(pool: usize, count: i32, marks: usize, keys: usize): void {
  const y = addressIn(pool, PoolWord.y);
  const measure = addressIn(pool, PoolWord.measure);
  const tickets = addressIn(pool, PoolWord.ticket);
  const offset = floatIn(pool, PoolWord.sortOffset);
  for (let row = 0; row < count; row++) {
    const ticket = get<u32>(tickets, row);
    if (isMarked(marks, ticket))
      put<f32>(keys, rankOf(marks, ticket), get<f32>(y, row) + get<f32>(measure, row) * offset);
  }
}

/**
 * Four floats as half floats, one in the low bits of each lane. What is too small becomes 0, what is too large the most.
 * @inline
 */
function halves(values: v128): v128 {
  const magnitude = i32x4.min_s(f32x4.abs(values), i32x4.splat(0x477fe000));
  const rebased = i32x4.shr_u(i32x4.sub(magnitude, i32x4.splat(0x38000000 - 0x1000)), 13);
  const sign = v128.and(i32x4.shr_u(values, 16), i32x4.splat(0x8000));
  return v128.or(v128.and(rebased, i32x4.ge_s(magnitude, i32x4.splat(0x38800000))), sign);
}

/** @inline */
function pairOf(low: v128, high: v128): v128 {
  return v128.or(low, i32x4.shl(high, 16));
}

/** @inline */
function four(pool: usize, word: i32, row: i32): v128 {
  return v128.load(addressIn(pool, word) + (row << 2));
}

/** @inline */
function fourBytes(pool: usize, word: i32, row: i32): v128 {
  return i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(addressIn(pool, word) + row)));
}

/**
 * Rounds to the nearest integer, for magnitudes below 2²², by leaving it in the low bits of a float.
 * @inline
 */
function lowBits(values: v128, mask: i32): v128 {
  return v128.and(f32x4.add(values, f32x4.splat(12582912)), i32x4.splat(mask));
}

/** Four rows' records, on their way to places that are not side by side. */
const staged = memory.data(4 * RECORD_BYTES, 16);

/** @inline */
function writeRecords(pool: usize, row: i32, out: usize): void {
  const zero = i32x4.splat(0);
  const x = four(pool, PoolWord.x, row);
  const y = four(pool, PoolWord.y, row);
  const moves = i32x4.eq(v128.and(fourBytes(pool, PoolWord.flags, row), i32x4.splat(RowFlag.fresh)), zero);
  const movedX = halves(f32x4.sub(x, four(pool, PoolWord.previousX, row)));
  const movedY = halves(f32x4.sub(y, four(pool, PoolWord.previousY, row)));
  const size = f32x4.mul(four(pool, PoolWord.measure, row), f32x4.splat(floatIn(pool, PoolWord.sizeScale)));
  const relativeX = f32x4.sub(x, f32x4.splat(frame.x));
  storeTransposed(
    out,
    RECORD_BYTES,
    relativeX,
    f32x4.sub(y, f32x4.splat(frame.y)),
    v128.and(pairOf(movedX, movedY), moves),
    size,
  );

  // Most crowds neither turn nor stretch, and a branch that always goes one way costs nothing.
  let angle = zero;
  let turned = zero;
  if (v128.any_true(v128.or(four(pool, PoolWord.angle, row), four(pool, PoolWord.previousAngle, row)))) {
    const perRadian = f32x4.splat(<f32>(0.5 / Math.PI));
    const turns = f32x4.mul(four(pool, PoolWord.angle, row), perRadian);
    const change = f32x4.sub(turns, f32x4.mul(four(pool, PoolWord.previousAngle, row), perRadian));
    const steps = f32x4.mul(f32x4.sub(change, f32x4.nearest(change)), f32x4.splat(1024));
    angle = lowBits(f32x4.mul(f32x4.sub(turns, f32x4.nearest(turns)), f32x4.splat(65536)), 0xffff);
    turned = v128.and(lowBits(steps, 0xff), v128.and(f32x4.lt(f32x4.abs(steps), f32x4.splat(127)), moves));
  }
  let stretch = i32x4.splat(0x3c00);
  if (v128.any_true(f32x4.ne(four(pool, PoolWord.stretch, row), f32x4.splat(1))))
    stretch = halves(four(pool, PoolWord.stretch, row));

  const opacity = f32x4.pmin(four(pool, PoolWord.alpha, row), f32x4.splat(1));
  const alpha = lowBits(f32x4.mul(opacity, f32x4.splat(255)), 0xff);
  const color = v128.or(v128.and(four(pool, PoolWord.tint, row), i32x4.splat(0xffffff)), i32x4.shl(alpha, 24));

  const flipX = v128.andnot(i32x4.splat(1 << 14), i32x4.eq(fourBytes(pool, PoolWord.flipX, row), zero));
  const flipY = v128.andnot(i32x4.splat(1 << 15), i32x4.eq(fourBytes(pool, PoolWord.flipY, row), zero));
  const sprite = v128.and(v128.load16x4_u(addressIn(pool, PoolWord.sprite) + (row << 1)), i32x4.splat(0x3fff));
  // A flash is at full strength until its last four ticks.
  const flash = i32x4.min_s(i32x4.shl(fourBytes(pool, PoolWord.flashLeft, row), 6), i32x4.splat(255));
  const picture = pairOf(sprite, flash);
  const look = v128.or(v128.or(picture, v128.or(flipX, flipY)), i32x4.shl(turned, 24));

  let trail = zero;
  if (addressIn(pool, PoolWord.trailX)) {
    trail = pairOf(halves(four(pool, PoolWord.trailX, row)), halves(four(pool, PoolWord.trailY, row)));
  } else if (addressIn(pool, PoolWord.value)) trail = four(pool, PoolWord.value, row);
  storeTransposed(out + 16, RECORD_BYTES, pairOf(angle, stretch), color, look, trail);
}

/**
 * Writes the records of a pool's visible rows. With order `any` they go one after another, and their number is
 * returned. Otherwise the marked rows go to their ranks, or to the places that `sortPlaces` gave those ranks.
 */
export function packSprites(pool: usize, count: i32, order: i32, marks: usize, places: usize, out: usize): i32 {
  const x = addressIn(pool, PoolWord.x);
  const y = addressIn(pool, PoolWord.y);
  const alpha = addressIn(pool, PoolWord.alpha);
  const tickets = addressIn(pool, PoolWord.ticket);
  const blinkLeft = addressIn(pool, PoolWord.blinkLeft);
  const isAnimated = addressIn(pool, PoolWord.shownSince) != 0;
  let written = 0;
  for (let first = 0; first < count; first += 4) {
    const isWhole = order == PackOrder.any && first + 4 <= count && areInside(x, y, alpha, first);
    let shown = isWhole ? 15 : 0;
    for (let row = first; !isWhole && row < min(first + 4, count); row++) {
      const isShown =
        order == PackOrder.any
          ? isVisible(pool, row, get<f32>(x, row), get<f32>(y, row), get<f32>(alpha, row))
          : isMarked(marks, get<u32>(tickets, row));
      shown |= i32(isShown) << (row - first);
    }
    if (shown == 0) continue;
    writeRecords(pool, first, isWhole ? out + written * RECORD_BYTES : staged);
    if (isWhole && !isAnimated && load<u64>(blinkLeft + (first << 1)) == 0) {
      written += 4;
      continue;
    }
    for (; shown != 0; shown &= shown - 1) {
      const row = first + ctz(shown);
      let place = written++;
      if (order != PackOrder.any) place = rankOf(marks, get<u32>(tickets, row));
      if (order == PackOrder.y) place = get<i32>(places, place);
      const record = out + place * RECORD_BYTES;
      if (!isWhole) {
        v128.store(record, v128.load(staged + (row & 3) * RECORD_BYTES));
        v128.store(record, v128.load(staged + (row & 3) * RECORD_BYTES, 16), 16);
      }
      if (isAnimated || get<u16>(blinkLeft, row)) finishRecord(pool, row, record);
    }
  }
  return written;
}
