import { isNumeric, rangeOf, type FieldDescription, type FieldRange } from '../../engine/formats/field-values.ts';
import { checkFieldValue } from '../../engine/formats/level-shapes.ts';
import type { EditedScene } from '../scene/edited-scene.ts';
import { colorWidget, numberWidget } from '../ui/amount-widgets.ts';
import {
  byName,
  inDegrees,
  LINE_BREAK,
  toWords,
  NONE,
  type Binding,
  type Property,
  type Widget,
} from '../ui/property.ts';

export type FieldRow = Pick<Property, 'key' | 'label' | 'widget' | 'help' | 'unit'> & {
  folder: string;
  field: FieldDescription;
};

/** The fields that every entity has: their folder, unit and help. */
const COMMON: Record<string, [string, string, string]> = {
  x: ['place', 'px', 'Its centre, from the left of the world.'],
  y: ['place', 'px', 'Its centre, from the top of the world.'],
  size: ['place', 'px', "Its picture's width. Its body grows with it."],
  radius: ['place', 'px', "Half its picture's width. Its body grows with it."],
  stretch: ['place', '×', "Multiplies its picture's height."],
  angle: ['place', '°', 'Turns its picture clockwise. The rules and the file have it in radians.'],
  tint: ['look', '', 'Multiplied with its picture.'],
  alpha: ['look', '', 'Opacity, from 0 to 1.'],
  flipX: ['look', '', 'Mirrors its picture left to right.'],
  flipY: ['look', '', 'Mirrors its picture top to bottom.'],
  vx: ['motion', 'px/s', 'Its speed to the right.'],
  vy: ['motion', 'px/s', 'Its speed downwards.'],
};

/** Past this many pixels, a 32-bit float no longer holds every whole one. */
const FAR = 2 ** 24;
/** What makes sense, where that is less than the field can hold. */
const RANGES: Record<string, Partial<FieldRange> | undefined> = {
  ...Object.fromEntries(['x', 'y', 'vx', 'vy', 'angle'].map((key) => [key, { min: -FAR, max: FAR }])),
  size: { min: 0, max: 1e6 },
  radius: { min: 0, max: 1e6 },
  stretch: { min: 0, max: 1000 },
  alpha: { min: 0, max: 1 },
};

/** What a region has of the fields that every entity has. */
const OF_REGION = ['x', 'y', 'angle', 'vx', 'vy'];
const SIDES: typeof COMMON = {
  width: ['place', 'px', 'Its width.'],
  height: ['place', 'px', 'Its height.'],
};

function widgetOf({ run, sceneNames }: EditedScene, key: string, field: FieldDescription, takesPaths: boolean): Widget {
  const checked = (value: unknown) => checkFieldValue(key, field, value);
  if (key === 'tint') return colorWidget(run);
  if (key === 'flipX' || key === 'flipY') return { type: 'toggle' };
  if (field.options) return { type: 'choice', options: field.options };
  if (field.notes?.names) return { type: 'choice', options: field.notes.names };
  if (field.name === 'sceneName') return { type: 'choice', options: [NONE, ...sceneNames] };
  if (field.name === 'text') return { type: 'field', parse: (typed) => checked(typed.replaceAll(LINE_BREAK, '\n')) };
  if (field.name === 'path') return { type: 'points' };
  return numberWidget(RANGES[key] ?? rangeOf(field), takesPaths ? run : undefined);
}

/** A field's number as a person reads it: an angle in degrees, or by its name. */
export function inPlainTerms(
  { key, field }: Pick<FieldRow, 'key' | 'field'>,
  binding: Binding,
): Pick<Binding, 'read' | 'write'> {
  if (field.notes?.names) return byName(binding, field.notes.names);
  return key === 'angle' ? inDegrees(binding) : binding;
}

/** A row for each field that all of these kinds have alike, and show. In a scene, a number may also be a config path. */
export function fieldRows(work: EditedScene, kinds: readonly string[], takesPaths: boolean): FieldRow[] {
  const { run } = work;
  const [first, ...others] = kinds.map((kind) => run.game.vocabulary.kinds.get(kind)!);
  const hasRegion = kinds.some((kind) => run.game.kinds.get(kind)!.isRegion);
  const known = hasRegion ? { ...COMMON, ...SIDES } : COMMON;
  const sortOf = (field?: FieldDescription) =>
    field &&
    !field.notes?.hidden &&
    `${isNumeric(field) ? 'number' : field.name} ${field.options ?? field.notes?.names}`;
  const isShared = (name: string) =>
    sortOf(first.get(name)) && others.every((fields) => sortOf(fields.get(name)) === sortOf(first.get(name)));
  const isMotion = (name: string) => name === 'vx' || name === 'vy';
  const names = [...new Set([...Object.keys(known), ...first.keys()])].sort(
    (a, b) => Number(isMotion(a)) - Number(isMotion(b)),
  );
  return names
    .filter((name) => isShared(name) && !(hasRegion && name in COMMON && !OF_REGION.includes(name)))
    .map((key) => {
      const field = first.get(key)!;
      const [folder, unit, help] = known[key] ?? [
        'fields',
        field.notes?.unit ?? '',
        field.notes?.help ?? `A field of ${kinds.join(' and ')}.`,
      ];
      return { folder, key, label: toWords(key), unit, help, field, widget: widgetOf(work, key, field, takesPaths) };
    });
}
