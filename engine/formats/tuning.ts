import * as v from 'valibot';
import type { Settings } from '../config/schema.ts';
import { checkPatch, type ConfigValues } from '../config/values.ts';
import { JsonDocument } from './json-document.ts';
import { TUNING_FILE, type SourceFile } from './source-file.ts';
import { rewrite } from './json-edit.ts';
import { named, topLevel } from './shapes.ts';

export const EMPTY_TUNING = '{\n  "format": "emberfield-tuning",\n  "version": 1,\n  "config": {}\n}\n';

export const configShape = v.optional(named(v.unknown()), {});

export const tuningShape = topLevel({ config: configShape });

export function readTuning(file: SourceFile, settings: Settings): ConfigValues {
  const document = new JsonDocument(file);
  const { config } = document.read('emberfield-tuning', 1, tuningShape);
  return checkConfig(document, config, settings);
}

/** Checks the `config` object of a scene or tuning file. */
export function checkConfig(document: JsonDocument, config: Record<string, unknown>, settings: Settings): ConfigValues {
  return Object.fromEntries(
    Object.entries(config).map(([path, value]) => [
      path,
      document.at(['config', path], () => checkPatch(settings, path, value)),
    ]),
  );
}

/** The text of a scene or tuning file with these config values in it. Comments and other values stay. */
export function writeConfig(file: SourceFile, values: ConfigValues): string {
  const format = file.path.endsWith(TUNING_FILE) ? 'emberfield-tuning' : 'emberfield-scene';
  // Reading it first means that a broken or newer file is never rewritten.
  const { config } = new JsonDocument(file).read(format, 1, v.object({ config: v.optional(named(v.unknown())) }));
  return rewrite(file.text, { config }, { config: { ...config, ...values } });
}
