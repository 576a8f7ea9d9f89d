// Telling the steering kernel what to do, and reading what it counted.
import { quote } from '../../config/input-error.ts';
import { f32, f64, i32, u32, u8 } from '../basics/number-types.ts';
import type { Point } from '../basics/point.ts';
import type { Profile } from '../basics/profile.ts';
import type { Entities } from '../entities/entities.ts';
import { MAX_KINDS } from '../entities/handles.ts';
import { columnOf } from '../entities/named-fields.ts';
import { readPart, type Part } from '../entities/part.ts';
import type { Pool } from '../entities/pool.ts';
import type { Heap } from '../memory/heap.ts';
import { Local } from '../memory/layout.ts';
import { lineAfter } from '../memory/regions.ts';
import type { Solids } from '../solids/solids.ts';
import { TileWord } from '../ways/layout.ts';
import type { Ways } from '../ways/ways.ts';
import { checkPost, readGait, statusOf, type CrowdGait } from './gait.ts';
import {
  AREA_PARTS,
  BLOCK_ROWS,
  CROWDING_BYTES,
  DriveWord,
  GoalWord,
  LegValue,
  MAX_ORDERS,
  MAX_PLACES,
  TallyWord,
} from './layout.ts';

export interface DriveOptions extends Omit<CrowdGait, 'team' | 'status'> {
  team?: string;
  status?: string;
  reach?: number;
  /** It is null where a call needs it and was given none. */
  order?: string | null;
  target?: string | null;
  range?: number | string;
  arrived?: string;
  post?: readonly [string, string];
  to?: readonly [string, string];
  travels?: boolean;
  flies?: boolean;
  /** With `nearest`, why a row may have no target: its search is yet to come, or there is none to find. */
  lacks?: 'search' | 'none';
  /** In this many calls each row is steered once. */
  every?: number;
}

/** What every drive of a world works with. */
export interface DriveSetting {
  heap: Heap;
  profile: Profile;
  entities: Entities;
  solids: Solids;
  ways?: Ways;
}

/** What a call found of one order. Of those at its goal: the sum of their squared radii, and of those times their way to it. */
export interface Tally {
  area: number;
  x: number;
  y: number;
  /** How many are about to arrive, and how many of those can't get on. */
  arriving: number;
  blocked: number;
  /** Of those who are there, or behind a group that has taken it: how many, how many of them try to get on, and the sum of their distances. */
  around: number;
  waiting: number;
  walk: number;
}

/** The rows that need a leg: a `Mark` for each row, and a record that `LegValue` describes. */
export interface ListedLegs {
  marks: Uint8Array;
  records: Float32Array;
}

/**
 * The scratch holds the drive's words, and from these words on the pools, the goals and their places. Then come a table of crowding
 * for each thread, and the lists for each row.
 */
const POOLS = DriveWord.length;
const GOALS = POOLS + MAX_KINDS * 2;
const PLACES = GOALS + (MAX_ORDERS + 1) * GoalWord.length;
const WORDS = lineAfter(PLACES + MAX_ORDERS * MAX_PLACES * 2);
/** A row has a leg's record, its tile's key, its crowding, a mark, and a share of its block's byte. */
const ROW_BYTES = LegValue.length * 4 + 8 + 4 + 2;
/** At most this many tiles are made between two runs of the kernel. */
const MOST_MISSING = 4096;
const paddedRows = (rows: number) => Math.ceil(rows / BLOCK_ROWS) * BLOCK_ROWS;
export const driveBytes = (lanes: number, rows: number) =>
  (WORDS + MOST_MISSING) * 4 + CROWDING_BYTES * lanes + paddedRows(rows) * ROW_BYTES;
/** A table costs about as much as this many bodies, so each thread must have more. */
const BODIES_TO_TABLE = 8192;

/** Which way goes first changes after so many seconds, in turn. The longer ones empty a long passage. */
const RIGHTS_OF_WAY = [4, 4, 4, 4, 8, 8, 16, 16];
const ROUND_SECONDS = 64;

/** The direction that has the right of way. It lies between the axes and their diagonals, so that ways along a map's lines never tie. */
function firstWayAt(seconds: number): number[] {
  let [left, sign] = [seconds % ROUND_SECONDS, 1];
  for (const length of RIGHTS_OF_WAY) if ((left -= length) >= 0) sign = -sign;
  return [0.92 * sign, 0.39 * sign];
}

/** Writes the words of a drive that say which rows it is for. */
export function writePart(heap: Heap, address: number, pool: Pool, only?: Part): void {
  const [wanted, words] = readPart(pool, only);
  heap.view({ type: f64, address, length: 1 })[0] = wanted;
  heap.view({ type: u32, address: address + DriveWord.only * 4, length: words.length }).set(words);
}

/** One call of the kernel. Entities with no order field all go to goal 0, and those whose goal is not set stand still. */
export class Drive {
  readonly address: number;
  private readonly words: Uint32Array;
  private readonly floats: Float32Array;
  private tallies?: Int32Array;
  private placesEnd = PLACES;

  constructor(
    private readonly setting: DriveSetting,
    readonly pool: Pool,
    readonly options: DriveOptions,
    /** It rises with each tick in which this call is made. */
    turn: number,
  ) {
    const { heap, entities, solids } = setting;
    const { speed, cell = 32, reach = Infinity, order, target, range = 0, post, to, firm, every = 1 } = options;
    const { clock } = entities.setting;
    const [speeds, blend] = readGait(pool, options, clock.tickRate / every);
    const column = (option: string, name: unknown, sort: Parameters<typeof columnOf>[3]) =>
      name === undefined ? [0, 0] : columnOf(pool, option, name as string, sort);
    if (typeof range !== 'string' && !(range >= 0))
      throw new RangeError(`"range" takes 0 or more pixels, or the name of a field, not ${quote(range)}.`);
    const address = (this.address = heap.scratch);
    const words = (this.words = heap.view({ type: u32, address, length: WORDS }));
    const floats = (this.floats = heap.view({ type: f32, address, length: WORDS }));
    const goals = order === undefined ? 1 : MAX_ORDERS + 1;
    words.fill(0, 0, GOALS + goals * GoalWord.length);
    for (let goal = 0; goal < goals; goal++) floats[GOALS + goal * GoalWord.length + GoalWord.rest] = Infinity;

    writePart(heap, address, pool, options.only);
    const teams = column('team', options.team, 'whole');
    const rows = paddedRows(pool.count);
    const keys = address + (WORDS + MOST_MISSING) * 4 + CROWDING_BYTES * heap.lanes;
    words.set(
      [
        ...[pool.storage.address, solids.address, address + (WORDS + MOST_MISSING) * 4, address + GOALS * 4],
        ...[address + POOLS * 4, speeds, column('target', target, 'handle')[0]],
        ...column('order', order, 'whole'),
        ...column('range', typeof range === 'string' ? range : undefined, 'number'),
        ...column('arrived', options.arrived, 'whole'),
        statusOf(pool, options.status),
        ...(solids.hasDoors ? teams : [0, 0]),
        ...(typeof firm === 'string' ? column('firm', firm, 'number') : [0, Number(Boolean(firm))]),
        ...(post ? checkPost(pool, post) : [0, 0]),
        ...(to ? checkPost(pool, to, 'to') : [0, 0]),
      ],
      DriveWord.pool,
    );
    words.set([keys + rows * 12, Number(Boolean(options.travels))], DriveWord.legs);
    words.set(
      [
        keys + rows * (ROW_BYTES - 1),
        keys,
        0,
        0,
        keys + rows * 8,
        turn % every,
        every,
        turn / every,
        Math.imul(clock.ticks / clock.tickRate, 0x7feb352d),
      ],
      DriveWord.waiting,
    );
    // At a quarter of the tick rate, an arrival is damped critically.
    const arrival = (blend * clock.tickRate) / every / 4;
    floats.set(
      [speed, blend, arrival, reach, Number(range), cell, ...firstWayAt(clock.ticks / clock.tickRate)],
      DriveWord.speed,
    );
    if (target !== undefined) entities.describePools(address + POOLS * 4);
  }

  /** A goal with `press` never rests, but for those who have no way there. */
  setGoal(
    order: number,
    places: readonly Point[],
    flow: number,
    { press = true, rest = -1, driftX = 0, driftY = 0, taken = 0 } = {},
  ): void {
    const { words, floats } = this;
    const goal = GOALS + order * GoalWord.length;
    floats[goal + GoalWord.x] = places.length > 1 ? NaN : places[0].x;
    floats[goal + GoalWord.y] = places[0].y;
    floats[goal + GoalWord.rest] = press ? -1 : rest;
    floats[goal + GoalWord.restCutOff] = rest;
    floats[goal + GoalWord.driftX] = driftX;
    floats[goal + GoalWord.driftY] = driftY;
    floats[goal + GoalWord.taken] = taken;
    if (taken > 0) words[DriveWord.isAnyTaken] = 1;
    words[goal + GoalWord.flow] = flow;
    words[goal + GoalWord.places] = words.byteOffset + this.placesEnd * 4;
    words[goal + GoalWord.placeCount] = places.length;
    for (const { x, y } of places) {
      floats[this.placesEnd++] = x;
      floats[this.placesEnd++] = y;
    }
  }

  /** Lists the rows that need a leg, if any do. `run` then goes by what the lists hold. */
  listLegs(): ListedLegs | undefined {
    const [{ heap }, { words, pool }] = [this.setting, this];
    const legs = words[DriveWord.legs];
    const marks = (words[DriveWord.marks] = legs + paddedRows(pool.count) * LegValue.length * 4);
    if (heap.inChunks('listLegs', pool.count, 2048, this.address) === 0) return void (words[DriveWord.marks] = 0);
    return {
      marks: heap.view({ type: u8, address: marks, length: pool.count }),
      records: heap.view({ type: f32, address: legs, length: pool.count * LegValue.length }),
    };
  }

  /** `others` are the further pools whose bodies its own meet. */
  run(others: readonly Pool[] = []): void {
    const [{ heap, ways, profile }, { pool, words, address }] = [this.setting, this];
    const { cell = 32, order, target, travels, only, speed } = this.options;
    // A whole kind that makes for one goal never meets itself head-on.
    const passes = order !== undefined || target !== undefined || travels || only !== undefined || others.length > 0;
    words[DriveWord.passes] = Number(passes);
    if (cell > 0) this.measureCrowding(cell, passes ? speed : 0, others);
    if (order !== undefined) heap.kernels.clearTallies(heap.lanes);
    if (ways) {
      const { table } = ways.flows;
      words.set([table.byteOffset, table.length / TileWord.length - 1, ways.networks.sectorBits], DriveWord.tiles);
    }
    while (heap.inChunks('steer', pool.count, 1024, address) > 0) {
      words[DriveWord.isRetry] = 1;
      profile.span('ways', () => this.supplyTiles(ways!));
    }
    if (order !== undefined) heap.kernels.mergeTallies(heap.lanes);
  }

  /** What the kernel counted of an order. */
  tallyOf(order: number): Tally {
    const { heap } = this.setting;
    const words = (this.tallies ??= heap.view({
      type: i32,
      address: heap.local + Local.own,
      length: MAX_ORDERS * TallyWord.length,
    }));
    const count = (word: TallyWord) => words[order * TallyWord.length + word];
    const sum = (word: TallyWord) => (count(word) >>> 0) + count(word + 1) * 0x100000000;
    return {
      area: sum(TallyWord.area) / AREA_PARTS,
      x: sum(TallyWord.x) / AREA_PARTS,
      y: sum(TallyWord.y) / AREA_PARTS,
      arriving: count(TallyWord.arriving),
      blocked: count(TallyWord.blocked),
      around: count(TallyWord.around),
      waiting: count(TallyWord.waiting),
      walk: sum(TallyWord.walk) / AREA_PARTS,
    };
  }

  private supplyTiles({ flows }: Ways): void {
    const { heap } = this.setting;
    const [room, address] = [Math.min(flows.makeRoom(BLOCK_ROWS), MOST_MISSING), this.address + WORDS * 4];
    const length = heap.kernels.listMissing(this.address, this.pool.count, room, address);
    flows.supply(heap.view({ type: i32, address, length }));
  }

  private measureCrowding(cell: number, marching: number, others: readonly Pool[]): void {
    const { heap } = this.setting;
    const address = this.words[DriveWord.crowding];
    const tables = heap.threadPool && this.pool.count > BODIES_TO_TABLE * heap.lanes ? heap.lanes : 1;
    const { times } = this.options;
    heap.inChunks('clearCrowding', tables, 1, address);
    const measure = ({ count, storage }: Pool, speed: number, speeds: number, kept: number) =>
      heap.inChunks(
        'measureCrowding',
        count,
        tables > 1 ? 2048 : Infinity,
        storage.address,
        cell,
        speed,
        speeds,
        address,
        kept,
      );
    measure(
      this.pool,
      marching,
      times?.byteOffset ?? 0,
      this.words[DriveWord.passes] && this.words[DriveWord.deposits],
    );
    for (const other of others) measure(other, marching, 0, 0);
    if (tables > 1) heap.inChunks('mergeCrowding', CROWDING_BYTES, 16_384, address, tables);
  }
}
