// What the page and its sandboxed frame say to each other. A stranger's game runs behind the frame, so the page checks what it hears.
import * as v from 'valibot';
import { EDITED_FILE, MOST_FILE_BYTES, type Files } from './work.ts';

export type ToFrame =
  | { type: 'engine'; engine: Blob }
  | { type: 'start'; script: string; files: Files; search: string }
  | { type: 'code'; script: string }
  | { type: 'art'; path: string; bytes: Uint8Array<ArrayBuffer> }
  | { type: 'restart' };

export const MOST_MESSAGE_LENGTH = 2000;

const line = v.pipe(v.string(), v.maxLength(MOST_MESSAGE_LENGTH));
const text = v.pipe(v.string(), v.maxLength(MOST_FILE_BYTES));

const shape = v.variant('type', [
  // The newest code runs. `note` says what of the world it could not keep.
  v.object({ type: v.literal('playing'), note: v.optional(line) }),
  // With `hasEnded`, no code runs any more.
  v.object({
    type: v.literal('fault'),
    message: line,
    line: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1))),
    hasEnded: v.optional(v.boolean()),
  }),
  v.object({ type: v.literal('log'), text: line }),
  v.object({
    type: v.literal('edited'),
    files: v.pipe(v.array(v.tuple([v.pipe(v.string(), v.regex(EDITED_FILE)), text])), v.maxLength(100)),
  }),
  v.object({ type: v.literal('drop'), files: v.array(v.instance(File)) }),
  v.object({ type: v.literal('download'), name: v.pipe(line, v.regex(/\.(json|csv)$/)), text: v.string() }),
]);

export type FromFrame = v.InferOutput<typeof shape>;

export function checkedMessage(data: unknown): FromFrame | undefined {
  const { success, output } = v.safeParse(shape, data);
  return success ? output : undefined;
}
