// Connected areas, by union-find. A cell's parent never comes after it, so each area's root is its first cell, however the work is
// cut. Bands of rows are joined each by itself, then one thread joins the seams, and then the bands number their roots.
import { get, put } from '../../kernels/index';
import { CHUNK, CHUNK_BITS, GridWord } from '../layout';
import { countIn, isMarked, setValue, valueIn } from './cells';

/** A cell that is not marked has this as its parent. A numbered root has this less its number. */
const UNMARKED = -1;

/** @inline */
function startOf(grid: usize, band: i32): i32 {
  return min(band << CHUNK_BITS, countIn(grid, GridWord.rows)) * countIn(grid, GridWord.columns);
}

function rootOf(parents: usize, place: i32): i32 {
  for (let parent = get<i32>(parents, place); parent != place; parent = get<i32>(parents, place)) {
    put<i32>(parents, place, get<i32>(parents, parent));
    place = get<i32>(parents, place);
  }
  return place;
}

/** @inline */
function join(parents: usize, one: i32, other: i32): void {
  if (get<i32>(parents, one) == UNMARKED || get<i32>(parents, other) == UNMARKED) return;
  const a = rootOf(parents, one);
  const b = rootOf(parents, other);
  put<i32>(parents, max(a, b), min(a, b));
}

export function joinBands(
  first: i32,
  end: i32,
  local: usize,
  source: usize,
  parents: usize,
  least: f64,
  most: f64,
  isNot: bool,
): void {
  const columns = countIn(source, GridWord.columns);
  for (let band = first; band < end; band++)
    for (let start = startOf(source, band), top = start; start < startOf(source, band + 1); start += columns) {
      for (let place = start; place < start + columns; place++) {
        put<i32>(parents, place, isMarked(valueIn(source, place), least, most, isNot) ? place : UNMARKED);
        if (place > start) join(parents, place, place - 1);
        if (start > top) join(parents, place, place - columns);
      }
      if (countIn(source, GridWord.wraps)) join(parents, start, start + columns - 1);
    }
}

export function joinSeams(grid: usize, parents: usize): void {
  const columns = countIn(grid, GridWord.columns);
  const rows = countIn(grid, GridWord.rows);
  for (let row = countIn(grid, GridWord.wraps) ? 0 : CHUNK; row < rows; row += CHUNK)
    for (let column = 0; column < columns; column++)
      join(parents, row * columns + column, ((row || rows) - 1) * columns + column);
}

export function countRoots(first: i32, end: i32, local: usize, grid: usize, parents: usize, counts: usize): void {
  for (let band = first; band < end; band++) {
    let count = 0;
    for (let place = startOf(grid, band), last = startOf(grid, band + 1); place < last; place++)
      count += i32(get<i32>(parents, place) == place);
    put<i32>(counts, band, count);
  }
}

/** `counts` has the roots before each band. */
export function numberRoots(first: i32, end: i32, local: usize, grid: usize, parents: usize, counts: usize): void {
  for (let band = first; band < end; band++)
    for (
      let place = startOf(grid, band), last = startOf(grid, band + 1), number = get<i32>(counts, band);
      place < last;
      place++
    )
      if (get<i32>(parents, place) == place) put<i32>(parents, place, UNMARKED - ++number);
}

export function writeAreas(first: i32, end: i32, local: usize, grid: usize, parents: usize): void {
  for (let place = startOf(grid, first), last = startOf(grid, end); place < last; place++) {
    let parent = get<i32>(parents, place);
    while (parent >= 0) parent = get<i32>(parents, parent);
    setValue(grid, place, UNMARKED - parent);
  }
}

export function countMarks(first: i32, end: i32, local: usize, grid: usize, least: f64, most: f64, isNot: bool): i32 {
  let count = 0;
  for (let place = first; place < end; place++) count += i32(isMarked(valueIn(grid, place), least, most, isNot));
  return count;
}
