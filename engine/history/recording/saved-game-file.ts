// A saved game's file: a JSON header around one packed string. docs/files.md describes the bytes.
import { deflateSync, inflateSync } from 'fflate';
import { InputError, quote } from '../../config/input-error.ts';
import { hashOf } from '../../formats/hash.ts';
import { JsonDocument } from '../../formats/json-document.ts';
import { atLeast, text, whole } from '../../formats/shapes.ts';
import { checkRecordingSize, type SourceFile } from '../../formats/source-file.ts';
import { fromBase64, toBase64 } from './base64.ts';
import { flatten, MAX_FLAT_BYTES, unflatten } from './flat-state.ts';
import type { StoredState } from './recording.ts';

export const SAVE_VERSION = 2;

/** Room for the header. */
const HEADER_BYTES = 1000;
/** Deflate packs no more bytes than this into one. */
const MAX_RATIO = 1032;

const shape = atLeast({ game: text, check: text, bytes: whole(4, MAX_FLAT_BYTES), state: text });

/** Throws for a state that could not be read back. */
export function writeSavedGame(state: StoredState): string {
  const bytes = flatten(state);
  const header = { format: 'emberfield-save', version: state.version, game: state.game, tick: state.checkpoint.ticks };
  const packed = deflateSync(bytes, { level: 1 });
  checkRecordingSize('the saved game', HEADER_BYTES + (packed.length * 4) / 3);
  return `${JSON.stringify({ ...header, check: hashOf(bytes), bytes: bytes.length, state: toBase64(packed) })}\n`;
}

export function readSavedGame(file: SourceFile, game?: string): StoredState {
  const document = new JsonDocument(file);
  const saved = document.read('emberfield-save', SAVE_VERSION, shape);
  if (game !== undefined && saved.game !== game)
    document.fail(['game'], `it was saved by the game ${quote(saved.game)}, not "${game}".`);
  const bytes = unpack(saved.state, saved.bytes);
  if (!bytes || hashOf(bytes) !== saved.check) throw new InputError(`${file.path}: the saved game is damaged.`);
  return { version: 1, ...(unflatten(bytes) as Omit<StoredState, 'version'>) }; // version 1 did not name itself in here
}

function unpack(state: string, bytes: number): Uint8Array | undefined {
  try {
    return inflateSync(fromBase64(state), { out: new Uint8Array(Math.min(bytes, state.length * MAX_RATIO)) });
  } catch {
    return undefined;
  }
}
