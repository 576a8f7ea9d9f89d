import { element } from '../../engine/page/element.ts';

export interface MenuItem {
  label: string;
  keys?: string;
  isDisabled?: boolean;
  run(): void;
}

/** Shows groups of commands at a place on the page, until one is chosen or anything else is done. */
export function showMenu(at: { clientX: number; clientY: number }, groups: MenuItem[][], onClose: () => void): void {
  const menu = element('div', { class: 'ef-editor ef-context', role: 'menu' });
  groups.forEach((items, index) => {
    if (index > 0) menu.append(element('hr'));
    for (const { label, keys = '', isDisabled = false, run } of items) {
      const item = element(
        'button',
        { type: 'button', role: 'menuitem', 'aria-label': label },
        label,
        element('small', {}, keys),
      );
      item.disabled = isDisabled;
      item.addEventListener('click', () => (close(), run()));
      menu.append(item);
    }
  });
  const enabled = [...menu.querySelectorAll<HTMLElement>('button:enabled')];
  menu.addEventListener('keydown', (event) => {
    const way = Number(event.key === 'ArrowDown') - Number(event.key === 'ArrowUp');
    if (way !== 0) enabled.at((enabled.indexOf(event.target as HTMLElement) + way) % enabled.length)?.focus();
  });
  const close = showPopover(menu, at, onClose);
  enabled[0]?.focus();
}

/** Shows an element at a place on the page, until anything else is done. Returns the function that closes it. */
export function showPopover(
  popover: HTMLElement,
  at: { clientX: number; clientY: number },
  onClose: () => void,
): () => void {
  function close(): void {
    if (!popover.isConnected) return;
    popover.remove();
    onClose();
  }
  popover.popover = 'auto';
  popover.addEventListener('toggle', ({ newState }) => newState === 'closed' && close());
  popover.addEventListener('contextmenu', (event) => event.preventDefault());
  document.body.append(popover);
  popover.showPopover();
  popover.style.left = `${Math.max(Math.min(at.clientX, innerWidth - popover.offsetWidth), 0)}px`;
  popover.style.top = `${Math.max(Math.min(at.clientY, innerHeight - popover.offsetHeight), 0)}px`;
  return close;
}
