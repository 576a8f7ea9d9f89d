import { element } from '../element.ts';
import { deviceOf, labelOf, type Device } from '../input/control-names.ts';
import type { Player } from '../player.ts';

export function menuScreen(name: string, ...parts: Node[]): HTMLElement {
  return element('section', { class: 'ef-menu', 'data-screen': name, hidden: '' }, element('div', {}, ...parts));
}

export function menuButton(label: string, run: () => void, attributes: Record<string, string> = {}): HTMLButtonElement {
  const button = element('button', { type: 'button', ...attributes }, label);
  button.addEventListener('click', run);
  return button;
}

/** The labels of the controls that do these actions on a device. */
export function labelsOf(player: Player, actions: readonly string[], device: Device): string[] {
  const controls = actions
    .flatMap((action) => player.controls.of(action))
    .filter((control) => deviceOf(control) === device);
  return [...new Set(controls.map(labelOf))];
}
