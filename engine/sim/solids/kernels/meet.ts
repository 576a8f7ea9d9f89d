// Tests a trace against one convex piece. A box is clipped against the piece's sides and its own, which is the separating axis test
// over time. A circle meets the piece's sides and corners.
import { reachAlong } from '../../broadphase/kernels/body';
import { get } from '../../memory/kernels/access';
import { CornerValue, PieceFlag, PieceValue } from '../layout';
import { CORNER_BYTES, endOf, facingOf, firstCornerOf, hasFlag } from './piece';
import { bodyOf, slackAlong, STILL, Trace } from './trace';

/** A one-way piece stops a body only with a side that faces up by at least this share. */
const LEAST_ONE_WAY: f64 = 0.1;

/** @inline */
function noteHit(trace: Trace, piece: usize, order: f64, time: f64, x: f64, y: f64, gap: f64): bool {
  if (hasFlag(piece, PieceFlag.isOneWay) && (trace.passesOneWay || y > -LEAST_ONE_WAY)) return false;
  trace.order = order;
  trace.isCorner = false;
  trace.time = max(time, 0);
  trace.normalX = x;
  trace.normalY = y;
  trace.sunk = max(-gap - (x * trace.dx + y * trace.dy) * trace.time, 0);
  return true;
}

function noteInside(trace: Trace, piece: usize, depth: f64, x: f64, y: f64): bool {
  if (hasFlag(piece, PieceFlag.isOneWay)) trace.isInOneWay = true;
  if (hasFlag(piece, PieceFlag.isOneWay) || (trace.depth > 0 && depth <= trace.depth)) return false;
  trace.depth = max(depth, STILL);
  trace.outX = x;
  trace.outY = y;
  return false;
}

/** For an upright box that ends at (x, y), `gap` beyond the line of a side. */
function noteGlide(trace: Trace, piece: usize, corner: usize, x: f64, y: f64, gap: f64): bool {
  const across = get<f64>(corner, CornerValue.normalX);
  const down = get<f64>(corner, CornerValue.normalY);
  const fromX = x - copysign(trace.reachX, across) - get<f64>(corner, CornerValue.x);
  const along = (y - copysign(trace.reachY, down) - get<f64>(corner, CornerValue.y)) * across - fromX * down;
  if (
    along < 0 ||
    along > get<f64>(corner, CornerValue.side) ||
    trace.order < Infinity ||
    hasFlag(piece, PieceFlag.isOneWay)
  )
    return false;
  trace.glides = true;
  trace.normalX = across;
  trace.normalY = down;
  trace.sunk = -gap;
  return true;
}

/** How far a box at (x, y) lies beyond a piece in any direction. */
function gapAlong(trace: Trace, piece: usize, x: f64, y: f64, across: f64, down: f64): f64 {
  let least = Infinity;
  for (let corner = firstCornerOf(piece); corner < endOf(piece); corner += CORNER_BYTES)
    least = min(least, (x - get<f64>(corner, CornerValue.x)) * across + (y - get<f64>(corner, CornerValue.y)) * down);
  return least - reachAlong(bodyOf(trace), across, down);
}

function noteBoxInside(trace: Trace, piece: usize, x: f64, y: f64): bool {
  const body = bodyOf(trace);
  let most = -Infinity;
  let outX: f64 = 0;
  let outY: f64 = 0;
  for (let side = 0; side < 4 + <i32>get<f64>(piece, PieceValue.corners); side++) {
    const corner = firstCornerOf(piece) + (side - 4) * CORNER_BYTES;
    const across = side < 4 ? facingOf(side, body.axisY, body.axisX) : get<f64>(corner, CornerValue.normalX);
    const down = side < 4 ? facingOf(side, -body.axisX, body.axisY) : get<f64>(corner, CornerValue.normalY);
    const gap = gapAlong(trace, piece, x, y, across, down);
    if (!(gap > most)) continue;
    most = gap;
    outX = across;
    outY = down;
  }
  return noteInside(trace, piece, -most, outX, outY);
}

/** A circle at (x, y) against a piece. With a `sign` of −1 the piece is the traced body, and the circle is what stands still. */
export function meetCircle(trace: Trace, piece: usize, x: f64, y: f64, radius: f64, sign: f64): bool {
  const dx = trace.dx * sign;
  const dy = trace.dy * sign;
  const speed = dx * dx + dy * dy;
  const inner = radius - trace.slack;
  let order = trace.order;
  let time: f64 = 1;
  let gap: f64 = 0;
  let normalX: f64 = 0;
  let normalY: f64 = 0;
  let isCorner = false;
  // The side that the centre is farthest beyond, and the way to the centre from the nearest point of the outline.
  let most = -Infinity;
  let outermost = firstCornerOf(piece);
  let nearest = Infinity;
  let outX: f64 = 0;
  let outY: f64 = 0;
  for (let corner = firstCornerOf(piece), end = endOf(piece); corner < end; corner += CORNER_BYTES) {
    const fromX = x - get<f64>(corner, CornerValue.x);
    const fromY = y - get<f64>(corner, CornerValue.y);
    const across = get<f64>(corner, CornerValue.normalX);
    const down = get<f64>(corner, CornerValue.normalY);
    const side = get<f64>(corner, CornerValue.side);
    const beyond = fromX * across + fromY * down;
    const along = fromY * across - fromX * down;
    const past = along - min(max(along, 0), side);
    if (beyond > most) {
      most = beyond;
      outermost = corner;
    }
    if (beyond * beyond + past * past < nearest) {
      nearest = beyond * beyond + past * past;
      outX = beyond * across - past * down;
      outY = beyond * down + past * across;
    }
    const rate = -(dx * across + dy * down);
    if (rate > STILL && beyond >= inner) {
      const when = (beyond - inner) / rate;
      const where = along + (dy * across - dx * down) * when;
      if (when < order && where >= 0 && where <= side) {
        order = when;
        gap = beyond - radius;
        time = gap / rate;
        normalX = across;
        normalY = down;
        isCorner = false;
      }
    }
    const approach = -(fromX * dx + fromY * dy);
    const squared = fromX * fromX + fromY * fromY;
    const discriminant = approach * approach - speed * (squared - inner * inner);
    if (!(approach > 0 && discriminant > 0)) continue;
    const when = (approach - sqrt(discriminant)) / speed;
    if (!(when < order)) continue;
    order = when;
    time = (approach - sqrt(approach * approach - speed * (squared - radius * radius))) / speed;
    normalX = (fromX + dx * when) / inner;
    normalY = (fromY + dy * when) / inner;
    isCorner = true;
    gap = time < 0 ? sqrt(squared) - radius : Infinity;
  }
  if (nearest == 0 || (most < 0 && get<f64>(piece, PieceValue.corners) > 2)) {
    outX = get<f64>(outermost, CornerValue.normalX) * sign;
    return noteInside(trace, piece, radius - most, outX, get<f64>(outermost, CornerValue.normalY) * sign);
  }
  if (nearest < inner * inner)
    return noteInside(
      trace,
      piece,
      radius - sqrt(nearest),
      (outX * sign) / sqrt(nearest),
      (outY * sign) / sqrt(nearest),
    );
  if (isCorner && trace.passesOneWayCorners && hasFlag(piece, PieceFlag.isOneWay)) return false;
  if (!(time < 1 && noteHit(trace, piece, order, time, normalX * sign, normalY * sign, gap))) return false;
  trace.isCorner = isCorner;
  return true;
}

/**
 * Tests the body, at (x, y) in the piece's own frame. Returns whether the trace now tells of this piece. Most pieces are clear of the box
 * around the whole movement, and cost no call.
 * @inline
 */
export function meetPiece(trace: Trace, piece: usize, x: f64, y: f64): bool {
  const isNear =
    i32(get<f64>(piece, PieceValue.left) < x + trace.toRight) &
    i32(get<f64>(piece, PieceValue.top) < y + trace.toBottom) &
    i32(get<f64>(piece, PieceValue.right) > x - trace.toLeft) &
    i32(get<f64>(piece, PieceValue.bottom) > y - trace.toTop);
  return isNear != 0 && clipPiece(trace, piece, x, y);
}

function clipPiece(trace: Trace, piece: usize, x: f64, y: f64): bool {
  const dx = trace.dx;
  const dy = trace.dy;
  const toLeft = get<f64>(piece, PieceValue.left) - x - trace.reachX;
  const toRight = x - trace.reachX - get<f64>(piece, PieceValue.right);
  const toTop = get<f64>(piece, PieceValue.top) - y - trace.reachY;
  const toBottom = y - trace.reachY - get<f64>(piece, PieceValue.bottom);
  let order = -Infinity;
  let time = -Infinity;
  let leave = Infinity;
  let gap: f64 = 0;
  let normalX: f64 = 0;
  let normalY: f64 = 0;
  if (dx != 0) {
    gap = dx > 0 ? toLeft : toRight;
    order = (gap + trace.slackX) * trace.perX;
    time = gap * trace.perX;
    leave = -((dx > 0 ? toRight : toLeft) + trace.slackX) * trace.perX;
    normalX = -copysign(1.0, dx);
  }
  if (dy != 0) {
    const front = dy > 0 ? toTop : toBottom;
    time = max(time, front * trace.perY);
    leave = min(leave, -((dy > 0 ? toBottom : toTop) + trace.slackY) * trace.perY);
    if ((front + trace.slackY) * trace.perY > order) {
      order = (front + trace.slackY) * trace.perY;
      gap = front;
      normalX = 0;
      normalY = -copysign(1.0, dy);
    }
  }
  if (!(order < min(leave, trace.order))) return false;

  const body = bodyOf(trace);
  const isSlanted = hasFlag(piece, PieceFlag.isSlanted);
  if (body.radius > 0) {
    // Against the flat of an upright side, a circle is as its square.
    const beside =
      normalX == 0 ? max(toLeft - dx * order, toRight + dx * order) : max(toTop - dy * order, toBottom + dy * order);
    if (isSlanted || order < 0 || beside > -body.radius) return meetCircle(trace, piece, x, y, body.radius, 1);
  } else if (isSlanted || body.axisY != 0) {
    const corners = <i32>get<f64>(piece, PieceValue.corners);
    for (let side = 0, sides = body.axisY != 0 ? corners + 4 : corners; side < sides; side++) {
      const corner = firstCornerOf(piece) + side * CORNER_BYTES;
      const isOwn = side >= corners;
      const across = isOwn ? facingOf(side, body.axisY, body.axisX) : get<f64>(corner, CornerValue.normalX);
      const down = isOwn ? facingOf(side, -body.axisX, body.axisY) : get<f64>(corner, CornerValue.normalY);
      if (across * down == 0) continue;
      const front = isOwn
        ? gapAlong(trace, piece, x, y, across, down)
        : (x - get<f64>(corner, CornerValue.x)) * across +
          (y - get<f64>(corner, CornerValue.y)) * down -
          reachAlong(body, across, down);
      const clearance = front + slackAlong(trace, across, down);
      const rate = -(dx * across + dy * down);
      if (rate <= STILL) {
        if (clearance >= 0)
          return (
            rate >= -STILL &&
            front < trace.slack &&
            body.axisY == 0 &&
            noteGlide(trace, piece, corner, x + dx, y + dy, front)
          );
        if (rate < -STILL) leave = min(leave, clearance / rate);
        continue;
      }
      if (front >= rate) return false;
      const per = 1 / rate;
      time = max(time, front * per);
      if (!(clearance * per > order)) continue;
      order = clearance * per;
      gap = front;
      normalX = across;
      normalY = down;
    }
    if (!(order < min(leave, trace.order))) return false;
  }
  return order < 0 ? noteBoxInside(trace, piece, x, y) : noteHit(trace, piece, order, time, normalX, normalY, gap);
}
