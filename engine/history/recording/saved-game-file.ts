// A saved game's file: a JSON header around one packed string. docs/files.md describes the bytes.
import { Deflate, inflateSync } from 'fflate';
import { InputError, quote } from '../../config/input-error.ts';
import { hashOf } from '../../formats/hash.ts';
import { JsonDocument } from '../../formats/json-document.ts';
import { atLeast, text, whole } from '../../formats/shapes.ts';
import { checkRecordingSize, type SourceFile } from '../../formats/source-file.ts';
import { fromBase64, toBase64 } from './base64.ts';
import { flatten, MAX_FLAT_BYTES, unflatten } from './flat-state.ts';
import type { StoredState } from './recording.ts';

export const SAVE_VERSION = 2;

/** The bytes that one step of writing takes. Pieces of base64 can be joined because it is a multiple of 3. */
const STEP_BYTES = 3 << 14;
/** Room for the header. */
const HEADER_BYTES = 1000;
/** Deflate packs no more bytes than this into one. */
const MAX_RATIO = 1032;

const shape = atLeast({ game: text, check: text, bytes: whole(4, MAX_FLAT_BYTES), state: text });

/** Throws for a state that could not be read back. It yields after every few milliseconds of work. */
export function* savedGameSteps(state: StoredState): Generator<void, string> {
  const bytes = flatten(state);
  yield;
  const header = { format: 'emberfield-save', version: state.version, game: state.game, tick: state.checkpoint.ticks };
  const opening = JSON.stringify({ ...header, check: hashOf(bytes), bytes: bytes.length }).slice(0, -1);
  const chunks: Uint8Array[] = [];
  const deflate = new Deflate({ level: 1 }, (chunk) => chunks.push(chunk));
  for (let at = 0; at < bytes.length; at += STEP_BYTES) {
    yield;
    deflate.push(bytes.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= bytes.length);
  }
  const packed = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0));
  checkRecordingSize('the saved game', HEADER_BYTES + (packed.length * 4) / 3);
  chunks.reduce((at, chunk) => (packed.set(chunk, at), at + chunk.length), 0);
  let base64 = '';
  for (let at = 0; at < packed.length; at += STEP_BYTES) {
    yield;
    base64 += toBase64(packed.subarray(at, at + STEP_BYTES));
  }
  return `${opening},"state":"${base64}"}\n`;
}

export function writeSavedGame(state: StoredState): string {
  const steps = savedGameSteps(state);
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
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
