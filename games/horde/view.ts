import { arcadeMenus, bestScore, defineView, element, setText, type Player } from 'emberfield/player';
import card from './card.ts';
import type horde from './game.ts';
import type { HordeHud } from './hud.ts';
import { emblemOf, offerCards } from './view/offers.ts';
import { smoulder } from './view/smoulder.ts';
import './view/hud.css';

const grouped = (count: number) => count.toLocaleString('en-US');
const clock = (seconds: number) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;

export default defineView({
  materials: { crowd: smoulder },
  hud(root, player: Player<typeof horde>) {
    const [level, life, time, crowd, kit] = ['level', 'life', 'time', 'crowd', 'kit'].map((name) =>
      element('div', { class: `horde-${name}` }),
    );
    const panel = root.appendChild(element('div', { class: 'horde-hud' }, level, life, time, crowd, kit));
    const showOffers = offerCards(player);
    const setOutcome = arcadeMenus(player, card, { saves: true });
    const best = bestScore(player);
    let ranks = '';

    return (hud: HordeHud, state) => {
      panel.hidden = state === 'menu';
      level.style.setProperty('--fill', `${Math.min(hud.progress * 100, 100).toFixed(0)}%`);
      life.style.setProperty('--fill', `${((hud.life / hud.fullLife) * 100).toFixed(0)}%`);
      setText(level, `Level ${hud.level}`);
      setText(life, `♥ ${Math.ceil(hud.life)}`);
      setText(time, clock(hud.secondsLeft ?? hud.seconds));
      setText(crowd, `${grouped(hud.enemies)} ${hud.enemies === 1 ? 'enemy' : 'enemies'}\n${grouped(hud.kills)} slain`);
      if (ranks !== String(hud.ranks))
        kit.replaceChildren(
          ...hud.ranks.flatMap((rank, place) => (rank > 0 ? [element('span', {}, emblemOf(place), String(rank))] : [])),
        );
      ranks = String(hud.ranks);
      showOffers(hud, state === 'choosing');
      setOutcome({
        title: hud.won ? 'Dawn' : 'Overrun',
        detail: `${clock(hud.seconds)} · level ${hud.level} · ${grouped(hud.kills)} slain\nBest: ${grouped(best(hud.kills))} slain`,
      });
    };
  },
});
