// Between a grid and the rows of a pool. Sampling and steering write only their own rows. Deposits meet in cells, and a float's sum
// depends on its order, so one thread makes them.
import {
  addressIn,
  firstLanes,
  floatIn,
  get,
  isDestroyed,
  PoolWord,
  put,
  readValue,
  scramble,
  squaredLengths,
  ValueType,
  writeValue,
} from '../../kernels/index';
import { CHUNK_BITS, GridWord, MOST_CHUNKS } from '../layout';
import { countIn, setValue, touchChunk, typeOf, valueIn, wrapped } from './cells';

/**
 * The rows that a call is for. With no column, it is all.
 * @unmanaged
 */
class Part {
  wanted: f64 = 0;
  column: usize = 0;
  type: ValueType = 0;
  isNot: i32 = 0;
}

/** @inline */
function isChosen(pool: usize, part: Part, row: i32): bool {
  return (
    !isDestroyed(pool, row) &&
    (!part.column || (readValue(part.column, part.type, row) == part.wanted) != (part.isNot != 0))
  );
}

/**
 * The line of cells that stands for any line: beyond a closed edge, the last.
 * @inline
 */
function heldLine(line: i32, lines: i32, wraps: bool): i32 {
  return <u32>line < <u32>lines ? line : wraps ? wrapped(line, lines) : line < 0 ? 0 : lines - 1;
}

/** @inline */
function valueAt(grid: usize, column: i32, row: i32): f64 {
  const wraps = countIn(grid, GridWord.wraps) != 0;
  const columns = countIn(grid, GridWord.columns);
  return valueIn(grid, heldLine(row, countIn(grid, GridWord.rows), wraps) * columns + heldLine(column, columns, wraps));
}

/** Rows are taken this many at a time. Their cells are found first and then visited in a loop of its own, so that many cache misses overlap. */
const BATCH = 512;

/** Lists the cell under each of some rows, or −1, and notes its chunk in `hit`. */
function listPlaces(grid: usize, pool: usize, first: i32, end: i32, part: Part, places: usize, hit: usize): void {
  const xs = addressIn(pool, PoolWord.x);
  const ys = addressIn(pool, PoolWord.y);
  const columns = countIn(grid, GridWord.columns);
  const rows = countIn(grid, GridWord.rows);
  const across = countIn(grid, GridWord.across);
  const wraps = countIn(grid, GridWord.wraps) != 0;
  const width = <f64>floatIn(grid, GridWord.cellWidth);
  const height = <f64>floatIn(grid, GridWord.cellHeight);
  for (let own = first; own < end; own++) {
    let column = <i32>floor(<f64>get<f32>(xs, own) / width);
    let row = <i32>floor(<f64>get<f32>(ys, own) / height);
    if (wraps) column = wrapped(column, columns);
    if (wraps) row = wrapped(row, rows);
    const isIn = <u32>column < <u32>columns && <u32>row < <u32>rows && isChosen(pool, part, own);
    put<i32>(places, own - first, isIn ? row * columns + column : -1);
    if (isIn) put<u8>(hit, (row >> CHUNK_BITS) * across + (column >> CHUNK_BITS), 1);
  }
}

/** `amounts` is 0, or a column that `amount` is multiplied by. `hit` has room for a byte for each chunk, and then a batch's places. */
export function deposit(
  grid: usize,
  pool: usize,
  count: i32,
  part: Part,
  amount: f64,
  amounts: usize,
  type: ValueType,
  hit: usize,
): void {
  const chunks = countIn(grid, GridWord.across) * countIn(grid, GridWord.down);
  const places = hit + MOST_CHUNKS;
  const values = addressIn(grid, GridWord.values);
  const isPlain = typeOf(grid) == ValueType.f32 && !amounts;
  memory.fill(hit, 0, chunks);
  for (let first = 0; first < count; first += BATCH) {
    const length = min(BATCH, count - first);
    listPlaces(grid, pool, first, first + length, part, places, hit);
    for (let at = 0; at < length; at++) {
      const place = get<i32>(places, at);
      if (place < 0) continue;
      if (isPlain) put<f32>(values, place, <f32>(get<f32>(values, place) + amount));
      else
        setValue(
          grid,
          place,
          valueIn(grid, place) + (amounts ? readValue(amounts, type, first + at) * amount : amount),
        );
    }
  }
  for (let chunk = 0; chunk < chunks; chunk++) if (get<u8>(hit, chunk)) touchChunk(grid, chunk);
}

/** The value between the four nearest centres, at a place that is counted in cells. */
export function blendAt(grid: usize, x: f64, y: f64): f64 {
  const column = <i32>floor(x - 0.5);
  const row = <i32>floor(y - 0.5);
  const right = x - 0.5 - floor(x - 0.5);
  const below = y - 0.5 - floor(y - 0.5);
  return between(
    between(valueAt(grid, column, row), valueAt(grid, column + 1, row), right),
    between(valueAt(grid, column, row + 1), valueAt(grid, column + 1, row + 1), right),
    below,
  );
}

/** @inline */
function between(from: f64, to: f64, share: f64): f64 {
  return from == to ? from : from + (to - from) * share;
}

/** What the value gains in a pixel, from a cell before a place to a cell after it. `across` or `down` is 1. */
export function slopeAt(grid: usize, x: f64, y: f64, across: f64, down: f64): f64 {
  const rise = blendAt(grid, x + across, y + down) - blendAt(grid, x - across, y - down);
  return !isNaN(rise) ? rise / (2 * floatIn(grid, across ? GridWord.cellWidth : GridWord.cellHeight)) : 0;
}

/** Writes the slope `across` or `down` under each of some rows, or with neither the value there. */
export function sample(
  first: i32,
  end: i32,
  local: usize,
  grid: usize,
  pool: usize,
  part: Part,
  into: usize,
  type: ValueType,
  isSmooth: bool,
  across: f64,
  down: f64,
): void {
  for (let row = first; row < end; row++) {
    if (!isChosen(pool, part, row)) continue;
    const x = <f64>get<f32>(addressIn(pool, PoolWord.x), row) / floatIn(grid, GridWord.cellWidth);
    const y = <f64>get<f32>(addressIn(pool, PoolWord.y), row) / floatIn(grid, GridWord.cellHeight);
    const value =
      across + down > 0
        ? slopeAt(grid, x, y, across, down)
        : isSmooth
          ? blendAt(grid, x, y)
          : valueAt(grid, <i32>floor(x), <i32>floor(y));
    writeValue(into, type, row, value);
  }
}

/** @inline */
function linesAt(places: v128, lines: i32, wraps: bool): v128 {
  const all = f32x4.splat(<f32>lines);
  if (wraps) places = f32x4.sub(places, f32x4.mul(f32x4.floor(f32x4.mul(places, f32x4.splat(1 / <f32>lines))), all));
  return i32x4.min_u(i32x4.trunc_sat_f32x4_u(places), i32x4.splat(lines - 1));
}

/** Puts in place of each of some cells' indexes that cell's value, as a 32-bit float. */
function readCells(grid: usize, places: usize, end: usize): void {
  const values = addressIn(grid, GridWord.values);
  if (typeOf(grid) != ValueType.f32)
    for (; places < end; places += 4) store<f32>(places, <f32>valueIn(grid, load<i32>(places)));
  for (; places < end; places += 8) {
    const two = load<u64>(places);
    store<u64>(places, ((<u64>get<u32>(values, <i32>(two >> 32))) << 32) | get<u32>(values, <i32>two));
  }
}

/**
 * From −1 to 1, for each of four slots.
 * @inline
 */
function chancesOf(slots: v128, seed: i32): v128 {
  let bits = i32x4.mul(i32x4.add(slots, i32x4.splat(seed)), i32x4.splat(0x7feb352d));
  bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 15)), i32x4.splat(0x846ca68b));
  return f32x4.mul(f32x4.convert_i32x4_s(bits), f32x4.splat(1 / <f32>0x80000000));
}

/** The outer feelers stand 30° to each side. All three are equally far away, so that one which heads straight down a slope turns round. */
const SIDEWAYS: f32 = 0.5;
const FORWARDS: f32 = 0.866;

/** For four rows of a batch, `ways` has two vectors, and `feelers` has three: the middle, the right and the left. */
const WAY_BYTES = 32;
const FEELER_BYTES = 48;

/** Notes each row's way, `ahead` pixels long, and the cells under its feelers. One that stands sets off by chance. */
function placeFeelers(
  grid: usize,
  pool: usize,
  first: i32,
  end: i32,
  ahead: f32,
  seed: i32,
  ways: usize,
  feelers: usize,
): void {
  const perWidth = f32x4.splat(1 / floatIn(grid, GridWord.cellWidth));
  const perHeight = f32x4.splat(1 / floatIn(grid, GridWord.cellHeight));
  const columns = countIn(grid, GridWord.columns);
  const rows = countIn(grid, GridWord.rows);
  const wraps = countIn(grid, GridWord.wraps) != 0;
  const xs = addressIn(pool, PoolWord.x);
  const ys = addressIn(pool, PoolWord.y);
  const vxs = addressIn(pool, PoolWord.vx);
  const vys = addressIn(pool, PoolWord.vy);
  for (let at = <usize>(first << 2); at < <usize>(end << 2); at += 16, ways += WAY_BYTES, feelers += FEELER_BYTES) {
    let wayX = v128.load(vxs + at);
    let wayY = v128.load(vys + at);
    const stands = f32x4.lt(squaredLengths(wayX, wayY), f32x4.splat(1e-12));
    if (v128.any_true(stands)) {
      const slots = v128.load(addressIn(pool, PoolWord.slot) + at);
      wayX = v128.bitselect(chancesOf(slots, seed), wayX, stands);
      wayY = v128.bitselect(f32x4.add(chancesOf(slots, ~seed), f32x4.splat(1e-6)), wayY, stands);
    }
    const reach = f32x4.div(f32x4.splat(ahead), f32x4.sqrt(f32x4.pmax(f32x4.splat(1e-20), squaredLengths(wayX, wayY))));
    wayX = f32x4.mul(wayX, reach);
    wayY = f32x4.mul(wayY, reach);
    v128.store(ways, wayX);
    v128.store(ways, wayY, 16);
    const ownX = v128.load(xs + at);
    const ownY = v128.load(ys + at);
    const x = f32x4.mul(f32x4.add(ownX, f32x4.mul(wayX, f32x4.splat(FORWARDS))), perWidth);
    const y = f32x4.mul(f32x4.add(ownY, f32x4.mul(wayY, f32x4.splat(FORWARDS))), perHeight);
    const sideX = f32x4.mul(f32x4.mul(wayY, f32x4.splat(-SIDEWAYS)), perWidth);
    const sideY = f32x4.mul(f32x4.mul(wayX, f32x4.splat(SIDEWAYS)), perHeight);
    const middleX = f32x4.mul(f32x4.add(ownX, wayX), perWidth);
    v128.store(feelers, placesAt(middleX, f32x4.mul(f32x4.add(ownY, wayY), perHeight), columns, rows, wraps));
    v128.store(feelers, placesAt(f32x4.add(x, sideX), f32x4.add(y, sideY), columns, rows, wraps), 16);
    v128.store(feelers, placesAt(f32x4.sub(x, sideX), f32x4.sub(y, sideY), columns, rows, wraps), 32);
  }
}

/** @inline */
function placesAt(x: v128, y: v128, columns: i32, rows: i32, wraps: bool): v128 {
  return i32x4.add(i32x4.mul(linesAt(y, rows, wraps), i32x4.splat(columns)), linesAt(x, columns, wraps));
}

/**
 * Each feels ahead and to both sides, as in Jones's model of slime mould, and turns towards the best. `turn` and `wander` are the
 * tangents of their angles, and `sign` is −1 to seek the lowest.
 */
export function steer(
  first: i32,
  end: i32,
  local: usize,
  grid: usize,
  pool: usize,
  part: Part,
  speed: f32,
  ahead: f32,
  turn: f32,
  wander: f32,
  sign: f32,
  tick: i32,
): void {
  const seed = scramble(tick);
  const zero = f32x4.splat(0);
  const vxs = addressIn(pool, PoolWord.vx);
  const vys = addressIn(pool, PoolWord.vy);
  const slots = addressIn(pool, PoolWord.slot);
  const hasPart = part.column != 0;
  for (let row = first; row < end;) {
    const last = min(row + BATCH, end);
    let ways = local;
    let feelers = local + (BATCH / 4) * WAY_BYTES;
    placeFeelers(grid, pool, row, last, ahead, seed, ways, feelers);
    readCells(grid, feelers, feelers + ((last - row + 3) >> 2) * FEELER_BYTES);
    for (; row < last; row += 4, ways += WAY_BYTES, feelers += FEELER_BYTES) {
      const at = <usize>(row << 2);
      const chance = chancesOf(v128.load(slots + at), seed);
      const middle = f32x4.mul(v128.load(feelers), f32x4.splat(sign));
      const right = f32x4.mul(v128.load(feelers, 16), f32x4.splat(sign));
      const left = f32x4.mul(v128.load(feelers, 32), f32x4.splat(sign));
      const goesRight = v128.bitselect(f32x4.gt(chance, zero), f32x4.gt(right, left), f32x4.eq(right, left));
      const turning = v128.and(
        v128.bitselect(f32x4.splat(turn), f32x4.splat(-turn), goesRight),
        f32x4.gt(f32x4.pmax(left, right), middle),
      );
      const bend = f32x4.add(turning, f32x4.mul(chance, f32x4.splat(wander)));
      const wayX = v128.load(ways);
      const wayY = v128.load(ways, 16);
      const nextX = f32x4.sub(wayX, f32x4.mul(wayY, bend));
      const nextY = f32x4.add(wayY, f32x4.mul(wayX, bend));
      const scale = f32x4.div(
        f32x4.splat(speed),
        f32x4.sqrt(f32x4.pmax(f32x4.splat(1e-20), squaredLengths(nextX, nextY))),
      );
      let chosen = firstLanes(end - row);
      if (hasPart)
        chosen = v128.and(
          chosen,
          i32x4.neg(
            i32x4(
              isChosen(pool, part, row),
              isChosen(pool, part, row + 1),
              isChosen(pool, part, row + 2),
              isChosen(pool, part, row + 3),
            ),
          ),
        );
      v128.store(vxs + at, v128.bitselect(f32x4.mul(nextX, scale), v128.load(vxs + at), chosen));
      v128.store(vys + at, v128.bitselect(f32x4.mul(nextY, scale), v128.load(vys + at), chosen));
    }
  }
}
