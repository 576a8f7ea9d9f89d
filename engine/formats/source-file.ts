import { InputError } from '../config/input-error.ts';

/** A text file, with the path by which messages name it. */
export interface SourceFile {
  path: string;
  text: string;
}

export class NotTextError extends InputError {}

/** Stands for the text of a file that is not UTF-8. Reading it as JSON throws a NotTextError. */
export const NOT_TEXT = '\0';

/** A scene of a million entities has about 70 MB. */
const MAX_FILE_BYTES = 128_000_000;
/** A replay or a saved game is as large as its game makes it, so it may be nearly the longest text that V8 can hold. */
const MAX_RECORDING_BYTES = 512_000_000;
/** This much of a file's start says whether it is one of those. */
export const HEAD_BYTES = 65_536;

/** Whether a file is a replay or a saved game, by its start. */
export function recordingFormatOf(head: string | Uint8Array): string | undefined {
  const text =
    typeof head === 'string' ? head.slice(0, HEAD_BYTES) : new TextDecoder().decode(head.subarray(0, HEAD_BYTES));
  return /"format"\s*:\s*"emberfield-(replay|save)"/.exec(text)?.[1];
}

export function checkFileSize(path: string, bytes: number, head: string | Uint8Array): void {
  const most = bytes > MAX_FILE_BYTES && recordingFormatOf(head) ? MAX_RECORDING_BYTES : MAX_FILE_BYTES;
  if (bytes > most)
    throw new InputError(`${path}: it has ${Math.ceil(bytes / 1e6)} MB, and the most is ${most / 1e6} MB.`);
}

/** Refuses to write a replay or a saved game of this many bytes if it could not be read again. */
export function checkRecordingSize(what: string, bytes: number): void {
  if (bytes > MAX_RECORDING_BYTES)
    throw new InputError(
      `${what} would have ${Math.ceil(bytes / 1e6)} MB, and the most is ${MAX_RECORDING_BYTES / 1e6} MB.`,
    );
}

/** A byte-order mark is kept, so that the editor can write the file back as it was. */
export function sourceOf(path: string, bytes: Uint8Array): SourceFile {
  checkFileSize(path, bytes.length, bytes);
  try {
    return { path, text: new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes) };
  } catch {
    // Text in an older encoding has no control bytes, and UTF-16 begins with its mark.
    const isText = bytes[0] + bytes[1] === 0xff + 0xfe || bytes.subarray(0, HEAD_BYTES).every((byte) => byte > 8);
    throw new NotTextError(
      `${path}: this is ${isText ? 'not UTF-8 text. Save it as UTF-8.' : 'no text, and of no format that is read here.'}`,
    );
  }
}

export function placeIn({ path, text }: SourceFile, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  return `${path}:${lines.length}:${lines[lines.length - 1].length + 1}`;
}

export const TUNING_FILE = 'tuning.json';
/** The scene that a game starts with, unless it names another. */
export const DEFAULT_SCENE = 'classic';

/** The name of the scene in a file, if the file is one: `scenes/brawl.scene.json` gives `brawl`. */
export function sceneNameOf(file: string): string | undefined {
  return /^scenes\/([^/\\]+)\.scene\.json$/.exec(file)?.[1];
}
