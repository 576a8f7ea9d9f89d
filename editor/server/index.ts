// The public entry `emberfield/vite`.
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { minifySync, normalizePath, type Plugin } from 'vite';
import { InputError, lookUp, quote, unknownName } from '../../engine/config/input-error.ts';
import { FILE_EVENT } from '../../engine/protocol/file-change.ts';
import { PAGE_META, RELAY_META } from '../../engine/protocol/room.ts';
import { PACKAGE_ROOT } from '../../engine/testing/find-game.ts';
import { SAVE_META, SAVE_ROUTE } from '../documents/save-request.ts';
import { bareEntry } from './bare-entry.ts';
import { builtFiles } from './built-files.ts';
import { RELAY_PATH, serveRelay } from './dev-relay.ts';
import { describeChange, relistFiles } from './file-changes.ts';
import { gameViews, workerEntries } from './game-modules.ts';
import { emitIsolation, headersBeside, ISOLATION, isolationTag } from './isolation.ts';
import { ONE_RUNNER_FILE, withoutEagerImports } from './runner-chunk.ts';
import { serveTilesets } from './tilesets.ts';
import { viteCheck } from './vite-check.ts';
import { answerMissingFiles, readRequest, Refusal, save } from './save-endpoint.ts';

const IS_INSTALLED = import.meta.url.includes('/node_modules/emberfield/');
/** @internal */
export const PAGE_ENTRIES = ['sim', 'physics', 'grids', 'worker', 'player', 'editor'].map(
  (entry) => `emberfield/${entry}`,
);

const PACKAGE = `${normalizePath(PACKAGE_ROOT)}/`;
const isEngines = (id: string) => normalizePath(id).startsWith(`${PACKAGE}lib/`) || id.includes('fastest-levenshtein');

/** A worker keeps the names of the game's functions. A file that holds only the engine needs none, and is 5% smaller without. */
const shortEngineNames = (): Plugin => ({
  name: 'emberfield:short-engine-names',
  generateBundle(_, bundle) {
    for (const file of Object.values(bundle))
      if (file.type === 'chunk' && !file.map && file.moduleIds.every(isEngines))
        file.code = minifySync(file.fileName, file.code, { module: true }).code;
  },
});

/** @internal three.js's bundles are one module each. From its sources, a build can put each back end in a file of its own. */
export const threeSources = () =>
  Object.entries({ '': 'Three', '/webgpu': 'Three.WebGPU', '/tsl': 'Three.TSL' }).map(([entry, source]) => ({
    find: new RegExp(`^three${entry}$`),
    replacement: normalizePath(createRequire(import.meta.url).resolve(`three/src/${source}.js`)),
  }));

/**
 * What a page needs of three.js and the player at its start, as one file. Left alone, the bundler cuts that into twenty,
 * one for each set of lazy files that shares a part, and their lists of names add 5% to the download.
 */
const ONE_PLAYER_FILE = {
  codeSplitting: {
    groups: [
      {
        name: 'player',
        tags: ['$initial' as const],
        test: (id: string) => /node_modules.three\b/.test(id) || normalizePath(id).startsWith(`${PACKAGE}lib/engine/`),
      },
    ],
  },
};

/** What `emberfield` takes. */
export interface PluginOptions {
  /**
   * The headers that give a page threads, in the dev server and in a build's `_headers`. `document`, the default, gives them to Chromium,
   * and breaks no frame or pop-up. `credentialless`, the default with `isolate`, adds Firefox, and `require-corp` Safari too.
   */
  headers?: keyof typeof ISOLATION;
  /** Adds a service worker to a build, which sends those headers where a host can't, as on GitHub Pages. A first visit loads twice. */
  isolate?: boolean;
  /** The address of the relay that a build's rooms use, such as `wss://example.org/relay`. The dev server has its own. */
  relay?: string;
  /** The page that a build's invitations lead to, for a game that lies in another site's frame, as on itch.io. */
  page?: string;
}

/** What editors, and our own saving, put beside a file for a moment. In a folder that a view's glob takes whole, it would reload the page. */
const SCRATCH_FILE = /(\.(tmp|sw[px]|crswap|bak)|~|___jb_\w+___|\/4913|\/\.(#|goutputstream-)[^/]*)$/;

const CLIENT = '/@emberfield/client';
const CLIENT_CODE = `import.meta.hot.on('${FILE_EVENT}', (detail) => dispatchEvent(new CustomEvent('${FILE_EVENT}', { detail, cancelable: true })));`;

/** In Vite's dev server, lets the editor save to a game's files, and brings changed files to the running game. A build gets no way to write. */
export function emberfield(options: PluginOptions = {}): Plugin[] {
  const games = new Set<string>();
  return [viteCheck(), serverAndBuild(options, games), builtFiles(), gameViews(games), workerEntries()];
}

/** `games` has the file of each game that was imported with `?view`. */
function serverAndBuild(options: PluginOptions, games: ReadonlySet<string>): Plugin {
  const {
    isolate = false,
    headers: choice = isolate ? 'credentialless' : 'document',
    relay,
    page,
    ...others
  } = options;
  for (const key in others) throw new InputError(unknownName('option', key, ['headers', 'isolate', 'relay', 'page']));
  if (isolate && choice === 'none') throw new InputError('"isolate" sends the headers, so those can\'t be "none".');
  const headers = lookUp('choice of "headers"', choice, new Map(Object.entries(ISOLATION)));
  if (relay !== undefined && !/^(wss?:\/\/[^/]|\/)/.test(relay))
    throw new InputError(`"relay" is an address that begins with wss://, ws:// or /, not ${quote(relay)}.`);
  if (page !== undefined && !/^https?:\/\/[^/]/.test(page))
    throw new InputError(`"page" is an address that begins with https:// or http://, not ${quote(page)}.`);
  let lastSave: Promise<unknown> = Promise.resolve();

  return {
    name: 'emberfield',

    config: (own, { command }) => ({
      // A build then runs from any path of a host.
      base: own.base ?? './',
      // The profiler and error messages name systems by their functions.
      worker: {
        format: 'es',
        plugins: () => [bareEntry(), workerEntries(), shortEngineNames(), withoutEagerImports()],
        rolldownOptions: { output: { keepNames: true, codeSplitting: ONE_RUNNER_FILE } },
      },
      server: { headers: headersBeside(own.server?.headers, headers) },
      resolve: { dedupe: ['three'], alias: command === 'build' ? threeSources() : [] },
      // Vite's scan does not look into workers, and would reload the page when it meets their imports.
      optimizeDeps: { include: ['three/webgpu', 'three/tsl', ...(IS_INSTALLED ? PAGE_ENTRIES : [])] },
      build: {
        chunkSizeWarningLimit: own.build?.chunkSizeWarningLimit ?? 1000,
        rolldownOptions: own.build?.rolldownOptions?.output ? {} : { output: ONE_PLAYER_FILE },
      },
    }),

    generateBundle() {
      const { publicDir, build } = this.environment.config;
      if (!build.ssr && !build.lib) emitIsolation(this, publicDir, headers, isolate);
    },

    resolveId: (id) => (id === CLIENT ? id : undefined),
    load: (id) => (id === CLIENT ? CLIENT_CODE : undefined),

    transformIndexHtml(_, { server, path }) {
      const named = server ? { [RELAY_META]: RELAY_PATH } : { [RELAY_META]: relay, [PAGE_META]: page };
      const roomTags = Object.entries(named).flatMap(([name, content]) =>
        content ? [{ tag: 'meta', attrs: { name, content }, injectTo: 'head' as const }] : [],
      );
      if (!server) return isolate ? [isolationTag(path), ...roomTags] : roomTags;
      return [
        ...roomTags,
        { tag: 'meta', attrs: { name: SAVE_META }, injectTo: 'head' },
        { tag: 'script', attrs: { type: 'module', src: server.config.base + CLIENT.slice(1) }, injectTo: 'head' },
      ];
    },

    configureServer(server) {
      serveRelay(server);
      server.middlewares.use(serveTilesets(server, games));
      server.middlewares.use(answerMissingFiles(server.config));
      server.middlewares.use(SAVE_ROUTE, async (request, response) => {
        try {
          const body = await readRequest(request);
          // Saves take turns, so that none reads a file that another is about to replace.
          const done = lastSave.then(() =>
            save(
              server.config.root,
              body,
              [...games].map((game) => dirname(game)),
            ),
          );
          lastSave = done.catch(() => {});
          await done;
          response.writeHead(204).end();
        } catch (error) {
          const status = error instanceof Refusal ? error.status : 500;
          response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end((error as Error).message);
        }
      });
    },

    hotUpdate: {
      order: 'post',
      async handler({ type, file, modules, read }) {
        if (this.environment.name !== 'client') return undefined;
        if (SCRATCH_FILE.test(file)) return [];
        // This waits for an editor that empties the file first. A temporary file may be gone already.
        const text = await Promise.resolve(read()).catch(() => undefined);
        for (const module of modules) this.environment.moduleGraph.invalidateModule(module);
        if (type !== 'update' && relistFiles(this.environment, games, file)) return [];
        const change = await describeChange(this.environment, file, modules, games);
        if (!change) return undefined;
        const isDeleted = type === 'delete';
        if (text !== undefined || isDeleted) this.environment.hot.send(FILE_EVENT, { ...change, isDeleted });
        return [];
      },
    },
  };
}
