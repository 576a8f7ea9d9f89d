// A tile layer's data, in any of Tiled's encodings.
import { Gunzip, strToU8, Unzlib } from 'fflate';
import { Decompress } from 'fzstd';
import { InputError, quote } from '../../config/input-error.ts';
import { unpack } from '../unpack.ts';
import type { RawLayer } from './files.ts';

/** The flags over a global tile id. On a hexagonal map, the third turns by one sixth, and the fourth by two. */
export const GID = {
  flipX: 0x80000000,
  flipY: 0x40000000,
  flipDiagonal: 0x20000000,
  twoSixths: 0x10000000,
  mask: 0x0fffffff,
};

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
  const packed = fromBase64(data);
  const Unpacker = compression && { zlib: Unzlib, gzip: Gunzip, zstd: Decompress }[compression];
  const bytes = packed && Unpacker ? unpack(packed, Unpacker, count * 4) : packed;
  if (!bytes) throw new InputError(`its data is not base64${compression && ` of ${compression}`}.`);
  if (bytes.length !== count * 4) throw wrongCount(bytes.length > count * 4 ? `more than ${count}` : bytes.length >> 2);
  return new Uint32Array(bytes.buffer, 0, count);
}

function fromBase64(text: string): Uint8Array | undefined {
  try {
    return strToU8(atob(text), true);
  } catch {
    return undefined;
  }
}
