// The broad phase: boxes sorted by size class, then by strip across the crowd's longer axis, then by cell along the strip. Unlike a
// hashed grid, that order keeps neighbours near in memory and can be cut into blocks with short borders. Empty land costs nothing.
// Once it is built, any number of threads may search it.
import { countDigits, DIGIT_BITS, get, placePairs, put, sumDigits } from '../../kernels/index';
import { SORT_COUNTER_BYTES } from '../layout';
import { Own } from './plan';
import { xOf, yOf } from './vectors';

const LEVELS = 7;
const LEVEL_BYTES = 64;
/** The first level takes boxes up to this many times the mean size, and each further one up to so many times as large. */
const FIRST_LEVEL: f32 = 1.5;
const LEVEL_STEP: f32 = 3;
/** A level has at most this many strips and cells. Boxes beyond those share the outermost. */
const MOST_LINES: f32 = 16000;
/** A search lists about this many at a time at most. */
export const MOST_NEAR = 500;

/** @unmanaged */
class Level {
  /** The box around all its boxes. */
  bounds: v128 = i32x4.splat(0);
  end: i32 = 0;
  /** The largest half side. */
  reach: f32 = 0;
  perCell: f32 = 0;
  /** Where its first strip and its first cell begin, and the number of its last of each. */
  stripOrigin: f32 = 0;
  cellOrigin: f32 = 0;
  lastStrip: i32 = 0;
  lastCell: i32 = 0;
  firstKey: i32 = 0;
}

/** @unmanaged */
export class Index {
  /** In sorted order: the boxes, their keys, and each one's number as it was given. */
  boxes: usize = 0;
  keys: usize = 0;
  order: usize = 0;
  count: i32 = 0;
  levels: i32 = 0;
  /** Whether the strips are upright. */
  isWide: bool = false;
}

/** @inline */
function levelOf(index: Index, number: i32): Level {
  return changetype<Level>(changetype<usize>(index) + (number + 1) * LEVEL_BYTES);
}

/**
 * A box with its halves exchanged and negated: right, bottom, minus left and minus top. Another box overlaps if no lane of it is above this.
 * @inline
 */
export function opposite(box: v128): v128 {
  return f32x4.neg(v128.shuffle<u32>(box, box, 2, 3, 0, 1));
}

/** @inline */
function centreOf(box: v128): v128 {
  return f32x4.mul(f32x4.add(box, opposite(box)), f32x4.splat(0.5));
}

/** @inline */
function halfSideOf(box: v128): f32 {
  const sides = f32x4.sub(opposite(box), box);
  return max(xOf(sides), yOf(sides)) * 0.5;
}

/** @inline */
function lineAt(place: f32, origin: f32, perCell: f32, last: i32): i32 {
  return min(max(<i32>((place - origin) * perCell), 0), last);
}

/** Gives each box its level, in `levels`, and each level its count, reach and bounds. Returns the mean of the centres. */
function sizeUp(index: Index, boxes: usize, levels: usize): v128 {
  const count = index.count;
  let sum = f32x4.splat(0);
  for (let number = 0; number < count; number++) sum = f32x4.add(sum, v128.load(boxes + (number << 4)));
  const mean = f32x4.div(sum, f32x4.splat(<f32>count));
  let halves: f32 = 0;
  let spread = f32x4.splat(0);
  for (let number = 0; number < count; number++) {
    const box = v128.load(boxes + (number << 4));
    halves += halfSideOf(box);
    spread = f32x4.add(spread, f32x4.abs(f32x4.sub(box, mean)));
  }
  index.isWide = xOf(spread) >= yOf(spread);
  for (let number = 0; number < LEVELS; number++) {
    levelOf(index, number).bounds = f32x4.splat(Infinity);
    levelOf(index, number).reach = 0;
    levelOf(index, number).end = 0;
  }
  const small = (halves / <f32>count) * FIRST_LEVEL;
  for (let number = 0; number < count; number++) {
    const box = v128.load(boxes + (number << 4));
    const half = halfSideOf(box);
    let own = 0;
    for (let most = small; half > most && own < LEVELS - 1; most *= LEVEL_STEP) own++;
    const level = levelOf(index, own);
    level.bounds = f32x4.pmin(level.bounds, box);
    level.reach = max(level.reach, half);
    level.end++;
    put<i32>(levels, number, own);
  }
  return centreOf(mean);
}

/** Lays each level's cells over its boxes, and returns how many keys they take. */
function layCells(index: Index, mean: v128): i32 {
  let keys = 0;
  let end = 0;
  for (let number = 0; number < LEVELS; number++) {
    const level = levelOf(index, number);
    if (level.end > 0) index.levels = number + 1;
    level.end = end += level.end;
    level.perCell = 0.5 / max<f32>(level.reach, 0.1);
    const furthest = f32x4.splat(MOST_LINES / 2 / level.perCell);
    const low = f32x4.pmax(level.bounds, f32x4.sub(mean, furthest));
    const high = f32x4.pmin(opposite(level.bounds), f32x4.add(mean, furthest));
    const lines = f32x4.pmin(f32x4.mul(f32x4.sub(high, low), f32x4.splat(level.perCell)), f32x4.splat(MOST_LINES));
    level.stripOrigin = index.isWide ? xOf(low) : yOf(low);
    level.cellOrigin = index.isWide ? yOf(low) : xOf(low);
    level.lastStrip = max(<i32>(index.isWide ? xOf(lines) : yOf(lines)), 0);
    level.lastCell = max(<i32>(index.isWide ? yOf(lines) : xOf(lines)), 0);
    level.firstKey = keys;
    keys += (level.lastStrip + 1) * (level.lastCell + 1);
  }
  return keys;
}

/** Sorts some boxes into an index whose lists are set, all but its own boxes. `space` takes 16 bytes a box, and the sort's counters. */
export function sortBoxes(index: Index, boxes: usize, count: i32, space: usize): void {
  index.count = count;
  index.levels = 0;
  if (count == 0) return;
  const bits = 32 - clz(layCells(index, sizeUp(index, boxes, index.order)));
  const isWide = index.isWide;
  let pairs = space + SORT_COUNTER_BYTES;
  let spare = pairs + (count << 3);
  for (let number = 0; number < count; number++) {
    const centre = centreOf(v128.load(boxes + (number << 4)));
    const level = levelOf(index, get<i32>(index.order, number));
    const strip = lineAt(isWide ? xOf(centre) : yOf(centre), level.stripOrigin, level.perCell, level.lastStrip);
    const cell = lineAt(isWide ? yOf(centre) : xOf(centre), level.cellOrigin, level.perCell, level.lastCell);
    put<u64>(pairs, number, ((<u64>number) << 32) | (level.firstKey + strip * (level.lastCell + 1) + cell));
  }
  for (let pass = 0; pass * DIGIT_BITS < bits; pass++) {
    countDigits(0, 1, 0, 1, count, pass, 0, pairs, space);
    sumDigits(1, space);
    placePairs(0, 1, 0, 1, count, pass, index.order, pairs, spare, space);
    // The sort's third pass only says where each belongs.
    for (let number = 0; pass == 2 && number < count; number++)
      put<u64>(spare, get<i32>(index.order, get<i32>(pairs, number * 2 + 1)), get<u64>(pairs, number));
    const sorted = spare;
    spare = pairs;
    pairs = sorted;
  }
  for (let number = 0; number < count; number++) {
    put<i32>(index.keys, number, get<i32>(pairs, number * 2));
    put<i32>(index.order, number, get<i32>(pairs, number * 2 + 1));
  }
  v128.store(index.keys + (count << 2), i32x4.splat(i32.MAX_VALUE));
}

/**
 * The first place whose key is at least this. Searches in the index's own order mostly end a little after the last, which `hint` keeps.
 * @inline
 */
function seek(index: Index, key: i32, hint: usize): i32 {
  const keys = index.keys;
  let place = load<i32>(hint);
  if (<u32>(place - 1) < <u32>index.count && get<i32>(keys, place - 1) < key && get<i32>(keys, place + 3) >= key)
    place += popcnt(i32x4.bitmask(i32x4.lt_s(v128.load(keys + (place << 2)), i32x4.splat(key))));
  else {
    place = 0;
    for (let left = index.count; left > 1; left -= left >> 1)
      place += select(left >> 1, 0, get<i32>(keys, place + (left >> 1) - 1) < key);
    place += i32(get<i32>(keys, place) < key);
  }
  store<i32>(hint, place);
  return place;
}

/** Lists in the thread's block the places from `from` on whose boxes overlap one, in order. If they are `MOST_NEAR` or more, there may be more. */
export function listNear(local: usize, index: Index, box: v128, from: i32): i32 {
  const far = opposite(box);
  const keys = index.keys;
  const boxes = index.boxes;
  const isWide = index.isWide;
  const fromKey = from < index.count ? get<i32>(keys, from) : i32.MAX_VALUE;
  const near = local + Own.near;
  let listed = 0;
  for (let number = 0; number < index.levels; number++) {
    const level = levelOf(index, number);
    if (level.end <= from || !i32x4.all_true(f32x4.le(level.bounds, far))) continue;
    const reach = f32x4.splat(level.reach * 1.01);
    const low = f32x4.sub(box, reach);
    const high = f32x4.add(far, reach);
    const firstCell = lineAt(isWide ? yOf(low) : xOf(low), level.cellOrigin, level.perCell, level.lastCell);
    const lastCell = lineAt(isWide ? yOf(high) : xOf(high), level.cellOrigin, level.perCell, level.lastCell);
    const lastStrip = lineAt(isWide ? xOf(high) : yOf(high), level.stripOrigin, level.perCell, level.lastStrip);
    let strip = lineAt(isWide ? xOf(low) : yOf(low), level.stripOrigin, level.perCell, level.lastStrip);
    for (; strip <= lastStrip; strip++) {
      const start = level.firstKey + strip * (level.lastCell + 1);
      if (start + lastCell < fromKey) continue;
      const hint = local + Own.hints + (((number << 2) | (strip & 3)) << 2);
      let place = start + firstCell <= fromKey ? from : seek(index, start + firstCell, hint);
      for (let isIn = 15; isIn == 15; place += 4) {
        if (listed >= MOST_NEAR) return listed;
        // Four at a time, with no branch. The lists are padded for that.
        isIn = i32x4.bitmask(i32x4.le_s(v128.load(keys + (place << 2)), i32x4.splat(start + lastCell)));
        const at = boxes + (place << 4);
        const first = i16x8.narrow_i32x4_s(f32x4.le(v128.load(at), far), f32x4.le(v128.load(at + 16), far));
        const second = i16x8.narrow_i32x4_s(f32x4.le(v128.load(at + 32), far), f32x4.le(v128.load(at + 48), far));
        const found = isIn & i32x4.bitmask(i32x4.eq(i8x16.narrow_i16x8_s(first, second), i32x4.splat(-1)));
        const pair = found & (found - 1);
        const triple = pair & (pair - 1);
        v128.store(near + (listed << 2), i32x4.add(i32x4.splat(place), i32x4(ctz(found), ctz(pair), ctz(triple), 3)));
        listed += i32(found != 0) + i32(pair != 0) + i32(triple != 0) + i32(found == 15);
      }
    }
  }
  return listed;
}
