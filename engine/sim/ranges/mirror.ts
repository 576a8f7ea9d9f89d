// A helper thread's picture of the game. It has a world of its own whose pools lie in the tick's heap, and is told the rest.
import { LiveConfig } from '../../config/live-config.ts';
import { listSettings } from '../../config/schema.ts';
import { Sprites } from '../entities/sprites.ts';
import { Effects } from '../effects/effects.ts';
import { StringTable } from '../entities/string-table.ts';
import { Heap } from '../memory/heap.ts';
import type { Game, RangeMirror, RangeSystem } from '../game/game.ts';
import { Players } from '../rules/players.ts';
import { Profile } from '../basics/profile.ts';
import { Random } from '../basics/random.ts';
import { States } from '../rules/states.ts';
import type { Tick } from '../game/tick.ts';
import { World } from '../world.ts';
import { JobBoard, BoardWord, JobValue, LaneValue, LaneWord, type Work } from '../threads/job-board.ts';
import { followTickState, sharedBy, type tickStateOf, type RangeState } from './tick-state.ts';
import { EMPTY_MY_PIPE, RangeWorker } from './range-worker.ts';
import { readLog } from './change-log.ts';
import { CommandBuffer } from './command-buffer.ts';

export class Mirror implements RangeMirror {
  private readonly config: LiveConfig;
  private readonly note = new CommandBuffer();
  private readonly ready: Int32Array;
  private sharedState!: RangeState;
  private tick!: Tick;
  private worker!: RangeWorker;

  constructor(
    private readonly game: Game,
    private readonly board: JobBoard,
    private readonly lane: number,
  ) {
    this.config = new LiveConfig(listSettings(game.config), {});
    this.note.values = board.lanes[0].commandBuffer;
    this.ready = board.words.subarray(BoardWord.ready, BoardWord.open);
  }

  follow(all: object, news: Partial<RangeState>): void {
    const sharedState = (this.sharedState = all as RangeState);
    const changed = news.world ? sharedState : news;
    const { config } = changed;
    if (config) this.config.restore(config);
    if (news.world) this.buildWorld(news.world);
    const { world } = this.tick;
    if (config) world.followConfig();
    for (const { key, shared, state } of sharedBy(world, 'message'))
      if (key in changed) shared.write(state, changed[key]!.value);
  }

  begin(system: RangeSystem): Work {
    const { note, tick, worker, board } = this;
    note.at = 0;
    this.catchUp(note.readNumber());
    followTickState(tick, note.read() as ReturnType<typeof tickStateOf>, this.sharedState.arrays);
    worker.enter(this.ready);
    const [pool, seed] = [system.kind && tick.world.pool(system.kind), board.job[JobValue.arguments]];
    return (first, end) => {
      for (let range = first; range < end && worker.run(system, pool, range, seed); range++);
      this.send(worker.deferred.commandBuffer);
    };
  }

  /** Applies the changes that were logged before `end`. */
  private catchUp(end: number): void {
    const { sharedState } = this;
    const { values } = this.board.lanes[this.lane];
    const first = Math.max(values[LaneValue.logRead], sharedState.log.start);
    if (first === end) return;
    const features = sharedBy(this.tick.world, 'message');
    readLog(sharedState.log.ring, first, end, (key, changes, place) => {
      const feature = features.find((each) => each.key === key)!;
      if (place >= sharedState[feature.key].since) feature.shared.changes!.apply(feature.state, changes);
    });
    values[LaneValue.logRead] = end;
  }

  private buildWorld({ heap: owners, manifest, plan }: RangeState['world']): void {
    const { game, config, lane } = this;
    const [heap, sprites] = [new Heap({ ...owners, lane }), new Sprites(manifest, game.tickRate)];
    const sources = {
      game,
      heap,
      config,
      sprites,
      strings: new StringTable(),
      random: new Random(0),
      profile: new Profile(),
    };
    const world = new World(sources, { ...plan, capacityOf: () => 0 });
    const [players, states] = [
      new Players(Object.keys(game.actions), game.players),
      new States(Object.keys(game.states)),
    ];
    const effects = new Effects([], () => world.viewpoint.sight);
    this.tick = {
      world,
      input: players.together,
      players,
      states,
      effects,
      config: config.tree,
      variables: { ...game.variables },
    } as unknown as Tick;
    this.worker = new RangeWorker(this.tick, (request) => this.request(request));
  }

  /** Moves a command buffer's values into the pipe, which the tick's thread empties when it is full. */
  private send(commandBuffer: CommandBuffer): void {
    const { words, commandBuffer: pipe } = this.board.lanes[this.lane];
    for (let sent = 0; sent < commandBuffer.length;) {
      if (words[LaneWord.piped] === pipe.length) this.request(EMPTY_MY_PIPE);
      const count = Math.min(commandBuffer.length - sent, pipe.length - words[LaneWord.piped]);
      pipe.set(commandBuffer.values.subarray(sent, (sent += count)), words[LaneWord.piped]);
      words[LaneWord.piped] += count;
    }
    commandBuffer.clear();
  }

  private request(request: number): void {
    const { words } = this.board.lanes[this.lane];
    Atomics.store(words, LaneWord.request, request);
    this.board.raiseSignal();
    JobBoard.waitWhile(words, LaneWord.request, request, Infinity);
  }
}
