// A body's contacts with the tiles and the scene's solids, which are convex pieces. Where two pieces abut, a side or a corner of one
// may lie inside the ground as a whole. A contact with that would be a bump at the seam, so it is left out.
import { addressAt, addressIn, CornerValue, floatIn, get, latticeOf, LATTICES } from '../../kernels/index';
import { LatticeValue, PieceFlag, PieceValue, put } from '../../kernels/index';
import { HullValue, KEY_BITS, MANIFOLD_BYTES, MOST_CORNERS, PlanWord } from '../layout';
import { Body, BodyFlag } from './body';
import { partsOf, readHull, setLine } from './hull';
import { keptOf, leastGapOf, Manifold, meetHulls, SAME_POINT } from './manifold';
import { KEY_MASK, MARGIN, Own } from './plan';
import { opposite } from './strip-index';
import { plusTimes, xOf, yOf } from './vectors';

/** A point lies on a piece within this many pixels. */
const ON_PIECE: f64 = 0.05;
/** A piece goes on past a plane if a corner does by more than this slope, and by more than rounding. */
const PAST_SLOPE: f64 = 0.002;
const PAST_PIXELS: f64 = 0.01;
/** Two normals are one above this cosine. */
const PARALLEL: f32 = 0.9999;
/** What is one-way carries only where its normal points up by at least this much. */
const LEAST_UP: f32 = 0.1;
/** A body looks for ground this many more of its inner radii ahead than for bodies. A ray stops whatever goes further. */
export const LOOK_AHEAD: f32 = 2;
/** A scene's piece lies in many cells, so the last few that were met are remembered. */
const MOST_SEEN = 16;
/** The ground's key is one of four times this many directions. A second contact in one direction takes the opposite one. */
const DIRECTIONS: f32 = 4;

/**
 * One body's search. The pieces that it has seen follow it.
 * @unmanaged
 */
class Search {
  local: usize = 0;
  plan: usize = 0;
  /** Its manifolds so far, and the end of the room for them. */
  first: usize = 0;
  next: usize = 0;
  end: usize = 0;
  seen: i32 = 0;
  /** Its core lies in the ground, and no side of that is open. */
  isBuried: bool = false;
}

/** @inline */
function cornerOf(piece: usize, corner: i32): usize {
  return piece + (PieceValue.length + corner * CornerValue.length) * 8;
}

/** @inline */
function cornersIn(piece: usize): i32 {
  return <i32>get<f64>(piece, PieceValue.corners);
}

/** @inline */
function isOneWay(piece: usize): bool {
  return ((<i32>get<f64>(piece, PieceValue.flags)) & PieceFlag.isOneWay) != 0;
}

/** @inline */
function overlaps(piece: usize, left: f64, top: f64, right: f64, bottom: f64): bool {
  return (
    get<f64>(piece, PieceValue.left) <= right &&
    get<f64>(piece, PieceValue.right) >= left &&
    get<f64>(piece, PieceValue.top) <= bottom &&
    get<f64>(piece, PieceValue.bottom) >= top
  );
}

/**
 * How far a point is outside the side that begins at a corner.
 * @inline
 */
function outside(corner: usize, x: f64, y: f64): f64 {
  const across = (x - get<f64>(corner, CornerValue.x)) * get<f64>(corner, CornerValue.normalX);
  return across + (y - get<f64>(corner, CornerValue.y)) * get<f64>(corner, CornerValue.normalY);
}

function holds(piece: usize, x: f64, y: f64, slack: f64): bool {
  for (let corner = 0; corner < cornersIn(piece); corner++)
    if (outside(cornerOf(piece, corner), x, y) > slack) return false;
  return true;
}

function goesPast(piece: usize, x: f64, y: f64, normalX: f64, normalY: f64): bool {
  for (let corner = 0; corner < cornersIn(piece); corner++) {
    const dx = get<f64>(cornerOf(piece, corner), CornerValue.x) - x;
    const dy = get<f64>(cornerOf(piece, corner), CornerValue.y) - y;
    if (dx * normalX + dy * normalY > (abs(dx) + abs(dy)) * PAST_SLOPE + PAST_PIXELS) return true;
  }
  return false;
}

/** A thread keeps these vectors for each lattice. The first two turn a box into cells. The third has their address, their columns, and the last column and row. */
enum Laid {
  scale = 0,
  shift = 16,
  limits = 32,
  bytes = 48,
}

/** Copies the ground's lattices into a thread's block. It must run before that thread's first search of a step. */
export function openGround(local: usize, plan: usize): void {
  for (let number = 0; number < LATTICES; number++) {
    const lattice = latticeOf(addressIn(plan, PlanWord.solids), number);
    const laid = local + Own.lattices + number * Laid.bytes;
    const columns = <i32>get<f64>(lattice, LatticeValue.columns);
    const perWidth = <f32>get<f64>(lattice, LatticeValue.perWidth);
    const perHeight = <f32>get<f64>(lattice, LatticeValue.perHeight);
    const left = <f32>get<f64>(lattice, LatticeValue.left);
    const top = <f32>get<f64>(lattice, LatticeValue.top);
    const moreX = <f32>get<f64>(lattice, LatticeValue.overhangX);
    const moreY = <f32>get<f64>(lattice, LatticeValue.overhangY);
    const shift = f32x4(-left - moreX, -top - moreY, moreX - left, moreY - top);
    const rows = <i32>get<f64>(lattice, LatticeValue.rows);
    v128.store(laid + Laid.scale, f32x4(perWidth, perHeight, -perWidth, -perHeight));
    v128.store(laid + Laid.shift, f32x4.mul(shift, f32x4(perWidth, perHeight, perWidth, perHeight)));
    v128.store(laid + Laid.limits, i32x4(<i32>addressAt(lattice, LatticeValue.cells), columns, columns - 1, rows - 1));
  }
}

/**
 * The first column and row of a lattice whose pieces may reach into a box, and then the last.
 * @inline
 */
function cellsUnder(local: usize, number: i32, box: v128): v128 {
  const laid = local + Own.lattices + number * Laid.bytes;
  const cells = i32x4.trunc_sat_f32x4_s(
    f32x4.floor(plusTimes(v128.load(laid + Laid.shift), box, v128.load(laid + Laid.scale))),
  );
  return v128.shuffle<u64>(i32x4.max_s(cells, i32x4.splat(0)), i32x4.min_s(cells, v128.load(laid + Laid.limits)), 0, 3);
}

/**
 * Whether the cells under a box may have a piece. They may if they are more than two by two. Most bodies end here.
 * @inline
 */
export function isNearGround(local: usize, box: v128): bool {
  let nodes = 0;
  for (let number = 0; number < LATTICES; number++) {
    const limits = v128.load(local + Own.lattices + number * Laid.bytes + Laid.limits);
    const columns = i32x4.extract_lane(limits, 1);
    if (columns == 0) continue;
    const cells = cellsUnder(local, number, box);
    const left = i32x4.extract_lane(cells, 0);
    const top = i32x4.extract_lane(cells, 1);
    const across = i32x4.extract_lane(cells, 2) - left;
    const down = i32x4.extract_lane(cells, 3) - top;
    if ((across | down) < 0) continue;
    const first = i32x4.extract_lane(limits, 0) + ((top * columns + left) << 2);
    nodes |=
      get<i32>(first, 0) |
      get<i32>(first, across) |
      get<i32>(first, down * columns) |
      get<i32>(first, down * columns + across);
    nodes |= (across | down) >> 1;
  }
  return nodes != 0;
}

/** @inline */
function firstNode(lattice: usize, column: i32, row: i32): i32 {
  return get<i32>(addressAt(lattice, LatticeValue.cells), row * <i32>get<f64>(lattice, LatticeValue.columns) + column);
}

/** @inline */
function nextNode(lattice: usize, node: i32): i32 {
  return get<i32>(addressAt(lattice, LatticeValue.nodes), node * 2 + 1);
}

/** @inline */
function pieceOf(lattice: usize, node: i32): usize {
  return addressAt(lattice, LatticeValue.pieces) + get<i32>(addressAt(lattice, LatticeValue.nodes), node * 2);
}

/** Whether the ground goes on from a point of its own in the way that it is said to face there. What is one-way covers only its like. */
function isCovered(search: Search, x: f64, y: f64, normalX: f64, normalY: f64, byOneWay: bool): bool {
  for (let number = 0; number < LATTICES; number++) {
    const lattice = latticeOf(addressIn(search.plan, PlanWord.solids), number);
    const cells = cellsUnder(
      search.local,
      number,
      f32x4.sub(f32x4(<f32>x, <f32>y, <f32>-x, <f32>-y), f32x4.splat(MARGIN / 2)),
    );
    for (let row = i32x4.extract_lane(cells, 1); row <= i32x4.extract_lane(cells, 3); row++)
      for (let column = i32x4.extract_lane(cells, 0); column <= i32x4.extract_lane(cells, 2); column++)
        for (let node = firstNode(lattice, column, row); node; node = nextNode(lattice, node)) {
          const piece = pieceOf(lattice, node);
          const ownX = x - get<f64>(lattice, LatticeValue.stepX) * column;
          const ownY = y - get<f64>(lattice, LatticeValue.stepY) * row;
          if (!overlaps(piece, ownX - ON_PIECE, ownY - ON_PIECE, ownX + ON_PIECE, ownY + ON_PIECE)) continue;
          if (isOneWay(piece) && !byOneWay) continue;
          if (holds(piece, ownX, ownY, ON_PIECE) && goesPast(piece, ownX, ownY, normalX, normalY)) return true;
        }
  }
  return false;
}

/** Whether the ground is open at a share of the way from a manifold's first point to its second. */
function isOpenAt(search: Search, body: Body, manifold: Manifold, share: f32, byOneWay: bool): bool {
  const isFirst = share == 0;
  const half = (isFirst ? manifold.gap1 : manifold.gap1 + (manifold.gap2 - manifold.gap1) * share) / 2;
  const x = (isFirst ? manifold.x1 : manifold.x1 + (manifold.x2 - manifold.x1) * share) + manifold.normalX * half;
  const y = (isFirst ? manifold.y1 : manifold.y1 + (manifold.y2 - manifold.y1) * share) + manifold.normalY * half;
  const atX = <f64>body.x + x - manifold.dx;
  return !isCovered(search, atX, <f64>body.y + y - manifold.dy, -manifold.normalX, -manifold.normalY, byOneWay);
}

/**
 * How far the ground's plane lies from the body's centre, as the step begins.
 * @inline
 */
function planeOf(manifold: Manifold): f32 {
  return manifold.x1 * manifold.normalX + manifold.y1 * manifold.normalY + manifold.gap1 / 2 + manifold.ahead;
}

/** What is one-way carries a body whose core is above it, unless that is still on its way up. */
function carries(body: Body, manifold: Manifold): bool {
  const core = body.coreX * manifold.normalX + body.coreY * manifold.normalY;
  const isRising = body.vx * manifold.normalX + body.vy * manifold.normalY < 0 && leastGapOf(manifold) < -MARGIN;
  return manifold.normalY > LEAST_UP && core < planeOf(manifold) && !(isRising && body.firstKept == 0);
}

/** Widens a manifold to a further point of its plane. */
function takePoint(manifold: Manifold, x: f32, y: f32, gap: f32): void {
  if (manifold.points == 1) {
    manifold.x2 = manifold.x1;
    manifold.y2 = manifold.y1;
    manifold.gap2 = manifold.gap1;
  }
  if ((y - manifold.y1) * manifold.normalX - (x - manifold.x1) * manifold.normalY < -SAME_POINT) {
    manifold.x1 = x;
    manifold.y1 = y;
    manifold.gap1 = gap;
    manifold.points = 2;
  } else if ((y - manifold.y2) * manifold.normalX - (x - manifold.x2) * manifold.normalY > SAME_POINT) {
    manifold.x2 = x;
    manifold.y2 = y;
    manifold.gap2 = gap;
    manifold.points = 2;
  }
}

/** Keeps the next manifold. One in the plane of an earlier one only widens that, so a box on many tiles has two points. */
function keep(search: Search, body: Body, part: i32): void {
  const own = changetype<Manifold>(search.next);
  const keyA = body.key | (part << KEY_BITS);
  const side = own.normalX / (abs(own.normalX) + abs(own.normalY));
  let keyB = (keyA & KEY_MASK) | ((<i32>nearest((own.normalY < 0 ? side + 3 : -side + 1) * DIRECTIONS)) << KEY_BITS);
  for (let at = search.first; at < search.next; at += MANIFOLD_BYTES) {
    const other = changetype<Manifold>(at);
    if (keptOf(other).keyA != keyA) continue;
    if (keptOf(other).keyB == keyB) keyB += (<i32>DIRECTIONS * 2) << KEY_BITS;
    const isParallel = other.normalX * own.normalX + other.normalY * own.normalY > PARALLEL;
    if (!isParallel || abs(planeOf(other) - planeOf(own)) > SAME_POINT) continue;
    if (body.flags & BodyFlag.isRound) return;
    takePoint(other, own.x1, own.y1, own.gap1 + own.ahead - other.ahead);
    if (own.points == 2) takePoint(other, own.x2, own.y2, own.gap2 + own.ahead - other.ahead);
    return;
  }
  keptOf(own).keyA = keyA;
  keptOf(own).keyB = keyB;
  search.next += MANIFOLD_BYTES;
}

/** Meets the piece or the side that is the thread's second hull. */
function meetHull(search: Search, body: Body, oneWay: bool): void {
  const plan = search.plan;
  const dt = floatIn(plan, PlanWord.dt);
  const hull = search.local + Own.hullA;
  const margin = body.flags & BodyFlag.isRound ? MARGIN : MARGIN + abs(body.spin) * body.reach * dt;
  for (let part = 0; part < partsOf(body) && search.next < search.end; part++) {
    const manifold = changetype<Manifold>(search.next);
    readHull(hull, body, part);
    if (!meetHulls(manifold, hull, search.local + Own.hullB, 0, 0, -body.vx * dt, -body.vy * dt, margin)) continue;
    body.clearance = min(body.clearance, body.inner + leastGapOf(manifold) + manifold.ahead);
    if (oneWay && !carries(body, manifold)) continue;
    const isOpen =
      isOpenAt(search, body, manifold, 0, oneWay) ||
      (manifold.points == 2 &&
        (isOpenAt(search, body, manifold, 1, oneWay) || isOpenAt(search, body, manifold, 0.5, oneWay)));
    if (isOpen) keep(search, body, part);
  }
}

/** A body whose core lies in a piece is put out by the nearest side that is open. (x, y) is the core, from the piece's origin. */
function escape(search: Search, body: Body, piece: usize, x: f64, y: f64): void {
  const manifold = changetype<Manifold>(search.next);
  let least = Infinity;
  for (let number = 0; number < cornersIn(piece); number++) {
    const corner = cornerOf(piece, number);
    const depth = -outside(corner, x, y);
    const normalX = get<f64>(corner, CornerValue.normalX);
    const normalY = get<f64>(corner, CornerValue.normalY);
    const atX = <f64>body.x + body.coreX + normalX * depth;
    if (depth >= least || isCovered(search, atX, <f64>body.y + body.coreY + normalY * depth, normalX, normalY, false))
      continue;
    least = depth;
    manifold.normalX = <f32>-normalX;
    manifold.normalY = <f32>-normalY;
  }
  body.clearance = 0;
  if (least == Infinity) search.isBuried = true;
  else if (search.next < search.end) {
    manifold.x1 = manifold.y1 = manifold.dx = manifold.dy = manifold.ahead = 0;
    manifold.gap1 = <f32>-least - body.inner;
    manifold.points = 1;
    keep(search, body, 0);
  }
}

/** (x, y) is the body's centre from the piece's origin. A piece of many corners is met side by side. */
function meetPiece(search: Search, body: Body, piece: usize, x: f64, y: f64): void {
  const hull = search.local + Own.hullB;
  const corners = cornersIn(piece);
  if (corners > 2 && !isOneWay(piece) && holds(piece, x + body.coreX, y + body.coreY, 0))
    return escape(search, body, piece, x + body.coreX, y + body.coreY);
  if (corners > 2 && corners <= MOST_CORNERS) {
    for (let place = 0; place < MOST_CORNERS; place++) {
      const corner = cornerOf(piece, min(place, corners - 1));
      put<f32>(hull, HullValue.x + place, <f32>(get<f64>(corner, CornerValue.x) - x));
      put<f32>(hull, HullValue.y + place, <f32>(get<f64>(corner, CornerValue.y) - y));
      put<f32>(hull, HullValue.normalX + place, <f32>get<f64>(corner, CornerValue.normalX));
      put<f32>(hull, HullValue.normalY + place, <f32>get<f64>(corner, CornerValue.normalY));
    }
    put<f32>(hull, HullValue.corners, <f32>corners);
    put<f32>(hull, HullValue.radius, 0);
    return meetHull(search, body, isOneWay(piece));
  }
  const far = body.reach + body.inner * (LOOK_AHEAD + 1) + MARGIN;
  for (let side = 0; side < (corners == 2 ? 1 : corners); side++) {
    const from = cornerOf(piece, side);
    const to = cornerOf(piece, (side + 1) % corners);
    if (abs(outside(from, x, y)) > far) continue;
    const fromX = <f32>(get<f64>(from, CornerValue.x) - x);
    const fromY = <f32>(get<f64>(from, CornerValue.y) - y);
    setLine(hull, fromX, fromY, <f32>(get<f64>(to, CornerValue.x) - x), <f32>(get<f64>(to, CornerValue.y) - y));
    meetHull(search, body, isOneWay(piece));
  }
}

function wasSeen(search: Search, piece: usize): bool {
  const seen = changetype<usize>(search) + offsetof<Search>() + 3;
  for (let at = 0; at < min(search.seen, MOST_SEEN); at++) if (get<u32>(seen, at) == piece) return true;
  put<u32>(seen, search.seen++ % MOST_SEEN, <u32>piece);
  return false;
}

/** Writes a body's manifolds with the ground in a box from `first` on, and returns their end, which is at most `end`. */
export function meetGround(local: usize, plan: usize, body: Body, box: v128, first: usize, end: usize): usize {
  const search = changetype<Search>(local + Own.ground);
  const left = <f64>xOf(box);
  const top = <f64>yOf(box);
  const right = <f64>xOf(opposite(box));
  const bottom = <f64>yOf(opposite(box));
  search.local = local;
  search.plan = plan;
  search.first = search.next = first;
  search.end = end;
  search.seen = 0;
  search.isBuried = false;
  for (let number = 0; number < LATTICES; number++) {
    const lattice = latticeOf(addressIn(plan, PlanWord.solids), number);
    if (get<f64>(lattice, LatticeValue.columns) == 0) continue;
    const stepX = get<f64>(lattice, LatticeValue.stepX);
    const cells = cellsUnder(local, number, box);
    for (let row = i32x4.extract_lane(cells, 1); row <= i32x4.extract_lane(cells, 3); row++)
      for (let column = i32x4.extract_lane(cells, 0); column <= i32x4.extract_lane(cells, 2); column++)
        for (let node = firstNode(lattice, column, row); node; node = nextNode(lattice, node)) {
          const piece = pieceOf(lattice, node);
          const x = stepX * column;
          const y = get<f64>(lattice, LatticeValue.stepY) * row;
          if (overlaps(piece, left - x, top - y, right - x, bottom - y) && (stepX > 0 || !wasSeen(search, piece)))
            meetPiece(search, body, piece, body.x - x, body.y - y);
        }
  }
  return search.next;
}

/**
 * Whether the body of the last `meetGround` is in the ground with no way out.
 * @inline
 */
export function wasBuried(local: usize): bool {
  const search = changetype<Search>(local + Own.ground);
  return search.isBuried && search.next == search.first;
}
