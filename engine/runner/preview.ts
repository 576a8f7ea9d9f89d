import type { GameFiles } from '../assets/game-files.ts';
import type { Amount } from '../config/amount.ts';
import type { JsonObject } from '../formats/json-edit.ts';
import type { Start } from '../formats/events.ts';
import type { Blueprint } from '../formats/scene.ts';
import { FIGURE_KEYS, type EmitterTrial, type Placement, type PreviewRequest } from '../protocol/editing.ts';
import type { Game } from '../sim/rules/game.ts';
import { Random } from '../sim/rules/random.ts';
import type { Tick } from '../sim/rules/tick.ts';
import { figureOf } from './figure.ts';
import { Runner } from './runner.ts';

/** Room in each pool for entities placed later. */
const HEADROOM = 4096;
/** Seconds between two bursts of a trial. */
const TRIAL_PERIOD = 1.2;

/**
 * A scene as the editor shows it: its entities with their defaults and spawn hooks, in a game that has no systems.
 * One entity can be replaced without touching the rest.
 */
export class Preview {
  readonly runner: Runner;
  trial?: EmitterTrial;
  /** For each item index: the entity and whatever its hook spawned, and each layer's ticket when it was first placed. */
  private readonly placed = new Map<number, { handles: number[]; tickets: number[] }>();

  constructor(
    game: Game,
    files: GameFiles,
    { name, settings, placements, overrides }: PreviewRequest,
    { state, seed }: Start,
  ) {
    const own = (settings.capacity ?? {}) as Record<string, Amount>;
    const counts = new Map<unknown, number>();
    for (const { data } of placements) {
      const kind = kindOf(data, settings);
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
    }
    const capacity = game.kinds.map(({ name, capacity = 0 }) => [
      name,
      plus(own[name] ?? capacity, (counts.get(name) ?? 0) * 2 + HEADROOM),
    ]);
    // A layer with entities is edited where they are in the world, not where its parallax would put them.
    const layers = { ...(settings.layers as Record<string, JsonObject>) };
    for (const { layer = Object.keys(game.assets.layers ?? { main: {} })[0] } of game.kinds)
      layers[layer] = { ...layers[layer], parallax: 1 };

    const text = JSON.stringify({ ...settings, layers, capacity: Object.fromEntries(capacity) });
    const scenes = new Map([[name, { path: files.scenes.get(name)?.path ?? name, text }]]);
    const still = { systems: [(tick: Tick) => this.repeatTrial(tick)] };
    const states = Object.fromEntries(Object.keys(game.states).map((state) => [state, still]));
    this.runner = Runner.start(
      { ...game, timers: undefined, states, hud: () => undefined, draw() {} },
      { ...files, scenes },
      { scene: name, state, seed },
      overrides,
    );
  }

  /** Returns the placements' figures, or nothing if a pool was too small for them. */
  place(placements: readonly Placement[]): Float32Array | undefined {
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
    for (const [index, placement] of placements.entries()) {
      if (!placement.data) continue;
      const figure = this.spawn(placement, this.blueprintOf(placement.data));
      if (!figure) return undefined;
      FIGURE_KEYS.forEach((key, offset) => (figures[index * FIGURE_KEYS.length + offset] = figure[key]));
    }
    world.removeDestroyed();
    return figures;
  }

  /** It keeps its place in the draw order, and its hook gets the same random numbers, however often it is edited. */
  private spawn({ itemIndex, hidden }: Placement, blueprint: Blueprint) {
    const { simulation } = this.runner;
    const { entities, spawners } = simulation.world;
    const [{ pools }, layers] = [entities, simulation.world.layers.all];
    const pool = entities.named(blueprint.kind);
    const [counts, next] = [pools.map(({ count }) => count), layers.map(({ nextTicket }) => nextTicket)];
    const placed = this.placed.get(itemIndex) ?? { handles: [], tickets: next };
    // Once a layer renumbers its tickets, those that are kept here are wrong.
    if (layers.some((layer) => layer.pools.length > 0 && layer.nextTicket >= layer.mostTickets * 0.75))
      return undefined;
    simulation.context.random.restore(new Random(itemIndex).checkpoint());
    layers.forEach((layer, index) => (layer.nextTicket = placed.tickets[index]));
    const row = spawners.place(blueprint);
    layers.forEach((layer, index) => (layer.nextTicket = Math.max(layer.nextTicket, next[index])));
    if (row < 0) return undefined;

    const figure = figureOf(simulation, pool, row);
    pool.storage.columns.sprite[row] = figure.frame;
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
    return {
      kind: pool.kind.name,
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

function plus(amount: Amount, more: number): Amount {
  if (typeof amount === 'object') return { ...amount, plus: (amount.plus ?? 0) + more };
  return typeof amount === 'string' ? { path: amount, plus: more } : Number(amount) + more;
}
