import { randomUUID } from 'node:crypto';
import { constants, existsSync, lstatSync, statSync } from 'node:fs';
import { access, mkdir, readFile, realpath, rename, rm, writeFile } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { setTimeout as wait } from 'node:timers/promises';
import * as v from 'valibot';
import type { Connect, ResolvedConfig } from 'vite';
import { InputError } from '../../engine/config/input-error.ts';
import { JsonDocument, NewerVersionError } from '../../engine/formats/json-document.ts';
import { sourceOf, TUNING_FILE, type SourceFile } from '../../engine/formats/source-file.ts';
import { isLoopback } from '../../engine/relay/addresses.ts';
import { moduleIn } from '../../engine/testing/find-game.ts';
import { MAY_LACK_HEADER, type SaveRequest } from '../documents/save-request.ts';
import { isLocalHost } from './local-host.ts';

/** A request that the endpoint will not carry out. */
class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** A scene of a million entities, and the text that it replaces. */
const MAX_BODY_BYTES = 256_000_000;
export const SAVED_FILE = /^(?<folder>(?:.+\/)?)(?<file>tuning\.json|scenes\/[^/\\]+\.scene\.json)$/;

const requestShape = v.object({
  path: v.string(),
  // Half of a surrogate pair can't be written as UTF-8.
  text: v.nullable(
    v.pipe(
      v.string(),
      v.check((text) => !/\p{Surrogate}/u.test(text)),
    ),
  ),
  base: v.nullable(v.string()),
});

async function readJson(request: IncomingMessage): Promise<unknown> {
  return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(await buffer(request)));
}

/** Reads a request, if it comes from one of this server's own pages, on this machine. */
export async function readRequest(request: IncomingMessage): Promise<SaveRequest> {
  const { host = '', origin, 'content-type': type, 'content-length': length } = request.headers;
  if (request.method !== 'POST') throw new Refusal(405, 'Saving takes a POST.');
  if (!isLoopback(request.socket.remoteAddress) || !isLocalHost(host)) {
    throw new Refusal(403, 'Only a browser on the same machine, at localhost, may save.');
  }
  if (origin !== `http://${host}` && origin !== `https://${host}`)
    throw new Refusal(403, "Only this server's own pages may save.");
  if (type !== 'application/json') throw new Refusal(415, 'Saving takes JSON.');
  if (!(Number(length) <= MAX_BODY_BYTES)) throw new Refusal(413, `A request holds at most ${MAX_BODY_BYTES} bytes.`);
  const body = v.safeParse(requestShape, await readJson(request).catch(() => undefined));
  if (!body.success) throw new Refusal(400, 'Saving takes { path, text, base }.');
  return body.output;
}

/** Where a scene or tuning file really is, if that is in a game's folder inside the root, with no link on the way out. */
async function locate(root: string, path: string, gameFolders: readonly string[]): Promise<string> {
  const refusal = new Refusal(403, `${path} is no scene or tuning file in a game's folder.`);
  const parts = SAVED_FILE.exec(path)?.groups;
  if (!parts || isAbsolute(path) || path.split(/[\\/]/).some((name) => name === '..' || name === 'node_modules'))
    throw refusal;
  const folder = await realpath(join(root, parts.folder)).catch(() => Promise.reject(refusal));
  const isGames = moduleIn(folder, 'game') || gameFolders.some((own) => relative(own, folder) === '');
  const fromRoot = relative(await realpath(root), folder);
  if (fromRoot.split(sep)[0] === '..' || isAbsolute(fromRoot) || !isGames) throw refusal;
  const file = join(folder, parts.file);
  const lastToExist = [file, dirname(file)].find((each) => lstatSync(each, { throwIfNoEntry: false })) ?? folder;
  if ((await realpath(lastToExist).catch(() => undefined)) !== lastToExist) throw refusal;
  return file;
}

/** The file is replaced whole or not at all. One that is no UTF-8, or is of a newer version, is never replaced or deleted. */
export async function save(
  root: string,
  { path, text, base }: SaveRequest,
  gameFolders: readonly string[] = [],
): Promise<void> {
  const file = await locate(root, path, gameFolders);
  try {
    if (text !== null) checkHeader({ path, text });
    else if (path.endsWith(TUNING_FILE)) throw new Refusal(403, 'Only a scene can be deleted.');
    const onDisk = existsSync(file) ? sourceOf(path, await readFile(file)) : undefined;
    if (onDisk) refuseNewer(onDisk);
    if (base !== (onDisk?.text ?? null)) throw new Refusal(409, `${path} changed on disk.`);
    if (onDisk) await access(file, constants.W_OK); // a rename would replace a read-only file too
  } catch (error) {
    throw error instanceof InputError ? new Refusal(422, error.message) : error;
  }
  await (text === null ? rm(file, { force: true }) : replace(file, text));
}

/** Throws unless the text is a scene or a tuning of this version, as its name says. */
function checkHeader(file: SourceFile): void {
  new JsonDocument(file).read(
    file.path.endsWith(TUNING_FILE) ? 'emberfield-tuning' : 'emberfield-scene',
    1,
    v.unknown(),
  );
}

/** A file that is merely broken may be replaced: the editor has asked. */
function refuseNewer(file: SourceFile): void {
  try {
    checkHeader(file);
  } catch (error) {
    if (error instanceof NewerVersionError) throw error;
  }
}

/** The write-file-atomic library does not notice a short write, and on a full disk puts half a file in place. */
async function replace(file: string, text: string): Promise<void> {
  const draft = `${file}.${randomUUID()}.tmp`;
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(draft, text, { flush: true, mode: statSync(file, { throwIfNoEntry: false })?.mode });
    await renamePatiently(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}

/** On Windows, a virus scanner or an indexer holds a new file for a moment. The waits come to about 2.5 s. */
async function renamePatiently(from: string, to: string, ms = 10): Promise<void> {
  try {
    await rename(from, to);
  } catch (error) {
    if (ms > 2000 || !['EPERM', 'EACCES', 'EBUSY'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    await wait(ms);
    await renamePatiently(from, to, ms * 2);
  }
}

/** Answers the editor's requests to save. `games` has the file of each game that the server has loaded. */
export function serveSaves({ root }: ResolvedConfig, games: ReadonlySet<string>): Connect.SimpleHandleFunction {
  let lastSave: Promise<unknown> = Promise.resolve();
  const folders = () => [...games].map((game) => dirname(game));
  return async (request, response) => {
    try {
      const body = await readRequest(request);
      // Saves take turns, so that none reads a file that another is about to replace.
      const done = lastSave.then(() => save(root, body, folders()));
      lastSave = done.catch(() => {});
      await done;
      response.writeHead(204).end();
    } catch (error) {
      const status = error instanceof Refusal ? error.status : 500;
      response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end((error as Error).message);
    }
  };
}

/** The editor asks for files that may not be there yet. A 404 would show as an error in the browser's console. */
export function answerMissingFiles({ base, root }: ResolvedConfig): Connect.NextHandleFunction {
  return ({ url = '', headers }, response, next) => {
    const path = headers[MAY_LACK_HEADER] && decodeURIComponent(url.slice(base.length));
    const isMissing = path && SAVED_FILE.test(path) && !path.includes('..') && !existsSync(join(root, path));
    return isMissing ? response.writeHead(204).end() : next();
  };
}
