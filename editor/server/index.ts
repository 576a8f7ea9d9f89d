// The public entry `emberfield/vite`.
import { normalizePath, type Plugin } from 'vite';
import { SAVE_META, SAVE_ROUTE } from '../save-request.ts';
import { readRequest, Refusal, saveValues } from './save-endpoint.ts';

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

    transformIndexHtml: (_, { server }) =>
      server ? [{ tag: 'meta', attrs: { name: SAVE_META }, injectTo: 'head' }] : [],

    configureServer(server) {
      server.middlewares.use(SAVE_ROUTE, async (request, response) => {
        try {
          const body = await readRequest(request);
          // Saves take turns, so that none reads a file that another is about to replace.
          const save = lastSave.then(() =>
            saveValues(server.config.root, body, (file, text) => saved.set(normalizePath(file), text)),
          );
          lastSave = save.catch(() => {});
          await save;
          response.writeHead(204).end();
        } catch (error) {
          const status = error instanceof Refusal ? error.status : 500;
          response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end((error as Error).message);
        }
      });
    },

    // The running game already has what the editor saved, so that must not reload the page. Any other edit does.
    hotUpdate: {
      order: 'post',
      async handler({ file, type, modules, read }) {
        if (type === 'delete' || !saved.has(file) || saved.get(file) !== (await read())) return undefined;
        for (const module of modules) this.environment.moduleGraph.invalidateModule(module);
        return [];
      },
    },
  };
}
