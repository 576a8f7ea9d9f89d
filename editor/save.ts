import type { GameFiles } from '../engine/assets/game-files.ts';
import type { ConfigValues } from '../engine/config/values.ts';
import type { SourceFile } from '../engine/formats/json-document.ts';
import { EMPTY_TUNING, TUNING_FILE, writeConfig } from '../engine/formats/tuning.ts';
import { element } from '../engine/player/element.ts';
import type { Tuning } from '../engine/protocol/snapshot.ts';
import { SAVE_META, SAVE_ROUTE, type SaveRequest } from './save-request.ts';

export interface FileChange {
  file: SourceFile;
  values: ConfigValues;
}

/** Only the dev server can write to the game's folder. */
export function canSave(): boolean {
  return document.querySelector(`meta[name=${SAVE_META}]`) !== null;
}

/** Sends each value to the file that decides it, so that a scene's override never hides what was saved. */
export function sortByFile(changes: ConfigValues, { scene, inScene }: Tuning, files: GameFiles): FileChange[] {
  const sceneFile = files.scenes.get(scene)!;
  const tuningFile = files.tuning ?? {
    path: sceneFile.path.replace(/scenes\/[^/]*$/, TUNING_FILE),
    text: EMPTY_TUNING,
  };
  const valuesFor = (isScene: boolean) =>
    Object.fromEntries(Object.entries(changes).filter(([path]) => inScene.includes(path) === isScene));
  return [
    { file: tuningFile, values: valuesFor(false) },
    { file: sceneFile, values: valuesFor(true) },
  ].filter(({ values }) => Object.keys(values).length > 0);
}

/** The server merges the values into the file as it is on disk, so other edits to it are kept. */
export async function saveToDisk({ file, values }: FileChange): Promise<void> {
  const body = JSON.stringify({ path: file.path, values } satisfies SaveRequest);
  const response = await fetch(SAVE_ROUTE, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body,
  }).catch(() => {
    throw new Error('The dev server does not answer.');
  });
  if (!response.ok) throw new Error(await response.text());
}

export function download({ file, values }: FileChange): void {
  const url = URL.createObjectURL(new Blob([writeConfig(file, values)], { type: 'application/json' }));
  element('a', { href: url, download: file.path.slice(file.path.lastIndexOf('/') + 1) }).click();
  URL.revokeObjectURL(url);
}
