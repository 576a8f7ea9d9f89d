// The narrow phase, by Minkowski sums. A circle and a box are both a box with rounded corners, and so is the sum of any two,
// so every test is one of a moving point against a rounded box at the origin. Touching without overlap is no contact.
import { Shape } from './body';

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

/** The share of their movement after which two shapes first overlap. They do if it is below 1. */
export function firstOverlap(a: Shape, b: Shape): f64 {
  const x = a.x - b.x;
  const y = a.y - b.y;
  const halfWidth = a.halfWidth + b.halfWidth;
  const halfHeight = a.halfHeight + b.halfHeight;
  const radius = a.radius + b.radius;
  const gapX = max(abs(x) - halfWidth, 0);
  const gapY = max(abs(y) - halfHeight, 0);
  if (gapX * gapX + gapY * gapY < radius * radius || (abs(x) < halfWidth && abs(y) < halfHeight)) return 0;

  const dx = a.moveX - b.moveX;
  const dy = a.moveY - b.moveY;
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
