import { randomUUID } from 'node:crypto';
import { constants, existsSync, lstatSync, statSync } from 'node:fs';
import { access, readFile, realpath, rename, rm, writeFile } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { json } from 'node:stream/consumers';
import * as v from 'valibot';
import { EMPTY_TUNING, writeConfig } from '../../engine/formats/tuning.ts';
import type { SaveRequest } from '../files/save-request.ts';

/** A request that the endpoint will not carry out. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** A scene of a million entities, and the text that it replaces. */
const MAX_BODY_BYTES = 256_000_000;
const LOCAL_ADDRESS = /^(::1|(::ffff:)?127(\.\d+){3})$/;
/** A page of another site can be made to resolve to this machine, but it can't have one of these names. */
const LOCAL_HOST = /^(\[::1\]|127(\.\d+){3}|([\w-]+\.)*localhost)(:\d+)?$/;
export const SAVED_FILE = /^(?<folder>(?:.+\/)?)(?<file>tuning\.json|scenes\/[^/\\]+\.scene\.json)$/;

const requestShape = v.union([
  v.object({
    path: v.string(),
    values: v.record(v.string(), v.union([v.pipe(v.number(), v.finite()), v.boolean(), v.string()])),
  }),
  v.object({ path: v.string(), text: v.string(), base: v.nullable(v.string()) }),
]);

/** Reads a request, if it comes from one of this server's own pages, on this machine. */
export async function readRequest(request: IncomingMessage): Promise<SaveRequest> {
  const { host = '', origin, 'content-type': type, 'content-length': length } = request.headers;
  if (request.method !== 'POST') throw new Refusal(405, 'Saving takes a POST.');
  if (!LOCAL_ADDRESS.test(request.socket.remoteAddress ?? '') || !LOCAL_HOST.test(host)) {
    throw new Refusal(403, 'Only a browser on the same machine, at localhost, may save.');
  }
  if (origin !== `http://${host}` && origin !== `https://${host}`)
    throw new Refusal(403, "Only this server's own pages may save.");
  if (type !== 'application/json') throw new Refusal(415, 'Saving takes JSON.');
  if (!(Number(length) <= MAX_BODY_BYTES)) throw new Refusal(413, `A request holds at most ${MAX_BODY_BYTES} bytes.`);
  const body = v.safeParse(requestShape, await json(request).catch(() => undefined));
  if (!body.success) throw new Refusal(400, 'Saving takes { path, values } or { path, text, base }.');
  return body.output;
}

/** Where a scene or tuning file really is, if that is in a game's folder inside the root, with no link on the way out. */
async function locate(root: string, path: string): Promise<string> {
  const refusal = new Refusal(403, `${path} is no scene or tuning file in a game's folder.`);
  const parts = SAVED_FILE.exec(path)?.groups;
  if (!parts || isAbsolute(path) || path.split(/[\\/]/).some((name) => name === '..' || name === 'node_modules'))
    throw refusal;
  const folder = await realpath(join(root, parts.folder)).catch(() => Promise.reject(refusal));
  const fromRoot = relative(await realpath(root), folder);
  if (fromRoot.split(sep)[0] === '..' || isAbsolute(fromRoot) || !existsSync(join(folder, 'game.ts'))) throw refusal;
  const file = join(folder, parts.file);
  const lastToExist = lstatSync(file, { throwIfNoEntry: false }) ? file : dirname(file);
  if ((await realpath(lastToExist).catch(() => undefined)) !== lastToExist) throw refusal;
  return file;
}

/** The file is replaced whole or not at all. `announce` hears of the new text first. */
export async function save(
  root: string,
  request: SaveRequest,
  announce: (file: string, text: string) => void,
): Promise<void> {
  const { path } = request;
  const file = await locate(root, path);
  const onDisk = existsSync(file) ? await readFile(file, 'utf8') : null;
  if ('base' in request && request.base !== onDisk) throw new Refusal(409, `${path} changed on disk.`);
  if (onDisk !== null) await access(file, constants.W_OK); // a rename would replace a read-only file too
  // With no values, writeConfig only checks that the text is a scene or a tuning, as its name says.
  const text =
    'text' in request
      ? writeConfig(request, {}) && request.text
      : writeConfig({ path, text: onDisk ?? EMPTY_TUNING }, request.values);
  announce(file, text);
  await replace(file, text);
}

/** The write-file-atomic library does not notice a short write, and on a full disk puts half a file in place. */
async function replace(file: string, text: string): Promise<void> {
  const draft = `${file}.${randomUUID()}`;
  try {
    await writeFile(draft, text, { flush: true, mode: statSync(file, { throwIfNoEntry: false })?.mode });
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}
