import { arcadeMenus, bestScore, defineView } from 'emberfield/player';
import { assets } from './assets.ts';
import card from './card.ts';
import type { SpaceHud } from './hud.ts';
import { grouped, scoreboard } from './view/scoreboard.ts';
import { shipHalo } from './view/ship-halo.ts';
import './view/menus.css';

export default defineView({
  worker: () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
  files: import.meta.glob('./**/*.{json,svg}', { query: '?url', import: 'default', eager: true }),
  assets,
  hud(root, player) {
    const showHalo = shipHalo(root, player);
    const showScoreboard = scoreboard(root);
    const setOutcome = arcadeMenus(player, card);
    const bestOf = bestScore(player);

    return (hud: SpaceHud, state) => {
      const best = bestOf(hud.score);
      showHalo(state === 'play' ? hud.ship : undefined);
      showScoreboard(hud, best, state);
      setOutcome({
        title: hud.won ? 'Skies clear' : 'Game over',
        detail: `${grouped(hud.score)} points${hud.isArmada ? '' : ` · level ${hud.level}`}\nBest: ${grouped(best)}`,
      });
    };
  },
});
