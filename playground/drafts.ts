// Work that the browser keeps. Each example and each shared link has its own, so opening one never replaces another.
import { createStore, delMany, getMany, keys, set } from 'idb-keyval';
import type { Work } from './work.ts';

const store = createStore('emberfield-playground', 'drafts');
const PARTS = ['code', 'files'] as const;

/** `origin` is an example's name, or a link's fragment. */
export async function loadDraft(origin: string): Promise<Partial<Work>> {
  const [code, files] = await getMany(
    PARTS.map((part) => [origin, part]),
    store,
  ).catch(() => []);
  return { code, files };
}

export const keepDraft = (origin: string, work: Work, part: keyof Work) => set([origin, part], work[part], store);

export const dropDraft = (origin: string) =>
  delMany(
    PARTS.map((part) => [origin, part]),
    store,
  );

export async function draftedOrigins(): Promise<Set<string>> {
  return new Set((await keys<string[]>(store).catch(() => [])).map(([origin]) => origin));
}
