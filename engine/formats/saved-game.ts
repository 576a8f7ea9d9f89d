// A saved game's file: a JSON header around one packed string. docs/files.md describes the bytes.
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { InputError, quote } from '../config/input-error.ts';
import { hashOf } from './hash.ts';
import { JsonDocument } from './json-document.ts';
import type { SourceFile } from './source-file.ts';
import type { SavedState } from './events.ts';
import { atLeast, text, whole } from './shapes.ts';

const ARRAYS = { Float32Array, Float64Array, Int32Array, Uint32Array, Int16Array, Uint16Array, Int8Array, Uint8Array };
const MAX_UNPACKED_BYTES = 512_000_000;
/** Deflate packs no more bytes than this into one. */
const MAX_RATIO = 1032;

const shape = atLeast({ game: text, check: text, bytes: whole(4, MAX_UNPACKED_BYTES), state: text });

const aligned = (bytes: number) => Math.ceil(bytes / 8) * 8;

export function writeSavedGame(state: SavedState): string {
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
  const bytes = new Uint8Array(start + end);
  new DataView(bytes.buffer).setUint32(0, outline.length, true);
  bytes.set(outline, 4);
  for (const array of arrays) bytes.set(array.bytes, start + array.at);
  const header = { format: 'emberfield-save', version: 1, game: state.game, tick: state.checkpoint.ticks };
  const packed = btoa(strFromU8(deflateSync(bytes, { level: 1 }), true));
  return `${JSON.stringify({ ...header, check: hashOf(bytes), bytes: bytes.length, state: packed })}\n`;
}

export function readSavedGame(file: SourceFile, game?: string): SavedState {
  const document = new JsonDocument(file);
  const saved = document.read('emberfield-save', 1, shape);
  if (game !== undefined && saved.game !== game)
    document.fail(['game'], `it was saved by the game ${quote(saved.game)}, not "${game}".`);
  const bytes = unpack(saved.state, saved.bytes);
  if (!bytes || hashOf(bytes) !== saved.check) throw new InputError(`${file.path}: the saved game is damaged.`);
  const length = new DataView(bytes.buffer).getUint32(0, true);
  const start = aligned(4 + length);
  return JSON.parse(strFromU8(bytes.subarray(4, 4 + length)), (_, value) => {
    if (value?.$number !== undefined) return Number(value.$number);
    if (value?.$array === undefined) return value;
    const { buffer } = bytes.slice(start + value.at, start + value.at + value.bytes);
    return new ARRAYS[value.$array as keyof typeof ARRAYS](buffer);
  });
}

function unpack(state: string, bytes: number): Uint8Array | undefined {
  try {
    return inflateSync(strToU8(atob(state), true), { out: new Uint8Array(Math.min(bytes, state.length * MAX_RATIO)) });
  } catch {
    return undefined;
  }
}
