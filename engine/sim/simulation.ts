import type { GameFiles } from '../assets/game-files.ts';
import { InputError, lookUp } from '../config/input-error.ts';
import { LiveConfig } from '../config/live-config.ts';
import type { ConfigValues } from '../config/values.ts';
import { hashOf } from '../formats/hash.ts';
import type { EditEvent, Start, TickEvent } from '../formats/events.ts';
import { applyEdit } from './entities/edit.ts';
import { Effects } from './effects/effects.ts';
import type { Game, State, System, Tick } from './rules/game.ts';
import { Heap } from './memory/heap.ts';
import { Input } from './rules/input.ts';
import { resolveLook, type Look } from './drawing/look.ts';
import { Profile, type Timekeeper } from './rules/profile.ts';
import { Random } from './rules/random.ts';
import { SceneLibrary } from './scenes/scene-library.ts';
import type { Sketch } from './effects/sketch.ts';
import { Sprites } from './drawing/sprites.ts';
import { States, type Transition } from './rules/states.ts';
import { copyVariables, createVariables, type VariableValues } from './rules/variables.ts';
import { World, type WorldCheckpoint, type WorldSources } from './world.ts';

/** The whole state between two ticks, as plain data and typed arrays, by name. */
export type Checkpoint = ReturnType<Simulation['checkpoint']>;

/** An exception in a game's code, with the system and the tick in which it was thrown. */
class SystemError extends Error {
  override name = 'SystemError';

  constructor(system: string, tick: number, cause: unknown) {
    super(`${system} failed in tick ${tick}: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
  }
}

/** States that change each other in `enter` would otherwise never end the tick. */
const MAX_TRANSITIONS = 100;
const UNNAMED = 'an unnamed system';

/** A deterministic game, advanced one tick at a time. It has no clock, no thread and no picture. */
export class Simulation {
  readonly config: LiveConfig;
  readonly heap = new Heap();
  readonly profile = new Profile();
  readonly sprites: Sprites;
  readonly library: SceneLibrary;
  readonly states: States;
  readonly effects: Effects;
  /** How many scenes were loaded, restarts included. */
  loads = 0;
  /** How many ticks have run. */
  ticks = 0;
  /** Whether world time advanced in the last tick. */
  worldRan = false;
  world!: World;
  look!: Look;
  private firstScene: string;
  private variables: VariableValues = {};
  private readonly input: Input;
  private readonly sources: WorldSources;
  /** What systems are handed. One object for the whole run, with the parts that a scene owns read through. */
  readonly context: Tick;
  /** The function of the game that is running, to blame if it throws. */
  private culprit = 'the scene';
  private dt = 0;

  constructor(
    readonly game: Game,
    files: GameFiles,
    start: (library: SceneLibrary) => Start,
  ) {
    const sprites = (this.sprites = new Sprites(files.manifest, game.tickRate));
    this.library = new SceneLibrary(game, files, sprites);
    const { scene, state, seed, overrides } = start(this.library);
    this.config = new LiveConfig(this.library.vocabulary.settings, overrides);
    this.states = new States(this.library.vocabulary.states);
    this.effects = new Effects(Object.keys(game.assets.sounds ?? {}), () => this.world.camera);
    this.input = new Input(Object.keys(game.actions));
    this.sources = {
      game,
      heap: this.heap,
      config: this.config,
      random: new Random(seed),
      profile: this.profile,
      sprites,
    };
    this.context = this.createContext();
    this.firstScene = scene;
    const first = state === undefined ? undefined : this.states.checked(state);
    this.blaming(() => {
      this.loadScene(scene, first, 1);
      this.settle();
      this.world.endTick(0, this.look);
    }, true);
  }

  /** Runs one tick. A `keeper` hears where each system and stage begins and ends. */
  tick(events: readonly TickEvent[], keeper?: Timekeeper): void {
    const { profile, world } = this;
    const { systems = [], freezesWorld } = this.game.states[this.states.current];
    this.worldRan = !freezesWorld;
    this.dt = freezesWorld ? 0 : 1 / this.game.tickRate;
    profile.keeper = keeper;
    try {
      this.blaming(() => {
        profile.span('begin tick', () => this.beginTick(events));
        for (const system of systems) profile.span(system.name || UNNAMED, () => this.run(system));
        profile.span('end tick', () => {
          this.input.endTick(this.states.pending.length > 0);
          this.settle();
          if (this.world !== world) this.worldRan = false;
          this.world.endTick(this.worldRan ? this.dt : 0, this.look);
          if (this.worldRan) this.streamFromEntities();
        });
      });
    } finally {
      profile.keeper = undefined;
      this.dt = 0;
    }
    this.ticks++;
  }

  /** Changes a config value between two ticks. Returns it in its stored form. */
  patch(path: string, value: unknown): ConfigValues[string] {
    const stored = this.config.patch(path, value);
    this.refreshLook();
    this.world.followConfig();
    return stored;
  }

  /** Changes an entity between two ticks. Returns its handle, or 0 if it is gone or there was no room for it. */
  edit(event: EditEvent): number {
    this.culprit = 'an edit';
    return this.blaming(() => {
      this.world.distrustGrids();
      const handle = applyEdit(this.world, event);
      this.settle();
      return handle;
    });
  }

  hud(): unknown {
    this.culprit = 'hud';
    return this.blaming(() => this.game.hud(this.context));
  }

  draw(sketch: Sketch): void {
    this.culprit = 'draw';
    this.blaming(() => this.game.draw(this.context, sketch));
  }

  /** With `shares`, its large arrays are the state's own, and good only until something changes. */
  checkpoint(shares = false) {
    return {
      ticks: this.ticks,
      scenes: { current: this.states.scene, first: this.firstScene },
      loads: this.loads,
      worldRan: this.worldRan,
      states: [...this.states.stack],
      random: this.sources.random.state.slice(),
      config: this.config.checkpoint(),
      input: this.input.checkpoint(),
      variables: shares ? this.variables : copyVariables(this.variables),
      world: this.world.checkpoint(shares),
      effects: this.effects.checkpoint(),
    };
  }

  restore(saved: Checkpoint): void {
    ({ current: this.states.scene, first: this.firstScene } = saved.scenes);
    this.loads = saved.loads;
    this.config.restore(saved.config, this.library.configOf(saved.scenes.current));
    if (this.world.scene === this.library.scene(saved.scenes.current) && this.world.fits(saved.world))
      this.refreshLook();
    else this.buildWorld(saved.world.firstGeneration, saved.world);
    this.world.restore(saved.world);
    this.ticks = saved.ticks;
    this.worldRan = saved.worldRan;
    this.states.stack = [...saved.states];
    this.states.pending.length = 0;
    this.sources.random.state.set(saved.random);
    this.input.restore(saved.input);
    this.variables = copyVariables(saved.variables);
    this.effects.restore(saved.effects);
  }

  /** A digest of the whole state. Particles and sound are left out, and so is which file or patch a value came from. */
  hash(): string {
    const { effects: _effects, scenes: _scenes, config, ...state } = this.checkpoint(true);
    return hashOf({ ...state, active: config.active, chosen: this.config.chosen() });
  }

  private beginTick(events: readonly TickEvent[]): void {
    this.world.beginTick(this.dt);
    this.effects.beginTick(this.ticks, this.world.time, this.dt);
    for (const event of events) {
      if (event.type !== 'command') this.input.apply(event);
      else this.runCommand(event.name, event.payload);
    }
  }

  private streamFromEntities(): void {
    const options = { tint: 0, angle: 0 };
    for (const { kind, count, columns } of this.world.pools) {
      for (let row = 0; kind.emits !== undefined && row < count; row++) {
        options.tint = columns.tint[row];
        options.angle = columns.angle[row];
        this.effects.stream(kind.emits, columns.x[row], columns.y[row], options);
      }
    }
  }

  private createContext(): Tick {
    const context = { config: this.config.tree, input: this.input, effects: this.effects, states: this.states };
    return Object.defineProperties(
      { ...context, random: this.sources.random, profile: this.profile } as unknown as Tick,
      {
        world: { get: () => this.world, enumerable: true },
        collisions: { get: () => this.world.collisions, enumerable: true },
        steering: { get: () => this.world.steering, enumerable: true },
        variables: { get: () => this.variables, enumerable: true },
        dt: { get: () => this.dt, enumerable: true },
        tick: { get: () => this.ticks, enumerable: true },
      },
    );
  }

  /** A fault in a file keeps its own message while the run starts; anything else is laid at the running function. */
  private blaming<Result>(work: () => Result, starting = false): Result {
    try {
      return work();
    } catch (error) {
      throw starting && error instanceof InputError ? error : new SystemError(this.culprit, this.ticks, error);
    }
  }

  private run(system: System | undefined, name = system?.name || UNNAMED): void {
    this.culprit = name;
    this.world.distrustGrids();
    system?.(this.context);
    this.world.refuseStrays();
  }

  private runCommand(name: string, payload: unknown): void {
    const command = lookUp('command', name, new Map(Object.entries(this.game.commands)));
    this.run((tick) => command(tick, payload), `command ${name}`);
  }

  /** Removes what was destroyed and carries out the changes of state, until neither leads to more. */
  private settle(): void {
    for (let done = 0; ; done++) {
      this.world.distrustGrids();
      this.world.removeDestroyed();
      this.culprit = 'a hook or an edit';
      this.world.refuseStrays();
      const transition = this.states.pending.shift();
      if (!transition) return;
      if (done === MAX_TRANSITIONS) throw new Error(`the state changed ${MAX_TRANSITIONS} times in one tick.`);
      this.carryOut(transition);
    }
  }

  private carryOut(transition: Transition): void {
    const { stack } = this.states;
    if (transition.type === 'load') {
      while (stack.length > 0) this.leave();
      const kept = Object.fromEntries(
        transition.keep.map((name) => [name, lookUp('variable', name, new Map(Object.entries(this.variables)))]),
      );
      return this.loadScene(transition.scene ?? this.firstScene, transition.state, this.world.nextGeneration(), kept);
    }
    if (transition.type === 'pop' && stack.length === 1)
      throw new Error(`"${stack[0]}" is the only state, so it can't be popped.`);
    if (transition.type !== 'push') this.leave();
    if (transition.type !== 'pop') this.enter(transition.state);
  }

  private enter(state: string): void {
    this.states.stack.push(state);
    this.runStateFunction('enter');
  }

  private leave(): void {
    this.runStateFunction('leave');
    this.states.stack.pop();
  }

  private runStateFunction(name: keyof State & ('enter' | 'leave')): void {
    const { current } = this.states;
    this.run(this.game.states[current][name], `${current}.${name}`);
  }

  private loadScene(
    scene: string,
    state: string | undefined,
    firstGeneration: number,
    kept: VariableValues = {},
  ): void {
    this.states.scene = scene;
    this.loads++;
    this.culprit = `loading ${this.states.scene}`;
    this.config.start(this.library.configOf(this.states.scene));
    this.buildWorld(firstGeneration);
    this.variables = Object.assign(createVariables(this.game.variables, this.config), kept);
    this.effects.clearBursts();
    this.effects.beginTick(this.ticks, 0, 0);
    this.world.spawners.populate();
    this.world.refuseStrays();
    this.enter(state ?? this.library.scene(this.states.scene).state ?? this.library.vocabulary.states[0]);
  }

  private buildWorld(firstGeneration: number, saved?: WorldCheckpoint): void {
    this.refreshLook();
    this.world = new World(this.sources, this.library.scene(this.states.scene), this.look, firstGeneration, saved);
    for (const { on, kind, run } of this.game.hooks) {
      const pool = this.world.pool(kind);
      const earlier = pool[on];
      const name = run.name || `${kind.name} ${on}`;
      pool[on] = (row) => {
        earlier?.(row);
        const caller = this.culprit;
        this.culprit = name;
        run(this.context, row);
        this.culprit = caller;
      };
    }
  }

  private refreshLook(): void {
    this.look = resolveLook(this.game.assets, this.library.scene(this.states.scene), this.config, this.sprites);
    this.effects.setLook(this.look);
  }
}
