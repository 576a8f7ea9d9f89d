// A tile layer's data, in any of Tiled's encodings.
import { Gunzip, strToU8, Unzlib } from 'fflate';
import { Decompress } from 'fzstd';
import { InputError, quote } from '../../config/input-error.ts';
import type { RawLayer } from './files.ts';

/** The flags over a global tile id. The fourth is only for hexagonal maps. */
export const GID = { flipX: 0x80000000, flipY: 0x40000000, flipDiagonal: 0x20000000, mask: 0x0fffffff };

/** Packed data is fed this many bytes at a time, so that what unpacks to too much is stopped at once. */
const PUSH_BYTES = 512;

export function decodeCells(
  data: string | unknown[],
  compression: RawLayer['compression'],
  count: number,
): Uint32Array {
  const wrongCount = (found: string | number) =>
    new InputError(`it has ${found} cells, and its size calls for ${count}.`);
  if (typeof data !== 'string') {
    if (data.length !== count) throw wrongCount(data.length);
    const invalid = data.findIndex((gid) => typeof gid !== 'number' || gid !== gid >>> 0);
    if (invalid >= 0) throw new InputError(`${quote(data[invalid])} is no tile's number.`);
    return Uint32Array.from(data as number[]);
  }
  const bytes = new Uint8Array(count * 4);
  let filled = 0;
  function take(part: Uint8Array): void {
    if (filled + part.length > bytes.length) throw wrongCount(`more than ${count}`);
    bytes.set(part, filled);
    filled += part.length;
  }
  try {
    const packed = strToU8(atob(data), true);
    const stream =
      compression === '' ? { push: take } : new { zlib: Unzlib, gzip: Gunzip, zstd: Decompress }[compression](take);
    for (let at = 0; at < packed.length; at += PUSH_BYTES)
      stream.push(packed.subarray(at, at + PUSH_BYTES), at + PUSH_BYTES >= packed.length);
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError(`its data is not base64${compression && ` of ${compression}`}.`);
  }
  if (filled < bytes.length) throw wrongCount(filled >> 2);
  return new Uint32Array(bytes.buffer);
}
