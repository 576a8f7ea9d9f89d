// A helper thread's picture of the game. It has a world of its own whose pools lie in the tick's heap, and is told the rest.
import { LiveConfig } from '../../config/live-config.ts';
import { listSettings } from '../../config/schema.ts';
import { Sprites } from '../drawing/sprites.ts';
import { Effects } from '../effects/effects.ts';
import { MAX_KINDS } from '../entities/handles.ts';
import { Lexicon } from '../entities/lexicon.ts';
import { Heap } from '../memory/heap.ts';
import type { Game, RangeMirror, RangeSystem } from '../rules/game.ts';
import { Players } from '../rules/players.ts';
import { Profile } from '../rules/profile.ts';
import { Random } from '../rules/random.ts';
import { States } from '../rules/states.ts';
import type { Tick } from '../rules/tick.ts';
import { World } from '../world.ts';
import { Board, BoardWord, JobValue, LaneWord, type Work } from './board.ts';
import { followMoment, sharedBy, type momentOf, type RangeBriefing } from './moment.ts';
import { EMPTY_MY_PIPE, RangeWorker } from './range-worker.ts';
import { Tape } from './tape.ts';

export class Mirror implements RangeMirror {
  private readonly config: LiveConfig;
  private readonly note = new Tape();
  private readonly ready: Int32Array;
  private briefing!: RangeBriefing;
  private tick!: Tick;
  private worker!: RangeWorker;

  constructor(
    private readonly game: Game,
    private readonly board: Board,
    private readonly lane: number,
  ) {
    this.config = new LiveConfig(listSettings(game.config), {});
    this.note.values = board.lanes[0].tape;
    this.ready = board.words.subarray(BoardWord.ready, BoardWord.ready + MAX_KINDS);
  }

  follow(all: object, news: Partial<RangeBriefing>): void {
    const briefing = (this.briefing = all as RangeBriefing);
    const changed = news.world ? briefing : news;
    const { config, lexicon } = changed;
    if (config) this.config.restore(config);
    if (news.world) this.buildWorld(news.world);
    const { world } = this.tick;
    if (config) world.followConfig();
    if (lexicon) world.entities.setting.lexicon.restore(lexicon);
    for (const { key, shared, state } of sharedBy(world, 'message'))
      if (key in changed) shared.write(state, changed[key]);
  }

  begin(system: RangeSystem): Work {
    const { note, tick, worker, board } = this;
    note.at = 0;
    followMoment(tick, note.read() as ReturnType<typeof momentOf>, this.briefing.arrays);
    worker.enter(this.ready);
    const [pool, seed] = [tick.world.pool(system.kind), board.job[JobValue.arguments]];
    return (first, end) => {
      for (let range = first; range < end && worker.run(system, pool, range, seed); range++);
      this.send(worker.deferred.tape);
    };
  }

  private buildWorld({ heap: owners, manifest, plan }: RangeBriefing['world']): void {
    const { game, config, lane } = this;
    const [heap, sprites] = [new Heap({ ...owners, lane }), new Sprites(manifest, game.tickRate)];
    const sources = {
      game,
      heap,
      config,
      sprites,
      lexicon: new Lexicon(),
      random: new Random(0),
      profile: new Profile(),
    };
    const world = new World(sources, { ...plan, capacityOf: () => 0 });
    const [players, states] = [
      new Players(Object.keys(game.actions), game.players),
      new States(Object.keys(game.states)),
    ];
    const effects = new Effects([], () => world.camera);
    this.tick = {
      world,
      input: players.together,
      players,
      states,
      effects,
      config: config.tree,
      variables: { ...game.variables },
    } as unknown as Tick;
    this.worker = new RangeWorker(this.tick, (wish) => this.wish(wish));
  }

  /** Moves a tape's values into the pipe, which the tick's thread empties when it is full. */
  private send(tape: Tape): void {
    const { words, tape: pipe } = this.board.lanes[this.lane];
    for (let sent = 0; sent < tape.length;) {
      if (words[LaneWord.piped] === pipe.length) this.wish(EMPTY_MY_PIPE);
      const count = Math.min(tape.length - sent, pipe.length - words[LaneWord.piped]);
      pipe.set(tape.values.subarray(sent, (sent += count)), words[LaneWord.piped]);
      words[LaneWord.piped] += count;
    }
    tape.clear();
  }

  private wish(wish: number): void {
    const { words } = this.board.lanes[this.lane];
    Atomics.store(words, LaneWord.wish, wish);
    this.board.ring();
    Board.waitWhile(words, LaneWord.wish, wish, Infinity);
  }
}
