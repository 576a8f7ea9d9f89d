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
    const { sight } = player.port.screen;
    const past = behind * snapshot.dt;
    // In units of the picture's box, so that nothing needs measuring.
    const [across, down] = [
      (x - vx * past - sight.x) / sight.width + 0.5,
      (y - vy * past - sight.y) / sight.height + 0.5,
    ];
    element.style.translate = `calc(${across * 100}cqw - 50%) calc(${down * 100}cqh - 50%)`;
    element.style.setProperty('--radius', `${(radius / sight.width) * 100}cqw`);
  });
  return (place) => (latest = place);
}
