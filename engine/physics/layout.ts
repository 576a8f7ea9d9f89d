// What physics tells its kernels, for TypeScript and for those. This file is compiled as both.
import { KIND_BITS, SLOT_BITS } from '../formats/handles.both.ts';

/** The 32-bit words of the plan of a step, which every kernel takes. */
export enum PlanWord {
  // These are floats, and a change of any wakes every body.
  gravityX,
  gravityY,
  groundFriction,
  groundBounce,
  /** The ticks for which an island must be still before it sleeps, or 0 if none does. */
  stillTicks,
  // These are floats too: the seconds of a tick and of a substep, and the least speed of an impact that is listed.
  dt,
  substep,
  impactsAbove,
  // The addresses of the engine's table of pools and of its solids, and of the tables of kinds.
  pools,
  solids,
  kinds,
  kindCount,
  jointKinds,
  jointKindCount,
  /** The address of the kept contacts. The first `dormant` are those of bodies that sleep. */
  kept,
  keptCount,
  dormant,
  /** The most impacts that may be listed. */
  mostImpacts,
  // The addresses of the lists of the sleepers' index, which last from step to step.
  sleeperBoxes,
  sleeperKeys,
  sleeperOrder,
  // The addresses of working space. `workspace.ts` gives their sizes.
  listed,
  unsorted,
  unsortedBoxes,
  unsortedPulls,
  sorting,
  bodies,
  boxes,
  keys,
  order,
  velocities,
  shifts,
  pulls,
  colours,
  numbers,
  blocks,
  manifolds,
  manifoldLists,
  batches,
  joints,
  jointSpace,
  doomed,
  impacts,
  // The kernels write the rest. Bodies are those that are awake, and then the scenery, which is all that is not dynamic.
  awake,
  scenery,
  sleepers,
  /** The sum of the weights of those that are awake. A kind's weight is about its number of parts. */
  awakeWeight,
  blockCount,
  blockBodies,
  jointCount,
  doomedCount,
  /** How many bodies a seam's constraints move. They are listed in `sorting`. */
  onSeams,
  length,
}

/** From this word on, the plan has the address of each kind id's table or 0, and then three indexes of this many bytes. */
export const FIRST_ID_WORD = 80;
export const KIND_IDS = 1 << KIND_BITS;
export const INDEX_BYTES = 640;
export const PLAN_WORDS = FIRST_ID_WORD + KIND_IDS + (INDEX_BYTES * 3) / 4;

export enum BodyType {
  dynamic,
  walker,
  kinematic,
  fixed,
}

/** A property has three words: its column's address or 0, that column's type, and else its value as a float. */
export const PROPERTY_WORDS = 3;

export enum BodyProperty {
  density,
  friction,
  bounce,
  rollingResistance,
  damping,
  spinDamping,
  gravityScale,
  fixedAngle,
  group,
  length,
}

/** The most columns whose change wakes a body. */
export const MOST_WATCHED = 24;

/** The words of the table of a kind of bodies. */
export enum KindWord {
  pool,
  count,
  type,
  /** Its own bit, those of the kinds that it meets, and 1 if it meets the ground. */
  bit,
  meets,
  meetsGround,
  weight,
  // The addresses of the columns of `dynamics`.
  spin,
  asleep,
  island,
  stillFor,
  firstContact,
  restingPose,
  /** The address of each row's number among the step's bodies. */
  numbers,
  /** The address of its parts, followed by their mirror images, or 0 if it has its kind's own body. */
  parts,
  partCount,
  // These are floats, for a size of 1: the parts' area, inertia for each unit of mass, inner radius, reach and centre of mass.
  area,
  inertia,
  inner,
  reach,
  centreX,
  centreY,
  /** Where its rows end in the step's list, and 1 if any property is a field. */
  listEnd,
  varies,
  /** How many columns are watched. Each has an address and the bytes of a value. */
  watchedCount,
  watched,
  properties = watched + MOST_WATCHED * 2,
  length = properties + BodyProperty.length * PROPERTY_WORDS,
}

export const MOST_PARTS = 16;
/** Two vectors of four. It is the most that `hullOf` lets a polygon have. */
export const MOST_CORNERS = 8;

/** The floats of a hull: a convex polygon with a radius around it. Its corners run clockwise, and the last is repeated to fill each list. */
export enum HullValue {
  x = 0,
  y = MOST_CORNERS,
  /** The outward normal of the side that begins at each corner. */
  normalX = MOST_CORNERS * 2,
  normalY = MOST_CORNERS * 3,
  /** A circle has one. A capsule or a line has four, of which two pairs coincide. */
  corners = MOST_CORNERS * 4,
  radius,
  /** Its centroid. */
  middleX,
  middleY,
  length = MOST_CORNERS * 5,
}

export enum JointType {
  hinge,
  weld,
  distance,
  rope,
  slider,
  wheel,
  drag,
}

export enum JointProperty {
  lower,
  upper,
  motorSpeed,
  motorForce,
  frequency,
  damping,
  breaksAt,
  length,
}

/** The words of the table of a kind of joints. */
export enum JointWord {
  pool,
  count,
  type,
  collides,
  /** 1 if any property is a field. */
  varies,
  // The addresses of the columns of `joint`.
  body,
  base,
  startsAt,
  load,
  /** The two that it was fastened to. */
  heldBody,
  heldBase,
  bodyX,
  bodyY,
  baseX,
  baseY,
  restAngle,
  restLength,
  axis,
  settings,
  /** These hold the impulses: two of what is rigid, and then those of the motor, the spring and the limits. */
  held,
  heldAcross,
  heldByMotor,
  heldBySpring,
  heldByLower,
  heldByUpper,
  properties,
  length = properties + JointProperty.length * PROPERTY_WORDS,
}

/** An entry of a list of rows has its kind's number above this many bits of row. A pool has no more rows than slots. */
export const ROW_BITS = SLOT_BITS;
/** A key is the low bits of a handle: the slot and the kind's id. A contact has a part's number above those. */
export const KEY_BITS = SLOT_BITS + KIND_BITS;

/** The 64-bit floats of an impact. */
export enum ImpactValue {
  a,
  b,
  x,
  y,
  normalX,
  normalY,
  speed,
  length,
}

/** The 64-bit floats that `weigh` writes of a body. */
export enum WeightValue {
  x,
  y,
  perMass,
  perInertia,
  length,
}

/** The bodies that are awake are cut into at most this many blocks, which threads take. */
export const MOST_BLOCKS = 16;
/** A block has room for this many contacts for each unit of its bodies' weight, and for this many more. */
export const CONTACTS_TO_WEIGHT = 6;
export const SPARE_CONTACTS = 1024;

// The bytes of what lies in working space.
export const BODY_BYTES = 128;
export const BLOCK_BYTES = 128;
export const KEPT_BYTES = 32;
export const MANIFOLD_BYTES = 96;
/** A block lists its manifolds by four sorts, and those that are hits. */
export const MANIFOLD_LISTS = 5;
/** A contact's share of a batch, with room for batches that are not full. */
export const LANE_BYTES = 128;
export const SPARE_BATCH_BYTES = 0x20000;
export const JOINT_BYTES = 96;
/** The most that a joint's pin, its rows and its place in a list take. */
export const JOINT_SPACE_BYTES = 1216;
export const SORT_COUNTER_BYTES = 8192;
