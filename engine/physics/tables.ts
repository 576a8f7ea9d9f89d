// Writes the settings and the tables of the kinds, as they are now, into the plan.
import { InputError, quote, withPlace } from '../config/input-error.ts';
import { clamp, hypot, type Amount, type Pool } from '../sim/index.ts';
import { namesIn, type BodySort, type JointSort, type Property } from './definition.ts';
import { dynamics, joint } from './fields.ts';
import { BodyProperty, FIRST_ID_WORD, JointProperty, JointWord, KindWord, PlanWord, PROPERTY_WORDS } from './layout.ts';
import type { Workspace } from './workspace.ts';

/** An island sleeps once it has been still for so long. */
const STILL_SECONDS = 0.5;
const MOST_SUBSTEPS = 64;

/** Under this gravity or less, there are so many substeps in a second. */
const [LIGHT_GRAVITY, SUBSTEP_RATE] = [160, 240];

/** How far things sag is their gravity times the square of a substep. So this keeps it the same. */
const substepsFor = (gravity: number, tickRate: number) =>
  clamp((SUBSTEP_RATE / tickRate) * Math.sqrt(Math.max(gravity / LIGHT_GRAVITY, 1)), 1, MOST_SUBSTEPS);

const [BODY_PROPERTIES, JOINT_PROPERTIES] = [BodyProperty, JointProperty].map(namesIn);
const [BODY_COLUMNS, JOINT_COLUMNS] = [dynamics, joint].map(Object.keys);

export const columnsOf = (pool: Pool) => pool.columns as unknown as Record<string, Float32Array>;
export const isFieldOf = ({ kind }: Pick<Pool, 'kind'>, property: Property): property is string =>
  typeof property === 'string' && Object.hasOwn(kind.fields, property);

function numberOf({ world }: Workspace, name: string, amount: Amount, least = -Infinity): number {
  const value = withPlace(
    () => `"${name}"`,
    () => world.resolve(amount),
  );
  if (value >= least) return value;
  throw new InputError(`"${name}" is ${least > -Infinity ? `${least} or more` : 'a number'}, not ${quote(value)}.`);
}

function writeProperties(space: Workspace, pool: Pool, first: number, names: string[], properties: Property[]): void {
  const { words, floats, memory } = space;
  properties.forEach((property, number) => {
    const at = first + number * PROPERTY_WORDS;
    const isField = isFieldOf(pool, property);
    [words[at], words[at + 1]] = isField ? memory.columnOf(pool, property) : [0, 0];
    floats[at + 2] = isField ? 0 : numberOf(space, names[number], property);
  });
}

/** The fields whose change wakes a body. */
function watchedOf(pool: Pool, { kind, parts, properties }: BodySort): string[] {
  const hasPose = parts || kind.body?.shape === 'box' || kind.body?.x !== undefined || kind.body?.y !== undefined;
  const own = properties.filter((property) => isFieldOf(pool, property));
  return [
    'x',
    'y',
    'vx',
    'vy',
    'angle',
    'spin',
    kind.measure,
    ...(hasPose ? ['stretch', 'flipX', 'flipY'] : []),
    ...own,
  ];
}

function writeBodies(space: Workspace): void {
  const { words, floats, world, memory, settings, plan } = space;
  let [numbers, parts] = [words[PlanWord.numbers], space.firstPart];
  settings.bodies.forEach((sort, number) => {
    const [pool, at] = [world.pool(sort.kind), space.firstKind + number * KindWord.length];
    const [columns, watched] = [columnsOf(pool), watchedOf(pool, sort)];
    const { address, id } = memory.describe(pool);
    words[FIRST_ID_WORD + id] = plan + at * 4;
    words.set([address, pool.count, sort.type, 1 << number, sort.meets, Number(sort.meetsGround), sort.weight], at);
    words.set(
      BODY_COLUMNS.map((name) => columns[name].byteOffset),
      at + KindWord.spin,
    );
    words.set([numbers, sort.parts ? plan + parts * 4 : 0, sort.parts?.count ?? 0], at + KindWord.numbers);
    numbers += pool.count * 4;
    if (sort.parts) {
      floats.set(sort.parts.measures, at + KindWord.area);
      floats.set(sort.parts.table, parts);
      parts += sort.parts.table.length;
    }
    words[at + KindWord.varies] = Number(sort.properties.some((property) => isFieldOf(pool, property)));
    words[at + KindWord.watchedCount] = watched.length;
    watched.forEach((name, place) =>
      words.set([columns[name].byteOffset, columns[name].BYTES_PER_ELEMENT], at + KindWord.watched + place * 2),
    );
    withPlace(
      () => `kind "${sort.kind.name}"`,
      () => writeProperties(space, pool, at + KindWord.properties, BODY_PROPERTIES, sort.properties),
    );
  });
  words.set([plan + space.firstKind * 4, settings.bodies.length], PlanWord.kinds);
}

function writeJoints(space: Workspace): void {
  const { words, world, memory, settings, plan } = space;
  settings.joints.forEach(({ kind, type, collide, properties }: JointSort, number) => {
    const [pool, at] = [world.pool(kind), space.firstJointKind + number * JointWord.length];
    const columns = JOINT_COLUMNS.map((name) => columnsOf(pool)[name].byteOffset);
    const varies = properties.some((property) => isFieldOf(pool, property));
    words.set([memory.describe(pool).address, pool.count, type, Number(collide), Number(varies), ...columns], at);
    withPlace(
      () => `kind "${kind.name}"`,
      () => writeProperties(space, pool, at + JointWord.properties, JOINT_PROPERTIES, properties),
    );
  });
  words.set([plan + space.firstJointKind * 4, settings.joints.length], PlanWord.jointKinds);
}

/** Returns the number of substeps. */
export function writePlan(space: Workspace): number {
  const { world, settings } = space;
  const { gravity, solids } = settings;
  space.open();
  const [gravityX, gravityY] = [numberOf(space, 'gravity', gravity.x), numberOf(space, 'gravity', gravity.y)];
  const substeps = Math.round(
    numberOf(space, 'substeps', settings.substeps ?? substepsFor(hypot(gravityX, gravityY), world.tickRate), 1),
  );
  if (substeps > MOST_SUBSTEPS) throw new InputError(`"substeps" is at most ${MOST_SUBSTEPS}, not ${substeps}.`);
  space.floats.set([
    gravityX,
    gravityY,
    numberOf(space, 'solids.friction', solids.friction, 0),
    numberOf(space, 'solids.bounce', solids.bounce, 0),
    numberOf(space, 'sleep', settings.sleep) ? Math.min(Math.ceil(STILL_SECONDS * world.tickRate), 0xff) : 0,
    1 / world.tickRate,
    1 / world.tickRate / substeps,
    numberOf(space, 'impactsAbove', settings.impactsAbove, 0),
  ]);
  writeBodies(space);
  writeJoints(space);
  return substeps;
}

/** Readies the table of one kind of bodies for `weigh`, and returns the address for its answer. It writes little unless the memory has moved. */
export function writeWeighing(space: Workspace, number: number): number {
  if (!space.isOpen) writePlan(space);
  const { kind, properties } = space.settings.bodies[number];
  const first = space.firstKind + number * KindWord.length + KindWord.properties;
  for (const property of [BodyProperty.density, BodyProperty.fixedAngle])
    if (!isFieldOf({ kind }, properties[property]))
      space.floats[first + property * PROPERTY_WORDS + 2] = space.world.resolve(properties[property]);
  return space.words[PlanWord.impacts];
}

/** The address of the table of a kind of bodies, by its place in the list. */
export const tableOf = ({ plan, firstKind }: Workspace, number: number) =>
  plan + (firstKind + number * KindWord.length) * 4;
