// The nearest target of each of a pool's rows, by branch and bound in a point tree. Seekers that are next to each other on the
// curve go through it four at a time, as a packet, because they take nearly the same way and a wrong guess of a branch costs
// more than the arithmetic. The answer of the packet before bounds a search from its start. The answer itself depends on
// neither: it is the least distance in 64-bit floats, and of equals the lowest row, as `findNearest` has it.
//
// A search writes only its own packet and its seekers' rows of `into`, and there is no static state.
import { PoolWord } from '../../entities/layout';
import { addressIn, get, put } from '../../memory/kernels/access';
import { SideWord } from '../layout';
import {
  COUNTER_BYTES,
  ITEM_BYTES,
  listAlongCurve,
  mostOf,
  rowsAt,
  storeCentres,
  teamOf,
  teamsOf,
} from './curve-order';
import { buildTree, LEAF_POINTS, NODE_BYTES, NodeVector, nodesOf, Tree, TREE_BYTES } from './point-tree';

/** Boxes and points are first tested in 32-bit floats, against a bound that is wider by more than those are rounded. */
const BOUND_MARGIN: f64 = 1.00001;
const LEAST_BOUND: f64 = 1e-30;

/** A packet has a value of each of these for each of its four seekers. These are their offsets. */
enum Packet {
  x = 0,
  y = 16,
  team = 32,
  /** The seeker's own row if it is among the targets, or else −1. */
  except = 48,
  /** The best point so far, or −1. */
  point = 64,
  bound = 80,
  /** The squared distance of that point, or of the reach, as a 64-bit float. */
  least = 96,
  bytes = 128,
}

/**
 * A bound is never endless, so that it keeps out the empty children of a node.
 * @inline
 */
function setLeast(packet: usize, seeker: i32, least: f64): void {
  put<f64>(packet + Packet.least, seeker, least);
  put<f32>(packet + Packet.bound, seeker, min(<f32>(least * BOUND_MARGIN + LEAST_BOUND), f32.MAX_VALUE));
}

/** @inline */
function consider(tree: Tree, packet: usize, seeker: i32, point: i32): void {
  const dx = <f64>get<f32>(tree.x, point) - get<f32>(packet + Packet.x, seeker);
  const dy = <f64>get<f32>(tree.y, point) - get<f32>(packet + Packet.y, seeker);
  const squared = dx * dx + dy * dy;
  const row = get<i32>(tree.rows, point);
  const least = get<f64>(packet + Packet.least, seeker);
  const best = get<i32>(packet + Packet.point, seeker);
  const isLower = i32(best < 0) | i32(row < get<i32>(tree.rows, max(best, 0)));
  const isAllowed =
    i32(row != get<i32>(packet + Packet.except, seeker)) &
    i32(teamOf(tree.side, row) != get<i32>(packet + Packet.team, seeker));
  const isBetter = (i32(squared < least) | (i32(squared == least) & isLower)) & isAllowed;
  put<i32>(packet + Packet.point, seeker, select(point, best, isBetter));
  setLeast(packet, seeker, select(squared, least, isBetter));
}

/** @inline */
function valueOf(packet: usize, offset: i32, seeker: i32): v128 {
  return v128.load32_splat(packet + offset + (seeker << 2));
}

/** @inline */
function squaredLengths(dx: v128, dy: v128): v128 {
  return f32x4.add(f32x4.mul(dx, dx), f32x4.mul(dy, dy));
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
function visitLeaf(tree: Tree, packet: usize, first: i32): void {
  const xs = tree.x + (first << 2);
  const ys = tree.y + (first << 2);
  const low = i8x16.narrow_i16x8_s(pointsInBound(xs, ys, packet, 0), pointsInBound(xs, ys, packet, 1));
  const high = i8x16.narrow_i16x8_s(pointsInBound(xs, ys, packet, 2), pointsInBound(xs, ys, packet, 3));
  for (let near = i8x16.bitmask(low) | (i8x16.bitmask(high) << 16); near; near &= near - 1)
    consider(tree, packet, ctz(near) >> 3, first + (ctz(near) & 7));
}

/**
 * The squared distances from a seeker to a node's children. One that it need not visit has all bits set.
 * @inline
 */
function distancesTo(node: usize, packet: usize, seeker: i32): v128 {
  const x = valueOf(packet, Packet.x, seeker);
  const y = valueOf(packet, Packet.y, seeker);
  const team = valueOf(packet, Packet.team, seeker);
  // As whole numbers, floats that are not negative keep their order, and negative ones are below 0.
  const zero = i32x4.splat(0);
  const dx = i32x4.max_s(
    i32x4.max_s(f32x4.sub(v128.load(node + NodeVector.left), x), f32x4.sub(x, v128.load(node + NodeVector.right))),
    zero,
  );
  const dy = i32x4.max_s(
    i32x4.max_s(f32x4.sub(v128.load(node + NodeVector.top), y), f32x4.sub(y, v128.load(node + NodeVector.bottom))),
    zero,
  );
  const distances = squaredLengths(dx, dy);
  const isOwn = v128.and(
    i32x4.eq(v128.load(node + NodeVector.leastTeam), team),
    i32x4.eq(v128.load(node + NodeVector.mostTeam), team),
  );
  return v128.or(distances, v128.or(isOwn, i32x4.gt_u(distances, valueOf(packet, Packet.bound, seeker))));
}

/** Visits a node's children that may hold a better point for any seeker, the nearest first. */
function visit(tree: Tree, packet: usize, level: i32, index: i32): void {
  const node = nodesOf(tree, level) + index * NODE_BYTES;
  const distances = i32x4.min_u(
    i32x4.min_u(distancesTo(node, packet, 0), distancesTo(node, packet, 1)),
    i32x4.min_u(distancesTo(node, packet, 2), distancesTo(node, packet, 3)),
  );
  // The two lowest bits of a distance give way to its lane.
  let keys = v128.or(v128.and(distances, i32x4.splat(~3)), i32x4(0, 1, 2, 3));
  while (true) {
    const halves = i32x4.min_u(keys, v128.shuffle<u32>(keys, keys, 2, 3, 0, 1));
    const nearest = i32x4.min_u(halves, v128.shuffle<u32>(halves, halves, 1, 0, 3, 2));
    const key = <u32>i32x4.extract_lane(nearest, 0);
    if ((key & ~3) > reinterpret<u32>(mostOf(v128.load(packet + Packet.bound)))) return;
    keys = v128.or(keys, i32x4.eq(keys, nearest));
    const child = index * 4 + (key & 3);
    if (level > 0) visit(tree, packet, level - 1, child);
    else visitLeaf(tree, packet, child * LEAF_POINTS);
  }
}

/**
 * Writes into `into` the handle of each seeker's nearest target within reach, or 0. It takes the seekers whose slot leaves
 * `turn` when divided by `turns`. `firstHandle` is that of the targets' slot 0 in generation 0, and each generation adds
 * `generationStep`. With no teams, each side's are all 0. Scratch: see ../layout.ts.
 */
export function findNearestEach(
  into: usize,
  firstHandle: f64,
  generationStep: f64,
  reach: f64,
  turn: i32,
  turns: i32,
  scratch: usize,
): void {
  const seekers = scratch;
  const targets = seekers + SideWord.length * 4;
  const packet = targets + SideWord.length * 4;
  const tree = changetype<Tree>(packet + Packet.bytes);
  const counters = changetype<usize>(tree) + TREE_BYTES;
  const listBytes = (max(addressIn(seekers, SideWord.count), addressIn(targets, SideWord.count)) + 4) * ITEM_BYTES;
  const items = counters + COUNTER_BYTES;
  const spare = items + listBytes;
  const pool = addressIn(targets, SideWord.pool);
  const isOnePool = addressIn(seekers, SideWord.pool) == pool;
  const living = listAlongCurve(targets, 0, 1, items, spare, counters);
  if (living > 0) buildTree(tree, targets, items, living, spare + listBytes);
  const count = isOnePool && turns == 1 ? living : listAlongCurve(seekers, turn, turns, items, spare, counters);

  const slots = addressIn(pool, PoolWord.slot);
  const generations = addressIn(pool, PoolWord.generation);
  const none = i32x4.splat(-1);
  for (let index = 0, last = -1; index < count; index += 4) {
    const rows = rowsAt(items, index, count);
    storeCentres(seekers, rows, packet + Packet.x, packet + Packet.y);
    v128.store(packet + Packet.team, addressIn(seekers, SideWord.teamMask) ? teamsOf(seekers, rows) : none);
    v128.store(packet + Packet.except, isOnePool ? rows : none);
    v128.store(packet + Packet.point, none);
    for (let seeker = 0; seeker < 4; seeker++) setLeast(packet, seeker, reach * reach);
    for (let seeker = 0; last >= 0 && seeker < 4; seeker++) consider(tree, packet, seeker, last);
    if (living > 0) visit(tree, packet, tree.levels - 1, 0);
    v128.store(packet + Packet.except, rows);
    for (let seeker = 0; seeker < 4; seeker++) {
      last = get<i32>(packet + Packet.point, seeker);
      const slot = last < 0 ? 0 : get<i32>(slots, get<i32>(tree.rows, last));
      const handle = last < 0 ? 0 : firstHandle + <f64>get<i32>(generations, slot) * generationStep + slot;
      put<f64>(into, get<i32>(packet + Packet.except, seeker), handle);
    }
  }
}
