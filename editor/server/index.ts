// The public entry `emberfield/vite`.
import type { Plugin } from 'vite';
import { InputError, lookUp, quote, unknownName } from '../../engine/config/input-error.ts';
import { FILE_EVENT } from '../../engine/protocol/file-change.ts';
import { PAGE_META, RELAY_META } from '../../engine/protocol/room.ts';
import { SAVE_META, SAVE_ROUTE } from '../documents/save-request.ts';
import { bareEntry } from './bare-entry.ts';
import { builtFiles } from './built-files.ts';
import { RELAY_PATH, serveRelay } from './dev-relay.ts';
import { describeChange, relistFiles } from './file-changes.ts';
import { gameViews, workerEntries } from './game-modules.ts';
import { emitIsolation, headersBeside, ISOLATION, isolationTag } from './isolation.ts';
import { ONE_RUNNER_FILE, withoutEagerImports } from './runner-chunk.ts';
import { answerMissingFiles, serveSaves } from './save-endpoint.ts';
import { ONE_PLAYER_FILE, shortEngineNames, threeSources } from './small-download.ts';
import { serveTilesets } from './tilesets.ts';
import { viteCheck } from './vite-check.ts';

const IS_INSTALLED = import.meta.url.includes('/node_modules/emberfield/');
/** @internal */
export const PAGE_ENTRIES = ['sim', 'physics', 'grids', 'worker', 'player', 'editor'].map(
  (entry) => `emberfield/${entry}`,
);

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
      server.middlewares.use(SAVE_ROUTE, serveSaves(server.config, games));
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
