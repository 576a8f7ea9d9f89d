// Separation among bodies of like size, which is most of a crowd's tick. It is the half-shell method over a cell list: each
// body looks at half of its neighbouring cells, so each pair is met once. It tests four neighbours at a time.
//
// Most bodies touch nothing, and a branch on each neighbour would be guessed wrong all the time. So a first pass with
// no branches lists the bodies that may touch something, and only those are looked at again.
//
// A band of entries adds to its own pushes, and to those of the entries up to one row of cells further on.
import { firstLanes, get, put, squaredLengths, storeTransposed, sumOf } from '../../memory/kernels/access';
import { Local } from '../../memory/layout';
import { MAX_OVERLAPS } from '../layout';
import { cellsOf, Level } from './grid';

/** Two bodies whose squared distance is below this are on one point. */
export const SAME_POINT: f32 = 1e-12;
/** Such a pair is taken to be this many pixels apart, times a 16-bit number: enough for a direction, and no distance. */
export const PARTING_STEP: f32 = 1e-10;

/** The most entries in a band. Its two lists of candidates fit a thread's own block. */
const BAND = 768;

/** @unmanaged */
export class Pass {
  pushes: usize = 0;
  // These hold the entries again, in one array for each value. A body that is found to be in a pile gets the cell −1.
  x: usize = 0;
  y: usize = 0;
  radius: usize = 0;
  cell: usize = 0;
  byMass: bool = false;
}

/**
 * A direction for each of four pairs on one point, taken from their places in the grid: two odd 16-bit numbers in a lane. The
 * constants are those of `scramble`, after 2³² over the golden ratio.
 * @inline
 */
export function partingBits(index: u32, others: v128): v128 {
  let bits = i32x4.mul(i32x4.add(others, i32x4.splat(index * 0x9e3779b1)), i32x4.splat(0x7feb352d));
  bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 15)), i32x4.splat(0x846ca68b));
  return v128.or(v128.xor(bits, i32x4.shr_u(bits, 16)), i32x4.splat(0x10001));
}

/**
 * Pushes one body apart from up to 16 others. Returns, in four lanes, minus the number that it overlaps.
 * @inline
 */
function pushFew(pass: Pass, index: i32, first: i32, end: i32): v128 {
  const xs = pass.x;
  const ys = pass.y;
  const radii = pass.radius;
  const pushes = pass.pushes;
  const ownX = v128.load32_splat(xs + (index << 2));
  const ownY = v128.load32_splat(ys + (index << 2));
  const ownRadius = v128.load32_splat(radii + (index << 2));
  let sumX = f32x4.splat(0);
  let sumY = sumX;
  let found = sumX;
  for (let other = first; other < end; other += 4) {
    let dx = f32x4.sub(ownX, v128.load(xs + (other << 2)));
    let dy = f32x4.sub(ownY, v128.load(ys + (other << 2)));
    const radius = v128.load(radii + (other << 2));
    const reach = f32x4.add(ownRadius, radius);
    let squared = squaredLengths(dx, dy);
    const overlaps = v128.and(f32x4.lt(squared, f32x4.mul(reach, reach)), firstLanes(end - other));
    const coincide = v128.and(f32x4.le(squared, f32x4.splat(SAME_POINT)), overlaps);
    if (v128.any_true(coincide)) {
      const bits = partingBits(index, i32x4.add(i32x4.splat(other), i32x4(0, 1, 2, 3)));
      const tiny = f32x4.splat(PARTING_STEP);
      dx = v128.bitselect(f32x4.mul(f32x4.convert_i32x4_s(i32x4.shr_s(i32x4.shl(bits, 16), 16)), tiny), dx, coincide);
      dy = v128.bitselect(f32x4.mul(f32x4.convert_i32x4_s(i32x4.shr_s(bits, 16)), tiny), dy, coincide);
      squared = squaredLengths(dx, dy);
    }
    const scale = f32x4.sub(f32x4.div(reach, f32x4.sqrt(squared)), f32x4.splat(1));
    let pushX = v128.and(f32x4.mul(dx, scale), overlaps);
    let pushY = v128.and(f32x4.mul(dy, scale), overlaps);
    if (pass.byMass) {
      // Of twice the push, each takes the other's share of their mass.
      const mass = f32x4.mul(radius, radius);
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
    const theirs = pushes + (other << 3);
    v128.store(theirs, f32x4.sub(v128.load(theirs), v128.shuffle<u32>(pushX, pushY, 0, 4, 1, 5)));
    v128.store(theirs, f32x4.sub(v128.load(theirs, 16), v128.shuffle<u32>(pushX, pushY, 2, 6, 3, 7)), 16);
    found = i32x4.add(found, overlaps);
  }
  const own = pushes + (index << 3);
  store<f32>(own, load<f32>(own) + sumOf(sumX));
  store<f32>(own, load<f32>(own, 4) + sumOf(sumY), 4);
  return found;
}

/**
 * Whether a body touches any of the four entries from `first` on.
 * @inline
 */
function touchesFour(xs: usize, ys: usize, radii: usize, index: i32, first: i32): bool {
  const dx = f32x4.sub(v128.load32_splat(xs + (index << 2)), v128.load(xs + (first << 2)));
  const dy = f32x4.sub(v128.load32_splat(ys + (index << 2)), v128.load(ys + (first << 2)));
  const reach = f32x4.add(v128.load32_splat(radii + (index << 2)), v128.load(radii + (first << 2)));
  return v128.any_true(f32x4.lt(squaredLengths(dx, dy), f32x4.mul(reach, reach)));
}

/** Pushes a body apart from a run of any length. Returns 1 if it left some out, because it had found enough overlaps. */
function pushRun(pass: Pass, index: i32, first: i32, end: i32): i32 {
  for (let found = 0; first < end; first += MAX_OVERLAPS) {
    if (found >= MAX_OVERLAPS) {
      put<i32>(pass.cell, index, -1);
      return 1;
    }
    while (first + 4 < end && !touchesFour(pass.x, pass.y, pass.radius, index, first)) first += 4;
    found -= <i32>sumOf(f32x4.convert_i32x4_s(pushFew(pass, index, first, min(first + MAX_OVERLAPS, end))));
  }
  return 0;
}

/** Pushes a body apart from its five cells one at a time. It is for a body so near the end of the table that its neighbours' cells wrap to the start. */
function pushWrappedRuns(pass: Pass, level: Level, index: i32): i32 {
  for (let step = 0, cell = get<i32>(pass.cell, index); step < 5; step++) {
    const other = (cell + (step < 2 ? step : level.stride + step - 3)) & level.mask;
    const first = step == 0 ? index + 1 : get<i32>(level.cells, other);
    if (pushRun(pass, index, first, get<i32>(level.cells, other + 1))) return 1;
  }
  return 0;
}

/** Copies some entries into one array for each value, so that four neighbours are one load. */
function spreadEntries(first: i32, end: i32, pass: Pass, level: Level, entries: usize): void {
  const cellsPerPixel = f32x4.splat(level.cellsPerPixel);
  const stride = i32x4.splat(level.stride);
  const mask = i32x4.splat(level.mask);
  const step = pass.y - pass.x;
  for (let index = first; index < end; index += 4) {
    const from = entries + (index << 4);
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
function listCandidates(first: i32, end: i32, pass: Pass, level: Level, isBelow: bool, candidates: usize): i32 {
  const starts = level.cells + (isBelow ? (level.stride - 1) << 2 : 0);
  const xs = pass.x;
  const ys = pass.y;
  const radii = pass.radius;
  const cells = pass.cell;
  let listed = 0;
  for (let index = first; index < end; index++) {
    const cell = starts + (get<u32>(cells, index) << 2);
    const start = isBelow ? load<i32>(cell) : index + 1;
    const length = (isBelow ? load<i32>(cell, 12) : load<i32>(cell, 8)) - start;
    put<i32>(candidates, listed, index);
    listed += i32(touchesFour(xs, ys, radii, index, start)) | i32(length > 4);
  }
  return listed;
}

/** Each body of a band looks at the rest of its cell and the next cell, and at the three cells below. Returns how many are in a pile. */
function separateBand(first: i32, end: i32, local: usize, pass: Pass, level: Level): i32 {
  const cells = level.cells;
  const beside = local + Local.own;
  const below = beside + BAND * 4;
  const besideCount = listCandidates(first, end, pass, level, false, beside);
  const belowCount = listCandidates(first, end, pass, level, true, below);
  let piled = 0;
  for (let at = 0; at < besideCount; at++) {
    const index = get<i32>(beside, at);
    const stop = get<i32>(cells, get<i32>(pass.cell, index) + 2);
    if (stop - index - 1 > MAX_OVERLAPS) piled += pushRun(pass, index, index + 1, stop);
    else pushFew(pass, index, index + 1, stop);
  }
  for (let at = 0; at < belowCount; at++) {
    const index = get<i32>(below, at);
    const cell = get<i32>(pass.cell, index);
    if (cell < 0) continue;
    const start = get<i32>(cells, cell + level.stride - 1);
    const stop = get<i32>(cells, cell + level.stride + 2);
    if (stop - start > MAX_OVERLAPS) piled += pushRun(pass, index, start, stop);
    else pushFew(pass, index, start, stop);
  }
  return piled;
}

/** Meets each pair once, and returns how many bodies are in a pile. Scratch: 16 bytes for each entry up to the level's last, and 160. */
export function separateLevel(
  local: usize,
  level: Level,
  entries: usize,
  pushes: usize,
  byMass: bool,
  scratch: usize,
): i32 {
  const pass = changetype<Pass>(scratch);
  const bytes = (level.end + 8) << 2;
  pass.pushes = pushes;
  pass.x = scratch + 32;
  pass.y = pass.x + bytes;
  pass.radius = pass.y + bytes;
  pass.cell = pass.radius + bytes;
  pass.byMass = byMass;
  spreadEntries(level.first, level.end, pass, level, entries);

  const wrapped = get<i32>(level.cells, level.mask - level.stride);
  let piled = 0;
  for (let first = level.first; first < wrapped; first += BAND)
    piled += separateBand(first, min(first + BAND, wrapped), local, pass, level);
  for (let index = wrapped; index < level.end; index++) piled += pushWrappedRuns(pass, level, index);
  return piled;
}
