import { element, type Player } from 'emberfield/player';
import type { ArenaHud } from '../hud.ts';

/** Pixels of the page between the player's disc and its ring. */
const GAP = 5;

/** A ring that finds the player under a heap of bots, or on the whole map. Returns the function that feeds it. */
export function playerRing(root: HTMLElement, player: Player): (hud: ArenaHud) => void {
  const ring = root.appendChild(element('div', { class: 'arena-ring' }));
  let latest: ArenaHud | undefined;
  player.onFrame(({ snapshot, behind }) => {
    ring.hidden = !latest?.player.radius;
    if (!latest || ring.hidden) return;
    const { x, y, vx, vy, radius } = latest.player;
    const past = behind * snapshot.dt;
    const centre = player.toClient(x - vx * past, y - vy * past);
    const reach = player.toClient(x - vx * past + radius, y).x - centre.x + GAP;
    const { left, top } = root.getBoundingClientRect();
    ring.style.width = ring.style.height = `${reach * 2}px`;
    ring.style.translate = `${centre.x - left - reach}px ${centre.y - top - reach}px`;
    ring.classList.toggle('arena-armed', latest.armed);
  });
  return (hud) => (latest = hud);
}
