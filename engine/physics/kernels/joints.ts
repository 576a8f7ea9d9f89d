// Joints are entities. This finds each one's bodies, wakes them if it has changed, and lists it for its block.
import { addressIn, get, isDestroyed, PoolWord, put, rowOf } from '../../kernels/index';
import {
  BODY_BYTES,
  JOINT_BYTES,
  JOINT_SPACE_BYTES,
  JointProperty,
  JointType,
  JointWord,
  KindWord,
  PlanWord,
  ROW_BITS,
} from '../layout';
import { blockAt } from './blocks';
import { Body, bodyAt, isScenery } from './body';
import { disturb, disturbHandle, isAsleep } from './disturbance';
import { Link } from './manifold';
import { countIn, kindOfKey, mixed, propertyIn, read, write } from './plan';
import { turned, xOf, yOf } from './vectors';

/** The lowest bits of a joint's `settings`. */
const IS_FASTENED = 1;
const HAS_ROWS = 2;
const IS_IN_ORDER = 4;

/**
 * Its `a` is the base, and its `b` the body.
 * @unmanaged
 */
export class Joint extends Link {
  kind: usize = 0;

  /** Where it holds each, from that one's entity as if that were not turned. For the ground, it is a place in the world. */
  baseX: f32 = 0;
  baseY: f32 = 0;
  bodyX: f32 = 0;
  bodyY: f32 = 0;

  /** A pin's impulse. */
  heldX: f32 = 0;
  heldY: f32 = 0;
  row: i32 = 0;
  isSeam: bool = false;
  isBroken: bool = false;
  hasPin: bool = false;
  /** Whether it is more than a hinge that turns freely. */
  hasRows: bool = false;

  /** The kinds and the rows of the two. The ground has no kind. */
  kindA: usize = 0;
  rowA: i32 = 0;
  kindB: usize = 0;
  rowB: i32 = 0;

  /** The numbers from 1 of the next joint of each body, and of its block. */
  nextOfA: i32 = 0;
  nextOfB: i32 = 0;
  nextOfBlock: i32 = 0;
  rows: usize = 0;
  rowsEnd: usize = 0;
}

/** The offsets of a joint's vectors. */
export enum Held {
  anchors = 16,
  impulse = 32,
  ends = 48,
}

/** @inline */
export function jointAt(plan: usize, number: i32): Joint {
  return changetype<Joint>(addressIn(plan, PlanWord.joints) + (number - 1) * JOINT_BYTES);
}

/** @inline */
export function settingOf(joint: Joint, property: JointProperty): f32 {
  return propertyIn(joint.kind, JointWord.properties, property, joint.row);
}

/** @inline */
export function jointTypeOf(joint: Joint): i32 {
  return countIn(joint.kind, JointWord.type);
}

/**
 * Whether its picture spans its two ends.
 * @inline
 */
export function hasTwoEnds(joint: Joint): bool {
  return jointTypeOf(joint) == JointType.distance || jointTypeOf(joint) == JointType.rope;
}

/**
 * A value of the entity of a body or a joint. For the ground it is 0.
 * @inline
 */
export function poseOf(kind: usize, word: PoolWord, row: i32): f32 {
  return kind ? read<f32>(addressIn(kind, KindWord.pool), word, row) : 0;
}

function noteAnchor(joint: Joint, word: JointWord, kind: usize, row: i32, x: f32, y: f32): void {
  const arm = turned(
    x - poseOf(kind, PoolWord.x, row),
    y - poseOf(kind, PoolWord.y, row),
    -poseOf(kind, PoolWord.angle, row),
  );
  write<f32>(joint.kind, word, joint.row, xOf(arm));
  write<f32>(joint.kind, word + 1, joint.row, yOf(arm));
}

/** Wakes those that a joint held until now, and forgets its impulses. Returns how many slept. */
function letGo(plan: usize, joint: Joint): i32 {
  let disturbed = 0;
  for (let end = 0; end < 2; end++) {
    const before = read<f64>(joint.kind, JointWord.heldBody + end, joint.row);
    if (before != 0) disturbed += disturbHandle(plan, before);
    write<f64>(joint.kind, JointWord.heldBody + end, joint.row, read<f64>(joint.kind, JointWord.body + end, joint.row));
  }
  for (let word = JointWord.held; word <= JointWord.heldByUpper; word++) write<f32>(joint.kind, word, joint.row, 0);
  return disturbed;
}

/** A new joint holds its bodies as they stand now. */
function fasten(joint: Joint): void {
  const kind = joint.kind;
  const row = joint.row;
  const angle = poseOf(kind, PoolWord.angle, row);
  const length: f32 = hasTwoEnds(joint) ? abs(poseOf(kind, PoolWord.measure, row)) : 0;
  const half = turned(length / 2, 0, angle);
  const x = poseOf(kind, PoolWord.x, row);
  const y = poseOf(kind, PoolWord.y, row);
  const angleA = poseOf(joint.kindA, PoolWord.angle, joint.rowA);
  const type = jointTypeOf(joint);
  const travel = read<f32>(kind, JointWord.startsAt, row);
  const back = type == JointType.slider || type == JointType.wheel ? turned(travel, 0, angle) : half;
  const turn = poseOf(joint.kindB, PoolWord.angle, joint.rowB) - angleA - (type == JointType.hinge ? travel : 0);
  noteAnchor(joint, JointWord.baseX, joint.kindA, joint.rowA, x - xOf(back), y - yOf(back));
  noteAnchor(joint, JointWord.bodyX, joint.kindB, joint.rowB, x + xOf(half), y + yOf(half));
  write<f32>(kind, JointWord.restLength, row, hasTwoEnds(joint) ? length - travel : 0);
  write<f32>(kind, JointWord.restAngle, row, turn);
  write<f32>(kind, JointWord.axis, row, angle - angleA);
}

/** A fingerprint of all whose change wakes its bodies. It is never 0, which a new joint has. */
function settingsOf(joint: Joint): u32 {
  const type = jointTypeOf(joint);
  const lower = settingOf(joint, JointProperty.lower);
  const upper = settingOf(joint, JointProperty.upper);
  const isDriven = settingOf(joint, JointProperty.frequency) > 0 || settingOf(joint, JointProperty.motorForce) > 0;
  let all: u32 = 0;
  for (let property = 0; property < JointProperty.length; property++)
    all = mixed(all, reinterpret<u32>(settingOf(joint, property)));
  if (type == JointType.drag)
    for (let word = PoolWord.x; word <= PoolWord.y; word++)
      all = mixed(all, reinterpret<u32>(poseOf(joint.kind, word, joint.row)));
  const hasRows = type != JointType.hinge || isDriven || lower > -Infinity || upper < Infinity;
  return (all << 3) | IS_FASTENED | (hasRows ? HAS_ROWS : 0) | (lower <= upper ? IS_IN_ORDER : 0);
}

/** Wakes an end of a joint if the joint has changed, or if the other end moves. Returns 1 if it slept. */
function wakeEnd(plan: usize, kind: usize, row: i32, other: usize, otherRow: i32, hasChanged: bool): i32 {
  if (!kind || isScenery(kind)) return 0;
  const isPulled = other != 0 && read<u8>(other, KindWord.asleep, otherRow) == 0 && isAsleep(kind, row);
  return hasChanged || isPulled ? disturb(plan, kind, row) : 0;
}

function doom(plan: usize, kind: usize, row: i32): void {
  const number = <i32>((kind - addressIn(plan, PlanWord.jointKinds)) / (JointWord.length * 4));
  const count = countIn(plan, PlanWord.doomedCount);
  write<i32>(plan, PlanWord.doomed, count, (number << ROW_BITS) | row);
  put<i32>(plan, PlanWord.doomedCount, count + 1);
}

/** Returns how many sleepers it has disturbed, or −1 for a faulty joint, which is then the only one that is doomed. */
function findOfKind(plan: usize, kind: usize, hasSleepers: bool): i32 {
  const pools = addressIn(plan, PlanWord.pools);
  const pool = addressIn(kind, JointWord.pool);
  const type = countIn(kind, JointWord.type);
  const varies = countIn(kind, JointWord.varies) != 0 || type == JointType.drag;
  const bases = addressIn(kind, JointWord.base);
  const bodies = addressIn(kind, JointWord.body);
  const heldBases = addressIn(kind, JointWord.heldBase);
  const heldBodies = addressIn(kind, JointWord.heldBody);
  const settingsColumn = addressIn(kind, JointWord.settings);
  const baseXs = type == JointType.drag ? addressIn(pool, PoolWord.x) : addressIn(kind, JointWord.baseX);
  const baseYs = type == JointType.drag ? addressIn(pool, PoolWord.y) : addressIn(kind, JointWord.baseY);
  const bodyXs = addressIn(kind, JointWord.bodyX);
  const bodyYs = addressIn(kind, JointWord.bodyY);
  const heldXs = addressIn(kind, JointWord.held);
  const heldYs = addressIn(kind, JointWord.heldAcross);
  const first = changetype<usize>(jointAt(plan, 1));
  let next = changetype<usize>(jointAt(plan, countIn(plan, PlanWord.jointCount) + 1));
  let settings: u32 = 0;
  let disturbed = 0;
  for (let row = 0, rows = countIn(kind, JointWord.count); row < rows; row++) {
    if (isDestroyed(pool, row)) continue;
    const joint = changetype<Joint>(next);
    const base = type == JointType.drag ? <u64>0 : <u64>get<f64>(bases, row);
    const body = <u64>get<f64>(bodies, row);
    const kindA = base ? kindOfKey(plan, <i32>base) : 0;
    const kindB = body ? kindOfKey(plan, <i32>body) : 0;
    const rowA = rowOf(pools, base);
    const rowB = rowOf(pools, body);
    joint.kind = kind;
    joint.row = row;
    v128.store(next + Held.ends, i32x4(<i32>kindA, rowA, <i32>kindB, rowB));
    if (varies || !settings) settings = settingsOf(joint);
    const isGone = (body != 0 && rowB < 0) || (base != 0 && rowA < 0);
    const isFaulty = !isGone && (!kindB || (base != 0 && !kindA) || base == body || !(settings & IS_IN_ORDER));
    if (isFaulty) put<i32>(plan, PlanWord.doomedCount, 0);
    if (isFaulty || isGone) doom(plan, kind, row);
    if (isFaulty) return -1;
    if (isGone) continue;
    const isSame =
      get<f64>(heldBodies, row) == get<f64>(bodies, row) && get<f64>(heldBases, row) == get<f64>(bases, row);
    const before = isSame ? get<u32>(settingsColumn, row) : 0;
    if (before == 0) disturbed += letGo(plan, joint);
    if (before == 0) fasten(joint);
    if (before != settings) put<u32>(settingsColumn, row, settings);
    if (before != settings || hasSleepers) {
      disturbed += wakeEnd(plan, kindA, rowA, kindB, rowB, before != settings);
      disturbed += wakeEnd(plan, kindB, rowB, kindA, rowA, before != settings);
    }
    v128.store(
      next + Held.anchors,
      f32x4(get<f32>(baseXs, row), get<f32>(baseYs, row), get<f32>(bodyXs, row), get<f32>(bodyYs, row)),
    );
    joint.heldX = get<f32>(heldXs, row);
    joint.heldY = get<f32>(heldYs, row);
    joint.hasPin = type <= JointType.weld;
    joint.hasRows = (settings & HAS_ROWS) != 0;
    next += JOINT_BYTES;
  }
  put<i32>(plan, PlanWord.jointCount, <i32>((next - first) / JOINT_BYTES));
  return disturbed;
}

/** Lists the joints, and as doomed those whose body or base is gone. It returns what `findOfKind` does. */
export function findJoints(plan: usize, hasSleepers: bool): i32 {
  let disturbed = 0;
  put<i32>(plan, PlanWord.doomedCount, 0);
  put<i32>(plan, PlanWord.jointCount, 0);
  for (let number = 0; number < countIn(plan, PlanWord.jointKindCount); number++) {
    const more = findOfKind(plan, addressIn(plan, PlanWord.jointKinds) + number * JointWord.length * 4, hasSleepers);
    if (more < 0) return more;
    disturbed += more;
  }
  return disturbed;
}

/**
 * A body that sleeps has none.
 * @inline
 */
function numberOf(kind: usize, row: i32, hasSleepers: bool): i32 {
  return kind && !(hasSleepers && !isScenery(kind) && isAsleep(kind, row))
    ? read<i32>(kind, KindWord.numbers, row)
    : -1;
}

/** Once the bodies are sorted, lists each joint that moves one for its block, and for its bodies unless they may collide. */
export function linkJoints(plan: usize): void {
  const each = countIn(plan, PlanWord.blockBodies);
  const awake = <u32>countIn(plan, PlanWord.awake);
  const hasSleepers = countIn(plan, PlanWord.sleepers) > 0;
  const bodies = changetype<usize>(bodyAt(plan, 0));
  const joints = changetype<usize>(jointAt(plan, 0));
  for (let number = countIn(plan, PlanWord.jointCount); number > 0; number--) {
    const joint = changetype<Joint>(joints + number * JOINT_BYTES);
    const ends = v128.load(changetype<usize>(joint) + Held.ends);
    const a = numberOf(i32x4.extract_lane(ends, 0), i32x4.extract_lane(ends, 1), hasSleepers);
    const b = numberOf(i32x4.extract_lane(ends, 2), i32x4.extract_lane(ends, 3), hasSleepers);
    const isActive = b >= 0 && (a >= 0 || !i32x4.extract_lane(ends, 0)) && (<u32>a < awake || <u32>b < awake);
    joint.a = isActive ? a : -1;
    joint.b = isActive ? b : -1;
    joint.isBroken = false;
    if (!isActive) continue;
    const blockA = (<u32>a < awake ? a : b) / each;
    const blockB = (<u32>b < awake ? b : a) / each;
    const block = blockAt(plan, min(blockA, blockB));
    joint.isSeam = blockA != blockB;
    joint.nextOfBlock = block.firstJoint;
    block.firstJoint = number;
    block.jointCount++;
    if (a < 0 || countIn(joint.kind, JointWord.collides)) continue;
    const base = changetype<Body>(bodies + a * BODY_BYTES);
    const body = changetype<Body>(bodies + b * BODY_BYTES);
    joint.nextOfA = base.firstJoint;
    joint.nextOfB = body.firstJoint;
    base.firstJoint = body.firstJoint = number;
  }
  for (
    let number = 0, space = addressIn(plan, PlanWord.jointSpace);
    number < countIn(plan, PlanWord.blockCount);
    number++
  ) {
    blockAt(plan, number).jointSpace = space;
    space += blockAt(plan, number).jointCount * JOINT_SPACE_BYTES;
  }
}

/** Whether a joint keeps two bodies from colliding. */
export function areJoined(plan: usize, own: i32, other: i32): bool {
  for (let number = bodyAt(plan, own).firstJoint; number;) {
    const joint = jointAt(plan, number);
    if (joint.a == other || joint.b == other) return true;
    number = joint.a == own ? joint.nextOfA : joint.nextOfB;
  }
  return false;
}

/** Lists those that have broken as doomed, and returns how many. */
export function listBroken(plan: usize): i32 {
  put<i32>(plan, PlanWord.doomedCount, 0);
  for (let number = 1; number <= countIn(plan, PlanWord.jointCount); number++)
    if (jointAt(plan, number).isBroken) doom(plan, jointAt(plan, number).kind, jointAt(plan, number).row);
  return get<i32>(plan, PlanWord.doomedCount);
}
