import { element, type Player } from 'emberfield/player';
import type { SpaceHud } from '../hud.ts';
import './ship-halo.css';

/** A ring around a roaming ship and a dot on its cockpit, to find it in a barrage. Returns the function that feeds it. */
export function shipHalo(root: HTMLElement, player: Player): (ship: SpaceHud['ship']) => void {
  const halo = root.appendChild(element('div', { class: 'space-halo' }));
  let latest: SpaceHud['ship'];
  player.onFrame(({ snapshot, behind }) => {
    halo.hidden = !latest;
    if (!latest) return;
    const past = behind * snapshot.dt;
    const [x, y] = [latest.x - latest.vx * past, latest.y - latest.vy * past];
    const centre = player.toClient(x, y);
    const reach = player.toClient(x + latest.size / 2, y).x - centre.x + 8;
    const { left, top } = root.getBoundingClientRect();
    halo.style.width = halo.style.height = `${reach * 2}px`;
    halo.style.translate = `${centre.x - left - reach}px ${centre.y - top - reach}px`;
  });
  return (ship) => (latest = ship);
}
