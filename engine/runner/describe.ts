// A running game as plain data, for those who can't reach into it.
import type { Start } from '../formats/events.ts';
import type { EntityRow, GameDescription } from '../protocol/service.ts';
import { isData } from '../sim/rules/variables.ts';
import type { Pool } from '../sim/entities/pool.ts';
import type { Simulation } from '../sim/simulation.ts';

export function describeGame(simulation: Simulation, start: Start): GameDescription {
  const { name, view, tickRate, players, actions, commands, variables, kinds, states, assets, looks } = simulation.game;
  const { vocabulary } = simulation.library;
  const features = [...simulation.world.features.keys()];
  return {
    name,
    view,
    tickRate,
    players,
    actions,
    scene: start.scene,
    firstScene: simulation.game.scene,
    seed: start.seed,
    scenes: [...simulation.library.files.scenes.keys()],
    settings: simulation.config.settings,
    channels: features.flatMap(({ name, channel }) => (channel ? name : [])),
    inspected: features.flatMap(({ name, inspector }) => (inspector ? name : [])),
    overlays: features.flatMap(({ overlays = {} }) => Object.keys(overlays)),
    pulled: features.flatMap(({ handling }) => handling?.pulled.map(({ name }) => name) ?? []),
    commands: Object.keys(commands),
    variables: Object.fromEntries(
      Object.entries(variables).map(([name, initial]) => [name, isData(initial) ? 'data' : typeof initial]),
    ),
    vocabulary,
    layers: assets.layers ?? { main: {} },
    emitters: assets.emitters ?? {},
    texts: assets.texts ?? {},
    post: assets.post ?? {},
    kinds: new Map(
      kinds.map(
        ({
          name,
          layer = vocabulary.layers[0],
          sprite = 'disc',
          measure,
          foot = 0,
          body,
          ownFields,
          isRegion = false,
          defaults,
          internal = false,
          spans,
        }) => [
          name,
          {
            layer,
            sprite,
            measure,
            foot,
            body,
            ownFields,
            defaults,
            isRegion,
            isInternal: internal,
            spans,
            team: looks.find(({ kind }) => kind.name === name)?.team,
          },
        ],
      ),
    ),
    states: Object.fromEntries(
      Object.entries(states).map(([state, { systems = [] }]) => [state, systems.map((system) => system.name)]),
    ),
  };
}

/** A kind's entities in the order of their spawning. */
export function listEntities(simulation: Simulation, kind: string): EntityRow[] {
  const pool = simulation.world.entities.named(kind);
  const { columns } = pool.storage;
  const rows = Array.from({ length: pool.count }, (_, row) => row).sort(
    (a, b) => columns.ticket[a] - columns.ticket[b],
  );
  return rows.map((row) => entityRowOf(pool, row));
}

/** A copy of one entity's fields. */
export function entityRowOf(pool: Pool, row: number): EntityRow {
  const { columns } = pool.storage;
  const { measure, ownFields, fields, compounds } = pool.kind;
  const size = columns[measure][row] * (measure === 'radius' ? 2 : 1);
  const entity: EntityRow = { id: pool.handle(row), x: columns.x[row], y: columns.y[row], size };
  for (const name of [measure, ...ownFields]) entity[name] = pool.valueAt(row, name);
  for (const name in compounds)
    entity[name] = pool.compounds!.arrays.get(name)?.at(row).slice() ?? structuredClone(pool.compounds!.get(row, name));
  for (const name in fields) entity[name] ??= pool.valueAt(row, name);
  return entity;
}
