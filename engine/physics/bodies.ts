// Finds and weighs single bodies, between two steps.
import { f64, type Entity, type Kind, type Point, type Pool } from '../sim/index.ts';
import type { dynamics } from './fields.ts';
import { PlanWord, WeightValue } from './layout.ts';
import { tableOf, writeWeighing } from './tables.ts';
import type { Workspace } from './workspace.ts';

export type BodyEntity = Entity<Pool['columns']> & Record<keyof typeof dynamics, number>;

/** A body's entity, and the number of its kind in the list. */
export function findBody({ world, settings }: Workspace, handle: number) {
  if (typeof handle !== 'number') throw new TypeError('a body is named by its handle, such as `crate.handle`.');
  for (const [number, { kind }] of settings.bodies.entries()) {
    const body = world.pool(kind).get(handle) as BodyEntity | undefined;
    if (body) return { body, number };
  }
  return undefined;
}

/** A body, its centre of mass, and the inverses of its mass and its inertia. */
export function weigh(space: Workspace, handle: number) {
  const { body, number = 0 } = findBody(space, handle) ?? {};
  if (!body) return undefined;
  const answer = writeWeighing(space, number);
  space.run('weigh', 1, 1, tableOf(space, number), body.row, answer);
  const [x, y, perMass, perInertia] = space.memory.view(f64, answer, WeightValue.length);
  return { body, centre: { x, y }, perMass, perInertia };
}

/** The handle of the body that is nearest to a point, or 0. The plan must be written. */
export function nearestBody(
  space: Workspace,
  { x, y }: Point,
  { reach, kinds, except = 0 }: { reach: number; kinds?: readonly Kind[]; except?: number },
): number {
  let [found, most] = [0, reach];
  for (const [number, { kind }] of space.settings.bodies.entries()) {
    if (kinds?.includes(kind) === false) continue;
    const [pool, answer] = [space.world.pool(kind), space.words[PlanWord.impacts]];
    const row = space.run('rowAt', 1, 1, tableOf(space, number), x, y, most, pool.rowOf(except), answer);
    if (row >= 0) [found, most] = [pool.handle(row), space.memory.view(f64, answer, 1)[0]];
  }
  return found;
}
