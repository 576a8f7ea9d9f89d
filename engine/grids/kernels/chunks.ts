// Whole chunks: their digests, their copies for checkpoints, and their levels for the picture. Each writes only its own chunk's.
import { addressIn, get, put, scramble, ValueType } from '../../kernels/index';
import { CHUNK_BITS, GridWord } from '../layout';
import { addressOf, copyBytes, countIn, leftOf, rowBytesOf, rowsOf, topOf, typeOf, valueIn, wakeAround } from './cells';

/**
 * One step of a digest, which no two values leave alike. Processors differ in the bits of a NaN, so those become all ones.
 * @inline
 */
function mixed(digest: v128, values: v128, type: ValueType): v128 {
  if (type == ValueType.f32) values = v128.or(values, f32x4.ne(values, values));
  if (type == ValueType.f64) values = v128.or(values, f64x2.ne(values, values));
  const product = i32x4.mul(i32x4.add(digest, values), i32x4.splat(0x9e3779b1));
  return v128.xor(product, i32x4.shr_u(product, 15));
}

/** @inline */
function digestOf(grid: usize, chunk: i32, type: ValueType): u64 {
  const bytes = rowBytesOf(grid, chunk);
  const step = countIn(grid, GridWord.columns) << countIn(grid, GridWord.shift);
  let a = i32x4(1, 2, 3, 4);
  let b = i32x4(5, 6, 7, 8);
  let c = i32x4(9, 10, 11, 12);
  let d = i32x4(13, 14, 15, 16);
  for (
    let row = rowsOf(grid, chunk), start = addressOf(grid, leftOf(grid, chunk), topOf(grid, chunk));
    row > 0;
    row--, start += step
  ) {
    let at = 0;
    for (; at + 64 <= bytes; at += 64) {
      a = mixed(a, v128.load(start + at), type);
      b = mixed(b, v128.load(start + at, 16), type);
      c = mixed(c, v128.load(start + at, 32), type);
      d = mixed(d, v128.load(start + at, 48), type);
    }
    for (; at < bytes; at += 16) {
      const isOwn = i8x16.lt_s(
        i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15),
        i8x16.splat(<i8>(bytes - at)),
      );
      a = mixed(a, v128.and(v128.load(start + at), isOwn), type);
    }
  }
  const all = mixed(mixed(mixed(a, b, ValueType.u8), c, ValueType.u8), d, ValueType.u8);
  const low = scramble(scramble(i32x4.extract_lane(all, 0)) + i32x4.extract_lane(all, 1));
  const high = scramble(scramble(i32x4.extract_lane(all, 2)) + i32x4.extract_lane(all, 3));
  return ((<u64>high) << 32) | low;
}

/** Takes the digests of the touched chunks, and raises the revision of each that has changed. With `wakes`, it wakes the rules there. */
export function digestChunks(first: i32, end: i32, local: usize, grid: usize, wakes: bool): void {
  const type = typeOf(grid);
  for (let chunk = first; chunk < end; chunk++) {
    if (!get<u8>(addressIn(grid, GridWord.touched), chunk)) continue;
    put<u8>(addressIn(grid, GridWord.touched), chunk, 0);
    const digest =
      type == ValueType.f32
        ? digestOf(grid, chunk, ValueType.f32)
        : type == ValueType.f64
          ? digestOf(grid, chunk, ValueType.f64)
          : digestOf(grid, chunk, ValueType.u8);
    if (digest == get<u64>(addressIn(grid, GridWord.digests), chunk)) continue;
    put<u64>(addressIn(grid, GridWord.digests), chunk, digest);
    put<i32>(addressIn(grid, GridWord.revisions), chunk, get<i32>(addressIn(grid, GridWord.revisions), chunk) + 1);
    if (wakes) wakeAround(grid, chunk);
  }
}

/** Copies a chunk's cells to a list, or with `isBack` from there. Returns how many it has. */
export function copyChunk(grid: usize, chunk: i32, list: usize, isBack: bool): i32 {
  const bytes = rowBytesOf(grid, chunk);
  const rows = rowsOf(grid, chunk);
  for (let row = 0; row < rows; row++) {
    const own = addressOf(grid, leftOf(grid, chunk), topOf(grid, chunk) + row);
    copyBytes(isBack ? own : list + row * bytes, isBack ? list + row * bytes : own, bytes);
  }
  return (rows * bytes) >> countIn(grid, GridWord.shift);
}

/** Whether all of a list's cells have the bits of the first. It may overwrite the 32 bytes after them. */
export function areAllAlike(grid: usize, list: usize, cells: i32): bool {
  const cell = 1 << countIn(grid, GridWord.shift);
  for (let at = 0; at < 32; at++) store<u8>(list + cells * cell + at, load<u8>(list + (at & (cell - 1))));
  for (let at = 0; at < cells * cell; at += 16)
    if (v128.any_true(v128.xor(v128.load(list + at), v128.load(list + at + cell)))) return false;
  return true;
}

/** @inline */
function levelsOf(values: v128, scale: f32, offset: f32): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.add(f32x4.mul(values, f32x4.splat(scale)), f32x4.splat(offset)));
}

/** Writes some stretches of chunks as levels of 16 bits. Each is its first chunk, its number of chunks, and its levels' address. */
export function writeLevels(
  first: i32,
  end: i32,
  local: usize,
  grid: usize,
  stretches: usize,
  origin: f64,
  step: f64,
): void {
  const type = typeOf(grid);
  const scale = <f32>(1 / step);
  const offset = <f32>(0.5 - origin / step);
  for (let stretch = first; stretch < end; stretch++) {
    const chunk = get<i32>(stretches, stretch * 3);
    const width = get<i32>(stretches, stretch * 3 + 1) << CHUNK_BITS;
    const left = leftOf(grid, chunk);
    const cells = min(width, countIn(grid, GridWord.columns) - left);
    for (let row = 0; row < rowsOf(grid, chunk); row++) {
      const out = addressIn(stretches, stretch * 3 + 2) + row * width * 2;
      const from = addressOf(grid, left, topOf(grid, chunk) + row);
      if (type == ValueType.f32)
        for (let at = 0; at < cells; at += 8) {
          const low = levelsOf(v128.load(from + at * 4), scale, offset);
          v128.store(out + at * 2, i16x8.narrow_i32x4_u(low, levelsOf(v128.load(from + at * 4, 16), scale, offset)));
        }
      else if (type == ValueType.u8)
        for (let at = 0; at < cells; at += 8) {
          const eight = v128.load8x8_u(from + at);
          const low = levelsOf(f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(eight)), scale, offset);
          const high = levelsOf(f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_u(eight)), scale, offset);
          v128.store(out + at * 2, i16x8.narrow_i32x4_u(low, high));
        }
      else
        for (let at = 0, place = (topOf(grid, chunk) + row) * countIn(grid, GridWord.columns) + left; at < cells; at++)
          put<u16>(out, at, <u16>min(max(<i32>((valueIn(grid, place + at) - origin) / step + 0.5), 0), 0xffff));
    }
  }
}
