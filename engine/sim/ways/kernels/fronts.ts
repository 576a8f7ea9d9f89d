// The costs between gates, by nested dissection in the (min, +) algebra, as in customizable contraction hierarchies. Each area
// of the dissection has a dense matrix over its front. A search goes from the goal up to the whole map and down to one sector,
// with one product of a vector and a matrix for each area on the way. So it costs the same wherever the two lie, and has no queue.
import { addressIn, get, put } from '../../memory/kernels/access';
import { FrontWord } from '../layout';

/** @inline */
function countIn(front: usize, word: FrontWord): i32 {
  return <i32>addressIn(front, word);
}

function fillEndless(floats: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) v128.store(floats + at, f32x4.splat(Infinity));
}

/**
 * Floats that are not negative are in the order of their bits, and those take one instruction to compare.
 * @inline
 */
function lower(least: v128, cost: v128, more: v128): v128 {
  return i32x4.min_s(least, f32x4.add(cost, more));
}

/**
 * Lowers a vector's costs from `from` to `to` by the ways from the gates `first` to `end` of `sources`. It takes 16 at a time, so it may
 * also lower some beside those, which is never wrong.
 */
function multiply(front: usize, sources: usize, first: i32, end: i32, vector: usize, from: i32, to: i32): void {
  const pitch = addressIn(front, FrontWord.pitch);
  const rows = addressIn(front, FrontWord.matrix) + first * pitch;
  for (let at = (<usize>(from & ~15)) << 2; at < <usize>(to << 2); at += 64) {
    let a = v128.load(vector + at);
    let b = v128.load(vector + at, 16);
    let c = v128.load(vector + at, 32);
    let d = v128.load(vector + at, 48);
    for (let gate = first, row = rows + at; gate < end; gate++, row += pitch) {
      const cost = v128.load32_splat(sources + (gate << 2));
      d = lower(d, cost, v128.load(row, 48));
      c = lower(c, cost, v128.load(row, 32));
      b = lower(b, cost, v128.load(row, 16));
      a = lower(a, cost, v128.load(row));
    }
    v128.store(vector + at, a);
    v128.store(vector + at, b, 16);
    v128.store(vector + at, c, 32);
    v128.store(vector + at, d, 48);
  }
}

/** Floyd and Warshall's algorithm, through a front's first `pivots` gates. */
export function closeFront(front: usize, pivots: i32): void {
  const matrix = addressIn(front, FrontWord.matrix);
  const pitch = addressIn(front, FrontWord.pitch);
  const end = matrix + countIn(front, FrontWord.size) * pitch;
  for (let pivot = 0; pivot < pivots; pivot++)
    for (let row = matrix, through = matrix + pivot * pitch; row < end; row += pitch) {
      if (get<f32>(row, pivot) == Infinity) continue;
      const cost = v128.load32_splat(row + (pivot << 2));
      for (let at: usize = 0; at < pitch; at += 32) {
        v128.store(row + at, lower(v128.load(row + at), cost, v128.load(through + at)));
        v128.store(row + at, lower(v128.load(row + at, 16), cost, v128.load(through + at, 16)), 16);
      }
    }
}

/** Lowers a vector over the parent's front by one over a child's rim. */
function scatter(child: usize, from: usize, to: usize): void {
  const inner = countIn(child, FrontWord.inner);
  const places = addressIn(child, FrontWord.places);
  for (let gate = inner, end = countIn(child, FrontWord.size); gate < end; gate++) {
    const place = get<i32>(places, gate - inner);
    put<i32>(to, place, min(get<i32>(to, place), get<i32>(from, gate)));
  }
}

/** Fills a front's matrix from those of its two halves. */
export function gatherFront(front: usize): void {
  const matrix = addressIn(front, FrontWord.matrix);
  const pitch = addressIn(front, FrontWord.pitch);
  fillEndless(matrix, countIn(front, FrontWord.size) * pitch);
  for (let half = FrontWord.first; half <= FrontWord.second; half++) {
    const child = addressIn(front, half);
    const inner = countIn(child, FrontWord.inner);
    for (let gate = inner; gate < countIn(child, FrontWord.size); gate++)
      scatter(
        child,
        addressIn(child, FrontWord.matrix) + gate * addressIn(child, FrontWord.pitch),
        matrix + get<i32>(addressIn(child, FrontWord.places), gate - inner) * pitch,
      );
  }
}

/** Notes that a sector holds a part of the goal of a search. Returns the address of its gates' costs, for the caller to lower. */
export function seedFront(sector: usize, search: i32): usize {
  for (let front = sector; front && countIn(front, FrontWord.withinFor) != search;) {
    put<i32>(front, FrontWord.withinFor, search);
    fillEndless(addressIn(front, FrontWord.within), addressIn(front, FrontWord.pitch));
    front = addressIn(front, FrontWord.parent);
  }
  return addressIn(sector, FrontWord.within);
}

/** Works out `within` on the rim of an area that was seeded, and for all such areas in it. */
export function spreadSeeds(front: usize, search: i32): void {
  const within = addressIn(front, FrontWord.within);
  const size = countIn(front, FrontWord.size);
  const isSector = addressIn(front, FrontWord.first) == 0;
  for (let half = FrontWord.first; !isSector && half <= FrontWord.second; half++) {
    const child = addressIn(front, half);
    if (countIn(child, FrontWord.withinFor) != search) continue;
    spreadSeeds(child, search);
    scatter(child, addressIn(child, FrontWord.within), within);
  }
  const inner = countIn(front, FrontWord.inner);
  if (inner < size) multiply(front, within, 0, isSector ? size : inner, within, inner, size);
}

/** Returns the address of the costs from an area's gates to the goal of a search, by any way. */
export function solveFront(front: usize, search: i32): usize {
  const anyWay = addressIn(front, FrontWord.anyWay);
  if (countIn(front, FrontWord.anyWayFor) == search) return anyWay;
  put<i32>(front, FrontWord.anyWayFor, search);
  const inner = countIn(front, FrontWord.inner);
  const size = countIn(front, FrontWord.size);
  fillEndless(anyWay, addressIn(front, FrontWord.pitch));
  const outer = inner < size ? solveFront(addressIn(front, FrontWord.parent), search) : 0;
  const places = addressIn(front, FrontWord.places);
  for (let gate = inner; gate < size; gate++) put<f32>(anyWay, gate, get<f32>(outer, get<i32>(places, gate - inner)));
  multiply(front, anyWay, inner, size, anyWay, 0, inner);
  // Seeds of another region add only endless costs. No sum feeds another, so they change no rounding either.
  if (countIn(front, FrontWord.withinFor) == search)
    multiply(front, addressIn(front, FrontWord.within), 0, inner, anyWay, 0, inner);
  return anyWay;
}
