// The nearest target of each of a pool's rows, by branch and bound in a point tree. The seekers go in Z-order too, so the
// answer of the one before is nearly the answer, and bounds the search from its start. The answer itself depends on neither
// order: it is the least distance in 64-bit floats, and of equals the lowest row, as `findNearest` has it.
//
// A search writes only its own `Search` and its seekers' rows of `into`, and there is no static state.
import { PoolWord } from '../../entities/layout';
import { addressIn, get, put } from '../../memory/kernels/access';
import { centreX, centreY } from './body';
import { buildTree, LEAF_POINTS, NODE_BYTES, nodesOf, teamOf, TEAMS_OFFSET, Tree, TREE_BYTES } from './point-tree';
import { COUNTER_BYTES, ITEM_BYTES, listAlongCurve, rowAt } from './z-order';

/** Boxes and points are first tested in 32-bit floats, against a bound that is wider by more than those are rounded. */
const BOUND_MARGIN: f64 = 1.00001;
const LEAST_BOUND: f64 = 1e-30;

/** @unmanaged */
class Search {
  team: f64 = 0;
  /** The squared distance of the best point so far, or of the reach. */
  least: f64 = 0;
  x: f32 = 0;
  y: f32 = 0;
  bound: f32 = 0;
  /** The seeker's own row, if it is among the targets. */
  except: i32 = 0;
  point: i32 = 0;
}

/** @inline */
function setLeast(search: Search, least: f64): void {
  search.least = least;
  search.bound = <f32>(least * BOUND_MARGIN + LEAST_BOUND);
}

/** @inline */
function consider(tree: Tree, search: Search, point: i32): void {
  const dx = <f64>get<f32>(tree.x, point) - search.x;
  const dy = <f64>get<f32>(tree.y, point) - search.y;
  const squared = dx * dx + dy * dy;
  const row = get<i32>(tree.rows, point);
  const isBetter =
    squared < search.least ||
    (squared == search.least && (search.point < 0 || row < get<i32>(tree.rows, search.point)));
  if (isBetter && row != search.except && teamOf(tree.teams, tree.teamType, row) != search.team) {
    search.point = point;
    setLeast(search, squared);
  }
}

/** @inline */
function squaredLengths(dx: v128, dy: v128): v128 {
  return f32x4.add(f32x4.mul(dx, dx), f32x4.mul(dy, dy));
}

/**
 * A bit for each of four points that is within the bound.
 * @inline
 */
function withinBound(tree: Tree, search: Search, first: i32): i32 {
  const dx = f32x4.sub(v128.load(tree.x + (first << 2)), f32x4.splat(search.x));
  const dy = f32x4.sub(v128.load(tree.y + (first << 2)), f32x4.splat(search.y));
  return i32x4.bitmask(f32x4.le(squaredLengths(dx, dy), f32x4.splat(search.bound)));
}

/** Visits a node's children that may hold a better point, the nearest first. */
function visit(tree: Tree, search: Search, level: i32, index: i32): void {
  const node = nodesOf(tree, level) + index * NODE_BYTES;
  const x = f32x4.splat(search.x);
  const y = f32x4.splat(search.y);
  const zero = f32x4.splat(0);
  const dx = f32x4.pmax(f32x4.pmax(f32x4.sub(v128.load(node), x), f32x4.sub(x, v128.load(node, 32))), zero);
  const dy = f32x4.pmax(f32x4.pmax(f32x4.sub(v128.load(node, 16), y), f32x4.sub(y, v128.load(node, 48))), zero);
  const distances = squaredLengths(dx, dy);
  const team = f64x2.splat(search.team);
  const isOwn = v128.shuffle<u32>(
    f64x2.eq(v128.load(node, TEAMS_OFFSET), team),
    f64x2.eq(v128.load(node, TEAMS_OFFSET + 16), team),
    0,
    2,
    4,
    6,
  );
  // Floats that are not negative sort as their bits do. The two lowest bits give way to the lane, and a lane that is out is all ones.
  const isOut = v128.or(isOwn, v128.not(f32x4.le(distances, f32x4.splat(search.bound))));
  let keys = v128.or(v128.or(v128.and(distances, i32x4.splat(~3)), i32x4(0, 1, 2, 3)), isOut);
  while (true) {
    const halves = i32x4.min_u(keys, v128.shuffle<u32>(keys, keys, 2, 3, 0, 1));
    const nearest = i32x4.min_u(halves, v128.shuffle<u32>(halves, halves, 1, 0, 3, 2));
    const key = <u32>i32x4.extract_lane(nearest, 0);
    if ((key & ~3) > reinterpret<u32>(search.bound)) return;
    keys = v128.or(keys, i32x4.eq(keys, nearest));
    const child = index * 4 + (key & 3);
    if (level > 0) visit(tree, search, level - 1, child);
    else {
      const first = child * LEAF_POINTS;
      for (
        let near = withinBound(tree, search, first) | (withinBound(tree, search, first + 4) << 4);
        near;
        near &= near - 1
      )
        consider(tree, search, first + ctz(near));
    }
  }
}

/**
 * Writes into `into` the handle of each seeker's nearest target within reach, or 0. It takes the seekers whose slot leaves
 * `turn` when divided by `turns`. `firstHandle` is that of the targets' slot 0 in generation 0, and each generation adds `generationStep`. Scratch: see ../layout.ts.
 */
export function findNearestEach(
  seekers: usize,
  seekerCount: i32,
  seekerTeams: usize,
  seekerTeamType: i32,
  targets: usize,
  targetCount: i32,
  targetTeams: usize,
  targetTeamType: i32,
  firstHandle: f64,
  generationStep: f64,
  into: usize,
  reach: f64,
  turn: i32,
  turns: i32,
  scratch: usize,
): void {
  const search = changetype<Search>(scratch);
  const tree = changetype<Tree>(scratch + offsetof<Search>());
  const counters = changetype<usize>(tree) + TREE_BYTES;
  const items = counters + COUNTER_BYTES;
  const spare = items + max(seekerCount, targetCount) * ITEM_BYTES;
  const room = spare + max(seekerCount, targetCount) * ITEM_BYTES;
  const living = listAlongCurve(targets, targetCount, 0, 1, items, spare, counters);
  tree.teams = targetTeams;
  tree.teamType = targetTeamType;
  if (living > 0) buildTree(tree, targets, items, living, room);
  const isSameList = seekers == targets && turns == 1;
  const count = isSameList ? living : listAlongCurve(seekers, seekerCount, turn, turns, items, spare, counters);

  const slots = addressIn(targets, PoolWord.slot);
  const generations = addressIn(targets, PoolWord.generation);
  // Where two teams mingle, their seekers take turns along the curve, so the answers of two teams are kept.
  let last = -1;
  let lastOfOthers = -1;
  let lastTeam: f64 = NaN;
  for (let index = 0; index < count; index++) {
    const row = rowAt(items, index);
    const team = teamOf(seekerTeams, seekerTeamType, row);
    if (team != lastTeam && !isNaN(team)) {
      const earlier = lastOfOthers;
      lastOfOthers = last;
      last = earlier;
    }
    lastTeam = search.team = team;
    search.x = centreX(seekers, row);
    search.y = centreY(seekers, row);
    search.except = seekers == targets ? row : -1;
    search.point = -1;
    setLeast(search, reach * reach);
    if (last >= 0) consider(tree, search, last);
    if (living > 0) visit(tree, search, tree.levels - 1, 0);
    last = search.point;
    const slot = last < 0 ? 0 : get<i32>(slots, get<i32>(tree.rows, last));
    put<f64>(into, row, last < 0 ? 0 : firstHandle + <f64>get<i32>(generations, slot) * generationStep + slot);
  }
}
