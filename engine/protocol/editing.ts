// What the editor asks of the worker, beyond playing.
import type { ConfigValues } from '../config/values.ts';
import type { LiveValue } from '../formats/field-values.ts';
import type { JsonObject } from '../formats/json-edit.ts';
import type { Overlays } from '../formats/overlays.ts';
import { toGround, toPicture } from '../layouts/projection.ts';
import type { DataNode } from './data-nodes.ts';
import type { Sight } from './view.ts';

export const EMPTY_SCENE_SETTINGS = { format: 'emberfield-scene', version: 1 };

/** One of a scene's entities, to show while it is edited. With no `data`, it was deleted. */
export interface Placement {
  itemIndex: number;
  data?: JsonObject;
  hidden?: boolean;
}

/** A scene to show with no game running: its file less the entities and spawners, and its entities in their order. */
export interface PreviewRequest {
  name: string;
  settings: JsonObject;
  placements: Placement[];
  overrides: ConfigValues;
  /** With these, a world that the game's `start` generates is shown too. */
  lists?: { spawners: JsonObject[]; solids: JsonObject[] };
}

/** What a game's `start` has made of a scene: its size, and the layers whose tiles it has changed. */
export interface Generated {
  world: { width: number; height: number };
  tileSize: number;
  layers: string[];
}

/** `values` has its sprite and those fields that are not its kind's defaults. A link is an id. */
export interface BakedEntity {
  id: string;
  kind: string;
  values: Record<string, LiveValue>;
  compounds: JsonObject;
}

/** What `start` makes, for a scene's file. */
export interface Baked {
  world: Generated['world'];
  tiles?: JsonObject;
  entities: BakedEntity[];
}

/** The `frame` of a region's figure, which has no picture. */
export const NO_FRAME = -1;

/** How a placed entity looks once its defaults and its spawn hook have had their say. */
export interface Figure {
  x: number;
  y: number;
  width: number;
  height: number;
  angle: number;
  frame: number;
  tint: number;
  /** The value of the field by which its kind's look colours it. */
  team?: number;
  alpha: number;
  flipX: number;
  flipY: number;
  /** The point of its picture that stands at x and y, as shares of its sides. */
  pivotX: number;
  pivotY: number;
  /** If its picture is upright in an isometric game, the projection's aspect, and else 0. Its sides and its angle are then the picture's. */
  isometric: number;
  /** The way in the world from x and y to where its foot and its height put its pivot. */
  liftX: number;
  liftY: number;
}

export const CENTRED = { pivotX: 0.5, pivotY: 0.5, liftX: 0, liftY: 0 };

/** The same figure, given by the centre of its picture. */
export function centred(figure: Figure): Figure {
  const { x, y, width, height, angle, flipX, flipY, pivotX, pivotY } = figure;
  const [across, down] = [(0.5 - pivotX) * (flipX ? -width : width), (0.5 - pivotY) * (flipY ? -height : height)];
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const arm = toGround(figure, { x: across * cos - down * sin, y: across * sin + down * cos });
  return { ...figure, ...CENTRED, x: x + figure.liftX + arm.x, y: y + figure.liftY + arm.y };
}

/** What a layer that is ordered by y goes by. */
export const depthOf = (figure: Figure, foot = 0) =>
  toPicture(figure, figure).y + (figure.isometric ? 0 : figure.width * foot);

/** Figures travel as numbers in this order, because 100,000 objects are slow to send. */
export const FIGURE_KEYS = [
  'x',
  'y',
  'width',
  'height',
  'angle',
  'frame',
  'tint',
  'alpha',
  'flipX',
  'flipY',
  'pivotX',
  'pivotY',
  'isometric',
  'liftX',
  'liftY',
] as const;

/** What a game's spawn hook does to a placed entity. A sprite goes by its name, and any other field as a number. */
export interface HookEffects {
  /** The fields that it leaves to chance, which come out differently in each run. */
  chance: string[];
  /** Values that make it look in every run as it is shown, once the scene gives them. */
  pins: Record<string, number | string>;
  /** The fields that the scene gives and the hook overwrites, with what it made of them. */
  overwritten: Record<string, number | string>;
}

/** How a scene starts. */
export interface LoadCheck {
  /** Why it does not, and whether a file is to blame for certain. Otherwise the game's code threw. */
  fault?: { message: string; isInFile: boolean };
  /** A sentence for each kind whose capacity is too small for what it starts with. */
  shortfalls: string[];
}

/** A live entity under the pointer, by the box around its picture. */
export interface Hit {
  handle: number;
  kind: string;
  layer: number;
  figure: Figure;
}

export interface Placed {
  /** One for each placement. Nothing if a pool had no room, and the preview must be made anew. */
  figures?: Float32Array;
  /** By item index, for those that have any. */
  effects?: Map<number, HookEffects>;
  generated?: Generated;
  revision: number;
}

/** A burst to throw again and again. */
export interface EmitterTrial {
  emitter: string;
  x: number;
  y: number;
  scale: number;
  speed: number;
  tint: number;
  /** It flows at its rate, and does not burst. */
  streams: boolean;
}

export interface WatchedEntity {
  handle: number;
  kind: string;
  /** Its id in the scene, if the scene placed it. */
  id?: string;
  sprite: string;
  values: Record<string, LiveValue>;
  figure: Figure;
  movedX: number;
  movedY: number;
}

export interface Inspection extends Overlays {
  watched?: WatchedEntity;
  /** The handle that was asked for, if no entity has it. */
  gone?: number;
  /** Those that are no arrays, and the lengths of the rest. */
  variables?: Record<string, number | boolean | string>;
  /** By `nameOfRoot`: the arrays and the data of the watched entity, or else of the game. */
  data: Record<string, DataNode>;
}

export interface PickRequest {
  x: number;
  y: number;
  /** How far a click may miss, in world pixels. */
  slack: number;
  sight: Sight;
}

/** What came of letting a scene's entities settle. */
export interface Settled {
  /** By id, the fields that have changed. A link is an id. */
  changes: Map<string, Record<string, number | string>>;
  /** The ids of those that broke, or fell out of the world. */
  lost: string[];
  hasRested: boolean;
}
