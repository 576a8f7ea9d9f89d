// Separation among bodies of like size, which is most of a crowd's tick. It is the half-shell method over a cell list: each
// body looks at half of its neighbouring cells, so each pair is met once. It tests four neighbours at a time.
//
// Most bodies touch nothing, and a branch on each neighbour would be guessed wrong all the time. So a first pass with
// no branches lists the bodies that may touch something, and only those are looked at again.
//
// A body adds to its own push, and to those of the entries up to one row of cells further on.
import { firstLanes, get, put, squaredLengths, storeTransposed, sumOf } from '../../memory/kernels/access';
import { Local } from '../../memory/layout';
import { MAX_OVERLAPS } from '../../broadphase/layout';
import { cellsOf, Grid, Level, levelOf } from '../../broadphase/kernels/grid';

/** Two bodies whose squared distance is below this are on one point. */
export const SAME_POINT: f32 = 1e-12;
/** Such a pair is taken to be this many pixels apart, times a 16-bit number: enough for a direction, and no distance. */
export const PARTING_STEP: f32 = 1e-10;

/** The most entries in a batch. Its two lists of candidates fit a thread's own block. */
const BATCH = 768;

/** @unmanaged */
export class Pass {
  pushes: usize = 0;
  // These hold the entries again, in one array for each value.
  x: usize = 0;
  y: usize = 0;
  radius: usize = 0;
  cell: usize = 0;
  /** The root of each one's mass, or 0 if mass does not count. */
  weight: usize = 0;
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
function pushFew(
  xs: usize,
  ys: usize,
  radii: usize,
  pushes: usize,
  weights: usize,
  index: i32,
  first: i32,
  end: i32,
): v128 {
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
    if (weights) {
      // Of twice the push, each takes the other's share of their mass.
      const mass = f32x4.mul(v128.load(weights + (other << 2)), v128.load(weights + (other << 2)));
      const ownWeight = v128.load32_splat(weights + (index << 2));
      const share = v128.and(
        f32x4.div(f32x4.add(mass, mass), f32x4.add(mass, f32x4.mul(ownWeight, ownWeight))),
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
  const halves = f32x4.add(v128.shuffle<u32>(sumX, sumY, 0, 4, 1, 5), v128.shuffle<u32>(sumX, sumY, 2, 6, 3, 7));
  const sums = f32x4.add(halves, v128.shuffle<u64>(halves, halves, 1, 1));
  v128.store64_lane(own, f32x4.add(v128.load64_zero(own), sums), 0);
  return found;
}

/** @inline */
function areTouching(x: v128, y: v128, radius: v128, xs: usize, ys: usize, radii: usize): v128 {
  const reach = f32x4.add(radius, v128.load(radii));
  return f32x4.lt(squaredLengths(f32x4.sub(x, v128.load(xs)), f32x4.sub(y, v128.load(ys))), f32x4.mul(reach, reach));
}

/**
 * Whether a body touches any of the four entries from `first` on.
 * @inline
 */
function touchesFour(xs: usize, ys: usize, radii: usize, index: i32, first: i32): bool {
  const own = <usize>(index << 2);
  const at = <usize>(first << 2);
  const radius = v128.load32_splat(radii + own);
  return v128.any_true(
    areTouching(v128.load32_splat(xs + own), v128.load32_splat(ys + own), radius, xs + at, ys + at, radii + at),
  );
}

/** Pushes a body apart from a run of any length. Returns 1 if it left some out, because it had found enough overlaps. */
function pushRun(pass: Pass, index: i32, first: i32, end: i32): i32 {
  for (let found = 0; first < end; first += MAX_OVERLAPS) {
    if (found >= MAX_OVERLAPS) return 1;
    while (first + 4 < end && !touchesFour(pass.x, pass.y, pass.radius, index, first)) first += 4;
    found -= <i32>(
      sumOf(
        f32x4.convert_i32x4_s(
          pushFew(pass.x, pass.y, pass.radius, pass.pushes, pass.weight, index, first, min(first + MAX_OVERLAPS, end)),
        ),
      )
    );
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

/** Copies some entries, from a multiple of 4 on, into one array for each value, so that four neighbours are one load. */
export function spreadEntries(first: i32, end: i32, pass: Pass, grid: Grid): void {
  const xs = pass.x;
  const step = pass.y - xs;
  const entries = grid.entries;
  // Four that lie in two levels are written for both, so the later level keeps its own lanes.
  for (let number = grid.levels - 1; number >= 0; number--) {
    const level = levelOf(grid, number);
    const cellsPerPixel = f32x4.splat(level.cellsPerPixel);
    const stride = i32x4.splat(level.stride);
    const mask = i32x4.splat(level.mask);
    for (let index = max(first, level.first & ~3), last = min(end, level.end); index < last; index += 4) {
      const from = entries + (index << 4);
      const to = xs + (index << 2);
      const later = v128.load(to + step * 3);
      storeTransposed(to, step, v128.load(from), v128.load(from, 16), v128.load(from, 32), v128.load(from, 48));
      let cells = cellsOf(v128.load(to), v128.load(to + step), cellsPerPixel, stride, mask);
      if (index + 4 > last) cells = v128.bitselect(cells, later, firstLanes(last - index));
      v128.store(to + step * 3, cells);
    }
  }
}

/**
 * Lists the bodies that need a closer look at the rest of their cell and the next, and returns how many. Four bodies at a time
 * are tested against the three entries after each, whether or not those lie there: a needless look costs only time.
 * @inline
 */
function listBeside(first: i32, end: i32, pass: Pass, candidates: usize): i32 {
  const xs = pass.x;
  const ys = pass.y;
  const radii = pass.radius;
  const cells = pass.cell;
  let listed = 0;
  for (let start = first; start < end; start += 32) {
    let near = 0;
    for (let index = start; index < min(start + 32, end); index += 4) {
      const at = <usize>(index << 2);
      const x = v128.load(xs + at);
      const y = v128.load(ys + at);
      const radius = v128.load(radii + at);
      const touches = v128.or(
        v128.or(
          areTouching(x, y, radius, xs + at + 4, ys + at + 4, radii + at + 4),
          areTouching(x, y, radius, xs + at + 8, ys + at + 8, radii + at + 8),
        ),
        areTouching(x, y, radius, xs + at + 12, ys + at + 12, radii + at + 12),
      );
      const isLong = i32x4.le_u(i32x4.sub(v128.load(cells + at, 16), v128.load(cells + at)), i32x4.splat(1));
      near |= i32x4.bitmask(v128.and(v128.or(touches, isLong), firstLanes(end - index))) << (index - start);
    }
    for (; near; near &= near - 1) put<i32>(candidates, listed++, start + ctz(near));
  }
  return listed;
}

/**
 * The same for the three cells below, of which it tests the first four entries.
 * @inline
 */
function listBelow(first: i32, end: i32, pass: Pass, level: Level, candidates: usize): i32 {
  const starts = level.cells + ((level.stride - 1) << 2);
  const xs = pass.x;
  const ys = pass.y;
  const radii = pass.radius;
  const cells = pass.cell;
  let listed = 0;
  for (let index = first; index < end; index++) {
    const cell = starts + (get<u32>(cells, index) << 2);
    const start = load<i32>(cell);
    put<i32>(candidates, listed, index);
    listed += i32(touchesFour(xs, ys, radii, index, start)) | i32(load<i32>(cell, 12) - start > 4);
  }
  return listed;
}

/** Each body of a batch looks at the rest of its cell and the next cell, and at the three cells below. Returns how many are in a pile. */
function separateBatch(first: i32, end: i32, local: usize, pass: Pass, level: Level): i32 {
  const xs = pass.x;
  const ys = pass.y;
  const radii = pass.radius;
  const ownCells = pass.cell;
  const pushes = pass.pushes;
  const weights = pass.weight;
  const cells = level.cells;
  const cellsBelow = cells + ((level.stride - 1) << 2);
  const beside = local + Local.own;
  const below = beside + BATCH * 4;
  const besideCount = listBeside(first, end, pass, beside);
  const belowCount = listBelow(first, end, pass, level, below);
  let piled = 0;
  for (let at = 0; at < besideCount; at++) {
    const index = get<i32>(beside, at);
    const stop = get<i32>(cells, get<i32>(ownCells, index) + 2);
    if (stop - index - 1 <= MAX_OVERLAPS) pushFew(xs, ys, radii, pushes, weights, index, index + 1, stop);
    else if (pushRun(pass, index, index + 1, stop)) put<i32>(beside, piled++, index);
  }
  // The list now begins with those that were found in a pile, which look no further.
  for (let at = 0, passed = 0, found = piled; at < belowCount; at++) {
    const index = get<i32>(below, at);
    while (passed < found && get<i32>(beside, passed) < index) passed++;
    if (passed < found && get<i32>(beside, passed) == index) continue;
    const cell = cellsBelow + (get<i32>(ownCells, index) << 2);
    const start = load<i32>(cell);
    const stop = load<i32>(cell, 12);
    if (stop - start > MAX_OVERLAPS) piled += pushRun(pass, index, start, stop);
    else pushFew(xs, ys, radii, pushes, weights, index, start, stop);
  }
  return piled;
}

/** Meets each pair of which the first is among some of a level's entries, and returns how many bodies are in a pile. */
export function separateWithin(first: i32, end: i32, local: usize, pass: Pass, level: Level): i32 {
  const wrapped = min(max(get<i32>(level.cells, level.mask - level.stride), first), end);
  let piled = 0;
  for (let start = first; start < wrapped; start += BATCH)
    piled += separateBatch(start, min(start + BATCH, wrapped), local, pass, level);
  for (let index = wrapped; index < end; index++) piled += pushWrappedRuns(pass, level, index);
  return piled;
}
