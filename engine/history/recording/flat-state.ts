// Plain data and typed arrays as one run of bytes: a JSON outline, and then the arrays. docs/files.md describes it.
import { parse, stringify } from 'devalue';
import { strFromU8, strToU8 } from 'fflate';
import { InputError } from '../../config/input-error.ts';
import { isKeptData } from '../../formats/kept-data.ts';

const ARRAYS = { Float32Array, Float64Array, Int32Array, Uint32Array, Int16Array, Uint16Array, Int8Array, Uint8Array };
/** As much as the simulation's own memory can hold. */
export const MAX_FLAT_BYTES = 2_147_000_000;

const aligned = (bytes: number) => Math.ceil(bytes / 8) * 8;

/** Throws for a state that could not be read back. */
export function flatten(state: unknown): Uint8Array<ArrayBuffer> {
  const arrays: { at: number; bytes: Uint8Array }[] = [];
  let end = 0;
  const outline = strToU8(
    JSON.stringify(state, (_, value: unknown) => {
      if (typeof value === 'number' && (!Number.isFinite(value) || Object.is(value, -0)))
        return { $number: value === 0 ? '-0' : String(value) };
      if (isKeptData(value)) return { ...value, $data: stringify(value.$data) };
      if (!ArrayBuffer.isView(value)) return value;
      const at = end;
      arrays.push({ at, bytes: new Uint8Array(value.buffer, value.byteOffset, value.byteLength) });
      end = aligned(at + value.byteLength);
      return { $array: value.constructor.name, at, bytes: value.byteLength };
    }),
  );
  const start = aligned(4 + outline.length);
  if (start + end > MAX_FLAT_BYTES)
    throw new InputError(
      `the game's state has ${Math.ceil((start + end) / 1e6)} MB, and a saved game holds at most 2,147 MB.`,
    );
  const bytes = new Uint8Array(start + end);
  new DataView(bytes.buffer).setUint32(0, outline.length, true);
  bytes.set(outline, 4);
  for (const array of arrays) bytes.set(array.bytes, start + array.at);
  return bytes;
}

export function unflatten(bytes: Uint8Array): unknown {
  const length = new DataView(bytes.buffer).getUint32(0, true);
  const start = aligned(4 + length);
  return JSON.parse(strFromU8(bytes.subarray(4, 4 + length)), (_, value) => {
    if (value?.$number !== undefined) return Number(value.$number);
    if (isKeptData(value)) return { ...value, $data: parse(value.$data as string) };
    if (value?.$array === undefined) return value;
    const { buffer } = bytes.slice(start + value.at, start + value.at + value.bytes);
    return new ARRAYS[value.$array as keyof typeof ARRAYS](buffer);
  });
}
