import { element, type Player } from 'emberfield/player';

/** How far outside the picture a wall that is out of view is parked, in pixels of the page. */
const PARKED = 40;

/** Draws the board's edge. The camera stops there, so in the pit nothing else would warn of it. */
export function outlineWalls(root: HTMLElement, player: Player): void {
  const walls = element('i', { class: 'snake-walls' });
  root.prepend(walls);
  player.onFrame(({ snapshot: { world } }) => {
    const { top, right, bottom, left } = root.getBoundingClientRect();
    const [from, to] = [player.toClient(0, 0), player.toClient(world.width, world.height)];
    const gaps = [from.y - top, right - to.x, bottom - to.y, from.x - left];
    walls.style.inset = gaps.map((gap) => `${Math.max(gap, -PARKED)}px`).join(' ');
  });
}
