import { InputError, quote } from '../../config/input-error.ts';
import type { FieldNotes } from '../../formats/field-values.ts';
import { f32, i32, typeOf, u16, u32, u8, type Column, type FieldType } from '../basics/number-types.ts';
import type { Point } from '../basics/point.ts';
import type { ArrayField, CompoundField, DataField } from './compounds.ts';

/** Another entity's handle. 0 names none. */
export const handle = typeOf<Float64Array>('handle', Float64Array, 0, Number.MAX_SAFE_INTEGER);

/** A column whose numbers stand for other values, which entity objects read and write. */
export type Coded<Codes extends Column, Value> = Codes & {
  /** Never set: it carries the values' type. */ readonly decoded: Value;
};

/** Any text, such as a sign's message. Its column holds a code for each text, which is 0 for an empty one. */
export const text = { ...handle, name: 'text' } as FieldType<Coded<Float64Array, string>>;
/** The name of one of the game's scenes, or empty. */
export const sceneName = { ...text, name: 'sceneName' } as FieldType<Coded<Float64Array, string>>;
/** Points in the world. A scene gives them from the entity's place, so that they move with it in the editor. */
export const path = { ...handle, name: 'path' } as FieldType<Coded<Float64Array, readonly Readonly<Point>[]>>;

/** One of up to 256 names, at first the first. Its column holds the name's place in the list, which `codes` gives by name. */
export function oneOf<const Option extends string>(
  options: readonly Option[],
): FieldType<Coded<Uint8Array, Option>> & { readonly codes: Readonly<Record<Option, number>> } {
  if (options.length === 0 || options.length > 256 || new Set(options).size < options.length)
    throw new InputError(`oneOf takes from 1 to 256 different names, not ${quote(options)}.`);
  return {
    ...u8,
    name: 'oneOf',
    options,
    codes: Object.fromEntries(options.map((name, code) => [name, code])),
  } as never;
}

/** A field's type with what the editor shows of it, and the range that scenes must keep to. Rules may leave that range. */
export function field<Type extends FieldType>(type: Type, notes: FieldNotes): Type {
  if ((notes.min ?? type.min) > (notes.max ?? type.max))
    throw new InputError(`a field's min is above its max, in ${quote(notes)}.`);
  return { ...type, notes };
}

export type Fields = Record<string, FieldType>;

/** What a kind may declare. */
export type OwnFields = Record<string, FieldType | CompoundField>;

export type ColumnsOf<Types> = {
  readonly [Name in keyof Types]: Types[Name] extends FieldType<infer Values>
    ? Values
    : Types[Name] extends ArrayField<infer Values>
      ? Coded<Values, Values>
      : Types[Name] extends DataField<infer Value>
        ? Value[] & { readonly decoded: Value }
        : never;
};

/** The fields of every kind. */
export const COMMON_FIELDS = {
  /** The centre, in world pixels. */
  x: f32,
  y: f32,
  /** Pixels a second, applied by the `move` system. */
  vx: f32,
  vy: f32,
  /** Radians, clockwise. It turns the picture, and a body that `turns`. */
  angle: f32,
  /** Multiplies the picture's height. */
  stretch: f32,
  /** 0xRRGGBB, multiplied with the picture. */
  tint: u32,
  /** Opacity, 0 to 1. At 0 the entity is not drawn. */
  alpha: f32,
  /** 1 mirrors the picture. */
  flipX: u8,
  flipY: u8,
};

/** The columns that only the engine touches. */
export const ENGINE_FIELDS = {
  previousX: f32,
  previousY: f32,
  previousAngle: f32,
  sprite: u16,
  flags: u8,
  /** Ticks left of a flash and of blinking, and the ticks between two blinks. */
  flashLeft: u8,
  blinkLeft: u16,
  blinkPeriod: u8,
  /** The place in its layer's spawn order. */
  ticket: u32,
  /** The number of the spawner that made it, from 1. */
  spawner: u16,
};

/** A game with animations also keeps the world tick at which each entity's animation began. */
export const ANIMATION_FIELDS = { shownSince: i32 };

export const REGION_FIELDS = { width: f32, height: f32 };

/** A kind whose look has a height also keeps what that was a tick before. No field of a game's can have its name. */
export const HEIGHT_FIELDS = { 'previous height': f32 };

export const TRAIL_FIELDS = { trailX: f32, trailY: f32 };
