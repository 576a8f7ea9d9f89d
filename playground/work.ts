// What a person makes in the playground.
import { InputError } from '../engine/config/input-error.ts';

export type Files = Map<string, Uint8Array<ArrayBuffer>>;

export interface Work {
  code: string;
  /** Its art, scenes and tuning, by their paths beside the code. */
  files: Files;
}

export const MOST_FILE_BYTES = 20_000_000;

/** What the editor makes. */
export const EDITED_FILE = /^(tuning\.json|scenes\/[^/\\:\0]{1,200}\.scene\.json)$/;
/** No name that fits this or the one above can leave a folder, or be run by a downloaded project's tools. */
export const ART_FILE =
  /^art\/(?!.*\.(test|spec)\.)[^/\\:\0.][^/\\:\0]{0,200}\.(png|jpe?g|webp|svg|gif|avif|ase|aseprite|json|xml|atlas|tm[jx]|ts[jx]|ldtk|wav|mp3|ogg|ttf|otf|woff2?)$/i;

/** A dropped file's path and contents. */
export async function readArt(upload: File): Promise<[path: string, bytes: Uint8Array<ArrayBuffer>]> {
  const path = `art/${upload.name.normalize()}`;
  if (!ART_FILE.test(path)) throw new InputError(`${upload.name} is no picture, atlas, map, sound or font.`);
  if (upload.size > MOST_FILE_BYTES)
    throw new InputError(
      `${upload.name} has ${Math.ceil(upload.size / 1e6)} MB, and the most is ${MOST_FILE_BYTES / 1e6} MB.`,
    );
  return [path, new Uint8Array(await upload.arrayBuffer())];
}
