import { arcadeMenus, bestScore, defineView, element, pin, setText, type Controls } from 'emberfield/player';
import { assets } from './assets.ts';
import card from './card.ts';
import type { ArenaHud } from './hud.ts';
import './view/hud.css';

const counted = (count: number, noun: string) => `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;

function adviceFor({ calmLeft, armed, canZoom }: ArenaHud, controls: Controls): string {
  if (armed) return 'Armed: click to cast';
  if (calmLeft > 0) return `Fireballs in ${calmLeft}`;
  return canZoom && controls.device === 'keyboard'
    ? `${controls.labels(['walk'])[0]} walks · ${controls.labels(['cast'])[0]} casts · the wheel zooms out`
    : '';
}

export default defineView({
  worker: () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
  files: import.meta.glob('./**/*.json', { query: '?url', import: 'default', eager: true }),
  assets,
  hud(root, player) {
    const health = element('div', { class: 'arena-health' });
    const [score, standing, advice] = ['score', 'standing', 'advice'].map((name) =>
      element('div', { class: `arena-${name}` }),
    );
    const bar = element('div', { class: 'arena-hud' }, health, score, standing, advice);
    root.append(bar);
    // It finds the player under a heap of bots, or on the whole map.
    const ring = bar.appendChild(element('div', { class: 'arena-ring' }));
    const pinRing = pin(player, ring);
    const setOutcome = arcadeMenus(player, card);
    const best = bestScore(player);

    return (hud: ArenaHud, state) => {
      const record = `${counted(hud.hits, 'hit')} · ${counted(hud.knockouts, 'knockout')}`;
      bar.hidden = state === 'menu';
      pinRing(hud.player.radius > 0 ? hud.player : undefined);
      ring.classList.toggle('arena-armed', hud.armed);
      health.style.setProperty('--health', `${hud.health * 100}%`);
      setText(score, record);
      setText(standing, counted(hud.fighters, 'fighter'));
      setText(advice, state === 'play' ? adviceFor(hud, player.controls) : '');
      setOutcome({
        title: hud.won ? 'Last one standing' : 'Burnt out',
        detail: `${record}\nBest: ${counted(best(hud.knockouts), 'knockout')}`,
      });
    };
  },
});
