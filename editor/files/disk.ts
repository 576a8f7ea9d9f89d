import { SAVE_META, SAVE_ROUTE, type SaveRequest } from './save-request.ts';

/** The file on disk is not what the request expected. */
export class Conflict extends Error {}

/** Only the dev server can write to the game's folder. */
export function canSave(): boolean {
  return document.querySelector(`meta[name=${SAVE_META}]`) !== null;
}

function noAnswer(): never {
  throw new Error('The dev server does not answer.');
}

export async function saveToDisk(request: SaveRequest): Promise<void> {
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(SAVE_ROUTE, { method: 'POST', headers, body: JSON.stringify(request) }).catch(noAnswer);
  if (!response.ok) throw new (response.status === 409 ? Conflict : Error)(await response.text());
}

/** A file's text as it is on disk now, or `null` if it is gone. */
export async function readFromDisk(path: string): Promise<string | null> {
  const response = await fetch(`/${path.split('/').map(encodeURIComponent).join('/')}`, {
    cache: 'no-store',
    headers: { accept: 'application/json' },
  }).catch(noAnswer);
  return response.ok ? new TextDecoder('utf-8', { ignoreBOM: true }).decode(await response.arrayBuffer()) : null;
}
