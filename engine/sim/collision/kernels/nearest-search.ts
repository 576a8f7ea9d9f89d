// The nearest target of four seekers, by branch and bound in a point tree. Seekers that are near each other go through it
// together, as a packet, because they take nearly the same way and a wrong guess of a branch costs more than the arithmetic.
// The answer depends on no order: it is the least distance in 64-bit floats, and of equals the lowest row, as `findNearest` has it.
// A search writes only its packet, which lies in its thread's own block.
import { addressIn, get, mostOf, put, squaredLengths } from '../../memory/kernels/access';
import { Local } from '../../memory/layout';
import { isInSight } from '../../solids/kernels/rays';
import { SideWord } from '../../broadphase/layout';
import { Entry, entryAt } from '../../broadphase/kernels/grid';
import { distancesTo, LEAF_POINTS, NODE_BYTES, NodeVector, nodesOf, Tree, unwantedIn } from './point-tree';
import { isWanted } from '../../broadphase/kernels/side';

/** Boxes and points are first tested in 32-bit floats, against a bound that is wider by more than those are rounded. */
const BOUND_MARGIN: f64 = 1.00001;
const LEAST_BOUND: f64 = 1e-30;

/** What a packet holds. These are offsets, and up to `side` each has a value for each of its four seekers. */
export enum Packet {
  x = 0,
  y = 16,
  team = 32,
  /** The seeker's own row if it is among the targets, or else −1. */
  except = 48,
  /** The best row so far, or −1, and its place in the tree. */
  row = 64,
  point = 80,
  bound = 112,
  /** The squared distance of that row, or of the reach, as a 64-bit float. */
  least = 128,
  side = 160,
  allies = 164,
  /** All bits if the teams in the tree are those of the side, and none if it has no teams. */
  hasTeams = 168,
  /** The address of the map whose solids hide targets, or 0. */
  map = 172,
  bytes = 176,
}

/** @inline */
export function setSide(packet: usize, side: usize, allies: bool): void {
  store<u32>(packet, side, Packet.side);
  store<bool>(packet, allies, Packet.allies);
  store<i32>(packet, -i32(addressIn(side, SideWord.teamMask) != 0), Packet.hasTeams);
}

/**
 * A bound is never endless, so that it keeps out the empty children of a node.
 * @inline
 */
export function setLeast(packet: usize, seeker: i32, least: f64): void {
  put<f64>(packet + Packet.least, seeker, least);
  put<f32>(packet + Packet.bound, seeker, min(<f32>(least * BOUND_MARGIN + LEAST_BOUND), f32.MAX_VALUE));
}

/** @inline */
function squaredDistance(packet: usize, seeker: i32, x: f32, y: f32): f64 {
  const dx = <f64>x - get<f32>(packet + Packet.x, seeker);
  const dy = <f64>y - get<f32>(packet + Packet.y, seeker);
  return dx * dx + dy * dy;
}

/** @inline */
function isBetter(packet: usize, seeker: i32, squared: f64, row: i32): i32 {
  const least = get<f64>(packet + Packet.least, seeker);
  return i32(squared < least) | (i32(squared == least) & i32(<u32>row < get<u32>(packet + Packet.row, seeker)));
}

function seesPoint(tree: Tree, packet: usize, own: usize, point: i32): bool {
  const map = load<u32>(packet, Packet.map);
  const x = load<f32>(own, Packet.x);
  return isInSight(
    packet - Local.own,
    map,
    x,
    load<f32>(own, Packet.y),
    get<f32>(tree.x, point),
    get<f32>(tree.y, point),
  );
}

/**
 * Makes a point of a neighbour query's tree a seeker's best, if it is.
 * @inline
 */
export function considerPoint(tree: Tree, packet: usize, seeker: i32, point: i32): void {
  const squared = squaredDistance(packet, seeker, get<f32>(tree.x, point), get<f32>(tree.y, point));
  const own = packet + (seeker << 2);
  const row = get<i32>(tree.rows, point);
  const takes =
    isBetter(packet, seeker, squared, row) &
    i32(row != load<i32>(own, Packet.except)) &
    i32((get<i32>(tree.teams, point) == load<i32>(own, Packet.team)) == load<bool>(packet, Packet.allies));
  if (load<u32>(packet, Packet.map) && takes && !seesPoint(tree, packet, own, point)) return;
  store<i32>(own, select(row, load<i32>(own, Packet.row), takes), Packet.row);
  store<i32>(own, select(point, load<i32>(own, Packet.point), takes), Packet.point);
  setLeast(packet, seeker, select(squared, get<f64>(packet + Packet.least, seeker), takes));
}

/**
 * The same for a lone seeker and a grid's entry, which may have been destroyed or left since.
 * @inline
 */
export function considerEntry(packet: usize, entry: Entry): void {
  const squared = squaredDistance(packet, 0, entry.x, entry.y);
  const row = entry.row;
  if (!isBetter(packet, 0, squared, row) || row == load<i32>(packet, Packet.except) || entry.extent < 0) return;
  const side = load<u32>(packet, Packet.side);
  if (!isWanted(side, row, load<i32>(packet, Packet.team), load<bool>(packet, Packet.allies))) return;
  store<i32>(packet, row, Packet.row);
  setLeast(packet, 0, squared);
}

/** @inline */
function valueOf(packet: usize, offset: i32, seeker: i32): v128 {
  return v128.load32_splat(packet + offset + (seeker << 2));
}

/**
 * Which of a leaf's eight points are within a seeker's bound, as 16-bit lanes.
 * @inline
 */
function pointsInBound(xs: usize, ys: usize, packet: usize, seeker: i32): v128 {
  const x = valueOf(packet, Packet.x, seeker);
  const y = valueOf(packet, Packet.y, seeker);
  const bound = valueOf(packet, Packet.bound, seeker);
  const low = squaredLengths(f32x4.sub(v128.load(xs), x), f32x4.sub(v128.load(ys), y));
  const high = squaredLengths(f32x4.sub(v128.load(xs, 16), x), f32x4.sub(v128.load(ys, 16), y));
  return i16x8.narrow_i32x4_s(f32x4.le(low, bound), f32x4.le(high, bound));
}

/** @inline */
function visitEntries(tree: Tree, packet: usize, first: i32): void {
  for (let point = first; point < first + LEAF_POINTS; point++)
    considerEntry(packet, entryAt(tree.entries, get<i32>(tree.rows, point)));
}

/** @inline */
function visitLeaf(tree: Tree, packet: usize, first: i32): void {
  const xs = tree.x + (first << 2);
  const ys = tree.y + (first << 2);
  const low = i8x16.narrow_i16x8_s(pointsInBound(xs, ys, packet, 0), pointsInBound(xs, ys, packet, 1));
  const high = i8x16.narrow_i16x8_s(pointsInBound(xs, ys, packet, 2), pointsInBound(xs, ys, packet, 3));
  for (let near = i8x16.bitmask(low) | (i8x16.bitmask(high) << 16); near; near &= near - 1)
    considerPoint(tree, packet, ctz(near) >> 3, first + (ctz(near) & 7));
}

/**
 * The squared distances from a seeker to a node's children. One that it need not visit has all bits set.
 * @inline
 */
function distancesFrom(node: usize, packet: usize, seeker: i32, allies: bool): v128 {
  const distances = distancesTo(node, valueOf(packet, Packet.x, seeker), valueOf(packet, Packet.y, seeker));
  const hasTeams = valueOf(packet, Packet.hasTeams, 0);
  const unwanted = v128.and(unwantedIn(node, valueOf(packet, Packet.team, seeker), allies), hasTeams);
  return v128.or(distances, v128.or(unwanted, i32x4.gt_u(distances, valueOf(packet, Packet.bound, seeker))));
}

/** All the bodies of a pile on one point tie, so no bound keeps them out. This says whether a child is such a pile, and of no use. */
function isUselessPile(packet: usize, seekers: i32, lane: usize): bool {
  const y = load<f32>(lane, NodeVector.top);
  if (y != load<f32>(lane, NodeVector.bottom)) return false;
  for (let seeker = 0; seeker < seekers; seeker++) {
    const squared = squaredDistance(packet, seeker, load<f32>(lane, NodeVector.left), y);
    if (isBetter(packet, seeker, squared, load<i32>(lane, NodeVector.leastRow))) return false;
  }
  return true;
}

/** Visits a node's children that may hold a better point for any seeker, the nearest first. `Seekers` is `v128` for a packet, or `f32` for a lone seeker in a grid's tree. */
export function visit<Seekers>(tree: Tree, packet: usize, level: i32, index: i32): void {
  const seekers = (<i32>sizeof<Seekers>()) >> 2;
  const node = nodesOf(tree, level) + index * NODE_BYTES;
  const allies = load<bool>(packet, Packet.allies);
  let distances = distancesFrom(node, packet, 0, allies);
  if (seekers > 1)
    distances = i32x4.min_u(
      i32x4.min_u(distances, distancesFrom(node, packet, 1, allies)),
      i32x4.min_u(distancesFrom(node, packet, 2, allies), distancesFrom(node, packet, 3, allies)),
    );
  // The two lowest bits of a distance give way to its lane.
  let keys = v128.or(v128.and(distances, i32x4.splat(~3)), i32x4(0, 1, 2, 3));
  while (true) {
    const halves = i32x4.min_u(keys, v128.shuffle<u32>(keys, keys, 2, 3, 0, 1));
    const nearest = i32x4.min_u(halves, v128.shuffle<u32>(halves, halves, 1, 0, 3, 2));
    const key = <u32>i32x4.extract_lane(nearest, 0);
    const bound = seekers > 1 ? mostOf(v128.load(packet + Packet.bound)) : load<f32>(packet, Packet.bound);
    if ((key & ~3) > reinterpret<u32>(bound)) return;
    keys = v128.or(keys, i32x4.eq(keys, nearest));
    const lane = node + ((key & 3) << 2);
    if (load<f32>(lane, NodeVector.left) == load<f32>(lane, NodeVector.right) && isUselessPile(packet, seekers, lane))
      continue;
    const child = index * 4 + (key & 3);
    if (level > 0) visit<Seekers>(tree, packet, level - 1, child);
    else if (seekers > 1) visitLeaf(tree, packet, child * LEAF_POINTS);
    else visitEntries(tree, packet, child * LEAF_POINTS);
  }
}
