import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { parseArgs } from 'node:util';
import { InputError, quote } from '../config/input-error.ts';
import { parseWholeNumber } from '../config/typed-text.ts';
import { DEFAULT_LIMITS } from '../relay/relay.ts';
import { socketRelay } from '../relay/sockets.ts';
import type { Command } from './command.ts';

const PORT = 7355;

function readLimit(option: string, typed: string | undefined, usual: number): number {
  const limit = typed === undefined ? usual : parseWholeNumber(option, typed);
  if (limit < 1) throw new InputError(`${option} is 1 or more, not ${limit}.`);
  return limit;
}

/** A page's whole address will do. */
function readOrigin(typed: string): string {
  if (!/^https?:\/\/[^*]+$/i.test(typed) || !URL.canParse(typed))
    throw new InputError(`--origin is one site's address, such as https://example.org, not ${quote(typed)}.`);
  return new URL(typed).origin;
}

export const relay: Command = {
  usage: `emberfield relay [options]

Passes input between the players of a room, until it is stopped. It runs no game and stores nothing.

  --port N                Default ${PORT}. With 0, any that is free.
  --host H                The address to listen on. Default 127.0.0.1, which only this machine can reach.
  --origin URL            Serve only this site's pages; may be repeated. Default: any.
  --rooms N               The most rooms at one time. Default ${DEFAULT_LIMITS.rooms}.
  --rooms-per-address N   The most of those that one address has opened. Default ${DEFAULT_LIMITS.roomsPerAddress}.`,

  prepare(args) {
    const text = { type: 'string' } as const;
    const options = {
      port: text,
      host: text,
      rooms: text,
      'rooms-per-address': text,
      origin: { ...text, multiple: true },
    } as const;
    const { values } = parseArgs({ args, options });
    const { host = '127.0.0.1' } = values;
    const port = parseWholeNumber('--port', values.port ?? String(PORT));
    const limits = {
      rooms: readLimit('--rooms', values.rooms, DEFAULT_LIMITS.rooms),
      roomsPerAddress: readLimit('--rooms-per-address', values['rooms-per-address'], DEFAULT_LIMITS.roomsPerAddress),
    };
    const origins = values.origin?.map(readOrigin);
    if (port < 0 || port > 65_535) throw new InputError(`--port is from 0 to 65535, not ${port}.`);
    // Node would take an empty one for every address.
    if (host.trim() === '') throw new InputError('--host needs an address.');

    return async () => {
      const { relay, upgrade } = socketRelay(limits, origins);
      const server = createServer((_, response) =>
        response
          .writeHead(426, { 'content-type': 'text/plain', upgrade: 'websocket' })
          .end('This is an Emberfield relay.\n'),
      );
      await once(server.on('upgrade', upgrade).listen(port, host), 'listening').catch((error) => {
        throw error.code === 'EADDRINUSE'
          ? new InputError(`port ${port} is in use. Choose another with --port.`)
          : error;
      });
      const { address, family, port: taken } = server.address() as AddressInfo;
      console.log(`The relay listens at ws://${family === 'IPv6' ? `[${address}]` : address}:${taken}`);
      await Promise.race(['SIGINT', 'SIGTERM'].map((signal) => once(process, signal)));
      relay.close();
      server.close().closeAllConnections();
      return 0;
    };
  },
};
