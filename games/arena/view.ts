import {
  arcadeMenus,
  bestScore,
  defineView,
  element,
  pin,
  setText,
  splitScreen,
  type Controls,
} from 'emberfield/player';
import card from './card.ts';
import type { ArenaHud } from './hud.ts';
import './view/hud.css';

const counted = (count: number, noun: string) => `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;

type Score = ArenaHud['scores'][number];

const lineOf = ({ name, hits, knockouts }: Score, isAlone: boolean) =>
  `${isAlone ? '' : `${name} · `}${counted(hits, 'hit')} · ${counted(knockouts, 'knockout')}`;

/** A health bar and a line for each player. */
function showScores(list: HTMLElement, scores: Score[]): void {
  const part = (name: string) => element('div', { class: `arena-${name}` });
  if (list.children.length !== scores.length * 2)
    list.replaceChildren(...scores.flatMap(() => [part('health'), part('score')]));
  scores.forEach((score, index) => {
    const [health, line] = [0, 1].map((at) => list.children[index * 2 + at] as HTMLElement);
    health.style.setProperty('--health', `${score.health * 100}%`);
    health.style.setProperty('color', `#${score.color.toString(16).padStart(6, '0')}`);
    setText(line, lineOf(score, scores.length === 1));
  });
}

function adviceFor({ calmLeft, armed, canZoom, scores }: ArenaHud, controls: Controls): string {
  if (armed) return 'Armed: click to cast';
  if (calmLeft > 0) return `Fireballs in ${calmLeft}`;
  return canZoom && scores.length === 1 && controls.device === 'keyboard'
    ? `${controls.labels(['walk'])[0]} walks · ${controls.labels(['cast'])[0]} casts · the wheel zooms out`
    : '';
}

export default defineView({
  secondKeys: {
    left: ['ArrowLeft'],
    right: ['ArrowRight'],
    up: ['ArrowUp'],
    down: ['ArrowDown'],
    shoot: ['ShiftRight', 'Enter'],
  },
  hud(root, player) {
    const [scores, standing, advice, ring] = ['scores', 'standing', 'advice', 'ring'].map((name) =>
      element('div', { class: `arena-${name}` }),
    );
    const bar = root.appendChild(element('div', { class: 'arena-hud' }, scores, standing, advice, ring));
    // It finds the player under a heap of bots, or on the whole map.
    const pinRing = pin(player, ring);
    const isSplit = splitScreen(player, root, { zoom: 0.8 });
    const setOutcome = arcadeMenus(player, card, { choices: { 'bots.play': { 'With bots': true, 'No bots': false } } });
    const best = bestScore(player);

    return (hud: ArenaHud, state) => {
      const isAlone = hud.scores.length === 1;
      bar.hidden = state === 'menu';
      pinRing(hud.player.radius > 0 && !isSplit() ? hud.player : undefined);
      ring.classList.toggle('arena-armed', hud.armed);
      showScores(scores, hud.scores);
      setText(standing, counted(hud.fighters, 'fighter'));
      setText(advice, state === 'play' ? adviceFor(hud, player.controls) : '');
      const lines = hud.scores.map((score) => lineOf(score, isAlone));
      const record = isAlone ? [`Best: ${counted(best(hud.scores[0].knockouts), 'knockout')}`] : [];
      const victory = isAlone ? 'Last one standing' : `${hud.scores.find(({ isStanding }) => isStanding)?.name} wins`;
      setOutcome({ title: hud.won ? victory : 'Burnt out', detail: [...lines, ...record].join('\n') });
    };
  },
});
