import { withPlace } from './input-error.ts';
import { listSettings, type ConfigSchema } from './schema.ts';
import { checkValue } from './values.ts';

/** Declares a game's tunable values, and checks each default against its own range. */
export function defineConfig<Schema extends ConfigSchema>(schema: Schema): Schema {
  for (const [path, setting] of listSettings(schema)) {
    withPlace(
      () => 'defineConfig',
      () => checkValue(path, setting, setting.initial),
    );
  }
  return schema;
}
