// A running game as plain data, for those who can't reach into it.
import type { Start } from '../formats/events.ts';
import type { GameDescription } from '../protocol/service.ts';
import { isData } from '../sim/rules/variables.ts';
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
