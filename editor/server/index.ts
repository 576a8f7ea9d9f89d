// The public entry `emberfield/vite`.
import { relative } from 'node:path';
import { normalizePath, type Plugin } from 'vite';
import { FILE_EVENT, SAVE_META, SAVE_ROUTE, type FileChange } from '../files/save-request.ts';
import { readRequest, Refusal, save, SAVED_FILE } from './save-endpoint.ts';

const CLIENT = '/@emberfield/client';
const CLIENT_CODE = `import.meta.hot.on('${FILE_EVENT}', (detail) => {
  if (dispatchEvent(new CustomEvent('${FILE_EVENT}', { detail, cancelable: true })) && !detail.byEditor) location.reload();
});`;

/** Lets the editor save to a game's files while Vite's dev server runs. A build gets no way to write. */
export function emberfield(): Plugin {
  /** The text that the editor last saved to each file. */
  const saved = new Map<string, string>();
  let lastSave: Promise<unknown> = Promise.resolve();

  return {
    name: 'emberfield',

    config: () => ({
      // The readout and error messages name systems by their functions.
      worker: { format: 'es', rolldownOptions: { output: { keepNames: true } } },
      // Cross-origin isolation sharpens the browser's timers from 100 µs to 5. Games run without it too.
      server: {
        headers: { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'credentialless' },
      },
    }),

    resolveId: (id) => (id === CLIENT ? id : undefined),
    load: (id) => (id === CLIENT ? CLIENT_CODE : undefined),

    transformIndexHtml(_, { server }) {
      if (!server) return [];
      return [
        { tag: 'meta', attrs: { name: SAVE_META }, injectTo: 'head' },
        { tag: 'script', attrs: { type: 'module', src: server.config.base + CLIENT.slice(1) }, injectTo: 'head' },
      ];
    },

    configureServer(server) {
      server.middlewares.use(SAVE_ROUTE, async (request, response) => {
        try {
          const body = await readRequest(request);
          // Saves take turns, so that none reads a file that another is about to replace.
          const done = lastSave.then(() =>
            save(server.config.root, body, (file, text) => saved.set(normalizePath(file), text)),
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

    // Vite would reload every page. The page decides instead: an open editor takes in a changed scene by itself.
    hotUpdate: {
      order: 'post',
      async handler({ file, type, modules, read, server }) {
        const path = normalizePath(relative(server.config.root, file));
        if (this.environment.name !== 'client' || !SAVED_FILE.test(path)) return undefined;
        for (const module of modules) this.environment.moduleGraph.invalidateModule(module);
        const byEditor = type !== 'delete' && saved.get(file) === (await read());
        this.environment.hot.send(FILE_EVENT, { path, byEditor } satisfies FileChange);
        return [];
      },
    },
  };
}
