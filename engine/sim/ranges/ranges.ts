// The tick's thread's part in `eachRange`: it shares the ranges out if that pays, grants what helpers ask for, and carries out
// what the ranges left for later.
import type { Column } from '../basics/number-types.ts';
import { MAX_KINDS } from '../entities/handles.ts';
import type { Pool } from '../entities/pool.ts';
import type { RangeSystem } from '../game/game.ts';
import type { Tick } from '../game/tick.ts';
import { BoardWord, LaneValue, LaneWord, type JobBoard } from '../threads/job-board.ts';
import { carryOut } from './deferred.ts';
import { Publisher } from './publisher.ts';
import { EMPTY_MY_PIPE, RangeWorker, rangesIn, Ready, readyWordOf, teamOfTree } from './range-worker.ts';
import { CommandBuffer } from './command-buffer.ts';

/** Telling the helpers of a tick takes about half this long, so a system that took fewer milliseconds stays on one thread. */
const LEAST_MS = 0.05;

/** Some work in parts that may run at the same time. */
export interface Parts {
  count: number;
  /** All that the parts write, which lies in regions of features. In development, a check runs them in two orders and compares these. */
  written: readonly Column[];
}

export class Ranges {
  private readonly worker: RangeWorker;
  private ready: Int32Array = new Int32Array(BoardWord.open - BoardWord.ready);
  /** A command buffer for each lane, for each depth of calls, because a hook may run ranges while command buffers are carried out. */
  private readonly commandBuffers: CommandBuffer[][] = [];
  private depth = 0;
  /** The milliseconds of work that each system last took. */
  private readonly costs = new WeakMap<RangeSystem, number>();
  private readonly publisher = new Publisher();

  constructor(private readonly tick: Tick) {
    this.worker = new RangeWorker(tick, (request) => this.grant(request));
  }

  /** A game may hand on a copy of its tick, as with another `dt` for a substep. */
  fits(given: Tick): boolean {
    const names = Object.keys(this.tick) as (keyof Tick)[];
    return names.every((name) => name === 'dt' || name === 'tick' || given[name] === this.tick[name]);
  }

  run(system: RangeSystem, given: Tick, parts?: Parts): void {
    const { worker } = this;
    const tick = Object.assign(this.tick, { dt: given.dt, tick: given.tick });
    const { world, random } = tick;
    const { guard } = world.sources;
    const pool = system.kind && world.pool(system.kind);
    if ((pool ?? parts!).count === 0) return;
    const seed = random.next() * 0x100000000;
    const { expected, note } = world.indexes.rangeQueries.begin(pool?.kind ?? { name: '' }, world.ticks);
    world.entities.invalidateIndexes();
    for (const kind of expected) world.indexes.queriesOf(kind).grid.updateIfStale();
    const own = (worker.deferred.commandBuffer = this.commandBufferOf(0));
    const isReady = ({ kind }: Pool) => expected.includes(kind);
    const work = () => this.runAll(system, pool, seed, world.entities.pools.filter(isReady), parts);
    const commandBuffers = guard ? guard.runRanges(tick.variables, work) : work();
    world.entities.invalidateIndexes();
    if (pool?.still) pool.moved();
    this.depth++;
    try {
      carryOut([own, ...commandBuffers], tick, ({ kind }) => note(kind));
    } finally {
      this.depth--;
    }
  }

  /** Returns the helpers' command buffers. */
  private runAll(
    system: RangeSystem,
    pool: Pool | undefined,
    seed: number,
    indexed: Pool[],
    parts?: Parts,
  ): CommandBuffer[] {
    const { worker, costs } = this;
    const { heap, game, guard } = this.tick.world.sources;
    const { threadPool } = heap;
    const ranges = parts?.count ?? rangesIn(pool!.count);
    const task = game.ranges.indexOf(system);
    if (threadPool && task < 0) this.tick.profile.count('calls of unlisted ranges');
    const board =
      threadPool && task >= 0 && (costs.get(system) ?? Infinity) > LEAST_MS
        ? this.publisher.publish(this.tick, threadPool)
        : undefined;
    this.ready = board?.words.subarray(BoardWord.ready, BoardWord.open) ?? this.ready;
    this.ready.fill(Ready.nothing);
    for (const each of indexed) this.ready[readyWordOf(each)] = Ready.grid;
    worker.enter(this.ready);
    try {
      const check = !system.isTrusted && guard?.rangeCheck(system.run, this.tick.world.entities.pools);
      if (check)
        this.tick.profile.span('range check', () => worker.lend(system, pool, seed, check, ranges, parts?.written));
      const start = threadPool?.platform.now() ?? 0;
      if (!board) {
        for (let range = 0; range < ranges && worker.run(system, pool, range, seed); range++);
        if (threadPool) costs.set(system, threadPool.platform.now() - start);
        return [];
      }
      const commandBuffers = board.lanes.slice(1).map((_, index) => this.commandBufferOf(index + 1));
      for (const commandBuffer of commandBuffers) commandBuffer.clear();
      const serve = () => this.serve(board);
      const work = (first: number, end: number) => {
        for (let range = first; range < end && worker.run(system, pool, range, seed); range++) serve();
      };
      threadPool!.run(-1 - task, [seed], ranges, 1, work, serve);
      costs.set(
        system,
        board.lanes.reduce((sum, { values }) => sum + values[LaneValue.busy], 0),
      );
      for (let lane = 1; lane < board.lanes.length; lane++) this.emptyPipe(board, lane);
      return commandBuffers;
    } finally {
      worker.leave();
    }
  }

  private serve(board: JobBoard): void {
    for (let lane = 1; lane < board.lanes.length; lane++) {
      const { words } = board.lanes[lane];
      const request = Atomics.load(words, LaneWord.request);
      if (request === 0) continue;
      if (request === EMPTY_MY_PIPE) this.emptyPipe(board, lane);
      else this.grant(request);
      Atomics.store(words, LaneWord.request, 0);
      Atomics.notify(words, LaneWord.request);
    }
  }

  private commandBufferOf(lane: number): CommandBuffer {
    return ((this.commandBuffers[this.depth] ??= [])[lane] ??= new CommandBuffer());
  }

  private emptyPipe({ lanes }: JobBoard, lane: number): void {
    const { words, commandBuffer } = lanes[lane];
    if (words[LaneWord.piped] > 0) this.commandBufferOf(lane).append(commandBuffer.subarray(0, words[LaneWord.piped]));
    words[LaneWord.piped] = 0;
  }

  /** No tree is replaced within a job, because other threads may be reading it. */
  private grant(request: number): void {
    const { indexes, entities } = this.tick.world;
    const [id, wanted] = [request % MAX_KINDS, Math.floor(request / MAX_KINDS)];
    const pool = entities.pools.find((each) => each.id === id)!;
    const queries = indexes.queriesOf(pool.kind);
    const words = this.ready.subarray(readyWordOf(pool), readyWordOf(pool) + 1 + queries.mostTrees);
    const free = words.indexOf(Ready.nothing);
    if (free < 0 || words.includes(wanted)) return;
    if (wanted === Ready.grid) queries.grid.update(false);
    else queries.buildTree(free - 1, teamOfTree(pool, wanted));
    Atomics.store(words, free, wanted);
  }
}
