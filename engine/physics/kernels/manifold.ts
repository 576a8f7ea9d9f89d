// Where two hulls touch: by the separating axis test, and by clipping one's side against the other's. A manifold has one point or two.
import { floatIn, get, mostOf } from '../../kernels/index';
import { HullValue } from '../layout';
import { cornersOf } from './hull';
import { clamped, KEY_MASK, lengthOf } from './plan';
import { wOf, xOf, yOf, zOf } from './vectors';

/** The first hull's side is taken only if it separates by this many pixels more, so that a tie does not flicker. */
const SIDE_BIAS: f32 = 0.02;
/** Two points that are nearer than this many pixels are one. */
export const SAME_POINT: f32 = 0.1;
/** A direction between two corners counts as a side's normal above this cosine. */
const ALONG_NORMAL: f32 = 0.999;
/** One that comes on fast is moved up to its first touch in at most this many steps. */
const MOST_ADVANCES = 4;

/**
 * What a contact keeps from step to step, to start the solver warm. It is state.
 * @unmanaged
 */
export class Kept {
  /** The keys of the body that found it and of the other, each with its part. The ground has the first one's, with a direction for a part. */
  keyA: i32 = 0;
  keyB: i32 = 0;
  points: i32 = 0;
  spare: i32 = 0;
  /** Its impulses: at each point, along the tangent, and against rolling. */
  normal1: f32 = 0;
  normal2: f32 = 0;
  tangent: f32 = 0;
  rolling: f32 = 0;
}

/**
 * Something that two bodies share, and that gets a lane of a batch. A body's number is −1 for the ground.
 * @unmanaged
 */
export class Link {
  a: i32 = 0;
  b: i32 = 0;
  lane: usize = 0;
}

/**
 * It begins as a `Link` does, and ends with what is `Kept`.
 * @unmanaged
 */
export class Manifold extends Link {
  points: i32 = 0;

  /** The normal from a to b, and the way from a's centre to b's. */
  normalX: f32 = 0;
  normalY: f32 = 0;
  dx: f32 = 0;
  dy: f32 = 0;

  /** The points from a's centre, in their order along the tangent, and the gap at each. */
  x1: f32 = 0;
  y1: f32 = 0;
  gap1: f32 = 0;
  /** What the gaps gain because the two have yet to come to where this was found. */
  ahead: f32 = 0;

  x2: f32 = 0;
  y2: f32 = 0;
  gap2: f32 = 0;
  spare: f32 = 0;
}

/** The offsets of a manifold's vectors. */
export enum Touch {
  link = 0,
  normal = 16,
  first = 32,
  second = 48,
  keys = 64,
  impulses = 80,
}

/** @inline */
export function isWithGround(kept: Kept): bool {
  return ((kept.keyA ^ kept.keyB) & KEY_MASK) == 0;
}

/** @inline */
export function keptOf(manifold: Manifold): Kept {
  return changetype<Kept>(changetype<usize>(manifold) + offsetof<Manifold>());
}

/** @inline */
function valueAt(hull: usize, list: HullValue, corner: i32): f32 {
  return get<f32>(hull + list * 4, corner);
}

/** @inline */
function nextOf(hull: usize, corner: i32): i32 {
  return corner + 1 == cornersOf(hull) ? 0 : corner + 1;
}

/**
 * The greatest of some lanes as a float's bits, and above those which is the first that has it.
 * @inline
 */
function bestOf(low: v128, high: v128): u64 {
  const most = mostOf(f32x4.pmax(low, high));
  const isMost =
    i32x4.bitmask(f32x4.eq(low, f32x4.splat(most))) | (i32x4.bitmask(f32x4.eq(high, f32x4.splat(most))) << 4);
  return ((<u64>(ctz(isMost | 0x100) & 7)) << 32) | reinterpret<u32>(most);
}

/** @inline */
function sideIn(best: u64): i32 {
  return <i32>(best >> 32);
}

/** @inline */
function gapIn(best: u64): f32 {
  return reinterpret<f32>(<u32>best);
}

/**
 * The gaps between four of a hull's sides and another hull, which lies at (x, y).
 * @inline
 */
function gapsOf(sides: usize, other: usize, x: f32, y: f32): v128 {
  const normalX = v128.load(sides, HullValue.normalX * 4);
  const normalY = v128.load(sides, HullValue.normalY * 4);
  let least = f32x4.splat(Infinity);
  for (let corner = other, end = other + (cornersOf(other) << 2); corner < end; corner += 4) {
    const across = f32x4.mul(normalX, v128.load32_splat(corner, HullValue.x * 4));
    least = f32x4.pmin(least, f32x4.add(across, f32x4.mul(normalY, v128.load32_splat(corner, HullValue.y * 4))));
  }
  const toX = f32x4.sub(f32x4.splat(x), v128.load(sides, HullValue.x * 4));
  const toY = f32x4.sub(f32x4.splat(y), v128.load(sides, HullValue.y * 4));
  return f32x4.add(least, f32x4.add(f32x4.mul(normalX, toX), f32x4.mul(normalY, toY)));
}

/** @inline */
function widestGap(hull: usize, other: usize, x: f32, y: f32): u64 {
  const low = gapsOf(hull, other, x, y);
  return bestOf(low, cornersOf(hull) > 4 ? gapsOf(hull + 16, other, x, y) : low);
}

/** @inline */
function facing(sides: usize, x: f32, y: f32): v128 {
  const across = f32x4.mul(v128.load(sides, HullValue.normalX * 4), f32x4.splat(-x));
  return f32x4.add(across, f32x4.mul(v128.load(sides, HullValue.normalY * 4), f32x4.splat(-y)));
}

/**
 * One point, between a circle of a around (x, y) and one of b that lies (dx, dy) from that. Two on one spot part upwards.
 * (wayX, wayY) leads from a's centre to b's.
 * @inline
 */
export function touchCircles(
  manifold: Manifold,
  x: f32,
  y: f32,
  dx: f32,
  dy: f32,
  radiusA: f32,
  radiusB: f32,
  wayX: f32,
  wayY: f32,
): f32 {
  const distance = lengthOf(dx, dy);
  const isApart = distance > 1e-6;
  const gap = distance - radiusA - radiusB;
  const normalX: f32 = isApart ? dx / distance : 0;
  const normalY: f32 = isApart ? dy / distance : -1;
  const along = radiusA + gap / 2;
  v128.store(changetype<usize>(manifold) + Touch.normal, f32x4(normalX, normalY, wayX, wayY));
  v128.store(changetype<usize>(manifold) + Touch.first, f32x4(x + normalX * along, y + normalY * along, gap, 0));
  manifold.points = 1;
  return gap;
}

/**
 * Clips the side that faces another against that. `side` has the other's normal and its start, and `facing` has the first's end and its
 * start, all from a's centre. The side is b's if `isOfB`. `apart` is the gap between the two hulls without their radii.
 * @inline
 */
function clip(
  manifold: Manifold,
  side: v128,
  length: f32,
  radius: f32,
  facing: v128,
  facingRadius: f32,
  apart: f32,
  isOfB: bool,
  x: f32,
  y: f32,
): f32 {
  const normalX = xOf(side);
  const normalY = yOf(side);
  const startX = zOf(side);
  const startY = wOf(side);
  // From here on, the two corners are measured along the side and away from it.
  const along1 = (yOf(facing) - startY) * normalX - (xOf(facing) - startX) * normalY;
  const along2 = (wOf(facing) - startY) * normalX - (zOf(facing) - startX) * normalY;
  const away1 = (xOf(facing) - startX) * normalX + (yOf(facing) - startY) * normalY;
  const away2 = (zOf(facing) - startX) * normalX + (wOf(facing) - startY) * normalY;
  const low = clamped(along1, 0, length);
  const high = clamped(along2, 0, length);

  const isBeside = along1 > length || along2 < 0;
  if (apart > 0 && (isBeside || radius + facingRadius > 0)) {
    // The nearest points may be a corner of each. That is so if the lower corner lies past an end, and its side leads away from that.
    const isFirst = isBeside ? along1 > length : away1 <= away2;
    const own = isFirst ? low : high;
    const across = (isFirst ? along1 : along2) - own;
    const up = isFirst ? away1 : away2;
    const leads = (across * (along2 - along1) + up * (away2 - away1)) * (isFirst ? <f32>1 : <f32>-1);
    if (across != 0 && (isBeside || (leads >= 0 && up < lengthOf(across, up) * ALONG_NORMAL))) {
      const cornerX = startX - own * normalY;
      const cornerY = startY + own * normalX;
      const dx = up * normalX - across * normalY;
      const dy = up * normalY + across * normalX;
      return isOfB
        ? touchCircles(manifold, cornerX + dx, cornerY + dy, -dx, -dy, facingRadius, radius, x, y)
        : touchCircles(manifold, cornerX, cornerY, dx, dy, radius, facingRadius, x, y);
    }
  }

  const span = max<f32>(along2 - along1, 0);
  const slope: f32 = span > 1e-4 ? (away2 - away1) / span : 0;
  const base = (span > 1e-4 ? away1 : min(away1, away2)) - radius - facingRadius;
  const isTwo = high - low >= SAME_POINT;
  const gap2 = base + clamped(high - along1, 0, span) * slope;
  const own1 = base + clamped(low - along1, 0, span) * slope;
  const gap1 = isTwo ? own1 : min(own1, gap2);
  const out1 = radius + gap1 / 2;
  const out2 = radius + gap2 / 2;
  const first = f32x4(startX - low * normalY + normalX * out1, startY + low * normalX + normalY * out1, gap1, 0);
  const second = f32x4(startX - high * normalY + normalX * out2, startY + high * normalX + normalY * out2, gap2, 0);
  v128.store(
    changetype<usize>(manifold) + Touch.normal,
    f32x4(isOfB ? -normalX : normalX, isOfB ? -normalY : normalY, x, y),
  );
  v128.store(changetype<usize>(manifold) + (isOfB && isTwo ? Touch.second : Touch.first), first);
  v128.store(changetype<usize>(manifold) + (isOfB && isTwo ? Touch.first : Touch.second), second);
  manifold.points = isTwo ? 2 : 1;
  return min(gap1, gap2);
}

/** The gap between two hulls, of which b lies at (x, y). Unless that is above `most`, it writes their manifold. */
export function touchHulls(manifold: Manifold, a: usize, b: usize, x: f32, y: f32, most: f32): f32 {
  const radiusA = floatIn(a, HullValue.radius);
  const radiusB = floatIn(b, HullValue.radius);
  const cornersA = cornersOf(a);
  const cornersB = cornersOf(b);
  const none = <u64>reinterpret<u32>(<f32>-Infinity);
  if (cornersA == 1 && cornersB == 1) {
    const startX = floatIn(a, HullValue.x);
    const startY = floatIn(a, HullValue.y);
    const dx = floatIn(b, HullValue.x) + x - startX;
    return touchCircles(manifold, startX, startY, dx, floatIn(b, HullValue.y) + y - startY, radiusA, radiusB, x, y);
  }
  const ofB = cornersB > 1 ? widestGap(b, a, -x, -y) : none;
  if (gapIn(ofB) - radiusA - radiusB > most) return gapIn(ofB) - radiusA - radiusB;
  const ofA = cornersA > 1 ? widestGap(a, b, x, y) : none;
  const apart = max(gapIn(ofA), gapIn(ofB));
  if (apart - radiusA - radiusB > most) return apart - radiusA - radiusB;

  const isOfB = gapIn(ofA) <= gapIn(ofB) + SIDE_BIAS;
  const own = isOfB ? b : a;
  const other = isOfB ? a : b;
  const start = sideIn(isOfB ? ofB : ofA);
  const end = nextOf(own, start);
  const normalX = valueAt(own, HullValue.normalX, start);
  const normalY = valueAt(own, HullValue.normalY, start);
  const startX = valueAt(own, HullValue.x, start);
  const startY = valueAt(own, HullValue.y, start);
  const length =
    (valueAt(own, HullValue.y, end) - startY) * normalX - (valueAt(own, HullValue.x, end) - startX) * normalY;
  const otherCorners = isOfB ? cornersA : cornersB;
  let last = 0;
  if (otherCorners > 1) {
    const low = facing(other, normalX, normalY);
    last = sideIn(bestOf(low, otherCorners > 4 ? facing(other + 16, normalX, normalY) : low));
  }
  const first = nextOf(other, last);
  const side = f32x4(normalX, normalY, isOfB ? startX + x : startX, isOfB ? startY + y : startY);
  const ends = f32x4(
    valueAt(other, HullValue.x, first),
    valueAt(other, HullValue.y, first),
    valueAt(other, HullValue.x, last),
    valueAt(other, HullValue.y, last),
  );
  const placed = isOfB ? ends : f32x4.add(ends, f32x4(x, y, x, y));
  return clip(manifold, side, length, isOfB ? radiusB : radiusA, placed, isOfB ? radiusA : radiusB, apart, isOfB, x, y);
}

/**
 * The side of a box that faces a direction best: its normal, how far out it lies, and half its length. `box` has the box's axis and its half sides.
 * @inline
 */
function sideOfBox(box: v128, isAlongAxis: bool, x: f32, y: f32): v128 {
  const normalX = isAlongAxis ? xOf(box) : -yOf(box);
  const normalY = isAlongAxis ? yOf(box) : xOf(box);
  const sign = copysign<f32>(1, normalX * x + normalY * y);
  return f32x4(normalX * sign, normalY * sign, isAlongAxis ? zOf(box) : wOf(box), isAlongAxis ? wOf(box) : zOf(box));
}

/** The same as `touchHulls` for two boxes, whose four axes need no search. It costs a quarter as much. */
export function touchBoxes(manifold: Manifold, a: v128, b: v128, x: f32, y: f32, most: f32): f32 {
  const same = abs(xOf(a) * xOf(b) + yOf(a) * yOf(b));
  const crossed = abs(xOf(a) * yOf(b) - yOf(a) * xOf(b));
  const alongA = abs(x * xOf(a) + y * yOf(a)) - zOf(a) - (same * zOf(b) + crossed * wOf(b));
  const acrossA = abs(y * xOf(a) - x * yOf(a)) - wOf(a) - (crossed * zOf(b) + same * wOf(b));
  const alongB = abs(x * xOf(b) + y * yOf(b)) - zOf(b) - (same * zOf(a) + crossed * wOf(a));
  const acrossB = abs(y * xOf(b) - x * yOf(b)) - wOf(b) - (crossed * zOf(a) + same * wOf(a));
  const apart = max(max(alongA, acrossA), max(alongB, acrossB));
  if (apart > most) return apart;
  const isOfB = max(alongA, acrossA) <= max(alongB, acrossB) + SIDE_BIAS;
  const own = isOfB ? sideOfBox(b, alongB > acrossB, -x, -y) : sideOfBox(a, alongA > acrossA, x, y);
  const box = isOfB ? a : b;
  const isAlongAxis = abs(xOf(box) * xOf(own) + yOf(box) * yOf(own)) > abs(xOf(box) * yOf(own) - yOf(box) * xOf(own));
  const other = sideOfBox(box, isAlongAxis, -xOf(own), -yOf(own));
  const startX = (isOfB ? x : 0) + xOf(own) * zOf(own) + yOf(own) * wOf(own);
  const startY = (isOfB ? y : 0) + yOf(own) * zOf(own) - xOf(own) * wOf(own);
  const middleX = (isOfB ? <f32>0 : x) + xOf(other) * zOf(other);
  const middleY = (isOfB ? <f32>0 : y) + yOf(other) * zOf(other);
  const halfX = -yOf(other) * wOf(other);
  const halfY = xOf(other) * wOf(other);
  const ends = f32x4(middleX + halfX, middleY + halfY, middleX - halfX, middleY - halfY);
  return clip(manifold, f32x4(xOf(own), yOf(own), startX, startY), wOf(own) * 2, 0, ends, 0, apart, isOfB, x, y);
}

/**
 * Whether two hulls are within a margin, or come to be as b goes on by (wayX, wayY). The manifold is then the one where they first
 * are. That is conservative advancement, which keeps one that only passes by from being stopped by a plane that it never meets.
 */
export function meetHulls(
  manifold: Manifold,
  a: usize,
  b: usize,
  x: f32,
  y: f32,
  wayX: f32,
  wayY: f32,
  margin: f32,
): bool {
  const way = lengthOf(wayX, wayY);
  for (let share: f32 = 0, step = 0; step <= MOST_ADVANCES; step++) {
    const most = margin + way * (1 - share);
    const gap = touchHulls(manifold, a, b, x + wayX * share, y + wayY * share, most);
    if (!(gap <= most)) return false;
    const closing = -(wayX * manifold.normalX + wayY * manifold.normalY);
    if (gap <= margin || step == MOST_ADVANCES) {
      manifold.ahead = closing * share;
      return true;
    }
    if (gap - margin >= closing * (1 - share)) return false;
    share = min<f32>(share + gap / closing, 1);
  }
  return false;
}

/** @inline */
export function leastGapOf(manifold: Manifold): f32 {
  return manifold.points == 2 ? min(manifold.gap1, manifold.gap2) : manifold.gap1;
}
