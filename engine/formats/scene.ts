// A scene as the engine holds it, once its file is read and checked.
import type { Amount } from '../config/amount.ts';
import type { Settings } from '../config/schema.ts';
import type { ConfigValues } from '../config/values.ts';
import type { BodyShares, FineShape } from './body.ts';
import type { CellStroke } from './cells.ts';
import type { CompoundDescription, FieldDescription, FieldValue } from './field-values.ts';
import type { MapObject, ObjectLayer } from './imported-map.ts';
import type { EmitterDefinition, LayerDefinition, PostDefinition, TextDefinition } from './look.ts';
import type { Outline, SceneSolid } from './outlines.ts';
import type { TerrainDefinition, TileDefinition, TileMapData } from './tiles.ts';

/** The names that a scene of one game may use. */
export interface Vocabulary {
  settings: Settings;
  kinds: ReadonlyMap<string, ReadonlyMap<string, FieldDescription>>;
  compounds: ReadonlyMap<string, ReadonlyMap<string, CompoundDescription>>;
  scenes: readonly string[];
  states: readonly string[];
  sprites: readonly string[];
  layers: readonly string[];
  emitters: readonly string[];
  texts: readonly string[];
  tiles: ReadonlyMap<string, TileDefinition>;
  terrains: ReadonlyMap<string, TerrainDefinition>;
  /** The least and the most that a cell of each grid can hold. */
  grids: ReadonlyMap<string, readonly [number, number]>;
  /** Each map's size in pixels, its background, and the names of its tiles. */
  maps: ReadonlyMap<string, { width: number; height: number; background?: string; tiles: string[] }>;
}

/** What to spawn, with any prefab already merged in. */
export interface Blueprint {
  kind: string;
  sprite?: string;
  values: Record<string, FieldValue>;
  /** What it gives of the fields that are arrays or data, as JSON, so that each entity gets a copy. */
  json?: Record<string, string>;
}

export interface SceneEntity extends Blueprint {
  id: string;
  /** The id of the entity that it follows, from where the scene places it. */
  attachTo?: string;
}

export interface SceneSpawner extends SceneEntity {
  /** Default: the whole world. */
  area?: { x: Amount; y: Amount; width: Amount; height: Amount };
  count: Amount;
  rate: Amount;
  most?: Amount;
}

/** The pictures of one of a map's object layers that are no entities, bottom first. */
export interface Scenery extends ObjectLayer {
  /** The number of the game's layer that it is drawn on. */
  layer: number;
  /** It is drawn among that layer's tiles, and not over its sprites. */
  isUnder: boolean;
  pictures: (Pick<MapObject, 'x' | 'y' | 'width' | 'height' | 'angle' | 'flipX' | 'flipY' | 'tint' | 'alpha'> & {
    sprite: string;
  })[];
}

export interface Scene {
  path: string;
  state?: string;
  world?: { width: Amount; height: Amount };
  background: Amount;
  /** Where the camera starts. Default: the middle of the world, at zoom 1. */
  camera: { x?: Amount; y?: Amount; zoom?: Amount };
  playerZoom: boolean;
  /** By kind: shares of its size that replace those of its body. */
  bodies: Record<string, BodyShares & Pick<FineShape, 'polygons'>>;
  prefabs: ReadonlyMap<string, Blueprint>;
  config: ConfigValues;
  capacity: Record<string, Amount>;
  layers: Record<string, LayerDefinition>;
  emitters: Record<string, EmitterDefinition>;
  texts: Record<string, TextDefinition>;
  post: PostDefinition;
  tiles?: TileMapData;
  /** If any of these names a config path, `tiles` has only the cells that the file lists, and is cut or grown as the scene starts. */
  tileSize?: Record<'size' | 'columns' | 'rows', Amount>;
  /** The strokes that each grid starts with. */
  grids?: Record<string, CellStroke[]>;
  baked?: boolean;
  /** Whether `start` has given it its size. */
  isResized?: boolean;
  map?: string;
  scenery: Scenery[];
  /** Its map's own custom properties. */
  properties?: Record<string, unknown>;
  /** What of the map the game has no use for. */
  notes: string[];
  entities: SceneEntity[];
  spawners: SceneSpawner[];
  solids: SceneSolid[];
  /** By tile: outlines that replace its solid part. */
  tileSolids: Record<string, Outline[]>;
}
