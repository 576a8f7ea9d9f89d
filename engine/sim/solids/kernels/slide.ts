// Collide and slide: a body goes as far as it can, turns the rest of its movement along what it met, and goes on. A walker
// keeps to its floor instead, at one speed on every slope, and climbs no wall.
import { StopValue } from '../layout';
import { escape } from './escape';
import {
  advance,
  brake,
  look,
  Mover,
  note,
  rightOf,
  shapeOf,
  Surface,
  surfaceMet,
  told,
  touch,
  traceOf,
  upOf,
} from './mover';
import { Among } from './scan';
import { STILL } from './trace';

/** After this many turns in one tick, the rest of a movement is dropped. */
const MAX_TURNS = 32;

/** The first trace of a movement also finds that the body began inside a solid. It is then put out, and traced again. */
function lookFromOutside(mover: Mover, dx: f64, dy: f64): bool {
  const isStopped = look(mover, dx, dy);
  if (traceOf(mover).depth == 0 || mover.hasEscaped) return isStopped;
  mover.hasEscaped = true;
  escape(mover, Among.all);
  return look(mover, dx, dy);
}

/**
 * A box that falls past a ledge's corner within the tick lands on the ledge. So if the last trace met an upright wall which the
 * movement to the side alone would clear, that part is made first, the rest is left as the body's movement, and this returns true. Otherwise the trace is as it was.
 */
function clearsLedge(mover: Mover, dx: f64, dy: f64): bool {
  const trace = traceOf(mover);
  const body = shapeOf(mover);
  const fall = -upOf(mover, dx, dy);
  const time = trace.time;
  const isBox = body.radius == 0 && body.axisY == 0;
  if (!isBox || fall <= STILL || fall * time > body.halfHeight || told(mover, StopValue.bounce) > 0) return false;
  if (abs(upOf(mover, trace.normalX, trace.normalY)) > STILL) return false;
  const sideX = dx + told(mover, StopValue.upX) * fall;
  const sideY = dy + told(mover, StopValue.upY) * fall;
  const share = look(mover, sideX, sideY) ? trace.time : 1;
  if ((share - time) * (abs(sideX) + abs(sideY)) <= trace.slack) {
    look(mover, dx, dy);
    return false;
  }
  advance(mover, sideX, sideY);
  body.moveX = dx - sideX * share;
  body.moveY = dy - sideY * share;
  return true;
}

/** Moves a body along what it meets. When it `isCarried` by another, it minds only what stands still, and notes nothing. */
export function slide(mover: Mover, dx: f64, dy: f64, isCarried: bool): void {
  const trace = traceOf(mover);
  let lastX: f64 = 0;
  let lastY: f64 = 0;
  for (let turn = 0; turn < MAX_TURNS; turn++) {
    const isStopped = isCarried ? look(mover, dx, dy, Among.still) : lookFromOutside(mover, dx, dy);
    if (isStopped && turn == 0 && !isCarried && clearsLedge(mover, dx, dy)) {
      dx = shapeOf(mover).moveX;
      dy = shapeOf(mover).moveY;
      continue;
    }
    advance(mover, dx, dy);
    if (!isStopped) return;
    const x = trace.normalX;
    const y = trace.normalY;
    const bounce = isCarried ? 0 : touch(mover, surfaceMet(mover));
    const into = (dx * x + dy * y) * (1 + bounce);
    dx = (dx - x * into) * (1 - trace.time);
    dy = (dy - y * into) * (1 - trace.time);
    if (bounce > 0) {
      lastX = lastY = 0;
      continue;
    }
    const isCaught = dx * lastX + dy * lastY < -STILL || abs(dx) + abs(dy) <= STILL;
    if (trace.isCorner && !isCarried && !isCaught) {
      // A circle slips round a corner that it only grazes, and keeps its velocity.
      const along = sqrt(dx * dx + dy * dy);
      const whole = sqrt(along * along + into * into * (1 - trace.time) * (1 - trace.time));
      const gain = 1 + (whole / along - 1) * mover.slip;
      dx *= gain;
      dy *= gain;
    } else if (!isCarried) {
      brake(mover, x, y);
      // What leads along this side and back into the last one is caught between them.
      if (mover.vx * lastX + mover.vy * lastY < -STILL) mover.vx = mover.vy = 0;
    }
    if (isCaught) return;
    lastX = x;
    lastY = y;
  }
}

/** @inline */
function stopFalling(mover: Mover): void {
  brake(mover, told(mover, StopValue.upX), told(mover, StopValue.upY));
}

/** Takes away the speed to the side on which a wall stands. */
function stopWalking(mover: Mover, x: f64, y: f64): void {
  const side = copysign(1.0, rightOf(mover, x, y));
  brake(mover, -told(mover, StopValue.upY) * side, told(mover, StopValue.upX) * side);
}

/** @inline */
function stand(mover: Mover): bool {
  stopFalling(mover);
  note(mover, Surface.floor);
  return true;
}

/** Walks `way` pixels to the right along the floor, and then keeps to that. Returns whether it still has one. */
function walkOnFloor(mover: Mover, way: f64): bool {
  const trace = traceOf(mover);
  const drop = told(mover, StopValue.snap) + abs(way) * told(mover, StopValue.snapSlope);
  for (let turn = 0; abs(way) > STILL && turn < MAX_TURNS; turn++) {
    const dx = -mover.floorY * way;
    const dy = mover.floorX * way;
    const isStopped = lookFromOutside(mover, dx, dy);
    advance(mover, dx, dy);
    // Most steps on a slope end on it, and need no search for the floor.
    if (!isStopped && trace.glides && surfaceMet(mover) == Surface.floor) {
      shapeOf(mover).x += trace.normalX * trace.sunk;
      shapeOf(mover).y += trace.normalY * trace.sunk;
      return stand(mover);
    }
    if (!isStopped) break;
    way *= 1 - trace.time;
    const surface = surfaceMet(mover);
    if (surface == Surface.floor) {
      mover.floorX = trace.normalX;
      mover.floorY = trace.normalY;
      continue;
    }
    // On its floor it meets every wall as an upright one, so that it bounces back and not up.
    const x = trace.normalX;
    const y = trace.normalY;
    trace.normalX = told(mover, StopValue.upY) * copysign(1.0, way);
    trace.normalY = -told(mover, StopValue.upX) * copysign(1.0, way);
    const bounce = touch(mover, Surface.wall);
    if (bounce == 0) brake(mover, trace.normalX, trace.normalY);
    mover.normalX = x;
    mover.normalY = y;
    way *= -bounce;
  }
  const downX = -told(mover, StopValue.upX) * drop;
  const downY = -told(mover, StopValue.upY) * drop;
  mover.isOnFloor = false;
  if (!lookFromOutside(mover, downX, downY) || surfaceMet(mover) != Surface.floor) return false;
  advance(mover, downX, downY);
  return stand(mover);
}

/** Moves a walker, which stood on its floor as the tick began if `stands`. */
export function walk(mover: Mover, dx: f64, dy: f64, stands: bool): void {
  const trace = traceOf(mover);
  const upX = told(mover, StopValue.upX);
  const upY = told(mover, StopValue.upY);
  if (stands && upOf(mover, dx, dy) <= STILL) {
    if (walkOnFloor(mover, rightOf(mover, dx, dy))) return;
    const rise = upOf(mover, dx, dy);
    dx = upX * rise;
    dy = upY * rise;
  }
  let lastSide: f64 = 0;
  for (let turn = 0; turn < MAX_TURNS; turn++) {
    const isStopped = lookFromOutside(mover, dx, dy);
    if (isStopped && turn == 0 && clearsLedge(mover, dx, dy)) {
      dx = shapeOf(mover).moveX;
      dy = shapeOf(mover).moveY;
      continue;
    }
    advance(mover, dx, dy);
    if (!isStopped) return;
    const x = trace.normalX;
    const y = trace.normalY;
    dx *= 1 - trace.time;
    dy *= 1 - trace.time;
    const rise = upOf(mover, dx, dy);
    const surface = surfaceMet(mover);
    const bounce = touch(mover, surface);
    if (bounce > 0) mover.isOnFloor = false;
    else if (surface == Surface.floor && rise <= 0) {
      stopFalling(mover);
      if (abs(rightOf(mover, dx, dy)) > STILL) walkOnFloor(mover, rightOf(mover, dx, dy));
      return;
    } else if (surface == Surface.ceiling) brake(mover, x, y);
    else if (surface == Surface.wall) {
      stopWalking(mover, x, y);
      // Between two walls that are too steep, it stands.
      if (rightOf(mover, x, y) * lastSide < 0 && rise < 0) {
        trace.normalX = upX;
        trace.normalY = upY;
        stopFalling(mover);
        note(mover, Surface.floor);
        return;
      }
      lastSide = rightOf(mover, x, y);
      if (upOf(mover, x, y) > 0) {
        dx = upX * rise;
        dy = upY * rise;
      }
    }
    const into = min(dx * x + dy * y, 0) * (1 + bounce);
    dx -= x * into;
    dy -= y * into;
    if (abs(dx) + abs(dy) <= STILL) return;
  }
}
