// Dropping through what is one-way. A piece lets go of a body that is inside it, which a flat floor does after one tick. Where a floor
// bends, the body is not yet inside all of its pieces by then. So the drop goes on while any of that floor is still beneath the body.
import { look, Mover, shapeOf, traceOf } from './mover';
import { LEAST_SLACKS, setSlack } from './trace';

/** The floor is probed at this many steps across the body, and may fall by this many pixels for each across. */
const STEPS = 16;
const STEEPEST: f64 = 2;

/** Whether a floor that reaches up to the body's feet also runs below them. It leaves the body as a point. */
export function hasFloorToPass(mover: Mover): bool {
  const trace = traceOf(mover);
  const body = shapeOf(mover);
  const middle = body.x;
  const reach = trace.reachX;
  const feet = body.y + trace.reachY;
  // A round or turned body meets a slope above its feet, and the steeper that is, the higher.
  const rise = body.radius > 0 || body.axisY != 0 ? trace.reachY : 0;
  const fall = ((reach * 2) / STEPS) * STEEPEST;
  body.halfWidth = body.halfHeight = trace.slack * LEAST_SLACKS;
  body.radius = body.axisY = 0;
  body.axisX = 1;
  setSlack(trace, trace.slack);
  trace.passesOneWay = false;
  body.y = feet - rise - body.halfHeight;
  for (let step = 0; step <= STEPS; step++) {
    body.x = middle + reach * ((2.0 * step) / STEPS - 1);
    if (look(mover, 0, rise + fall) && (rise + fall) * trace.time >= -trace.normalY * rise - trace.slack) return true;
  }
  return false;
}
