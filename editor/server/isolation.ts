// Cross-origin isolation, which lets threads share memory, and sharpens the browser's timers from 100 µs to 5. Games run without it too.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { HtmlTagDescriptor, Rolldown } from 'vite';

export const ISOLATION_HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'credentialless',
};

/** Netlify and Cloudflare Pages read a site's headers from this file. */
const HEADERS_FILE = '_headers';
const WORKER_FILE = 'isolation.js';

/** In a page, this registers itself as a service worker and loads the page again. As that worker, it adds the headers to the site's own files. */
const WORKER_CODE = `if (self.document) {
  const { serviceWorker } = navigator;
  if (!crossOriginIsolated && serviceWorker && !serviceWorker.controller && self === top)
    serviceWorker.register(document.currentScript.src).then(() => serviceWorker.ready).then(() => location.reload(), () => {});
} else {
  addEventListener('fetch', (event) => {
    if (new URL(event.request.url).origin !== location.origin) return;
    event.respondWith(fetch(event.request).then((response) => {
      if (response.status === 0) return response;
      const headers = { ...Object.fromEntries(response.headers), ...${JSON.stringify(ISOLATION_HEADERS).toLowerCase()} };
      return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
    }));
  });
}
`;

/** A file of the project's own is left as it is. */
export function emitIsolation(context: Rolldown.PluginContext, publicDir: string, hasServiceWorker: boolean): void {
  const lines = Object.entries(ISOLATION_HEADERS).map(([name, value]) => `  ${name}: ${value}\n`);
  const files = { [HEADERS_FILE]: `/*\n${lines.join('')}`, ...(hasServiceWorker && { [WORKER_FILE]: WORKER_CODE }) };
  for (const [fileName, source] of Object.entries(files))
    if (!publicDir || !existsSync(join(publicDir, fileName))) context.emitFile({ type: 'asset', fileName, source });
}

/** For the page at a path from the site's root. */
export function isolationTag(path: string): HtmlTagDescriptor {
  const src = `${'../'.repeat(path.split('/').length - 2) || './'}${WORKER_FILE}`;
  return { tag: 'script', attrs: { src }, injectTo: 'head-prepend' };
}
