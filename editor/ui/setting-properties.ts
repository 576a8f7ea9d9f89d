import type { Setting, Settings } from '../../engine/config/schema.ts';
import { parseValue } from '../../engine/config/typed-text.ts';
import type { ConfigValue } from '../../engine/config/values.ts';
import type { PropertySheet } from './property-sheet.ts';
import { toWords, type Binding, type Property, type Widget } from './property.ts';

function widgetOf(path: string, setting: Setting): Widget {
  const parse = (text: string) => parseValue(path, setting, text);
  if (setting.type === 'toggle' || setting.type === 'choice') return setting;
  return setting.type === 'color'
    ? { type: 'color', parse, swatch: String }
    : { type: 'field', parse, slider: setting };
}

/** Adds a row for each of a game's settings, in folders under `within`. */
export function addSettings(
  sheet: PropertySheet,
  settings: Settings,
  within: string[],
  bind: (path: string) => Binding<ConfigValue> & Pick<Property, 'menu'>,
): void {
  for (const [path, setting] of settings) {
    const names = path.split('.');
    const range = 'min' in setting ? ` From ${setting.min} to ${setting.max}.` : '';
    sheet.add([...within, ...names.slice(0, -1)], {
      key: path,
      label: toWords(names[names.length - 1]),
      widget: widgetOf(path, setting),
      help: ((setting.help ?? '') + range).trim(),
      unit: 'unit' in setting ? setting.unit : undefined,
      badge: setting.restart ? 'on restart' : undefined,
      ...(bind(path) as Binding),
    });
  }
}
