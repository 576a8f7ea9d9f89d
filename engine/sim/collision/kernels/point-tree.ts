// A packed R-tree over bodies' centres, built bottom-up from their order along a curve: leaves of 8 points, and nodes of 4
// children, which are one vector. Unlike a grid, it costs nothing for the empty land between crowds. A node knows the range of
// the teams below it, so that a search for enemies passes its own army by.
//
// The tree lies in scratch, and there is no static state. Once it is built, any number of searches may read it at once.
import { get, put } from '../../memory/kernels/access';
import { keyAt, leastOf, mostOf, PILE_KEY, rowsAt, storeCentres, teamOf, teamsOf } from './curve-order';

export const LEAF_POINTS = 8;
/** A node has a vector for each of these, with a lane for each child. These are their offsets. */
export enum NodeVector {
  left = 0,
  top = 16,
  right = 32,
  bottom = 48,
  leastTeam = 64,
  mostTeam = 80,
}
export const NODE_BYTES = 96;
/** Enough for the 2¹⁹ leaves of the largest pool. */
const MOST_LEVELS = 12;

/** @unmanaged */
export class Tree {
  /** The points in the curve's order. The last is repeated to fill its leaf. */
  x: usize = 0;
  y: usize = 0;
  rows: usize = 0;
  side: usize = 0;
  levels: i32 = 0;
}

/** After a tree comes the address of each level's nodes. */
export const TREE_BYTES = offsetof<Tree>() + MOST_LEVELS * 4;

/** @inline */
export function nodesOf(tree: Tree, level: i32): usize {
  return get<u32>(changetype<usize>(tree) + offsetof<Tree>(), level);
}

/** @inline */
function copyPoint(tree: Tree, from: i32, to: i32): void {
  put<f32>(tree.x, to, get<f32>(tree.x, from));
  put<f32>(tree.y, to, get<f32>(tree.y, from));
  put<i32>(tree.rows, to, get<i32>(tree.rows, from));
}

/**
 * Of a pile, only the first two rows and the first of another team can be anyone's answer, and a search would tie with all the
 * rest. This leaves those out, and returns how many points stay.
 */
function thinPiles(tree: Tree, items: usize, count: i32): i32 {
  let points = 0;
  while (points < count && keyAt(items, points) != PILE_KEY) points++;
  let pile = -1;
  for (let index = points; index < count; index++) {
    const isThere =
      pile >= 0 &&
      get<f32>(tree.x, pile) == get<f32>(tree.x, index) &&
      get<f32>(tree.y, pile) == get<f32>(tree.y, index);
    if (keyAt(items, index) != PILE_KEY) pile = -1;
    else if (!isThere || get<i32>(tree.rows, index) < get<i32>(tree.rows, points - 1)) pile = points;
    else if (points > pile + 1) {
      const isLikeFirst = teamOf(tree.side, get<i32>(tree.rows, index)) == teamOf(tree.side, get<i32>(tree.rows, pile));
      if (isLikeFirst || points > pile + 2) continue;
    }
    copyPoint(tree, index, points++);
  }
  return points;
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
): void {
  const lane = nodes + (child >> 2) * NODE_BYTES + ((child & 3) << 2);
  store<f32>(lane + NodeVector.left, leastOf(left));
  store<f32>(lane + NodeVector.top, leastOf(top));
  store<f32>(lane + NodeVector.right, mostOf(right));
  store<f32>(lane + NodeVector.bottom, mostOf(bottom));
  low = i32x4.min_s(low, v128.shuffle<u32>(low, low, 2, 3, 0, 1));
  high = i32x4.max_s(high, v128.shuffle<u32>(high, high, 2, 3, 0, 1));
  store<i32>(lane + NodeVector.leastTeam, min(i32x4.extract_lane(low, 0), i32x4.extract_lane(low, 1)));
  store<i32>(lane + NodeVector.mostTeam, max(i32x4.extract_lane(high, 0), i32x4.extract_lane(high, 1)));
}

function boundLeaf(tree: Tree, nodes: usize, leaf: i32): void {
  const at = (leaf * LEAF_POINTS) << 2;
  const x = v128.load(tree.x + at);
  const y = v128.load(tree.y + at);
  const teams = teamsOf(tree.side, v128.load(tree.rows + at));
  const moreX = v128.load(tree.x + at, 16);
  const moreY = v128.load(tree.y + at, 16);
  const moreTeams = teamsOf(tree.side, v128.load(tree.rows + at, 16));
  writeChild(
    nodes,
    leaf,
    f32x4.pmin(x, moreX),
    f32x4.pmin(y, moreY),
    f32x4.pmax(x, moreX),
    f32x4.pmax(y, moreY),
    i32x4.min_s(teams, moreTeams),
    i32x4.max_s(teams, moreTeams),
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
}

/** Builds a tree of one or more sorted items, with its points and nodes from `room` on: 16 bytes an item, and 1,300 more. */
export function buildTree(tree: Tree, side: usize, items: usize, count: i32, room: usize): void {
  const bytes = (count + LEAF_POINTS) << 2;
  tree.side = side;
  tree.x = room;
  tree.y = room + bytes;
  tree.rows = room + bytes * 2;
  for (let index = 0; index < count; index += 4) {
    const rows = rowsAt(items, index, count);
    storeCentres(side, rows, room + (index << 2), room + bytes + (index << 2));
    v128.store(room + bytes * 2 + (index << 2), rows);
  }
  let points = thinPiles(tree, items, count);
  for (; points % LEAF_POINTS != 0; points++) copyPoint(tree, points - 1, points);

  let nodes = room + bytes * 3;
  for (let level = 0, children = points / LEAF_POINTS; ; level++) {
    const parents = (children + 3) >> 2;
    put<u32>(changetype<usize>(tree) + offsetof<Tree>(), level, <u32>nodes);
    clearNode(nodes + (parents - 1) * NODE_BYTES);
    for (let child = 0; child < children; child++) {
      if (level == 0) boundLeaf(tree, nodes, child);
      else boundNode(nodes, child, nodesOf(tree, level - 1) + child * NODE_BYTES);
    }
    tree.levels = level + 1;
    if (parents == 1) return;
    nodes += parents * NODE_BYTES;
    children = parents;
  }
}
