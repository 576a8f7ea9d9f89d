// Bodies against solids. Each goes over its whole movement of this tick again, so that no speed and no crowd behind it gets it
// through a wall. Solid entities have already moved: first those carry and push it, and then it makes its own way among them.
// A row writes only itself.
import { extentsOf, hasFlag, readShape } from '../../collision/kernels/body';
import { handleAt } from '../../entities/kernels/handles';
import { BodyFlag, PoolWord } from '../../entities/layout';
import { addressIn, get, put } from '../../memory/kernels/access';
import { Local } from '../../memory/layout';
import { LATTICES, LatticeValue, StopValue } from '../layout';
import {
  brake,
  look,
  movementOfMet,
  Mover,
  moverIn,
  shapeOf,
  Surface,
  surfaceMet,
  told,
  touch,
  traceOf,
  upOf,
} from './mover';
import { addressAt, Among, latticeOf, scanEntities } from './scan';
import { slide, walk } from './slide';
import { aim, setSlack } from './trace';

/** A body's slack in pixels, or far out, its share of the distance from the origin: more than a 32-bit position is rounded by. */
const SLACK: f64 = 0.004;
const SLACK_SHARE: f64 = 2.4e-7;
/** A body is at least this many slacks from its centre to its rim. */
const LEAST_SLACKS: f64 = 4;
/** Times a 32-bit hash, this is the share by which a body slips less than fully: up to about 0.7. */
const SLIP_SPREAD: f64 = 1.6e-10;
const MAX_PUSHES = 6;
/** With `onlyPushes`, a body that went farther than this many of its own widths has jumped there. */
const LONGEST_STEP: f64 = 2;

/** Moves the body with the moving solid that it stands on. Returns whether there is one. */
function ride(mover: Mover): bool {
  const trace = traceOf(mover);
  const drop = trace.slack * LEAST_SLACKS;
  aim(trace, -told(mover, StopValue.upX) * drop, -told(mover, StopValue.upY) * drop);
  scanEntities(mover.local, mover.stop, Among.earlier);
  if (!(trace.order < Infinity) || surfaceMet(mover) != Surface.floor) return false;
  mover.rideX = movementOfMet(trace, PoolWord.x, PoolWord.previousX);
  mover.rideY = movementOfMet(trace, PoolWord.y, PoolWord.previousY);
  slide(mover, mover.rideX, mover.rideY, true);
  return true;
}

/** Lets the moving solids push the body, which began the tick at (x, y). What it would have gone that way by itself counts as done. */
function givePushesWay(mover: Mover, x: f64, y: f64): void {
  const trace = traceOf(mover);
  const body = shapeOf(mover);
  for (let push = 0; push < MAX_PUSHES; push++) {
    const nowX = body.x;
    const nowY = body.y;
    body.x = x;
    body.y = y;
    aim(trace, nowX - x, nowY - y);
    scanEntities(mover.local, mover.stop, Among.passing);
    body.x = nowX;
    body.y = nowY;
    if (!(trace.order < Infinity)) return;
    const across = trace.normalX;
    const down = trace.normalY;
    const dx = movementOfMet(trace, PoolWord.x, PoolWord.previousX) - (nowX - x);
    const dy = movementOfMet(trace, PoolWord.y, PoolWord.previousY) - (nowY - y);
    const length = (dx * across + dy * down) * (1 - trace.time) + trace.sunk;
    if (length < trace.slack / 2) return;
    if (push == MAX_PUSHES - 1) mover.isCrushed = true;
    const own = body.moveX * across + body.moveY * down;
    const surface = surfaceMet(mover);
    const bounces = own < length && touch(mover, surface) > 0;
    if (own < length && !bounces && (surface != Surface.floor || !told(mover, StopValue.walks)))
      brake(mover, across, down);
    const done = bounces ? own : min(max(own, 0), length);
    body.moveX -= across * done;
    body.moveY -= down * done;
    slide(mover, across * length, down * length, true);
  }
}

function hasOneWay(mover: Mover): bool {
  return hasFlag(addressAt(mover.stop, StopValue.length), BodyFlag.isOneWay);
}

/** Readies a body that is only pushed out. Returns false if it ends clear of all solids, and is not fast. */
function needsPushing(mover: Mover, pool: usize): bool {
  const trace = traceOf(mover);
  const body = shapeOf(mover);
  if (addressIn(pool, PoolWord.fast)) return true;
  body.x += body.moveX;
  body.y += body.moveY;
  look(mover, 0, 0);
  if (trace.depth == 0 && !hasOneWay(mover)) return false;
  if (abs(body.moveX) + abs(body.moveY) > (trace.reachX + trace.reachY) * 2 * LONGEST_STEP) body.moveX = body.moveY = 0;
  body.x -= body.moveX;
  body.y -= body.moveY;
  return true;
}

/** @inline */
function columnOf(mover: Mover, value: StopValue): usize {
  return addressAt(mover.stop, value);
}

/** @inline */
function forget(mover: Mover): void {
  mover.normalX = mover.normalY = mover.impact = mover.rideX = mover.rideY = 0;
  mover.column = mover.row = -1;
  mover.pool = mover.wall = 0;
  mover.isOnFloor = mover.isOnCeiling = mover.isCrushed = mover.hasEscaped = false;
}

function writeFooting(mover: Mover, row: i32): void {
  put<bool>(columnOf(mover, StopValue.onFloor), row, mover.isOnFloor);
  put<i8>(columnOf(mover, StopValue.onWall), row, <i8>mover.wall);
  put<bool>(columnOf(mover, StopValue.onCeiling), row, mover.isOnCeiling);
  put<bool>(columnOf(mover, StopValue.crushed), row, mover.isCrushed);
  put<u8>(columnOf(mover, StopValue.dropping), row, 0);
  // Adding 0 turns −0 into 0.
  put<f32>(columnOf(mover, StopValue.floorX), row, mover.isOnFloor ? <f32>mover.floorX + 0 : 0);
  put<f32>(columnOf(mover, StopValue.floorY), row, mover.isOnFloor ? <f32>mover.floorY + 0 : 0);
  put<f32>(columnOf(mover, StopValue.normalX), row, <f32>mover.normalX + 0);
  put<f32>(columnOf(mover, StopValue.normalY), row, <f32>mover.normalY + 0);
  put<f32>(columnOf(mover, StopValue.impact), row, <f32>mover.impact);
  put<f64>(columnOf(mover, StopValue.hitEntity), row, mover.pool ? handleAt(mover.pool, mover.entity) : 0);
  put<i16>(columnOf(mover, StopValue.hitColumn), row, <i16>mover.column);
  put<i16>(columnOf(mover, StopValue.hitRow), row, <i16>mover.row);
}

function stopRow(mover: Mover, pool: usize, row: i32): void {
  const trace = traceOf(mover);
  const body = shapeOf(mover);
  readShape(body, pool, row, true);
  if (!isFinite(body.moveX + body.moveY + body.halfWidth + body.halfHeight + body.radius)) return;
  const slack = max(SLACK, (abs(body.x) + abs(body.y) + min(abs(body.moveX) + abs(body.moveY), 1e4)) * SLACK_SHARE);
  if (body.radius > 0) body.radius = max(body.radius, slack * LEAST_SLACKS);
  else {
    body.halfWidth = max(body.halfWidth, slack * LEAST_SLACKS);
    body.halfHeight = max(body.halfHeight, slack * LEAST_SLACKS);
  }
  setSlack(trace, slack);
  forget(mover);
  // No two slip alike, or a pair that reaches a narrow gap together would wedge in it.
  mover.slip = 1 - <f64>(get<u32>(addressIn(pool, PoolWord.slot), row) * 0x9e3779b1) * SLIP_SPREAD;
  // From the body's centre to its entity's place.
  const offsetX = <f64>get<f32>(addressIn(pool, PoolWord.previousX), row) - body.x;
  const offsetY = <f64>get<f32>(addressIn(pool, PoolWord.previousY), row) - body.y;
  const hasFooting = told(mover, StopValue.onFloor) != 0;
  const onlyPushes = told(mover, StopValue.onlyPushes) != 0;
  trace.passesOneWay = hasFooting && get<u8>(columnOf(mover, StopValue.dropping), row) != 0;
  if (onlyPushes && !needsPushing(mover, pool)) return;
  // Once it is past its slack into a one-way solid, that lets it go.
  if (trace.passesOneWay && body.moveY >= 0) body.moveY = max(body.moveY, slack * LEAST_SLACKS);
  mover.vx = get<f32>(addressIn(pool, PoolWord.vx), row);
  mover.vy = get<f32>(addressIn(pool, PoolWord.vy), row);
  const walks = told(mover, StopValue.walks) != 0;
  const stands = walks && get<u8>(columnOf(mover, StopValue.onFloor), row) != 0;
  let rides = false;
  if (told(mover, StopValue.solidKinds) > 0) {
    const x = body.x;
    const y = body.y;
    rides = stands && ride(mover);
    givePushesWay(mover, x, y);
    mover.isOnFloor = mover.isOnFloor && !walks;
  }
  if (stands) {
    const across = <f64>get<f32>(columnOf(mover, StopValue.floorX), row);
    const down = <f64>get<f32>(columnOf(mover, StopValue.floorY), row);
    const isFloor = upOf(mover, across, down) > 0;
    mover.floorX = isFloor ? across : told(mover, StopValue.upX);
    mover.floorY = isFloor ? down : told(mover, StopValue.upY);
  }
  if (walks) walk(mover, body.moveX, body.moveY, stands);
  else slide(mover, body.moveX, body.moveY, false);

  put<f32>(addressIn(pool, PoolWord.x), row, <f32>(body.x + offsetX));
  put<f32>(addressIn(pool, PoolWord.y), row, <f32>(body.y + offsetY));
  if (onlyPushes) return;
  if (rides && !mover.isOnFloor) {
    // It leaves with its platform's speed, unless that is downwards.
    const sinking = min(upOf(mover, mover.rideX, mover.rideY), 0);
    mover.vx += (mover.rideX - told(mover, StopValue.upX) * sinking) * told(mover, StopValue.tickRate);
    mover.vy += (mover.rideY - told(mover, StopValue.upY) * sinking) * told(mover, StopValue.tickRate);
  }
  put<f32>(addressIn(pool, PoolWord.vx), row, <f32>mover.vx);
  put<f32>(addressIn(pool, PoolWord.vy), row, <f32>mover.vy);
  if (hasFooting) writeFooting(mover, row);
}

/** @inline */
function splatOf(lattice: usize, value: LatticeValue): v128 {
  return f32x4.splat(<f32>get<f64>(lattice, value));
}

/** @inline */
function linesOf(places: v128, perPixel: v128, last: v128): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.pmin(f32x4.pmax(f32x4.mul(places, perPixel), f32x4.splat(0)), last));
}

/** A body that stays this many pixels from every cell with a solid needs no exact test. */
const CLEARANCE: f32 = 0.1;

/** Marks, with a bit each, up to 32 rows whose whole way does not lie within two cells by two that are free. It takes four at a time. */
function markNear(local: usize, lattice: usize, pool: usize, first: i32, end: i32): i32 {
  const columns = <i32>get<f64>(lattice, LatticeValue.columns);
  if (columns == 0) return 0;
  const cells = addressAt(lattice, LatticeValue.cells);
  const perWidth = splatOf(lattice, LatticeValue.perWidth);
  const perHeight = splatOf(lattice, LatticeValue.perHeight);
  const originX = splatOf(lattice, LatticeValue.left);
  const originY = splatOf(lattice, LatticeValue.top);
  const lastColumn = f32x4.splat(<f32>(columns - 1));
  const lastRow = f32x4.sub(splatOf(lattice, LatticeValue.rows), f32x4.splat(1));
  const overhang = f32x4.pmax(splatOf(lattice, LatticeValue.overhangX), splatOf(lattice, LatticeValue.overhangY));
  const margin = f32x4.add(overhang, f32x4.splat(CLEARANCE));
  // For four bodies: the first cell under each, and the steps to its other cells.
  const corners = local + Local.own;
  let near = 0;
  for (let row = first; row < end; row += 4) {
    const at = <usize>(row << 2);
    const reach = f32x4.add(extentsOf(pool, v128.load(addressIn(pool, PoolWord.measure) + at)), margin);
    const x = f32x4.sub(v128.load(addressIn(pool, PoolWord.x) + at), originX);
    const y = f32x4.sub(v128.load(addressIn(pool, PoolWord.y) + at), originY);
    const fromX = f32x4.sub(v128.load(addressIn(pool, PoolWord.previousX) + at), originX);
    const fromY = f32x4.sub(v128.load(addressIn(pool, PoolWord.previousY) + at), originY);
    const left = linesOf(f32x4.sub(f32x4.pmin(x, fromX), reach), perWidth, lastColumn);
    const top = linesOf(f32x4.sub(f32x4.pmin(y, fromY), reach), perHeight, lastRow);
    const across = i32x4.sub(linesOf(f32x4.add(f32x4.pmax(x, fromX), reach), perWidth, lastColumn), left);
    const down = i32x4.sub(linesOf(f32x4.add(f32x4.pmax(y, fromY), reach), perHeight, lastRow), top);
    v128.store(corners, i32x4.add(i32x4.mul(top, i32x4.splat(columns)), left));
    v128.store(corners, across, 16);
    v128.store(corners, i32x4.mul(down, i32x4.splat(columns)), 32);
    near |= i32x4.bitmask(i32x4.gt_u(v128.or(across, down), i32x4.splat(1))) << (row - first);
    for (let lane = 0; lane < 4; lane++) {
      const cell = cells + (load<i32>(corners + (lane << 2)) << 2);
      const right = load<i32>(corners + (lane << 2), 16);
      const below = load<i32>(corners + (lane << 2), 32);
      near |=
        i32((load<u32>(cell) | get<u32>(cell, right) | get<u32>(cell, below) | get<u32>(cell, right + below)) != 0) <<
        (row - first + lane);
    }
  }
  return near;
}

/** `stop` is as `StopValue` says. */
export function stopAtWalls(firstRow: i32, end: i32, local: usize, stop: usize): void {
  const mover = moverIn(local);
  const pool = addressAt(stop, StopValue.pool);
  mover.local = local;
  mover.stop = stop;
  const takesAll =
    told(mover, StopValue.solidKinds) + told(mover, StopValue.onFloor) > 0 || hasFlag(pool, BodyFlag.varies);
  for (let first = firstRow; first < end; first += 32) {
    const rows = min(end - first, 32);
    let near = takesAll ? -1 : 0;
    for (let index = 0; !takesAll && index < LATTICES; index++)
      near |= markNear(local, latticeOf(addressAt(stop, StopValue.lattices), index), pool, first, first + rows);
    for (near &= -1 >>> (32 - rows); near; near &= near - 1) stopRow(mover, pool, first + ctz(near));
  }
}
