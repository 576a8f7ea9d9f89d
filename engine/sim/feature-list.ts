// The engine's own features, and the names under which rules find them. The engine's core only loops over them.
import type { Camera } from './camera/camera.ts';
import { camera, type CAMERA_READS } from './camera/feature.ts';
import type { Collisions } from './collision/collisions.ts';
import { collisions, type COLLISION_READS } from './collision/feature.ts';
import { entities, extent, layers, spawners } from './features/core.ts';
import type { Feature, Reads } from './features/feature.ts';
import type { FOG_READS } from './fog/define-fog.ts';
import type { Fog } from './fog/fog.ts';
import { steering, type STEERING_READS } from './steering/feature.ts';
import type { Steering } from './steering/steering.ts';
import { still } from './still/feature.ts';
import { tiles, type TILE_READS } from './tiles/feature.ts';
import type { TileMap } from './tiles/tile-map.ts';
import { timers, type TIMER_READS } from './timers/feature.ts';
import type { Timers } from './timers/timers.ts';
import { tweens } from './tweens/feature.ts';
import type { Tweens } from './tweens/tweens.ts';

/** @internal Each may use those before it. A difference between two runs is named in this order. */
export const BUILT_IN = {
  entities,
  layers,
  still,
  tiles,
  collisions,
  spawners,
  steering,
  timers,
  camera,
  tweens,
  extent,
};

/** @internal Those that a game has only if it declares them under that name, and the function that does. */
export const OPTIONAL = { fog: 'defineFog' };

/** @internal Those that rules find on the tick. The others are on its world. */
export const ON_TICK = ['collisions', 'steering'] as const;

/** @internal What each feature has saved, under its name. */
export type WorldCheckpoint = {
  [Name in Exclude<keyof typeof BUILT_IN, 'still'>]: ReturnType<(typeof BUILT_IN)[Name]['save']>;
};

export interface OptionalFeatures {
  /** Fog of war, from `defineFog`. */
  fog?: Feature<Fog>;
}

export interface WorldFeatures<Timer extends string> {
  readonly camera: Camera;
  readonly timers: Timers<Timer>;
  readonly tweens: Tweens;
  readonly tiles: TileMap;
  /** What each team sees, in a game that has `fog`. */
  readonly fog: Fog;
  /** @internal */
  readonly collisions: Collisions;
  /** @internal */
  readonly steering: Steering;
}

/** What a range may use of the features, in a game whose systems have `World`. */
export interface RangeFeatures<World> {
  readonly world: {
    readonly camera: Reads<Camera, typeof CAMERA_READS> & Pick<Camera, 'shake'>;
    readonly timers: Reads<World['timers' & keyof World], typeof TIMER_READS>;
    readonly tiles: Reads<TileMap, typeof TILE_READS>;
    readonly fog: Reads<Fog, typeof FOG_READS>;
  };
  readonly collisions: Reads<Collisions, typeof COLLISION_READS>;
  readonly steering: Reads<Steering, typeof STEERING_READS>;
}

/** @internal The engine's features that a game has. */
export function engineFeaturesOf(game: OptionalFeatures): Feature[] {
  return [...Object.values<Feature>(BUILT_IN), ...Object.keys(OPTIONAL).flatMap((name) => game[name as never] ?? [])];
}

/** @internal All of a game's features. */
export function featuresOf(game: OptionalFeatures & { features: readonly Feature[] }): Feature[] {
  return [...engineFeaturesOf(game), ...game.features];
}
