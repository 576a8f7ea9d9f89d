// A relay on real WebSockets, in real time.
import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocketServer } from 'ws';
import { MAX_FRAME } from '../wire/limits.ts';
import type { RelayClock } from './connection.ts';
import { Relay } from './relay.ts';

/** A peer that does not answer a closing within this many milliseconds is cut off. */
const CLOSING_MS = 2000;

const realClock: RelayClock = {
  now: () => performance.now(),
  after(ms, callback) {
    const timer = setTimeout(callback, ms);
    return () => clearTimeout(timer);
  },
};

/** Give `upgrade` the requests of an HTTP server's `upgrade` event that are meant for the relay. */
export function socketRelay(mostRooms?: number) {
  const relay = new Relay(realClock, mostRooms);
  // Answering pings would queue bytes that no limit counts. Browsers send none.
  const options = { noServer: true, maxPayload: MAX_FRAME, autoPong: false, closeTimeout: CLOSING_MS };
  const server = new WebSocketServer(options);
  const upgrade = (request: IncomingMessage, stream: Duplex, head: Buffer) =>
    server.handleUpgrade(request, stream, head, (socket) => {
      const events = relay.accept(socket);
      socket.on('message', (data: Buffer, isBinary) => events.message(isBinary ? data : data.toString()));
      socket.on('close', events.close).on('error', events.close);
    });
  return { relay, upgrade };
}
