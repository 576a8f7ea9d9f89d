// What a run has on top of its files' config. The editor changes files, where a scene's own value stands over the tuning's.
import { InputError, quote } from './input-error.ts';
import type { Settings } from './schema.ts';
import { checkPatch, type ConfigValue } from './values.ts';

/** One value for all scenes, or one for all but those that are named with their own. */
export type Override = ConfigValue | { value: ConfigValue; scenes: Record<string, ConfigValue> };

/** Overrides by config path. */
export type Overrides = Record<string, Override>;

export function valueIn(override: Override, scene: string): ConfigValue {
  if (typeof override !== 'object') return override;
  return Object.hasOwn(override.scenes, scene) ? override.scenes[scene] : override.value;
}

/** Checks each of its values, after `convert`, for the setting at a path. */
export function checkOverride(
  settings: Settings,
  path: string,
  given: unknown,
  convert = (value: unknown) => value,
): Override {
  const check = (value: unknown) => checkPatch(settings, path, convert(value));
  if (typeof given !== 'object' || given === null || !('scenes' in given)) return check(given);
  const { value, scenes } = given as { value: unknown; scenes: unknown };
  if (typeof scenes !== 'object' || scenes === null)
    throw new InputError(`${path} takes its values by scene in an object, not ${quote(scenes)}.`);
  return {
    value: check(value),
    scenes: Object.fromEntries(Object.entries(scenes).map(([scene, own]) => [scene, check(own)])),
  };
}

/** Keeps the values that these settings take, of those that an earlier version of a game left behind. */
export function fittingValues<Values extends Overrides>(settings: Settings, values: Values): Values {
  const fitting = Object.entries(values).flatMap(([path, value]) => {
    try {
      return [[path, checkOverride(settings, path, value)]];
    } catch {
      return [];
    }
  });
  return Object.fromEntries(fitting);
}
