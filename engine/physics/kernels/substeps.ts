// The order of a substep. Gravity is added, all constraints start warm and push, the bodies move, and all constraints relax. The seams
// push before the blocks and relax after them, so that a thread does all the rest for a block at once, while that is in its cache.
//
// Only a step's first substep starts warm by a pass over the constraints. What they would add to a body in a later one is what they
// have added in all of the last, which is its velocity now less that after its gravity.
import { addressIn, floatIn, get, put } from '../../kernels/index';
import { PlanWord } from '../layout';
import { Block, blockAt, Group, groupOf, shiftOffset } from './blocks';
import { GENERAL_BYTES, ROUND_BYTES, solveContacts } from './contact-solver';
import { prepareContacts } from './contacts';
import { prepareJoints } from './joint-constraints';
import { Pin, Row, ROW_BYTES, solvePins, solveRows } from './joint-solver';
import { countIn } from './plan';
import { plusTimes } from './vectors';

function solveGroup<Doing>(plan: usize, block: Block, isSeam: bool): void {
  const group = groupOf(block, isSeam);
  if (group.rows < group.jointsEnd) solveRows(plan, <i32>sizeof<Doing>(), group.rows, group.jointsEnd);
  if (group.pins < group.rows) solvePins<Doing>(plan, group.pins, group.rows);
  if (group.round < group.general) solveContacts<Doing, u8>(plan, group.round, group.general, block.hasRolling);
  if (group.general < group.contactsEnd)
    solveContacts<Doing, u16>(plan, group.general, group.contactsEnd, block.hasRolling);
}

function solveSeams<Doing>(plan: usize): void {
  for (let number = 0; number < countIn(plan, PlanWord.blockCount); number++)
    solveGroup<Doing>(plan, blockAt(plan, number), true);
}

/**
 * After a body's pull lies its velocity as the last substep's gravity left it.
 * @inline
 */
function beginSubstep(velocity: usize, pull: usize): void {
  const own = v128.load(pull);
  const before = v128.load(velocity);
  const pulled = plusTimes(
    v128.shuffle<u64>(own, f32x4.splat(0), 0, 2),
    before,
    v128.shuffle<u32>(own, own, 2, 2, 3, 3),
  );
  v128.store(velocity, f32x4.add(pulled, f32x4.sub(before, v128.load(pull + 16))));
  v128.store(pull + 16, pulled);
}

/** Begins a substep for a block's bodies, except those that are marked as on a seam. */
function beginBlock(plan: usize, block: Block): void {
  const marks = addressIn(plan, PlanWord.order);
  const velocities = addressIn(plan, PlanWord.velocities);
  const pulls = addressIn(plan, PlanWord.pulls);
  for (let number = block.first, end = block.end; number < end; number++)
    if (!get<i32>(marks, number)) beginSubstep(velocities + (number << 4), pulls + (number << 5));
}

function moveBodies(plan: usize, first: i32, end: i32): void {
  const h = f32x4.splat(floatIn(plan, PlanWord.substep));
  const shifts = shiftOffset(plan);
  const velocities = addressIn(plan, PlanWord.velocities);
  for (let at = velocities + (first << 4); at < velocities + (end << 4); at += 16)
    v128.store(at + shifts, plusTimes(v128.load(at + shifts), v128.load(at), h));
}

/** Marks and lists the bodies of some constraints, each of which has the addresses of so many velocities at `offset`. */
function listOnSeam(plan: usize, first: usize, end: usize, bytes: i32, offset: usize, addresses: i32): void {
  const marks = addressIn(plan, PlanWord.order);
  const list = addressIn(plan, PlanWord.sorting);
  const velocities = addressIn(plan, PlanWord.velocities);
  const awake = countIn(plan, PlanWord.awake);
  let listed = countIn(plan, PlanWord.onSeams);
  for (let at = first; at < end; at += bytes)
    for (let lane = 0; lane < addresses; lane++) {
      const number = <i32>((get<u32>(at + offset, lane) - velocities) >> 4);
      if (number >= awake || get<i32>(marks, number)) continue;
      put<i32>(marks, number, 1);
      put<i32>(list, listed++, number);
    }
  put<i32>(plan, PlanWord.onSeams, listed);
}

function listSeam(plan: usize, seam: Group): void {
  listOnSeam(plan, seam.round, seam.general, ROUND_BYTES, 0, 8);
  listOnSeam(plan, seam.general, seam.contactsEnd, GENERAL_BYTES, 0, 8);
  listOnSeam(plan, seam.pins, seam.rows, Pin.bytes, 0, 8);
  listOnSeam(plan, seam.rows, seam.jointsEnd, ROW_BYTES, offsetof<Row>('a'), 2);
}

/** Finds some blocks' constraints, and begins their first substep. */
export function prepareBlocks(first: i32, end: i32, local: usize, plan: usize): void {
  for (let number = first; number < end; number++) {
    const block = blockAt(plan, number);
    prepareJoints(local, plan, block);
    prepareContacts(local, plan, block);
    beginBlock(plan, block);
    solveGroup<u8>(plan, block, false);
  }
}

export function pushSeams(plan: usize, isFirst: bool): void {
  if (isFirst) {
    put<i32>(plan, PlanWord.onSeams, 0);
    for (let number = 0; number < countIn(plan, PlanWord.blockCount); number++)
      listSeam(plan, groupOf(blockAt(plan, number), true));
    solveSeams<u8>(plan);
  } else {
    const list = addressIn(plan, PlanWord.sorting);
    const velocities = addressIn(plan, PlanWord.velocities);
    const pulls = addressIn(plan, PlanWord.pulls);
    for (let at = 0, end = countIn(plan, PlanWord.onSeams); at < end; at++)
      beginSubstep(velocities + (get<i32>(list, at) << 4), pulls + (get<i32>(list, at) << 5));
  }
  solveSeams<u16>(plan);
  moveBodies(plan, countIn(plan, PlanWord.awake), countIn(plan, PlanWord.awake) + countIn(plan, PlanWord.scenery));
}

/** It goes back and forth from substep to substep, so that it begins with the blocks that are still in the cache. */
export function solveBlocks(first: i32, end: i32, local: usize, plan: usize, substep: i32): void {
  for (let number = first; number < end; number++) {
    const block = blockAt(plan, substep & 1 ? number : first + end - 1 - number);
    if (substep > 0) beginBlock(plan, block);
    solveGroup<u16>(plan, block, false);
    moveBodies(plan, block.first, block.end);
    solveGroup<u32>(plan, block, false);
  }
}

export function relaxSeams(plan: usize): void {
  solveSeams<u32>(plan);
}
