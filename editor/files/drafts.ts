// Unsaved work, kept in the browser as the text that was opened and the edits since. So keeping one edit costs only that edit.
import { createStore, delMany, getMany, keys, setMany } from 'idb-keyval';
import type { Edit, SceneDocument } from '../scene/scene-document.ts';

const store = () => (opened ??= createStore('emberfield-drafts', 'drafts'));
let opened: ReturnType<typeof createStore> | undefined;

interface Status {
  game: string;
  name: string;
  isUnsaved: boolean;
  at: number;
}

export interface FoundDraft extends Status {
  load(): Promise<{ source: string; onDisk: string | null; edits: Edit[] }>;
  discard(): Promise<void>;
}

/** Keeps one open document's edits, until `close`. */
export class DraftKeeper {
  private readonly id = `${Date.now()}-${Math.random()}`;
  private edits = 0;
  private keptOnDisk?: string | null;
  private release = () => {};

  constructor(
    private readonly document: SceneDocument,
    private readonly state: () => Omit<Status, 'at'> & { onDisk: string | null },
    private readonly fail: (error: unknown) => void,
  ) {
    // The lock tells other tabs that this draft is in use. The browser frees it if the tab dies.
    void navigator.locks?.request(this.id, () => new Promise<void>((resolve) => (this.release = resolve)));
    document.listeners.add((edit) =>
      this.write(...(this.edits === 0 ? [['source', document.source] as const] : []), [this.edits++, edit]),
    );
  }

  /** Forgets a file's draft, after a save. */
  update(): void {
    if (this.edits > 0) this.write();
  }

  /** Its work is saved or given up. */
  close(): void {
    if (this.edits > 0) void remove(this.id).catch(() => {});
    this.release();
  }

  private write(...parts: (readonly [string | number, unknown])[]): void {
    const { onDisk, ...status } = this.state();
    if (onDisk !== this.keptOnDisk) parts.push(['onDisk', onDisk === this.document.source ? undefined : onDisk]);
    this.keptOnDisk = onDisk;
    const entries = [...parts, ['status', { ...status, at: Date.now() }] as const];
    (async () =>
      setMany(
        entries.map(([part, value]) => [[this.id, part], value]),
        store(),
      ))().catch(this.fail);
  }
}

async function keysOf(id: string): Promise<[string, string | number][]> {
  return (await keys<[string, string | number]>(store())).filter(([owner]) => owner === id);
}

async function remove(id: string): Promise<void> {
  await delMany(await keysOf(id), store());
}

/** A game's unsaved drafts that no open tab owns, newest first. Those that were saved are cleared away. */
export async function findDrafts(game: string): Promise<FoundDraft[]> {
  const inUse = (await navigator.locks?.query())?.held?.map(({ name }) => name) ?? [];
  const statusKeys = (await keys<[string, string]>(store())).filter(
    ([id, part]) => part === 'status' && !inUse.includes(id),
  );
  const all = (await getMany<Status>(statusKeys, store())).map((status, index): FoundDraft => {
    const [id] = statusKeys[index];
    async function load() {
      const [source, onDisk = source] = await getMany(
        [
          [id, 'source'],
          [id, 'onDisk'],
        ],
        store(),
      );
      return {
        source,
        onDisk,
        edits: (await getMany(
          (await keysOf(id)).filter(([, part]) => typeof part === 'number'),
          store(),
        )) as Edit[],
      };
    }
    return { ...status!, load, discard: () => remove(id) };
  });
  await Promise.all(all.filter(({ isUnsaved }) => !isUnsaved).map((draft) => draft.discard()));
  return all.filter((draft) => draft.isUnsaved && draft.game === game).sort((a, b) => b.at - a.at);
}
