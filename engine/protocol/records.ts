// A snapshot's buffer holds records of eight 32-bit words. Positions are relative to their batch's origin.
//
//   word   sprite                                        burst
//   0, 1   x, y                                          x, y
//   2      movement since the last tick, two halves      age in seconds
//   3      width                                         scale
//   4      angle in 1/65536 turns | stretch, a half      seed
//   5      tint, 0xAARRGGBB                              tint, 0x00RRGGBB
//   6      frame (14 bits) | flipX | flipY | flash       particles
//          | turn since the last tick, in 1/1024 turns
//   7      trail, two halves                             speed

export const RECORD_WORDS = 8;

/** The renderer uploads whole chunks, each one layer of an array texture, so a buffer is a whole number of them. */
export const CHUNK_RECORDS = 16_384;
export const CHUNK_BYTES = CHUNK_RECORDS * RECORD_WORDS * 4;

/** Both back ends promise array textures of 256 layers. */
export const MAX_RECORDS = 256 * CHUNK_RECORDS;

/** The given buffer if it suits this many records, or a new one with some room to grow. */
export function fitBuffer(buffer: ArrayBuffer, records: number): ArrayBuffer {
  const chunks = buffer.byteLength / CHUNK_BYTES;
  const needed = Math.max(1, Math.ceil(records / CHUNK_RECORDS));
  if (chunks >= needed && chunks <= needed * 3 + 2) return buffer;
  return new ArrayBuffer(Math.min(Math.floor(needed * 1.125 + 0.5), MAX_RECORDS / CHUNK_RECORDS) * CHUNK_BYTES);
}
