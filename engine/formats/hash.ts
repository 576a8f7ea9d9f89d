/** Spreads the bits of a 32-bit number evenly. */
export function scramble(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  value = Math.imul(value ^ (value >>> 15), 0x846ca68b);
  return value ^ (value >>> 16);
}

/** A 64-bit hash of numbers, text, typed arrays and the lists and objects that hold them. Not cryptographic. */
export function hashOf(value: unknown): string {
  const hasher = new Hasher();
  hasher.add(value);
  return hasher.toString();
}

/** 32 bits of the same, as a number. */
export function digestOf(value: unknown): number {
  return parseInt(hashOf(value).slice(0, 8), 16);
}

const float = new Float64Array(1);
const floatWords = new Int32Array(float.buffer);

/** The bits of a quiet NaN with no sign, in each width. */
const QUIET_NAN = { 4: [0x7fc00000], 8: [0, 0x7ff80000] };

/** Processors differ in the bits of a NaN, so every NaN counts as the same one. */
function wordsWithOneNaN(values: Float32Array | Float64Array): Int32Array {
  const words = new Int32Array(values.slice().buffer);
  const quiet = QUIET_NAN[values.BYTES_PER_ELEMENT as 4 | 8];
  for (let index = 0; index < values.length; index++)
    if (Number.isNaN(values[index]))
      for (let word = 0; word < quiet.length; word++) words[index * quiet.length + word] = quiet[word];
  return words;
}

class Hasher {
  private readonly lanes = Int32Array.of(0x243f6a88, 0x13198a2e);

  add(value: unknown): void {
    if (typeof value === 'string') {
      this.addWords(Int32Array.from(value, (character) => character.codePointAt(0) ?? 0));
    } else if ((value instanceof Float32Array || value instanceof Float64Array) && value.includes(NaN)) {
      this.add(wordsWithOneNaN(value));
    } else if (ArrayBuffer.isView(value)) {
      const own = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
      const bytes = own.byteOffset % 4 === 0 ? own : own.slice();
      this.addWords(new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2));
      this.addWords(Int32Array.from(bytes.subarray(bytes.length & ~3)));
    } else if (typeof value === 'object' && value !== null) {
      const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
      this.add(entries.length);
      for (const part of entries.flat()) this.add(part);
    } else {
      const number = Number(value);
      float[0] = Number.isNaN(number) ? -Number.MIN_VALUE : number; // a NaN's bits differ between processors
      this.addWords(floatWords);
    }
  }

  toString(): string {
    const [a, b] = this.lanes;
    return [scramble(a + b), scramble(b ^ scramble(a))]
      .map((half) => (half >>> 0).toString(16).padStart(8, '0'))
      .join('');
  }

  private addWords(words: Int32Array): void {
    let a = this.lanes[0] + words.length;
    let b = this.lanes[1];
    for (let index = 0; index < words.length; index++) {
      a = Math.imul(a ^ words[index], 0x9e3779b1);
      a ^= a >>> 15;
      b = (Math.imul((b << 13) | (b >>> 19), 0x85ebca6b) + a) | 0;
    }
    this.lanes.set([scramble(a), b]);
  }
}
