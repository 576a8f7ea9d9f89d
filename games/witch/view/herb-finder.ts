import { element } from 'emberfield/player';
import type { WitchHud } from '../hud.ts';

/** A map of the herbs that are left, and an arrow to the nearest. Returns the function that feeds them. */
export function herbFinder(root: HTMLElement): (hud: WitchHud) => void {
  const herbDots = element('div');
  const witchDot = element('b');
  const chart = element('div', { class: 'witch-map' }, herbDots, witchDot);
  const arrow = element('div', { class: 'witch-arrow' });
  root.append(chart, arrow);
  let charted = '';

  return ({ map, bearing }) => {
    const place = (dot: HTMLElement, { x, y }: { x: number; y: number }) => {
      dot.style.left = `${(x / map.width) * 100}%`;
      dot.style.top = `${(y / map.height) * 100}%`;
      return dot;
    };
    place(witchDot, map.witch);
    arrow.hidden = bearing === undefined;
    arrow.style.setProperty('--bearing', `${(bearing ?? 0).toFixed(3)}rad`);

    const layout = JSON.stringify([map.width, map.height, map.herbs]);
    if (layout === charted) return;
    charted = layout;
    chart.style.setProperty('--aspect', String(map.width / map.height));
    herbDots.replaceChildren(...map.herbs.map((herb) => place(element('i'), herb)));
  };
}
