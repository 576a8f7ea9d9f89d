// Vite would reload the page for each of these files. The player takes them in and keeps its world instead.
import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { normalizePath, type DevEnvironment, type EnvironmentModuleNode } from 'vite';
import type { FileChange } from '../../engine/protocol/file-change.ts';
import { SAVED_FILE } from './save-endpoint.ts';

const isWorker = ({ id }: EnvironmentModuleNode) => /[?&]worker_file\b/.test(id ?? '');
const isUrl = ({ id }: EnvironmentModuleNode) => /[?&]url\b/.test(id ?? '');

/** The modules at which the chains of importers end. A worker's file ends its chain. */
function rootsOf(modules: readonly EnvironmentModuleNode[]): EnvironmentModuleNode[] {
  const seen = new Set(modules);
  for (const module of seen) if (!isWorker(module)) for (const importer of module.importers) seen.add(importer);
  return [...seen].filter((module) => isWorker(module) || module.importers.size === 0);
}

/** What to tell the page of a changed file, or nothing if it is not a game's data or code that only workers run. */
export async function describeChange(
  environment: DevEnvironment,
  file: string,
  modules: readonly EnvironmentModuleNode[],
): Promise<FileChange | undefined> {
  const fromRoot = (other: string) => normalizePath(relative(environment.config.root, other));
  const path = fromRoot(file);
  if (SAVED_FILE.test(path) || (modules.some(isUrl) && existsSync(file))) return { path };

  // A worker's file is also in the graph as the asset that its URL names.
  const code = modules.filter(({ type }) => type === 'js');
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
