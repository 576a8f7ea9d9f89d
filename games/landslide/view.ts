import { arcadeMenus, bestScore, defineView, element, setText } from 'emberfield/player';
import card from './card.ts';
import type { LandslideHud } from './hud.ts';
import { LEVELS } from './levels.ts';
import './view/style.css';

const grouped = (count: number) => count.toLocaleString('en-US');

const VERDICTS = { open: '', won: 'The carts are full!', buried: 'A hut is buried', stuck: 'The spade is worn out' };

export default defineView({
  hud(root, player) {
    const [title, gems, spade, score, banner] = ['title', 'gems', 'spade', 'score', 'banner'].map((name) =>
      element('div', { class: `slide-${name}` }),
    );
    const retry = element('button', { type: 'button', tabindex: '-1' }, 'Try again');
    retry.onclick = () => (player.send('retry'), retry.blur());
    const panel = element(
      'div',
      { class: 'slide-hud' },
      element('header', {}, title, gems, spade, score, retry),
      banner,
    );
    root.append(panel);
    const setOutcome = arcadeMenus(player, card);
    const best = bestScore(player);

    return (hud: LandslideHud, state) => {
      const level = LEVELS[hud.level];
      panel.hidden = state === 'menu';
      setText(title, level ? `${hud.level + 1}. ${level.title}` : `Bodies: ${grouped(hud.bodies)}`);
      setText(gems, `◆ ${grouped(hud.loaded)}${hud.goal > 0 ? ` / ${hud.goal}` : ''}`);
      gems.style.setProperty('--full', `${hud.goal > 0 ? (hud.loaded / hud.goal) * 100 : 0}%`);
      setText(spade, hud.spade === undefined ? '' : 'Spade');
      spade.style.setProperty('--full', `${(hud.spade ?? 0) * 100}%`);
      setText(score, grouped(hud.score));
      setText(banner, state !== 'play' ? '' : VERDICTS[hud.outcome] || (hud.hasDug ? '' : (level?.hint ?? '')));
      setOutcome({
        title: hud.outcome === 'won' ? 'The valley is rich' : VERDICTS[hud.outcome],
        detail: `${hud.loaded} of ${hud.goal} gems\nScore ${grouped(hud.score)} · Best ${grouped(best(hud.score))}`,
      });
    };
  },
});
