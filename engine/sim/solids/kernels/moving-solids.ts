// What solid entities that have moved do to a body, before it makes its own way: they carry it, and push it.
import { PoolWord } from '../../entities/layout';
import { StopValue } from '../layout';
import { brake, movementOfMet, Mover, shapeOf, Surface, surfaceMet, told, touch, traceOf } from './mover';
import { Among, scanEntities } from './scan';
import { slide } from './slide';
import { aim } from './trace';

/** A body that this many pushes do not get out of the way is crushed. */
const MAX_PUSHES = 6;
/** A body stands on what is within this many slacks beneath it. */
const STANDING_SLACKS: f64 = 4;

/** Moves the body with the moving solid that it stands on. Returns whether there is one. */
export function ride(mover: Mover): bool {
  const trace = traceOf(mover);
  const drop = trace.slack * STANDING_SLACKS;
  aim(trace, -told(mover, StopValue.upX) * drop, -told(mover, StopValue.upY) * drop);
  scanEntities(mover.local, mover.stop, Among.earlier);
  if (!(trace.order < Infinity) || surfaceMet(mover) != Surface.floor) return false;
  mover.rideX = movementOfMet(trace, PoolWord.x, PoolWord.previousX);
  mover.rideY = movementOfMet(trace, PoolWord.y, PoolWord.previousY);
  slide(mover, mover.rideX, mover.rideY, true);
  return true;
}

/** Lets the moving solids push the body, which began the tick at (x, y). What it would have gone that way by itself counts as done. */
export function givePushesWay(mover: Mover, x: f64, y: f64): void {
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
