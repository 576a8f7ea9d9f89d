// What a game for several needs on its page from the start. The code for rooms is loaded only when one is opened or joined.
import type { Player } from '../player.ts';
import { roomToJoin } from './addresses.ts';
import { localSeats } from './local-seats.ts';

/** Resolves once the room that the page's address names is joined, has refused, or makes the page wait. */
export async function startParty(player: Player): Promise<void> {
  localSeats(player);
  async function followUrl(): Promise<void> {
    const code = roomToJoin();
    if (code !== undefined) await (await player.roomControls()).followLink(code);
  }
  addEventListener('hashchange', () => void followUrl(), { signal: player.port.lifetime });
  let stop = () => {};
  const kept = new Promise<void>((resolve) => {
    stop = player.run.onSnapshot.add(
      ({ room }) => (room?.phase === 'waiting' || room?.phase === 'queued') && resolve(),
    );
  });
  await Promise.race([followUrl(), kept]).finally(stop);
}
