// How many targets are near each seeker, or the sum of a field over those, by a range count in a point tree. For a count, a node that
// lies wholly in reach counts at once, so the cost follows the rim of the circle and not its area. A search writes only its seeker's own row.
import { readValue, writeValue } from '../../entities/kernels/values';
import { ValueType } from '../../entities/layout';
import { addressIn, firstLanes, get, squaredLengths } from '../../memory/kernels/access';
import { Local } from '../../memory/layout';
import { SideWord } from '../../broadphase/layout';
import { rowAt } from './curve-order';
import { distancesTo, LEAF_POINTS, NODE_BYTES, NodeVector, nodesOf, Tree, unwantedIn } from './point-tree';
import { poolOf, teamOf } from '../../broadphase/kernels/side';
import { NeighbourQuery } from './neighbour-query';

/** 32-bit floats decide wherever a squared distance is further than this share from the reach's. */
const MARGIN: f64 = 1.00001;
const LEAST_DOUBT: f64 = 1e-30;

/** @unmanaged */
class Seeker {
  x: f32 = 0;
  y: f32 = 0;
  team: i32 = 0;
  /** The squared distances up to which a point is surely in reach, and may be. */
  sure: f32 = 0;
  doubtful: f32 = 0;
  /** The column that is summed, or 0, and the row there that is the seeker's own, or −1. */
  values: usize = 0;
  type: ValueType = 0;
  own: i32 = 0;
  sum: f64 = 0;
}

function countLeaf(query: NeighbourQuery, seeker: Seeker, first: i32): i32 {
  const tree = changetype<Tree>(query.tree);
  let count = 0;
  for (let point = first; point < first + LEAF_POINTS; point += 4) {
    const dx = f32x4.sub(v128.load(tree.x + (point << 2)), f32x4.splat(seeker.x));
    const squared = squaredLengths(dx, f32x4.sub(v128.load(tree.y + (point << 2)), f32x4.splat(seeker.y)));
    const isAlly = i32x4.eq(v128.load(tree.teams + (point << 2)), i32x4.splat(seeker.team));
    const wanted = v128.and(v128.xor(isAlly, i32x4.splat(i32(query.allies) - 1)), firstLanes(tree.count - point));
    let sure = i32x4.bitmask(v128.and(wanted, f32x4.le(squared, f32x4.splat(seeker.sure))));
    let left = i32x4.bitmask(v128.and(wanted, f32x4.le(squared, f32x4.splat(seeker.doubtful)))) & ~sure;
    for (; left; left &= left - 1) {
      const x = <f64>get<f32>(tree.x, point + ctz(left)) - seeker.x;
      const y = <f64>get<f32>(tree.y, point + ctz(left)) - seeker.y;
      sure |= i32(x * x + y * y <= query.reach * query.reach) << ctz(left);
    }
    count += popcnt(sure);
    for (; seeker.values && sure; sure &= sure - 1) {
      const row = get<i32>(tree.rows, point + ctz(sure));
      if (row != seeker.own) seeker.sum += readValue(seeker.values, seeker.type, row);
    }
  }
  return count;
}

function countNode(query: NeighbourQuery, seeker: Seeker, level: i32, index: i32): i32 {
  const tree = changetype<Tree>(query.tree);
  const node = nodesOf(tree, level) + index * NODE_BYTES;
  const x = f32x4.splat(seeker.x);
  const y = f32x4.splat(seeker.y);
  const team = i32x4.splat(seeker.team);
  const isNear = f32x4.le(distancesTo(node, x, y), f32x4.splat(seeker.doubtful));
  const farthest = squaredLengths(
    f32x4.pmax(f32x4.sub(x, v128.load(node + NodeVector.left)), f32x4.sub(v128.load(node + NodeVector.right), x)),
    f32x4.pmax(f32x4.sub(y, v128.load(node + NodeVector.top)), f32x4.sub(v128.load(node + NodeVector.bottom), y)),
  );
  const isWhole = v128.and(f32x4.le(farthest, f32x4.splat(seeker.sure)), unwantedIn(node, team, !query.allies));
  const whole = seeker.values ? 0 : i32x4.bitmask(isWhole);
  const span = LEAF_POINTS << (level * 2);
  let count = 0;
  for (let left = i32x4.bitmask(v128.andnot(isNear, unwantedIn(node, team, query.allies))); left; left &= left - 1) {
    const child = index * 4 + ctz(left);
    if (whole & left & -left) count += min(span, tree.count - child * span);
    else count += level > 0 ? countNode(query, seeker, level - 1, child) : countLeaf(query, seeker, child * span);
  }
  return count;
}

/** Writes into `into` how many targets are within reach of some of a neighbour query's seekers, not counting the seeker itself. With `values`, it is their sum or mean. */
export function countNear(
  first: i32,
  end: i32,
  local: usize,
  query: NeighbourQuery,
  into: usize,
  type: ValueType,
  values: usize,
  valueType: ValueType,
  isMean: bool,
): void {
  const levels = changetype<Tree>(query.tree).levels;
  const seekers = query.seekers;
  const itself = i32(poolOf(seekers) == poolOf(query.targets) && query.allies);
  const seeker = changetype<Seeker>(local + Local.own);
  const squared = query.reach * query.reach;
  seeker.sure = min(<f32>max(squared / MARGIN - LEAST_DOUBT, 0), f32.MAX_VALUE);
  seeker.doubtful = min(<f32>(squared * MARGIN + LEAST_DOUBT), f32.MAX_VALUE);
  seeker.values = values;
  seeker.type = valueType;
  for (let index = first; index < end; index++) {
    const row = rowAt(query.items, index);
    seeker.x = get<f32>(addressIn(seekers, SideWord.x), row);
    seeker.y = get<f32>(addressIn(seekers, SideWord.y), row);
    seeker.team = teamOf(seekers, row);
    seeker.own = itself ? row : -1;
    seeker.sum = 0;
    const count = levels > 0 ? countNode(query, seeker, levels - 1, 0) - itself : 0;
    writeValue(into, type, row, !values ? count : isMean ? seeker.sum / max(count, 1) : seeker.sum);
  }
}
