// What a game says of its physics, and the checks of that.
import { checkKeys, InputError, lookUp, quote, withPlace } from '../config/input-error.ts';
import { partsIn, type Amount, type BodyPart, type Kind, type World } from '../sim/index.ts';
import { dynamics, joint } from './fields.ts';
import { BodyProperty, BodyType, JointProperty, JointType } from './layout.ts';
import { partsOf, type Parts } from './shapes.ts';

/** A number, a config path, or the name of one of the kind's fields, which then holds each entity's own. */
export type Property = Amount;

/** How the entities of one kind take part. The kind needs the fields of `dynamics`. */
export interface BodyDefinition {
  kind: Kind;
  /**
   * A `dynamic` body, the default, is moved by gravity and by what it meets. A `fixed` one stands still, and a `kinematic` one goes where the game
   * moves it. A `walker` is left to `move` and `stopAtWalls`, and only pushes.
   */
  type?: 'dynamic' | 'fixed' | 'kinematic' | 'walker';
  /** One part or up to 16. Default: the kind's own `body`. */
  shape?: BodyPart | readonly BodyPart[];
  /** Its mass for each square pixel. Default: its kind's body's, or 1. */
  density?: Property;
  /** Two frictions combine as their geometric mean. Default 0.6, and 0 for a walker. */
  friction?: Property;
  /** The share of its speed that it keeps in a hit. Of two, the greater counts. Default 0. */
  bounce?: Property;
  /** It stays on a slope of up to this rise for each pixel, however round it is. Default 0. */
  rollingResistance?: Property;
  /** The rates at which its velocity and its spin fade, for each second. Default 0. */
  damping?: Property;
  spinDamping?: Property;
  /** Its share of gravity. Default 1. */
  gravityScale?: Property;
  /** With `true` or 1, it never turns. */
  fixedAngle?: Property;
  /** Two bodies with the same group other than 0 pass through each other. */
  group?: Property;
  /** It passes through the bodies of these kinds, and with `'solids'` through the ground. */
  ignores?: readonly (Kind | 'solids')[];
}

/** What the entities of one kind of joints do. The kind needs the fields of `joint`. */
export interface JointDefinition {
  kind: Kind;
  type: 'hinge' | 'weld' | 'distance' | 'rope' | 'slider' | 'wheel' | 'drag';
  /** The limits of its free movement from where it began, in radians for a hinge and else in pixels. Default: none. */
  lower?: Property;
  upper?: Property;
  /** The speed that its motor makes for, and the most force or torque that it has. A motor needs both. */
  motorSpeed?: Property;
  motorForce?: Property;
  /** A spring back to where it began, in swings a second. Default: 4 for a wheel, 5 for a drag, and else none. */
  frequency?: Property;
  /** The spring's damping ratio: at 1 it just does not swing. Default 0.7. */
  damping?: Property;
  /** It is destroyed when its `load` is above this force. At 0, the default, it never is. */
  breaksAt?: Property;
  /** Whether its two bodies still collide. Default: only for a rope or a distance. */
  collide?: boolean;
}

/** What `definePhysics` takes. */
export interface PhysicsDefinition {
  /** Pixels a second, gained in each second: downwards, or in any direction. Default 1,000. */
  gravity?: Amount | { x: Amount; y: Amount };
  /** Whether what rests falls asleep. Default: true. */
  sleep?: Amount;
  /** The tiles and the scene's solids. Default: a friction of 0.6, and no bounce. */
  solids?: { friction?: Amount; bounce?: Amount };
  bodies: readonly BodyDefinition[];
  joints?: readonly JointDefinition[];
  /** More make tall stacks and long chains stiffer, and cost more. From 1 to 64. Default: 4 up to a gravity of 160, and more with its root. */
  substeps?: Amount;
  /** Only hits of more pixels a second than this are listed as impacts. Default 60. */
  impactsAbove?: Amount;
}

/** A kind of bodies with its defaults. Its properties are in the order of `BodyProperty`. */
export interface BodySort {
  kind: Kind;
  type: BodyType;
  shape?: readonly BodyPart[];
  parts?: Parts;
  /** How many bodies of one part it counts as, in the room for contacts. */
  weight: number;
  properties: Property[];
  /** A bit for each kind of bodies that it meets. */
  meets: number;
  meetsGround: boolean;
}

export interface JointSort {
  kind: Kind;
  type: JointType;
  properties: Property[];
  collide: boolean;
}

/** A definition that was checked, with its defaults. */
export interface Settings extends Required<Pick<PhysicsDefinition, 'sleep' | 'impactsAbove'>> {
  substeps?: Amount;
  gravity: { x: Amount; y: Amount };
  solids: { friction: Amount; bounce: Amount };
  bodies: BodySort[];
  joints: JointSort[];
}

const MOST_KINDS = 32;
const MOST_WEIGHT = 4;
const FRICTION = 0.6;

/** Whether a joint reaches from one point to another. */
export const isSpan = (type?: JointType) => type === JointType.distance || type === JointType.rope;

export const dynamicKindsOf = ({ bodies }: Settings) =>
  bodies.flatMap(({ kind, type }) => (type === BodyType.dynamic ? kind : []));

/** The names in an enum, in order. */
export const namesIn = (list: object) =>
  Object.keys(list).filter((name) => Number.isNaN(Number(name)) && name !== 'length');
const numbersOf = (list: object) => new Map(namesIn(list).map((name, number) => [name, number]));

const hasFields = (kind: Kind, fields: Kind['fields']) =>
  Object.entries(fields).every(([field, type]) => kind.fields[field]?.name === type.name);

function checkFields(kind: Kind, name: string, fields: Kind['fields']): void {
  if (!hasFields(kind, fields))
    throw new InputError(`it needs \`fields: { ...${name} }\`, and no field of its own with one of those names.`);
}

function bodySortOf(given: BodyDefinition, all: readonly BodyDefinition[]): BodySort {
  const { kind, type: typeName = 'dynamic', shape, ignores = [] } = given;
  checkKeys(given, ['kind', 'type', 'shape', 'ignores', ...namesIn(BodyProperty)]);
  checkFields(kind, 'dynamics', dynamics);
  const type: BodyType = lookUp('type', typeName, numbersOf(BodyType));
  const parts = shape && partsOf(shape);
  if (!parts && !kind.body)
    throw new InputError('it has no "body", and no "shape" here, so it has no mass. Give it one.');
  if (kind.isRegion) throw new InputError('a region is no body. It finds bodies by its contacts.');
  for (const other of ignores)
    if (other !== 'solids' && !all.some((each) => each.kind === other))
      throw new InputError(`"ignores" takes kinds among the bodies, and 'solids', not ${quote(other?.name ?? other)}.`);
  const isWalker = type === BodyType.walker;
  const defaults = {
    density: kind.body?.density ?? 1,
    friction: isWalker ? 0 : FRICTION,
    gravityScale: isWalker ? 0 : 1,
  };
  const isDynamic = ({ type = 'dynamic' }: BodyDefinition) => type === 'dynamic';
  const meets = (other: BodyDefinition) =>
    !ignores.includes(other.kind) && !other.ignores?.includes(kind) && (isDynamic(given) || isDynamic(other));
  return {
    kind,
    type,
    shape: shape && [shape].flat(),
    parts,
    weight: Math.min(parts?.count ?? 1, MOST_WEIGHT),
    properties: namesIn(BodyProperty).map((name) => given[name as never] ?? defaults[name as never] ?? 0),
    meets: all.reduce((bits, other, number) => bits | (Number(meets(other)) << number), 0),
    meetsGround: isDynamic(given) && !ignores.includes('solids'),
  };
}

function jointSortOf(given: JointDefinition): JointSort {
  const { kind, motorSpeed, motorForce } = given;
  checkKeys(given, ['kind', 'type', 'collide', ...namesIn(JointProperty)]);
  checkFields(kind, 'joint', joint);
  const type: JointType = lookUp('type', given.type, numbersOf(JointType));
  const hasTwoEnds = isSpan(type);
  if (motorSpeed !== undefined && motorForce === undefined)
    throw new InputError('a motor needs a "motorForce" too: the most force or torque that it has.');
  if (hasTwoEnds && kind.measure !== 'size') throw new InputError("its size is its length, so it can't have a radius.");
  const defaults = {
    lower: -Infinity,
    upper: type === JointType.rope ? 0 : Infinity,
    frequency: type === JointType.wheel ? 4 : type === JointType.drag ? 5 : 0,
    damping: 0.7,
  };
  const properties = namesIn(JointProperty).map((name) => given[name as never] ?? defaults[name as never] ?? 0);
  return { kind, type, properties, collide: given.collide ?? hasTwoEnds };
}

/** A kind that has physics' fields and is left out would silently never fall. */
export function checkAllListed({ bodies, joints }: Settings, kinds: readonly Kind[]): void {
  for (const kind of kinds) {
    const list = hasFields(kind, dynamics) ? 'bodies' : hasFields(kind, joint) && 'joints';
    if (list && ![...bodies, ...joints].some((sort) => sort.kind === kind))
      throw new InputError(`kind "${kind.name}" has physics' fields, but is not among the "${list}" of definePhysics.`);
  }
}

/** The settings for one world, whose scene may give a kind other polygons. */
export function reshaped(settings: Settings, world: World): Settings {
  const bodies = settings.bodies.map((sort) => {
    const body = world.bodyOf(sort.kind);
    const place = () => `the scene's "bodies": kind "${sort.kind.name}"`;
    return sort.parts && body?.polygons ? { ...sort, parts: withPlace(place, () => partsOf(partsIn(body)!)) } : sort;
  });
  return { ...settings, bodies };
}

export function settingsOf(definition: PhysicsDefinition): Settings {
  const { gravity = 1000, sleep = true, solids = {}, bodies, joints = [], substeps, impactsAbove = 60 } = definition;
  checkKeys(definition, ['gravity', 'sleep', 'solids', 'bodies', 'joints', 'substeps', 'impactsAbove']);
  checkKeys(solids, ['friction', 'bounce']);
  if (!Array.isArray(bodies) || bodies.length > MOST_KINDS)
    throw new InputError(`"bodies" is a list of up to ${MOST_KINDS} kinds, such as [{ kind: Crate }].`);
  const kinds = [...bodies, ...joints].map((each) => each?.kind as Kind | undefined);
  kinds.forEach((kind, at) => {
    if (!kind?.fields) throw new InputError('each of "bodies" and "joints" has a "kind", such as { kind: Crate }.');
    if (kinds.indexOf(kind) < at) throw new InputError(`kind "${kind.name}" is listed twice.`);
  });
  const ofKind = <Sort>({ kind }: { kind: Kind }, make: () => Sort) => withPlace(() => `kind "${kind.name}"`, make);
  return {
    gravity:
      typeof gravity === 'object' && !('path' in gravity) ? { ...{ x: 0, y: 0 }, ...gravity } : { x: 0, y: gravity },
    solids: { friction: solids.friction ?? FRICTION, bounce: solids.bounce ?? 0 },
    bodies: bodies.map((given) => ofKind(given, () => bodySortOf(given, bodies))),
    joints: joints.map((given) => ofKind(given, () => jointSortOf(given))),
    sleep,
    substeps,
    impactsAbove,
  };
}
