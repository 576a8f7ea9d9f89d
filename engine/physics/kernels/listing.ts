// Lists the rows that a step takes in, kind by kind.
import { addressIn, isDestroyed, put } from '../../kernels/index';
import { KindWord, PlanWord, ROW_BITS } from '../layout';
import { isScenery } from './body';
import { countIn, kindAt, read } from './plan';

/** @inline */
export function kindListedAt(plan: usize, number: i32): usize {
  return kindAt(plan, read<i32>(plan, PlanWord.listed, number) >> ROW_BITS);
}

function listKind(plan: usize, number: i32, listed: i32, wanted: v128): i32 {
  const kind = kindAt(plan, number);
  const pool = addressIn(kind, KindWord.pool);
  const count = countIn(kind, KindWord.count);
  const islands = addressIn(kind, KindWord.island);
  const list = addressIn(plan, PlanWord.listed);
  const all = isScenery(kind) ? 15 : 0;
  for (let first = 0; first < count; first += 4) {
    const isAwake = i32x4.eq(v128.load(islands + (first << 2)), i32x4.splat(0));
    for (let left = i32x4.bitmask(i32x4.eq(isAwake, wanted)) | all; left; left &= left - 1) {
      const row = first + ctz(left);
      if (row < count && !isDestroyed(pool, row)) put<i32>(list, listed++, (number << ROW_BITS) | row);
    }
  }
  put<i32>(kind, KindWord.listEnd, listed);
  return listed;
}

/** Lists the bodies that are awake, and then the scenery. Returns how many those are together. */
export function listBodies(plan: usize): i32 {
  let listed = 0;
  let weight = 0;
  for (let number = 0; number < countIn(plan, PlanWord.kindCount); number++) {
    if (isScenery(kindAt(plan, number))) continue;
    const before = listed;
    listed = listKind(plan, number, listed, i32x4.splat(-1));
    weight += (listed - before) * countIn(kindAt(plan, number), KindWord.weight);
  }
  put<i32>(plan, PlanWord.awake, listed);
  put<i32>(plan, PlanWord.awakeWeight, weight);
  for (let number = 0; number < countIn(plan, PlanWord.kindCount); number++)
    if (isScenery(kindAt(plan, number))) listed = listKind(plan, number, listed, i32x4.splat(-1));
  put<i32>(plan, PlanWord.scenery, listed - countIn(plan, PlanWord.awake));
  return listed;
}

/** Lists the dynamic bodies that sleep, and returns how many. */
export function listSleepers(plan: usize): i32 {
  let listed = 0;
  for (let number = 0; number < countIn(plan, PlanWord.kindCount); number++)
    if (!isScenery(kindAt(plan, number))) listed = listKind(plan, number, listed, i32x4.splat(0));
  return listed;
}
