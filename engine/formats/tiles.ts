// Tiles and tile maps, as the engine holds them.
import { InputError, quote } from '../config/input-error.ts';
import { DOOR_TEAMS } from '../layouts/door-layout.ts';
import { boxOutline, cornersOf, type Outline } from './outlines.ts';
import { checkOutline } from './polygons.ts';
import type { Tiling } from './tiling.ts';

/** The most cells along a map's side, and in all its layers together. */
export const [MAX_SIDE, MAX_CELLS] = [4096, 1 << 26];

/** Left, top, right and bottom, as shares of a cell. */
export type CellBox = readonly [number, number, number, number];

/** One sort of tile. */
export interface TileDefinition {
  /** A frame or an animation. */
  sprite: string;
  /** What of it stops bodies and rays: all of its cell, a box, or any boxes, polygons and lines. All are in shares of a cell, and flip with the tile. */
  solid?: boolean | CellBox | readonly (CellBox | Outline)[];
  /** Its solid part stops only what comes down on it. */
  oneWay?: boolean;
  /** It is a door: its solid part lets these teams pass, which are numbers from 0 to 29. */
  openTo?: readonly number[];
  /** Whether it blocks sight and light: all of its cell, or nothing, as a river. Default: its solid part does. */
  opaque?: boolean;
  /** How many times as long a way across it counts, from 0.1 to 25 in tenths. The topmost tile that has one decides. Default 1. */
  cost?: number;
  /** The layer that it belongs on. The editor paints it there, and every scene with `tiles` has that layer, for rules to set it. */
  layer?: string;
}

/** A brush of the editor's that chooses its own tiles, such as a river with its banks, or a wood. */
export interface TerrainDefinition {
  /** The tiles inside it. Each cell takes one by chance, so a name that is there twice comes twice as often. */
  tiles: readonly string[];
  /**
   * The tiles at its edge, each with the corners that the terrain covers in it, such as `'nw ne'`. They are flipped and turned for
   * the shapes that have none, so three are enough: for one corner, for two on a side, and for three.
   */
  edges?: Record<string, string>;
  /** The tiles inside it are also mirrored, by chance. */
  mirrors?: boolean;
}

/** Throws an InputError unless a tile's cost is one that the engine can keep. */
export function checkCost(cost: unknown): number | undefined {
  if (cost === undefined || (typeof cost === 'number' && cost >= 0.1 && cost <= 25)) return cost;
  throw new InputError(`a tile's cost is a number from 0.1 to 25, not ${quote(cost)}.`);
}

/** Throws an InputError unless a door's teams are ones that the engine can keep. */
export function checkDoor({ openTo, solid }: Pick<TileDefinition, 'openTo' | 'solid'>): void {
  if (openTo === undefined) return;
  if (!Array.isArray(openTo) || !openTo.every((team) => Number.isInteger(team) && team >= 0 && team < DOOR_TEAMS))
    throw new InputError(
      `"openTo" is a list of teams, each a whole number from 0 to ${DOOR_TEAMS - 1}, not ${quote(openTo)}.`,
    );
  if (!solid) throw new InputError('a tile with "openTo" must be solid, or it is open to all.');
}

export interface Tile extends TileDefinition {
  name: string;
  /** Pixels by which its picture is wider and higher than a cell, to the right and upwards, and by which it is moved. */
  overhang?: readonly [number, number, number, number];
  /** Flipped diagonally, its width and height change places. This is how far it is then moved, if that differs. */
  turnedOffset?: readonly [number, number];
  /** On an imported hexagonal map: the sixths of a turn by which its picture is turned, after its flips. */
  sixths?: number;
}

/** A tile's solid part may reach this many cells past its own. */
const MAX_OVERHANG = 64;

/** A tile's solid part, in shares of a cell. */
export function outlinesOf({ solid, oneWay }: Pick<TileDefinition, 'solid' | 'oneWay'>): Outline[] {
  const given = solid === true || (solid === undefined && oneWay) ? [[0, 0, 1, 1]] : solid || [];
  const parts = (typeof given[0] === 'number' ? [given] : given) as (CellBox | Outline)[];
  return parts.map((part) => ({ ...(oneWay && { oneWay }), ...('length' in part ? boxOutline(part) : part) }));
}

/** A tile with the outlines that a scene gives it, if that does. */
export function withReplacedSolid(tile: Tile, replaced: Record<string, Outline[]>): Tile {
  return Object.hasOwn(replaced, tile.name) ? { ...tile, solid: replaced[tile.name], oneWay: false } : tile;
}

export function checkTileOutline(given: Parameters<typeof checkOutline>[0]): Outline {
  const outline = checkOutline(given);
  if (
    cornersOf(outline)
      .flat()
      .some((share) => share < -MAX_OVERHANG || share > MAX_OVERHANG + 1)
  )
    throw new InputError(
      `a tile's solid part is in shares of a cell, and reaches at most ${MAX_OVERHANG} cells past its own.`,
    );
  return outline;
}

export interface TileGrid {
  cellWidth: number;
  cellHeight: number;
  columns: number;
  rows: number;
  tiling?: Tiling;
}

export interface TileLayer extends TileGrid {
  name: string;
  /** In an imported map, the names of this layer and of the groups around it, innermost first. */
  within?: string[];
  /** The game's layer under whose sprites it is drawn. */
  layer: string;
  cells: Uint16Array;
  /** Whether it lies on the map's own grid, so that its tiles can be solid. */
  isAligned: boolean;
  /** In an isometric game, it is placed in the picture and is not slanted. */
  isUpright?: boolean;
  x: number;
  y: number;
  /** On each axis: how far it moves with the camera, and where the camera is when it is not shifted. */
  parallax: readonly [number, number, number, number];
  tint: number;
  alpha: number;
  /** It adds to what lies below, whatever the game's layer does. */
  adds?: boolean;
  /** Likewise, it lightens or darkens that. */
  mode?: 'screen' | 'multiply';
  /** Whether the cells of a row are drawn from the right, and its rows from the bottom. */
  backwards?: readonly [boolean, boolean];
}

export interface TileMapData extends TileGrid {
  palette: Tile[];
  layers: TileLayer[];
}
