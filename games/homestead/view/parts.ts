import { element, type Player } from 'emberfield/player';

export const part = (name: string, ...children: (HTMLElement | string)[]) =>
  element('div', { class: `homestead-${name}` }, ...children);

/** It gives the keys back to the game once it is pressed. */
export function button(player: Player, label: string, press: () => void): HTMLButtonElement {
  const made = element('button', { type: 'button' }, label);
  made.addEventListener('click', () => {
    press();
    player.focus();
  });
  return made;
}
