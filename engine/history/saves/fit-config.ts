import { InputError } from '../../config/input-error.ts';
import { LiveConfig, type ConfigCheckpoint } from '../../config/live-config.ts';
import { checkOverride, type Overrides } from '../../config/overrides.ts';
import type { Settings } from '../../config/schema.ts';
import type { Scene } from '../../formats/scene.ts';
import { isArray } from '../../sim/rules/variables.ts';
import type { SceneLibrary } from '../../sim/scenes/scene-library.ts';
import { describe, type Renames } from '../../sim/rules/renames.ts';

/** Saved config values under the paths that the game has now. */
export function fitConfigValues<Values extends Overrides>(settings: Settings, saved: Values, renames: Renames): Values {
  const fitted: Overrides = {};
  for (const [path, { savedName, value, convert }] of renames.findAll('config', Object.entries(saved), [
    ...settings.keys(),
  ])) {
    try {
      fitted[path] = checkOverride(settings, path, value, convert);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      renames.incompatibilities.add(
        `${describe('config', savedName)} does not fit: ${error.message.replace(/\.$/, '')}`,
      );
    }
  }
  return fitted as Values;
}

/**
 * The config of a resumed game. An update's new defaults and tuning act at once, except on what the world was built with: the
 * values that wait for a restart, and those that size an array. What the run itself set stays set.
 */
export function fitConfig(
  library: SceneLibrary,
  saved: ConfigCheckpoint,
  name: string,
  scene: Scene,
  renames: Renames,
): LiveConfig {
  const { settings } = library.vocabulary;
  const lengths = Object.values(library.game.variables)
    .flatMap((variable) => (isArray(variable) ? variable.lengths : []))
    .map((amount) => (typeof amount === 'object' ? amount.path : amount));
  const held = Object.entries(saved.active).filter(([savedPath]) => {
    const path = renames.follow('config', savedPath)?.name ?? '';
    return settings.get(path)?.restart || lengths.includes(path);
  });
  const config = new LiveConfig(settings, {});
  config.restore(
    {
      fromFiles: library.configOf(scene),
      overrides: fitConfigValues(settings, saved.overrides, renames),
      active: fitConfigValues(settings, Object.fromEntries(held), renames),
    },
    name,
  );
  return config;
}
