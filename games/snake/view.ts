import { arcadeMenus, bestScore, defineView, element, setText } from 'emberfield/player';
import { assets } from './assets.ts';
import card from './card.ts';
import type { SnakeHud } from './hud.ts';
import { playerMarker } from './view/player-marker.ts';
import { outlineWalls } from './view/walls.ts';
import './view/hud.css';
import './view/menus.css';

const figure = (value: number) => value.toLocaleString('en-US');

export default defineView({
  worker: () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
  files: import.meta.glob(['./**/*.json', './art/*.png'], { query: '?url', import: 'default', eager: true }),
  assets,
  hud(root, player) {
    const [score, length, rank, record] = ['Score', 'Length', 'Rank', 'Best'].map((label) =>
      element('span', { 'data-label': label }),
    );
    const panel = element('div', { class: 'snake-hud' }, element('div', {}, score, length, rank, record));
    root.append(panel);
    outlineWalls(panel, player);
    const markPlayer = playerMarker(panel, player);
    const setOutcome = arcadeMenus(player, card);
    const bestOf = bestScore(player);

    return (hud: SnakeHud, state) => {
      const best = figure(bestOf(hud.score));
      panel.hidden = state === 'menu';
      panel.classList.toggle('snake-crashed', state === 'over' && !hud.won);
      rank.hidden = hud.snakes < 2;
      markPlayer(hud);
      setText(score, figure(hud.score));
      setText(length, figure(hud.length));
      setText(rank, `${figure(hud.rank)}/${figure(hud.snakes)}`);
      setText(record, best);
      setOutcome({
        title: hud.won ? 'Nothing but snake!' : 'Bonk!',
        detail: `Score ${figure(hud.score)} · Length ${figure(hud.length)}\nBest ${best}`,
      });
    };
  },
});
