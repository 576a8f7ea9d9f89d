// Points and rays against the solids that stand still. Each is a trace of a body with no size.
import { scanLattices } from './scan';
import { aim, bodyOf, setSlack, traceIn } from './trace';

/** A point on the border of two pieces is moved into the lower right one by about this many pixels. */
const NUDGE: f64 = 1e-7;
/** With less than no slack, a line that has no thickness stops a ray. */
const RAY_SLACK: f64 = -1e-9;

function tracePoint(local: usize, lattices: usize, x: f64, y: f64, dx: f64, dy: f64): void {
  const trace = traceIn(local);
  const point = bodyOf(trace);
  point.x = dx == 0 ? x + NUDGE : x;
  point.y = dy == 0 ? y + NUDGE * 0.7 : y;
  point.halfWidth = point.halfHeight = point.radius = point.axisY = 0;
  point.axisX = 1;
  trace.passesOneWay = false;
  setSlack(trace, RAY_SLACK);
  aim(trace, dx, dy);
  if (isFinite(x + y + dx + dy)) scanLattices(trace, lattices);
}

export function isSolid(local: usize, lattices: usize, x: f64, y: f64): bool {
  tracePoint(local, lattices, x, y, 0, 0);
  return traceIn(local).depth > 0;
}

/** The share of the way after which it first meets a solid, or Infinity. The rest of the answer is as `HitValue` says. */
export function castAtSolids(local: usize, lattices: usize, x: f64, y: f64, dx: f64, dy: f64): f64 {
  const trace = traceIn(local);
  // One that begins on a surface is inside if it leads in.
  const step = (NUDGE * 100) / (abs(dx) + abs(dy) + NUDGE);
  if (isSolid(local, lattices, x + dx * step, y + dy * step)) {
    trace.normalX = trace.normalY = 0;
    return 0;
  }
  tracePoint(local, lattices, x, y, dx, dy);
  return trace.order < Infinity ? trace.time : Infinity;
}
