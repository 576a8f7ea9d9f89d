// Runs ranges on one thread, which is the tick's own or a helper. Both go the same way, so that both give the same.
import type { RangeIndexes } from '../collision/point-queries.ts';
import { MAX_KINDS } from '../entities/handles.ts';
import type { Pool } from '../entities/pool.ts';
import type { RangeSystem } from '../rules/game.ts';
import type { RangeJob } from '../rules/guard.ts';
import { Random } from '../rules/random.ts';
import type { Tick } from '../rules/tick.ts';
import { Deferred } from './deferred.ts';
import { createRangeTick } from './range-tick.ts';

/** A range has at most this many rows. A small kind is cut into this many too, so that a mistake shows before a scene is large. */
const [MOST_ROWS, LEAST_RANGES] = [512, 8];

const rowsInRange = (count: number) => Math.min(Math.ceil(count / LEAST_RANGES), MOST_ROWS);
export const rangesIn = (count: number) => Math.ceil(count / rowsInRange(count));

/** What is ready for a kind's point queries, and what a thread asks for. A tree is this or more: see `treeFor`. */
export enum Ready {
  nothing,
  grid,
  tree,
}

const treeFor = ({ kind }: Pool, team?: string) => Ready.tree + Object.keys(kind.fields).indexOf(team!) + 1;
export const teamOfTree = ({ kind }: Pool, ready: number): string | undefined =>
  Object.keys(kind.fields)[ready - Ready.tree - 1];

/** A request is for a kind's id and what should be ready for it. Request 1 is none of those. */
const requestFor = (pool: Pool, ready: number) => ready * MAX_KINDS + pool.id;
export const EMPTY_MY_PIPE = 1;

export class RangeWorker implements RangeIndexes {
  readonly deferred: Deferred;
  /** The pool that was last queried, and what was ready for it. */
  private known: { pool?: Pool; ready: number } = { ready: 0 };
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

  /** `ready` has a word for each kind's id. */
  enter(ready: Int32Array): void {
    const { world, players, dt, tick } = this.tick;
    this.ready = ready;
    this.deferred.commandBuffer.clear();
    Object.assign(this.rangeTick, { dt, tick });
    for (const pool of world.entities.pools) pool.deferral = this.deferred;
    world.collisions.useIndexes(this);
    for (const input of players.inputs) input.isShared = true;
  }

  leave(): void {
    const { world, players } = this.tick;
    for (const pool of world.entities.pools) pool.deferral = undefined;
    world.collisions.useIndexes(undefined);
    for (const input of players.inputs) input.isShared = false;
  }

  /** Returns whether it went well. */
  run({ run }: RangeSystem, pool: Pool, range: number, seed: number): boolean {
    const { deferred } = this;
    const rows = rowsInRange(pool.count);
    const end = Math.min((range + 1) * rows, pool.count);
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
  lend(system: RangeSystem, own: Pool, seed: number, check: (job: RangeJob) => void): void {
    const { commandBuffer } = this.deferred;
    const queried = new Set<string>();
    this.onQuery = (pool, team) => {
      if (pool !== own) return;
      if (queried.size === 0) for (const field of own.storage.bodyFields) queried.add(field);
      if (team !== undefined) queried.add(team);
    };
    const run = (range: number) => {
      commandBuffer.clear();
      return this.run(system, own, range, seed) ? commandBuffer.values.subarray(0, commandBuffer.length) : undefined;
    };
    try {
      check({ own, ranges: rangesIn(own.count), rows: rowsInRange(own.count), queried, run });
    } finally {
      this.onQuery = undefined;
      commandBuffer.clear();
    }
  }

  needGrid(pool: Pool, team?: string): void {
    const { known } = this;
    this.onQuery?.(pool, team);
    if (known.pool === pool) return;
    if (Atomics.load(this.ready, pool.id) === Ready.nothing) this.request(requestFor(pool, Ready.grid));
    this.deferred.noteQuery(pool);
    [known.pool, known.ready] = [pool, Atomics.load(this.ready, pool.id)];
  }

  hasTree(pool: Pool, team?: string): boolean {
    const { ready } = this.known;
    return ready >= Ready.tree && (team === undefined || ready === treeFor(pool, team));
  }

  needTree(pool: Pool, team?: string): void {
    if (this.known.ready < Ready.tree) this.request(requestFor(pool, treeFor(pool, team)));
    this.known.pool = undefined;
  }
}
