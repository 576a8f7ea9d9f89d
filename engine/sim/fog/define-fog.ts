import { InputError, quote } from '../../config/input-error.ts';
import { loadStylePass, StylePass, type Cover } from '../drawing/style-pass.ts';
import { layerIndex } from '../drawing/look.ts';
import { featureOf, type Feature, type FeatureWorld } from '../features/feature.ts';
import { tiles } from '../tiles/feature.ts';
import type { Kind } from '../entities/kind.ts';
import { Fog, FOG_KERNELS, type FogDefinition } from './fog.ts';
import { Known } from './layout.ts';

const MOST_TEAMS = 16;
const DEFAULTS = { teams: 2, landmarks: [], every: 10, cell: 32, tint: 0, unseen: 1, seen: 0.5 };

/** A game's fog of war, for its `fog`. */
export type GameFog = Feature<Fog>;

export const FOG_READS = ['at', 'sees'] as const;

/** Declares fog of war. Rules ask `world.fog`, and what it hides from the game's `viewer` is not sent to be drawn. */
export function defineFog(given: FogDefinition): GameFog {
  const definition = { ...DEFAULTS, ...given };
  for (const [key, most] of Object.entries({ teams: MOST_TEAMS, every: 600, cell: 1e6 })) {
    const value = definition[key as 'teams'];
    if (!Number.isInteger(value) || value < 1 || value > most)
      throw new InputError(`the fog's "${key}" is a whole number from 1 to ${most}, not ${quote(value)}.`);
  }

  function create(world: FeatureWorld): Fog {
    const { entities, sources } = world;
    const { heap, config, game } = sources;
    for (const kind of [...definition.eyes.map(({ kind }) => kind), ...definition.landmarks]) entities.of(kind);
    const setting = { heap, config, entities, tiles: world.use(tiles), size: world };
    return new Fog(definition, layerIndex(game.assets, definition.layer), setting);
  }
  return featureOf('fog', create, {
    async load(read) {
      await Promise.all([
        loadStylePass(read),
        FOG_KERNELS.load(read, new URL('./compiled.wasm?no-inline', import.meta.url)),
      ]);
    },
    endTick: (fog, { ticks, sources }, dt) => sources.profile.span('fog', () => fog.endTick(ticks, dt > 0)),
    inRange: { reads: FOG_READS },
    channel: { pack: (fog, { team }, { ticks }) => (team === undefined ? undefined : fog.pictureFor(team, ticks)) },
    cover: coverOf,
  });
}

function coverOf(fog: Fog): Cover {
  const leastKnown = (kind: Kind) => (fog.definition.landmarks.includes(kind) ? Known.seen : Known.inSight);
  return {
    layer: fog.layer,
    sees: (team, x, y) => fog.sees(team, x, y),
    shows: (team, kind, x, y) =>
      leastKnown(kind) === Known.seen ? fog.at(team, x, y) !== 'unseen' : fog.sees(team, x, y),
    maskFor: (team, kind) => [fog.address, fog.cellsOf(team).byteOffset, leastKnown(kind)],
    createStylePass: (setting) => new StylePass(setting),
  };
}
