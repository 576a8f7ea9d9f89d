import { arcadeMenus, bestScore, defineView, element, pin, setText } from 'emberfield/player';
import card from './card.ts';
import type { SnakeHud } from './hud.ts';
import { outlineWalls } from './view/walls.ts';
import './view/hud.css';
import './view/menus.css';

/** When 100 pixels of the world take fewer than this on the page, the player's snake is hard to find. */
const TINY = 30;

const figure = (value: number) => value.toLocaleString('en-US');

export default defineView({
  hud(root, player) {
    const [score, length, rank, record] = ['Score', 'Length', 'Rank', 'Best'].map((label) =>
      element('span', { 'data-label': label }),
    );
    const panel = element('div', { class: 'snake-hud' }, element('div', {}, score, length, rank, record));
    root.append(panel);
    outlineWalls(panel, player);
    const markPlayer = pin(player, panel.appendChild(element('b', { class: 'snake-marker' }, 'You')));
    const setOutcome = arcadeMenus(player, card);
    const bestOf = bestScore(player);

    return (hud: SnakeHud, state) => {
      const best = figure(bestOf(hud.score));
      panel.hidden = state === 'menu';
      rank.hidden = hud.snakes < 2;
      const isTiny = player.toClient(100, 0).x - player.toClient(0, 0).x < TINY;
      markPlayer(hud.snakes > 1 && (hud.isWaiting || isTiny) ? hud : undefined);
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
