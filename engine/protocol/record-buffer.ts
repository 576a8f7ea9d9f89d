// The size of a snapshot's buffer of records.
import { RECORD_BYTES } from '../layouts/record-layout.ts';

/** The renderer uploads whole chunks, each one layer of an array texture, so a buffer is a whole number of them. */
export const CHUNK_RECORDS = 16_384;
export const CHUNK_BYTES = CHUNK_RECORDS * RECORD_BYTES;

/** Both back ends promise array textures of 256 layers. */
export const MAX_RECORDS = 256 * CHUNK_RECORDS;

/** Chromium's WebGPU uploads a chunk of 4 MiB or more at a quarter of the cost for each byte, so a large buffer is whole ones. */
export const LARGE_CHUNK_RECORDS = 8 * CHUNK_RECORDS;

/** The given buffer if it suits this many records, or a new one with some room to grow. */
export function fitBuffer(buffer: ArrayBuffer, records: number): ArrayBuffer {
  const room = buffer.byteLength / RECORD_BYTES;
  if (room >= Math.max(records, 1) && room <= records * 5 + 2 * CHUNK_RECORDS) return buffer;
  const chunk = records > 2 * CHUNK_RECORDS ? LARGE_CHUNK_RECORDS : CHUNK_RECORDS;
  return new ArrayBuffer(Math.min(Math.ceil((records * 1.04 + 1) / chunk) * chunk, MAX_RECORDS) * RECORD_BYTES);
}
