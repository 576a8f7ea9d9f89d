import type { Corner, Outline } from './outlines.ts';
import type { Tile, TileGrid, TileLayer } from './tiles.ts';

/** A layer of objects. */
export interface ObjectLayer extends Pick<TileLayer, 'parallax' | 'adds' | 'mode' | 'isUpright'> {
  /** Its name and those of the groups around it, innermost first. */
  within: string[];
  /** How many tile layers lie below it. */
  above: number;
}

/** What can't be a field is left as nothing. `points` are in the world, and `choice` is a name whose case does not count. An `address` names an object of any map. */
export type Property =
  | number
  | boolean
  | string
  | { object: number; address?: string }
  | { points: Corner[] }
  | { choice: string }
  | undefined;

/** An object of a map, in world pixels. */
export interface MapObject {
  id: number;
  name: string;
  class: string;
  /** What LDtk calls it, in all of a project. */
  iid?: string;
  /** Its place among the map's `objectLayers`. Within one, those with a greater `depth` are drawn later. */
  plane: number;
  depth: number;
  /** Its centre. For a picture on an isometric map, it is the point of the ground that is drawn behind the picture's centre. */
  x: number;
  y: number;
  width: number;
  height: number;
  angle: number;
  /** The picture of a tile object or a text. */
  sprite?: string;
  /** That picture is for an entity only if its kind or prefab has none, as LDtk's is. Its size is then the kind's too, unless `isResized`. */
  isStandIn?: boolean;
  isResized?: boolean;
  /** The picture keeps its shape, inside the object's box. */
  keepsAspect?: boolean;
  flipX: boolean;
  flipY: boolean;
  tint: number;
  alpha: number;
  /** Its shape, unless it is a point or a text. */
  outline?: Outline;
  /** Whether it was drawn point by point. Its x and y are then those of its first. */
  isFreeform: boolean;
  /** Whether it is marked as solid, by a property or its class, or by its layer. */
  isSolid: boolean;
  properties: [name: string, value: Property][];
}

/** A map from a map editor, before it is fitted to a game's layers and kinds. */
export interface ImportedMap extends TileGrid {
  file: string;
  /** The world's size. */
  width: number;
  height: number;
  background?: string;
  /** A property fills a field whose name differs only in case. */
  ignoresCase?: boolean;
  /** Its own custom properties, as its file has them. */
  properties?: Record<string, unknown>;
  palette: Tile[];
  layers: (Omit<TileLayer, 'layer'> & { within: string[] })[];
  objectLayers: ObjectLayer[];
  objects: MapObject[];
}
