// Empties the WebAssembly functions that only unused kernels reach. Every function keeps its number, and every kernel its export.
import { KERNEL_FUNCTIONS, KERNELS_HEX } from '../../engine/sim/memory/compiled.ts';

const CODE_SECTION = 10;
/** No locals, `unreachable`, `end`. */
const EMPTY_BODY = Buffer.of(0, 0, 0x0b);

/** A number in LEB128. */
function encoded(value: number): Buffer {
  return value < 128 ? Buffer.of(value) : Buffer.concat([Buffer.of((value % 128) | 128), encoded(value >> 7)]);
}

const sized = (bytes: Buffer) => Buffer.concat([encoded(bytes.length), bytes]);

/** The kernels' module in hexadecimal, for code that has only these names. */
export function kernelsFor(names: ReadonlySet<string>): string {
  const needed = new Set(
    Object.entries(KERNEL_FUNCTIONS).flatMap(([name, functions]) => (names.has(name) ? functions : [])),
  );
  const bytes = Buffer.from(KERNELS_HEX, 'hex');
  let at = 8;
  const number = (): number => (bytes[at] < 128 ? bytes[at++] : (bytes[at++] & 127) + 128 * number());
  function take(): Buffer {
    const length = number();
    return bytes.subarray(at, (at += length));
  }
  while (bytes[at++] !== CODE_SECTION) take();
  const before = bytes.subarray(0, at);
  number();
  const bodies = Array.from({ length: number() }, take).map((body, index) =>
    sized(needed.has(index) ? body : EMPTY_BODY),
  );
  return Buffer.concat([
    before,
    sized(Buffer.concat([encoded(bodies.length), ...bodies])),
    bytes.subarray(at),
  ]).toString('hex');
}

/**
 * An expression that gives the same hexadecimal from one character for each byte, which gzips 7% smaller. The commonest bytes of
 * WebAssembly, from 0xfd round to 0x4e, get the printable characters of ASCII that need no escape.
 */
export function compactHex(hex: string): string {
  const codes = Array.from(Buffer.from(hex, 'hex'), (byte) => (byte + 3) % 256);
  const text = codes.map((code) => String.fromCharCode(code + (code < 52 ? 40 : code < 82 ? 45 : 110))).join('');
  const byte = '(code - (code < 92 ? 43 : code < 127 ? 48 : 113) & 255)';
  return `Array.from("${text}", (letter) => { const code = letter.charCodeAt(0); return ${byte}.toString(16).padStart(2, "0"); }).join("")`;
}
