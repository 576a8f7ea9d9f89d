import { element, setText } from './element.ts';
import type { Player } from './player.ts';
import './menus.css';

/** What a game's menus say. */
export interface MenuText {
  title: string;
  tagline: string;
  /** Each control, and what it does. */
  controls: readonly (readonly [string, string])[];
}

/** How a game ended. */
export interface Outcome {
  title: string;
  detail: string;
}

/** The screens of `arcadeStates`: menu, pause and game over. Returns the function that shows the one for a state. */
export function arcadeMenus(
  root: HTMLElement,
  player: Player,
  text: MenuText,
): (state: string, outcome: Outcome) => void {
  const button = (label: string) => {
    const made = element('button', { type: 'button', class: 'ef-menu-button' }, label, element('kbd', {}, 'Space'));
    made.addEventListener('click', () => {
      player.tap('start');
      player.focus();
    });
    return made;
  };
  const controls = () =>
    element(
      'dl',
      {},
      ...text.controls.flatMap(([keys, deed]) => [
        element('dt', {}, element('kbd', {}, keys)),
        element('dd', {}, deed),
      ]),
    );
  const screen = (state: string, ...parts: Node[]) =>
    element('section', { class: 'ef-menu', 'data-state': state, hidden: '' }, ...parts);
  const [verdict, detail] = [element('h2'), element('p')];
  const screens = [
    screen('menu', element('h1', {}, text.title), element('p', {}, text.tagline), controls(), button('Play')),
    screen('paused', element('h2', {}, 'Paused'), controls(), button('Resume')),
    screen('over', verdict, detail, button('Play again')),
  ];
  root.append(...screens);
  return (state, outcome) => {
    for (const each of screens) each.toggleAttribute('hidden', each.dataset.state !== state);
    if (state !== 'over') return;
    setText(verdict, outcome.title);
    setText(detail, outcome.detail);
  };
}
