// The options that all steering calls share, and their checks.
import { checkNumber, quote } from '../../config/input-error.ts';
import { exp } from '../basics/math.ts';
import { oneOf } from '../entities/fields.ts';
import { columnOf, type WholeField } from '../entities/named-fields.ts';
import type { Part } from '../entities/part.ts';
import type { Pool } from '../entities/pool.ts';

/** A field in which steering says how each entity fares: `fields: { status: wayStatus }`. */
export const wayStatus = /* @__PURE__ */ oneOf(['moving', 'arrived', 'noWay']);

/** How a crowd moves. */
export interface Gait<Columns = Record<string, unknown>> {
  /** Pixels a second. */
  speed: number;
  /** One of the kind's `f32` columns, by which each entity's speed is multiplied. */
  times?: Float32Array;
  /** About the seconds that it takes to reach a new velocity. Default 0.15. */
  lag?: number;
  /** The call is for these alone, and leaves the rest as they are. */
  only?: Part<Columns>;
}

/** A gait that yields to crowding, and goes around walls. */
export interface CrowdGait<Columns = Record<string, unknown>> extends Gait<Columns> {
  /** The side of the cells in which crowding is measured, about three bodies wide. Default 32; 0 ignores crowding. */
  cell?: number;
  /** The field that holds each one's team. Its ways lead through the tiles whose `openTo` has that. */
  team?: WholeField<Columns>;
  /** They never give way to those who come towards them: all, or those with a value other than 0 in this field. */
  firm?: boolean | (keyof Columns & string);
  /** A field of the type `wayStatus`, which gets `moving`, `arrived` or `noWay`. */
  status?: WholeField<Columns>;
}

/** The names of two `f32` fields that hold a place in the world. */
export type Post<Columns> = readonly [x: keyof Columns & string, y: keyof Columns & string];

/** Returns the addresses of its columns. */
export function checkPost({ kind, storage }: Pool, post: readonly string[], option = 'post'): number[] {
  if (post?.length !== 2 || !Array.isArray(post) || post.some((name) => kind.fields[name]?.name !== 'f32'))
    throw new Error(`"${option}" takes the names of two f32 fields of ${kind.name}, not ${quote(post)}.`);
  return post.map((name) => storage.columns[name].byteOffset);
}

/** The address of a gait's column of speeds or 0, and the share of the way to a new velocity that one tick goes. */
export function readGait(
  pool: Pool,
  { speed, times, lag = 0.15 }: Omit<Gait, 'only'>,
  tickRate: number,
): [number, number] {
  checkNumber('speed', speed);
  pool.beginWrite(false);
  if (times && !(times instanceof Float32Array && Object.values(pool.columns).includes(times)))
    throw new Error(`"times" must be an f32 column of ${pool.kind.name}.`);
  return [times?.byteOffset ?? 0, lag > 0 ? 1 - exp(-1 / (tickRate * lag)) : 1];
}

/** The address of a column of `wayStatus`, or 0. */
export function statusOf(pool: Pool, name?: string): number {
  const [address] = name === undefined ? [0] : columnOf(pool, 'status', name, 'any');
  if (address && String(pool.kind.fields[name!].options) !== 'moving,arrived,noWay')
    throw new Error(
      `"status" takes a field of the type wayStatus, and ${pool.kind.name}.${name} is none. Add \`status: wayStatus\`.`,
    );
  return address;
}
