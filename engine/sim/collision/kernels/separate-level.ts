// Separation among bodies of like size, which is most of a crowd's tick. It is the half-shell method over a cell list: each
// body looks at half of its neighbouring cells, so each pair is met once. It tests four neighbours at a time.
//
// Most bodies touch nothing, and a branch on each neighbour would be guessed wrong all the time. So a first pass with
// no branches lists the bodies that may touch something, and only those are looked at again.
import { MAX_NEIGHBOURS } from '../layout';
import { get, put, storeTransposed } from '../../memory/kernels/access';
import { cellsOf, entryAt, Level } from './grid';

/** Two bodies whose squared distance is below this are on one point. */
export const SAME_POINT: f32 = 1e-12;
/** Such a pair is taken to be this many pixels apart, times a 16-bit number: enough for a direction, and no distance. */
export const PARTING_STEP: f32 = 1e-10;

/** @unmanaged */
class Pass {
  entries: usize = 0;
  slots: usize = 0;
  pushes: usize = 0;
  // These hold the entries again, in one array for each value.
  x: usize = 0;
  y: usize = 0;
  radius: usize = 0;
  cell: usize = 0;
  slot: usize = 0;
  hasSlots: bool = false;
  byMass: bool = false;
  end: i32 = 0;
}

const pass = changetype<Pass>(memory.data(offsetof<Pass>()));

/**
 * A direction for each of four pairs on one point, taken from their slots: two odd 16-bit numbers in a lane. The
 * constants are those of `scramble`, after 2³² over the golden ratio.
 * @inline
 */
export function partingBits(slot: u32, others: v128): v128 {
  let bits = i32x4.mul(i32x4.add(others, i32x4.splat(slot * 0x9e3779b1)), i32x4.splat(0x7feb352d));
  bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 15)), i32x4.splat(0x846ca68b));
  return v128.or(v128.xor(bits, i32x4.shr_u(bits, 16)), i32x4.splat(0x10001));
}

/** Only a pile needs the slots, so they are copied when the first pair on one point turns up. */
function spreadSlots(): void {
  for (let index = 0; index < pass.end; index++)
    put<i32>(pass.slot, index, get<i32>(pass.slots, entryAt(pass.entries, index).row));
  pass.hasSlots = true;
}

/** @inline */
function sumOf(lanes: v128): f32 {
  const halves = f32x4.add(lanes, v128.shuffle<u32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
}

/**
 * Pushes one body and a run of others apart.
 * @inline
 */
function pushRun(index: i32, first: i32, end: i32): void {
  end = min(end, first + MAX_NEIGHBOURS);
  const ownX = v128.load32_splat(pass.x + (index << 2));
  const ownY = v128.load32_splat(pass.y + (index << 2));
  const ownRadius = v128.load32_splat(pass.radius + (index << 2));
  let sumX = f32x4.splat(0);
  let sumY = f32x4.splat(0);
  for (let other = first; other < end; other += 4) {
    let dx = f32x4.sub(ownX, v128.load(pass.x + (other << 2)));
    let dy = f32x4.sub(ownY, v128.load(pass.y + (other << 2)));
    const reach = f32x4.add(ownRadius, v128.load(pass.radius + (other << 2)));
    let squared = f32x4.add(f32x4.mul(dx, dx), f32x4.mul(dy, dy));
    const overlaps = v128.and(
      f32x4.lt(squared, f32x4.mul(reach, reach)),
      i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(end - other)),
    );
    const coincide = v128.and(f32x4.le(squared, f32x4.splat(SAME_POINT)), overlaps);
    if (v128.any_true(coincide)) {
      if (!pass.hasSlots) spreadSlots();
      const bits = partingBits(get<u32>(pass.slot, index), v128.load(pass.slot + (other << 2)));
      const tiny = f32x4.splat(PARTING_STEP);
      dx = v128.bitselect(f32x4.mul(f32x4.convert_i32x4_s(i32x4.shr_s(i32x4.shl(bits, 16), 16)), tiny), dx, coincide);
      dy = v128.bitselect(f32x4.mul(f32x4.convert_i32x4_s(i32x4.shr_s(bits, 16)), tiny), dy, coincide);
      squared = f32x4.add(f32x4.mul(dx, dx), f32x4.mul(dy, dy));
    }
    const scale = f32x4.sub(f32x4.div(reach, f32x4.sqrt(squared)), f32x4.splat(1));
    let pushX = v128.and(f32x4.mul(dx, scale), overlaps);
    let pushY = v128.and(f32x4.mul(dy, scale), overlaps);
    if (pass.byMass) {
      // Of twice the push, each takes the other's share of their mass.
      const radii = v128.load(pass.radius + (other << 2));
      const mass = f32x4.mul(radii, radii);
      const share = v128.and(
        f32x4.div(f32x4.add(mass, mass), f32x4.add(mass, f32x4.mul(ownRadius, ownRadius))),
        overlaps,
      );
      const rest = f32x4.sub(f32x4.splat(2), share);
      sumX = f32x4.add(sumX, f32x4.mul(pushX, share));
      sumY = f32x4.add(sumY, f32x4.mul(pushY, share));
      pushX = f32x4.mul(pushX, rest);
      pushY = f32x4.mul(pushY, rest);
    } else {
      sumX = f32x4.add(sumX, pushX);
      sumY = f32x4.add(sumY, pushY);
    }
    const theirs = pass.pushes + (other << 3);
    v128.store(theirs, f32x4.sub(v128.load(theirs), v128.shuffle<u32>(pushX, pushY, 0, 4, 1, 5)));
    v128.store(theirs, f32x4.sub(v128.load(theirs, 16), v128.shuffle<u32>(pushX, pushY, 2, 6, 3, 7)), 16);
  }
  const own = pass.pushes + (index << 3);
  store<f32>(own, load<f32>(own) + sumOf(sumX));
  store<f32>(own, load<f32>(own, 4) + sumOf(sumY), 4);
}

/** Pushes a body apart from its five cells one at a time. It is for a body so near the end of the table that its neighbours' cells wrap to the start. */
function pushWrappedRuns(level: Level, index: i32, cell: i32): void {
  for (let step = 0; step < 5; step++) {
    const other = (cell + (step < 2 ? step : level.stride + step - 3)) & level.mask;
    pushRun(index, step == 0 ? index + 1 : get<i32>(level.cells, other), get<i32>(level.cells, other + 1));
  }
}

/** Copies the entries into one array for each value, so that four neighbours are one load. */
function spreadEntries(level: Level): void {
  const cellsPerPixel = f32x4.splat(level.cellsPerPixel);
  const stride = i32x4.splat(level.stride);
  const mask = i32x4.splat(level.mask);
  const step = pass.y - pass.x;
  for (let index = level.first, end = level.end; index < end; index += 4) {
    const from = pass.entries + (index << 4);
    const to = pass.x + (index << 2);
    storeTransposed(to, step, v128.load(from), v128.load(from, 16), v128.load(from, 32), v128.load(from, 48));
    v128.store(to + step * 3, cellsOf(v128.load(to), v128.load(to + step), cellsPerPixel, stride, mask));
  }
}

/**
 * Lists the bodies that need a closer look at one of their two runs, and returns how many. It tests the four entries that
 * start the run, whether or not it is that long: a needless look costs only time.
 * @inline
 */
function listCandidates(level: Level, end: i32, isBelow: bool, candidates: usize): i32 {
  const starts = level.cells + (isBelow ? (level.stride - 1) << 2 : 0);
  const xs = pass.x;
  const ys = pass.y;
  const radii = pass.radius;
  const cells = pass.cell;
  let listed = 0;
  for (let index = level.first; index < end; index++) {
    const at = <usize>(index << 2);
    const cell = starts + (load<u32>(cells + at) << 2);
    const first = isBelow ? load<i32>(cell) : index + 1;
    const length = (isBelow ? load<i32>(cell, 12) : load<i32>(cell, 8)) - first;
    const dx = f32x4.sub(v128.load32_splat(xs + at), v128.load(xs + (first << 2)));
    const dy = f32x4.sub(v128.load32_splat(ys + at), v128.load(ys + (first << 2)));
    const reach = f32x4.add(v128.load32_splat(radii + at), v128.load(radii + (first << 2)));
    const touches = v128.any_true(f32x4.lt(f32x4.add(f32x4.mul(dx, dx), f32x4.mul(dy, dy)), f32x4.mul(reach, reach)));
    put<i32>(candidates, listed, index);
    listed += i32(touches) | i32(length > 4);
  }
  return listed;
}

/**
 * Meets each pair once: a body looks at the rest of its cell and the next cell, and at the three cells below.
 * Scratch: 24 bytes for each entry up to the level's last, and 192 more.
 */
export function separateLevel(
  level: Level,
  entries: usize,
  slots: usize,
  pushes: usize,
  byMass: bool,
  scratch: usize,
): void {
  const bytes = (level.end + 8) << 2;
  pass.entries = entries;
  pass.slots = slots;
  pass.pushes = pushes;
  pass.x = scratch;
  pass.y = scratch + bytes;
  pass.radius = scratch + bytes * 2;
  pass.cell = scratch + bytes * 3;
  pass.slot = scratch + bytes * 4;
  pass.hasSlots = false;
  pass.byMass = byMass;
  pass.end = level.end;
  const candidates = scratch + bytes * 5;
  spreadEntries(level);

  const cells = level.cells;
  const stride = level.stride;
  const wrapped = get<i32>(cells, level.mask - stride);
  for (let at = 0, listed = listCandidates(level, wrapped, false, candidates); at < listed; at++) {
    const index = get<i32>(candidates, at);
    pushRun(index, index + 1, get<i32>(cells, get<i32>(pass.cell, index) + 2));
  }
  for (let at = 0, listed = listCandidates(level, wrapped, true, candidates); at < listed; at++) {
    const index = get<i32>(candidates, at);
    const below = get<i32>(pass.cell, index) + stride;
    pushRun(index, get<i32>(cells, below - 1), get<i32>(cells, below + 2));
  }
  for (let index = wrapped; index < level.end; index++) pushWrappedRuns(level, index, get<i32>(pass.cell, index));
}
