// Turns a block's joints into pins and rows.
import { floatIn, put } from '../../kernels/index';
import { JOINT_SPACE_BYTES, JointProperty, JointType, JointWord, PlanWord } from '../layout';
import { Block, groupOf, shiftOffset, velocityOf } from './blocks';
import { Body, bodyAt, Vector, vectorOf } from './body';
import { Measure, measurePins, measureRow, Pin, Role, Row, ROW_BYTES } from './joint-solver';
import { hasTwoEnds, Held, Joint, jointAt, jointTypeOf, settingOf } from './joints';
import { dealLanes, fillBodies, Filling, softnessOf } from './lanes';
import { read } from './plan';
import { cosinesOf, gatherW, gatherX, gatherY, gatherZ, lessTimes, plusTimes, sinesOf, turned } from './vectors';
import { withinHalfTurn, xOf, yOf } from './vectors';

/** Without a force of its own, a drag speeds its body up by at most this many pixels a second in each second. */
const DRAG_PULL: f32 = 20000;

/** @inline */
function valueOf(joint: Joint, word: JointWord): f32 {
  return read<f32>(joint.kind, word, joint.row);
}

/**
 * Writes the arms from four bodies' centres to their anchors.
 * @inline
 */
function fillArms(arms: usize, bodies: usize, x: v128, y: v128): void {
  const angles = gatherZ(bodies, Vector.offset);
  const cos = cosinesOf(angles);
  const sin = sinesOf(angles);
  const offsetX = gatherX(bodies, Vector.offset);
  const offsetY = gatherY(bodies, Vector.offset);
  v128.store(arms, f32x4.sub(lessTimes(f32x4.mul(cos, x), sin, y), offsetX));
  v128.store(arms + 16, f32x4.sub(plusTimes(f32x4.mul(sin, x), cos, y), offsetY));
}

function fillPins(local: usize, plan: usize, block: Block, first: usize, end: usize): void {
  const links = local + Filling.links;
  const bases = local + Filling.bodiesA;
  const bodies = local + Filling.bodiesB;
  for (let batch = first; batch < end; batch += Pin.bytes) {
    fillBodies(local, plan, block, batch);
    const baseX = gatherX(links, Held.anchors);
    const baseY = gatherY(links, Held.anchors);
    const bodyX = gatherZ(links, Held.anchors);
    const bodyY = gatherW(links, Held.anchors);
    const heldX = gatherX(links, Held.impulse);
    const heldY = gatherY(links, Held.impulse);
    const dx = f32x4.sub(gatherX(bodies, Vector.pose), gatherX(bases, Vector.pose));
    const dy = f32x4.sub(gatherY(bodies, Vector.pose), gatherY(bases, Vector.pose));
    v128.store(batch + Pin.dx, dx);
    v128.store(batch + Pin.dy, dy);
    v128.store(batch + Pin.impulseX, heldX);
    v128.store(batch + Pin.impulseY, heldY);
    fillArms(batch + Pin.firstAX, bases, baseX, baseY);
    fillArms(batch + Pin.firstBX, bodies, bodyX, bodyY);
    measurePins(batch, shiftOffset(plan));
  }
}

/** @inline */
function armOf(body: Body, x: f32, y: f32): v128 {
  return f32x4.sub(turned(x, y, body.angle), vectorOf(body, Vector.offset));
}

/** Adds a row whose target is `target` past the joint's rest. `turn` is from the joint's axis to the row's. */
function addRow(
  plan: usize,
  block: Block,
  joint: Joint,
  word: JointWord,
  measure: Measure,
  role: Role,
  target: f32,
  turn: f32,
): Row {
  const row = changetype<Row>(joint.rowsEnd);
  const base = bodyAt(plan, joint.a);
  const body = bodyAt(plan, joint.b);
  const h = floatIn(plan, PlanWord.substep);
  const armA = armOf(base, joint.baseX, joint.baseY);
  const armB = armOf(body, joint.bodyX, joint.bodyY);
  const axis = turned(1, 0, base.angle + valueOf(joint, JointWord.axis) + turn);
  const bent = withinHalfTurn(body.angle - base.angle - valueOf(joint, JointWord.restAngle));
  joint.rowsEnd += ROW_BYTES;
  row.a = velocityOf(plan, block, joint.a);
  row.b = velocityOf(plan, block, joint.b);
  row.gainA = f32x4(base.perMass, base.perMass, base.perInertia, 0);
  row.gainB = f32x4(body.perMass, body.perMass, body.perInertia, 0);
  row.measure = <u8>measure;
  row.role = <u8>role;
  row.word = <u16>word;
  row.sign = word == JointWord.heldByUpper ? -1 : 1;
  row.most = role == Role.motor ? settingOf(joint, JointProperty.motorForce) * h : Infinity;
  row.impulse = valueOf(joint, word);
  row.target =
    role == Role.motor ? target : target + (measure == Measure.angle ? -bent : valueOf(joint, JointWord.restLength));
  if (role == Role.spring)
    row.softness = softnessOf(
      max<f32>(settingOf(joint, JointProperty.frequency), 1e-3),
      max<f32>(settingOf(joint, JointProperty.damping), 0),
      h,
    );
  row.armAX = xOf(armA);
  row.armAY = yOf(armA);
  row.armBX = xOf(armB);
  row.armBY = yOf(armB);
  row.dx = body.x - base.x;
  row.dy = body.y - base.y;
  row.axisX = xOf(axis);
  row.axisY = yOf(axis);
  measureRow(row, shiftOffset(plan));
  return row;
}

function addDrag(plan: usize, block: Block, joint: Joint): void {
  const force = settingOf(joint, JointProperty.motorForce);
  const most = (force > 0 ? force : DRAG_PULL / bodyAt(plan, joint.b).perMass) * floatIn(plan, PlanWord.substep);
  addRow(plan, block, joint, JointWord.held, Measure.axis, Role.spring, 0, 0).most = most;
  addRow(plan, block, joint, JointWord.heldAcross, Measure.axis, Role.spring, 0, Mathf.PI / 2).most = most;
}

/** What is rigid comes last, so that it holds best. */
function addRows(plan: usize, block: Block, joint: Joint): void {
  const type = jointTypeOf(joint);
  if (type == JointType.drag) return addDrag(plan, block, joint);
  const free = joint.hasPin ? Measure.angle : hasTwoEnds(joint) ? Measure.length : Measure.axis;
  const lower = settingOf(joint, JointProperty.lower);
  const upper = settingOf(joint, JointProperty.upper);
  const speed = settingOf(joint, JointProperty.motorSpeed);
  if (settingOf(joint, JointProperty.frequency) > 0)
    addRow(plan, block, joint, JointWord.heldBySpring, free, Role.spring, 0, 0);
  if (settingOf(joint, JointProperty.motorForce) > 0)
    addRow(
      plan,
      block,
      joint,
      JointWord.heldByMotor,
      type == JointType.wheel ? Measure.angle : free,
      Role.motor,
      speed,
      0,
    );
  if (lower > -Infinity) addRow(plan, block, joint, JointWord.heldByLower, free, Role.limit, lower, 0);
  if (upper < Infinity) addRow(plan, block, joint, JointWord.heldByUpper, free, Role.limit, upper, 0);
  if ((type == JointType.weld || type == JointType.distance) && joint.rowsEnd == joint.rows)
    addRow(plan, block, joint, JointWord.heldBySpring, free, Role.rigid, 0, 0);
  if (type == JointType.slider) addRow(plan, block, joint, JointWord.held, Measure.angle, Role.rigid, 0, 0);
  if (free == Measure.axis) addRow(plan, block, joint, JointWord.heldAcross, Measure.axis, Role.rigid, 0, Mathf.PI / 2);
}

export function prepareJoints(local: usize, plan: usize, block: Block): void {
  const count = block.jointCount;
  const end = block.jointSpace + count * JOINT_SPACE_BYTES;
  // The inner group's pins are listed from the start, and the seam's from the end.
  const list = block.jointSpace;
  let inner = 0;
  let onSeam = count;
  let hasRows = false;
  for (let number = block.firstJoint; number;) {
    const joint = jointAt(plan, number);
    if (joint.hasPin) put<u32>(list, joint.isSeam ? --onSeam : inner++, changetype<u32>(joint));
    hasRows = hasRows || joint.hasRows;
    number = joint.nextOfBlock;
  }
  for (let seam = 0, next = (list + count * 4 + 15) & ~15; seam < 2; seam++) {
    const group = groupOf(block, seam == 1);
    group.pins = next;
    next = dealLanes(
      local,
      plan,
      block,
      seam ? list + onSeam * 4 : list,
      seam ? count - onSeam : inner,
      seam == 1,
      Pin.bytes,
      next,
      end,
    );
    fillPins(local, plan, block, group.pins, (group.rows = next));
    for (let number = hasRows ? block.firstJoint : 0; number; number = jointAt(plan, number).nextOfBlock) {
      const joint = jointAt(plan, number);
      if (i32(joint.isSeam) != seam || !joint.hasRows) continue;
      joint.rows = joint.rowsEnd = next;
      addRows(plan, block, joint);
      next = joint.rowsEnd;
    }
    group.jointsEnd = next;
  }
}
