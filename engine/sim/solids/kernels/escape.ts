// Putting out a body that began inside solids, because it was spawned there, grew, turned or was pressed. It takes the shortest
// way out of the deepest piece, a few times over. Deep in a wall of many pieces that leads nowhere, so it also searches along the axes.
//
// Growing and turning leave one point of a body in its place: its anchor. If that is in the open, it says which side of a wall the
// body is on, and never crosses one. With no room nearby on that side, the body is crushed, and moves as the largest copy that fits.
import { StopValue } from '../layout';
import { look, Mover, shapeOf, traceOf } from './mover';
import { addressAt, Among, scanLattices } from './scan';
import { aim, LEAST_SLACKS, setSlack } from './trace';

const SHORT_WAYS = 4;
/** The search goes this many pixels, or this many of the body's own widths. Its strides grow, but are a share of the way so far. */
const LEAST_REACH: f64 = 1024;
const REACH_IN_WIDTHS: f64 = 16;
const STRIDE_SHARE: f64 = 1.0 / 8;
const HALVINGS = 24;
/** The size of a crushed body is found to within 2 to the minus this. */
const SIZE_HALVINGS = 12;
/** A body with a side is put out by at most this many times what it is too large by. A square corner takes √2. */
const WAY_FOR_EXCESS: f64 = 1.5;

/**
 * The body as it began, and whether its anchor is in the open.
 * @unmanaged
 */
class Beginning {
  x: f64 = 0;
  y: f64 = 0;
  halfWidth: f64 = 0;
  halfHeight: f64 = 0;
  radius: f64 = 0;
  leastScale: f64 = 0;
  /** From its centre to its anchor. */
  anchorX: f64 = 0;
  anchorY: f64 = 0;
  hasSide: bool = false;
  /** How far it may be put out. */
  longestWay: f64 = 0;
  /** The solid entities that it must be clear of. */
  among: Among = Among.all;
}

/**
 * It lies after the mover.
 * @inline
 */
function beginningOf(mover: Mover): Beginning {
  return changetype<Beginning>(changetype<usize>(mover) + offsetof<Mover>() + (-offsetof<Mover>() & 7));
}

/** Puts the body at a share of its size, scaled about its anchor, and moved from where it began. With 0 it is as small as a body can be. */
function pose(mover: Mover, share: f64, dx: f64, dy: f64): void {
  const first = beginningOf(mover);
  const body = shapeOf(mover);
  const trace = traceOf(mover);
  const scale = max(share, first.leastScale);
  body.x = first.x + first.anchorX * (1 - scale) + dx;
  body.y = first.y + first.anchorY * (1 - scale) + dy;
  body.halfWidth = first.halfWidth * scale;
  body.halfHeight = first.halfHeight * scale;
  body.radius = first.radius * scale;
  setSlack(trace, trace.slack);
}

function isFree(mover: Mover, among: Among): bool {
  look(mover, 0, 0, among);
  return traceOf(mover).depth == 0;
}

/** How much of a way is free of the lattices, for the body at a share of its size. If that begins inside them, the share is −1. */
function shareFree(mover: Mover, scale: f64, dx: f64, dy: f64): f64 {
  const trace = traceOf(mover);
  pose(mover, scale, 0, 0);
  aim(trace, dx, dy);
  scanLattices(trace, addressAt(mover.stop, StopValue.lattices));
  return trace.depth > 0 ? -1 : trace.order < Infinity ? trace.time : 1;
}

/** How much of a way the body may take. Only one whose anchor is inside a wall may go anywhere. */
function shareAllowed(mover: Mover, dx: f64, dy: f64): f64 {
  let share = shareFree(mover, 1, dx, dy);
  if (share < 0) share = abs(shareFree(mover, 0, dx, dy));
  if (!beginningOf(mover).hasSide) return share;
  pose(mover, 0, 0, 0);
  return look(mover, dx, dy, Among.still) ? min(share, traceOf(mover).time) : share;
}

/** Takes the short ways at a share of its size, and returns how many. If they lead out and are allowed, it is left there, and else this is −1. */
function takeShortWays(mover: Mover, scale: f64): i32 {
  const trace = traceOf(mover);
  let dx: f64 = 0;
  let dy: f64 = 0;
  for (let ways = 0; ways <= SHORT_WAYS; ways++) {
    pose(mover, scale, dx, dy);
    if (isFree(mover, beginningOf(mover).among)) {
      if (sqrt(dx * dx + dy * dy) > beginningOf(mover).longestWay || shareAllowed(mover, dx, dy) < 1) return -1;
      pose(mover, scale, dx, dy);
      return ways;
    }
    dx += trace.outX * trace.depth;
    dy += trace.outY * trace.depth;
  }
  return -1;
}

function isFreeAt(mover: Mover, dx: f64, dy: f64): bool {
  pose(mover, 1, dx, dy);
  return isFree(mover, beginningOf(mover).among);
}

/** The distance to the nearest room in one direction, or Infinity if that is over `most`. */
function roomAlong(mover: Mover, across: f64, down: f64, most: f64, stride: f64): f64 {
  let low: f64;
  let high: f64 = 0;
  do {
    if (high >= most) return Infinity;
    low = high;
    high = min(high + max(stride, high * STRIDE_SHARE), most);
  } while (!isFreeAt(mover, across * high, down * high));
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = (low + high) / 2;
    if (isFreeAt(mover, across * middle, down * middle)) high = middle;
    else low = middle;
  }
  return high;
}

function isOpenAnchor(mover: Mover, share: f64): bool {
  const first = beginningOf(mover);
  first.anchorX = mover.offsetX * share;
  first.anchorY = mover.offsetY * share;
  pose(mover, 0, 0, 0);
  return isFree(mover, first.among);
}

/** The largest share of its size at which the body is free where it stands. */
function shareThatFits(mover: Mover): f64 {
  const first = beginningOf(mover);
  let low = first.leastScale;
  let high: f64 = 1;
  for (let halving = 0; halving < SIZE_HALVINGS; halving++) {
    const middle = (low + high) / 2;
    pose(mover, middle, 0, 0);
    if (isFree(mover, first.among)) low = middle;
    else high = middle;
  }
  return low;
}

/** Notes the body as it is. Its anchor is its entity's place, if that is within it and in the open, and else its centre. */
function begin(mover: Mover, among: Among): Beginning {
  const first = beginningOf(mover);
  const body = shapeOf(mover);
  const trace = traceOf(mover);
  first.x = body.x;
  first.y = body.y;
  first.halfWidth = body.halfWidth;
  first.halfHeight = body.halfHeight;
  first.radius = body.radius;
  first.leastScale = (trace.slack * LEAST_SLACKS) / (min(body.halfWidth, body.halfHeight) + body.radius);
  first.among = among;
  const isInWall = !isFree(mover, Among.still);
  const reachX = trace.reachX;
  const reachY = trace.reachY;
  const holdsPlace = max(abs(mover.offsetX) - reachX, abs(mover.offsetY) - reachY) < trace.slack;
  first.hasSide = ((holdsPlace && isOpenAnchor(mover, 1)) || isOpenAnchor(mover, 0)) && isInWall;
  const toCorner = sqrt(first.halfWidth * first.halfWidth + first.halfHeight * first.halfHeight) + first.radius;
  const toRim = toCorner + sqrt(first.anchorX * first.anchorX + first.anchorY * first.anchorY);
  first.longestWay = first.hasSide
    ? (1 - shareThatFits(mover)) * toRim * WAY_FOR_EXCESS + trace.slack
    : max(LEAST_REACH, (reachX + reachY) * REACH_IN_WIDTHS);
  return first;
}

function crush(mover: Mover): void {
  const first = beginningOf(mover);
  let low = first.leastScale;
  let high: f64 = 1;
  for (let halving = 0; halving < SIZE_HALVINGS; halving++) {
    const middle = (low + high) / 2;
    if (takeShortWays(mover, middle) >= 0) low = middle;
    else high = middle;
  }
  takeShortWays(mover, low);
  mover.offsetX -= first.anchorX * (1 - low);
  mover.offsetY -= first.anchorY * (1 - low);
  mover.isCrushed = true;
}

/** With no side and no room in reach, it stays. */
export function escape(mover: Mover, among: Among): void {
  const trace = traceOf(mover);
  const body = shapeOf(mover);
  const slack = trace.slack;
  const stride = min(trace.reachX, trace.reachY) / 2;
  const first = begin(mover, among);
  let least = first.longestWay;
  const ways = takeShortWays(mover, 1);
  let hasRoom = ways >= 0;
  let dx = hasRoom ? body.x - first.x : 0;
  let dy = hasRoom ? body.y - first.y : 0;
  if (hasRoom) least = ways == 1 ? 0 : sqrt(dx * dx + dy * dy);
  for (let side = 0; side < 4 && least > 0; side++) {
    const across: f64 = side < 2 ? 0 : side * 2 - 5;
    const down: f64 = side < 2 ? side * 2 - 1 : 0;
    const most = least * shareAllowed(mover, across * least, down * least);
    // It must end well within its slack, or rounding would have it inside again.
    trace.slack = slack / 4;
    const room = roomAlong(mover, across, down, most, stride);
    trace.slack = slack;
    if (!(room < least)) continue;
    least = room;
    dx = across * room;
    dy = down * room;
    hasRoom = true;
  }
  if (hasRoom || !first.hasSide) pose(mover, 1, dx, dy);
  else crush(mover);
}
