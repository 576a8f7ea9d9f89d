// Falling asleep. After some steps, union-find joins the bodies that touch or share a joint, and each island that has been still sleeps.
import { addressIn, floatIn, get, PoolWord, put } from '../../kernels/index';
import { BodyType, KEPT_BYTES, KindWord, MANIFOLD_BYTES, PlanWord } from '../layout';
import { blockAt, isMoved } from './blocks';
import { bodyAt, BodyFlag, isScenery, typeOf } from './body';
import { isAsleep, layToRest, seedOf } from './disturbance';
import { jointAt } from './joints';
import { Kept, Link } from './manifold';
import { countIn, KEY_MASK, keyOf, kindAt, read, write } from './plan';

/** The list has two words for each body: its parent, and for a root whether its island must stay awake. */
function rootOf(list: usize, body: i32): i32 {
  for (let parent = get<i32>(list, body * 2); parent != body; parent = get<i32>(list, body * 2)) {
    put<i32>(list, body * 2, get<i32>(list, parent * 2));
    body = parent;
  }
  return body;
}

function join(plan: usize, list: usize, link: Link): void {
  const a = isMoved(plan, link.a) ? link.a : link.b;
  const b = a == link.a ? link.b : link.a;
  if (b < 0) return;
  const rootA = rootOf(list, a);
  if (!isMoved(plan, b)) {
    if (bodyAt(plan, b).flags & BodyFlag.isStirring) put<i32>(list, rootA * 2 + 1, 1);
    return;
  }
  const rootB = rootOf(list, b);
  const root = min(rootA, rootB);
  put<i32>(list, root * 2 + 1, get<i32>(list, rootA * 2 + 1) | get<i32>(list, rootB * 2 + 1));
  put<i32>(list, max(rootA, rootB) * 2, root);
}

/** Copies the kept contacts of the dynamic rows that sleep, or of those that do not, until there are `most`. Returns the count. */
function gatherKept(plan: usize, to: usize, count: i32, most: i32, sleepers: bool): i32 {
  for (let number = 0; number < countIn(plan, PlanWord.kindCount); number++) {
    const kind = kindAt(plan, number);
    for (let row = 0; row < countIn(kind, KindWord.count) && !isScenery(kind); row++) {
      let own = read<u32>(kind, KindWord.firstContact, row) - 1;
      if (own >= <u32>countIn(plan, PlanWord.keptCount) || isAsleep(kind, row) != sleepers) continue;
      const first = count;
      for (const key = keyOf(kind, row); own < <u32>countIn(plan, PlanWord.keptCount) && count < most; own++) {
        const kept = addressIn(plan, PlanWord.kept) + own * KEPT_BYTES;
        if ((changetype<Kept>(kept).keyA & KEY_MASK) != key) break;
        v128.store(to + count * KEPT_BYTES, v128.load(kept));
        v128.store(to + count++ * KEPT_BYTES, v128.load(kept, 16), 16);
      }
      write<i32>(kind, KindWord.firstContact, row, count > first ? first + 1 : 0);
    }
  }
  return count;
}

/** Returns how many have fallen asleep. Their contacts become dormant, so that they wake with their impulses. At most `mostDormant` are. */
export function sleepIslands(plan: usize, mostDormant: i32): i32 {
  const awake = countIn(plan, PlanWord.awake);
  const list = addressIn(plan, PlanWord.colours);
  for (let number = 0; number < awake; number++) {
    const body = bodyAt(plan, number);
    const isStill = <f32>read<u8>(body.kind, KindWord.stillFor, body.row) >= floatIn(plan, PlanWord.stillTicks);
    put<i32>(list, number * 2, number);
    put<i32>(list, number * 2 + 1, i32(!isStill || typeOf(body.kind) != BodyType.dynamic));
  }
  for (let number = 0; number < countIn(plan, PlanWord.blockCount); number++) {
    const block = blockAt(plan, number);
    for (let own = 0; own < block.manifoldCount; own++)
      join(plan, list, changetype<Link>(block.manifolds + own * MANIFOLD_BYTES));
  }
  for (let number = 1; number <= countIn(plan, PlanWord.jointCount); number++) {
    const joint = jointAt(plan, number);
    if (joint.b < 0) continue;
    join(plan, list, joint);
  }
  let slept = 0;
  for (let number = 0, kind: usize = 0, seed: u32 = 0; number < awake; number++) {
    const root = rootOf(list, number);
    if (get<i32>(list, root * 2 + 1)) continue;
    const body = bodyAt(plan, number);
    if (body.kind != kind) seed = seedOf(plan, (kind = body.kind));
    write<f32>(addressIn(kind, KindWord.pool), PoolWord.vx, body.row, 0);
    write<f32>(addressIn(kind, KindWord.pool), PoolWord.vy, body.row, 0);
    write<f32>(kind, KindWord.spin, body.row, 0);
    layToRest(kind, body.row, bodyAt(plan, root).key + 1, seed);
    slept++;
  }
  if (slept == 0) return 0;
  const spare = addressIn(plan, PlanWord.manifolds);
  const dormant = gatherKept(plan, spare, 0, mostDormant, true);
  const count = gatherKept(plan, spare, dormant, mostDormant * 2, false);
  memory.copy(addressIn(plan, PlanWord.kept), spare, count * KEPT_BYTES);
  put<i32>(plan, PlanWord.dormant, dormant);
  put<i32>(plan, PlanWord.keptCount, count);
  return slept;
}
