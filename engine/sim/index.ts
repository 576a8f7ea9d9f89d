// The public entry `emberfield/sim`: all that a game's rules are written with.
export type { AnimationDefinition, Assets, ImageDefinition, SoundDefinition, Voice } from '../assets/definition.ts';
export type { Amount } from '../config/amount.ts';
export { defineConfig } from '../config/define-config.ts';
export { choice, color, integer, number, toggle } from '../config/schema.ts';
export type { BackdropDefinition, EmitterDefinition, LayerDefinition } from '../formats/look.ts';
export { arcadeActions, arcadeStates, directionActions, fourWayActions } from './game/arcade.ts';
export type { Camera } from './camera/camera.ts';
export type { Collisions } from './collision/collisions.ts';
export type { Exceptions, RayHit } from './collision/ordered-queries.ts';
export type { ContactChanges } from './collision/contact-changes.ts';
export type { Contacts } from './collision/contact-list.ts';
export type { SplashOptions } from './collision/splash.ts';
export type { CountOptions, NearestOptions, SumOptions, SurveyOptions } from './collision/neighbour-queries.ts';
export type { RowFilter, TeamFilter, TeamOptions } from './collision/teams.ts';
export type { BurstOptions, Effects, SoundOptions } from './effects/effects.ts';
export type { Entity, EntityOf } from './entities/entity.ts';
export { f32, f64, i16, i32, i8, u16, u32, u8 } from './basics/number-types.ts';
export { field, handle, oneOf, path, sceneName, text } from './entities/fields.ts';
export { defineFeature, type FeatureDefinition } from './game/define-feature.ts';
export type { Feature, Viewer } from './features/feature.ts';
export type { FeatureMemory, FeatureRegion } from './features/own-memory.ts';
export type { OverlayPen } from './features/tools.ts';
export type { FieldNotes } from '../formats/field-values.ts';
export {
  defineGame,
  defineSetup,
  onDestroy,
  onSpawn,
  type Game,
  type InlineScene,
  type State,
  type System,
} from './game/game.ts';
export type { Control } from './rules/controls.ts';
export type { Migration } from './rules/migration.ts';
export type { Tick } from './game/tick.ts';
export type { Found } from './collision/point-queries.ts';
export type { Input } from './rules/input.ts';
export type { Players, Seat } from './rules/players.ts';
export type { PayloadShape } from '../formats/payloads.ts';
export { defineKind, defineRegion, type Body, type Kind, type KindDefinition } from './entities/kind.ts';
export { atan2, clamp, cos, exp, hypot, log, pow, sin, TAU } from './basics/math.ts';
export type { Pool } from './entities/pool.ts';
export type { Profile } from './basics/profile.ts';
export type { Random } from './basics/random.ts';
export type { Rectangle } from './basics/rectangle.ts';
export type { States } from './rules/states.ts';
export { followParents, move, runSpawners } from './game/systems.ts';
export type { Timers } from './timers/timers.ts';
export type { ArrayField, DataField } from './entities/compounds.ts';
export { array, data } from './entities/define-compounds.ts';
export type { World } from './world.ts';
export { pushable } from './entities/pushable.ts';
export { attachment } from './entities/attachment.ts';
export type { PostDefinition, TextDefinition } from '../formats/look.ts';
export type { TerrainDefinition, TileDefinition } from '../formats/tiles.ts';
export type { Sketch } from './effects/sketch.ts';
export { wayStatus, type CrowdGait, type Gait } from './steering/gait.ts';
export type { Part } from './entities/part.ts';
export type { Route, Way, WayOptions } from './steering/questions.ts';
export type { Places } from './steering/places.ts';
export type { Point } from './basics/point.ts';
export type {
  ChaseOptions,
  FlockOptions,
  ObeyOptions,
  SeekOptions,
  Steering,
  TravelOptions,
} from './steering/steering.ts';
export type { Cell } from '../formats/tiling.ts';
export type { TileFlips, TileMap } from './tiles/tile-map.ts';
export { partsIn, type BodyPart, type FineShape } from '../formats/body.ts';
export type { Grip } from '../formats/events.ts';
export type { Handling } from './features/handling.ts';
export type { Corner, Outline, SceneSolid } from '../formats/outlines.ts';
export type { WallHit } from './solids/solids.ts';
export { footing, type WallOptions } from './solids/stop.ts';
export { eachRange } from './ranges/each-range.ts';
export type { RangeFeatures } from './feature-list.ts';
export type { AnyTick, RangePool, RangeTick } from './ranges/range-tick.ts';
export { lerp } from './tweens/easing.both.ts';
export { easings, type Easing } from './tweens/easings.ts';
export type { FollowOptions, TweenOptions } from './tweens/timing.ts';
export type { Tweens, TweenValues } from './tweens/tweens.ts';
export { lookOf, type KindLook } from './drawing/look-of.ts';
export { isometric, type Projection } from './drawing/isometric.ts';
export type { KindLookOptions, Ornament } from './drawing/kind-look.ts';
export { defineFog, type GameFog } from './fog/define-fog.ts';
export type { Eyes, Fog, FogDefinition, Knowledge } from './fog/fog.ts';
export type { Ink, Marks } from '../formats/marks.ts';
export { formUp, type FormUpOptions } from './steering/formations.ts';
export { lineUp, type BattleLine, type LineUpOptions } from './steering/lines.ts';
export { inParts } from './ranges/each-range.ts';
export type { Parts } from './ranges/ranges.ts';
export type { CellAccess } from './features/cells.ts';
export type { CellLayout, CellPicture, CellStroke } from '../formats/cells.ts';
export type { Column, FieldType } from './basics/number-types.ts';
export { createRandom, defineRandom } from './game/own-random.ts';
export { fillTiles, resizeWorld, type MappedWorld, type TileFill, type WorldSize } from './tiles/generate.ts';
export { defineDecals, type DecalDefinition, type Decals } from './looks/decals.ts';
export { face, facing, type FacingOptions } from './looks/facing.ts';
export { defineScreen, type Screen, type ScreenValues } from './looks/screen.ts';
