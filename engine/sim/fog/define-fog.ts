import { InputError, quote } from '../../config/input-error.ts';
import { Dresser, type DresserSetting } from '../drawing/dresser.ts';
import { Fog, type FogDefinition, type FogSetting } from './fog.ts';

const MOST_TEAMS = 16;
const DEFAULTS = { teams: 2, landmarks: [], every: 10, cell: 32, tint: 0, unseen: 1, seen: 0.5 };

/** A game's fog of war, for its `fog`. */
export interface GameFog {
  /** @internal */
  create(setting: FogSetting, layerOf: (name: string) => number): Fog;
  /** @internal */
  createDresser(setting: DresserSetting): Dresser;
}

/** Declares fog of war. Rules ask `world.fog`, and what it hides from the game's `viewer` is not sent to be drawn. */
export function defineFog(given: FogDefinition): GameFog {
  const definition = { ...DEFAULTS, ...given };
  for (const [key, most] of Object.entries({ teams: MOST_TEAMS, every: 600, cell: 1e6 })) {
    const value = definition[key as 'teams'];
    if (!Number.isInteger(value) || value < 1 || value > most)
      throw new InputError(`the fog's "${key}" is a whole number from 1 to ${most}, not ${quote(value)}.`);
  }
  return {
    create(setting, layerOf) {
      for (const kind of [...definition.eyes.map(({ kind }) => kind), ...definition.landmarks])
        setting.entities.of(kind);
      return new Fog(definition, layerOf(definition.layer), setting);
    },
    createDresser: (setting) => new Dresser(setting),
  };
}
