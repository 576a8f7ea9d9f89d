// A running game as plain data, for those who can't reach into it.
import type { Start } from '../formats/events.ts';
import type { EntityRow, GameDescription } from '../protocol/service.ts';
import { isData } from '../sim/rules/variables.ts';
import { OWN_PREFIX } from '../sim/game/define-feature.ts';
import type { Simulation } from '../sim/simulation.ts';

export function describeGame(simulation: Simulation, start: Start): GameDescription {
  const { name, view, tickRate, players, actions, commands, variables, kinds, states, assets, looks } = simulation.game;
  const { vocabulary } = simulation.library;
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
    channels: simulation.game.features
      .filter(({ channel }) => channel)
      .map(({ name }) => name.slice(OWN_PREFIX.length)),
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
  const { measure, ownFields, fields } = pool.kind;
  const names = [...new Set([measure, ...ownFields, ...Object.keys(fields)])];
  const rows = Array.from({ length: pool.count }, (_, row) => row).sort(
    (a, b) => columns.ticket[a] - columns.ticket[b],
  );
  return rows.map((row) => {
    const size = columns[measure][row] * (measure === 'radius' ? 2 : 1);
    const entity: EntityRow = { id: pool.handle(row), x: columns.x[row], y: columns.y[row], size };
    for (const name of names) entity[name] = pool.valueAt(row, name);
    return entity;
  });
}
