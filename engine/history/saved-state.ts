// Carrying a world over to another version of its game: for hot reload, and for a saved game after an update.
import { InputError, quote } from '../config/input-error.ts';
import { LiveConfig } from '../config/live-config.ts';
import { fittingValues } from '../config/values.ts';
import type { SavedState } from '../formats/events.ts';
import type { Kind } from '../sim/entities/kind.ts';
import { layerNames } from '../sim/drawing/look.ts';
import type { PoolCheckpoint } from '../sim/entities/pool.ts';
import type { Checkpoint, Simulation } from '../sim/simulation.ts';
import { createVariables, type VariableValues } from '../sim/rules/variables.ts';
import { capacityOf } from '../sim/world.ts';

type Saved = SavedState<Checkpoint>;

function layoutOf({ game }: Simulation, { layer, capacity }: Kind): string {
  return JSON.stringify([layer && layerNames(game.assets).indexOf(layer), capacity]);
}

export function saveState(simulation: Simulation): Saved {
  const { game, sprites, world } = simulation;
  return {
    game: game.name,
    tickRate: game.tickRate,
    sprites: sprites.names,
    kinds: game.kinds.map((kind) => [kind.name, layoutOf(simulation, kind)]),
    spawners: world.scene.spawners.map(({ id }) => id),
    checkpoint: simulation.checkpoint(),
  };
}

/** Restores by name. What the game has gained takes its default. Throws an InputError, and changes nothing, if it can't. */
export function restoreState(simulation: Simulation, state: SavedState): void {
  const saved = state as Saved;
  refuseMisfit(simulation, saved);
  const { game, library } = simulation;
  const { checkpoint } = saved;
  const { settings } = library.vocabulary;
  const scene = library.scene(checkpoint.scenes.current);
  const waiting = Object.entries(checkpoint.config.active).filter(([path]) => settings.get(path)?.restart);
  const config = new LiveConfig(settings, {});
  config.restore(
    {
      overrides: fittingValues(settings, checkpoint.config.overrides),
      active: fittingValues(settings, Object.fromEntries(waiting)),
    },
    library.configOf(checkpoint.scenes.current),
  );

  const sprites = saved.sprites.map((name) => simulation.sprites.names.indexOf(name));
  const spawners = [0, ...saved.spawners.map((id) => scene.spawners.findIndex((spawner) => spawner.id === id) + 1)];
  const isSame = (kind: Kind, index: number) => saved.kinds[index]?.[1] === layoutOf(simulation, kind);
  const pools = game.kinds.map((kind, index): PoolCheckpoint => {
    const pool = index < saved.kinds.length ? checkpoint.world.pools[kind.name] : EMPTY_POOL;
    const ownSprite = simulation.sprites.idOf(kind.sprite ?? 'disc');
    const { sprite, spawner, ticket } = pool.columns;
    return {
      ...pool,
      capacity: isSame(kind, index) ? pool.capacity : Math.max(capacityOf(kind, scene, config), pool.slot.length),
      columns: {
        ...pool.columns,
        sprite: sprite.map((id) => (sprites[id] < 0 ? ownSprite : sprites[id])),
        spawner: spawner.map((number) => spawners[number]),
        ticket: ticket.slice(),
      },
    };
  });
  const layers = layerNames(game.assets);
  const keepsTickets = game.kinds.every(isSame) && layers.length === checkpoint.world.tickets.length;

  const { placed } = checkpoint.world;
  const { music } = checkpoint.effects;
  const [held, owed] = [new Map(checkpoint.input.held), new Map(Object.entries(checkpoint.world.spawners))];
  simulation.restore({
    ...checkpoint,
    config: config.checkpoint(),
    input: { ...checkpoint.input, held: Object.keys(game.actions).map((action) => [action, held.get(action) ?? 0]) },
    variables: carryVariables(createVariables(game.variables, config), checkpoint.variables),
    effects: {
      ...checkpoint.effects,
      music: music && Object.hasOwn(game.assets.sounds ?? {}, music) ? music : undefined,
    },
    world: {
      ...checkpoint.world,
      tickets: keepsTickets
        ? checkpoint.world.tickets
        : layers.map((layer) => renumber(pools.filter((_, index) => (game.kinds[index].layer ?? layers[0]) === layer))),
      pools: Object.fromEntries(game.kinds.map(({ name }, index) => [name, pools[index]])),
      spawners: Object.fromEntries(scene.spawners.map(({ id }) => [id, owed.get(id) ?? { owed: 0, alive: 0 }])),
      placed: placed.length === scene.entities.length ? placed : new Float64Array(0),
    },
  });
}

const NONE = new Int32Array(0);
const EMPTY_POOL: PoolCheckpoint = {
  capacity: 0,
  count: 0,
  refused: 0,
  slot: NONE,
  generation: NONE,
  columns: { sprite: NONE, spawner: NONE, ticket: NONE },
};

function refuseMisfit({ game }: Simulation, { tickRate, kinds, checkpoint }: Saved): void {
  if (tickRate !== game.tickRate) throw new InputError(`the tick rate changed from ${tickRate} to ${game.tickRate}.`);
  const state = checkpoint.states.find((name) => !Object.hasOwn(game.states, name));
  if (state !== undefined) throw new InputError(`the game was in the state ${quote(state)}, which is gone.`);
  // A handle holds its kind's place in the list, and a variable may hold a handle unseen.
  const [moved] = kinds.find(([name], index) => game.kinds[index]?.name !== name) ?? [];
  if (moved !== undefined)
    throw new InputError(`the kind ${quote(moved)} is gone or has another place in "kinds". Add new kinds at the end.`);
}

/** Gives a layer's entities tickets from 0 up, in the order of those that they have. Returns how many. */
function renumber(pools: PoolCheckpoint[]): number {
  const rows = pools.flatMap(({ columns: { ticket } }) => Array.from(ticket, (old, row) => ({ ticket, row, old })));
  rows.sort((a, b) => a.old - b.old).forEach(({ ticket, row }, index) => (ticket[row] = index));
  return rows.length;
}

function carryVariables(fresh: VariableValues, saved: VariableValues): VariableValues {
  for (const [name, initial] of Object.entries(fresh)) {
    const value = saved[name];
    if (typeof value !== typeof initial) continue;
    if (typeof initial === 'object' && typeof value === 'object') initial.set(value.subarray(0, initial.length));
    else fresh[name] = value;
  }
  return fresh;
}
