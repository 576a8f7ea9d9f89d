// Finding a grid's cells, and marking its chunks.
import { addressIn, put, readValue, ValueType, writeValue } from '../../kernels/index';
import { CHUNK, CHUNK_BITS, GridWord, REACH } from '../layout';

/** @inline */
export function countIn(grid: usize, word: GridWord): i32 {
  return <i32>addressIn(grid, word);
}

/** @inline */
export function typeOf(grid: usize): ValueType {
  return <ValueType>addressIn(grid, GridWord.type);
}

/** @inline */
export function addressOf(grid: usize, column: i32, row: i32): usize {
  return (
    addressIn(grid, GridWord.values) +
    ((row * countIn(grid, GridWord.columns) + column) << countIn(grid, GridWord.shift))
  );
}

/** @inline */
export function valueIn(grid: usize, place: i32): f64 {
  return inline.always(readValue(addressIn(grid, GridWord.values), typeOf(grid), place));
}

/** @inline */
export function setValue(grid: usize, place: i32, value: f64): void {
  inline.always(writeValue(addressIn(grid, GridWord.values), typeOf(grid), place, value));
}

/** @inline */
export function wrapped(line: i32, lines: i32): i32 {
  return <u32>line < <u32>lines ? line : ((line % lines) + lines) % lines;
}

/**
 * A chunk's first column. The next three give its first row, the bytes of one of its rows, and their number.
 * @inline
 */
export function leftOf(grid: usize, chunk: i32): i32 {
  return (chunk % countIn(grid, GridWord.across)) << CHUNK_BITS;
}

/** @inline */
export function topOf(grid: usize, chunk: i32): i32 {
  return (chunk / countIn(grid, GridWord.across)) << CHUNK_BITS;
}

/** @inline */
export function rowBytesOf(grid: usize, chunk: i32): i32 {
  return min(CHUNK, countIn(grid, GridWord.columns) - leftOf(grid, chunk)) << countIn(grid, GridWord.shift);
}

/** @inline */
export function rowsOf(grid: usize, chunk: i32): i32 {
  return min(CHUNK, countIn(grid, GridWord.rows) - topOf(grid, chunk));
}

/**
 * Whether a value is marked: from `least` to `most`, or with `isNot` outside that.
 * @inline
 */
export function isMarked(value: f64, least: f64, most: f64, isNot: bool): bool {
  return (value >= least && value <= most) != isNot;
}

/** Writes a byte for each chunk that has any cell of a box, which may reach past the edges. Threads that meet write the same. */
export function markBox(grid: usize, table: GridWord, value: u8, left: i32, top: i32, right: i32, bottom: i32): void {
  const columns = countIn(grid, GridWord.columns);
  const rows = countIn(grid, GridWord.rows);
  if (!countIn(grid, GridWord.wraps)) {
    left = max(left, 0);
    top = max(top, 0);
    right = min(right, columns);
    bottom = min(bottom, rows);
  }
  for (let row = top; row < bottom; row += stepToNextChunk(row, rows))
    for (let column = left; column < right; column += stepToNextChunk(column, columns))
      put<u8>(addressIn(grid, table), chunkAt(grid, column, row), value);
}

function stepToNextChunk(line: i32, lines: i32): i32 {
  const own = wrapped(line, lines);
  return min(((own >> CHUNK_BITS) + 1) << CHUNK_BITS, lines) - own;
}

/** Wakes the rules for a change anywhere in a chunk. */
export function wakeAround(grid: usize, chunk: i32): void {
  const left = leftOf(grid, chunk);
  const top = topOf(grid, chunk);
  const right = min(left + CHUNK, countIn(grid, GridWord.columns));
  const bottom = min(top + CHUNK, countIn(grid, GridWord.rows));
  markBox(grid, GridWord.awake, 0xff, left - REACH, top - REACH, right + REACH, bottom + REACH);
}

/**
 * In a shared memory, some engines make `memory.copy` go word by word.
 * @inline
 */
export function copyBytes(to: usize, from: usize, bytes: i32): void {
  let at = 0;
  for (; at + 16 <= bytes; at += 16) v128.store(to + at, v128.load(from + at));
  for (; at < bytes; at++) store<u8>(to + at, load<u8>(from + at));
}

/** Notes a write by anything but a rule. It wakes as much as finding the change later by its digest would. */
export function touchChunk(grid: usize, chunk: i32): void {
  put<u8>(addressIn(grid, GridWord.touched), chunk, 1);
  wakeAround(grid, chunk);
}

/** The same for all the chunks that have any cell of a box. */
export function touchBox(grid: usize, left: i32, top: i32, right: i32, bottom: i32): void {
  const columns = countIn(grid, GridWord.columns);
  const rows = countIn(grid, GridWord.rows);
  for (let row = top; row < bottom; row += stepToNextChunk(row, rows))
    for (let column = left; column < right; column += stepToNextChunk(column, columns))
      touchChunk(grid, chunkAt(grid, column, row));
}

/** @inline */
function chunkAt(grid: usize, column: i32, row: i32): i32 {
  const line = wrapped(row, countIn(grid, GridWord.rows)) >> CHUNK_BITS;
  return line * countIn(grid, GridWord.across) + (wrapped(column, countIn(grid, GridWord.columns)) >> CHUNK_BITS);
}

/** Sets one cell, which lies in the grid, and notes that if it has changed. */
export function setCell(grid: usize, column: i32, row: i32, value: f64): void {
  const place = row * countIn(grid, GridWord.columns) + column;
  if (valueIn(grid, place) == value) return;
  setValue(grid, place, value);
  touchChunk(grid, chunkAt(grid, column, row));
}
