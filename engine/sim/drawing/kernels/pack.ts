// Packing: culls a pool's rows to the view and writes their sprite records, four rows at a time, transposing columns into
// records in registers. It only reads the world.
import { ANGLE_STEPS, BIT, HALF_ONE, RECORD_BYTES } from '../../../layouts/record-layout';
import { SpriteField, TURNING_STEPS, WORD } from '../../../layouts/record-layout';
import { PoolWord, RowFlag } from '../../entities/layout';
import { addressIn, floatIn, get, put, storeTransposed } from '../../memory/kernels/access';
import { PackOrder, SpriteWord } from '../layout';
import { addTicket, hasTicket, rankOf } from './draw-order';

/** @unmanaged */
class PackView {
  x: f32 = 0;
  y: f32 = 0;
  halfWidth: f32 = 0;
  halfHeight: f32 = 0;
  sprites: usize = 0;
  worldTicks: i32 = 0;
}

const view = changetype<PackView>(memory.data(offsetof<PackView>()));

/** Sets the rectangle to cull to. Records hold positions relative to its centre. */
export function setPackView(x: f32, y: f32, halfWidth: f32, halfHeight: f32, sprites: usize, worldTicks: i32): void {
  view.x = x;
  view.y = y;
  view.halfWidth = halfWidth;
  view.halfHeight = halfHeight;
  view.sprites = sprites;
  view.worldTicks = worldTicks;
}

/** @inline */
function spriteOf(pool: usize, row: i32): usize {
  return view.sprites + <usize>get<u16>(addressIn(pool, PoolWord.sprite), row) * SpriteWord.length * 4;
}

/** @inline */
function frameOf(pool: usize, row: i32): u32 {
  const sprite = spriteOf(pool, row);
  const ticks = <u32>addressIn(sprite, SpriteWord.ticks);
  let tick = <u32>(view.worldTicks - get<i32>(addressIn(pool, PoolWord.shownSince), row));
  const duration = <u32>addressIn(sprite, SpriteWord.duration);
  if (tick >= duration) tick = addressIn(sprite, SpriteWord.loops) ? tick % duration : duration - 1;
  if (duration != ticks) tick = <u32>(((<u64>tick * 2 + 1) * ticks) / (<u64>duration * 2));
  return get<u16>(addressIn(sprite, SpriteWord.frames), tick);
}

/** @inline */
function wordOf(field: i32): i32 {
  return field / WORD;
}

/** @inline */
function shiftOf(field: i32): i32 {
  return (field % WORD) / BIT;
}

/** @inline */
function maskOf(field: i32): u32 {
  return u32.MAX_VALUE >> (32 - (field % BIT));
}

/** @inline */
function fieldOf(record: usize, field: i32): u32 {
  return (get<u32>(record, wordOf(field)) >> shiftOf(field)) & maskOf(field);
}

/** @inline */
function setField(record: usize, field: i32, value: u32): void {
  const others = get<u32>(record, wordOf(field)) & ~(maskOf(field) << shiftOf(field));
  put<u32>(record, wordOf(field), others | (value << shiftOf(field)));
}

/** In the dim half of a blink, an entity keeps one part in this many of its opacity. */
const BLINK_DIMMING = 4;

/**
 * Sets what differs from row to row and is rare or needs a table: the animation's frame, and blinking.
 * @inline
 */
function finishRecord(pool: usize, row: i32, record: usize): void {
  if (addressIn(pool, PoolWord.shownSince)) setField(record, SpriteField.frame, frameOf(pool, row));
  const blinkLeft = <u32>get<u16>(addressIn(pool, PoolWord.blinkLeft), row);
  if (blinkLeft > 0 && ((blinkLeft - 1) / <u32>get<u8>(addressIn(pool, PoolWord.blinkPeriod), row)) & 1) {
    setField(record, SpriteField.alpha, fieldOf(record, SpriteField.alpha) / BLINK_DIMMING);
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
  const outside = max(abs(x - view.x) - view.halfWidth, abs(y - view.y) - view.halfHeight);
  return alpha > 0 && (outside <= 0 || reachesIn(pool, row, outside));
}

/**
 * Whether four rows are all opaque enough to draw and have their centres in view.
 * @inline
 */
function areInside(x: usize, y: usize, alpha: usize, row: i32): bool {
  const across = f32x4.abs(f32x4.sub(v128.load(x + (row << 2)), f32x4.splat(view.x)));
  const down = f32x4.abs(f32x4.sub(v128.load(y + (row << 2)), f32x4.splat(view.y)));
  const inside = v128.and(f32x4.le(across, f32x4.splat(view.halfWidth)), f32x4.le(down, f32x4.splat(view.halfHeight)));
  return i32x4.all_true(v128.and(inside, f32x4.gt(v128.load(alpha + (row << 2)), f32x4.splat(0))));
}

export function addVisibleTickets(pool: usize, count: i32, ticketSet: usize): void {
  const x = addressIn(pool, PoolWord.x);
  const y = addressIn(pool, PoolWord.y);
  const alpha = addressIn(pool, PoolWord.alpha);
  const tickets = addressIn(pool, PoolWord.ticket);
  for (let row = 0; row < count; row++) {
    if (isVisible(pool, row, get<f32>(x, row), get<f32>(y, row), get<f32>(alpha, row)))
      addTicket(ticketSet, get<u32>(tickets, row));
  }
}

/** Writes the y of each row in the ticket set at its rank, for `sortPlaces`. */
export function writeSortKeys(pool: usize, count: i32, ticketSet: usize, keys: usize): void {
  const y = addressIn(pool, PoolWord.y);
  const measure = addressIn(pool, PoolWord.measure);
  const tickets = addressIn(pool, PoolWord.ticket);
  const offset = floatIn(pool, PoolWord.sortOffset);
  for (let row = 0; row < count; row++) {
    const ticket = get<u32>(tickets, row);
    if (hasTicket(ticketSet, ticket))
      put<f32>(keys, rankOf(ticketSet, ticket), get<f32>(y, row) + get<f32>(measure, row) * offset);
  }
}

// The bits of three 32-bit floats: the greatest half float, the least normal one, and the difference of the two formats'
// exponent biases. A half float has 13 bits fewer in its fraction.
const GREATEST_HALF = 0x477fe000;
const LEAST_HALF = 0x38800000;
const BIAS_DIFFERENCE = 0x38000000;
const LOST_BITS = 13;
const HALF_SIGN = 0x8000;

/**
 * Four floats as half floats, one in the low bits of each lane. What is too small becomes 0, what is too large the most.
 * @inline
 */
function halves(values: v128): v128 {
  const magnitude = i32x4.min_s(f32x4.abs(values), i32x4.splat(GREATEST_HALF));
  const rebased = i32x4.shr_u(i32x4.sub(magnitude, i32x4.splat(BIAS_DIFFERENCE - (1 << (LOST_BITS - 1)))), LOST_BITS);
  const sign = v128.and(i32x4.shr_u(values, 16), i32x4.splat(HALF_SIGN));
  return v128.or(v128.and(rebased, i32x4.ge_s(magnitude, i32x4.splat(LEAST_HALF))), sign);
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

/** Adding 1.5 × 2²³ to a float leaves the nearest whole number in its low bits, for magnitudes below 2²². */
const ROUNDER: f32 = 12582912;

/**
 * Rounds four floats to whole numbers, cut to a field's width.
 * @inline
 */
function rounded(values: v128, field: i32): v128 {
  return v128.and(f32x4.add(values, f32x4.splat(ROUNDER)), i32x4.splat(maskOf(field)));
}

/**
 * Moves four values to a field's place in its word.
 * @inline
 */
function placed(field: i32, values: v128): v128 {
  return shiftOf(field) == 0 ? values : i32x4.shl(values, shiftOf(field));
}

/**
 * A field of one bit, set for each of four bytes that is not 0.
 * @inline
 */
function placedFlag(field: i32, bytes: v128): v128 {
  return v128.andnot(i32x4.splat(1 << shiftOf(field)), i32x4.eq(bytes, i32x4.splat(0)));
}

/**
 * Picks the word that has this place in a record. The compiler works it out, so it costs nothing.
 * @inline
 */
function pick(
  word: i32,
  x: v128,
  y: v128,
  move: v128,
  width: v128,
  pose: v128,
  color: v128,
  look: v128,
  rest: v128,
): v128 {
  if (word == wordOf(SpriteField.x)) return x;
  if (word == wordOf(SpriteField.y)) return y;
  if (word == wordOf(SpriteField.movement)) return move;
  if (word == wordOf(SpriteField.width)) return width;
  if (word == wordOf(SpriteField.angle)) return pose;
  if (word == wordOf(SpriteField.tint)) return color;
  return word == wordOf(SpriteField.frame) ? look : rest;
}

/** A flash is at full strength until its last four ticks, so each tick that is left counts 2 to this power, of 255. */
const FLASH_SHIFT = 6;

/** Four rows' records, on their way to places that are not side by side. */
const staged = memory.data(4 * RECORD_BYTES, 16);

/** @inline */
function writeRecords(pool: usize, row: i32, out: usize): void {
  const zero = i32x4.splat(0);
  const worldX = four(pool, PoolWord.x, row);
  const worldY = four(pool, PoolWord.y, row);
  const x = f32x4.sub(worldX, f32x4.splat(view.x));
  const y = f32x4.sub(worldY, f32x4.splat(view.y));
  const moves = i32x4.eq(v128.and(fourBytes(pool, PoolWord.flags, row), i32x4.splat(RowFlag.fresh)), zero);
  const movedX = halves(f32x4.sub(worldX, four(pool, PoolWord.previousX, row)));
  const movedY = halves(f32x4.sub(worldY, four(pool, PoolWord.previousY, row)));
  const move = v128.and(pairOf(movedX, movedY), moves);
  const width = f32x4.mul(four(pool, PoolWord.measure, row), f32x4.splat(floatIn(pool, PoolWord.sizeScale)));

  // Most crowds neither turn nor stretch, and a branch that always goes one way costs nothing.
  let angle = zero;
  let turning = zero;
  if (v128.any_true(v128.or(four(pool, PoolWord.angle, row), four(pool, PoolWord.previousAngle, row)))) {
    const perRadian = f32x4.splat(<f32>(0.5 / Math.PI));
    const turns = f32x4.mul(four(pool, PoolWord.angle, row), perRadian);
    const change = f32x4.sub(turns, f32x4.mul(four(pool, PoolWord.previousAngle, row), perRadian));
    const steps = f32x4.mul(f32x4.sub(change, f32x4.nearest(change)), f32x4.splat(<f32>TURNING_STEPS));
    const fits = f32x4.lt(f32x4.abs(steps), f32x4.splat(<f32>(maskOf(SpriteField.turning) >> 1)));
    angle = rounded(
      f32x4.mul(f32x4.sub(turns, f32x4.nearest(turns)), f32x4.splat(<f32>ANGLE_STEPS)),
      SpriteField.angle,
    );
    turning = v128.and(rounded(steps, SpriteField.turning), v128.and(fits, moves));
  }
  let stretch = i32x4.splat(HALF_ONE);
  if (v128.any_true(f32x4.ne(four(pool, PoolWord.stretch, row), f32x4.splat(1))))
    stretch = halves(four(pool, PoolWord.stretch, row));
  const pose = v128.or(placed(SpriteField.angle, angle), placed(SpriteField.stretch, stretch));

  const opacity = f32x4.pmin(four(pool, PoolWord.alpha, row), f32x4.splat(1));
  const alpha = rounded(f32x4.mul(opacity, f32x4.splat(<f32>maskOf(SpriteField.alpha))), SpriteField.alpha);
  const tint = v128.and(four(pool, PoolWord.tint, row), i32x4.splat(maskOf(SpriteField.tint)));
  const color = v128.or(placed(SpriteField.tint, tint), placed(SpriteField.alpha, alpha));

  const flipX = placedFlag(SpriteField.flipX, fourBytes(pool, PoolWord.flipX, row));
  const flipY = placedFlag(SpriteField.flipY, fourBytes(pool, PoolWord.flipY, row));
  const sprites = v128.load16x4_u(addressIn(pool, PoolWord.sprite) + (row << 1));
  const frame = placed(SpriteField.frame, v128.and(sprites, i32x4.splat(maskOf(SpriteField.frame))));
  const flashLeft = i32x4.shl(fourBytes(pool, PoolWord.flashLeft, row), FLASH_SHIFT);
  const flash = placed(SpriteField.flash, i32x4.min_s(flashLeft, i32x4.splat(maskOf(SpriteField.flash))));
  const look = v128.or(v128.or(v128.or(frame, flash), v128.or(flipX, flipY)), placed(SpriteField.turning, turning));

  let rest = zero;
  if (addressIn(pool, PoolWord.trailX)) {
    rest = pairOf(halves(four(pool, PoolWord.trailX, row)), halves(four(pool, PoolWord.trailY, row)));
  } else if (addressIn(pool, PoolWord.value)) rest = four(pool, PoolWord.value, row);

  storeTransposed(
    out,
    RECORD_BYTES,
    pick(0, x, y, move, width, pose, color, look, rest),
    pick(1, x, y, move, width, pose, color, look, rest),
    pick(2, x, y, move, width, pose, color, look, rest),
    pick(3, x, y, move, width, pose, color, look, rest),
  );
  storeTransposed(
    out + 16,
    RECORD_BYTES,
    pick(4, x, y, move, width, pose, color, look, rest),
    pick(5, x, y, move, width, pose, color, look, rest),
    pick(6, x, y, move, width, pose, color, look, rest),
    pick(7, x, y, move, width, pose, color, look, rest),
  );
}

/**
 * Writes the records of a pool's visible rows. With order `any` they go one after another, and their number is
 * returned. Otherwise the rows in the ticket set go to their ranks, or to the places that `sortPlaces` gave those ranks.
 */
export function packSprites(pool: usize, count: i32, order: i32, ticketSet: usize, places: usize, out: usize): i32 {
  const x = addressIn(pool, PoolWord.x);
  const y = addressIn(pool, PoolWord.y);
  const alpha = addressIn(pool, PoolWord.alpha);
  const tickets = addressIn(pool, PoolWord.ticket);
  const blinkLeft = addressIn(pool, PoolWord.blinkLeft);
  const isAnimated = addressIn(pool, PoolWord.shownSince) != 0;
  let written = 0;
  for (let first = 0; first < count; first += 4) {
    const isWhole = order == PackOrder.any && first + 4 <= count && areInside(x, y, alpha, first);
    let shown = isWhole ? 0b1111 : 0; // one bit for each of the four rows
    for (let row = first; !isWhole && row < min(first + 4, count); row++) {
      const isShown =
        order == PackOrder.any
          ? isVisible(pool, row, get<f32>(x, row), get<f32>(y, row), get<f32>(alpha, row))
          : hasTicket(ticketSet, get<u32>(tickets, row));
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
      if (order != PackOrder.any) place = rankOf(ticketSet, get<u32>(tickets, row));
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
