import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { parseArgs } from 'node:util';
import { InputError } from '../config/input-error.ts';
import { parseWholeNumber } from '../config/typed-text.ts';
import { DEFAULT_ROOMS } from '../relay/relay.ts';
import { socketRelay } from '../relay/sockets.ts';
import type { Command } from './command.ts';

const PORT = 7355;

export const relay: Command = {
  usage: `emberfield relay [--port N] [--host H] [--rooms N]

Passes input between the players of a room, until it is stopped. It runs no game and stores nothing.

  --port N    Default ${PORT}. With 0, any that is free.
  --host H    The address to listen on. Default 127.0.0.1, which only this machine can reach.
  --rooms N   The most rooms at one time. Default ${DEFAULT_ROOMS}.`,

  prepare(args) {
    const text = { type: 'string' } as const;
    const { values } = parseArgs({ args, options: { port: text, host: text, rooms: text } });
    const { host = '127.0.0.1' } = values;
    const port = parseWholeNumber('--port', values.port ?? String(PORT));
    const rooms = parseWholeNumber('--rooms', values.rooms ?? String(DEFAULT_ROOMS));
    if (port < 0 || port > 65_535) throw new InputError(`--port is from 0 to 65535, not ${port}.`);
    if (rooms < 1) throw new InputError(`--rooms is 1 or more, not ${rooms}.`);
    // Node would take an empty one for every address.
    if (host.trim() === '') throw new InputError('--host needs an address.');

    return async () => {
      const { relay, upgrade } = socketRelay(rooms);
      const server = createServer((_, response) =>
        response
          .writeHead(426, { 'content-type': 'text/plain', upgrade: 'websocket' })
          .end('This is an Emberfield relay.\n'),
      );
      await once(server.on('upgrade', upgrade).listen(port, host), 'listening');
      const { address, family, port: taken } = server.address() as AddressInfo;
      console.log(`The relay listens at ws://${family === 'IPv6' ? `[${address}]` : address}:${taken}`);
      await Promise.race(['SIGINT', 'SIGTERM'].map((signal) => once(process, signal)));
      relay.close();
      server.close().closeAllConnections();
      return 0;
    };
  },
};
