// The public entry `emberfield/sim`: all that a game's rules are written with.
export type { AnimationDefinition, Assets, ImageDefinition, SoundDefinition, Voice } from '../assets/definition.ts';
export type { Amount } from '../config/amount.ts';
export { defineConfig } from '../config/define-config.ts';
export { choice, color, integer, number, toggle } from '../config/schema.ts';
export type { BackdropDefinition, EmitterDefinition, LayerDefinition } from '../formats/look.ts';
export { arcadeActions, arcadeStates, directionActions, fourWayActions } from './rules/arcade.ts';
export type { Camera } from './camera/camera.ts';
export type { Collisions, RayHit } from './collision/collisions.ts';
export type { ContactChanges } from './collision/contact-changes.ts';
export type { Contacts } from './collision/contact-list.ts';
export type { SplashOptions } from './collision/splash.ts';
export type { CountOptions, NearestOptions, SurveyOptions } from './collision/neighbour-queries.ts';
export type { RowFilter, TeamFilter, TeamOptions } from './collision/teams.ts';
export type { BurstOptions, Effects, SoundOptions } from './effects/effects.ts';
export type { Entity, EntityOf } from './entities/entity.ts';
export {
  f32,
  f64,
  field,
  handle,
  i16,
  i32,
  i8,
  oneOf,
  path,
  sceneName,
  text,
  u16,
  u32,
  u8,
} from './entities/fields.ts';
export { defineFeature, type FeatureDefinition } from './features/define-feature.ts';
export type { Feature } from './features/feature.ts';
export type { FieldNotes } from '../formats/field-values.ts';
export { defineGame, defineSetup, onDestroy, onSpawn, type Game, type State, type System } from './rules/game.ts';
export type { Control } from './rules/controls.ts';
export type { Migration } from './rules/migration.ts';
export type { Tick } from './rules/tick.ts';
export type { Found } from './collision/point-queries.ts';
export type { Input } from './rules/input.ts';
export type { Players, Seat } from './rules/players.ts';
export type { PayloadShape } from '../formats/payloads.ts';
export { defineKind, defineRegion, type Body, type Kind, type KindDefinition } from './entities/kind.ts';
export { atan2, clamp, cos, exp, hypot, log, pow, sin, TAU } from './rules/math.ts';
export type { Pool } from './entities/pool.ts';
export type { Profile } from './rules/profile.ts';
export type { Random } from './rules/random.ts';
export type { Rectangle } from './rules/rectangle.ts';
export type { States } from './rules/states.ts';
export { move, runSpawners } from './rules/systems.ts';
export type { Timers } from './timers/timers.ts';
export { array } from './rules/variables.ts';
export type { World } from './world.ts';
export { attachment, followParents } from './entities/attachment.ts';
export type { PostDefinition, TextDefinition } from '../formats/look.ts';
export type { TerrainDefinition, TileDefinition } from '../formats/tiles.ts';
export type { Sketch } from './effects/sketch.ts';
export type { Gait } from './steering/drive.ts';
export type { Way } from './steering/paths.ts';
export type { Places } from './steering/places.ts';
export type { Point } from './rules/point.ts';
export type { ChaseOptions, CrowdGait, FlockOptions, ObeyOptions, SeekOptions, Steering } from './steering/steering.ts';
export type { TileMap } from './tiles/tile-map.ts';
export type { Corner, Outline, SceneSolid } from '../formats/outlines.ts';
export type { WallHit } from './solids/solids.ts';
export { footing, type WallOptions } from './solids/stop.ts';
export { eachRange } from './threads/each-range.ts';
export type { RangePool, RangeTick } from './threads/range-tick.ts';
export { lerp } from './tweens/easing.both.ts';
export { easings, type Easing } from './tweens/easings.ts';
export type { FollowOptions, TweenOptions } from './tweens/timing.ts';
export type { Tweens, TweenValues } from './tweens/tweens.ts';
export { lookOf, type KindLook } from './drawing/look-of.ts';
export type { KindLookOptions, Ornament } from './drawing/kind-look.ts';
export { defineFog, type GameFog } from './fog/define-fog.ts';
export type { Eyes, Fog, FogDefinition, Knowledge } from './fog/fog.ts';
export type { Ink, Marks } from '../formats/marks.ts';
export { formUp, lineUp, type BattleLine, type FormUpOptions } from './steering/formations.ts';
