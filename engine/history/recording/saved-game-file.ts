// A saved game's file: a JSON header around one packed string. docs/files.md describes the bytes.
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { InputError, quote } from '../../config/input-error.ts';
import { hashOf } from '../../formats/hash.ts';
import { JsonDocument } from '../../formats/json-document.ts';
import { atLeast, text, whole } from '../../formats/shapes.ts';
import { checkRecordingSize, type SourceFile } from '../../formats/source-file.ts';
import { fromBase64, toBase64 } from './base64.ts';
import type { StoredState } from './recording.ts';

export const SAVE_VERSION = 2;

const ARRAYS = { Float32Array, Float64Array, Int32Array, Uint32Array, Int16Array, Uint16Array, Int8Array, Uint8Array };
/** A saved game may unpack to as much as the simulation's own memory can hold. */
const MAX_UNPACKED_BYTES = 2_147_000_000;
/** Room for the header. */
const HEADER_BYTES = 1000;
/** Deflate packs no more bytes than this into one. */
const MAX_RATIO = 1032;

const shape = atLeast({ game: text, check: text, bytes: whole(4, MAX_UNPACKED_BYTES), state: text });

const aligned = (bytes: number) => Math.ceil(bytes / 8) * 8;

/** Throws for a state that could not be read back. */
export function writeSavedGame(state: StoredState): string {
  const arrays: { at: number; bytes: Uint8Array }[] = [];
  let end = 0;
  const outline = strToU8(
    JSON.stringify(state, (_, value: unknown) => {
      if (typeof value === 'number' && (!Number.isFinite(value) || Object.is(value, -0)))
        return { $number: value === 0 ? '-0' : String(value) };
      if (!ArrayBuffer.isView(value)) return value;
      const at = end;
      arrays.push({ at, bytes: new Uint8Array(value.buffer, value.byteOffset, value.byteLength) });
      end = aligned(at + value.byteLength);
      return { $array: value.constructor.name, at, bytes: value.byteLength };
    }),
  );
  const start = aligned(4 + outline.length);
  if (start + end > MAX_UNPACKED_BYTES)
    throw new InputError(
      `the game's state has ${Math.ceil((start + end) / 1e6)} MB, and a saved game holds at most 2,147 MB.`,
    );
  const bytes = new Uint8Array(start + end);
  new DataView(bytes.buffer).setUint32(0, outline.length, true);
  bytes.set(outline, 4);
  for (const array of arrays) bytes.set(array.bytes, start + array.at);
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
  const length = new DataView(bytes.buffer).getUint32(0, true);
  const start = aligned(4 + length);
  const state = JSON.parse(strFromU8(bytes.subarray(4, 4 + length)), (_, value) => {
    if (value?.$number !== undefined) return Number(value.$number);
    if (value?.$array === undefined) return value;
    const { buffer } = bytes.slice(start + value.at, start + value.at + value.bytes);
    return new ARRAYS[value.$array as keyof typeof ARRAYS](buffer);
  });
  return { version: 1, ...state }; // version 1 did not name itself in here
}

function unpack(state: string, bytes: number): Uint8Array | undefined {
  try {
    return inflateSync(fromBase64(state), { out: new Uint8Array(Math.min(bytes, state.length * MAX_RATIO)) });
  } catch {
    return undefined;
  }
}
