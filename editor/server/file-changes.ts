// Vite would reload the page for each of these files. The player takes them in and keeps its world instead.
import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, relative } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { normalizePath, type DevEnvironment, type EnvironmentModuleNode } from 'vite';
import type { FileChange } from '../../engine/protocol/file-change.ts';
import { NOT_THE_GAMES } from '../../engine/testing/disk-folder.ts';
import { CODE_FILE } from '../../engine/testing/find-game.ts';
import { SAVED_FILE } from './save-endpoint.ts';

const isWorker = ({ id }: EnvironmentModuleNode) => /[?&]worker_file\b/.test(id ?? '');
const isUrl = ({ id }: EnvironmentModuleNode) => /[?&]url\b/.test(id ?? '');

/** The modules at which the chains of importers end. A worker's file ends its chain. */
function rootsOf(modules: readonly EnvironmentModuleNode[]): EnvironmentModuleNode[] {
  const seen = new Set(modules);
  for (const module of seen) if (!isWorker(module)) for (const importer of module.importers) seen.add(importer);
  return [...seen].filter((module) => isWorker(module) || module.importers.size === 0);
}

/** The games in whose folders a file lies, less what no game lists. */
export function gamesWith(games: ReadonlySet<string>, file: string): string[] {
  return [...games].filter((game) => {
    const names = normalizePath(relative(dirname(game), file)).split('/');
    return !isAbsolute(names.join('/')) && !names.some((name) => NOT_THE_GAMES.test(name));
  });
}

/** A file has come or gone, so the next visit gets another list. Returns whether it loaded the page again, as a new view needs. */
export function relistFiles({ moduleGraph, hot }: DevEnvironment, games: ReadonlySet<string>, file: string): boolean {
  const owners = gamesWith(games, file);
  const isPart =
    /^(view|editor|worker)\.[jt]s$/.test(basename(file)) && owners.some((game) => dirname(game) === dirname(file));
  if (isPart) moduleGraph.invalidateAll();
  for (const module of owners.flatMap((game) => moduleGraph.getModuleById(`${game}?view`) ?? []))
    moduleGraph.invalidateModule(module);
  if (isPart) hot.send({ type: 'full-reload' });
  return isPart;
}

/** What to tell the page of a changed file, or nothing if it is not a game's data or code that only workers run. */
export async function describeChange(
  environment: DevEnvironment,
  file: string,
  modules: readonly EnvironmentModuleNode[],
  games: ReadonlySet<string>,
): Promise<FileChange | undefined> {
  const fromRoot = (other: string) => normalizePath(relative(environment.config.root, other));
  const path = fromRoot(file);
  if (SAVED_FILE.test(path) || (modules.some(isUrl) && existsSync(file))) return { path };

  // A worker's file is also in the graph as the asset that its URL names, and a game's as its view, which holds none of its code.
  const code = modules.filter(({ type, id }) => type === 'js' && !id?.endsWith('?view'));
  if (code.length === 0 && !CODE_FILE.test(file) && !/\.(html|css)$/.test(file) && gamesWith(games, file).length > 0)
    return { path };
  const roots = rootsOf(code);
  if (roots.length === 0 || !roots.every(isWorker)) return undefined;
  const workers = roots.map((root) => fromRoot(root.file!));
  try {
    // A kernel's file is in the graph too, and is fetched as it is.
    for (const { url } of file.endsWith('.wasm') ? [] : code) await environment.transformRequest(url);
    return { path, workers };
  } catch (error) {
    return { path, workers, error: stripVTControlCharacters((error as Error).message).trim() };
  }
}
