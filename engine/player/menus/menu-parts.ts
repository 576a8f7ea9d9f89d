import { element } from '../../page/element.ts';

export function menuScreen(name: string, ...parts: Node[]): HTMLElement {
  return element('section', { class: 'ef-menu', 'data-screen': name, hidden: '' }, element('div', {}, ...parts));
}

export function menuButton(label: string, run: () => void, attributes: Record<string, string> = {}): HTMLButtonElement {
  const button = element('button', { type: 'button', ...attributes }, label);
  button.addEventListener('click', run);
  return button;
}
