// Runs ranges on one thread, which is the tick's own or a helper. Both go the same way, so that both give the same.
import { MOST_TREES, type RangeIndexes } from '../features/indexes.ts';
import type { Column } from '../basics/number-types.ts';
import { MAX_KINDS } from '../entities/handles.ts';
import type { Pool } from '../entities/pool.ts';
import type { RangeSystem } from '../game/game.ts';
import type { RangeJob } from '../features/guard.ts';
import { Random } from '../basics/random.ts';
import type { Tick } from '../game/tick.ts';
import { Deferred } from './deferred.ts';
import { createRangeTick } from './range-tick.ts';

/** A range has at most this many rows. A small kind is cut into this many too, so that a mistake shows before a scene is large. */
const [MOST_ROWS, LEAST_RANGES] = [512, 8];

const rowsInRange = (count: number) => Math.min(Math.ceil(count / LEAST_RANGES), MOST_ROWS);
export const rangesIn = (count: number) => Math.ceil(count / rowsInRange(count));

/** What a thread asks for. A tree is this or more: see `treeFor`. */
export enum Ready {
  nothing,
  grid,
  tree,
}

const treeFor = ({ kind }: Pool, team?: string) => Ready.tree + Object.keys(kind.fields).indexOf(team!) + 1;
export const teamOfTree = ({ kind }: Pool, ready: number): string | undefined =>
  Object.keys(kind.fields)[ready - Ready.tree - 1];

/** The word that says whether a kind's grid is ready. One for each of its trees follows. */
export const readyWordOf = ({ id }: Pool) => id * (1 + MOST_TREES);

/** A request is for a kind's id and what should be ready for it. Request 1 is none of those. */
const requestFor = (pool: Pool, ready: number) => ready * MAX_KINDS + pool.id;
export const EMPTY_MY_PIPE = 1;

export class RangeWorker implements RangeIndexes {
  readonly deferred: Deferred;
  /** The pool that was last queried, and the teams of the trees that were ready for it. */
  private readonly known: { pool?: Pool; teams: (string | undefined)[] } = { teams: [] };
  private onQuery?: (pool: Pool, team?: string) => void;
  private readonly random = new Random(0);
  private readonly rangeTick: Tick;
  private ready!: Int32Array;

  /** `request` returns once the tick's thread has granted it. */
  constructor(
    private readonly tick: Tick,
    private readonly request: (request: number) => void,
  ) {
    this.deferred = new Deferred(tick.world.entities.pools, tick.world.sources.heap);
    this.rangeTick = createRangeTick(tick, this.deferred, this.random);
  }

  enter(ready: Int32Array): void {
    const { world, players, dt, tick } = this.tick;
    this.ready = ready;
    this.deferred.commandBuffer.clear();
    Object.assign(this.rangeTick, { dt, tick });
    for (const pool of world.entities.pools) pool.deferral = this.deferred;
    world.indexes.useIndexes(this);
    for (const input of players.inputs) input.isShared = true;
  }

  leave(): void {
    const { world, players } = this.tick;
    for (const pool of world.entities.pools) pool.deferral = undefined;
    world.indexes.useIndexes(undefined);
    for (const input of players.inputs) input.isShared = false;
  }

  /** Returns whether it went well. */
  run({ run }: RangeSystem, pool: Pool | undefined, range: number, seed: number): boolean {
    const { deferred } = this;
    const rows = pool ? rowsInRange(pool.count) : 1;
    const end = Math.min((range + 1) * rows, pool?.count ?? Infinity);
    deferred.begin(range, pool, range * rows, end);
    this.known.pool = undefined;
    this.random.startStream(seed, range);
    try {
      if ((run(this.rangeTick, range * rows, end) as unknown) instanceof Promise)
        throw new Error('it is async, so the rest of it would run outside the tick.');
      deferred.finish();
      return true;
    } catch (error) {
      deferred.fail(error);
      return false;
    }
  }

  /** Lets a check run the ranges. Nothing that they leave for later is kept. */
  lend(
    system: RangeSystem,
    own: Pool | undefined,
    seed: number,
    check: (job: RangeJob) => void,
    ranges: number,
    written: readonly Column[] = [],
  ): void {
    const { commandBuffer } = this.deferred;
    const queried = new Set<string>();
    this.onQuery = (pool, team) => {
      if (pool !== own) return;
      if (queried.size === 0) for (const field of pool.storage.bodyFields) queried.add(field);
      if (team !== undefined) queried.add(team);
    };
    const run = (range: number) => {
      commandBuffer.clear();
      return this.run(system, own, range, seed) ? commandBuffer.values.subarray(0, commandBuffer.length) : undefined;
    };
    try {
      const faces = [...this.tick.world.features].flatMap(([{ name, forRanges }, state]) =>
        Object.entries(forRanges?.(state) ?? {}).map(([key, values]) => [`${name}.${key}`, values] as const),
      );
      const readOnly = new Map(
        faces.filter(([, values]) => ArrayBuffer.isView(values) && !written.includes(values as Column)),
      );
      check({ own, ranges, rows: own ? rowsInRange(own.count) : 1, queried, written, readOnly, run });
    } finally {
      this.onQuery = undefined;
      commandBuffer.clear();
    }
  }

  needGrid(pool: Pool, team?: string): void {
    const { known } = this;
    this.onQuery?.(pool, team);
    if (known.pool === pool) return;
    const word = readyWordOf(pool);
    if (Atomics.load(this.ready, word) === Ready.nothing) this.request(requestFor(pool, Ready.grid));
    this.deferred.noteQuery(pool);
    known.pool = pool;
    if (known.teams.length > 0) known.teams = [];
    for (let tree = 1, ready; tree <= MOST_TREES && (ready = Atomics.load(this.ready, word + tree)); tree++)
      known.teams.push(teamOfTree(pool, ready));
  }

  treeTeams(): readonly (string | undefined)[] {
    return this.known.teams;
  }

  needTree(pool: Pool, team?: string): void {
    this.request(requestFor(pool, treeFor(pool, team)));
    this.known.pool = undefined;
  }
}
