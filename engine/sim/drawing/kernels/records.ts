// A sprite's record. Four rows are done at a time, by transposing columns into records in registers. It only reads the world.
import { ANGLE_STEPS, BIT, HALF_ONE, RECORD_BYTES } from '../../../layouts/record-layout';
import { SpriteField, TURNING_STEPS, WORD } from '../../../layouts/record-layout';
import { PoolWord, RowFlag } from '../../entities/layout';
import { addressIn, firstLanes, get, mostOf, put, storeTransposed } from '../../memory/kernels/access';
import { SpriteWord, ViewWord } from '../layout';

/** @inline */
export function spriteOf(view: usize, pool: usize, row: i32): usize {
  return (
    addressIn(view, ViewWord.sprites) + <usize>get<u16>(addressIn(pool, PoolWord.sprite), row) * SpriteWord.length * 4
  );
}

/** @inline */
function frameOf(view: usize, pool: usize, row: i32): u32 {
  const sprite = spriteOf(view, pool, row);
  const ticks = <u32>addressIn(sprite, SpriteWord.ticks);
  let tick = <u32>(<i32>addressIn(view, ViewWord.worldTicks) - get<i32>(addressIn(pool, PoolWord.shownSince), row));
  const duration = <u32>addressIn(sprite, SpriteWord.duration);
  if (tick >= duration) tick = addressIn(sprite, SpriteWord.loops) ? tick % duration : duration - 1;
  if (duration != ticks) tick = <u32>(((<u64>tick * 2 + 1) * ticks) / (<u64>duration * 2));
  return get<u16>(addressIn(sprite, SpriteWord.frames), tick);
}

/** @inline */
export function wordOf(field: i32): i32 {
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
export function setField(record: usize, field: i32, value: u32): void {
  const others = get<u32>(record, wordOf(field)) & ~(maskOf(field) << shiftOf(field));
  put<u32>(record, wordOf(field), others | (value << shiftOf(field)));
}

/** In the dim half of a blink, an entity keeps one part in this many of its opacity. */
const BLINK_DIMMING = 4;

/**
 * Sets what differs from row to row and is rare or needs a table: the animation's frame, and blinking.
 * @inline
 */
export function finishRecord(view: usize, pool: usize, row: i32, record: usize): void {
  if (addressIn(pool, PoolWord.shownSince)) setField(record, SpriteField.frame, frameOf(view, pool, row));
  const blinkLeft = <u32>get<u16>(addressIn(pool, PoolWord.blinkLeft), row);
  if (blinkLeft > 0 && ((blinkLeft - 1) / <u32>get<u8>(addressIn(pool, PoolWord.blinkPeriod), row)) & 1) {
    setField(record, SpriteField.alpha, fieldOf(record, SpriteField.alpha) / BLINK_DIMMING);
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
export function halves(values: v128): v128 {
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
function fourBytes(column: usize, row: i32): v128 {
  return i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(column + row)));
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
 * Stores half of each of four records, from the words that have these fields. The compiler works out their order, so it costs nothing.
 * @inline
 */
function storeHalves(out: usize, fieldA: i32, a: v128, fieldB: i32, b: v128, fieldC: i32, c: v128, d: v128): void {
  const first = wordOf(fieldA) & ~3;
  storeTransposed(
    out + first * 4,
    RECORD_BYTES,
    wordOf(fieldA) == first ? a : wordOf(fieldB) == first ? b : wordOf(fieldC) == first ? c : d,
    wordOf(fieldA) == first + 1 ? a : wordOf(fieldB) == first + 1 ? b : wordOf(fieldC) == first + 1 ? c : d,
    wordOf(fieldA) == first + 2 ? a : wordOf(fieldB) == first + 2 ? b : wordOf(fieldC) == first + 2 ? c : d,
    wordOf(fieldA) == first + 3 ? a : wordOf(fieldB) == first + 3 ? b : wordOf(fieldC) == first + 3 ? c : d,
  );
}

/** A flash is at full strength until its last four ticks, so each tick that is left counts 2 to this power, of 255. */
const FLASH_SHIFT = 6;

/** The most rows that are packed at a time. A word has a bit for each. */
export const BATCH_ROWS = 32;

/**
 * Whether a column of bytes is 0 in a whole batch.
 * @inline
 */
function isClear(column: usize, first: i32, bits: i32 = 0xff): bool {
  return !v128.any_true(
    v128.and(v128.or(v128.load(column + first), v128.load(column + first, 16)), i8x16.splat(<i8>bits)),
  );
}

/** @inline */
function movesOf(flags: usize, row: i32): v128 {
  return i32x4.eq(v128.and(fourBytes(flags, row), i32x4.splat(RowFlag.fresh)), i32x4.splat(0));
}

/** Writes the records of up to a batch of rows, from a multiple of 4 on. Most batches have no new row, flip or flash, and skip those. Returns the greatest width, or that times a stretch. */
export function writeRecords(view: usize, pool: usize, first: i32, end: i32, out: usize): f32 {
  const zero = i32x4.splat(0);
  const flags = addressIn(pool, PoolWord.flags);
  const hasFresh = !isClear(flags, first, RowFlag.fresh);
  const xs = addressIn(pool, PoolWord.x);
  const ys = addressIn(pool, PoolWord.y);
  const previousX = addressIn(pool, PoolWord.previousX);
  const previousY = addressIn(pool, PoolWord.previousY);
  const measures = addressIn(pool, PoolWord.measure);
  const originX = v128.load32_splat(view, ViewWord.x * 4);
  const originY = v128.load32_splat(view, ViewWord.y * 4);
  let widest = zero;
  let stretchiest = f32x4.splat(1);
  const sizeScale = v128.load32_splat(pool, PoolWord.sizeScale * 4);
  for (let row = first, record = out; row < end; row += 4, record += 4 * RECORD_BYTES) {
    const at = <usize>(row << 2);
    const x = v128.load(xs + at);
    const y = v128.load(ys + at);
    let move = pairOf(halves(f32x4.sub(x, v128.load(previousX + at))), halves(f32x4.sub(y, v128.load(previousY + at))));
    if (hasFresh) move = v128.and(move, movesOf(flags, row));
    const width = f32x4.mul(v128.load(measures + at), sizeScale);
    widest = i32x4.max_s(widest, f32x4.abs(row + 4 > end ? v128.and(width, firstLanes(end - row)) : width));
    storeHalves(
      record,
      SpriteField.x,
      f32x4.sub(x, originX),
      SpriteField.y,
      f32x4.sub(y, originY),
      SpriteField.movement,
      move,
      width,
    );
  }

  const angles = addressIn(pool, PoolWord.angle);
  const previousAngles = addressIn(pool, PoolWord.previousAngle);
  const stretches = addressIn(pool, PoolWord.stretch);
  const alphas = addressIn(pool, PoolWord.alpha);
  const tints = addressIn(pool, PoolWord.tint);
  const sprites = addressIn(pool, PoolWord.sprite);
  const trailX = addressIn(pool, PoolWord.trailX);
  const values = addressIn(pool, PoolWord.value);
  const flipX = addressIn(pool, PoolWord.flipX);
  const flipY = addressIn(pool, PoolWord.flipY);
  const flashes = addressIn(pool, PoolWord.flashLeft);
  const isPlain = isClear(flipX, first) && isClear(flipY, first) && isClear(flashes, first);
  for (let row = first, record = out; row < end; row += 4, record += 4 * RECORD_BYTES) {
    const at = <usize>(row << 2);
    let look = placed(
      SpriteField.frame,
      v128.and(v128.load16x4_u(sprites + (row << 1)), i32x4.splat(maskOf(SpriteField.frame))),
    );
    let pose = i32x4.splat(HALF_ONE << shiftOf(SpriteField.stretch));
    // Most crowds neither turn nor stretch, and a branch that always goes one way costs nothing.
    const isStretched = f32x4.ne(v128.load(stretches + at), f32x4.splat(1));
    if (v128.any_true(v128.or(v128.or(v128.load(angles + at), v128.load(previousAngles + at)), isStretched))) {
      if (v128.any_true(isStretched)) pose = placed(SpriteField.stretch, halves(v128.load(stretches + at)));
      stretchiest = i32x4.max_s(stretchiest, v128.and(f32x4.abs(v128.load(stretches + at)), firstLanes(end - row)));
      const perRadian = f32x4.splat(<f32>(0.5 / Math.PI));
      const turns = f32x4.mul(v128.load(angles + at), perRadian);
      const change = f32x4.sub(turns, f32x4.mul(v128.load(previousAngles + at), perRadian));
      const steps = f32x4.mul(f32x4.sub(change, f32x4.nearest(change)), f32x4.splat(<f32>TURNING_STEPS));
      let fits = f32x4.lt(f32x4.abs(steps), f32x4.splat(<f32>(maskOf(SpriteField.turning) >> 1)));
      if (hasFresh) fits = v128.and(fits, movesOf(flags, row));
      const angle = rounded(
        f32x4.mul(f32x4.sub(turns, f32x4.nearest(turns)), f32x4.splat(<f32>ANGLE_STEPS)),
        SpriteField.angle,
      );
      pose = v128.or(pose, placed(SpriteField.angle, angle));
      look = v128.or(look, placed(SpriteField.turning, v128.and(rounded(steps, SpriteField.turning), fits)));
    }
    if (!isPlain) {
      const flashLeft = i32x4.shl(fourBytes(flashes, row), FLASH_SHIFT);
      look = v128.or(look, placed(SpriteField.flash, i32x4.min_s(flashLeft, i32x4.splat(maskOf(SpriteField.flash)))));
      look = v128.or(look, placedFlag(SpriteField.flipX, fourBytes(flipX, row)));
      look = v128.or(look, placedFlag(SpriteField.flipY, fourBytes(flipY, row)));
    }
    const opacity = f32x4.pmin(v128.load(alphas + at), f32x4.splat(1));
    const alpha = rounded(f32x4.mul(opacity, f32x4.splat(<f32>maskOf(SpriteField.alpha))), SpriteField.alpha);
    const tint = v128.and(v128.load(tints + at), i32x4.splat(maskOf(SpriteField.tint)));
    const color = v128.or(placed(SpriteField.tint, tint), placed(SpriteField.alpha, alpha));
    let rest = zero;
    if (trailX) rest = pairOf(halves(v128.load(trailX + at)), halves(v128.load(addressIn(pool, PoolWord.trailY) + at)));
    else if (values) rest = v128.load(values + at);
    storeHalves(record, SpriteField.angle, pose, SpriteField.tint, color, SpriteField.frame, look, rest);
  }
  return mostOf(widest) * mostOf(stretchiest);
}
