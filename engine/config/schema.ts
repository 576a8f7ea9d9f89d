interface Notes {
  /** One line that says what the value does. The editor shows it. */
  help?: string;
  /** The value can only act when the scene starts, so a change waits for the next restart. */
  restart?: boolean;
}

interface Range extends Notes {
  min: number;
  max: number;
  unit?: string;
}

export interface NumberSetting extends Range {
  type: 'number' | 'integer';
  initial: number;
}
export interface ToggleSetting extends Notes {
  type: 'toggle';
  initial: boolean;
}
export interface ColorSetting extends Notes {
  type: 'color';
  initial: string;
}
export interface ChoiceSetting<Option extends string = string> extends Notes {
  type: 'choice';
  initial: Option;
  options: readonly Option[];
}

/** One tunable value: its type, default, range and help. */
export type Setting = NumberSetting | ToggleSetting | ColorSetting | ChoiceSetting;

/** Settings in folders. The names down to a setting, joined by dots, are its path. */
export interface ConfigSchema {
  readonly [name: string]: Setting | ConfigSchema;
}

/** Every setting of a game, by path. */
export type Settings = ReadonlyMap<string, Setting>;

/** The config as a system reads it. A colour is a number, 0xRRGGBB, ready for a `tint` column. */
export type ConfigOf<Schema> = {
  readonly [Name in keyof Schema]: Schema[Name] extends NumberSetting | ColorSetting
    ? number
    : Schema[Name] extends ToggleSetting
      ? boolean
      : Schema[Name] extends ChoiceSetting<infer Option>
        ? Option
        : ConfigOf<Schema[Name]>;
};

/** A number within a range. */
export function number(initial: number, range: Range): NumberSetting {
  return { type: 'number', initial, ...range };
}

/** A whole number within a range. */
export function integer(initial: number, range: Range): NumberSetting {
  return { type: 'integer', initial, ...range };
}

/** A switch. */
export function toggle(initial: boolean, notes?: Notes): ToggleSetting {
  return { type: 'toggle', initial, ...notes };
}

/** A colour, written `#rrggbb`. */
export function color(initial: string, notes?: Notes): ColorSetting {
  return { type: 'color', initial, ...notes };
}

/** One of a few names. */
export function choice<const Option extends string>(
  initial: NoInfer<Option>,
  options: readonly Option[],
  notes?: Notes,
): ChoiceSetting<Option> {
  return { type: 'choice', initial, options, ...notes };
}

export function listSettings(schema: ConfigSchema, prefix = ''): Settings {
  return new Map(
    Object.entries(schema).flatMap(([name, entry]) =>
      isSetting(entry) ? [[prefix + name, entry] as const] : [...listSettings(entry, `${prefix}${name}.`)],
    ),
  );
}

function isSetting(entry: Setting | ConfigSchema): entry is Setting {
  return typeof entry.type === 'string';
}
