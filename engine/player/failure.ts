import { element } from './element.ts';
import './failure.css';

/** Shows a failure's message over a container, with an optional way out. Returns the element, to remove it. */
export function showFailure(
  container: HTMLElement,
  error: unknown,
  remedy?: { label: string; run(): void },
): HTMLElement {
  const message = error instanceof Error ? error.message : String(error);
  const box = element('div', { class: 'ef-failure', role: 'alert' }, element('p', {}, message));
  if (remedy) {
    const button = element('button', { type: 'button' }, remedy.label);
    button.addEventListener('click', remedy.run);
    box.append(button);
  }
  container.append(box);
  return box;
}
