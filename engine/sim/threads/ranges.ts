// The tick's thread's part in `eachRange`: it shares the ranges out if that pays, grants what helpers wish for, and carries out
// what the ranges left for later.
import { MAX_KINDS } from '../entities/handles.ts';
import type { Pool } from '../entities/pool.ts';
import type { RangeSystem } from '../rules/game.ts';
import type { Tick } from '../rules/tick.ts';
import { flatNamesOf, type VariableValues } from '../rules/variables.ts';
import { BoardWord, LaneValue, LaneWord, type Board } from './board.ts';
import type { Crew } from './crew.ts';
import { carryOut } from './deferred.ts';
import { momentOf, sharedBy, type RangeBriefing } from './moment.ts';
import { EMPTY_MY_PIPE, RangeWorker, rangesIn, Ready, teamOfTree } from './range-worker.ts';
import { Tape } from './tape.ts';

/** Telling the helpers of a tick takes about half this long, so a system that took fewer milliseconds stays on one thread. */
const LEAST_MS = 0.05;

export class Ranges {
  private readonly worker: RangeWorker;
  private ready: Int32Array = new Int32Array(MAX_KINDS);
  private readonly note = new Tape();
  /** A tape for each lane, for each depth of calls, because a hook may run ranges while tapes are carried out. */
  private readonly tapes: Tape[][] = [];
  private depth = 0;
  /** The milliseconds of work that each system last took. */
  private readonly costs = new WeakMap<RangeSystem, number>();
  /** Each part of the helpers' briefing, and the revision that it was made from. */
  private readonly parts: Record<string, { from: unknown; part: unknown }> = {};

  constructor(private readonly tick: Tick) {
    this.worker = new RangeWorker(tick, (wish) => this.grant(wish));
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
    const own = (worker.deferred.tape = this.tapeOf(0));
    const isReady = ({ kind }: Pool) => expected.includes(kind);
    const work = () => this.runAll(system, pool, seed, world.entities.pools.filter(isReady));
    const tapes = guard ? guard.runRanges(tick.variables, work) : work();
    world.entities.invalidateIndexes();
    this.depth++;
    try {
      carryOut([own, ...tapes], tick, ({ kind }) => note(kind));
    } finally {
      this.depth--;
    }
  }

  /** Returns the helpers' tapes. */
  private runAll(system: RangeSystem, pool: Pool, seed: number, indexed: Pool[]): Tape[] {
    const { worker, costs } = this;
    const { heap, game, guard } = this.tick.world.sources;
    const { crew } = heap;
    const ranges = rangesIn(pool.count);
    const task = game.ranges.indexOf(system);
    const board = crew && task >= 0 && (costs.get(system) ?? Infinity) > LEAST_MS ? this.brief(crew) : undefined;
    this.ready = board?.words.subarray(BoardWord.ready, BoardWord.ready + MAX_KINDS) ?? this.ready;
    this.ready.fill(Ready.nothing);
    for (const { id } of indexed) this.ready[id] = Ready.grid;
    worker.enter(this.ready);
    try {
      const check = guard?.rangeCheck(system.run, this.tick.world.entities.pools);
      if (check) this.tick.profile.span('range check', () => worker.lend(system, pool, seed, check));
      const start = crew?.platform.now() ?? 0;
      if (!board) {
        for (let range = 0; range < ranges && worker.run(system, pool, range, seed); range++);
        if (crew) costs.set(system, crew.platform.now() - start);
        return [];
      }
      const tapes = board.lanes.slice(1).map((_, index) => this.tapeOf(index + 1));
      for (const tape of tapes) tape.clear();
      const serve = () => this.serve(board);
      const work = (first: number, end: number) => {
        for (let range = first; range < end && worker.run(system, pool, range, seed); range++) serve();
      };
      crew!.run(-1 - task, [seed], ranges, 1, work, serve);
      costs.set(
        system,
        board.lanes.reduce((sum, { values }) => sum + values[LaneValue.busy], 0),
      );
      for (let lane = 1; lane < board.lanes.length; lane++) this.emptyPipe(board, lane);
      return tapes;
    } finally {
      worker.leave();
    }
  }

  /** Tells the helpers of this moment. Returns nothing if they can't be told, and must sit this one out. */
  private brief(crew: Crew): Board | undefined {
    const { tick, note } = this;
    const { world } = tick;
    const { game, heap, config, sprites } = world.sources;
    const [board, { arrays }] = [crew.board!, crew.loan!];
    if (tick.config !== config.tree) return undefined;
    const values = flatNamesOf(game.variables).map((name) => (tick.variables as VariableValues)[name]);
    if (values.some((value) => typeof value === 'object' && !arrays.includes(value as never))) return undefined;
    note.clear();
    note.write(momentOf(tick, arrays));
    if (note.length > board.lanes[0].tape.length) return undefined;
    board.lanes[0].tape.set(note.values.subarray(0, note.length));
    const { lexicon } = world.entities.setting;
    const features = sharedBy(world, 'message').map(({ key, shared, state }) => [
      key,
      this.part(key, shared.revision!(state), () => shared.read(state)),
    ]);
    crew.brief({
      world: this.part('world', heap.briefing, () => {
        const { scene, look, kindIds, firstGeneration } = world.plan;
        const plan = { scene: { ...scene, entities: [] }, look, kindIds, firstGeneration };
        return { heap: heap.briefing!, manifest: sprites.manifest, plan };
      }),
      config: this.part('config', config.revision, () => config.checkpoint()),
      lexicon: this.part('lexicon', lexicon.revision, () => lexicon.checkpoint()),
      ...(Object.fromEntries(features) as object),
      arrays,
    } satisfies RangeBriefing);
    return board;
  }

  private part<Name extends keyof RangeBriefing>(
    name: Name,
    from: unknown,
    make: () => RangeBriefing[Name],
  ): RangeBriefing[Name] {
    if (this.parts[name]?.from !== from) this.parts[name] = { from, part: make() };
    return this.parts[name].part as RangeBriefing[Name];
  }

  private serve(board: Board): void {
    for (let lane = 1; lane < board.lanes.length; lane++) {
      const { words } = board.lanes[lane];
      const wish = Atomics.load(words, LaneWord.wish);
      if (wish === 0) continue;
      if (wish === EMPTY_MY_PIPE) this.emptyPipe(board, lane);
      else this.grant(wish);
      Atomics.store(words, LaneWord.wish, 0);
      Atomics.notify(words, LaneWord.wish);
    }
  }

  private tapeOf(lane: number): Tape {
    return ((this.tapes[this.depth] ??= [])[lane] ??= new Tape());
  }

  private emptyPipe({ lanes }: Board, lane: number): void {
    const { words, tape } = lanes[lane];
    if (words[LaneWord.piped] > 0) this.tapeOf(lane).append(tape.subarray(0, words[LaneWord.piped]));
    words[LaneWord.piped] = 0;
  }

  /** A kind gets one tree in a job, because other threads may be reading it. */
  private grant(wish: number): void {
    const { collisions, entities } = this.tick.world;
    const [id, wanted] = [wish % MAX_KINDS, Math.floor(wish / MAX_KINDS)];
    const pool = entities.pools.find((each) => each.id === id)!;
    if (this.ready[id] >= Math.min(wanted, Ready.tree)) return;
    if (wanted === Ready.grid) collisions.gridOf(pool.kind).update(false);
    else collisions.queriesOf(pool.kind).buildTree(teamOfTree(pool, wanted));
    Atomics.store(this.ready, id, wanted);
  }
}
