// A room's code is in the fragment of a link, which browsers send to no server.
import { Stored } from '../../page/storage.ts';
import { PAGE_META, RELAY_META } from '../../protocol/room.ts';

/** What of a page's address is for this visit alone. */
const OWN_OPTIONS = ['editor', 'paused'];

const metaOf = (name: string) => document.querySelector<HTMLMetaElement>(`meta[name="${name}"]`)?.content;

/** When the page around a frame reloads, the frame gets its first address again. So the tab remembers its room too. */
const roomOfFrame = () =>
  new Stored<string>(`room/${location.pathname}`, (code) => typeof code === 'string', '', 'sessionStorage');

/** The room that this page was in, or was sent to. */
export const roomToJoin = () =>
  new URLSearchParams(location.hash.slice(1)).get('room') ?? (roomOfFrame().value || undefined);

/** Makes a reload come back to this room, or with no code, to none. */
export function rememberRoom(code?: string): void {
  history.replaceState(history.state, '', urlWithRoom(code));
  if (self !== top) roomOfFrame().value = code ?? '';
}

/** The page's own address with a room's code, or with none. */
function urlWithRoom(code?: string): URL {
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
