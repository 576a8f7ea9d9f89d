// A body's geometry. The pool's descriptor holds its offset and its lengths for a measure of 1, and each row scales them by
// its own measure. Every kernel that needs a body's place or size asks here.
import { PoolWord } from '../../entities/layout';
import { addressIn, floatIn, get, put } from '../../memory/kernels/access';
import { ShapeValue } from '../layout';

/**
 * A box with rounded corners, and its movement. A circle has only a radius, and a box has none.
 * @unmanaged
 */
export class Shape {
  /** The centre at the start of the movement. */
  x: f64 = 0;
  y: f64 = 0;
  moveX: f64 = 0;
  moveY: f64 = 0;
  halfWidth: f64 = 0;
  halfHeight: f64 = 0;
  radius: f64 = 0;
}

/**
 * Half the side of the square around a body whose measure is 1.
 * @inline
 */
export function unitExtent(pool: usize): f32 {
  const half = max(floatIn(pool, PoolWord.bodyHalfWidth), floatIn(pool, PoolWord.bodyHalfHeight));
  return half + floatIn(pool, PoolWord.bodyRadius);
}

/** @inline */
function setLengths(shape: Shape, pool: usize, measure: f64): void {
  shape.halfWidth = measure * floatIn(pool, PoolWord.bodyHalfWidth);
  shape.halfHeight = measure * floatIn(pool, PoolWord.bodyHalfHeight);
  shape.radius = measure * floatIn(pool, PoolWord.bodyRadius);
}

/**
 * Reads a row's body where it stands or, when `swept`, where it stood as the tick began, with its movement since.
 * @inline
 */
export function readShape(shape: Shape, pool: usize, row: i32, swept: bool): void {
  const measure = <f64>get<f32>(addressIn(pool, PoolWord.measure), row);
  const x = <f64>get<f32>(addressIn(pool, PoolWord.x), row);
  const y = <f64>get<f32>(addressIn(pool, PoolWord.y), row);
  const startX = swept ? <f64>get<f32>(addressIn(pool, PoolWord.previousX), row) : x;
  const startY = swept ? <f64>get<f32>(addressIn(pool, PoolWord.previousY), row) : y;
  shape.x = startX + measure * floatIn(pool, PoolWord.bodyX);
  shape.y = startY + measure * floatIn(pool, PoolWord.bodyY);
  shape.moveX = x - startX;
  shape.moveY = y - startY;
  setLengths(shape, pool, abs(measure));
}

/**
 * Reads a row's body as it was when a grid noted this bounding square for it. If the row is still there, its own columns
 * give the body, because they are more exact than the square.
 * @inline
 */
export function readNotedShape(shape: Shape, pool: usize, row: i32, x: f32, y: f32, extent: f32): void {
  const measure = v128.load32_splat(addressIn(pool, PoolWord.measure) + (row << 2));
  const across = centresAcross(pool, v128.load32_splat(addressIn(pool, PoolWord.x) + (row << 2)), measure);
  const down = centresDown(pool, v128.load32_splat(addressIn(pool, PoolWord.y) + (row << 2)), measure);
  readShape(shape, pool, row, false);
  const isInPlace = f32x4.extract_lane(across, 0) == x && f32x4.extract_lane(down, 0) == y;
  if (isInPlace && f32x4.extract_lane(extentsOf(pool, measure), 0) == extent) return;
  shape.x = x;
  shape.y = y;
  setLengths(shape, pool, extent > 0 ? <f64>extent / unitExtent(pool) : 0);
}

/**
 * Moves a row so that its body's centre is at a point.
 * @inline
 */
export function placeBody(pool: usize, row: i32, x: f64, y: f64): void {
  const measure = <f64>get<f32>(addressIn(pool, PoolWord.measure), row);
  put<f32>(addressIn(pool, PoolWord.x), row, <f32>(x - measure * floatIn(pool, PoolWord.bodyX)));
  put<f32>(addressIn(pool, PoolWord.y), row, <f32>(y - measure * floatIn(pool, PoolWord.bodyY)));
}

/**
 * The x of four bodies' centres, for four entities' x and measures.
 * @inline
 */
export function centresAcross(pool: usize, x: v128, measures: v128): v128 {
  return f32x4.add(x, f32x4.mul(measures, f32x4.splat(floatIn(pool, PoolWord.bodyX))));
}

/** @inline */
export function centresDown(pool: usize, y: v128, measures: v128): v128 {
  return f32x4.add(y, f32x4.mul(measures, f32x4.splat(floatIn(pool, PoolWord.bodyY))));
}

/**
 * Half the side of the square around each of four bodies.
 * @inline
 */
export function extentsOf(pool: usize, measures: v128): v128 {
  return f32x4.mul(f32x4.abs(measures), f32x4.splat(unitExtent(pool)));
}

/**
 * The radii of four circles. For a box, or with no body, they are half the pictures' widths.
 * @inline
 */
export function radiiOf(pool: usize, measures: v128): v128 {
  const radius = floatIn(pool, PoolWord.bodyRadius);
  return f32x4.mul(f32x4.abs(measures), f32x4.splat(radius > 0 ? radius : floatIn(pool, PoolWord.sizeScale) / 2));
}

/** Writes a row's body for TypeScript, in the order of `ShapeValue`. */
export function shapeOfRow(pool: usize, row: i32, out: usize): void {
  const reported = changetype<Shape>(out + ShapeValue.length * 8);
  readShape(reported, pool, row, false);
  put<f64>(out, ShapeValue.x, reported.x);
  put<f64>(out, ShapeValue.y, reported.y);
  put<f64>(out, ShapeValue.halfWidth, reported.halfWidth);
  put<f64>(out, ShapeValue.halfHeight, reported.halfHeight);
  put<f64>(out, ShapeValue.radius, reported.radius);
}
