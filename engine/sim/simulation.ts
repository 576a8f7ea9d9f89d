import { InputError, lookUp } from '../config/input-error.ts';
import { LiveConfig, type ConfigCheckpoint } from '../config/live-config.ts';
import type { Override } from '../config/overrides.ts';
import { Digests } from '../formats/digests.ts';
import type { EditEvent, Start, TickEvent } from '../formats/events.ts';
import type { Look } from '../formats/resolved-look.ts';
import type { Scene } from '../formats/scene.ts';
import { LARGE_SCENE } from '../formats/threads.ts';
import { resolveLook } from './drawing/look.ts';
import type { Sprites } from './entities/sprites.ts';
import { Effects } from './effects/effects.ts';
import type { Sketch } from './effects/sketch.ts';
import { capacityOf } from './entities/capacity.ts';
import type { KindIds } from './entities/handles.ts';
import { StringTable } from './entities/string-table.ts';
import type { WorldCheckpoint } from './feature-list.ts';
import { checkpointAll, digestAll, restoreAll, type CheckpointOf, type StatePart } from './features/state-part.ts';
import { Heap } from './memory/heap.ts';
import { createTick } from './game/create-tick.ts';
import type { Game } from './game/game.ts';
import type { RuleGuard } from './features/guard.ts';
import { Players } from './rules/players.ts';
import { Profile, type Timekeeper } from './basics/profile.ts';
import { Random } from './basics/random.ts';
import { RuleCalls } from './game/rule-calls.ts';
import { startScene } from './game/scene-start.ts';
import { SystemRunner, UNNAMED } from './game/system-runner.ts';
import { States, type Transition } from './rules/states.ts';
import type { Tick } from './game/tick.ts';
import { VariableStore } from './rules/variables.ts';
import { lateCode, type SceneLibrary } from './scenes/scene-library.ts';
import type { ThreadPool } from './threads/thread-pool.ts';
import { World, type WorldPlan, type WorldSources } from './world.ts';

/**
 * The version of the engine's arithmetic. It rises with any change that gives some run another result or another hash, so
 * that a replay from before which comes out otherwise can say that the engine has changed.
 */
export const ARITHMETIC = 3;

/** The whole state between two ticks, as plain data and typed arrays, by name. */
export interface Checkpoint {
  ticks: number;
  loads: number;
  worldRan: boolean;
  enteredAt?: number;
  kindIds: KindIds;
  scenes: { current: string; first: string };
  /** The current scene as a saved game had it or as `start` made it, where the game's file says otherwise. */
  resumedScene?: Scene;
  config: ConfigCheckpoint;
  /** What outlives a scene. */
  run: CheckpointOf<Simulation['parts']>;
  world: WorldCheckpoint;
}

/** States that change each other in `enter` would otherwise never end the tick. */
const MAX_TRANSITIONS = 100;

/** A deterministic game, advanced one tick at a time. It has no clock, no thread and no picture. */
export class Simulation {
  readonly config: LiveConfig;
  readonly heap = new Heap();
  readonly profile = new Profile();
  readonly calls: RuleCalls<Tick>;
  readonly systems: SystemRunner;
  readonly sprites: Sprites;
  readonly states: States;
  readonly players: Players;
  readonly effects: Effects;
  /** The state that outlives a scene. */
  readonly parts;
  /** What systems are handed. */
  readonly context: Tick;
  /** How many scenes were loaded, restarts included. */
  loads = 0;
  /** How many ticks have run. */
  ticks = 0;
  /** Whether world time advanced in the last tick. */
  worldRan = false;
  /** With one, a large scene runs on its threads. */
  threadPool?: ThreadPool;
  /** The seconds of world time in the tick that is running. */
  dt = 0;
  world!: World;
  look!: Look;
  private firstScene = '';
  private resumedScene?: Scene;
  private kindIds: KindIds = {};
  private readonly sources: WorldSources;
  private readonly guard?: RuleGuard<Tick>;

  /** It begins at tick 0 of a run, or at a checkpoint. */
  constructor(
    readonly game: Game,
    readonly library: SceneLibrary,
    beginning: (Start & { kindIds: KindIds }) | Checkpoint,
  ) {
    const { heap, profile } = this;
    const { sprites, vocabulary } = library;
    const isStart = 'seed' in beginning;
    const config = (this.config = new LiveConfig(vocabulary.settings, isStart ? beginning.overrides : {}));
    this.sprites = sprites;
    this.guard = game.createGuard?.();
    this.calls = new RuleCalls(() => this.ticks, this.guard);
    this.players = new Players(Object.keys(game.actions), game.players);
    this.parts = {
      variables: new VariableStore(game.variables, game.ranges.length > 0 && 'SharedArrayBuffer' in globalThis, () =>
        this.world.entities.dataColumns(),
      ),
      states: (this.states = new States(vocabulary.states)),
      random: new Random(isStart ? beginning.seed : 0),
      input: this.players.together,
      players: this.players,
      effects: (this.effects = new Effects(Object.keys(game.assets.sounds ?? {}), () => this.world.viewpoint.sight)),
    } satisfies Record<string, StatePart>;
    this.sources = {
      game,
      heap,
      config,
      profile,
      sprites,
      strings: new StringTable(),
      random: this.parts.random,
      guard: this.guard,
    };
    const { variables, ...lasting } = this.parts;
    this.context = createTick({ ...lasting, config: config.tree, profile } as never, this, variables);
    this.systems = new SystemRunner(game, this.calls, this.context, this.states);
    if (isStart) this.start(beginning);
    else this.restore(beginning);
  }

  /** Runs one tick. A `keeper` hears where each system and stage begins and ends. */
  tick(events: readonly TickEvent[], keeper?: Timekeeper): void {
    const { profile, world } = this;
    const { systems = [], freezesWorld } = this.game.states[this.states.current];
    const { first, last } = this.game.around;
    this.worldRan = !freezesWorld;
    this.dt = freezesWorld ? 0 : 1 / this.game.tickRate;
    this.shareIfLarge();
    profile.keeper = keeper;
    try {
      this.calls.runRules('the start of the tick', () => {
        profile.span('begin tick', () => this.beginTick(events));
        for (const list of [first, systems, last])
          for (const system of list) profile.span(system.name || UNNAMED, () => this.systems.run(system));
        profile.span('end tick', () => {
          this.players.endTick(this.worldRan, this.states.pending.length > 0, 1 / this.game.tickRate);
          this.settle();
          if (this.world !== world) this.worldRan = false;
          this.world.endTick(this.worldRan ? this.dt : 0, this.look);
          if (this.worldRan) this.effects.streamFrom(this.world.entities.pools);
        });
      });
    } finally {
      profile.keeper = undefined;
      this.dt = 0;
    }
    this.ticks++;
  }

  /** It may lay the heap out again. No result depends on whether it does. */
  shareIfLarge(): void {
    const { threadPool, heap, game } = this;
    if (!threadPool) return;
    threadPool.rest.review(threadPool.platform.now());
    if (this.world.weight >= LARGE_SCENE) heap.share(threadPool);
    const sharedMemory = heap.threadPool?.sharedMemory;
    if (sharedMemory && game.ranges.length > 0) sharedMemory.arrays = this.parts.variables.share(sharedMemory.arrays);
  }

  /** It must not be used again. Another may then have its shared memory. */
  retire(): void {
    this.world.retire();
    this.heap.release();
  }

  /** Changes a config value between two ticks. */
  patch(path: string, value: Override): void {
    this.config.patch(path, value);
    this.refreshLook(this.world.scene);
    this.world.followConfig();
  }

  /** Changes an entity between two ticks. Returns its handle, or 0 if it is gone or there was no room for it. */
  edit(event: EditEvent): number {
    return this.calls.runRules('an edit', () => {
      this.world.entities.invalidateIndexes();
      const handle = lateCode().applyEdit(this.world, this.parts.variables.values, event);
      this.settle();
      return handle;
    });
  }

  /** Runs what reads or acts for one player. */
  forPlayer<Result>(player: number, work: () => Result): Result {
    const { players } = this;
    const before = players.acting;
    players.acting = players.at(player).number;
    try {
      return work();
    } finally {
      players.acting = before;
    }
  }

  /** The handle of the entity on which a player's picture is centred, or 0. */
  focus(player: number): number {
    return this.game.players > 1 ? this.forPlayer(player, () => this.systems.read('focus', this.game.focus)) : 0;
  }

  hud(): unknown {
    return this.systems.read('hud', this.game.hud);
  }

  draw(sketch: Sketch): void {
    this.systems.read('draw', (tick) => this.game.draw(tick, sketch));
  }

  /** The team from whose view things are hidden, if any are. */
  viewer(): number | undefined {
    return this.world.cover && this.systems.read('viewer', this.game.viewer);
  }

  checkpoint(): Checkpoint {
    const { ticks, loads, worldRan, kindIds, resumedScene } = this;
    return {
      ...{ ticks, loads, worldRan, kindIds, resumedScene },
      enteredAt: this.states.enteredAt,
      scenes: { current: this.states.scene, first: this.firstScene },
      config: this.config.checkpoint(),
      run: checkpointAll(this.parts),
      world: this.world.checkpoint(),
    };
  }

  restore(saved: Checkpoint): void {
    const scene = saved.resumedScene ?? this.library.scene(saved.scenes.current);
    const canKeepWorld = this.world?.scene === scene && this.kindIds === saved.kindIds;
    ({ ticks: this.ticks, loads: this.loads, worldRan: this.worldRan } = saved);
    ({ kindIds: this.kindIds, resumedScene: this.resumedScene } = saved);
    ({ current: this.states.scene, first: this.firstScene } = saved.scenes);
    this.states.enteredAt = saved.enteredAt ?? 0;
    this.config.restore(saved.config, saved.scenes.current);
    this.parts.random.restore(saved.run.random); // a feature may ask for the seed as it is made
    this.refreshLook(scene);
    const { firstGeneration, pools } = saved.world.entities;
    if (!canKeepWorld) this.buildWorld({ scene, firstGeneration, capacityOf: ({ name }) => pools[name].capacity });
    this.world.restore(saved.world);
    restoreAll(this.parts, saved.run);
  }

  /** The state's hash, in named parts. It leaves out what comes from outside, which the log holds: input and config. */
  digests(): Digests {
    const digests = new Digests();
    this.world.digest(digests);
    digestAll(this.parts, digests);
    digests.addValue('tick', this.ticks);
    return digests;
  }

  hash(): string {
    return this.digests().hash;
  }

  private start({ scene, state, kindIds }: Start & { kindIds: KindIds }): void {
    [this.firstScene, this.kindIds] = [scene, kindIds];
    const first = state === undefined ? undefined : this.states.checked(state);
    try {
      this.calls.runRules('the scene', () => {
        this.loadScene({ type: 'load', state: first, keep: [] }, 1);
        this.settle();
        this.world.endTick(0, this.look);
      });
    } catch (error) {
      // A fault in a file already names its place.
      throw this.calls.running.startsWith('loading') && (error as Error).cause instanceof InputError
        ? (error as Error).cause
        : error;
    }
  }

  private beginTick(events: readonly TickEvent[]): void {
    this.world.beginTick(this.dt);
    this.effects.beginTick(this.ticks, this.world.time, this.dt);
    if (this.worldRan) for (const input of this.players.inputs) input.takeWaiting();
    for (const event of events) {
      if (event.type !== 'command') this.players.apply(event);
      else this.forPlayer(event.player ?? 0, () => this.runCommand(event.name, event.payload));
    }
    if (this.worldRan) this.players.vacateRetaken();
  }

  private runCommand(name: string, payload: unknown): void {
    const command = lookUp('command', name, new Map(Object.entries(this.game.commands)));
    this.guard?.onCommand(name, payload);
    this.players.seats[this.players.current.number].isPresent = true;
    this.systems.run((tick) => command(tick, payload), `command ${name}`);
  }

  /** Removes what was destroyed and carries out the changes of state, until neither leads to more. */
  private settle(): void {
    for (let done = 0; ; done++) {
      this.world.entities.invalidateIndexes();
      this.world.removeDestroyed();
      this.sources.strings.sweep(() =>
        [this.world.entities, this.parts.variables].flatMap((part) => part.wideNumbers()),
      );
      this.calls.turnTo('a hook or an edit');
      this.world.entities.assertFinitePositions();
      const transition = this.states.pending.shift();
      if (!transition) return;
      if (done === MAX_TRANSITIONS) throw new Error(`the state changed ${MAX_TRANSITIONS} times in one tick.`);
      if (transition.type === 'load') {
        this.systems.leaveAll();
        this.loadScene(transition, this.world.entities.nextGeneration());
      } else this.systems.changeState(transition);
    }
  }

  private loadScene(transition: Transition & { type: 'load' }, firstGeneration: number): void {
    const { scene: name = this.firstScene, state, keep } = transition;
    const { library, config } = this;
    this.calls.turnTo(`loading ${name}`);
    const scene = library.scene(name);
    this.states.scene = name;
    this.loads++;
    this.players.known = 0;
    this.players.dropWaiting();
    config.start(name, library.configOf(scene));
    this.refreshLook(scene);
    startScene(this, scene, keep, (shaped) =>
      this.buildWorld({ scene: shaped, firstGeneration, capacityOf: (kind) => capacityOf(kind, scene, config) }),
    );
    this.resumedScene = this.world.scene === scene ? undefined : this.world.scene;
    this.systems.enter(state ?? scene.state ?? library.vocabulary.states[0]);
  }

  private buildWorld(plan: Omit<WorldPlan, 'look' | 'kindIds'>): World {
    const earlier = this.world;
    this.world = new World(this.sources, { ...plan, look: this.look, kindIds: this.kindIds });
    earlier?.retire();
    this.systems.attachHooks(this.world);
    return this.world;
  }

  private refreshLook(scene: Scene): void {
    this.look = resolveLook(this.game.assets, scene, this.config, this.sprites);
    this.effects.setLook(this.look);
  }
}
