// Stopping a kind at solids: the options, the fields that say what stopped each body, and the call of the kernel.
import { quote } from '../../config/input-error.ts';
import { f32, f64, i16, i8, u32, u8 } from '../basics/number-types.ts';
import { field, handle } from '../entities/fields.ts';
import type { Kind } from '../entities/kind.ts';
import { columnOf } from '../entities/named-fields.ts';
import type { Pool } from '../entities/pool.ts';
import type { Heap } from '../memory/heap.ts';
import { cos, hypot, sin, TAU } from '../basics/math.ts';
import type { Point } from '../basics/point.ts';
import { StopValue } from './layout.ts';

const own = { hidden: true };

/** The fields in which `stopAtWalls` says what stopped each body in this tick: `fields: { ...footing }`. */
export const footing = {
  /** 1 while it stands on something no steeper than `steepest`. */
  onFloor: field(u8, own),
  /** −1 if a wall on its left stopped it, and 1 on its right. */
  onWall: field(i8, own),
  onCeiling: field(u8, own),
  /** 1 if a moving solid pressed it against another solid, or while it is too large for its place, as after it turned or grew. */
  crushed: field(u8, own),
  /** Set it to 1, and the next `stopAtWalls` lets it fall through what is one-way. */
  dropping: field(u8, own),
  /** The way that its floor faces. */
  floorX: field(f32, own),
  floorY: field(f32, own),
  /** The way that the wall or ceiling that stopped it faces, or with neither, the floor. */
  normalX: field(f32, own),
  normalY: field(f32, own),
  /** The speed of its hardest blow, in pixels a second. */
  impact: field(f32, own),
  /** What has that normal: an entity or else 0, a tile's cell or else −1. */
  hitEntity: field(handle, own),
  hitColumn: field(i16, own),
  hitRow: field(i16, own),
  /** 1 while a drop goes on by itself, until the body is through a floor that bends. */
  stillDropping: field(u8, own),
};

/** How `stopAtWalls` treats a kind. */
export interface WallOptions {
  /** Kinds whose bodies are solid too. Those that have moved in this tick push, and carry a walker. */
  solids?: readonly Kind[];
  /** The field that holds each body's team. It passes the tiles whose `openTo` has that. */
  team?: string;
  /** It walks: it keeps to its floor up and down slopes, at one speed, and climbs nothing steeper. It needs the fields of `footing`. */
  walks?: boolean;
  /** The steepest floor, in radians. Default: a little over 45°. */
  steepest?: number;
  /** The pixels of a step down that a walker takes without falling, beyond any slope that it could walk. Default 1. */
  snap?: number;
  /** Which way is up, for floors and ceilings. Default: `{ x: 0, y: -1 }`. */
  up?: Point;
  /** The share of its speed with which it comes off what it hits. Default 0. */
  bounce?: number;
  /** It bounces only off a blow of more pixels a second than this, and so comes to rest. Default: 60 for a walker, and else 0. */
  bounceAbove?: number;
}

const FOOTING = Object.keys(footing) as (keyof typeof footing)[];
const STEEPEST = TAU / 8 + 0.01;
/** A walker is kept on a floor that falls by at most this many pixels for each that it walks. */
const MOST_SNAP_SLOPE = 8;

function checked(name: string, value: number, most = Number.MAX_VALUE): number {
  if (value >= 0 && value <= most) return value;
  throw new RangeError(
    `stopAtWalls takes a "${name}" ${most < 9 ? `from 0 to ${most.toFixed(2)}` : 'of 0 or more'}, not ${quote(value)}.`,
  );
}

/** `solids` has a pool's and its grid's address for each solid kind. With no `options`, it only pushes bodies out of those. */
export function stop(
  heap: Heap,
  pool: Pool,
  lattices: number,
  solids: number[],
  tickRate: number,
  options?: WallOptions,
): void {
  const { kind, storage } = pool;
  const {
    walks = false,
    steepest = STEEPEST,
    snap = 1,
    up = { x: 0, y: -1 },
    bounce = 0,
    bounceAbove = walks ? 60 : 0,
  } = options ?? {};
  const hasFooting = options !== undefined && FOOTING.every((name) => kind.fields[name]?.name === footing[name].name);
  if (walks && !hasFooting) throw new Error(`To walk, ${kind.name} needs \`fields: { ...footing }\`.`);
  const length = hypot(up.x, up.y);
  if (!(length > 0 && length < Infinity))
    throw new RangeError(`stopAtWalls takes a direction as "up", not ${quote(up)}.`);
  const [level, slope] = [cos(checked('steepest', steepest, TAU / 4)), sin(steepest)];
  const values = heap.view({ type: f64, address: heap.scratch, length: StopValue.length + solids.length });
  values.set([
    ...[storage.address, lattices, solids.length / 2, Number(!options), Number(walks), up.x / length, up.y / length],
    ...[Math.max(level - 1e-9, 1e-6), checked('snap', snap), slope + slope / Math.max(level, 1 / MOST_SNAP_SLOPE)],
    ...[checked('bounce', bounce), checked('bounceAbove', bounceAbove), tickRate],
    ...(options?.team === undefined ? [0, 0] : columnOf(pool, 'team', options.team, 'whole')),
  ]);
  values.set(solids, StopValue.length);
  const columns = FOOTING.map((name) => (hasFooting ? storage.columns[name].byteOffset : 0));
  heap.view({ type: u32, address: heap.scratch + StopValue.footing * 8, length: columns.length }).set(columns);
  heap.inChunks('stopAtWalls', pool.count, hasFooting || solids.length > 0 ? 128 : 1024, heap.scratch);
}
