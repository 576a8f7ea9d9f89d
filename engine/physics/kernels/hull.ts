// The shapes that the narrow phase takes, as `HullValue` lays them out. Each is given from its body's centre.
import { floatIn, get, put } from '../../kernels/index';
import { HullValue, KindWord } from '../layout';
import { Body, BodyFlag } from './body';
import { countIn, lengthOf } from './plan';
import { plusTimes } from './vectors';

/** @inline */
export function cornersOf(hull: usize): i32 {
  return <i32>floatIn(hull, HullValue.corners);
}

/** @inline */
export function partsOf(body: Body): i32 {
  return body.parts ? countIn(body.kind, KindWord.partCount) : 1;
}

/** @inline */
function setList(hull: usize, list: HullValue, values: v128): void {
  v128.store(hull + list * 4, values);
}

/**
 * The hull of four corners and four normals, of which the first points along (x, y), and each next one a quarter turn further.
 * @inline
 */
function setQuad(hull: usize, xs: v128, ys: v128, x: f32, y: f32): void {
  setList(hull, HullValue.x, xs);
  setList(hull, HullValue.y, ys);
  setList(hull, HullValue.normalX, f32x4(x, -y, -x, y));
  setList(hull, HullValue.normalY, f32x4(y, x, -y, -x));
  put<f32>(hull, HullValue.corners, 4);
  put<f32>(hull, HullValue.radius, 0);
}

export function setLine(hull: usize, x: f32, y: f32, toX: f32, toY: f32): void {
  const length = max<f32>(lengthOf(toX - x, toY - y), 1e-9);
  setQuad(hull, f32x4(x, toX, toX, x), f32x4(y, toY, toY, y), (toY - y) / length, (x - toX) / length);
}

/** @inline */
function turnLists(hull: usize, part: usize, xs: HullValue, ys: HullValue, across: f32, down: f32): void {
  const cos = f32x4.splat(across);
  const sin = f32x4.splat(down);
  for (let at = 0; at < 32; at += 16) {
    const x = v128.load(part + xs * 4 + at);
    const y = v128.load(part + ys * 4 + at);
    v128.store(hull + xs * 4 + at, f32x4.sub(f32x4.mul(x, cos), f32x4.mul(y, sin)));
    v128.store(hull + ys * 4 + at, f32x4.add(f32x4.mul(x, sin), f32x4.mul(y, cos)));
  }
}

export function readHull(hull: usize, body: Body, number: i32): void {
  const axisX = body.axisX;
  const axisY = body.axisY;
  if (body.parts) {
    const part = body.parts + number * HullValue.length * 4;
    turnLists(hull, part, HullValue.x, HullValue.y, axisX * body.halfWidth, axisY * body.halfWidth);
    turnLists(hull, part, HullValue.normalX, HullValue.normalY, axisX, axisY);
    put<f32>(hull, HullValue.corners, get<f32>(part, HullValue.corners));
    put<f32>(hull, HullValue.radius, get<f32>(part, HullValue.radius) * body.halfWidth);
  } else if (body.flags & BodyFlag.isRound) {
    put<f32>(hull, HullValue.x, 0);
    put<f32>(hull, HullValue.y, 0);
    put<f32>(hull, HullValue.corners, 1);
    put<f32>(hull, HullValue.radius, body.reach);
  } else {
    const across = f32x4.mul(f32x4(-1, 1, 1, -1), f32x4.splat(body.halfWidth));
    const down = f32x4.mul(f32x4(-1, -1, 1, 1), f32x4.splat(body.halfHeight));
    const xs = f32x4.sub(f32x4.mul(across, f32x4.splat(axisX)), f32x4.mul(down, f32x4.splat(axisY)));
    const ys = f32x4.add(f32x4.mul(across, f32x4.splat(axisY)), f32x4.mul(down, f32x4.splat(axisX)));
    setQuad(hull, xs, ys, axisY, -axisX);
  }
}

/** Whether a circle at (x, y) from a body's centre may touch one of its parts. That costs far less than reading the part's hull. */
export function mayTouchPart(body: Body, number: i32, x: f32, y: f32, radius: f32): bool {
  const part = body.parts + number * HullValue.length * 4;
  const size = body.halfWidth;
  const across = f32x4.splat((x * body.axisX + y * body.axisY) / size);
  const down = f32x4.splat((y * body.axisX - x * body.axisY) / size);
  const most = f32x4.splat(radius / size + floatIn(part, HullValue.radius));
  for (let sides = part; sides < part + (cornersOf(part) << 2); sides += 16) {
    const gaps = f32x4.mul(
      f32x4.sub(across, v128.load(sides + HullValue.x * 4)),
      v128.load(sides + HullValue.normalX * 4),
    );
    const dy = f32x4.sub(down, v128.load(sides + HullValue.y * 4));
    if (v128.any_true(f32x4.gt(plusTimes(gaps, dy, v128.load(sides + HullValue.normalY * 4)), most))) return false;
  }
  return true;
}
