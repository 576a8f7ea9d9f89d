// A rule never sees the grid itself. A part of it is copied, with a margin, into two buffers of the thread's own: one as it was, and
// one to change. What differs afterwards is copied back. So edges need no test, and a write that is out of bounds is found.
import { addressIn } from '../../kernels/index';
import { GridWord, MARGIN, Outcome, REACH, STRIDE } from '../layout';
import {
  addressOf,
  copyBytes,
  countIn,
  leftOf,
  markBox,
  rowBytesOf,
  rowsOf,
  topOf,
  touchChunk,
  wrapped,
} from './cells';

/** @inline */
function bufferBytes(grid: usize): i32 {
  return (STRIDE * STRIDE) << countIn(grid, GridWord.shift);
}

/** Copies between a row of a buffer and the grid's `values`, round the edges of one that wraps. It passes over what lies beyond a closed edge. */
function copyRow(grid: usize, values: usize, line: usize, left: i32, right: i32, row: i32, isBack: bool): void {
  const columns = countIn(grid, GridWord.columns);
  const shift = countIn(grid, GridWord.shift);
  const wraps = countIn(grid, GridWord.wraps) != 0;
  if (!wraps && <u32>row >= <u32>countIn(grid, GridWord.rows)) return;
  const start = values + ((wrapped(row, countIn(grid, GridWord.rows)) * columns) << shift);
  for (let column = wraps ? left : max(left, 0), end = wraps ? right : min(right, columns); column < end;) {
    const own = wrapped(column, columns);
    const cells = min(end - column, columns - own);
    const inGrid = start + (own << shift);
    const inLine = line + ((column - left) << shift);
    copyBytes(isBack ? inGrid : inLine, isBack ? inLine : inGrid, cells << shift);
    column += cells;
  }
}

/** Fills both buffers whole, so that nothing which an earlier part left there can be read. */
export function openPart(grid: usize, old: usize, left: i32, top: i32): void {
  const step = STRIDE << countIn(grid, GridWord.shift);
  const bytes = bufferBytes(grid);
  left -= MARGIN;
  top -= MARGIN;
  if (
    left >= 0 &&
    top >= 0 &&
    left + STRIDE <= countIn(grid, GridWord.columns) &&
    top + STRIDE <= countIn(grid, GridWord.rows)
  ) {
    for (let row = 0; row < STRIDE; row++)
      for (
        let from = addressOf(grid, left, top + row), to = old + row * step, end = to + step;
        to < end;
        from += 32, to += 32
      ) {
        const one = v128.load(from);
        const two = v128.load(from, 16);
        v128.store(to, one);
        v128.store(to, two, 16);
        v128.store(to + bytes, one);
        v128.store(to + bytes, two, 16);
      }
    return;
  }
  for (let at = 0; at < bytes; at += 16) v128.store(old + at, v128.load(grid, GridWord.outside * 4));
  for (let row = 0; row < STRIDE; row++)
    copyRow(grid, addressIn(grid, GridWord.values), old + row * step, left, left + STRIDE, top + row, false);
  copyBytes(old + bytes, old, bytes);
}

/**
 * Copies what has changed back, and marks its chunks. With a `spare` copy of the grid, the whole part goes there, and no cell outside the
 * part may have changed. Without one, the cells within `REACH` of the part may have changed too.
 */
export function closePart(
  grid: usize,
  old: usize,
  left: i32,
  top: i32,
  right: i32,
  bottom: i32,
  spare: usize,
): Outcome {
  const shift = countIn(grid, GridWord.shift);
  const step = STRIDE << shift;
  const next = old + bufferBytes(grid);
  let firstByte = step;
  let lastByte = -1;
  let firstRow = STRIDE;
  let lastRow = -1;
  for (let row = 0; row < STRIDE; row++) {
    let any = i32x4.splat(0);
    for (let at = row * step; at < (row + 1) * step; at += 32)
      any = v128.or(
        any,
        v128.or(
          v128.xor(v128.load(old + at), v128.load(next + at)),
          v128.xor(v128.load(old + at, 16), v128.load(next + at, 16)),
        ),
      );
    if (!v128.any_true(any)) continue;
    firstRow = min(firstRow, row);
    lastRow = row;
    for (let at = 0; at < step; at += 16) {
      if (at >= firstByte && at + 15 <= lastByte) continue;
      const differs = i8x16.bitmask(i8x16.ne(v128.load(old + row * step + at), v128.load(next + row * step + at)));
      if (differs) firstByte = min(firstByte, at + ctz(differs));
      if (differs) lastByte = max(lastByte, at + 31 - clz(differs));
    }
  }
  if (lastRow < 0) return Outcome.none;

  const fromColumn = left - MARGIN + (firstByte >> shift);
  const toColumn = left - MARGIN + (lastByte >> shift) + 1;
  const fromRow = top - MARGIN + firstRow;
  const toRow = top - MARGIN + lastRow + 1;
  const reach = spare ? 0 : REACH;
  if (fromColumn < left - reach || fromRow < top - reach || toColumn > right + reach || toRow > bottom + reach)
    return Outcome.beyondReach;
  const isInside =
    fromColumn >= 0 &&
    fromRow >= 0 &&
    toColumn <= countIn(grid, GridWord.columns) &&
    toRow <= countIn(grid, GridWord.rows);
  if (!isInside && !countIn(grid, GridWord.wraps)) return Outcome.beyondEdge;
  const start = spare ? left : fromColumn;
  for (let row = spare ? top : fromRow, end = spare ? bottom : toRow; row < end; row++) {
    const line = next + (row - top + MARGIN) * step + ((start - left + MARGIN) << shift);
    copyRow(grid, spare || addressIn(grid, GridWord.values), line, start, spare ? right : toColumn, row, true);
  }
  if (spare) return Outcome.changed;
  markBox(grid, GridWord.touched, 1, fromColumn, fromRow, toColumn, toRow);
  markBox(grid, GridWord.awake, 0xff, fromColumn - REACH, fromRow - REACH, toColumn + REACH, toRow + REACH);
  return Outcome.changed;
}

/** Copies the chunks that have a byte in `changed` from the spare copy to the grid. */
export function takeSpare(first: i32, end: i32, local: usize, grid: usize, spare: usize, changed: usize): void {
  const values = addressIn(grid, GridWord.values);
  for (let chunk = first; chunk < end; chunk++) {
    if (!load<u8>(changed + chunk)) continue;
    const left = leftOf(grid, chunk);
    const bytes = rowBytesOf(grid, chunk);
    for (let row = topOf(grid, chunk), bottom = row + rowsOf(grid, chunk); row < bottom; row++)
      copyBytes(addressOf(grid, left, row), addressOf(grid, left, row) - values + spare, bytes);
    touchChunk(grid, chunk);
  }
}

/** Has the rules run in a box again. */
export function wakeBox(grid: usize, left: i32, top: i32, right: i32, bottom: i32): void {
  markBox(grid, GridWord.awake, 0xff, left, top, right, bottom);
}
