// The tick's thread's part in `eachRange`: it shares the ranges out if that pays, grants what helpers ask for, and carries out
// what the ranges left for later.
import { MAX_KINDS } from '../entities/handles.ts';
import type { Pool } from '../entities/pool.ts';
import type { RangeSystem } from '../rules/game.ts';
import type { Tick } from '../rules/tick.ts';
import { flatNamesOf, type VariableValues } from '../rules/variables.ts';
import { BoardWord, LaneValue, LaneWord, type JobBoard } from './job-board.ts';
import type { ThreadPool } from './thread-pool.ts';
import { carryOut } from './deferred.ts';
import { tickStateOf, sharedBy, type RangeState } from './tick-state.ts';
import { EMPTY_MY_PIPE, RangeWorker, rangesIn, Ready, teamOfTree } from './range-worker.ts';
import { CommandBuffer } from './command-buffer.ts';

/** Telling the helpers of a tick takes about half this long, so a system that took fewer milliseconds stays on one thread. */
const LEAST_MS = 0.05;

export class Ranges {
  private readonly worker: RangeWorker;
  private ready: Int32Array = new Int32Array(MAX_KINDS);
  private readonly note = new CommandBuffer();
  /** A command buffer for each lane, for each depth of calls, because a hook may run ranges while command buffers are carried out. */
  private readonly commandBuffers: CommandBuffer[][] = [];
  private depth = 0;
  /** The milliseconds of work that each system last took. */
  private readonly costs = new WeakMap<RangeSystem, number>();
  /** Each part of the helpers' shared state, and the revision that it was made from. */
  private readonly parts: Record<string, { from: unknown; part: unknown }> = {};

  constructor(private readonly tick: Tick) {
    this.worker = new RangeWorker(tick, (request) => this.grant(request));
  }

  /** A game may hand on a copy of its tick, as with another `dt` for a substep. */
  fits(given: Tick): boolean {
    const names = Object.keys(this.tick) as (keyof Tick)[];
    return names.every((name) => name === 'dt' || name === 'tick' || given[name] === this.tick[name]);
  }

  run(system: RangeSystem, given: Tick): void {
    const { worker } = this;
    const tick = Object.assign(this.tick, { dt: given.dt, tick: given.tick });
    const { world, random } = tick;
    const { guard } = world.sources;
    const pool = world.pool(system.kind);
    if (pool.count === 0) return;
    const seed = random.next() * 0x100000000;
    const { expected, note } = world.collisions.rangeQueries.begin(pool.kind, world.ticks);
    world.entities.invalidateIndexes();
    for (const kind of expected) world.collisions.gridOf(kind).updateIfStale();
    const own = (worker.deferred.commandBuffer = this.commandBufferOf(0));
    const isReady = ({ kind }: Pool) => expected.includes(kind);
    const work = () => this.runAll(system, pool, seed, world.entities.pools.filter(isReady));
    const commandBuffers = guard ? guard.runRanges(tick.variables, work) : work();
    world.entities.invalidateIndexes();
    this.depth++;
    try {
      carryOut([own, ...commandBuffers], tick, ({ kind }) => note(kind));
    } finally {
      this.depth--;
    }
  }

  /** Returns the helpers' command buffers. */
  private runAll(system: RangeSystem, pool: Pool, seed: number, indexed: Pool[]): CommandBuffer[] {
    const { worker, costs } = this;
    const { heap, game, guard } = this.tick.world.sources;
    const { threadPool } = heap;
    const ranges = rangesIn(pool.count);
    const task = game.ranges.indexOf(system);
    const board =
      threadPool && task >= 0 && (costs.get(system) ?? Infinity) > LEAST_MS ? this.publish(threadPool) : undefined;
    this.ready = board?.words.subarray(BoardWord.ready, BoardWord.ready + MAX_KINDS) ?? this.ready;
    this.ready.fill(Ready.nothing);
    for (const { id } of indexed) this.ready[id] = Ready.grid;
    worker.enter(this.ready);
    try {
      const check = guard?.rangeCheck(system.run, this.tick.world.entities.pools);
      if (check) this.tick.profile.span('range check', () => worker.lend(system, pool, seed, check));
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

  /** Tells the helpers of this moment. Returns nothing if they can't be told, and must sit this one out. */
  private publish(threadPool: ThreadPool): JobBoard | undefined {
    const { tick, note } = this;
    const { world } = tick;
    const { game, heap, config, sprites } = world.sources;
    const [board, { arrays }] = [threadPool.board!, threadPool.sharedMemory!];
    if (tick.config !== config.tree) return undefined;
    const values = flatNamesOf(game.variables).map((name) => (tick.variables as VariableValues)[name]);
    if (values.some((value) => typeof value === 'object' && !arrays.includes(value as never))) return undefined;
    note.clear();
    note.write(tickStateOf(tick, arrays));
    if (note.length > board.lanes[0].commandBuffer.length) return undefined;
    board.lanes[0].commandBuffer.set(note.values.subarray(0, note.length));
    const { strings } = world.entities.setting;
    const features = sharedBy(world, 'message').map(({ key, shared, state }) => [
      key,
      this.part(key, shared.revision!(state), () => shared.read(state)),
    ]);
    threadPool.publish({
      world: this.part('world', heap.sharedState, () => {
        const { scene, look, kindIds, firstGeneration } = world.plan;
        const plan = { scene: { ...scene, entities: [] }, look, kindIds, firstGeneration };
        return { heap: heap.sharedState!, manifest: sprites.manifest, plan };
      }),
      config: this.part('config', config.revision, () => config.checkpoint()),
      strings: this.part('strings', strings.revision, () => strings.checkpoint()),
      ...(Object.fromEntries(features) as object),
      arrays,
    } satisfies RangeState);
    return board;
  }

  private part<Name extends keyof RangeState>(
    name: Name,
    from: unknown,
    make: () => RangeState[Name],
  ): RangeState[Name] {
    if (this.parts[name]?.from !== from) this.parts[name] = { from, part: make() };
    return this.parts[name].part as RangeState[Name];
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

  /** A kind gets one tree in a job, because other threads may be reading it. */
  private grant(request: number): void {
    const { collisions, entities } = this.tick.world;
    const [id, wanted] = [request % MAX_KINDS, Math.floor(request / MAX_KINDS)];
    const pool = entities.pools.find((each) => each.id === id)!;
    if (this.ready[id] >= Math.min(wanted, Ready.tree)) return;
    if (wanted === Ready.grid) collisions.gridOf(pool.kind).update(false);
    else collisions.queriesOf(pool.kind).buildTree(teamOfTree(pool, wanted));
    Atomics.store(this.ready, id, wanted);
  }
}
