import { InputError } from '../config/input-error.ts';

/** A text file, with the path by which messages name it. */
export interface SourceFile {
  path: string;
  text: string;
}

/** Of any one file. A scene of a million entities has about 70 MB. */
const MAX_FILE_BYTES = 128_000_000;

export function checkFileSize(path: string, bytes: number): void {
  if (bytes > MAX_FILE_BYTES)
    throw new InputError(`${path}: it has ${Math.ceil(bytes / 1e6)} MB, and the most is ${MAX_FILE_BYTES / 1e6} MB.`);
}

/** A byte-order mark is kept, so that the editor can write the file back as it was. */
export function sourceOf(path: string, bytes: Uint8Array): SourceFile {
  checkFileSize(path, bytes.length);
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  const fault = text.search(/[\0\uFFFD]/);
  if (fault >= 0) throw new InputError(`${placeIn({ path, text }, fault)}: this is not UTF-8 text. Save it as UTF-8.`);
  return { path, text };
}

export function placeIn({ path, text }: SourceFile, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  return `${path}:${lines.length}:${lines[lines.length - 1].length + 1}`;
}

export const TUNING_FILE = 'tuning.json';

/** The name of the scene in a file, if the file is one: `scenes/brawl.scene.json` gives `brawl`. */
export function sceneNameOf(file: string): string | undefined {
  return /^scenes\/([^/\\]+)\.scene\.json$/.exec(file)?.[1];
}
