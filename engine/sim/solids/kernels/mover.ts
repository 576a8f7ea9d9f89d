// One body on its way through the solids: what it is told, what it has met, and the steps that every sort of movement shares.
import { Shape } from '../../broadphase/kernels/body';
import { PoolWord } from '../../entities/layout';
import { addressIn, get } from '../../memory/kernels/access';
import { StopValue, TRACE_OFFSET } from '../layout';
import { addressAt, Among, scanEntities, scanLattices } from './scan';
import { aim, bodyOf, Trace } from './trace';

/** A mover lies past its trace, the body, and the piece that stands for an entity. */
const MOVER_OFFSET = TRACE_OFFSET + 1024;

/** @unmanaged */
export class Mover {
  vx: f64 = 0;
  vy: f64 = 0;
  /** From the body's centre to its entity's place. */
  offsetX: f64 = 0;
  offsetY: f64 = 0;
  /** The way that its floor faces, or 0 and 0. */
  floorX: f64 = 0;
  floorY: f64 = 0;
  /** The share of what a corner takes of its movement that it still goes round the corner. */
  slip: f64 = 0;
  /** How far its platform has carried it. */
  rideX: f64 = 0;
  rideY: f64 = 0;
  /** Of what stopped it: the way it faces, the speed of the blow, and its tile's cell or its entity. */
  normalX: f64 = 0;
  normalY: f64 = 0;
  impact: f64 = 0;
  column: f64 = 0;
  row: f64 = 0;
  pool: usize = 0;
  entity: i32 = 0;
  /** The side on which a wall stopped it, as −1 or 1. */
  wall: i32 = 0;
  isOnFloor: bool = false;
  isOnCeiling: bool = false;
  isCrushed: bool = false;
  hasEscaped: bool = false;
  local: usize = 0;
  /** As `StopValue` says. */
  stop: usize = 0;
}

/** @inline */
export function moverIn(local: usize): Mover {
  return changetype<Mover>(local + MOVER_OFFSET);
}

/** @inline */
export function traceOf(mover: Mover): Trace {
  return changetype<Trace>(changetype<usize>(mover) - MOVER_OFFSET + TRACE_OFFSET);
}

/** @inline */
export function shapeOf(mover: Mover): Shape {
  return bodyOf(traceOf(mover));
}

/** @inline */
export function told(mover: Mover, value: StopValue): f64 {
  return get<f64>(mover.stop, value);
}

/**
 * The share of a vector that points up, and that which points to the right of that.
 * @inline
 */
export function upOf(mover: Mover, x: f64, y: f64): f64 {
  return x * told(mover, StopValue.upX) + y * told(mover, StopValue.upY);
}

/** @inline */
export function rightOf(mover: Mover, x: f64, y: f64): f64 {
  return y * told(mover, StopValue.upX) - x * told(mover, StopValue.upY);
}

/** Traces the body, and returns whether it meets anything. */
export function look(mover: Mover, dx: f64, dy: f64, among: Among = Among.all): bool {
  const trace = traceOf(mover);
  aim(trace, dx, dy);
  while (true) {
    scanLattices(trace, addressAt(mover.stop, StopValue.lattices));
    if (told(mover, StopValue.solidKinds) > 0) scanEntities(mover.local, mover.stop, among);
    if (!(trace.isInOneWay && trace.isCorner) || trace.passesOneWayCorners) return trace.order < Infinity;
    trace.passesOneWayCorners = true;
    trace.order = Infinity;
  }
}

/**
 * Moves the body as far as the last trace found free, and onto the very surface.
 * @inline
 */
export function advance(mover: Mover, dx: f64, dy: f64): void {
  const trace = traceOf(mover);
  const body = shapeOf(mover);
  const isStopped = trace.order < Infinity;
  body.x += isStopped ? dx * trace.time + trace.normalX * trace.sunk : dx;
  body.y += isStopped ? dy * trace.time + trace.normalY * trace.sunk : dy;
}

export enum Surface {
  floor,
  wall,
  ceiling,
}

/** @inline */
export function surfaceMet(mover: Mover): Surface {
  const rise = upOf(mover, traceOf(mover).normalX, traceOf(mover).normalY);
  const least = told(mover, StopValue.leastFloor);
  return rise >= least ? Surface.floor : rise <= -least ? Surface.ceiling : Surface.wall;
}

/** How far the entity that the last trace met has moved in this tick, for the columns of one axis. */
export function movementOfMet(trace: Trace, now: PoolWord, before: PoolWord): f64 {
  if (!trace.pool) return 0;
  return (
    <f64>get<f32>(addressIn(trace.pool, now), trace.entity) - get<f32>(addressIn(trace.pool, before), trace.entity)
  );
}

/**
 * Notes what the last trace met. A wall or a ceiling is news, so a floor never takes its place.
 * @inline
 */
export function note(mover: Mover, surface: Surface): void {
  const trace = traceOf(mover);
  if (surface != Surface.floor || (mover.wall == 0 && !mover.isOnCeiling)) {
    mover.normalX = trace.normalX;
    mover.normalY = trace.normalY;
    mover.column = trace.column;
    mover.row = trace.row;
    mover.pool = trace.pool;
    mover.entity = trace.entity;
  }
  if (surface == Surface.wall) mover.wall = rightOf(mover, trace.normalX, trace.normalY) < 0 ? 1 : -1;
  else if (surface == Surface.ceiling) mover.isOnCeiling = true;
  else {
    mover.isOnFloor = true;
    mover.floorX = trace.normalX;
    mover.floorY = trace.normalY;
  }
}

/** The same for a blow. Returns the share of its speed with which the body bounces, and has then changed its velocity. */
export function touch(mover: Mover, surface: Surface): f64 {
  const trace = traceOf(mover);
  const x = trace.normalX;
  const y = trace.normalY;
  note(mover, surface);
  let blow = -(mover.vx * x + mover.vy * y);
  if (trace.pool) {
    const own =
      movementOfMet(trace, PoolWord.x, PoolWord.previousX) * x +
      movementOfMet(trace, PoolWord.y, PoolWord.previousY) * y;
    blow += own * told(mover, StopValue.tickRate);
  }
  mover.impact = max(mover.impact, blow);
  const bounce = blow > told(mover, StopValue.bounceAbove) ? told(mover, StopValue.bounce) : 0;
  if (bounce == 0) return 0;
  mover.vx += x * blow * (1 + bounce);
  mover.vy += y * blow * (1 + bounce);
  return bounce;
}

/**
 * Takes away the part of the velocity that leads into a surface.
 * @inline
 */
export function brake(mover: Mover, x: f64, y: f64): void {
  const into = min(mover.vx * x + mover.vy * y, 0);
  mover.vx -= x * into;
  mover.vy -= y * into;
}
