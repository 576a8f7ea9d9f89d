// The inspector's rows for a solid, and for the fields that hold a link, a path or a scene's name.
import { InputError } from '../../engine/config/input-error.ts';
import { cornersOf, withCorners, type Corner } from '../../engine/formats/outlines.ts';
import { checkOutline } from '../../engine/formats/polygons.ts';
import { checkFieldValue } from '../../engine/formats/level-shapes.ts';
import { outlineOf } from '../scene/solids.ts';
import type { PropertySheet } from '../ui/property-sheet.ts';
import { NONE, type Binding, type Property } from '../ui/property.ts';
import type { ToolSettings } from '../viewport/tool-settings.ts';
import { inPlainTerms, type FieldRow } from './entity-fields.ts';
import type { SelectionBinding } from './selection-binding.ts';

export function addSolidRows(sheet: PropertySheet, selected: SelectionBinding): void {
  const { work } = selected;
  const { document } = work;
  const oneWay = selected.bind(['oneWay'], () => false);
  sheet.add([], {
    ...{ key: 'shape', label: 'shape', help: 'A polygon is solid inside, and a line only along itself.' },
    widget: { type: 'choice', options: ['polygon', 'line'] },
    read: () => selected.common(({ polygon }) => (polygon ? 'polygon' : 'line')),
    write: (shape) =>
      document.update('change shape', work.selection, ({ polygon, line, ...rest }) => ({
        ...rest,
        ...checkOutline({ [String(shape)]: polygon ?? line }),
      })),
  });
  sheet.add([], {
    ...{ key: 'oneWay', label: 'one-way', help: 'It stops only what comes down on it.', widget: { type: 'toggle' } },
    ...{ ...oneWay, write: (value, gesture) => oneWay.write(value || undefined, gesture) },
  });
  sheet.add([], {
    ...{ key: 'points', label: 'points', unit: 'px', help: 'Its points in the world. They can also be dragged.' },
    widget: { type: 'points' },
    read: () => selected.common((data) => cornersOf(outlineOf(data))),
    write: (corners) =>
      document.update('reshape', work.selection, (data) => ({
        ...data,
        ...checkOutline(withCorners(outlineOf(data), corners as Corner[])),
      })),
  });
}

/** The id of an entity, which is typed or picked in the viewport. `check` may refuse one. */
export function linkRow(
  { work }: SelectionBinding,
  settings: ToolSettings,
  label: string,
  binding: Binding,
  check?: (id: string) => void,
): Pick<Property, 'widget' | 'action'> {
  function parse(typed: string): string {
    if (!work.document.isEntity(typed.trim())) throw new InputError('No entity has this id.');
    check?.(typed.trim());
    return typed.trim();
  }
  const run = () => settings.change({ tool: 'link', field: label, onLink: (id) => binding.write(parse(id)) });
  return {
    widget: { type: 'field', parse, placeholder: 'nothing' },
    action: { label: 'Pick', hint: 'Click its entity in the viewport', run },
  };
}

/** What a field's row has beyond its widget and its binding. */
export function levelRow(
  selected: SelectionBinding,
  settings: ToolSettings,
  { key, label, field }: FieldRow,
  binding: Binding,
): Partial<Property> {
  if (field.name === 'handle') return linkRow(selected, settings, label, binding);
  if (field.name === 'sceneName')
    return {
      read: () => binding.read() || NONE,
      write: (name, gesture) => binding.write(name === NONE ? '' : name, gesture),
    };
  if (key === 'angle' || field.notes?.names) return inPlainTerms({ key, field }, binding);
  if (field.name !== 'path') return {};
  const write = (corners: unknown) => binding.write(checkFieldValue(key, field, corners, []));
  if (selected.work.selection.size !== 1) return { write };
  return {
    write,
    action: {
      label: 'Draw',
      hint: 'Add points in the viewport',
      run: () => settings.change({ tool: 'path', field: key }),
    },
  };
}
