import { InputError, unknownName } from '../config/input-error.ts';
import { sourceOf, type SourceFile } from '../formats/json-document.ts';
import { sceneNameOf } from '../formats/scene.ts';
import { TUNING_FILE } from '../formats/tuning.ts';
import type { Assets } from './definition.ts';
import { buildManifest, imageFiles, type Manifest } from './manifest.ts';

/** A game's folder, as a page or the disk gives it. Files are named relative to it, with forward slashes. */
export interface GameFolder {
  /** How messages name the folder, such as `games/arena/`. */
  prefix: string;
  files: readonly string[];
  read(file: string): Promise<Uint8Array<ArrayBuffer>>;
}

/** What a host reads from a game's folder and hands to the runner. */
export interface GameFiles {
  manifest: Manifest;
  scenes: Map<string, SourceFile>;
  tuning?: SourceFile;
}

/** Reads a game's scenes, tuning and art. The bytes of its images and sounds come back too, for a host that plays it. */
export async function readGameFiles(
  folder: GameFolder,
  assets: Assets,
  onProgress: (share: number) => void = () => {},
): Promise<{ files: GameFiles; bytes: Map<string, Uint8Array<ArrayBuffer>> }> {
  const sceneFiles = folder.files.filter((file) => sceneNameOf(file) !== undefined).sort();
  const hasTuning = folder.files.includes(TUNING_FILE);
  const soundFiles = Object.values(assets.sounds ?? {}).flatMap((sound) => ('file' in sound ? [sound.file] : []));
  const wanted = [...imageFiles(assets), ...soundFiles, ...sceneFiles, ...(hasTuning ? [TUNING_FILE] : [])];
  const missing = wanted.find((file) => !folder.files.includes(file));
  if (missing !== undefined)
    throw new InputError(`${folder.prefix}assets.ts: ${unknownName('file', missing, folder.files)}`);

  const bytes = new Map<string, Uint8Array<ArrayBuffer>>();
  const distinct = [...new Set(wanted)];
  await Promise.all(
    distinct.map(async (file) => onProgress(bytes.set(file, await folder.read(file)).size / distinct.length)),
  );
  const source = (file: string) => sourceOf(folder.prefix + file, bytes.get(file)!);
  const files = {
    manifest: buildManifest(assets, (file) => bytes.get(file)!),
    scenes: new Map(sceneFiles.map((file) => [sceneNameOf(file)!, source(file)])),
    tuning: hasTuning ? source(TUNING_FILE) : undefined,
  };
  return { files, bytes };
}
