// Short names for what the kernels do with vectors of four floats.

/** @inline */
export function xOf(vector: v128): f32 {
  return f32x4.extract_lane(vector, 0);
}

/** @inline */
export function yOf(vector: v128): f32 {
  return f32x4.extract_lane(vector, 1);
}

/** @inline */
export function zOf(vector: v128): f32 {
  return f32x4.extract_lane(vector, 2);
}

/** @inline */
export function wOf(vector: v128): f32 {
  return f32x4.extract_lane(vector, 3);
}

/**
 * a + b × c.
 * @inline
 */
export function plusTimes(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(a, f32x4.mul(b, c));
}

/** @inline */
export function lessTimes(a: v128, b: v128, c: v128): v128 {
  return f32x4.sub(a, f32x4.mul(b, c));
}

/** @inline */
function zipLow(a: v128, b: v128): v128 {
  return v128.shuffle<u32>(a, b, 0, 4, 1, 5);
}

/** @inline */
function zipHigh(a: v128, b: v128): v128 {
  return v128.shuffle<u32>(a, b, 2, 6, 3, 7);
}

/**
 * The vector that lies `offset` after one of the four addresses at `addresses`.
 * @inline
 */
function vectorOf(addresses: usize, lane: usize, offset: usize): v128 {
  return v128.load(load<u32>(addresses + lane * 4) + offset);
}

/**
 * The first lane of each of those four vectors. The compiler shares the loads and the first shuffles with the next three functions,
 * as long as nothing is stored between them.
 * @inline
 */
export function gatherX(addresses: usize, offset: usize): v128 {
  return zipLow(
    zipLow(vectorOf(addresses, 0, offset), vectorOf(addresses, 2, offset)),
    zipLow(vectorOf(addresses, 1, offset), vectorOf(addresses, 3, offset)),
  );
}

/** @inline */
export function gatherY(addresses: usize, offset: usize): v128 {
  return zipHigh(
    zipLow(vectorOf(addresses, 0, offset), vectorOf(addresses, 2, offset)),
    zipLow(vectorOf(addresses, 1, offset), vectorOf(addresses, 3, offset)),
  );
}

/** @inline */
export function gatherZ(addresses: usize, offset: usize): v128 {
  return zipLow(
    zipHigh(vectorOf(addresses, 0, offset), vectorOf(addresses, 2, offset)),
    zipHigh(vectorOf(addresses, 1, offset), vectorOf(addresses, 3, offset)),
  );
}

/** @inline */
export function gatherW(addresses: usize, offset: usize): v128 {
  return zipHigh(
    zipHigh(vectorOf(addresses, 0, offset), vectorOf(addresses, 2, offset)),
    zipHigh(vectorOf(addresses, 1, offset), vectorOf(addresses, 3, offset)),
  );
}

/** @inline */
export function scatter(addresses: usize, x: v128, y: v128, z: v128): void {
  const first = load<u32>(addresses);
  const second = load<u32>(addresses + 4);
  const third = load<u32>(addresses + 8);
  const fourth = load<u32>(addresses + 12);
  const low = zipLow(x, z);
  const high = zipHigh(x, z);
  const lowY = zipLow(y, f32x4.splat(0));
  const highY = zipHigh(y, f32x4.splat(0));
  v128.store(first, zipLow(low, lowY));
  v128.store(second, zipHigh(low, lowY));
  v128.store(third, zipLow(high, highY));
  v128.store(fourth, zipHigh(high, highY));
}

/**
 * The sines of four angles, to about a part in ten million. Each is folded to within a quarter turn of 0 for its series.
 * @inline
 */
export function sinesOf(angles: v128): v128 {
  const halves = f32x4.nearest(f32x4.mul(angles, f32x4.splat(1 / Mathf.PI)));
  const folded = lessTimes(lessTimes(angles, halves, f32x4.splat(3.140625)), halves, f32x4.splat(9.676536e-4));
  const x = v128.xor(folded, i32x4.shl(i32x4.trunc_sat_f32x4_s(halves), 31));
  const square = f32x4.mul(x, x);
  let tail = lessTimes(f32x4.splat(1 / <f32>362880), square, f32x4.splat(1 / <f32>40550000));
  tail = lessTimes(f32x4.splat(1 / <f32>120), square, lessTimes(f32x4.splat(1 / <f32>5040), square, tail));
  return lessTimes(x, f32x4.mul(x, square), lessTimes(f32x4.splat(1 / <f32>6), square, tail));
}

/**
 * By the sine of half the angle, so that it is exactly 1 for none.
 * @inline
 */
export function cosinesOf(angles: v128): v128 {
  const sines = sinesOf(f32x4.mul(angles, f32x4.splat(0.5)));
  return lessTimes(f32x4.splat(1), f32x4.add(sines, sines), sines);
}

/** Turns an arm by an angle, and gives it in the first two lanes. */
export function turned(x: f32, y: f32, angle: f32): v128 {
  const sines = sinesOf(f32x4(angle * 0.5, angle, 0, 0));
  const across: f32 = 1 - 2 * xOf(sines) * xOf(sines);
  return f32x4(x * across - y * yOf(sines), x * yOf(sines) + y * across, 0, 0);
}

/** @inline */
export function withinHalfTurn(angle: f32): f32 {
  return <f32>(angle - nearest(angle / (Mathf.PI * 2)) * (Math.PI * 2));
}
