// A packed R-tree over bodies' centres, built bottom-up from their Z-order: leaves of 8 points, and nodes of 4 children, which
// are one vector. Unlike a grid, it costs nothing for the empty land between crowds. A node knows if all below it are of one
// team, so that a search for enemies passes its own army by.
//
// The tree lies in scratch, and there is no static state. Once it is built, any number of searches may read it at once.
import { get, put } from '../../memory/kernels/access';
import { ColumnType } from '../layout';
import { centreX, centreY } from './body';
import { keyAt, PILE_KEY, rowAt } from './z-order';

export const LEAF_POINTS = 8;
/** A node has its four children's least x, least y, most x and most y as vectors, and then their teams as 64-bit floats. */
export const NODE_BYTES = 96;
export const TEAMS_OFFSET = 64;
/** Enough for the 2¹⁹ leaves of the largest pool. */
const MOST_LEVELS = 12;

/** @unmanaged */
export class Tree {
  /** The points in the curve's order, padded to whole leaves with places that are no number. */
  x: usize = 0;
  y: usize = 0;
  rows: usize = 0;
  count: i32 = 0;
  teams: usize = 0;
  teamType: i32 = 0;
  levels: i32 = 0;
}

/** After a tree come two words for each level: the address of its nodes, and how many children they have. */
export const TREE_BYTES = offsetof<Tree>() + MOST_LEVELS * 8;

/** @inline */
export function nodesOf(tree: Tree, level: i32): usize {
  return load<u32>(changetype<usize>(tree) + offsetof<Tree>() + level * 8);
}

/** @inline */
export function childrenOf(tree: Tree, level: i32): i32 {
  return load<i32>(changetype<usize>(tree) + offsetof<Tree>() + level * 8, 4);
}

/** A row's team. With no teams it is no number, which differs from every team, itself included. */
export function teamOf(column: usize, type: i32, row: i32): f64 {
  switch (type) {
    case ColumnType.u8:
      return get<u8>(column, row);
    case ColumnType.i8:
      return get<i8>(column, row);
    case ColumnType.u16:
      return get<u16>(column, row);
    case ColumnType.i16:
      return get<i16>(column, row);
    case ColumnType.u32:
      return get<u32>(column, row);
    case ColumnType.i32:
      return get<i32>(column, row);
    case ColumnType.f32:
      return get<f32>(column, row);
    case ColumnType.f64:
      return get<f64>(column, row);
    default:
      return NaN;
  }
}

/** Of a pile, only the first row and the first of another team can be anyone's answer. A search would tie with all the rest. */
function copyPoints(tree: Tree, pool: usize, items: usize, count: i32): void {
  let points = 0;
  let pile = -1;
  for (let index = 0; index < count; index++) {
    const row = rowAt(items, index);
    const x = centreX(pool, row);
    const y = centreY(pool, row);
    if (keyAt(items, index) != PILE_KEY) pile = -1;
    else if (pile < 0 || get<f32>(tree.x, pile) != x || get<f32>(tree.y, pile) != y) pile = points;
    else {
      const firstTeam = teamOf(tree.teams, tree.teamType, get<i32>(tree.rows, pile));
      if (points > pile + 1 || teamOf(tree.teams, tree.teamType, row) == firstTeam) continue;
    }
    put<f32>(tree.x, points, x);
    put<f32>(tree.y, points, y);
    put<i32>(tree.rows, points++, row);
  }
  tree.count = points;
  for (; points % LEAF_POINTS != 0; points++) {
    put<f32>(tree.x, points, NaN);
    put<f32>(tree.y, points, NaN);
  }
}

/**
 * The least of `start` and the lanes of a vector. Those that are no number do not count.
 * @inline
 */
function leastOf(start: v128, lanes: v128): f32 {
  const all = f32x4.pmin(start, lanes);
  const halves = f32x4.pmin(all, v128.shuffle<u32>(all, all, 2, 3, 0, 1));
  return min(f32x4.extract_lane(halves, 0), f32x4.extract_lane(halves, 1));
}

/** Writes one child of a node. Each side of its box is the extreme of a vector's lanes. */
function writeChild(nodes: usize, child: i32, lowX: v128, lowY: v128, highX: v128, highY: v128, team: f64): void {
  const node = nodes + (child >> 2) * NODE_BYTES;
  const lane = node + ((child & 3) << 2);
  const far = f32x4.splat(Infinity);
  store<f32>(lane, leastOf(far, lowX));
  store<f32>(lane, leastOf(far, lowY), 16);
  store<f32>(lane, -leastOf(far, f32x4.neg(highX)), 32);
  store<f32>(lane, -leastOf(far, f32x4.neg(highY)), 48);
  put<f64>(node + TEAMS_OFFSET, child & 3, team);
}

function boundLeaf(tree: Tree, nodes: usize, leaf: i32): void {
  const first = leaf * LEAF_POINTS;
  const x = v128.load(tree.x + (first << 2));
  const y = v128.load(tree.y + (first << 2));
  const moreX = v128.load(tree.x + (first << 2), 16);
  const moreY = v128.load(tree.y + (first << 2), 16);
  let team = teamOf(tree.teams, tree.teamType, get<i32>(tree.rows, first));
  for (let point = first + 1, end = min(first + LEAF_POINTS, tree.count); point < end && !isNaN(team); point++)
    if (teamOf(tree.teams, tree.teamType, get<i32>(tree.rows, point)) != team) team = NaN;
  writeChild(nodes, leaf, f32x4.pmin(x, moreX), f32x4.pmin(y, moreY), f32x4.pmax(x, moreX), f32x4.pmax(y, moreY), team);
}

function boundNode(nodes: usize, child: i32, below: usize, lanes: i32): void {
  let team = load<f64>(below, TEAMS_OFFSET);
  for (let lane = 1; lane < lanes; lane++) if (get<f64>(below + TEAMS_OFFSET, lane) != team) team = NaN;
  writeChild(nodes, child, v128.load(below), v128.load(below, 16), v128.load(below, 32), v128.load(below, 48), team);
}

/** Builds a tree of sorted items, with its points and nodes from `room` on: 16 bytes an item, and 1,300 more. */
export function buildTree(tree: Tree, pool: usize, items: usize, count: i32, room: usize): void {
  const bytes = (count + LEAF_POINTS) << 2;
  tree.x = room;
  tree.y = room + bytes;
  tree.rows = room + bytes * 2;
  copyPoints(tree, pool, items, count);
  let nodes = room + bytes * 3;
  let children = (tree.count + LEAF_POINTS - 1) / LEAF_POINTS;
  for (let level = 0; ; level++) {
    const entry = changetype<usize>(tree) + offsetof<Tree>() + level * 8;
    const parents = (children + 3) >> 2;
    store<u32>(entry, <u32>nodes);
    store<i32>(entry, children, 4);
    // All bits set is no number, so the last node's missing children bound nothing.
    memory.fill(nodes + (parents - 1) * NODE_BYTES, 0xff, NODE_BYTES);
    for (let child = 0; child < children; child++) {
      if (level == 0) boundLeaf(tree, nodes, child);
      else
        boundNode(
          nodes,
          child,
          nodesOf(tree, level - 1) + child * NODE_BYTES,
          min(childrenOf(tree, level - 1) - child * 4, 4),
        );
    }
    tree.levels = level + 1;
    if (parents == 1) return;
    nodes += parents * NODE_BYTES;
    children = parents;
  }
}
