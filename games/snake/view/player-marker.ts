import { element, type Player } from 'emberfield/player';
import type { SnakeHud } from '../hud.ts';

/** When 100 pixels of the world take fewer than this on the page, the player's snake is hard to find. */
const TINY = 30;

/** A flag over the player, who has just hatched in a crowd or is zoomed far out. Returns the function that feeds it. */
export function playerMarker(root: HTMLElement, player: Player): (hud: SnakeHud) => void {
  const flag = root.appendChild(element('b', { class: 'snake-marker', hidden: '' }, 'You'));
  let latest: SnakeHud | undefined;
  player.onFrame(() => {
    if (!latest) return;
    const { x, y, isWaiting, snakes } = latest;
    const head = player.toClient(x, y);
    const isTiny = player.toClient(x + 100, y).x - head.x < TINY;
    flag.hidden = snakes < 2 || !(isWaiting || isTiny);
    if (flag.hidden) return;
    const { left, top } = root.getBoundingClientRect();
    flag.style.translate = `${head.x - left}px ${head.y - top}px`;
  });
  return (hud) => (latest = hud);
}
