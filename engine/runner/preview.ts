import type { GameFiles } from '../assets/game-files.ts';
import { shiftedAmount, type Amount } from '../config/amount.ts';
import type { JsonObject } from '../formats/json-edit.ts';
import type { Start } from '../formats/events.ts';
import { splitCompounds } from '../formats/field-values.ts';
import type { Blueprint } from '../formats/scene.ts';
import type {
  EmitterTrial,
  Figure,
  Generated,
  HookEffects,
  Placed,
  Placement,
  PreviewRequest,
} from '../protocol/editing.ts';
import { FIGURE_KEYS } from '../protocol/editing.ts';
import type { Game } from '../sim/game/game.ts';
import { Random } from '../sim/basics/random.ts';
import type { Tick } from '../sim/game/tick.ts';
import { figureOf } from './figure.ts';
import { Generation, handlesOf } from './generation.ts';
import { ChanceFinder, overwrittenIn } from './hook-effects.ts';
import { Runner } from './runner.ts';

/** Room in each pool for entities placed later. */
const HEADROOM = 4096;
/** Seconds between two bursts of a trial. */
const TRIAL_PERIOD = 1.2;

/** For each game, the scene whose `start` was last found to generate nothing. That is not run again with each edit. */
const lastPlain = new WeakMap<Game, string>();

/** A game with its kinds, hooks and features, in which one system runs and nothing else. */
export function withOnly(game: Game, system: (tick: Tick) => void): Game {
  return {
    ...game,
    timers: undefined,
    viewer: () => undefined,
    states: Object.fromEntries(Object.keys(game.states).map((state) => [state, { systems: [system] }])),
    start() {},
    around: { start: [], first: [], last: [] },
    hud: () => undefined,
    draw() {},
  };
}

/**
 * A scene as the editor shows it: its entities with their defaults and spawn hooks, in a game that has no systems.
 * One entity can be replaced without touching the rest.
 */
export class Preview {
  readonly runner: Runner;
  trial?: EmitterTrial;
  /** What the game's `start` has made, if it is shown. */
  generated?: Generated;
  /** For each item index: the entity and whatever its hook spawned, and each layer's ticket when it was first placed. */
  private readonly placed = new Map<number, { handles: number[]; tickets: number[] }>();

  /** Starts the same scene once more, with no entities. */
  private readonly startEmpty: () => Runner;
  private empty?: Runner;
  private finder?: ChanceFinder;

  constructor(
    game: Game,
    files: GameFiles,
    { name, settings, placements, overrides, lists }: PreviewRequest,
    { state, seed }: Pick<Start, 'state' | 'seed'>,
  ) {
    const own = (settings.capacity ?? {}) as Record<string, Amount>;
    const counts = new Map<unknown, number>();
    for (const { data } of placements) {
      const kind = kindOf(data, settings);
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
    }
    const capacityFor = (placed: Map<unknown, number>) =>
      Object.fromEntries(
        game.kinds.map(({ name, capacity = 0 }) => [
          name,
          shiftedAmount(own[name] ?? capacity, (placed.get(name) ?? 0) * 2 + HEADROOM),
        ]),
      );
    // A layer with entities is edited where they are in the world, not where its parallax would put them.
    const layers = { ...(settings.layers as Record<string, JsonObject>) };
    for (const { layer = Object.keys(game.assets.layers ?? { main: {} })[0] } of game.kinds)
      layers[layer] = { ...layers[layer], parallax: 1 };

    const stillGame = withOnly(game, (tick) => this.repeatTrial(tick));
    const start = (capacity: Record<string, Amount>, shown = stillGame, items?: JsonObject) => {
      const text = JSON.stringify({ ...settings, layers, capacity, ...items });
      const scenes = new Map([...files.scenes, [name, { path: files.scenes.get(name)?.path ?? name, text }]]);
      return Runner.start(shown, { ...files, scenes }, { scene: name, state, seed }, overrides);
    };
    const capacity = capacityFor(counts);
    const generate = (generation: Generation) => {
      const limited = game.kinds.filter((kind) => (own[kind.name] ?? kind.capacity) !== undefined);
      const entities = placements.flatMap(({ data }) => (data ? [data] : []));
      const room = Object.fromEntries(limited.map((kind) => [kind.name, capacity[kind.name]]));
      return start(room, generation.giveStart(stillGame), { ...lists, entities });
    };
    const key = JSON.stringify([name, settings.config, settings.baked, overrides]);
    this.runner = (lists && this.tryGenerating(game, key, generate)) || start(capacity);
    this.startEmpty = () => start(Object.fromEntries(game.kinds.map(({ name }) => [name, HEADROOM])));
  }

  /** Returns the placements' figures and what hooks did to them, or nothing if a pool was too small. */
  place(placements: readonly Placement[]): Omit<Placed, 'revision'> {
    const { simulation } = this.runner;
    const { world } = simulation;
    for (const { itemIndex } of placements) {
      for (const handle of this.placed.get(itemIndex)?.handles.splice(0) ?? []) {
        const found = world.entities.find(handle);
        found?.pool.destroy(found.row);
      }
    }
    world.removeDestroyed();
    const figures = new Float32Array(placements.length * FIGURE_KEYS.length);
    const effects = new Map<number, HookEffects>();
    for (const [index, placement] of placements.entries()) {
      if (!placement.data) continue;
      const figure = this.spawn(placement, this.blueprintOf(placement.data), effects);
      if (!figure) return {};
      world.entities.makeRoom();
      FIGURE_KEYS.forEach((key, offset) => (figures[index * FIGURE_KEYS.length + offset] = figure[key]));
    }
    world.removeDestroyed();
    return { figures, effects, generated: this.generated };
  }

  /** How each would look at its item index, once its hook has run. One with no hook gives nothing. */
  foresee(placements: readonly Placement[]): (Figure | undefined)[] {
    return placements.map(({ itemIndex, data }) => {
      const blueprint = this.blueprintOf(data!);
      const { onSpawn } = this.runner.simulation.world.entities.named(blueprint.kind);
      return onSpawn && this.chances.figureOf(blueprint, itemIndex);
    });
  }

  /** It must not be used again. */
  retire(): void {
    for (const runner of [this.runner, this.empty]) runner?.simulation.retire();
  }

  /** Runs `start`, and gives that run if the game has grids or generates a world. Of its entities, only those of a generated world stay. `key` tells the scenes and configs apart. */
  private tryGenerating(game: Game, key: string, generate: (generation: Generation) => Runner): Runner | undefined {
    if (!game.start || lastPlain.get(game) === key) return undefined;
    const generation = new Generation(game);
    let runner;
    try {
      runner = generate(generation);
    } catch {
      return undefined; // an unfinished scene may lack what `start` needs, and playing it says so
    }
    const { world } = runner.simulation;
    this.generated = generation.outcomeIn(world);
    if (!this.generated && !game.features.some(({ cells }) => cells))
      return void (lastPlain.set(game, key), runner.simulation.retire());
    for (const pool of world.entities.pools) pool.onDestroy = undefined;
    for (const handle of this.generated ? generation.earlier : world.entities.pools.flatMap(handlesOf)) {
      const found = world.entities.find(handle);
      found?.pool.destroy(found.row);
    }
    return runner;
  }

  private get chances(): ChanceFinder {
    return (this.finder ??= new ChanceFinder((this.empty = this.startEmpty()).simulation));
  }

  /** It keeps its place in the draw order, and its hook gets the same random numbers, however often it is edited. */
  private spawn({ itemIndex, hidden }: Placement, blueprint: Blueprint, effects: Map<number, HookEffects>) {
    const { simulation } = this.runner;
    const { entities, spawners } = simulation.world;
    const [{ pools }, layers] = [entities, simulation.world.layers.all];
    const pool = entities.named(blueprint.kind);
    const [counts, next] = [pools.map(({ count }) => count), layers.map(({ nextTicket }) => nextTicket)];
    const placed = this.placed.get(itemIndex) ?? { handles: [], tickets: next };
    // Once a layer renumbers its tickets, those that are kept here are wrong.
    if (layers.some((layer) => layer.pools.length > 0 && layer.nextTicket >= layer.mostTickets * 0.75))
      return undefined;
    const { random } = simulation.context;
    const seeded = new Random(itemIndex).checkpoint();
    random.restore(seeded);
    layers.forEach((layer, index) => (layer.nextTicket = placed.tickets[index]));
    const row = spawners.place(blueprint);
    layers.forEach((layer, index) => (layer.nextTicket = Math.max(layer.nextTicket, next[index])));
    if (row < 0) return undefined;

    if (pool.onSpawn) {
      const overwritten = overwrittenIn(simulation, pool, row, blueprint);
      const hasDrawn = random.checkpoint().some((word, index) => word !== seeded[index]);
      const chances = hasDrawn ? this.chances.of(blueprint, pool, row) : { chance: [], pins: {} };
      if (hasDrawn || Object.keys(overwritten).length > 0) effects.set(itemIndex, { ...chances, overwritten });
    }
    const figure = figureOf(simulation, pool, row);
    if (!pool.kind.isRegion) pool.storage.columns.sprite[row] = figure.frame;
    pools.forEach((each, index) => {
      for (let made = counts[index]; made < each.count; made++) {
        placed.handles.push(each.handle(made));
        if (hidden) each.columns.alpha[made] = 0;
      }
    });
    this.placed.set(itemIndex, placed);
    return figure;
  }

  private blueprintOf({ kind, prefab, sprite, ...rest }: JsonObject): Blueprint {
    const { library, states, world } = this.runner.simulation;
    const parent = library.scene(states.scene).prefabs.get(String(prefab));
    const pool = world.entities.named(String(kind ?? parent?.kind));
    const values = Object.fromEntries(Object.entries(rest).filter(([name]) => Object.hasOwn(pool.kind.fields, name)));
    const { json } = splitCompounds(rest, library.vocabulary.compounds.get(pool.kind.name)!);
    return {
      kind: pool.kind.name,
      json: { ...parent?.json, ...json },
      sprite: (sprite as string) ?? parent?.sprite,
      values: { ...parent?.values, ...(values as Blueprint['values']) },
    };
  }

  private repeatTrial({ world, effects }: Tick): void {
    if (this.trial?.streams) return effects.stream(this.trial.emitter as never, this.trial.x, this.trial.y, this.trial);
    if (!this.trial || world.timers.running('trial')) return;
    world.timers.start('trial', TRIAL_PERIOD);
    effects.burst(this.trial.emitter as never, this.trial.x, this.trial.y, this.trial);
  }
}

function kindOf(data: JsonObject | undefined, settings: JsonObject): unknown {
  return data && (data.kind ?? kindOf((settings.prefabs as Record<string, JsonObject>)[String(data.prefab)], settings));
}
