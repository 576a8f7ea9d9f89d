// The modules that a project would otherwise write for each game: its worker's entry, and its view with the list of its files.
import { basename, dirname, relative } from 'node:path';
import { normalizePath, type Plugin } from 'vite';
import { gameFolder } from '../../engine/testing/disk-folder.ts';
import { moduleIn, ownsFolder } from '../../engine/testing/find-game.ts';
import { builtOption } from './built-files.ts';

const VIEW = /\.[cm]?[jt]s\?view$/;
/** Added to a game's path. It can't be a query, which Vite drops from a worker's entry. */
const WORKER = '.worker.js';
const WORKER_ENTRY = /\.[cm]?[jt]s\.worker\.js(\?|$)/;

const specifierOf = (file: string) => JSON.stringify(`./${basename(file)}`);

/** It must also be among the plugins that bundle workers. */
export function workerEntries(): Plugin {
  return {
    name: 'emberfield:worker-entries',
    enforce: 'pre',
    resolveId: {
      filter: { id: WORKER_ENTRY },
      async handler(id, importer) {
        const at = id.lastIndexOf(WORKER);
        const game = await this.resolve(id.slice(0, at), importer);
        return game && game.id + id.slice(at);
      },
    },
    load: {
      filter: { id: WORKER_ENTRY },
      handler: (id) =>
        [
          "import { serve } from 'emberfield/worker';",
          `import * as rules from ${specifierOf(id.slice(0, id.lastIndexOf(WORKER)))};`,
          'serve(rules.default);',
        ].join('\n'),
    },
  };
}

/** Loads `GAME?view`, and adds each such game to `games`. */
export function gameViews(games: Set<string>): Plugin {
  return {
    name: 'emberfield:game-views',
    enforce: 'pre',
    load: {
      filter: { id: VIEW },
      async handler(id) {
        const file = id.slice(0, id.lastIndexOf('?'));
        const folder = dirname(file);
        const { root, command } = this.environment.config;
        const [view, worker] = ['view', 'worker'].map((name) =>
          ownsFolder(file) ? moduleIn(folder, name) : undefined,
        );
        const listed = gameFolder(file).files;
        games.add(file);
        const fromRoot = relative(root, folder);
        const sources =
          command === 'build'
            ? `files: {}, ${await builtOption(this, file, listed)}`
            : `files: ${JSON.stringify(Object.fromEntries(listed.map((name) => [name, ''])))}, folder: ${JSON.stringify(fromRoot && `${normalizePath(fromRoot)}/`)},`;
        return [
          view ? `import own from ${specifierOf(view)};` : 'const own = {};',
          `const worker = () => new Worker(new URL(${specifierOf(worker ?? file + WORKER)}, import.meta.url), { type: 'module' });`,
          `export default { worker, ...(!own.files && { ${sources} }), ...own };`,
        ].join('\n');
      },
    },
  };
}
