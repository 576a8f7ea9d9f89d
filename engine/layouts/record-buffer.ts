// The size of a snapshot's buffer of records.
import { RECORD_BYTES } from './record-layout.ts';

/** The renderer uploads whole chunks, each one layer of an array texture, so a buffer is a whole number of them. */
export const CHUNK_RECORDS = 16_384;

/** Both back ends promise array textures of 256 layers. */
export const MAX_RECORDS = 256 * CHUNK_RECORDS;

/** Chromium's WebGPU uploads a chunk of 4 MiB or more at a quarter of the cost for each byte, so a large buffer is whole ones. */
export const LARGE_CHUNK_RECORDS = 8 * CHUNK_RECORDS;

/** The records that a buffer for this many has room for, so that it may grow a little. */
export function roomForRecords(records: number): number {
  const chunk = records > 2 * CHUNK_RECORDS ? LARGE_CHUNK_RECORDS : CHUNK_RECORDS;
  return Math.min(Math.ceil((records * 1.04 + 1) / chunk) * chunk, Math.max(MAX_RECORDS, records));
}

/** The room that a buffer has if that suits this many records, and else a better one. */
export function fitRoom(room: number, records: number): number {
  return room >= Math.max(records, 1) && room <= records * 5 + 2 * CHUNK_RECORDS ? room : roomForRecords(records);
}

/** The given buffer if it suits this many records, or a new one. */
export function fitBuffer(buffer: ArrayBuffer, records: number): ArrayBuffer {
  const bytes = fitRoom(buffer.byteLength / RECORD_BYTES, records) * RECORD_BYTES;
  return bytes === buffer.byteLength ? buffer : new ArrayBuffer(bytes);
}
