// Faults inside an image or a font whose header is good. A browser would refuse it only as the game starts, or draw a part of it.
import { parseXml } from '@rgrove/parse-xml';
import { InputError } from '../config/input-error.ts';
import { headOf } from './file-formats.ts';

export const SVG_NAMESPACE = 'http://www.w3.org/2000/svg';

const viewOf = ({ buffer, byteOffset, length }: Uint8Array) => new DataView(buffer, byteOffset, length);

/** `lengthOf` gives the bytes that the file says it has, and may throw a RangeError by reading past its end. */
function checkLength(path: string, bytes: Uint8Array, lengthOf: (view: DataView) => number): void {
  try {
    if (lengthOf(viewOf(bytes)) <= bytes.length) return;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  throw new InputError(`${path}: the file is cut short. Export or copy it again.`);
}

/** The end of a PNG's last chunk of pixels. Browsers need nothing that follows. */
function pngLength(view: DataView): number {
  const IDAT = 0x49444154;
  let [at, end] = [8, Infinity];
  while (at + 8 <= view.byteLength && (end === Infinity || view.getUint32(at + 4) === IDAT)) {
    if (view.getUint32(at + 4) === IDAT) end = at + 8 + view.getUint32(at);
    at += 12 + view.getUint32(at);
  }
  return end;
}

function checkSvg(path: string, bytes: Uint8Array): void {
  let root;
  try {
    // Illustrator declares entities of its own, also for the namespace.
    root = parseXml(new TextDecoder().decode(bytes).trimStart(), { ignoreUndefinedEntities: true }).root!;
  } catch (error) {
    throw new InputError(`${path}: this SVG is not well-formed. ${(error as Error).message.split('\n')[0]}`);
  }
  const namespace = root.attributes[['xmlns', ...root.name.split(':').slice(0, -1)].join(':')];
  if (namespace !== SVG_NAMESPACE && !namespace?.startsWith('&'))
    throw new InputError(`${path}: a browser draws an SVG file only if its <svg> has xmlns="${SVG_NAMESPACE}".`);
}

export function checkImage(path: string, bytes: Uint8Array, type: string): void {
  if (type === 'svg') checkSvg(path, bytes);
  if (type === 'png') checkLength(path, bytes, pngLength);
  if (type === 'webp') checkLength(path, bytes, (view) => view.getUint32(4, true) + 8);
}

/** A WOFF states its length. A TTF or an OTF lists each table's offset and length in 16 bytes, after a header of 12. */
export function checkFont(path: string, bytes: Uint8Array): void {
  checkLength(path, bytes, (view) => {
    if (headOf(bytes).startsWith('wOF')) return view.getUint32(8);
    const endOf = (_: unknown, table: number) => view.getUint32(20 + table * 16) + view.getUint32(24 + table * 16);
    return Math.max(...Array.from({ length: view.getUint16(4) }, endOf));
  });
}
