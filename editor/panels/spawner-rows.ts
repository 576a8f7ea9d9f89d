import type { JsonObject } from '../../engine/formats/json-edit.ts';
import { areaAmounts } from '../scene/transforms.ts';
import { numberWidget } from '../ui/amount-widgets.ts';
import type { PropertySheet } from '../ui/property-sheet.ts';
import type { SelectionBinding } from './selection-binding.ts';

const SPAWNER_NUMBERS = {
  count: 'How many it adds as the scene loads.',
  rate: 'How many it adds each second after that.',
  most: 'It stops while this many of its own are alive. Empty for no limit.',
};

export function addSpawnerRows(sheet: PropertySheet, selected: SelectionBinding): void {
  const { work } = selected;
  const { document, run } = work;
  const stamps = [
    ...[...run.game.kinds.keys()].map((kind) => ({ kind })),
    ...[...document.scene.prefabs.keys()].map((prefab) => ({ prefab })),
  ];
  const nameOf = (data: JsonObject) => (data.prefab === undefined ? String(data.kind) : `${data.prefab} (prefab)`);
  sheet.add([], {
    key: 'spawns',
    label: 'spawns',
    widget: { type: 'choice', options: stamps.map(nameOf) },
    help: 'The kind or prefab that it adds.',
    read: () => selected.common(nameOf),
    write: (name) =>
      document.update('change spawner', work.selection, ({ id, kind: _kind, prefab: _prefab, ...rest }) => ({
        id,
        ...stamps.find((stamp) => nameOf(stamp) === name),
        ...rest,
      })),
  });
  for (const [key, help] of Object.entries(SPAWNER_NUMBERS)) {
    const widget = numberWidget({ min: 0 }, run, key === 'most' ? 'no limit' : '');
    sheet.add([], {
      key,
      label: key,
      widget,
      help: `${help} It may be a config path.`,
      ...selected.bind([key], () => (key === 'most' ? undefined : 0)),
    });
  }
  for (const key of ['x', 'y', 'width', 'height'] as const) {
    sheet.add(['area'], {
      key: `area.${key}`,
      label: key,
      unit: 'px',
      widget: numberWidget(key.length > 1 ? { min: 0 } : {}, run),
      help: 'Where it adds them. Revert for the whole world.',
      ...selected.bind(['area'], () => undefined),
      read: () => selected.common((data) => areaAmounts(work, data)[key]),
      write: (value) =>
        document.update('change area', work.selection, (data) => ({
          ...data,
          area: { ...areaAmounts(work, data), [key]: value },
        })),
    });
  }
}
