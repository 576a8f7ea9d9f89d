import { element, setText } from 'emberfield/player';
import type { SpaceHud } from '../hud.ts';
import { LEVELS } from '../levels.ts';
import './scoreboard.css';

/** More lives than this are shown as a number. */
const MOST_ICONS = 5;

export const grouped = (count: number) => count.toLocaleString('en-US');

function bannerOf({ isCleared, isIntro, isArmada, level }: SpaceHud): string {
  if (isCleared) return 'Wave cleared';
  if (!isIntro) return '';
  return isArmada ? 'Destroy the carriers\nOnly your cockpit can be hit' : `Level ${level}\n${LEVELS[level - 1].title}`;
}

function gauge(bar: HTMLElement, label: string): (text: string) => void {
  const value = element('b');
  const box = bar.appendChild(element('div', { 'data-gauge': label }, element('small', {}, label), value));
  return (text) => {
    box.hidden = text === '';
    setText(value, text);
  };
}

/** Builds the gauges, the banner and the arrow to the nearest carrier. Returns the function that feeds them. */
export function scoreboard(root: HTMLElement): (hud: SpaceHud, best: number, state: string) => void {
  const [bar, banner, arrow] = ['bar', 'banner', 'arrow'].map((name) => element('div', { class: `space-${name}` }));
  root.append(bar, banner, arrow);
  const labels = ['Score', 'Best', 'Level', 'Lives', 'Streak', 'Carriers', 'Hostiles'];
  const [score, record, level, lives, streak, carriers, hostiles] = labels.map((label) => gauge(bar, label));

  return (hud, best, state) => {
    bar.hidden = state === 'menu';
    score(grouped(hud.score));
    record(grouped(best));
    level(hud.isArmada ? '' : `${hud.level} / ${LEVELS.length}`);
    lives(hud.lives > MOST_ICONS ? `♥ ${hud.lives}` : '♥'.repeat(hud.lives) || (hud.isArmada ? '' : '–'));
    streak(hud.isArmada ? `×${hud.multiplier}` : '');
    carriers(hud.isArmada ? grouped(hud.carriers) : '');
    hostiles(hud.isArmada ? grouped(hud.hostiles) : '');
    setText(banner, state === 'play' ? bannerOf(hud) : '');
    arrow.hidden = state !== 'play' || hud.bearing === undefined;
    arrow.style.rotate = `${hud.bearing ?? 0}rad`;
  };
}
