import * as v from 'valibot';
import type { Settings } from '../config/schema.ts';
import { checkPatch, type ConfigValues } from '../config/values.ts';
import { JsonDocument } from './json-document.ts';
import type { SourceFile } from './source-file.ts';
import { named, topLevel } from './shapes.ts';

export const EMPTY_TUNING = '{\n  "format": "emberfield-tuning",\n  "version": 1,\n  "config": {}\n}\n';

export const configShape = v.optional(named(v.unknown()), {});

export const tuningShape = topLevel({ config: configShape });

export function readTuning(file: SourceFile, settings: Settings): ConfigValues {
  const document = new JsonDocument(file);
  const { config } = document.read('emberfield-tuning', 1, tuningShape);
  return checkConfig(document, config, settings);
}

/** A tuning file's values, whether or not a game takes them. */
export function readUncheckedTuning(file: SourceFile): Record<string, unknown> {
  return new JsonDocument(file).read('emberfield-tuning', 1, tuningShape).config;
}

/** A tuning file that holds just these values. */
export function tuningFileOf(path: string, config: ConfigValues): SourceFile {
  return { path, text: `${JSON.stringify({ format: 'emberfield-tuning', version: 1, config }, null, 2)}\n` };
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
