// Culling: which rows of a batch reach into the view. It only reads the world.
import { PoolWord } from '../../entities/layout';
import { addressIn, firstLanes, floatIn, get } from '../../memory/kernels/access';
import { SpriteWord, ViewWord } from '../layout';
import { BATCH_ROWS, spriteOf } from './records';

/** The bits of a whole batch. */
export const ALL = u32.MAX_VALUE;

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
  const zero = f32x4.splat(0);
  const isDrawn = v128.and(f32x4.gt(v128.load(addressIn(pool, PoolWord.alpha) + at), zero), firstLanes(end - row));
  if (!v128.any_true(isDrawn)) return 0;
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
  const inside = v128.and(f32x4.le(outside, zero), isDrawn);
  const isNear = f32x4.le(outside, reachesOf(pool, at, v128.load32_splat(view, ViewWord.tallest * 4)));
  let shown = i32x4.bitmask(inside);
  for (let near = i32x4.bitmask(v128.andnot(v128.and(isNear, isDrawn), inside)); near; near &= near - 1)
    if (reachesIn(view, pool, row + ctz(near))) shown |= near & -near;
  return shown;
}

/**
 * Whether a whole batch has no opacity, as in styled columns where it is out of view.
 * @inline
 */
export function isAllClear(pool: usize, first: i32, end: i32): bool {
  const alphas = addressIn(pool, PoolWord.alpha) + (first << 2);
  if (first + BATCH_ROWS > end || load<u32>(alphas) != 0) return false;
  let opacity = v128.load(alphas);
  for (let at = 16; at < BATCH_ROWS * 4; at += 16) opacity = v128.or(opacity, v128.load(alphas + at));
  return !v128.any_true(opacity);
}

/**
 * Whether the box around a whole batch is out of view, even with the longest reach of any. In a pool that is sorted by cell, most are.
 * @inline
 */
function isAllOutside(view: usize, pool: usize, first: i32): bool {
  const xs = addressIn(pool, PoolWord.x) + (first << 2);
  const ys = addressIn(pool, PoolWord.y) + (first << 2);
  const measures = addressIn(pool, PoolWord.measure) + (first << 2);
  const stretches = addressIn(pool, PoolWord.stretch) + (first << 2);
  const previousX = addressIn(pool, PoolWord.previousX) + (first << 2);
  const previousY = addressIn(pool, PoolWord.previousY) + (first << 2);
  const middleX = v128.load32_splat(view, ViewWord.x * 4);
  const middleY = v128.load32_splat(view, ViewWord.y * 4);
  // The bits of floats with no sign are in the order of their values.
  let across = f32x4.splat(Infinity);
  let down = across;
  let moved = i32x4.splat(0);
  let measure = moved;
  let stretch = moved;
  for (let at = 0; at < BATCH_ROWS * 4; at += 16) {
    const x = v128.load(xs + at);
    const y = v128.load(ys + at);
    across = i32x4.min_s(across, f32x4.abs(f32x4.sub(x, middleX)));
    down = i32x4.min_s(down, f32x4.abs(f32x4.sub(y, middleY)));
    const movedX = f32x4.abs(f32x4.sub(x, v128.load(previousX + at)));
    moved = i32x4.max_s(moved, f32x4.add(movedX, f32x4.abs(f32x4.sub(y, v128.load(previousY + at)))));
    measure = i32x4.max_s(measure, f32x4.abs(v128.load(measures + at)));
    stretch = i32x4.max_s(stretch, f32x4.abs(v128.load(stretches + at)));
  }
  const half = f32x4.mul(measure, f32x4.splat(floatIn(pool, PoolWord.sizeScale) / 2));
  const tallness = f32x4.mul(stretch, v128.load32_splat(view, ViewWord.tallest * 4));
  const reach = f32x4.add(f32x4.mul(half, f32x4.add(tallness, f32x4.splat(1))), moved);
  const outside = f32x4.pmax(
    f32x4.sub(across, v128.load32_splat(view, ViewWord.halfWidth * 4)),
    f32x4.sub(down, v128.load32_splat(view, ViewWord.halfHeight * 4)),
  );
  return i32x4.all_true(f32x4.gt(outside, reach));
}

/** A bit for each visible row of a batch. */
export function visibleInBatch(view: usize, pool: usize, first: i32, end: i32): u32 {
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
    if (!v128.any_true(isInside)) {
      if (isAllClear(pool, first, end) || (!addressIn(pool, PoolWord.trailX) && isAllOutside(view, pool, first)))
        return 0;
    }
  }
  let shown: u32 = 0;
  for (let row = first; row < min(first + BATCH_ROWS, end); row += 4)
    shown |= visibleOf(view, pool, row, end) << (row - first);
  return shown;
}
