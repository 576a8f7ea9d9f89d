// A room's code is in the fragment of a link, which browsers send to no server.
import { PAGE_META, RELAY_META } from '../../protocol/room.ts';

/** What of a page's address is for this visit alone. */
const OWN_OPTIONS = ['editor', 'paused'];

const metaOf = (name: string) => document.querySelector<HTMLMetaElement>(`meta[name="${name}"]`)?.content;

export const roomCodeInUrl = () => new URLSearchParams(location.hash.slice(1)).get('room') ?? undefined;

/** The page's own address with a room's code, or with none. */
export function urlWithRoom(code?: string): URL {
  const url = new URL(location.href);
  url.hash = code === undefined ? '' : `room=${code}`;
  return url;
}

/** The page that `mount` was given for invitations, or else the one that this page names. */
export const namedPage = (given?: string) => given ?? metaOf(PAGE_META);

export function linkTo(code: string, page?: string): string {
  const url = new URL(namedPage(page) ?? location.href, location.href);
  url.hash = `room=${code}`;
  for (const name of OWN_OPTIONS) if (url.searchParams.has(name)) url.searchParams.delete(name);
  return url.href;
}

/** The relay that `mount` was given, or else the one that the page names. */
export function relayAddress(given?: string): string | undefined {
  const address = given ?? metaOf(RELAY_META);
  return address ? new URL(address, location.href).href.replace(/^http/, 'ws') : undefined;
}
