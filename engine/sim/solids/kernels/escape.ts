// Putting out a body that began inside solids, because it was spawned there, grew, turned or was squeezed. It takes the shortest
// way out of the deepest piece, a few times over. Deep in a wall of many pieces that leads nowhere, so it also searches along the axes.
import { StopValue } from '../layout';
import { Mover, shapeOf, traceOf, look } from './mover';
import { addressAt, scanLattices } from './scan';
import { aim, setSlack } from './trace';

const SHORT_WAYS = 4;
/** The search goes this many pixels, or this many of the body's own widths. Its strides grow, but are a share of the way so far. */
const LEAST_REACH: f64 = 1024;
const REACH_IN_WIDTHS: f64 = 16;
const STRIDE_SHARE: f64 = 1.0 / 8;
const HALVINGS = 24;

function isFreeAt(mover: Mover, x: f64, y: f64): bool {
  shapeOf(mover).x = x;
  shapeOf(mover).y = y;
  look(mover, 0, 0);
  return traceOf(mover).depth == 0;
}

/** How much of a way from (x, y) is free of what stands still. One that begins inside that may go anywhere. */
function shareAllowed(mover: Mover, x: f64, y: f64, dx: f64, dy: f64): f64 {
  const trace = traceOf(mover);
  shapeOf(mover).x = x;
  shapeOf(mover).y = y;
  aim(trace, dx, dy);
  scanLattices(trace, addressAt(mover.stop, StopValue.lattices));
  return trace.depth == 0 && trace.order < Infinity ? trace.time : 1;
}

/** The distance to the nearest room in one direction, or Infinity if that is over `most`. */
function roomAlong(mover: Mover, x: f64, y: f64, across: f64, down: f64, most: f64): f64 {
  const trace = traceOf(mover);
  const stride = min(trace.reachX, trace.reachY) / 2;
  let low: f64;
  let high: f64 = 0;
  do {
    if (high >= most) return Infinity;
    low = high;
    high = min(high + max(stride, high * STRIDE_SHARE), most);
  } while (!isFreeAt(mover, x + across * high, y + down * high));
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = (low + high) / 2;
    if (isFreeAt(mover, x + across * middle, y + down * middle)) high = middle;
    else low = middle;
  }
  return high;
}

/** With no room in reach, it stays. */
export function escape(mover: Mover): void {
  const trace = traceOf(mover);
  const body = shapeOf(mover);
  const x = body.x;
  const y = body.y;
  const slack = trace.slack;
  let least = max(LEAST_REACH, (trace.reachX + trace.reachY) * REACH_IN_WIDTHS);
  let ways = 0;
  for (; ways < SHORT_WAYS && !isFreeAt(mover, body.x, body.y); ways++) {
    body.x += trace.outX * trace.depth;
    body.y += trace.outY * trace.depth;
  }
  let dx = body.x - x;
  let dy = body.y - y;
  if (isFreeAt(mover, body.x, body.y) && shareAllowed(mover, x, y, dx, dy) == 1)
    least = ways == 1 ? 0 : sqrt(dx * dx + dy * dy);
  else dx = dy = 0;
  for (let side = 0; side < 4 && least > 0; side++) {
    const across: f64 = side < 2 ? 0 : side * 2 - 5;
    const down: f64 = side < 2 ? side * 2 - 1 : 0;
    const most = least * shareAllowed(mover, x, y, across * least, down * least);
    // It must end well within its slack, or rounding would have it inside again.
    setSlack(trace, slack / 4);
    const room = roomAlong(mover, x, y, across, down, most);
    setSlack(trace, slack);
    if (!(room < least)) continue;
    least = room;
    dx = across * room;
    dy = down * room;
  }
  body.x = x + dx;
  body.y = y + dy;
}
