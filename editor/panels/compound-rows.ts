import { checkCompoundValue } from '../../engine/formats/level-shapes.ts';
import { parseTypedJson } from '../ui/data-tree.ts';
import type { PropertySheet } from '../ui/property-sheet.ts';
import { toWords } from '../ui/property.ts';
import type { SelectionBinding } from './selection-binding.ts';

/** A row for each of a kind's fields that is an array or data, which a scene gives as JSON. */
export function addCompoundRows(sheet: PropertySheet, selected: SelectionBinding, kind: string): void {
  const { game, document } = selected.work;
  for (const [key, field] of game.vocabulary.compounds.get(kind)!) {
    if ('sort' in field && !field.isJson) continue;
    const holds =
      'length' in field ? `up to ${field.length} numbers` : field.sort === 'nothing' ? 'any JSON' : field.sort;
    const parse = (typed: string) =>
      JSON.parse(checkCompoundValue(key, field, parseTypedJson(typed, 'length' in field ? '[3, 4]' : undefined)));
    const binding = selected.bind([key], ({ prefab }) => {
      const inherited = document.scene.prefabs.get(String(prefab))?.json?.[key];
      return inherited && JSON.parse(inherited);
    });
    sheet.add(['fields'], {
      ...{ key, label: toWords(key), help: `A field of ${kind}: ${holds}, as JSON.`, ...binding },
      widget: { type: 'field', parse, placeholder: holds },
      read() {
        const value = binding.read();
        return typeof value === 'string' ? JSON.stringify(value) : value;
      },
    });
  }
}
