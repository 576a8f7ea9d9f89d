// A body as a step sees it. Its first fields are whole vectors.
import { addressIn } from '../../kernels/index';
import { BODY_BYTES, BodyType, KindWord, PlanWord } from '../layout';
import { countIn } from './plan';

export enum BodyFlag {
  /** The first is set if the body is one circle around its centre of mass, and the second if it is one box. */
  isRound = 1,
  isBox = 2,
  /** Set for scenery that moves, or has been changed. */
  isStirring = 4,
  /** A value is out of its range, or no number. */
  isFaulty = 8,
  meetsGround = 16,
}

/** @unmanaged */
export class Body {
  /** Its centre of mass, and the direction of its width. */
  x: f32 = 0;
  y: f32 = 0;
  axisX: f32 = 0;
  axisY: f32 = 0;

  vx: f32 = 0;
  vy: f32 = 0;
  spin: f32 = 0;
  /** The radius of a circle around its centre that holds it. */
  reach: f32 = 0;

  perMass: f32 = 0;
  perInertia: f32 = 0;
  /** The root of its friction, and its rolling resistance times its reach. */
  grip: f32 = 0;
  rolling: f32 = 0;

  key: i32 = 0;
  /** The number from 1 of the first contact that it kept, or 0. */
  firstKept: i32 = 0;
  flags: i32 = 0;
  /** Its kind's bit. */
  bit: i32 = 0;

  /** From its entity's place to its centre, and that entity's angle. */
  offsetX: f32 = 0;
  offsetY: f32 = 0;
  angle: f32 = 0;
  /** How far its core is from the ground at least. */
  clearance: f32 = 0;

  /** With parts, the first of these is its size, which multiplies their lengths. */
  halfWidth: f32 = 0;
  halfHeight: f32 = 0;
  group: f32 = 0;
  /** The radius of a circle inside it, around its core, which is the middle of its thickest part. */
  inner: f32 = 0;

  kind: usize = 0;
  row: i32 = 0;
  /** The numbers from 1 of its first joint, and of its first manifold in its block, or 0. */
  firstJoint: i32 = 0;
  firstManifold: i32 = 0;

  /** From its centre to its core. */
  coreX: f32 = 0;
  coreY: f32 = 0;
  bounce: f32 = 0;
  /** Its first part, or 0. */
  parts: usize = 0;
}

/** The offsets of those vectors. */
export enum Vector {
  pose = 0,
  motion = 16,
  mass = 32,
  name = 48,
  offset = 64,
  size = 80,
  owner = 96,
  core = 112,
}

/** @inline */
export function vectorOf(body: Body, vector: Vector): v128 {
  return v128.load(changetype<usize>(body) + vector);
}

/**
 * Body −1 is the ground, which has no mass, and stands at the origin.
 * @inline
 */
export function bodyAt(plan: usize, number: i32): Body {
  return changetype<Body>(addressIn(plan, PlanWord.bodies) + (number + 1) * BODY_BYTES);
}

/** @inline */
export function unsortedAt(plan: usize, number: i32): Body {
  return changetype<Body>(addressIn(plan, PlanWord.unsorted) + number * BODY_BYTES);
}

/** @inline */
export function typeOf(kind: usize): i32 {
  return countIn(kind, KindWord.type);
}

/** @inline */
export function isScenery(kind: usize): bool {
  return typeOf(kind) >= BodyType.kinematic;
}

/**
 * What a velocity adds to a box, which is left, top, minus right and minus bottom, for its way in a tick, up to `most` pixels.
 * @inline
 */
export function aheadOf(motion: v128, dt: f32, most: f32): v128 {
  const way = f32x4.mul(motion, f32x4.splat(dt));
  const ways = v128.shuffle<u64>(way, f32x4.neg(way), 0, 2);
  return f32x4.pmax(f32x4.pmin(ways, f32x4.splat(0)), f32x4.splat(-most));
}
