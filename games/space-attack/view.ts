import { arcadeMenus, bestScore, defineView, element, pin } from 'emberfield/player';
import card from './card.ts';
import type { SpaceHud } from './hud.ts';
import { grouped, scoreboard } from './view/scoreboard.ts';
import './view/menus.css';
import './view/ship-halo.css';

export default defineView({
  hud(root, player) {
    const showHalo = pin(player, root.appendChild(element('div', { class: 'space-halo' })));
    const showScoreboard = scoreboard(root);
    const setOutcome = arcadeMenus(player, card);
    const bestOf = bestScore(player);

    return (hud: SpaceHud, state) => {
      const best = bestOf(hud.score);
      showHalo(state === 'play' && hud.ship ? { ...hud.ship, radius: hud.ship.size / 2 } : undefined);
      showScoreboard(hud, best, state);
      setOutcome({
        title: hud.won ? 'Skies clear' : 'Game over',
        detail: `${grouped(hud.score)} points${hud.isArmada ? '' : ` · level ${hud.level}`}\nBest: ${grouped(best)}`,
      });
    };
  },
});
