import { arcadeMenus, bestScore, defineView, element, setText } from 'emberfield/player';
import card from './card.ts';
import type { WitchHud } from './hud.ts';
import { herbFinder } from './view/herb-finder.ts';
import './view/hud.css';
import './view/menus.css';

const grouped = (count: number) => count.toLocaleString('en-US');
const clock = (seconds: number) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;

export default defineView({
  hud(root, player) {
    const [life, herbs, charm, score, crowd] = ['life', 'herbs', 'charm', 'score', 'crowd'].map((name) =>
      element('div', { class: `witch-${name}` }),
    );
    const panel = element('div', { class: 'witch-hud' }, element('header', {}, life, herbs, charm, score), crowd);
    root.append(panel);
    const findHerbs = herbFinder(panel);
    const setOutcome = arcadeMenus(player, card);
    const best = bestScore(player);

    return (hud: WitchHud, state) => {
      const tally = `${hud.gathered} / ${hud.gathered + hud.map.herbs.length}`;
      panel.hidden = state === 'menu';
      life.style.setProperty('--life', `${(hud.life / hud.fullLife) * 100}%`);
      setText(life, `♥ ${Math.ceil(hud.life)}`);
      setText(herbs, `✿ ${tally}`);
      setText(charm, hud.charm > 1 ? `charm ×${hud.charm}` : '');
      setText(score, grouped(hud.score));
      setText(
        crowd,
        hud.monsters === undefined ? '' : `${grouped(hud.monsters)} monster${hud.monsters === 1 ? '' : 's'}`,
      );
      findHerbs(hud);
      setOutcome({
        title: hud.won ? 'The brew is ready' : 'Off the broom',
        detail: `${tally} herbs in ${clock(hud.seconds)}\nScore ${grouped(hud.score)} · Best ${grouped(best(hud.score))}`,
      });
    };
  },
});
