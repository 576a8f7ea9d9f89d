// Every joint is made of two sorts of constraint. A pin holds a point of each body together, and four are solved at a time. A row
// holds one number: an angle, a length, or a place along an axis. It is rigid, a spring, a limit or a motor.
import { floatIn } from '../../kernels/index';
import { PlanWord } from '../layout';
import { shiftOffset } from './blocks';
import { Lane, Pass, softnessOf } from './lanes';
import { clamped, lengthOf } from './plan';
import { gatherX, gatherY, gatherZ, lessTimes, plusTimes, scatter, turned, xOf, yOf, zOf } from './vectors';

/** What is rigid is a spring of this share of the rate of substeps, with this damping ratio. */
const STIFFNESS: f32 = 0.25;
const DAMPING: f32 = 2;
/** The series for a turn within one step holds up to this many radians. */
const MOST_TURN: f32 = 2;

export enum Pin {
  /** The arms from each centre, and the way from a's centre to b's, as the step began. */
  firstAX = Lane.own,
  firstAY = firstAX + 16,
  firstBX = firstAY + 16,
  firstBY = firstBX + 16,
  dx = firstBY + 16,
  dy = dx + 16,
  impulseX = dy + 16,
  impulseY = impulseX + 16,
  /** The arms and the error now, and the matrix of the mass. */
  armAX = impulseY + 16,
  armAY = armAX + 16,
  armBX = armAY + 16,
  armBY = armBX + 16,
  errorX = armBY + 16,
  errorY = errorX + 16,
  massXX = errorY + 16,
  massXY = massXX + 16,
  massYY = massXY + 16,
  /** What each body's spin has yet to gain, because the arms have turned since the impulse began to act. */
  owedA = massYY + 16,
  owedB = owedA + 16,
  bytes = owedB + 16,
}

export enum Measure {
  angle,
  length,
  /** Along an axis that turns with a. */
  axis,
}

export enum Role {
  rigid,
  spring,
  limit,
  motor,
}

/** @unmanaged */
export class Row {
  /** A spring's, as `softnessOf` gives it. */
  softness: v128 = f32x4.splat(0);
  /** What each body's velocity adds to the speed of its error, as that was last measured. */
  ofA: v128 = f32x4.splat(0);
  ofB: v128 = f32x4.splat(0);
  /** The impulse that each has yet to get, because those directions have turned since it began to act. */
  owedA: v128 = f32x4.splat(0);
  owedB: v128 = f32x4.splat(0);
  /** What each body's velocity gains from an impulse and a torque. */
  gainA: v128 = f32x4.splat(0);
  gainB: v128 = f32x4.splat(0);
  a: usize = 0;
  b: usize = 0;
  error: f32 = 0;
  mass: f32 = 0;
  armAX: f32 = 0;
  armAY: f32 = 0;
  armBX: f32 = 0;
  armBY: f32 = 0;
  dx: f32 = 0;
  dy: f32 = 0;
  axisX: f32 = 0;
  axisY: f32 = 0;
  measure: u8 = 0;
  role: u8 = 0;
  /** The word of the joint's column that keeps its impulse. */
  word: u16 = 0;
  /** Its error is its measure less this, times `sign`. An angle is measured from the step's start. A motor has its speed here. */
  target: f32 = 0;
  sign: f32 = 0;
  /** The most impulse in a substep. */
  most: f32 = 0;
  impulse: f32 = 0;
}

export const ROW_BYTES = 192;

function rigidSoftness(plan: usize): v128 {
  const h = floatIn(plan, PlanWord.substep);
  return softnessOf(STIFFNESS / h, DAMPING, h);
}

/**
 * This and the next are short series for a turn within one step.
 * @inline
 */
function cosines(turns: v128): v128 {
  const square = f32x4.pmin(f32x4.mul(turns, turns), f32x4.splat(MOST_TURN * MOST_TURN));
  const tail = lessTimes(f32x4.splat(1 / <f32>24), square, f32x4.splat(1 / <f32>720));
  return lessTimes(f32x4.splat(1), square, lessTimes(f32x4.splat(0.5), square, tail));
}

/** @inline */
function sines(turns: v128): v128 {
  const held = f32x4.pmin(f32x4.pmax(turns, f32x4.splat(-MOST_TURN)), f32x4.splat(MOST_TURN));
  const square = f32x4.mul(held, held);
  const tail = lessTimes(f32x4.splat(1 / <f32>6), square, f32x4.splat(1 / <f32>120));
  return f32x4.mul(held, lessTimes(f32x4.splat(1), square, tail));
}

/**
 * Works out four pins' arms, errors and masses from how far their bodies have moved.
 * @inline
 */
export function measurePins(batch: usize, shifts: usize): void {
  const turnA = gatherZ(batch + Lane.a, shifts);
  const turnB = gatherZ(batch + Lane.b, shifts);
  const dx = f32x4.sub(gatherX(batch + Lane.b, shifts), gatherX(batch + Lane.a, shifts));
  const dy = f32x4.sub(gatherY(batch + Lane.b, shifts), gatherY(batch + Lane.a, shifts));
  const cosA = cosines(turnA);
  const sinA = sines(turnA);
  const cosB = cosines(turnB);
  const sinB = sines(turnB);
  const aX = lessTimes(f32x4.mul(cosA, v128.load(batch + Pin.firstAX)), sinA, v128.load(batch + Pin.firstAY));
  const aY = plusTimes(f32x4.mul(sinA, v128.load(batch + Pin.firstAX)), cosA, v128.load(batch + Pin.firstAY));
  const bX = lessTimes(f32x4.mul(cosB, v128.load(batch + Pin.firstBX)), sinB, v128.load(batch + Pin.firstBY));
  const bY = plusTimes(f32x4.mul(sinB, v128.load(batch + Pin.firstBX)), cosB, v128.load(batch + Pin.firstBY));
  const perMass = f32x4.add(v128.load(batch + Lane.perMassA), v128.load(batch + Lane.perMassB));
  const perInertiaA = v128.load(batch + Lane.perInertiaA);
  const perInertiaB = v128.load(batch + Lane.perInertiaB);
  // The matrix is scaled by the masses' sum first, so that its determinant is near 1 however heavy they are.
  const mass = f32x4.div(f32x4.splat(1), f32x4.pmax(perMass, f32x4.splat(1e-20)));
  const shareA = f32x4.mul(perInertiaA, mass);
  const shareB = f32x4.mul(perInertiaB, mass);
  const xx = plusTimes(plusTimes(f32x4.splat(1), shareA, f32x4.mul(aY, aY)), shareB, f32x4.mul(bY, bY));
  const yy = plusTimes(plusTimes(f32x4.splat(1), shareA, f32x4.mul(aX, aX)), shareB, f32x4.mul(bX, bX));
  const xy = plusTimes(f32x4.mul(shareA, f32x4.mul(aX, aY)), shareB, f32x4.mul(bX, bY));
  const scale = f32x4.div(mass, f32x4.pmax(lessTimes(f32x4.mul(xx, yy), xy, xy), f32x4.splat(1)));
  v128.store(batch + Pin.armAX, aX);
  v128.store(batch + Pin.armAY, aY);
  v128.store(batch + Pin.armBX, bX);
  v128.store(batch + Pin.armBY, bY);
  v128.store(batch + Pin.errorX, f32x4.add(f32x4.add(v128.load(batch + Pin.dx), f32x4.sub(bX, aX)), dx));
  v128.store(batch + Pin.errorY, f32x4.add(f32x4.add(v128.load(batch + Pin.dy), f32x4.sub(bY, aY)), dy));
  v128.store(batch + Pin.massXX, f32x4.mul(yy, scale));
  v128.store(batch + Pin.massXY, f32x4.mul(xy, scale));
  v128.store(batch + Pin.massYY, f32x4.mul(xx, scale));
}

/** One pass over some batches of pins. The size of `Doing` is a `Pass`. */
export function solvePins<Doing>(plan: usize, first: usize, end: usize): void {
  const softness = rigidSoftness(plan);
  const rate = f32x4.splat(xOf(softness));
  const share = f32x4.splat(yOf(softness));
  const shifts = shiftOffset(plan);
  for (let batch = first; batch < end; batch += Pin.bytes) {
    const lastAX = v128.load(batch + Pin.armAX);
    const lastAY = v128.load(batch + Pin.armAY);
    const lastBX = v128.load(batch + Pin.armBX);
    const lastBY = v128.load(batch + Pin.armBY);
    if (sizeof<Doing>() == Pass.relax) measurePins(batch, shifts);
    const vxA = gatherX(batch + Lane.a, 0);
    const vyA = gatherY(batch + Lane.a, 0);
    let spinA = gatherZ(batch + Lane.a, 0);
    const vxB = gatherX(batch + Lane.b, 0);
    const vyB = gatherY(batch + Lane.b, 0);
    let spinB = gatherZ(batch + Lane.b, 0);
    const aX = v128.load(batch + Pin.armAX);
    const aY = v128.load(batch + Pin.armAY);
    const bX = v128.load(batch + Pin.armBX);
    const bY = v128.load(batch + Pin.armBY);
    let x = v128.load(batch + Pin.impulseX);
    let y = v128.load(batch + Pin.impulseY);
    const perInertiaA = v128.load(batch + Lane.perInertiaA);
    const perInertiaB = v128.load(batch + Lane.perInertiaB);
    if (sizeof<Doing>() == Pass.relax) {
      v128.store(
        batch + Pin.owedA,
        f32x4.mul(perInertiaA, lessTimes(f32x4.mul(f32x4.sub(lastAX, aX), y), f32x4.sub(lastAY, aY), x)),
      );
      v128.store(
        batch + Pin.owedB,
        f32x4.mul(perInertiaB, lessTimes(f32x4.mul(f32x4.sub(bX, lastBX), y), f32x4.sub(bY, lastBY), x)),
      );
    } else if (sizeof<Doing>() == Pass.push) {
      spinA = f32x4.add(spinA, v128.load(batch + Pin.owedA));
      spinB = f32x4.add(spinB, v128.load(batch + Pin.owedB));
    } else {
      v128.store(batch + Pin.owedA, f32x4.splat(0));
      v128.store(batch + Pin.owedB, f32x4.splat(0));
    }
    if (sizeof<Doing>() != Pass.warm) {
      let partingX = f32x4.sub(lessTimes(vxB, spinB, bY), lessTimes(vxA, spinA, aY));
      let partingY = f32x4.sub(plusTimes(vyB, spinB, bX), plusTimes(vyA, spinA, aX));
      if (sizeof<Doing>() == Pass.push) {
        partingX = plusTimes(partingX, rate, v128.load(batch + Pin.errorX));
        partingY = plusTimes(partingY, rate, v128.load(batch + Pin.errorY));
      }
      let sumX = lessTimes(
        lessTimes(x, v128.load(batch + Pin.massXX), partingX),
        v128.load(batch + Pin.massXY),
        partingY,
      );
      let sumY = lessTimes(
        lessTimes(y, v128.load(batch + Pin.massXY), partingX),
        v128.load(batch + Pin.massYY),
        partingY,
      );
      if (sizeof<Doing>() == Pass.push) {
        sumX = f32x4.mul(sumX, share);
        sumY = f32x4.mul(sumY, share);
      }
      v128.store(batch + Pin.impulseX, sumX);
      v128.store(batch + Pin.impulseY, sumY);
      x = f32x4.sub(sumX, x);
      y = f32x4.sub(sumY, y);
    }
    const perMassA = v128.load(batch + Lane.perMassA);
    const perMassB = v128.load(batch + Lane.perMassB);
    const turnA = lessTimes(spinA, perInertiaA, lessTimes(f32x4.mul(aX, y), aY, x));
    const turnB = plusTimes(spinB, perInertiaB, lessTimes(f32x4.mul(bX, y), bY, x));
    scatter(batch + Lane.a, lessTimes(vxA, perMassA, x), lessTimes(vyA, perMassA, y), turnA);
    scatter(batch + Lane.b, plusTimes(vxB, perMassB, x), plusTimes(vyB, perMassB, y), turnB);
  }
}

/** @inline */
function dot(a: v128, b: v128): f32 {
  const products = f32x4.mul(a, b);
  return xOf(products) + yOf(products) + zOf(products);
}

/** @inline */
function applyRow(row: Row, ofA: v128, ofB: v128, impulse: f32): void {
  v128.store(row.a, plusTimes(v128.load(row.a), f32x4.mul(ofA, row.gainA), f32x4.splat(impulse)));
  v128.store(row.b, plusTimes(v128.load(row.b), f32x4.mul(ofB, row.gainB), f32x4.splat(impulse)));
}

/** Works out a row's error, its directions and its mass from how far its bodies have moved. */
export function measureRow(row: Row, shifts: usize): void {
  const shiftA = v128.load(row.a + shifts);
  const shiftB = v128.load(row.b + shifts);
  let ofA = f32x4(0, 0, -1, 0);
  let ofB = f32x4(0, 0, 1, 0);
  let value = zOf(shiftB) - zOf(shiftA);
  if (row.measure != Measure.angle) {
    const a = turned(row.armAX, row.armAY, zOf(shiftA));
    const b = turned(row.armBX, row.armBY, zOf(shiftB));
    const dx = row.dx + xOf(b) - xOf(a) + (xOf(shiftB) - xOf(shiftA));
    const dy = row.dy + yOf(b) - yOf(a) + (yOf(shiftB) - yOf(shiftA));
    const length = max<f32>(lengthOf(dx, dy), 1e-6);
    const axis =
      row.measure == Measure.length ? f32x4(dx / length, dy / length, 0, 0) : turned(row.axisX, row.axisY, zOf(shiftA));
    const x = xOf(axis);
    const y = yOf(axis);
    value = dx * x + dy * y;
    ofA = f32x4(-x, -y, (yOf(a) + dy) * x - (xOf(a) + dx) * y, 0);
    ofB = f32x4(x, y, xOf(b) * y - yOf(b) * x, 0);
  }
  const perMass = dot(ofA, f32x4.mul(ofA, row.gainA)) + dot(ofB, f32x4.mul(ofB, row.gainB));
  row.ofA = f32x4.mul(ofA, f32x4.splat(row.sign));
  row.ofB = f32x4.mul(ofB, f32x4.splat(row.sign));
  row.error = (value - row.target) * row.sign;
  row.mass = perMass > 0 ? 1 / perMass : 0;
}

function solveRow(row: Row, pass: Pass, shifts: usize, rigid: v128, perSubstep: f32): void {
  const before = row.impulse;
  if (pass == Pass.warm) {
    row.owedA = row.owedB = f32x4.splat(0);
    return applyRow(row, row.ofA, row.ofB, before);
  }
  if (pass == Pass.relax) {
    const lastA = row.ofA;
    const lastB = row.ofB;
    measureRow(row, shifts);
    row.owedA = f32x4.mul(f32x4.sub(row.ofA, lastA), f32x4.splat(before));
    row.owedB = f32x4.mul(f32x4.sub(row.ofB, lastB), f32x4.splat(before));
    // A spring is solved once in each substep, or it would be stiffer than it should.
    if (row.role == Role.spring) return;
  } else applyRow(row, row.owedA, row.owedB, 1);
  const softness = row.role == Role.spring ? row.softness : rigid;
  let speed = dot(row.ofA, v128.load(row.a)) + dot(row.ofB, v128.load(row.b));
  let share: f32 = 1;
  if (row.role == Role.motor) speed -= row.target;
  else if (row.role == Role.limit && row.error > 0) speed += row.error * perSubstep;
  else if (pass == Pass.push) {
    speed += row.error * xOf(softness);
    share = yOf(softness);
  }
  row.impulse = clamped((before - speed * row.mass) * share, row.role == Role.limit ? 0 : -row.most, row.most);
  applyRow(row, row.ofA, row.ofB, row.impulse - before);
}

export function solveRows(plan: usize, pass: Pass, first: usize, end: usize): void {
  const rigid = rigidSoftness(plan);
  const perSubstep: f32 = 1 / floatIn(plan, PlanWord.substep);
  for (let row = first; row < end; row += ROW_BYTES)
    solveRow(changetype<Row>(row), pass, shiftOffset(plan), rigid, perSubstep);
}
