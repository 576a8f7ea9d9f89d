import type { ViteDevServer } from 'vite';
import { DEFAULT_LIMITS } from '../../engine/relay/relay.ts';
import { socketRelay } from '../../engine/relay/sockets.ts';
import { isLocalHost } from './local-host.ts';

export const RELAY_PATH = '/@emberfield/relay';

/** Puts a relay into the dev server, for that server's own pages. */
export function serveRelay({ httpServer }: ViteDevServer): void {
  const { relay, upgrade } = socketRelay({ ...DEFAULT_LIMITS, roomsPerAddress: DEFAULT_LIMITS.rooms });
  httpServer?.on('upgrade', (request, stream, head) => {
    if (request.url !== RELAY_PATH) return;
    // A browser lets any site's page open a socket to this machine, and only says where that page is from.
    const { origin, host = '' } = request.headers;
    // Under `vite --host`, a phone opens the page by the server's own IP address, which no other site can have either.
    const isOwnHost =
      isLocalHost(host) || host.replace(/:\d+$/, '') === request.socket.localAddress?.replace('::ffff:', '');
    if (isOwnHost && (origin === undefined || origin.replace(/^https?:\/\//, '') === host))
      upgrade(request, stream, head);
    else stream.destroy();
  });
  httpServer?.on('close', () => relay.close());
}
