import type { ViteDevServer } from 'vite';
import { socketRelay } from '../../engine/relay/sockets.ts';

export const RELAY_PATH = '/@emberfield/relay';

/** Puts a relay into the dev server, for that server's own pages. */
export function serveRelay({ httpServer }: ViteDevServer): void {
  const { relay, upgrade } = socketRelay();
  httpServer?.on('upgrade', (request, stream, head) => {
    if (request.url !== RELAY_PATH) return;
    // A browser lets any site's page open a socket to this machine, and only says where that page is from.
    const { origin, host } = request.headers;
    if (origin === undefined || origin.replace(/^https?:\/\//, '') === host) upgrade(request, stream, head);
    else stream.destroy();
  });
  httpServer?.on('close', () => relay.close());
}
