// A step's bodies in the order of their index, and cut into blocks. One thread at a time works on a block. What joins two of its own
// bodies is its inner group, and what joins one to another block's is its seam, which only the tick's thread solves. Blocks follow
// from the state alone, so no result depends on the threads.
import { addressIn, floatIn, get, put } from '../../kernels/index';
import { BLOCK_BYTES, BODY_BYTES, CONTACTS_TO_WEIGHT, KindWord, LANE_BYTES } from '../layout';
import { MANIFOLD_BYTES, MANIFOLD_LISTS, MOST_BLOCKS, PlanWord, SPARE_BATCH_BYTES, SPARE_CONTACTS } from '../layout';
import { bodyAt, unsortedAt, Vector } from './body';
import { countIn, indexOf, Which } from './plan';
import { Index, sortBoxes } from './strip-index';

/** A block has at least about this many bodies, so that its seam is a small part of its contacts. */
const LEAST_BODIES = 1024;

/**
 * Where a group's constraints lie. Each list ends where the next begins.
 * @unmanaged
 */
export class Group {
  round: usize = 0;
  general: usize = 0;
  contactsEnd: usize = 0;
  pins: usize = 0;
  rows: usize = 0;
  jointsEnd: usize = 0;
}

/**
 * Its inner group and its seam follow it.
 * @unmanaged
 */
export class Block {
  first: i32 = 0;
  end: i32 = 0;
  /** Its room for manifolds, the lists of those, and their batches. */
  room: i32 = 0;
  manifolds: usize = 0;
  lists: usize = 0;
  batches: usize = 0;
  batchesEnd: usize = 0;
  manifoldCount: i32 = 0;
  hitCount: i32 = 0;
  /** The number of its first kept contact. */
  firstKept: i32 = 0;
  /** The number from 1 of its first joint, how many it has, and the room for their constraints. */
  firstJoint: i32 = 0;
  jointCount: i32 = 0;
  jointSpace: usize = 0;
  /** Whether any of its contacts resists rolling. */
  hasRolling: bool = false;
  /** Whether its bodies still have the colours of another sort of constraint. */
  hasColours: bool = false;
}

/** @inline */
export function blockAt(plan: usize, number: i32): Block {
  return changetype<Block>(addressIn(plan, PlanWord.blocks) + number * BLOCK_BYTES);
}

/** @inline */
export function groupOf(block: Block, isSeam: bool): Group {
  return changetype<Group>(changetype<usize>(block) + offsetof<Block>() + i32(isSeam) * offsetof<Group>());
}

/**
 * Whether a body's number is that of one which the solver moves.
 * @inline
 */
export function isMoved(plan: usize, number: i32): bool {
  return <u32>number < <u32>countIn(plan, PlanWord.awake);
}

/**
 * The address of a body's velocity. The ground has one for each block, a cache line apart, which stays 0.
 * @inline
 */
export function velocityOf(plan: usize, block: Block, number: i32): usize {
  const bodies = countIn(plan, PlanWord.awake) + countIn(plan, PlanWord.scenery);
  const own = <i32>((changetype<usize>(block) - addressIn(plan, PlanWord.blocks)) / BLOCK_BYTES);
  return addressIn(plan, PlanWord.velocities) + ((number < 0 ? bodies + 4 + own * 4 : number) << 4);
}

/**
 * From a body's velocity to its shift: how far it has moved and turned in this step.
 * @inline
 */
export function shiftOffset(plan: usize): usize {
  return addressIn(plan, PlanWord.shifts) - addressIn(plan, PlanWord.velocities);
}

/**
 * The manifolds that a block's first so many bodies may have between them.
 * @inline
 */
export function roomFor(plan: usize, bodies: i32): i32 {
  const weight = <i64>bodies * countIn(plan, PlanWord.awakeWeight) * CONTACTS_TO_WEIGHT;
  return <i32>(weight / countIn(plan, PlanWord.awake)) + SPARE_CONTACTS - 1;
}

function cutBlocks(plan: usize): i32 {
  const awake = countIn(plan, PlanWord.awake);
  const wanted = min(awake / LEAST_BODIES, MOST_BLOCKS);
  const count = wanted < 2 ? min(awake, 1) : wanted & ~1;
  const each = count > 0 ? (awake + count - 1) / count : 1;
  let room = 0;
  for (let number = 0; number < count; number++) {
    const block = blockAt(plan, number);
    memory.fill(changetype<usize>(block), 0, BLOCK_BYTES);
    block.first = number * each;
    block.end = min(block.first + each, awake);
    block.room = roomFor(plan, block.end - block.first) + 1;
    block.manifolds = addressIn(plan, PlanWord.manifolds) + room * MANIFOLD_BYTES;
    block.lists = addressIn(plan, PlanWord.manifoldLists) + room * MANIFOLD_LISTS * 4;
    block.batches = addressIn(plan, PlanWord.batches) + room * LANE_BYTES + number * SPARE_BATCH_BYTES;
    block.batchesEnd = block.batches + block.room * LANE_BYTES + SPARE_BATCH_BYTES;
    room += block.room;
    v128.store(velocityOf(plan, block, -1), f32x4.splat(0));
    v128.store(velocityOf(plan, block, -1) + shiftOffset(plan), f32x4.splat(0));
  }
  put<i32>(plan, PlanWord.blockBodies, each);
  put<i32>(plan, PlanWord.blockCount, count);
  return count;
}

function sortStretch(plan: usize, which: Which, first: i32, count: i32): void {
  const index = changetype<Index>(indexOf(plan, which));
  index.boxes = addressIn(plan, PlanWord.boxes) + (first << 4);
  index.order = addressIn(plan, PlanWord.order) + (first << 2);
  // Each index has four keys past its end.
  index.keys = addressIn(plan, PlanWord.keys) + ((first + which * 4) << 2);
  sortBoxes(index, addressIn(plan, PlanWord.unsortedBoxes) + (first << 4), count, addressIn(plan, PlanWord.sorting));
}

/** Sorts the bodies that were read, and returns the number of blocks. */
export function sortBodies(plan: usize): i32 {
  sortStretch(plan, Which.awake, 0, countIn(plan, PlanWord.awake));
  sortStretch(plan, Which.scenery, countIn(plan, PlanWord.awake), countIn(plan, PlanWord.scenery));
  memory.fill(changetype<usize>(bodyAt(plan, -1)), 0, BODY_BYTES);
  bodyAt(plan, -1).grip = sqrt(floatIn(plan, PlanWord.groundFriction));
  bodyAt(plan, -1).bounce = floatIn(plan, PlanWord.groundBounce);
  return cutBlocks(plan);
}

/** Copies some bodies to their sorted places, with their boxes, velocities and pulls. The index's order is then all 0, for marks. */
export function placeBodies(first: i32, end: i32, local: usize, plan: usize): void {
  const awake = countIn(plan, PlanWord.awake);
  const order = addressIn(plan, PlanWord.order);
  const unsorted = changetype<usize>(unsortedAt(plan, 0));
  const unsortedBoxes = addressIn(plan, PlanWord.unsortedBoxes);
  const unsortedPulls = addressIn(plan, PlanWord.unsortedPulls);
  const bodies = changetype<usize>(bodyAt(plan, 0));
  const boxes = addressIn(plan, PlanWord.boxes);
  const velocities = addressIn(plan, PlanWord.velocities);
  const shifts = addressIn(plan, PlanWord.shifts);
  const pulls = addressIn(plan, PlanWord.pulls);
  const colours = addressIn(plan, PlanWord.colours);
  for (let number = first; number < end; number++) {
    const given = get<i32>(order, number) + (number < awake ? 0 : awake);
    const from = unsorted + given * BODY_BYTES;
    const to = bodies + number * BODY_BYTES;
    const velocity = f32x4.replace_lane(v128.load(from + Vector.motion), 3, 0);
    const owner = v128.load(from + Vector.owner);
    for (let at: usize = 0; at < <usize>BODY_BYTES; at += 64) {
      v128.store(to + at, v128.load(from + at));
      v128.store(to + at + 16, v128.load(from + at + 16));
      v128.store(to + at + 32, v128.load(from + at + 32));
      v128.store(to + at + 48, v128.load(from + at + 48));
    }
    v128.store(boxes + (number << 4), v128.load(unsortedBoxes + (given << 4)));
    v128.store(velocities + (number << 4), velocity);
    v128.store(shifts + (number << 4), f32x4.splat(0));
    v128.store(pulls + (number << 5), v128.load(unsortedPulls + (given << 4)));
    v128.store(pulls + (number << 5) + 16, velocity);
    put<u64>(colours, number, 0);
    put<i32>(order, number, 0);
    put<i32>(addressIn(i32x4.extract_lane(owner, 0), KindWord.numbers), i32x4.extract_lane(owner, 1), number);
  }
}
