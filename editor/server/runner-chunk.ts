// Keeps the runner and all that it imports in one file. A worker's later files each share other parts of that, so each part would
// otherwise be a request of its own.
import type { Plugin } from 'vite';

export const ONE_RUNNER_FILE = { groups: [{ name: 'runner', test: /engine[\\/]runner[\\/]runner\.[jt]s$/ }] };

const SIMULATION = /engine[\\/]sim[\\/](rules|scenes)[\\/]/;
const NOTHING = '\0emberfield-nothing';

/**
 * Outside a build, the engine imports each of its modules `late-NAME` at once. A build fetches one when it needs it, and never reads
 * that import. The bundler would still put the module in the runner's file, so here the import is of nothing.
 */
export const withoutEagerImports = (): Plugin => ({
  name: 'emberfield:without-eager-imports',
  enforce: 'pre',
  resolveId: (source, importer = '', { kind }) =>
    kind === 'import-statement' && source.startsWith('./late-') && SIMULATION.test(importer) ? NOTHING : undefined,
  load: (id) => (id === NOTHING ? 'export {};' : undefined),
});
