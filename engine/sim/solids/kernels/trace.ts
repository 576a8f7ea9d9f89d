// A trace: one body moving in a straight line, and the first convex piece that it meets.
//
// A body that is smaller by a little slack decides whether a piece is met, and which is first. The body itself decides when. So a
// body rests exactly on a surface, fits a gap of its own size, and never catches on the seam between two pieces, which the smaller
// one clears. Everything that a trace writes is in the calling thread's block.
import { reachAcross, reachDown, Shape } from '../../broadphase/kernels/body';
import { TRACE_OFFSET } from '../layout';

/** A movement of fewer pixels than this towards a side is along it. */
export const STILL: f64 = 1e-7;
/** A body is at least this many slacks from its centre to its rim. */
export const LEAST_SLACKS: f64 = 4;
/** The slack down is this share of that across. It is no simple ratio, so that no diagonal leads exactly into a seam. */
const SLACK_DOWN: f64 = 0.7390851;

/**
 * Its first fields lie as `HitValue` says, because TypeScript reads them after a ray.
 * @unmanaged
 */
export class Trace {
  /** Of the first piece that was met: the way it faces, and its tile's cell or −1. */
  normalX: f64 = 0;
  normalY: f64 = 0;
  column: f64 = 0;
  row: f64 = 0;
  /** The shares of the movement after which the smaller body and the body itself meet it. With none, the first is Infinity. */
  order: f64 = 0;
  time: f64 = 0;
  /** How far into it the body is by then, which is within the slack. */
  sunk: f64 = 0;
  /** If the body began inside pieces: how deep in the deepest, and the way out of that. Such pieces stop nothing. */
  depth: f64 = 0;
  outX: f64 = 0;
  outY: f64 = 0;
  /** The movement, and its inverse. */
  dx: f64 = 0;
  dy: f64 = 0;
  perX: f64 = 0;
  perY: f64 = 0;
  /** The upright box around the body, and the slack of that and of the body's own width. */
  reachX: f64 = 0;
  reachY: f64 = 0;
  slackX: f64 = 0;
  slackY: f64 = 0;
  slack: f64 = 0;
  /** How far the box around the whole movement reaches. It has slack, except where the body is heading. */
  toLeft: f64 = 0;
  toTop: f64 = 0;
  toRight: f64 = 0;
  toBottom: f64 = 0;
  /** The entity that was met, or a pool of 0. */
  pool: usize = 0;
  entity: i32 = 0;
  /** The bit of the body's team, or of sight. It passes the pieces that are open to that. */
  passes: i32 = 0;
  passesOneWay: bool = false;
  /** Whether the body began inside a one-way piece. The corners of others are then no more than seams, and it may pass those. */
  isInOneWay: bool = false;
  passesOneWayCorners: bool = false;
  /** Whether the body glides along a slanted side, and still touches that at the end. With no piece met, the normal and `sunk` are that side's. */
  glides: bool = false;
  /** Whether a circle met a corner. */
  isCorner: bool = false;
}

/** @inline */
export function traceIn(local: usize): Trace {
  return changetype<Trace>(local + TRACE_OFFSET);
}

/**
 * The body that is traced follows its trace.
 * @inline
 */
export function bodyOf(trace: Trace): Shape {
  return changetype<Shape>(changetype<usize>(trace) + offsetof<Trace>() + (-offsetof<Trace>() & 7));
}

/** @inline */
export function slackAlong(trace: Trace, x: f64, y: f64): f64 {
  const body = bodyOf(trace);
  if (body.radius > 0) return trace.slack;
  return (abs(x * body.axisX + y * body.axisY) + abs(y * body.axisX - x * body.axisY) * SLACK_DOWN) * trace.slack;
}

/**
 * Takes the body's size as it is now.
 * @inline
 */
export function setSlack(trace: Trace, slack: f64): void {
  trace.slack = slack;
  trace.slackX = slackAlong(trace, 1, 0);
  trace.slackY = slackAlong(trace, 0, 1);
  trace.reachX = reachAcross(bodyOf(trace));
  trace.reachY = reachDown(bodyOf(trace));
}

/** @inline */
export function setMovement(trace: Trace, dx: f64, dy: f64): void {
  trace.dx = abs(dx) > STILL ? dx : 0;
  trace.dy = abs(dy) > STILL ? dy : 0;
  trace.perX = 1 / abs(dx);
  trace.perY = 1 / abs(dy);
  trace.toLeft = trace.reachX - (dx < -STILL ? dx : trace.slackX);
  trace.toTop = trace.reachY - (dy < -STILL ? dy : trace.slackY);
  trace.toRight = trace.reachX + (dx > STILL ? dx : -trace.slackX);
  trace.toBottom = trace.reachY + (dy > STILL ? dy : -trace.slackY);
}

/**
 * Begins a trace from where the body is.
 * @inline
 */
export function aim(trace: Trace, dx: f64, dy: f64): void {
  setMovement(trace, dx, dy);
  trace.order = Infinity;
  trace.depth = 0;
  trace.isInOneWay = trace.passesOneWayCorners = trace.glides = false;
}
