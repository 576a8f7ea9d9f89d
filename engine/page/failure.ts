import { element } from './element.ts';
import './failure.css';

/** Shows a failure's message over a container, with a button for each way out. Returns the element, to remove it. */
export function showFailure(
  container: HTMLElement,
  error: unknown,
  remedies: Record<string, () => void> = {},
): HTMLElement {
  const message = error instanceof Error ? error.message : String(error);
  const box = element('div', { class: 'ef-failure', role: 'alert' }, element('p', {}, message));
  for (const [label, run] of Object.entries(remedies))
    box.appendChild(element('button', { type: 'button' }, label)).addEventListener('click', run);
  container.append(box);
  return box;
}
