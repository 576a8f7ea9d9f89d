import { spotOf } from '../protocol/view.ts';
import type { Player } from './player.ts';

/** Where something is in the world. With a velocity, what is pinned to it keeps pace between ticks. */
export interface Place {
  x: number;
  y: number;
  vx?: number;
  vy?: number;
  radius?: number;
}

/**
 * Keeps the centre of a HUD element on a place in the world, at any zoom. Its CSS can read `--radius`, the place's radius on
 * the page. Returns the function that gives it the place, or nothing to hide it.
 */
export function pin(player: Player, element: HTMLElement): (place?: Place) => void {
  let latest: Place | undefined;
  Object.assign(element.style, { position: 'absolute', left: '0', top: '0' });
  player.onFrame(({ snapshot, behind }) => {
    element.hidden = !latest;
    if (!latest) return;
    const { x, y, vx = 0, vy = 0, radius = 0 } = latest;
    const { sight, box, element: pane } = player.screen.viewpoint.partFor(latest, element);
    const past = behind * snapshot.dt;
    const spot = spotOf(sight, { x: x - vx * past, y: y - vy * past });
    const [inX, inY] = [spot.x + 0.5, spot.y + 0.5];
    // Beyond its part, it would lie on another's picture.
    element.hidden = pane !== undefined && Math.max(Math.abs(inX - 0.5), Math.abs(inY - 0.5)) > 0.5;
    // In units of the picture's box, so that nothing needs measuring.
    const [left, top] = pane?.contains(element) ? [0, 0] : [box.x + (1 - box.width) / 2, box.y + (1 - box.height) / 2];
    const [across, down] = [left + inX * box.width, top + inY * box.height];
    element.style.translate = `calc(${across * 100}cqw - 50%) calc(${down * 100}cqh - 50%)`;
    element.style.setProperty('--radius', `${(radius / sight.width) * box.width * 100}cqw`);
  });
  return (place) => (latest = place);
}
