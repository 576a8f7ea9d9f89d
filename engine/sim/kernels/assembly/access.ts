// Reading and writing descriptors and columns. `@inline` in a doc comment becomes the decorator: see ../build.js.

/** @inline */
export function addressIn(descriptor: usize, word: i32): usize {
  return <usize>load<u32>(descriptor + ((<usize>word) << 2));
}

/** @inline */
export function floatIn(descriptor: usize, word: i32): f32 {
  return load<f32>(descriptor + ((<usize>word) << 2));
}

/** @inline */
export function get<T>(column: usize, row: i32): T {
  return load<T>(column + ((<usize>row) << alignof<T>()));
}

/** @inline */
export function put<T>(column: usize, row: i32, value: T): void {
  store<T>(column + ((<usize>row) << alignof<T>()), value);
}

/**
 * Spreads the bits of a number evenly.
 * @inline
 */
export function scramble(value: u32): u32 {
  value = (value ^ (value >> 16)) * 0x7feb352d;
  value = (value ^ (value >> 15)) * 0x846ca68b;
  return value ^ (value >> 16);
}
