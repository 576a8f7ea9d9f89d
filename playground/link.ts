// Work in a link's fragment, which no server is sent: JSON, deflated, in base64.
import * as v from 'valibot';
import { InputError } from '../engine/config/input-error.ts';
import { ART_FILE, EDITED_FILE, type Work } from './work.ts';

export const LINK_PREFIX = '#code=';
/** Browsers take far more. Chat programs and mail often cut a link of over 2,000 to 8,000 characters. */
export const [SAFE_LINK_LENGTH, MOST_LINK_LENGTH] = [8000, 64_000];
const MOST_UNPACKED_BYTES = 1_000_000;

const filesLike = (name: RegExp) => v.optional(v.record(v.pipe(v.string(), v.regex(name)), v.string()), {});
const shape = v.object({ code: v.string(), texts: filesLike(EDITED_FILE), art: filesLike(ART_FILE) });

const toBase64 = (bytes: Uint8Array) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
const fromBase64 = (text: string) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

export async function fragmentOf({ code, files }: Work): Promise<string> {
  const tooLong = new InputError('This is too long for a link. Use Download, or leave some art out.');
  if ([...files.values()].reduce((sum, { length }) => sum + length, 0) > MOST_UNPACKED_BYTES) throw tooLong;
  const listed = (name: RegExp, encode: (bytes: Uint8Array) => string) =>
    Object.fromEntries([...files].flatMap(([path, bytes]) => (name.test(path) ? [[path, encode(bytes)]] : [])));
  const texts = listed(EDITED_FILE, (bytes) => new TextDecoder().decode(bytes));
  const json = new Blob([JSON.stringify({ code, texts, art: listed(ART_FILE, toBase64) })]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer();
  const fragment =
    LINK_PREFIX + toBase64(new Uint8Array(packed)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  if (json.size > MOST_UNPACKED_BYTES || fragment.length > MOST_LINK_LENGTH) throw tooLong;
  return fragment;
}

export async function workIn(fragment: string): Promise<Work> {
  const tooLarge = new InputError(
    `This link is too large. A link has at most ${MOST_LINK_LENGTH.toLocaleString('en-US')} characters, and unpacks to at most 1 MB.`,
  );
  if (fragment.length > MOST_LINK_LENGTH) throw tooLarge;
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform: (chunk, stream) =>
      (size += chunk.length) > MOST_UNPACKED_BYTES ? stream.error(tooLarge) : stream.enqueue(chunk),
  });
  try {
    const packed = new Blob([fromBase64(fragment.slice(LINK_PREFIX.length).replaceAll('-', '+').replaceAll('_', '/'))]);
    const unpacked = packed.stream().pipeThrough(new DecompressionStream('deflate')).pipeThrough(limit);
    const { code, texts, art } = v.parse(shape, await new Response(unpacked).json());
    return {
      code,
      files: new Map([
        ...Object.entries(texts).map(([path, text]) => [path, new TextEncoder().encode(text)] as const),
        ...Object.entries(art).map(([path, text]) => [path, fromBase64(text)] as const),
      ]),
    };
  } catch {
    throw size > MOST_UNPACKED_BYTES
      ? tooLarge
      : new InputError('This link is damaged or was cut short. Ask for it again.');
  }
}
