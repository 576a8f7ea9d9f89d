// The index of the bodies that sleep, through which what is awake finds those that it touches. It is built whenever more have fallen
// asleep. Those that have woken since stay in it and are passed over, so it is a cache, and no result depends on when it was built.
import { addressIn, floatIn, get, put } from '../../kernels/index';
import { MANIFOLD_BYTES, PlanWord } from '../layout';
import { Body, BodyFlag, isScenery, unsortedAt } from './body';
import { mayMeet, meetBodies } from './contacts';
import { disturb, isAsleep } from './disturbance';
import { indexOf, kindOfKey, Own, rowOfKey, Which } from './plan';
import { readBody } from './reading';
import { Index, listNear, MOST_NEAR, sortBoxes } from './strip-index';

/** Gives the index the addresses of its lists, which may have moved since it was built. */
export function openSleepers(plan: usize): Index {
  const index = changetype<Index>(indexOf(plan, Which.sleepers));
  index.boxes = addressIn(plan, PlanWord.sleeperBoxes);
  index.keys = addressIn(plan, PlanWord.sleeperKeys);
  index.order = addressIn(plan, PlanWord.sleeperOrder);
  return index;
}

/** Builds the index from the bodies that were read. Its order then holds their keys. */
export function indexSleepers(plan: usize, count: i32): void {
  const index = openSleepers(plan);
  const boxes = addressIn(plan, PlanWord.unsortedBoxes);
  sortBoxes(index, boxes, count, addressIn(plan, PlanWord.sorting));
  for (let place = 0; place < count; place++) {
    const given = get<i32>(index.order, place);
    v128.store(index.boxes + (place << 4), v128.load(boxes + (given << 4)));
    put<i32>(index.order, place, unsortedAt(plan, given).key);
  }
}

/** Disturbs the sleepers in a box: those that `toucher` meets, or with none all. Returns how many. */
function disturbIn(local: usize, plan: usize, box: v128, toucher: usize): i32 {
  const index = changetype<Index>(indexOf(plan, Which.sleepers));
  const manifold = local + Own.manifold;
  let disturbed = 0;
  for (let from = 0, count = MOST_NEAR; count >= MOST_NEAR; from = get<i32>(local + Own.near, count - 1) + 1) {
    count = listNear(local, index, box, from);
    for (let at = 0; at < count; at++) {
      const key = get<i32>(index.order, get<i32>(local + Own.near, at));
      const kind = kindOfKey(plan, key);
      const row = rowOfKey(kind, key);
      if (row < 0 || !isAsleep(kind, row)) continue;
      if (toucher) {
        const body = changetype<Body>(toucher);
        const sleeper = readBody(local, plan, kind, row);
        if (!mayMeet(body, sleeper)) continue;
        if (
          meetBodies(local, body, sleeper, floatIn(plan, PlanWord.dt), manifold, manifold + MANIFOLD_BYTES) == manifold
        )
          continue;
      }
      disturbed += disturb(plan, kind, row);
    }
  }
  return disturbed;
}

/** Disturbs the sleepers that some of the bodies that were read touch. */
export function findTouched(first: i32, end: i32, local: usize, plan: usize): i32 {
  let disturbed = 0;
  for (let number = first; number < end; number++) {
    const body = unsortedAt(plan, number);
    if (isScenery(body.kind) && !(body.flags & BodyFlag.isStirring)) continue;
    const box = v128.load(addressIn(plan, PlanWord.unsortedBoxes) + (number << 4));
    disturbed += disturbIn(local, plan, box, changetype<usize>(body));
  }
  return disturbed;
}

/** Disturbs all the sleepers in a box. It is a job of one piece, because it needs a thread's block. */
export function disturbBox(
  first: i32,
  end: i32,
  local: usize,
  plan: usize,
  left: f32,
  top: f32,
  right: f32,
  bottom: f32,
): i32 {
  return disturbIn(local, plan, f32x4(left, top, -right, -bottom), 0);
}
