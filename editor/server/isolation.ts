// Cross-origin isolation, which lets threads share memory, and sharpens the browser's timers from 100 µs to 5. Games run without it too.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { HtmlTagDescriptor, Rolldown } from 'vite';

type Headers = Record<string, string>;

const fullIsolation = (policy: string) => ({
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': policy,
});

/** The headers for each choice of the plugin's `headers`. Only the first leaves other sites' frames and pop-ups working. */
export const ISOLATION = {
  document: { 'Document-Isolation-Policy': 'isolate-and-credentialless' },
  credentialless: fullIsolation('credentialless'),
  'require-corp': fullIsolation('require-corp'),
  none: {},
} satisfies Record<string, Headers>;

/** Netlify and Cloudflare Pages read a site's headers from this file. */
const HEADERS_FILE = '_headers';
const WORKER_FILE = 'isolation.js';

/** Those of `headers` that a project does not set itself. */
export function headersBeside(own: object = {}, headers: Headers): Headers {
  const taken = Object.keys(own).map((name) => name.toLowerCase());
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !taken.includes(name.toLowerCase())));
}

/**
 * In a page, this registers itself as a service worker and loads the page again. As that worker, it adds the headers to the
 * site's own pages and workers, and leaves every other request alone.
 */
const workerCode = (added: Headers) => `if (self.document) {
  const { serviceWorker } = navigator;
  if (!crossOriginIsolated && serviceWorker && !serviceWorker.controller && self === top)
    serviceWorker.register(document.currentScript.src).then(() => serviceWorker.ready).then(() => location.reload(), () => {});
} else {
  addEventListener('fetch', (event) => {
    const { url, mode, destination } = event.request;
    if (new URL(url).origin !== location.origin || (mode !== 'navigate' && !destination.endsWith('worker'))) return;
    event.respondWith(fetch(event.request).then((response) => {
      const { body, status, statusText } = response;
      if ([0, 204, 205, 304].includes(status)) return response;
      const headers = new Headers(response.headers);
      for (const [name, value] of ${JSON.stringify(Object.entries(added))}) headers.set(name, value);
      return new Response(body, { status, statusText, headers });
    }));
  });
}
`;

/** A file of the project's own is left as it is. */
export function emitIsolation(
  context: Rolldown.PluginContext,
  publicDir: string,
  headers: Headers,
  hasServiceWorker: boolean,
): void {
  const lines = Object.entries(headers).map(([name, value]) => `  ${name}: ${value}\n`);
  const files = {
    ...(lines.length > 0 && { [HEADERS_FILE]: `/*\n${lines.join('')}` }),
    ...(hasServiceWorker && { [WORKER_FILE]: workerCode(headers) }),
  };
  for (const [fileName, source] of Object.entries(files))
    if (!publicDir || !existsSync(join(publicDir, fileName))) context.emitFile({ type: 'asset', fileName, source });
}

/** For the page at a path from the site's root. */
export function isolationTag(path: string): HtmlTagDescriptor {
  const src = `${'../'.repeat(path.split('/').length - 2) || './'}${WORKER_FILE}`;
  return { tag: 'script', attrs: { src }, injectTo: 'head-prepend' };
}
