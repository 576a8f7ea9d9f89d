// Unsaved work, kept as the text that was opened and the edits since. So keeping one edit costs only that edit.
import type { Document, Edit } from './document.ts';
import type { Path } from './json-values.ts';
import type { DraftKey, DraftStore } from './surroundings.ts';

/** What a draft says of its file, beside the text. */
export interface DraftStatus {
  /** The scene's name. The tuning has none. */
  name?: string;
  /** The person has renamed it, or deleted it. */
  newName?: string;
  isRemoved?: boolean;
  isUnsaved: boolean;
  /** The file was never saved under that name. */
  isNew?: boolean;
  conflicts?: Path[];
}

/** Unsaved work on one file. `base` is the text that it was last read or saved with. */
export interface Draft extends DraftStatus {
  source: string;
  base: string;
  edits: Edit[];
}

/** All that one page left unsaved. */
export interface Leftover {
  at: number;
  names: (string | undefined)[];
  load(): Promise<Draft[]>;
  discard(): Promise<void>;
}

type StoredStatus = DraftStatus & { game: string; at: number; page?: string };

/** One page's drafts of one game. */
export class Drafts {
  private readonly page = `${Date.now()}-${Math.random()}`;
  private kept = 0;

  constructor(
    private readonly store: DraftStore,
    private readonly game: string,
    private readonly fail: (error: unknown) => void,
    signal?: AbortSignal,
  ) {
    store.claim(this.page, signal);
  }

  /** Keeps a document's edits from now on. `update` notes that its state has changed, and `close` that the draft is needless. */
  keep(document: Document, state: () => DraftStatus & { base: string }): { update(): void; close(): void } {
    const id = `${this.page} ${this.kept++}`;
    let edits = 0;
    let keptBase: string | undefined;
    const write = (...parts: [DraftKey[1], unknown][]) => {
      const { base, ...status } = state();
      if (keptBase === undefined) parts.push(['source', document.source]);
      if (base !== keptBase) parts.push(['onDisk', base === document.source ? undefined : base]);
      keptBase = base;
      parts.push(['status', { ...status, game: this.game, page: this.page, at: Date.now() } satisfies StoredStatus]);
      this.store.set(parts.map(([part, value]) => [[id, part], value])).catch(this.fail);
    };
    const stop = document.onEdit.add((edit) => write([edits++, edit]));
    return {
      update: () => (keptBase !== undefined || state().isUnsaved) && write(),
      close: () => {
        stop();
        const parts = ['source', 'onDisk', 'status', ...Array(edits).keys()];
        if (keptBase !== undefined) this.store.delete(parts.map((part) => [id, part])).catch(() => {});
      },
    };
  }

  /** What pages that are gone left unsaved of this game. The oldest is first, so that newer work is restored on top of it. Drafts that were saved are cleared away. */
  async leftovers(): Promise<Leftover[]> {
    const { store } = this;
    const [keys, inUse] = await Promise.all([store.keys(), store.claimed()]);
    const keysOf = (ids: string[]) => keys.filter(([id]) => ids.includes(id));
    const statusKeys = keys.filter(([, part]) => part === 'status');
    const found = ((await store.get(statusKeys)) as (StoredStatus | undefined)[])
      .flatMap((status, index) => (status ? [{ page: statusKeys[index][0], ...status, id: statusKeys[index][0] }] : []))
      .filter(({ page }) => page !== this.page && !inUse.includes(page))
      .sort((a, b) => b.at - a.at);
    await store.delete(keysOf(found.filter(({ isUnsaved }) => !isUnsaved).map(({ id }) => id)));

    async function load(status: (typeof found)[number]): Promise<Draft> {
      const editKeys = keysOf([status.id]).filter(([, part]) => typeof part === 'number');
      const [source, base, ...edits] = await store.get([[status.id, 'source'], [status.id, 'onDisk'], ...editKeys]);
      return { ...status, source, base: base ?? source, edits } as Draft;
    }
    const unsaved = found.filter(({ isUnsaved, game }) => isUnsaved && game === this.game);
    return [...new Set(unsaved.map(({ page }) => page))].reverse().map((page) => {
      const own = unsaved.filter((status) => status.page === page);
      return {
        at: own[0].at,
        names: own.map(({ name }) => name),
        load: () => Promise.all(own.map(load)),
        discard: () => store.delete(keysOf(own.map(({ id }) => id))),
      };
    });
  }
}
