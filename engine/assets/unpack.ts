/** Packed data is fed this many bytes at a time, so that what unpacks to too much is stopped at once. */
const PUSH_BYTES = 512;

type Stream = new (take: (part: Uint8Array) => void) => { push(part: Uint8Array, isLast: boolean): void };

/** What packed bytes hold, or nothing if they are damaged. It stops at one byte past `most`. */
export function unpack(packed: Uint8Array, Unpacker: Stream, most: number): Uint8Array<ArrayBuffer> | undefined {
  const bytes = new Uint8Array(most + 1);
  let filled = 0;
  const stream = new Unpacker((part) => {
    const kept = part.subarray(0, bytes.length - filled);
    bytes.set(kept, filled);
    filled += kept.length;
    if (filled > most) throw new RangeError(); // the stream would go on with what it was fed
  });
  try {
    for (let at = 0; at < packed.length; at += PUSH_BYTES)
      stream.push(packed.subarray(at, at + PUSH_BYTES), at + PUSH_BYTES >= packed.length);
  } catch {
    if (filled <= most) return undefined;
  }
  return bytes.subarray(0, filled);
}
