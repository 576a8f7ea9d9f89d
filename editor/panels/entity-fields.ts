import type { FieldRange } from '../../engine/formats/scene.ts';
import type { RunPort } from '../../engine/player/game-port.ts';
import { colorWidget, numberWidget } from '../ui/amount-widgets.ts';
import { toWords, type Property } from '../ui/property.ts';

export type FieldRow = Pick<Property, 'key' | 'label' | 'widget' | 'help' | 'unit'> & { folder: string };

/** The fields that every entity has: their folder, unit and help. */
const COMMON: Record<string, [string, string, string]> = {
  x: ['place', 'px', 'Its centre, from the left of the world.'],
  y: ['place', 'px', 'Its centre, from the top of the world.'],
  size: ['place', 'px', "Its picture's width. Its body grows with it."],
  radius: ['place', 'px', "Half its picture's width. Its body grows with it."],
  stretch: ['place', '×', "Multiplies its picture's height."],
  angle: ['place', 'rad', 'Turns its picture clockwise. A quarter turn is 1.5708.'],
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

/** A row for each field that all of these kinds have. In a scene, a number may also be a config path. */
export function fieldRows(run: RunPort, kinds: readonly string[], takesPaths: boolean): FieldRow[] {
  const [first, ...others] = kinds.map((kind) => run.game.vocabulary.kinds.get(kind)!);
  const [common, motion] = [Object.keys(COMMON).slice(0, -2), ['vx', 'vy']];
  const names = [...common, ...[...first.keys()].filter((name) => !(name in COMMON)), ...motion];
  return names
    .filter((name) => first.has(name) && others.every((fields) => fields.has(name)))
    .map((key) => {
      const [folder, unit, help] = COMMON[key] ?? ['fields', '', `A field of ${kinds.join(' and ')}.`];
      const range = RANGES[key] ?? first.get(key);
      const widget =
        key === 'tint'
          ? colorWidget(run)
          : key.startsWith('flip') && key in COMMON
            ? ({ type: 'toggle' } as const)
            : numberWidget(range, takesPaths ? run : undefined);
      return { folder, key, label: toWords(key), unit, help, widget };
    });
}
