// A packed R-tree over bodies' centres, built bottom-up from their order along a curve: leaves of 8 points, and nodes of 4
// children, which are one vector. Unlike a grid, it costs nothing for the empty land between crowds. A node knows the range of
// the teams below it, so that a search for enemies passes its own army by. Once it is built, any number of searches may read it at once.
import { gatherFour, get, leastOf, mostOf, put, squaredLengths } from '../../memory/kernels/access';
import { rowsAt, storeCentres } from './curve-order';
import { Entry, entryAt } from '../../broadphase/kernels/grid';
import { isDestroyed, poolOf, teamOf, teamsOf } from '../../broadphase/kernels/side';

export const LEAF_POINTS = 8;
/** A node has a vector for each of these, with a lane for each child. These are their offsets. */
export enum NodeVector {
  left = 0,
  top = 16,
  right = 32,
  bottom = 48,
  leastTeam = 64,
  mostTeam = 80,
  leastRow = 96,
}
export const NODE_BYTES = 112;
/** Enough for the 2¹⁹ leaves of the largest pool. */
const MOST_LEVELS = 12;

/** @unmanaged */
export class Tree {
  /** The points in the curve's order. The last is repeated to fill its leaf. */
  x: usize = 0;
  y: usize = 0;
  teams: usize = 0;
  rows: usize = 0;
  /** In a grid's own tree, `rows` are indexes of these entries, and `x`, `y` and `teams` are gone once it is built. */
  entries: usize = 0;
  /** Such a tree also has each entry's place among its points, or −1. They follow its nodes. */
  places: usize = 0;
  count: i32 = 0;
  levels: i32 = 0;
}

/** After a tree comes the address of each level's nodes. */
const TREE_BYTES = offsetof<Tree>() + MOST_LEVELS * 4;

/** @inline */
export function nodesOf(tree: Tree, level: i32): usize {
  return get<u32>(changetype<usize>(tree) + offsetof<Tree>(), level);
}

/** @inline */
function rowsOf(tree: Tree, points: v128): v128 {
  return tree.entries ? gatherFour(tree.entries + offsetof<Entry>('row'), i32x4.shl(points, 4)) : points;
}

/** @inline */
function leastWholeOf(lanes: v128): i32 {
  const halves = i32x4.min_s(lanes, v128.shuffle<u32>(lanes, lanes, 2, 3, 0, 1));
  return min(i32x4.extract_lane(halves, 0), i32x4.extract_lane(halves, 1));
}

/**
 * Which children of a node hold nobody who is wanted, by their teams.
 * @inline
 */
export function unwantedIn(node: usize, team: v128, allies: bool): v128 {
  const least = v128.load(node + NodeVector.leastTeam);
  const most = v128.load(node + NodeVector.mostTeam);
  return allies
    ? v128.or(i32x4.gt_s(least, team), i32x4.lt_s(most, team))
    : v128.and(i32x4.eq(least, team), i32x4.eq(most, team));
}

/**
 * The squared distances from a point to a node's children.
 * @inline
 */
export function distancesTo(node: usize, x: v128, y: v128): v128 {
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
  return squaredLengths(dx, dy);
}

/** Writes one child of a node. Each of its values is the extreme of a vector's lanes. */
function writeChild(
  nodes: usize,
  child: i32,
  left: v128,
  top: v128,
  right: v128,
  bottom: v128,
  low: v128,
  high: v128,
  rows: v128,
): void {
  const lane = nodes + (child >> 2) * NODE_BYTES + ((child & 3) << 2);
  store<f32>(lane + NodeVector.left, leastOf(left));
  store<f32>(lane + NodeVector.top, leastOf(top));
  store<f32>(lane + NodeVector.right, mostOf(right));
  store<f32>(lane + NodeVector.bottom, mostOf(bottom));
  store<i32>(lane + NodeVector.leastTeam, leastWholeOf(low));
  store<i32>(lane + NodeVector.mostTeam, ~leastWholeOf(v128.not(high)));
  store<i32>(lane + NodeVector.leastRow, leastWholeOf(rows));
}

function boundLeaf(tree: Tree, nodes: usize, leaf: i32): void {
  const at = (leaf * LEAF_POINTS) << 2;
  const x = v128.load(tree.x + at);
  const y = v128.load(tree.y + at);
  const teams = v128.load(tree.teams + at);
  const moreX = v128.load(tree.x + at, 16);
  const moreY = v128.load(tree.y + at, 16);
  const moreTeams = v128.load(tree.teams + at, 16);
  writeChild(
    nodes,
    leaf,
    f32x4.pmin(x, moreX),
    f32x4.pmin(y, moreY),
    f32x4.pmax(x, moreX),
    f32x4.pmax(y, moreY),
    i32x4.min_s(teams, moreTeams),
    i32x4.max_s(teams, moreTeams),
    i32x4.min_s(rowsOf(tree, v128.load(tree.rows + at)), rowsOf(tree, v128.load(tree.rows + at, 16))),
  );
}

function boundNode(nodes: usize, child: i32, below: usize): void {
  writeChild(
    nodes,
    child,
    v128.load(below + NodeVector.left),
    v128.load(below + NodeVector.top),
    v128.load(below + NodeVector.right),
    v128.load(below + NodeVector.bottom),
    v128.load(below + NodeVector.leastTeam),
    v128.load(below + NodeVector.mostTeam),
    v128.load(below + NodeVector.leastRow),
  );
}

/** Makes a node's children empty: each range runs backwards, and is endlessly far from every point. */
function clearNode(node: usize): void {
  v128.store(node + NodeVector.left, f32x4.splat(Infinity));
  v128.store(node + NodeVector.top, f32x4.splat(Infinity));
  v128.store(node + NodeVector.right, f32x4.splat(-Infinity));
  v128.store(node + NodeVector.bottom, f32x4.splat(-Infinity));
  v128.store(node + NodeVector.leastTeam, i32x4.splat(i32.MAX_VALUE));
  v128.store(node + NodeVector.mostTeam, i32x4.splat(i32.MIN_VALUE));
  v128.store(node + NodeVector.leastRow, i32x4.splat(i32.MAX_VALUE));
}

/**
 * Lays out a tree of `count` items, and returns its number of leaves. Its centres and teams take 12 bytes an item from `centres` on, and
 * 96 more. Its rows and nodes follow the tree itself, up to `places`: 9 bytes an item, and 1,500 more.
 */
export function beginTree(tree: Tree, count: i32, centres: usize, entries: usize): i32 {
  const points = (count + LEAF_POINTS - 1) & -LEAF_POINTS;
  tree.x = centres;
  tree.y = centres + (points << 2);
  tree.teams = centres + (points << 3);
  tree.rows = changetype<usize>(tree) + TREE_BYTES;
  tree.entries = entries;
  tree.count = count;
  tree.levels = 0;
  let nodes = tree.rows + (points << 2);
  for (let children = points / LEAF_POINTS; children > 0;) {
    const parents = (children + 3) >> 2;
    put<u32>(changetype<usize>(tree) + offsetof<Tree>(), tree.levels++, <u32>nodes);
    nodes += parents * NODE_BYTES;
    clearNode(nodes - NODE_BYTES);
    children = parents == 1 ? 0 : parents;
  }
  tree.places = nodes;
  return points / LEAF_POINTS;
}

/** Fills some leaves from the sorted items. */
export function fillLeaves(first: i32, end: i32, local: usize, tree: Tree, side: usize, items: usize): void {
  for (let index = first * LEAF_POINTS; index < end * LEAF_POINTS; index += 4) {
    const rows = rowsAt(items, index, tree.count);
    storeCentres(side, rows, tree.x + (index << 2), tree.y + (index << 2));
    v128.store(tree.teams + (index << 2), teamsOf(side, rows));
    v128.store(tree.rows + (index << 2), rows);
  }
  for (let leaf = first; leaf < end; leaf++) boundLeaf(tree, nodesOf(tree, 0), leaf);
}

/** Bounds a leaf of a grid's tree by those of its entries that are still there, and then the nodes above it. */
export function boundAgain(tree: Tree, side: usize, leaf: i32): void {
  let low = f32x4.splat(Infinity);
  let high = f32x4.splat(-Infinity);
  let leastTeam = i32.MAX_VALUE;
  let mostTeam = i32.MIN_VALUE;
  let leastRow = i32.MAX_VALUE;
  for (let point = leaf * LEAF_POINTS; point < (leaf + 1) * LEAF_POINTS; point++) {
    const entry = entryAt(tree.entries, get<i32>(tree.rows, point));
    if (!isThere(side, entry)) continue;
    const team = teamOf(side, entry.row);
    low = f32x4.pmin(low, v128.load(changetype<usize>(entry)));
    high = f32x4.pmax(high, v128.load(changetype<usize>(entry)));
    leastTeam = min(leastTeam, team);
    mostTeam = max(mostTeam, team);
    leastRow = min(leastRow, entry.row);
  }
  writeChild(
    nodesOf(tree, 0),
    leaf,
    f32x4.splat(f32x4.extract_lane(low, 0)),
    f32x4.splat(f32x4.extract_lane(low, 1)),
    f32x4.splat(f32x4.extract_lane(high, 0)),
    f32x4.splat(f32x4.extract_lane(high, 1)),
    i32x4.splat(leastTeam),
    i32x4.splat(mostTeam),
    i32x4.splat(leastRow),
  );
  for (let level = 1, child = leaf >> 2; level < tree.levels; level++, child >>= 2)
    boundNode(nodesOf(tree, level), child, nodesOf(tree, level - 1) + child * NODE_BYTES);
}

/** Whether an entry's row has neither left it nor been destroyed. */
export function isThere(side: usize, entry: Entry): bool {
  return !(entry.extent < 0) && !isDestroyed(poolOf(side), entry.row);
}

/** Bounds the levels above the leaves. */
export function boundBranches(tree: Tree): void {
  for (let level = 1; level < tree.levels; level++) {
    const nodes = nodesOf(tree, level);
    for (let child = 0, below = nodesOf(tree, level - 1); below < nodes; below += NODE_BYTES)
      boundNode(nodes, child++, below);
  }
}
