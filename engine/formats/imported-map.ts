import type { Outline } from './outlines.ts';
import type { Tile, TileGrid, TileLayer } from './tiles.ts';

/** An object of a map, in world pixels. */
export interface MapObject {
  id: number;
  name: string;
  class: string;
  /** The names of its layer and of the groups around that, innermost first. */
  within: string[];
  /** How many tile layers lie below it. */
  above: number;
  /** Its centre. */
  x: number;
  y: number;
  width: number;
  height: number;
  angle: number;
  /** The picture of a tile object. */
  sprite?: string;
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
  /** One that names another object has its id. What can't be a field is left as nothing. */
  properties: [name: string, value?: number | boolean | string | { object: number }][];
}

/** A map from a map editor, before it is fitted to a game's layers and kinds. */
export interface ImportedMap extends TileGrid {
  file: string;
  background?: string;
  palette: Tile[];
  layers: (Omit<TileLayer, 'layer'> & { within: string[] })[];
  objects: MapObject[];
}
