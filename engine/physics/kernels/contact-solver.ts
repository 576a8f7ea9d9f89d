// The contact solver: Erin Catto's soft step, with sequential impulses. A round contact has its normal through both centres of mass,
// so it needs one point and no turning terms along that normal. A general one has two points, of which the second may be idle.
// Both lie on one tangent, so one impulse of friction serves them.
import { floatIn } from '../../kernels/index';
import { PlanWord } from '../layout';
import { Block, shiftOffset } from './blocks';
import { Vector } from './body';
import { fillBodies, Filling, Lane, Pass, softnessOf } from './lanes';
import { Manifold, Touch } from './manifold';
import { gatherW, gatherX, gatherY, gatherZ, lessTimes, plusTimes, scatter, xOf, yOf, zOf } from './vectors';

/** A contact is a spring of this share of the rate of substeps, with this damping ratio. */
const STIFFNESS: f32 = 0.16;
const DAMPING: f32 = 10;
/** Two points resist a tilt this many times as stiffly as they resist being pressed. A tower would buckle without that, and a large heap would shake if all were as stiff. */
const UPRIGHT: f32 = 3;
/** An overlap is pushed apart at no more than this many pixels a second. */
const MOST_PUSH: f32 = 100;

/** Two points that are all but one have no solution together. This bounds their determinant. */
const LEAST_APART: f32 = 0.02;

enum Batch {
  normalX = Lane.own,
  normalY = normalX + 16,
  friction = normalY + 16,
  /** The arms about each centre of an impulse along the tangent, its mass, and that impulse. */
  tangentA = friction + 16,
  tangentB = tangentA + 16,
  tangentMass = tangentB + 16,
  tangent = tangentMass + 16,
  /** The longest arm of the torque against rolling, and its impulse. */
  rollingArm = tangent + 16,
  rolling = rollingArm + 16,
  first = rolling + 16,
  second = first + 96,
}

/** The vectors of each of those two points. */
enum Point {
  mass = 0,
  /** The gap as the step began, and now. */
  firstGap = 16,
  gap = 32,
  impulse = 48,
  /** A round contact ends here. These are the arms of the impulse. */
  armA = 64,
  armB = 80,
}

export const ROUND_BYTES = Batch.first + Point.armA;
export const GENERAL_BYTES = Batch.second * 2 - Batch.first;

/** @inline */
function inversesOf(values: v128): v128 {
  return v128.and(f32x4.div(f32x4.splat(1), values), f32x4.gt(values, f32x4.splat(0)));
}

/**
 * The mass of four constraints whose impulses have these arms.
 * @inline
 */
function massOf(batch: usize, armA: v128, armB: v128): v128 {
  const perMass = f32x4.add(v128.load(batch + Lane.perMassA), v128.load(batch + Lane.perMassB));
  const ofA = plusTimes(perMass, v128.load(batch + Lane.perInertiaA), f32x4.mul(armA, armA));
  return inversesOf(plusTimes(ofA, v128.load(batch + Lane.perInertiaB), f32x4.mul(armB, armB)));
}

/** @inline */
function fillPoint(point: usize, mass: v128, gap: v128, impulse: v128): void {
  v128.store(point + Point.mass, mass);
  v128.store(point + Point.firstGap, gap);
  v128.store(point + Point.gap, gap);
  v128.store(point + Point.impulse, impulse);
}

/** Fills some batches from the manifolds that were dealt to them. The size of `Points` is 1 for round contacts and 2 for general ones. */
export function fillContacts<Points>(local: usize, plan: usize, block: Block, first: usize, end: usize): void {
  const isRound = sizeof<Points>() == 1;
  const links = local + Filling.links;
  const zero = f32x4.splat(0);
  let anyRolling = zero;
  for (let batch = first; batch < end; batch += isRound ? ROUND_BYTES : GENERAL_BYTES) {
    const isTwo = isRound ? zero : i32x4.eq(gatherW(batch, Touch.link), i32x4.splat(2));
    fillBodies(local, plan, block, batch);
    const friction = f32x4.mul(
      gatherZ(local + Filling.bodiesA, Vector.mass),
      gatherZ(local + Filling.bodiesB, Vector.mass),
    );
    const rollingArm = f32x4.pmax(
      gatherW(local + Filling.bodiesA, Vector.mass),
      gatherW(local + Filling.bodiesB, Vector.mass),
    );
    const normalX = gatherX(links, Touch.normal);
    const normalY = gatherY(links, Touch.normal);
    const dx = gatherZ(links, Touch.normal);
    const dy = gatherW(links, Touch.normal);
    const x1 = gatherX(links, Touch.first);
    const y1 = gatherY(links, Touch.first);
    const ahead = gatherW(links, Touch.first);
    const gap1 = f32x4.add(gatherZ(links, Touch.first), ahead);
    const x2 = isRound ? x1 : v128.bitselect(gatherX(links, Touch.second), x1, isTwo);
    const y2 = isRound ? y1 : v128.bitselect(gatherY(links, Touch.second), y1, isTwo);
    const gap2 = isRound ? gap1 : v128.bitselect(f32x4.add(gatherZ(links, Touch.second), ahead), gap1, isTwo);
    const impulse1 = gatherX(links, Touch.impulses);
    const impulse2 = gatherY(links, Touch.impulses);
    const tangent = gatherZ(links, Touch.impulses);
    const rolling = v128.and(gatherW(links, Touch.impulses), f32x4.gt(rollingArm, zero));

    let tangentA = plusTimes(f32x4.mul(x1, normalX), y1, normalY);
    if (!isRound)
      tangentA = v128.bitselect(plusTimes(f32x4.mul(x2, normalX), y2, normalY), tangentA, f32x4.lt(gap2, gap1));
    const tangentB = f32x4.sub(tangentA, plusTimes(f32x4.mul(dx, normalX), dy, normalY));
    const between = lessTimes(f32x4.mul(dx, normalY), dy, normalX);
    const arm1 = isRound ? zero : lessTimes(f32x4.mul(x1, normalY), y1, normalX);
    const arm2 = lessTimes(f32x4.mul(x2, normalY), y2, normalX);
    const tangentMass = massOf(batch, tangentA, tangentB);
    const mass1 = massOf(batch, arm1, isRound ? zero : f32x4.sub(arm1, between));
    const mass2 = isRound ? zero : v128.and(massOf(batch, arm2, f32x4.sub(arm2, between)), isTwo);
    anyRolling = v128.or(anyRolling, rollingArm);
    v128.store(batch + Batch.normalX, normalX);
    v128.store(batch + Batch.normalY, normalY);
    v128.store(batch + Batch.friction, friction);
    v128.store(batch + Batch.tangentA, tangentA);
    v128.store(batch + Batch.tangentB, tangentB);
    v128.store(batch + Batch.tangentMass, tangentMass);
    v128.store(batch + Batch.tangent, tangent);
    v128.store(batch + Batch.rollingArm, rollingArm);
    v128.store(batch + Batch.rolling, rolling);
    fillPoint(batch + Batch.first, mass1, gap1, impulse1);
    if (isRound) continue;
    fillPoint(batch + Batch.second, mass2, gap2, impulse2);
    v128.store(batch + Batch.first + Point.armA, arm1);
    v128.store(batch + Batch.first + Point.armB, f32x4.sub(arm1, between));
    v128.store(batch + Batch.second + Point.armA, arm2);
    v128.store(batch + Batch.second + Point.armB, f32x4.sub(arm2, between));
  }
  if (v128.any_true(anyRolling)) block.hasRolling = true;
}

/**
 * Writes a manifold's keys and impulses as a `Kept`.
 * @inline
 */
export function keepImpulses(manifold: Manifold, kept: usize, hasRolling: bool): void {
  const link = v128.load(changetype<usize>(manifold) + Touch.link);
  const lane = <usize>i32x4.extract_lane(link, 2);
  const points = i32x4.extract_lane(link, 3);
  let impulses = f32x4.splat(0);
  if (lane) {
    impulses = v128.load32_lane(lane + Batch.tangent, v128.load32_zero(lane + Batch.first + Point.impulse), 2);
    if (points == 2) impulses = v128.load32_lane(lane + Batch.second + Point.impulse, impulses, 1);
    if (hasRolling) impulses = v128.load32_lane(lane + Batch.rolling, impulses, 3);
  }
  v128.store(kept, i32x4.replace_lane(v128.load64_zero(changetype<usize>(manifold) + Touch.keys), 2, points));
  // Adding 0 leaves no −0, whose sign may depend on the threads.
  v128.store(kept + 16, f32x4.add(impulses, f32x4.splat(0)));
}

/**
 * The gap that is left at a manifold's first or second point.
 * @inline
 */
export function gapNow(manifold: Manifold, isSecond: bool): f32 {
  return load<f32>(manifold.lane + (isSecond ? Batch.second : Batch.first) + Point.gap);
}

/**
 * The share of its impulse that a point keeps in a pass. In a push, one that overlaps is soft.
 * @inline
 */
function keptBy(gap: v128, pushes: bool, lost: v128): v128 {
  return pushes ? f32x4.sub(f32x4.splat(1), v128.and(lost, f32x4.le(gap, f32x4.splat(0)))) : f32x4.splat(1);
}

/**
 * What four points would add to their impulses to stop closing, if they could also pull. In a push, those that overlap part.
 * @inline
 */
function wantedBy(
  before: v128,
  mass: v128,
  gap: v128,
  speed: v128,
  pushes: bool,
  perSubstep: v128,
  rate: v128,
  kept: v128,
): v128 {
  const zero = f32x4.splat(0);
  // As whole numbers, floats that are not negative keep their order, and negative ones are below 0.
  const open = f32x4.mul(i32x4.max_s(gap, zero), perSubstep);
  if (!pushes) return f32x4.neg(f32x4.mul(mass, f32x4.add(open, speed)));
  const bias = f32x4.add(open, f32x4.pmax(f32x4.mul(f32x4.pmin(gap, zero), rate), f32x4.splat(-MOST_PUSH)));
  return lessTimes(lessTimes(f32x4.sub(f32x4.mul(before, kept), before), mass, bias), f32x4.mul(mass, kept), speed);
}

/** @inline */
function within(values: v128, most: v128): v128 {
  return f32x4.pmin(f32x4.pmax(values, f32x4.neg(most)), most);
}

/** One pass over some batches. The size of `Doing` is a `Pass`, and that of `Points` is 1 for round contacts and 2 for general ones. */
export function solveContacts<Doing, Points>(plan: usize, start: usize, end: usize, hasRolling: bool): void {
  const isRound = sizeof<Points>() == 1;
  const pushes = sizeof<Doing>() == Pass.push;
  const relaxes = sizeof<Doing>() == Pass.relax;
  const h = floatIn(plan, PlanWord.substep);
  const softness = softnessOf(STIFFNESS / h, DAMPING, h);
  const perSubstep = f32x4.splat(1 / h);
  const rate = f32x4.splat(xOf(softness) * yOf(softness));
  const lost = f32x4.splat(zOf(softness));
  const upright = f32x4.splat((xOf(softness) * (UPRIGHT - 1)) / 2);
  const shifts = shiftOffset(plan);
  const zero = f32x4.splat(0);
  for (let batch = start; batch < end; batch += isRound ? ROUND_BYTES : GENERAL_BYTES) {
    const first = batch + Batch.first;
    const second = batch + Batch.second;
    const vxA = gatherX(batch + Lane.a, 0);
    const vyA = gatherY(batch + Lane.a, 0);
    let spinA = gatherZ(batch + Lane.a, 0);
    const vxB = gatherX(batch + Lane.b, 0);
    const vyB = gatherY(batch + Lane.b, 0);
    let spinB = gatherZ(batch + Lane.b, 0);
    const normalX = v128.load(batch + Batch.normalX);
    const normalY = v128.load(batch + Batch.normalY);
    const armA1 = isRound ? zero : v128.load(first + Point.armA);
    const armB1 = isRound ? zero : v128.load(first + Point.armB);
    const armA2 = isRound ? zero : v128.load(second + Point.armA);
    const armB2 = isRound ? zero : v128.load(second + Point.armB);
    let gap1 = v128.load(first + (relaxes ? Point.firstGap : Point.gap));
    let gap2 = isRound ? zero : v128.load(second + (relaxes ? Point.firstGap : Point.gap));
    if (relaxes) {
      const dx = f32x4.sub(gatherX(batch + Lane.b, shifts), gatherX(batch + Lane.a, shifts));
      const dy = f32x4.sub(gatherY(batch + Lane.b, shifts), gatherY(batch + Lane.a, shifts));
      const parted = plusTimes(f32x4.mul(dx, normalX), dy, normalY);
      gap1 = f32x4.add(gap1, parted);
      if (!isRound) {
        const turnA = gatherZ(batch + Lane.a, shifts);
        const turnB = gatherZ(batch + Lane.b, shifts);
        gap1 = lessTimes(plusTimes(gap1, turnB, armB1), turnA, armA1);
        gap2 = lessTimes(plusTimes(f32x4.add(gap2, parted), turnB, armB2), turnA, armA2);
        v128.store(second + Point.gap, gap2);
      }
      v128.store(first + Point.gap, gap1);
    }
    const perMassA = v128.load(batch + Lane.perMassA);
    const perMassB = v128.load(batch + Lane.perMassB);
    const perInertiaA = isRound && pushes ? zero : v128.load(batch + Lane.perInertiaA);
    const perInertiaB = isRound && pushes ? zero : v128.load(batch + Lane.perInertiaB);

    // Each of these is the impulse so far, and then what this pass adds to it.
    let impulse1 = v128.load(first + Point.impulse);
    let impulse2 = isRound ? zero : v128.load(second + Point.impulse);
    let pressure = zero;
    if (pushes || relaxes) {
      const parting = plusTimes(f32x4.mul(f32x4.sub(vxB, vxA), normalX), f32x4.sub(vyB, vyA), normalY);
      const speed1 = isRound ? parting : f32x4.add(parting, lessTimes(f32x4.mul(spinB, armB1), spinA, armA1));
      const mass1 = v128.load(first + Point.mass);
      const kept1 = keptBy(gap1, pushes, lost);
      const tilt =
        isRound || !pushes ? zero : f32x4.mul(f32x4.sub(f32x4.pmin(gap1, zero), f32x4.pmin(gap2, zero)), upright);
      let wanted1 = wantedBy(
        impulse1,
        mass1,
        gap1,
        isRound || !pushes ? speed1 : f32x4.add(speed1, tilt),
        pushes,
        perSubstep,
        rate,
        kept1,
      );
      if (isRound) {
        pressure = i32x4.max_s(f32x4.add(impulse1, wanted1), zero);
        impulse1 = f32x4.sub(pressure, impulse1);
        v128.store(first + Point.impulse, pressure);
      } else {
        // The two points are solved together, or a box that lands flat would turn. Each loses a share of what the other adds.
        const mass2 = v128.load(second + Point.mass);
        const kept2 = keptBy(gap2, pushes, lost);
        const speed2 = f32x4.add(parting, lessTimes(f32x4.mul(spinB, armB2), spinA, armA2));
        const wanted2 = wantedBy(
          impulse2,
          mass2,
          gap2,
          pushes ? f32x4.sub(speed2, tilt) : speed2,
          pushes,
          perSubstep,
          rate,
          kept2,
        );
        const turning = plusTimes(
          f32x4.mul(f32x4.mul(perInertiaA, armA1), armA2),
          f32x4.mul(perInertiaB, armB1),
          armB2,
        );
        const coupling = f32x4.add(f32x4.add(perMassA, perMassB), turning);
        const share1 = f32x4.mul(pushes ? f32x4.mul(mass1, kept1) : mass1, coupling);
        const share2 = f32x4.mul(pushes ? f32x4.mul(mass2, kept2) : mass2, coupling);
        const scale = f32x4.div(
          f32x4.splat(1),
          f32x4.pmax(lessTimes(f32x4.splat(1), share1, share2), f32x4.splat(LEAST_APART)),
        );
        wanted1 = lessTimes(
          wanted1,
          share1,
          f32x4.pmax(f32x4.mul(lessTimes(wanted2, share2, wanted1), scale), f32x4.neg(impulse2)),
        );
        const sum1 = i32x4.max_s(f32x4.add(impulse1, wanted1), zero);
        impulse1 = f32x4.sub(sum1, impulse1);
        const sum2 = i32x4.max_s(lessTimes(f32x4.add(impulse2, wanted2), share2, impulse1), zero);
        impulse2 = f32x4.sub(sum2, impulse2);
        pressure = f32x4.add(sum1, sum2);
        v128.store(first + Point.impulse, sum1);
        v128.store(second + Point.impulse, sum2);
      }
    }
    if (!isRound) {
      spinA = lessTimes(
        lessTimes(spinA, f32x4.mul(perInertiaA, armA1), impulse1),
        f32x4.mul(perInertiaA, armA2),
        impulse2,
      );
      spinB = plusTimes(
        plusTimes(spinB, f32x4.mul(perInertiaB, armB1), impulse1),
        f32x4.mul(perInertiaB, armB2),
        impulse2,
      );
    }
    const normal = isRound ? impulse1 : f32x4.add(impulse1, impulse2);
    let x = f32x4.mul(normal, normalX);
    let y = f32x4.mul(normal, normalY);

    // Friction would take part of the push for a velocity, so it waits for that to be taken out.
    if (!pushes) {
      const armA = v128.load(batch + Batch.tangentA);
      const armB = v128.load(batch + Batch.tangentB);
      let tangent = v128.load(batch + Batch.tangent);
      if (relaxes) {
        const sliding = lessTimes(f32x4.mul(f32x4.sub(vyB, vyA), normalX), f32x4.sub(vxB, vxA), normalY);
        const speed = f32x4.add(sliding, lessTimes(f32x4.mul(spinB, armB), spinA, armA));
        const most = f32x4.mul(v128.load(batch + Batch.friction), pressure);
        const sum = within(lessTimes(tangent, v128.load(batch + Batch.tangentMass), speed), most);
        tangent = f32x4.sub(sum, tangent);
        v128.store(batch + Batch.tangent, sum);
      }
      spinA = lessTimes(spinA, f32x4.mul(perInertiaA, armA), tangent);
      spinB = plusTimes(spinB, f32x4.mul(perInertiaB, armB), tangent);
      x = lessTimes(x, tangent, normalY);
      y = plusTimes(y, tangent, normalX);
    }
    if (!pushes && hasRolling) {
      let rolling = v128.load(batch + Batch.rolling);
      if (relaxes) {
        const wanted = lessTimes(rolling, f32x4.sub(spinB, spinA), inversesOf(f32x4.add(perInertiaA, perInertiaB)));
        const sum = within(wanted, f32x4.mul(v128.load(batch + Batch.rollingArm), pressure));
        rolling = f32x4.sub(sum, rolling);
        v128.store(batch + Batch.rolling, sum);
      }
      spinA = lessTimes(spinA, perInertiaA, rolling);
      spinB = plusTimes(spinB, perInertiaB, rolling);
    }
    scatter(batch + Lane.a, lessTimes(vxA, perMassA, x), lessTimes(vyA, perMassA, y), spinA);
    scatter(batch + Lane.b, plusTimes(vxB, perMassB, x), plusTimes(vyB, perMassB, y), spinB);
  }
}
