// What a game for several needs on its page from the start. The code for rooms is loaded only when one is opened or joined.
import type { Player } from '../player.ts';
import { roomCodeInUrl } from './addresses.ts';
import { localSeats } from './local-seats.ts';

/** Resolves once the room that the page's address names is joined, or has refused. */
export async function startParty(player: Player): Promise<void> {
  localSeats(player);
  async function followUrl(): Promise<void> {
    const code = roomCodeInUrl();
    if (code !== undefined && code !== player.room?.ticket?.room)
      await (await import('./room.ts')).roomOf(player).join(code);
  }
  addEventListener('hashchange', () => void followUrl(), { signal: player.port.lifetime });
  await followUrl();
}
