// The narrow phase, by Minkowski sums. A circle and a box are both a box with rounded corners, and so is the sum of any two,
// so every test is one of a moving point against a rounded box at the origin. Two boxes of which one is turned go by their
// separating axes. Touching without overlap is no contact.
import { reachAlong, Shape } from '../../broadphase/kernels/body';

/** The time of an overlap that does not happen. Any share of a movement above 1 would do. */
const NEVER: f64 = 2;

/** When a moving point enters a circle at the origin: the lesser root of a quadratic. */
function enterCircle(x: f64, y: f64, dx: f64, dy: f64, radius: f64): f64 {
  const approach = -(x * dx + y * dy);
  const speed = dx * dx + dy * dy;
  const discriminant = approach * approach - speed * (x * x + y * y - radius * radius);
  return approach > 0 && discriminant > 0 ? (approach - sqrt(discriminant)) / speed : NEVER;
}

/** When a moving point enters a box at the origin, by the slab method. */
function enterBox(x: f64, y: f64, dx: f64, dy: f64, halfWidth: f64, halfHeight: f64): f64 {
  if ((dx == 0 && abs(x) >= halfWidth) || (dy == 0 && abs(y) >= halfHeight)) return NEVER;
  let enter: f64 = 0;
  let leave = NEVER;
  if (dx != 0) {
    enter = max(enter, (-copysign(halfWidth, dx) - x) / dx);
    leave = min(leave, (copysign(halfWidth, dx) - x) / dx);
  }
  if (dy != 0) {
    enter = max(enter, (-copysign(halfHeight, dy) - y) / dy);
    leave = min(leave, (copysign(halfHeight, dy) - y) / dy);
  }
  return enter < leave ? enter : NEVER;
}

/** When two boxes that may be turned first overlap: once they do along both axes of each. */
function enterTurnedBox(a: Shape, b: Shape, x: f64, y: f64, dx: f64, dy: f64): f64 {
  let enter: f64 = 0;
  let leave = NEVER;
  for (let axis = 0; axis < 4; axis++) {
    const owner = axis < 2 ? a : b;
    const across = axis & 1 ? -owner.axisY : owner.axisX;
    const down = axis & 1 ? owner.axisX : owner.axisY;
    const reach = reachAlong(a, across, down) + reachAlong(b, across, down);
    const place = x * across + y * down;
    const speed = dx * across + dy * down;
    if (speed == 0 && abs(place) >= reach) return NEVER;
    if (speed == 0) continue;
    enter = max(enter, (-copysign(reach, speed) - place) / speed);
    leave = min(leave, (copysign(reach, speed) - place) / speed);
  }
  return enter < leave ? enter : NEVER;
}

/** The share of their movement after which two shapes first overlap. They do if it is below 1. */
export function firstOverlap(a: Shape, b: Shape): f64 {
  let x = a.x - b.x;
  let y = a.y - b.y;
  let dx = a.moveX - b.moveX;
  let dy = a.moveY - b.moveY;
  if (a.axisY != 0 || b.axisY != 0) {
    if (a.radius + b.radius == 0) return enterTurnedBox(a, b, x, y, dx, dy);
    // A circle is the same in the box's own frame.
    const box = a.axisY != 0 ? a : b;
    const along = x * box.axisX + y * box.axisY;
    const moveAlong = dx * box.axisX + dy * box.axisY;
    y = y * box.axisX - x * box.axisY;
    dy = dy * box.axisX - dx * box.axisY;
    x = along;
    dx = moveAlong;
  }
  const halfWidth = a.halfWidth + b.halfWidth;
  const halfHeight = a.halfHeight + b.halfHeight;
  const radius = a.radius + b.radius;
  const gapX = max(abs(x) - halfWidth, 0);
  const gapY = max(abs(y) - halfHeight, 0);
  if (gapX * gapX + gapY * gapY < radius * radius || (abs(x) < halfWidth && abs(y) < halfHeight)) return 0;
  if (dx == 0 && dy == 0) return NEVER;
  if (halfWidth == 0 && halfHeight == 0) return enterCircle(x, y, dx, dy, radius);
  let time = enterBox(x, y, dx, dy, halfWidth + radius, halfHeight);
  if (radius == 0) return time;
  time = min(time, enterBox(x, y, dx, dy, halfWidth, halfHeight + radius));
  for (let corner = 0; corner < 4; corner++) {
    const fromX = corner & 1 ? x - halfWidth : x + halfWidth;
    const fromY = corner & 2 ? y - halfHeight : y + halfHeight;
    time = min(time, enterCircle(fromX, fromY, dx, dy, radius));
  }
  return time;
}
