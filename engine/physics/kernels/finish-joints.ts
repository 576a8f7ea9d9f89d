// Writes what a step has found back to the joints' entities: their impulses, their load, and where they now are.
import { addressIn, floatIn, PoolWord, put } from '../../kernels/index';
import { JOINT_BYTES, JointProperty, JointType, JointWord, PlanWord } from '../layout';
import { shiftOffset } from './blocks';
import { bodyAt, Vector, vectorOf } from './body';
import { Measure, Pin, Row, ROW_BYTES } from './joint-solver';
import { hasTwoEnds, Joint, jointAt, jointTypeOf, poseOf, settingOf } from './joints';
import { Lane } from './lanes';
import { countIn, lengthOf, read, turnEntity, write } from './plan';
import { turned, xOf, yOf, zOf } from './vectors';

/** Adds to the impulse of a joint's pin those of its rows, leaving out what only turns. */
function keepRows(joint: Joint, borne: v128): v128 {
  let along = xOf(borne);
  let across = yOf(borne);
  for (let at = joint.rows; at < joint.rowsEnd; at += ROW_BYTES) {
    const row = changetype<Row>(at);
    write<f32>(joint.kind, row.word, joint.row, row.impulse + 0);
    if (row.word == JointWord.heldAcross) across = row.impulse;
    else if (row.measure != Measure.angle) along += row.impulse * row.sign;
  }
  return f32x4(along, across, 0, 0);
}

function anchorOf(kind: usize, row: i32, x: f32, y: f32): v128 {
  const place = f32x4(poseOf(kind, PoolWord.x, row), poseOf(kind, PoolWord.y, row), 0, 0);
  return f32x4.add(place, turned(x, y, poseOf(kind, PoolWord.angle, row)));
}

/** The angle of a direction, from a guess that is near. Each round is a step of Newton's method. */
function angleOf(way: v128, guess: f32): f32 {
  for (let round = 0; round < 4; round++) {
    const seen = turned(xOf(way), yOf(way), -guess);
    if (abs(yOf(seen)) <= xOf(seen) * 1e-5) break;
    guess += xOf(seen) > abs(yOf(seen)) ? yOf(seen) / xOf(seen) : copysign<f32>(xOf(seen) < 0 ? 2.2 : 1.1, yOf(seen));
  }
  return guess;
}

/** Puts the entity of a joint with no pin where its body is held. One with two ends spans them, and keeps its thickness. */
function placeEntity(joint: Joint): void {
  const pool = addressIn(joint.kind, JointWord.pool);
  const row = joint.row;
  let place = anchorOf(joint.kindB, joint.rowB, joint.bodyX, joint.bodyY);
  let angle = poseOf(joint.kindA, PoolWord.angle, joint.rowA) + read<f32>(joint.kind, JointWord.axis, row);
  if (hasTwoEnds(joint)) {
    const way = f32x4.sub(place, anchorOf(joint.kindA, joint.rowA, joint.baseX, joint.baseY));
    const length = max<f32>(lengthOf(xOf(way), yOf(way)), 0.01);
    const thickness = read<f32>(pool, PoolWord.stretch, row) * max<f32>(read<f32>(pool, PoolWord.measure, row), 0.01);
    place = f32x4.sub(place, f32x4.mul(way, f32x4.splat(0.5)));
    angle = angleOf(way, read<f32>(pool, PoolWord.angle, row));
    write<f32>(pool, PoolWord.measure, row, length);
    write<f32>(pool, PoolWord.stretch, row, thickness / length);
  }
  write<f32>(pool, PoolWord.x, row, xOf(place));
  write<f32>(pool, PoolWord.y, row, yOf(place));
  turnEntity(pool, row, angle);
}

/** Finishes the joints from an address on for as long as they are of its kind, and returns where they end. */
function finishRun(plan: usize, first: usize, end: usize, broken: usize): usize {
  const kind = changetype<Joint>(first).kind;
  const pool = addressIn(kind, JointWord.pool);
  const perSubstep: f32 = 1 / floatIn(plan, PlanWord.substep);
  const shifts = shiftOffset(plan);
  const xs = addressIn(pool, PoolWord.x);
  const ys = addressIn(pool, PoolWord.y);
  const angles = addressIn(pool, PoolWord.angle);
  const axes = addressIn(kind, JointWord.axis);
  const loads = addressIn(kind, JointWord.load);
  const heldXs = addressIn(kind, JointWord.held);
  const heldYs = addressIn(kind, JointWord.heldAcross);
  const varies = countIn(kind, JointWord.varies) != 0;
  const breaksAt = settingOf(changetype<Joint>(first), JointProperty.breaksAt);
  for (let at = first; at < end; at += JOINT_BYTES) {
    const joint = changetype<Joint>(at);
    if (joint.kind != kind) return at;
    if (joint.b < 0) continue;
    const row = joint.row;
    let borne = f32x4.splat(0);
    if (joint.hasPin) {
      const lane = joint.lane;
      const centre = f32x4.add(
        vectorOf(bodyAt(plan, joint.b), Vector.pose),
        v128.load(load<u32>(lane + Lane.b) + shifts),
      );
      const angle =
        bodyAt(plan, joint.a).angle + zOf(v128.load(load<u32>(lane + Lane.a) + shifts)) + load<f32>(axes + (row << 2));
      // Adding 0 leaves no −0, whose sign may depend on the threads.
      borne = f32x4.add(f32x4(load<f32>(lane + Pin.impulseX), load<f32>(lane + Pin.impulseY), 0, 0), borne);
      put<f32>(heldXs, row, xOf(borne));
      put<f32>(heldYs, row, yOf(borne));
      put<f32>(xs, row, xOf(centre) + load<f32>(lane + Pin.armBX) + 0);
      put<f32>(ys, row, yOf(centre) + load<f32>(lane + Pin.armBY) + 0);
      if (abs(angle) < Mathf.PI / 2) put<f32>(angles, row, angle + 0);
      else turnEntity(pool, row, angle);
    } else if (jointTypeOf(joint) != JointType.drag) placeEntity(joint);
    if (joint.hasRows) borne = keepRows(joint, borne);
    const force = lengthOf(xOf(borne), yOf(borne)) * perSubstep;
    const most = varies ? settingOf(joint, JointProperty.breaksAt) : breaksAt;
    put<f32>(loads, row, force);
    if (!(most > 0 && force > most)) continue;
    joint.isBroken = true;
    store<i32>(broken, load<i32>(broken) + 1);
  }
  return end;
}

/** Finishes some joints, once the bodies have been written back. Returns how many have broken. */
export function finishJoints(first: i32, end: i32, local: usize, plan: usize): i32 {
  const last = changetype<usize>(jointAt(plan, end + 1));
  store<i32>(local, 0);
  for (let at = changetype<usize>(jointAt(plan, first + 1)); at < last;) at = finishRun(plan, at, last, local);
  return load<i32>(local);
}
