import { InputError, unknownName } from '../config/input-error.ts';
import type { ConfigValues } from '../config/values.ts';
import type { Scene } from '../formats/scene.ts';
import {
  DEFAULT_SCENE,
  NOT_TEXT,
  NotTextError,
  sceneNameOf,
  TUNING_FILE,
  type SourceFile,
} from '../formats/source-file.ts';
import type { AtlasLayout } from './atlas-cells.ts';
import { layOutAtlas } from './atlas-layout.ts';
import type { Assets } from './definition.ts';
import { buildManifest, type Manifest } from './manifest.ts';
import type { GameOutline } from './outline.ts';
import { joinPath, Reader } from './reader.ts';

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
  /** The game's folder, from its project's root. */
  folder?: string;
  /** Why the default scene has no file: it is in the code, or the game has no scenes. */
  unfiled?: 'inline' | 'empty';
  /** By path: a file's text, and what a build has read from it. */
  read?: Map<string, { text: string; value: Scene | ConfigValues }>;
}

/** With what a host needs to play them: the bytes of the images, sounds and font, and where each frame goes in the atlas. */
export interface LoadedFiles {
  files: GameFiles;
  bytes: Map<string, Uint8Array<ArrayBuffer>>;
  layout: AtlasLayout;
}

/** Reads a game's scenes, tuning and art. */
export async function readGameFiles(
  folder: GameFolder,
  { assets, scene = DEFAULT_SCENE, inlineScene }: GameOutline,
  onProgress: (share: number) => void = () => {},
): Promise<LoadedFiles> {
  const byPath = new Map(folder.files.map((file) => [file.normalize(), file]));
  const find = (path: string) => byPath.get(joinPath(path).normalize());
  let [asked, read, shown] = [0, 0, 0];
  const reader = new Reader({
    prefix: folder.prefix,
    find,
    async read(file) {
      asked++;
      const bytes = await folder.read(file);
      onProgress((shown = Math.max(shown, ++read / asked)));
      return bytes;
    },
  });
  function fileOf(path: string): string {
    const file = find(path);
    if (file === undefined)
      throw new InputError(
        `${folder.prefix}assets: ${unknownName('file', path, folder.files)} Its path starts at the game's folder, and a view that has \`files\` must cover it.`,
      );
    return file;
  }

  // A file that is no text is refused, as any broken one is, only when it is used.
  const textOf = (file: string) =>
    reader
      .text(file)
      .catch((error) =>
        error instanceof NotTextError ? { path: folder.prefix + file, text: NOT_TEXT } : Promise.reject(error),
      );

  const sceneFiles = folder.files.filter((file) => sceneNameOf(file) !== undefined).sort();
  const [manifest, scenes, tuning] = await Promise.all([
    buildManifest(assets, reader, fileOf),
    Promise.all(sceneFiles.map(async (file) => [sceneNameOf(file)!.normalize(), await textOf(file)] as const)),
    find(TUNING_FILE) === undefined ? undefined : textOf(TUNING_FILE),
    ...soundAndFontFiles(assets).map(async (path) => reader.bytes.set(path, await reader.load(fileOf(path)))),
  ]);
  if (assets.font?.file !== undefined) await reader.font(fileOf(assets.font.file));
  const files: GameFiles = { manifest, scenes: new Map(scenes), tuning, folder: folder.prefix };
  const path = `scenes/${DEFAULT_SCENE}.scene.json`;
  if (files.scenes.has(DEFAULT_SCENE)) {
    if (inlineScene) manifest.notes.push(`${path} replaces the "scene" of defineGame. Delete one of the two.`);
  } else if (inlineScene || (scenes.length === 0 && scene === DEFAULT_SCENE)) {
    const text = `${JSON.stringify({ format: 'emberfield-scene', version: 1, ...inlineScene }, null, 2)}\n`;
    files.scenes.set(DEFAULT_SCENE, { path: inlineScene ? 'the "scene" of defineGame' : folder.prefix + path, text });
    files.unfiled = inlineScene ? 'inline' : 'empty';
  }
  return {
    files,
    bytes: reader.bytes,
    layout: layOutAtlas(manifest.frames.slice(1)),
  };
}

/** As the assets name them. */
export function soundAndFontFiles({ sounds = {}, font = {} }: Assets): string[] {
  return [...Object.values(sounds), font].flatMap((each) =>
    'file' in each && each.file !== undefined ? each.file : [],
  );
}
