// A room's code is in the fragment of a link, which browsers send to no server.
import { RELAY_META } from '../../protocol/room.ts';

/** What of a page's address is for this visit alone. */
const OWN_OPTIONS = ['editor', 'paused'];

export const roomCodeInUrl = () => new URLSearchParams(location.hash.slice(1)).get('room') ?? undefined;

/** The page's own address with a room's code, or with none. */
export function urlWithRoom(code?: string): URL {
  const url = new URL(location.href);
  url.hash = code === undefined ? '' : `room=${code}`;
  return url;
}

export function linkTo(code: string): string {
  const url = urlWithRoom(code);
  for (const name of OWN_OPTIONS) if (url.searchParams.has(name)) url.searchParams.delete(name);
  return url.href;
}

/** The relay that `mount` was given, or else the one that the page names. */
export function relayAddress(given?: string): string | undefined {
  const address = given ?? document.querySelector<HTMLMetaElement>(`meta[name="${RELAY_META}"]`)?.content;
  return address ? new URL(address, location.href).href.replace(/^http/, 'ws') : undefined;
}
