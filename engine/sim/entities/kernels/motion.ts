// Movement by explicit Euler steps, and the other straight loops over a pool's rows. Most take four rows at a time: columns
// are padded to 16 rows, so a vector may run past the last row.
import { EdgeRule, PoolWord, RowFlag } from '../layout';
import { addressIn, floatIn, get, put } from '../../memory/kernels/access';

/** Notes where each row stands, as the start of this tick's movement. Flashes fade, also in a frozen world. */
export function beginTick(pool: usize, count: i32): void {
  memory.copy(addressIn(pool, PoolWord.previousX), addressIn(pool, PoolWord.x), count << 2);
  memory.copy(addressIn(pool, PoolWord.previousY), addressIn(pool, PoolWord.y), count << 2);
  memory.copy(addressIn(pool, PoolWord.previousAngle), addressIn(pool, PoolWord.angle), count << 2);
  const flags = addressIn(pool, PoolWord.flags);
  const keep = i8x16.splat(<i8>~(RowFlag.fresh | RowFlag.launched));
  const flash = addressIn(pool, PoolWord.flashLeft);
  for (let row = 0; row < count; row += 16) {
    v128.store(flags + row, v128.and(v128.load(flags + row), keep));
    v128.store(flash + row, i8x16.sub_sat_u(v128.load(flash + row), i8x16.splat(1)));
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

export function countDownBlinks(pool: usize, count: i32): void {
  const blink = addressIn(pool, PoolWord.blinkLeft);
  for (let at = 0; at < count * 2; at += 16)
    v128.store(blink + at, i16x8.sub_sat_u(v128.load(blink + at), i16x8.splat(1)));
}

function advance(place: usize, speed: usize, count: i32, dt: f32): void {
  const step = f32x4.splat(dt);
  for (let at: usize = 0; at < <usize>(count << 2); at += 16) {
    v128.store(place + at, f32x4.add(v128.load(place + at), f32x4.mul(v128.load(speed + at), step)));
  }
}

export function move(pool: usize, count: i32, dt: f32): void {
  advance(addressIn(pool, PoolWord.x), addressIn(pool, PoolWord.vx), count, dt);
  advance(addressIn(pool, PoolWord.y), addressIn(pool, PoolWord.vy), count, dt);
}

/** Whether two columns surely hold no NaN and no infinity. Either makes every sum with it one too. */
export function areFinite(first: usize, second: usize, count: i32): bool {
  let even = f32x4.splat(0);
  let odd = even;
  let row = 0;
  for (; row + 8 <= count; row += 8) {
    const at = <usize>(row << 2);
    even = f32x4.add(even, f32x4.add(v128.load(first + at), v128.load(second + at)));
    odd = f32x4.add(odd, f32x4.add(v128.load(first + at, 16), v128.load(second + at, 16)));
  }
  let rest: f32 = 0;
  for (; row < count; row++) rest += get<f32>(first, row) + get<f32>(second, row);
  const sum = f32x4.add(f32x4.add(even, odd), f32x4.splat(rest));
  return i32x4.all_true(f32x4.eq(f32x4.sub(sum, sum), f32x4.splat(0)));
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

/** Holds each row half its size inside a rectangle. A bounce also turns its velocity inwards. */
export function confine(pool: usize, count: i32, left: f32, top: f32, right: f32, bottom: f32, rule: i32): void {
  const x = addressIn(pool, PoolWord.x);
  const y = addressIn(pool, PoolWord.y);
  const measure = addressIn(pool, PoolWord.measure);
  const halfScale = f32x4.splat(floatIn(pool, PoolWord.sizeScale) / 2);
  const lefts = f32x4.splat(left);
  const tops = f32x4.splat(top);
  const rights = f32x4.splat(right);
  const bottoms = f32x4.splat(bottom);
  for (let at: usize = 0; at < <usize>(count << 2); at += 16) {
    const half = f32x4.mul(v128.load(measure + at), halfScale);
    const across = v128.load(x + at);
    const down = v128.load(y + at);
    const outAcross = v128.or(f32x4.lt(across, f32x4.add(lefts, half)), f32x4.gt(across, f32x4.sub(rights, half)));
    const outDown = v128.or(f32x4.lt(down, f32x4.add(tops, half)), f32x4.gt(down, f32x4.sub(bottoms, half)));
    if (!v128.any_true(v128.or(outAcross, outDown))) continue;
    confineFour(x + at, addressIn(pool, PoolWord.vx) + at, half, left, right, rule);
    confineFour(y + at, addressIn(pool, PoolWord.vy) + at, half, top, bottom, rule);
  }
}

/** A trail below this many pixels becomes none, so that it never decays into the tiniest floats, which are slow. */
const SHORTEST_TRAIL: f32 = 0.001;

/**
 * Each row's trail is its smoothed movement times `ticks`. It never grows by more than the row moved, so a new
 * shot's trail starts at the muzzle.
 */
export function followTrails(pool: usize, count: i32, kept: f32, ticks: f32): void {
  const x = addressIn(pool, PoolWord.x);
  const y = addressIn(pool, PoolWord.y);
  const previousX = addressIn(pool, PoolWord.previousX);
  const previousY = addressIn(pool, PoolWord.previousY);
  const trailX = addressIn(pool, PoolWord.trailX);
  const trailY = addressIn(pool, PoolWord.trailY);
  const gain = ticks * (1 - kept);
  for (let row = 0; row < count; row++) {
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
