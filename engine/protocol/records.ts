// A snapshot's buffer holds records of eight 32-bit words. Positions are relative to their batch's origin.
//
//   word   sprite                                      burst                    shape
//   0, 1   x, y                                        x, y                     x, y
//   2      movement since the last tick, two halves    age in seconds           movement
//   3      width                                       scale                    length, or diameter
//   4      angle in 1/65536 turns | stretch, a half    seed                     angle | sort
//   5      tint, 0xAARRGGBB                            tint, 0x00RRGGBB         tint
//   6      frame (14 bits) | flipX | flipY | flash     particles | angle        thickness
//          | turn since the last tick, in 1/1024 turns
//   7      trail, two halves; or the material's value  speed                    fill

export const RECORD_WORDS = 8;

export const SHAPES = { line: 0, ring: 1, bar: 2 } as const;

/** Radians as a record's 16 bits. */
export const toTurns = (angle: number) => Math.round((angle / Math.PI) * 0x8000) & 0xffff;

/** The renderer uploads whole chunks, each one layer of an array texture, so a buffer is a whole number of them. */
export const CHUNK_RECORDS = 16_384;
export const CHUNK_BYTES = CHUNK_RECORDS * RECORD_WORDS * 4;

/** Both back ends promise array textures of 256 layers. */
export const MAX_RECORDS = 256 * CHUNK_RECORDS;

/** Chromium's WebGPU uploads a chunk of 4 MiB or more at a quarter of the cost for each byte, so a large buffer is whole ones. */
export const LARGE_CHUNK_RECORDS = 8 * CHUNK_RECORDS;

/** The given buffer if it suits this many records, or a new one with some room to grow. */
export function fitBuffer(buffer: ArrayBuffer, records: number): ArrayBuffer {
  const room = buffer.byteLength / (RECORD_WORDS * 4);
  if (room >= Math.max(records, 1) && room <= records * 5 + 2 * CHUNK_RECORDS) return buffer;
  const chunk = records > 2 * CHUNK_RECORDS ? LARGE_CHUNK_RECORDS : CHUNK_RECORDS;
  return new ArrayBuffer(Math.min(Math.ceil((records * 1.04 + 1) / chunk) * chunk, MAX_RECORDS) * RECORD_WORDS * 4);
}
