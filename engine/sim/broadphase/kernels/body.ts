// A body's geometry. The pool's descriptor holds its offset and its lengths for a measure of 1, and each row scales them by
// its own measure, and by its pose and its picture if the body varies with those. Every kernel that needs a body's place or size asks here.
import { BodyFlag, PictureValue, PoolWord } from '../../entities/layout';
import { addressIn, floatIn, get, put } from '../../memory/kernels/access';
import { cos, sin } from '../../basics/sine.both';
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
  /** The direction of its width. */
  axisX: f64 = 0;
  axisY: f64 = 0;
}

/** @inline */
export function hasFlag(pool: usize, flag: BodyFlag): bool {
  return (addressIn(pool, PoolWord.bodyFlags) & flag) != 0;
}

/**
 * How far a box reaches from its centre in a direction.
 * @inline
 */
export function reachAlong(box: Shape, x: f64, y: f64): f64 {
  return abs(x * box.axisX + y * box.axisY) * box.halfWidth + abs(y * box.axisX - x * box.axisY) * box.halfHeight;
}

/**
 * Half the sides of the upright box around a shape.
 * @inline
 */
export function reachAcross(shape: Shape): f64 {
  return abs(shape.axisX) * shape.halfWidth + abs(shape.axisY) * shape.halfHeight + shape.radius;
}

/** @inline */
export function reachDown(shape: Shape): f64 {
  return abs(shape.axisY) * shape.halfWidth + abs(shape.axisX) * shape.halfHeight + shape.radius;
}

/**
 * Half the side of the square around a body whose measure is 1.
 * @inline
 */
function unitExtent(pool: usize): f32 {
  const half = max(floatIn(pool, PoolWord.bodyHalfWidth), floatIn(pool, PoolWord.bodyHalfHeight));
  return half + floatIn(pool, PoolWord.bodyRadius);
}

/** Makes a shape, which is given from its entity's place, follow the entity's picture and pose. */
function followPicture(shape: Shape, pool: usize, row: i32, measure: f64): void {
  if (hasFlag(pool, BodyFlag.takesHeight)) {
    const sprite = <usize>get<u16>(addressIn(pool, PoolWord.sprite), row);
    const picture = addressIn(pool, PoolWord.pictures) + sprite * PictureValue.length * 4;
    const width = measure * floatIn(pool, PoolWord.sizeScale);
    shape.halfHeight *= floatIn(picture, PictureValue.height);
    if (hasFlag(pool, BodyFlag.takesX)) shape.x = width * floatIn(picture, PictureValue.x);
    if (hasFlag(pool, BodyFlag.takesY)) shape.y = width * floatIn(picture, PictureValue.y);
  }
  if (hasFlag(pool, BodyFlag.followsPose)) {
    const stretch = <f64>get<f32>(addressIn(pool, PoolWord.stretch), row);
    shape.halfHeight *= abs(stretch);
    if (get<u8>(addressIn(pool, PoolWord.flipX), row)) shape.x = -shape.x;
    shape.y *= get<u8>(addressIn(pool, PoolWord.flipY), row) ? -stretch : stretch;
  } else if (hasFlag(pool, BodyFlag.isRegion)) {
    shape.halfWidth = abs(get<f32>(addressIn(pool, PoolWord.width), row)) / 2;
    shape.halfHeight = abs(get<f32>(addressIn(pool, PoolWord.height), row)) / 2;
  }
  const angle: f64 = hasFlag(pool, BodyFlag.turns) ? get<f32>(addressIn(pool, PoolWord.angle), row) : 0;
  if (angle == 0) return;
  const across = cos(angle);
  const down = sin(angle);
  const x = shape.x;
  shape.x = x * across - shape.y * down;
  shape.y = x * down + shape.y * across;
  if (shape.radius > 0) return;
  shape.axisX = across;
  shape.axisY = down;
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
  shape.axisY = 0;
  shape.axisX = 1;
  shape.halfWidth = abs(measure) * floatIn(pool, PoolWord.bodyHalfWidth);
  shape.halfHeight = abs(measure) * floatIn(pool, PoolWord.bodyHalfHeight);
  shape.radius = abs(measure) * floatIn(pool, PoolWord.bodyRadius);
  shape.x = measure * floatIn(pool, PoolWord.bodyX);
  shape.y = measure * floatIn(pool, PoolWord.bodyY);
  if (hasFlag(pool, BodyFlag.varies)) followPicture(shape, pool, row, measure);
  shape.x += startX;
  shape.y += startY;
  shape.moveX = x - startX;
  shape.moveY = y - startY;
}

/** The square around a row's body, or around its whole path when `swept`: its centre, half its side, and 0. It uses `shape`. */
export function squareOf(shape: Shape, pool: usize, row: i32, swept: bool): v128 {
  readShape(shape, pool, row, swept);
  const extent = max(reachAcross(shape), reachDown(shape)) + max(abs(shape.moveX), abs(shape.moveY)) / 2;
  return f32x4(<f32>(shape.x + shape.moveX / 2), <f32>(shape.y + shape.moveY / 2), <f32>extent, 0);
}

/**
 * Reads a row's body as it was when a grid noted this bounding square for it. If the row is still there, its own columns
 * give the body, because they are more exact than the square.
 * @inline
 */
export function readNotedShape(shape: Shape, pool: usize, row: i32, x: f32, y: f32, extent: f32): void {
  const square = squareOf(shape, pool, row, false);
  const now = f32x4.extract_lane(square, 2);
  if (f32x4.extract_lane(square, 0) == x && f32x4.extract_lane(square, 1) == y && now == extent) return;
  shape.x = x;
  shape.y = y;
  const growth: f64 = now > 0 ? <f64>extent / now : 0;
  shape.halfWidth *= growth;
  shape.halfHeight *= growth;
  shape.radius *= growth;
}

/**
 * Half the side of the square around each of four bodies that do not vary.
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
  put<f64>(out, ShapeValue.axisX, reported.axisX);
  put<f64>(out, ShapeValue.axisY, reported.axisY);
}
