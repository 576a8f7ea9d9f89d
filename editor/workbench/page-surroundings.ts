// The disk and the draft store as a page has them.
import { createStore, delMany, getMany, keys, setMany } from 'idb-keyval';
import { sourceOf } from '../../engine/formats/source-file.ts';
import { download } from '../../engine/page/download.ts';
import { MAY_LACK_HEADER, SAVE_META, SAVE_ROUTE, type SaveRequest } from '../documents/save-request.ts';
import { Conflict, type Disk, type DraftKey, type DraftStore, type Surroundings } from '../documents/surroundings.ts';
import { ask, askText } from '../ui/dialogs.ts';

function noAnswer(): never {
  throw new Error('The dev server does not answer.');
}

async function post(request: SaveRequest): Promise<void> {
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(SAVE_ROUTE, { method: 'POST', headers, body: JSON.stringify(request) }).catch(noAnswer);
  if (!response.ok) throw new (response.status === 409 ? Conflict : Error)(await response.text());
}

const devServer: Disk = {
  isReal: true,
  async read(path) {
    const response = await fetch(import.meta.env.BASE_URL + path.split('/').map(encodeURIComponent).join('/'), {
      cache: 'no-store',
      headers: { accept: 'application/json', [MAY_LACK_HEADER]: '1' },
    }).catch(noAnswer);
    if (response.status === 204 || response.status === 404) return null;
    if (!response.ok) throw new Error(`The dev server can't read ${path} (${response.status}).`);
    return sourceOf(path, new Uint8Array(await response.arrayBuffer())).text;
  },
  write: (file, base) => post({ ...file, base }),
  delete: (path, base) => post({ path, text: null, base }),
};

const downloads: Disk = {
  isReal: false,
  read: async () => null,
  write: async (file) => download(file),
  delete: async () => {},
};

let opened: ReturnType<typeof createStore> | undefined;
const store = () => (opened ??= createStore('emberfield-drafts', 'drafts'));

const drafts: DraftStore = {
  keys: async () => keys<DraftKey>(store()),
  get: async (wanted) => getMany(wanted, store()),
  set: async (entries) => setMany(entries, store()),
  delete: async (unwanted) => delMany(unwanted, store()),
  // The browser frees a lock when its tab dies. A page that is not served securely has no locks.
  claim: (name, signal) =>
    void navigator.locks?.request(name, () => new Promise((release) => signal?.addEventListener('abort', release))),
  claimed: async () => (await navigator.locks?.query())?.held?.map(({ name }) => name) ?? [],
};

/** Only the dev server can write to the game's folder. */
export function pageSurroundings(): Surroundings {
  return {
    disk: document.querySelector(`meta[name=${SAVE_META}]`) ? devServer : downloads,
    drafts,
    dialogs: { ask, askText },
    cores: navigator.hardwareConcurrency,
  };
}
