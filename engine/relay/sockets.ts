// A relay on real WebSockets, in real time.
import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocket, WebSocketServer } from 'ws';
import { MAX_FRAME } from '../wire/limits.ts';
import { addressOf } from './addresses.ts';
import type { RelayClock } from './connection.ts';
import { OVERSIZED, Relay, type RelayLimits } from './relay.ts';

/** A peer that does not answer a closing within this many milliseconds is cut off. */
const CLOSING_MS = 2000;

const realClock: RelayClock = {
  now: () => performance.now(),
  after(ms, callback) {
    const timer = setTimeout(callback, ms);
    return () => clearTimeout(timer);
  },
};

const TOO_BIG = 1009;

/** The library closes a socket whose message is too large before it reports that, when the peer can no longer be told why. */
class TellingSocket extends WebSocket {
  private code?: number;

  override close(code?: number): void {
    this.code ??= code;
    if (code === TOO_BIG) this.emit('oversized');
    super.close(this.code);
  }
}

/** Give `upgrade` the requests of an HTTP server's `upgrade` event that are meant for the relay. With `origins`, it serves only their pages. */
export function socketRelay(limits?: RelayLimits, origins?: readonly string[]) {
  const relay = new Relay(realClock, limits);
  // Answering pings would queue bytes that no limit counts. Browsers send none.
  const options = { noServer: true, maxPayload: MAX_FRAME, autoPong: false, closeTimeout: CLOSING_MS };
  const server = new WebSocketServer({ ...options, WebSocket: TellingSocket });
  const upgrade = (request: IncomingMessage, stream: Duplex, head: Buffer) =>
    server.handleUpgrade(request, stream, head, (socket) => {
      const events = relay.accept(socket, addressOf(request));
      socket.on('message', (data: Buffer, isBinary) => events.message(isBinary ? data : data.toString()));
      socket.on('close', events.close).on('error', events.close);
      socket.on('oversized', () => events.refuse(OVERSIZED));
      const { origin = 'no origin' } = request.headers;
      if (origins && !origins.includes(origin))
        events.refuse(`The relay does not serve pages of ${origin.slice(0, 200)}.`);
    });
  return { relay, upgrade };
}
