// Movement by explicit Euler steps, and the other straight loops over a pool's rows. Most take four rows at a time: columns
// are padded to 16 rows, so a vector may run past the last row, and a thread's stretch begins at a multiple of 16.
import { EdgeRule, PoolWord, RowFlag } from '../layout';
import { addressIn, floatIn, get, put } from '../../memory/kernels/access';

/** Notes where each row stands, as the start of this tick's movement. Flashes fade, also in a frozen world, where blinks stand still. */
export function beginTick(first: i32, end: i32, local: usize, pool: usize, worldRuns: bool): void {
  copyColumn(addressIn(pool, PoolWord.previousX), addressIn(pool, PoolWord.x), first, end);
  copyColumn(addressIn(pool, PoolWord.previousY), addressIn(pool, PoolWord.y), first, end);
  copyColumn(addressIn(pool, PoolWord.previousAngle), addressIn(pool, PoolWord.angle), first, end);
  const flags = addressIn(pool, PoolWord.flags);
  const keep = i8x16.splat(<i8>~(RowFlag.fresh | RowFlag.launched));
  const flash = addressIn(pool, PoolWord.flashLeft);
  const blink = addressIn(pool, PoolWord.blinkLeft);
  const step = i16x8.splat(i16(worldRuns));
  for (let row = first; row < end; row += 16) {
    v128.store(flags + row, v128.and(v128.load(flags + row), keep));
    v128.store(flash + row, i8x16.sub_sat_u(v128.load(flash + row), i8x16.splat(1)));
    v128.store(blink + row * 2, i16x8.sub_sat_u(v128.load(blink + row * 2), step));
    v128.store(blink + row * 2, i16x8.sub_sat_u(v128.load(blink + row * 2, 16), step), 16);
  }
}

/** In a shared memory, some engines make `memory.copy` go word by word. */
function copyColumn(to: usize, from: usize, first: i32, end: i32): void {
  for (let at = <usize>(first << 2); at < <usize>(end << 2); at += 64) {
    v128.store(to + at, v128.load(from + at));
    v128.store(to + at, v128.load(from + at, 16), 16);
    v128.store(to + at, v128.load(from + at, 32), 32);
    v128.store(to + at, v128.load(from + at, 48), 48);
  }
}

/**
 * A new entity has no movement until the engine moves it: wherever rules have put it by now is where it starts. This does
 * that for the rows from `first` on. `isPushing` says that the caller is about to move them all, and `isMoving` that it is
 * about to move those that have a velocity.
 */
export function settleSpawns(pool: usize, first: i32, end: i32, isMoving: bool, isPushing: bool): void {
  const flags = addressIn(pool, PoolWord.flags);
  const x = addressIn(pool, PoolWord.x);
  const y = addressIn(pool, PoolWord.y);
  const previousX = addressIn(pool, PoolWord.previousX);
  const previousY = addressIn(pool, PoolWord.previousY);
  const vx = addressIn(pool, PoolWord.vx);
  const vy = addressIn(pool, PoolWord.vy);
  for (let row = first; row < end; row++) {
    const own = get<u8>(flags, row);
    if (own & RowFlag.launched) continue;
    put<f32>(previousX, row, get<f32>(x, row));
    put<f32>(previousY, row, get<f32>(y, row));
    if (isPushing || (isMoving && (get<f32>(vx, row) != 0 || get<f32>(vy, row) != 0)))
      put<u8>(flags, row, own | (<u8>RowFlag.launched));
  }
}

export function move(first: i32, end: i32, local: usize, pool: usize, dt: f32): void {
  const x = addressIn(pool, PoolWord.x);
  const y = addressIn(pool, PoolWord.y);
  const vx = addressIn(pool, PoolWord.vx);
  const vy = addressIn(pool, PoolWord.vy);
  const step = f32x4.splat(dt);
  for (let at = <usize>(first << 2); at < <usize>(end << 2); at += 16) {
    v128.store(x + at, f32x4.add(v128.load(x + at), f32x4.mul(v128.load(vx + at), step)));
    v128.store(y + at, f32x4.add(v128.load(y + at), f32x4.mul(v128.load(vy + at), step)));
  }
}

/** The seconds of a push whose entity gives none, and the speed below which it ends. */
const PUSH_TIME: f32 = 0.2;
const LEAST_PUSH: f32 = 0.01;

/** @inline */
function applyPush(places: usize, pushes: usize, kept: v128, dt: f32): void {
  const push = f32x4.mul(v128.load(pushes), kept);
  v128.store(pushes, v128.and(push, f32x4.ge(f32x4.abs(push), f32x4.splat(LEAST_PUSH))));
  v128.store(places, f32x4.add(v128.load(places), f32x4.mul(push, f32x4.splat(dt))));
}

/** Pushes fade by implicit Euler steps, which carry the same distance at any tick rate. */
export function movePushed(
  first: i32,
  end: i32,
  local: usize,
  pool: usize,
  across: usize,
  down: usize,
  times: usize,
  dt: f32,
): void {
  for (let at = <usize>(first << 2); at < <usize>(end << 2); at += 16) {
    const given = v128.load(times + at);
    const time = v128.bitselect(given, f32x4.splat(PUSH_TIME), f32x4.gt(given, f32x4.splat(0)));
    const kept = f32x4.div(f32x4.splat(1), f32x4.add(f32x4.splat(1), f32x4.div(f32x4.splat(dt), time)));
    applyPush(addressIn(pool, PoolWord.x) + at, across + at, kept, dt);
    applyPush(addressIn(pool, PoolWord.y) + at, down + at, kept, dt);
  }
}

/** Whether two columns may hold a NaN or an infinity. Either makes every sum with it one too. */
export function mayBeWild(first: i32, end: i32, local: usize, across: usize, down: usize): bool {
  let even = f32x4.splat(0);
  let odd = even;
  let row = first;
  for (; row + 8 <= end; row += 8) {
    const at = <usize>(row << 2);
    even = f32x4.add(even, f32x4.add(v128.load(across + at), v128.load(down + at)));
    odd = f32x4.add(odd, f32x4.add(v128.load(across + at, 16), v128.load(down + at, 16)));
  }
  let rest: f32 = 0;
  for (; row < end; row++) rest += get<f32>(across, row) + get<f32>(down, row);
  const sum = f32x4.add(f32x4.add(even, odd), f32x4.splat(rest));
  return !i32x4.all_true(f32x4.eq(f32x4.sub(sum, sum), f32x4.splat(0)));
}

/** Holds four rows between two edges on one axis. One that is wider than the room goes to its middle. */
function confineFour(place: usize, speed: usize, half: v128, low: f32, high: f32, rule: i32): void {
  const middle = f32x4.splat((low + high) / 2);
  const least = f32x4.pmin(f32x4.add(f32x4.splat(low), half), middle);
  const most = f32x4.pmax(f32x4.sub(f32x4.splat(high), half), middle);
  const value = v128.load(place);
  const below = f32x4.lt(value, least);
  const above = f32x4.gt(value, most);
  v128.store(place, v128.bitselect(least, v128.bitselect(most, value, above), below));
  if (rule != EdgeRule.bounce) return;
  const velocity = v128.load(speed);
  const pace = f32x4.abs(velocity);
  v128.store(speed, v128.bitselect(pace, v128.bitselect(f32x4.neg(pace), velocity, above), below));
}

/** Takes four rows round the edges on one axis. Their movement stays as it was, so nothing streaks across. */
function wrapFour(place: usize, previous: usize, low: f32, high: f32): void {
  const side = f32x4.splat(high - low);
  const value = v128.load(place);
  const shift = f32x4.mul(f32x4.floor(f32x4.div(f32x4.sub(value, f32x4.splat(low)), side)), side);
  const wrapped = f32x4.pmax(f32x4.sub(value, shift), f32x4.splat(low));
  v128.store(place, v128.bitselect(f32x4.splat(low), wrapped, f32x4.ge(wrapped, f32x4.splat(high))));
  v128.store(previous, f32x4.sub(v128.load(previous), shift));
}

/** Holds each row half its size inside a rectangle. A bounce also turns its velocity inwards, and wrapping goes by its centre. */
export function confine(
  first: i32,
  end: i32,
  local: usize,
  pool: usize,
  left: f32,
  top: f32,
  right: f32,
  bottom: f32,
  rule: i32,
): void {
  const x = addressIn(pool, PoolWord.x);
  const y = addressIn(pool, PoolWord.y);
  const measure = addressIn(pool, PoolWord.measure);
  const halfScale = f32x4.splat(rule == EdgeRule.wrap ? 0 : floatIn(pool, PoolWord.sizeScale) / 2);
  const lefts = f32x4.splat(left);
  const tops = f32x4.splat(top);
  const rights = f32x4.splat(right);
  const bottoms = f32x4.splat(bottom);
  for (let at = <usize>(first << 2); at < <usize>(end << 2); at += 16) {
    const half = f32x4.mul(v128.load(measure + at), halfScale);
    const across = v128.load(x + at);
    const down = v128.load(y + at);
    const outAcross = v128.or(f32x4.lt(across, f32x4.add(lefts, half)), f32x4.gt(across, f32x4.sub(rights, half)));
    const outDown = v128.or(f32x4.lt(down, f32x4.add(tops, half)), f32x4.gt(down, f32x4.sub(bottoms, half)));
    if (!v128.any_true(v128.or(outAcross, outDown))) continue;
    if (rule == EdgeRule.wrap) {
      wrapFour(x + at, addressIn(pool, PoolWord.previousX) + at, left, right);
      wrapFour(y + at, addressIn(pool, PoolWord.previousY) + at, top, bottom);
      continue;
    }
    confineFour(x + at, addressIn(pool, PoolWord.vx) + at, half, left, right, rule);
    confineFour(y + at, addressIn(pool, PoolWord.vy) + at, half, top, bottom, rule);
  }
}

/** Marks with a byte each row whose centre is outside a rectangle, and returns how many. */
export function markOutside(
  first: i32,
  end: i32,
  local: usize,
  marks: usize,
  pool: usize,
  left: f64,
  top: f64,
  right: f64,
  bottom: f64,
): i32 {
  const xs = addressIn(pool, PoolWord.x);
  const ys = addressIn(pool, PoolWord.y);
  let marked = 0;
  for (let row = first; row < end; row++) {
    const x = <f64>get<f32>(xs, row);
    const y = <f64>get<f32>(ys, row);
    const isOutside = i32(x < left) | i32(x > right) | i32(y < top) | i32(y > bottom);
    put<u8>(marks, row, <u8>isOutside);
    marked += isOutside;
  }
  return marked;
}

/** A trail below this many pixels becomes none, so that it never decays into the tiniest floats, which are slow. */
const SHORTEST_TRAIL: f32 = 0.001;

/**
 * Each row's trail is its smoothed movement times `ticks`. It never grows by more than the row moved, so a new
 * shot's trail starts at the muzzle.
 */
export function followTrails(first: i32, end: i32, local: usize, pool: usize, kept: f32, ticks: f32): void {
  const x = addressIn(pool, PoolWord.x);
  const y = addressIn(pool, PoolWord.y);
  const previousX = addressIn(pool, PoolWord.previousX);
  const previousY = addressIn(pool, PoolWord.previousY);
  const trailX = addressIn(pool, PoolWord.trailX);
  const trailY = addressIn(pool, PoolWord.trailY);
  const gain = ticks * (1 - kept);
  for (let row = first; row < end; row++) {
    const movedX = get<f32>(x, row) - get<f32>(previousX, row);
    const movedY = get<f32>(y, row) - get<f32>(previousY, row);
    const oldX = get<f32>(trailX, row);
    const oldY = get<f32>(trailY, row);
    const newX = oldX * kept + movedX * gain;
    const newY = oldY * kept + movedY * gain;
    const length = sqrt(newX * newX + newY * newY);
    const longest = sqrt(oldX * oldX + oldY * oldY) + sqrt(movedX * movedX + movedY * movedY);
    const scale: f32 = length < SHORTEST_TRAIL ? 0 : min<f32>(1, longest / length);
    put<f32>(trailX, row, newX * scale);
    put<f32>(trailY, row, newY * scale);
  }
}
