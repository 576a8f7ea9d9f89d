import { element } from '../../engine/page/element.ts';

export interface MenuItem {
  label: string;
  keys?: string;
  isDisabled?: boolean;
  run(): void;
}

/** Shows groups of commands at a place on the page, until one is chosen or anything else is done. */
export function showMenu(at: { clientX: number; clientY: number }, groups: MenuItem[][], onClose: () => void): void {
  const menu = element('div', { class: 'ef-editor ef-context', role: 'menu', popover: 'auto' });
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
  function close(): void {
    if (!menu.isConnected) return;
    menu.remove();
    onClose();
  }
  const enabled = [...menu.querySelectorAll<HTMLElement>('button:enabled')];
  menu.addEventListener('keydown', (event) => {
    const way = Number(event.key === 'ArrowDown') - Number(event.key === 'ArrowUp');
    if (way !== 0) enabled.at((enabled.indexOf(event.target as HTMLElement) + way) % enabled.length)?.focus();
  });
  menu.addEventListener('toggle', ({ newState }) => newState === 'closed' && close());
  menu.addEventListener('contextmenu', (event) => event.preventDefault());
  document.body.append(menu);
  menu.showPopover();
  menu.style.left = `${Math.max(Math.min(at.clientX, innerWidth - menu.offsetWidth), 0)}px`;
  menu.style.top = `${Math.max(Math.min(at.clientY, innerHeight - menu.offsetHeight), 0)}px`;
  enabled[0]?.focus();
}
