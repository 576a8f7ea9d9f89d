// Says what is wrong with a body or a joint that a kernel has refused.
import { InputError } from '../config/input-error.ts';
import type { Pool } from '../sim/index.ts';
import type { Property } from './definition.ts';
import { BodyProperty, JointProperty, ROW_BITS } from './layout.ts';
import { columnsOf, isFieldOf } from './tables.ts';
import type { Workspace } from './workspace.ts';

/** An entry of a kernel's list as its kind's number and its row. */
export const splitEntry = (entry: number) => [entry >> ROW_BITS, entry & ((1 << ROW_BITS) - 1)];

function readerOf({ world }: Workspace, pool: Pool, row: number) {
  const columns = columnsOf(pool);
  const valueOf = (property: Property) =>
    isFieldOf(pool, property) ? columns[property][row] : world.resolve(property);
  const place = `the ${pool.kind.name} at (${['x', 'y'].map((axis) => Number(valueOf(axis).toFixed(1))).join(', ')})`;
  return { valueOf, fault: (what: string) => new InputError(`${place} ${what}`) };
}

export function bodyFault(space: Workspace, entry: number): Error {
  const [number, row] = splitEntry(entry);
  const { kind, properties } = space.settings.bodies[number];
  const { valueOf, fault } = readerOf(space, space.world.pool(kind), row);
  const density = valueOf(properties[BodyProperty.density]);
  if (!(density > 0))
    return fault(`has no mass, because its density is ${density}. For one that never moves, use the type 'fixed'.`);
  for (const property of [BodyProperty.friction, BodyProperty.bounce, BodyProperty.rollingResistance]) {
    const value = valueOf(properties[property]);
    if (!(value >= 0 && value < Infinity))
      return fault(`has ${value} as its ${BodyProperty[property]}, which must be 0 or more.`);
  }
  const name = ['vx', 'vy', 'spin', 'angle', kind.measure, 'stretch'].find((field) => !Number.isFinite(valueOf(field)));
  return fault(
    name ? `has ${valueOf(name)} as its ${name}.` : `has a density of ${density}, which leaves it no finite mass.`,
  );
}

export function jointFault(space: Workspace, entry: number): Error {
  const { world, settings } = space;
  const [number, row] = splitEntry(entry);
  const { kind, properties } = settings.joints[number];
  const { valueOf, fault } = readerOf(space, world.pool(kind), row);
  const [body, base] = ['body', 'base'].map(valueOf);
  if (body === 0) return fault('holds nothing. Put it on a body, or name one as its "body".');
  if (Number.isNaN(body + base)) return fault('names an entity by something that is no handle. Use its `handle`.');
  if (body === base) return fault('joins an entity to itself. Give it another as its "base", or none for the ground.');
  const isBody = (handle: number) =>
    handle === 0 || settings.bodies.some((sort) => world.pool(sort.kind).rowOf(handle) >= 0);
  if (!isBody(body) || !isBody(base))
    return fault(
      `has an entity as its "${isBody(body) ? 'base' : 'body'}" whose kind is not among the "bodies" of definePhysics.`,
    );
  const [lower, upper] = [JointProperty.lower, JointProperty.upper].map((property) => valueOf(properties[property]));
  return fault(`has a lower limit of ${lower}, which is not below its upper one of ${upper}.`);
}
