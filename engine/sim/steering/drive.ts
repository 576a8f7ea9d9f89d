// Telling the steering kernel what to do, and reading what it counted.
import { checkNumber, quote } from '../../config/input-error.ts';
import type { Entities } from '../entities/entities.ts';
import { f32, i32, u32 } from '../basics/number-types.ts';
import { MAX_KINDS } from '../entities/handles.ts';
import { columnOf } from '../entities/named-fields.ts';
import type { Pool } from '../entities/pool.ts';
import type { Heap } from '../memory/heap.ts';
import { Local } from '../memory/layout.ts';
import { exp } from '../basics/math.ts';
import { AREA_PARTS, CROWDING_BYTES, DriveWord, GoalWord, MAX_ORDERS, MAX_PLACES, TallyWord } from './layout.ts';
import type { Point } from '../basics/point.ts';

/** How a crowd moves. */
export interface Gait {
  /** Pixels a second. */
  speed: number;
  /** One of the kind's `f32` columns, by which each entity's speed is multiplied. */
  times?: Float32Array;
  /** About the seconds that it takes to reach a new velocity. Default 0.15. */
  lag?: number;
}

export interface DriveOptions extends Gait {
  cell?: number;
  reach?: number;
  /** It is null where a call needs it and was given none. */
  order?: string | null;
  target?: string | null;
  range?: number | string;
  arrived?: string;
  post?: readonly [string, string];
  /** In this many calls each row is steered once, and this call is the one of that `turn`. */
  every?: number;
  turn?: number;
}

/** The names of two `f32` fields that hold a place in the world. */
export type Post<Columns> = readonly [x: keyof Columns & string, y: keyof Columns & string];

/** Returns the addresses of its columns. */
export function checkPost({ kind, storage }: Pool, post: readonly string[]): number[] {
  if (post?.length !== 2 || !Array.isArray(post) || post.some((name) => kind.fields[name]?.name !== 'f32'))
    throw new Error(`"post" takes the names of two f32 fields of ${kind.name}, not ${quote(post)}.`);
  return post.map((name) => storage.columns[name].byteOffset);
}

/** What a call found of one order. Of those at its goal: the sum of their squared radii, and of those times their way to it. */
export interface Tally {
  area: number;
  x: number;
  y: number;
  /** How many are about to arrive, and how many of those can't get on. */
  arriving: number;
  blocked: number;
}

/** The scratch holds the pools, the goals and their places, from these words on, and then a table of crowding for each thread. */
const GOALS = MAX_KINDS * 2;
const PLACES = GOALS + (MAX_ORDERS + 1) * GoalWord.length;
const WORDS = PLACES + MAX_ORDERS * MAX_PLACES * 2;
export const driveBytes = (lanes: number) => WORDS * 4 + CROWDING_BYTES * lanes;
/** A table costs about as much as this many bodies, so each thread must have more. */
const BODIES_TO_TABLE = 8192;

/** The address of a gait's column of speeds or 0, and the share of the way to a new velocity that one tick goes. */
export function readGait(pool: Pool, { speed, times, lag = 0.15 }: Gait, tickRate: number): [number, number] {
  checkNumber('speed', speed);
  pool.beginWrite(false);
  if (times && !(times instanceof Float32Array && Object.values(pool.columns).includes(times)))
    throw new Error(`"times" must be an f32 column of ${pool.kind.name}.`);
  return [times?.byteOffset ?? 0, lag > 0 ? 1 - exp(-1 / (tickRate * lag)) : 1];
}

/** One call of the kernel. Entities with no order field all go to goal 0, and those whose goal is not set stand still. */
export class Drive {
  private readonly words: Uint32Array;
  private readonly floats: Float32Array;
  private tallies?: Int32Array;
  private placesEnd = PLACES;

  constructor(
    private readonly heap: Heap,
    entities: Entities,
    private readonly pool: Pool,
    map: number,
    private readonly options: DriveOptions,
  ) {
    const {
      speed,
      cell = 32,
      reach = Infinity,
      order,
      target,
      range = 0,
      arrived,
      post,
      every = 1,
      turn = 0,
    } = options;
    const tickRate = entities.setting.clock.tickRate / every;
    const [speeds, blend] = readGait(pool, options, tickRate);
    const column = (option: string, name: unknown, sort: Parameters<typeof columnOf>[3]) =>
      name === undefined ? [0, 0] : columnOf(pool, option, name as string, sort);
    if (typeof range !== 'string' && !(range >= 0))
      throw new RangeError(`"range" takes 0 or more pixels, or the name of a field, not ${quote(range)}.`);
    const address = heap.scratch;
    this.words = heap.view({ type: u32, address, length: WORDS });
    this.floats = heap.view({ type: f32, address, length: WORDS });
    heap.request.set([
      ...[pool.storage.address, map, address + WORDS * 4, address + GOALS * 4, address, speeds],
      column('target', target, 'handle')[0],
      ...column('order', order, 'whole'),
      ...column('range', typeof range === 'string' ? range : undefined, 'number'),
      ...column('arrived', arrived, 'whole'),
      ...(post ? checkPost(pool, post) : [0, 0]),
      ...[turn % every, every],
    ]);
    // At a quarter of the tick rate, an arrival is damped critically.
    const floats = [speed, blend, (blend * tickRate) / 4, reach, Number(range), cell];
    heap.view({ type: f32, address: heap.request.byteOffset, length: DriveWord.length }).set(floats, DriveWord.speed);

    const goals = order === undefined ? 1 : MAX_ORDERS + 1;
    this.words.fill(0, 0, GOALS + goals * GoalWord.length);
    for (let goal = 0; goal < goals; goal++) this.floats[GOALS + goal * GoalWord.length + GoalWord.rest] = Infinity;
    if (target !== undefined) entities.describePools(this.words.byteOffset);
  }

  setGoal(order: number, places: readonly Point[], ways: number, { rest = -1, driftX = 0, driftY = 0 } = {}): void {
    const { words, floats } = this;
    const goal = GOALS + order * GoalWord.length;
    floats[goal + GoalWord.x] = places.length > 1 ? NaN : places[0].x;
    floats[goal + GoalWord.y] = places[0].y;
    floats[goal + GoalWord.rest] = rest;
    floats[goal + GoalWord.driftX] = driftX;
    floats[goal + GoalWord.driftY] = driftY;
    words[goal + GoalWord.ways] = ways;
    words[goal + GoalWord.places] = words.byteOffset + this.placesEnd * 4;
    words[goal + GoalWord.placeCount] = places.length;
    for (const { x, y } of places) {
      floats[this.placesEnd++] = x;
      floats[this.placesEnd++] = y;
    }
  }

  run(): void {
    const { heap, pool } = this;
    const { cell = 32, order, target } = this.options;
    const hasOwnAims = order !== undefined || target !== undefined;
    if (cell > 0) this.measureCrowding(cell, hasOwnAims ? this.options.speed : 0);
    if (hasOwnAims) heap.kernels.clearTallies(heap.lanes);
    heap.inChunks('steer', pool.count, 1024, heap.request.byteOffset);
    if (hasOwnAims) heap.kernels.mergeTallies(heap.lanes);
  }

  /** What the kernel counted of an order, if any entity has it. */
  tallyOf(order: number): Tally | undefined {
    const { heap } = this;
    const halves = (this.tallies ??= heap.view({
      type: i32,
      address: heap.local + Local.own,
      length: MAX_ORDERS * TallyWord.length * 2,
    }));
    const sum = (word: TallyWord, at = (order * TallyWord.length + word) * 2) =>
      (halves[at] >>> 0) + halves[at + 1] * 0x100000000;
    if (sum(TallyWord.given) === 0) return undefined;
    return {
      area: sum(TallyWord.area) / AREA_PARTS,
      x: sum(TallyWord.x) / AREA_PARTS,
      y: sum(TallyWord.y) / AREA_PARTS,
      arriving: sum(TallyWord.arriving),
      blocked: sum(TallyWord.blocked),
    };
  }

  private measureCrowding(cell: number, marching: number): void {
    const { heap } = this;
    const { storage, count } = this.pool;
    const address = heap.scratch + WORDS * 4;
    const tables = heap.threadPool && count > BODIES_TO_TABLE * heap.lanes ? heap.lanes : 1;
    const speeds = this.options.times?.byteOffset ?? 0;
    heap.inChunks('clearCrowding', tables, 1, address);
    heap.inChunks(
      'measureCrowding',
      count,
      tables > 1 ? 2048 : Infinity,
      storage.address,
      cell,
      marching,
      speeds,
      address,
    );
    if (tables > 1) heap.inChunks('mergeCrowding', CROWDING_BYTES, 16_384, address, tables);
  }
}
