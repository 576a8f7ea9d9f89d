import { element } from '../../engine/page/element.ts';
import { showDialog } from '../ui/dialogs.ts';

export interface Shortcut {
  /** The keys, such as `Ctrl+Shift+S`. Ctrl also stands for Command. */
  keys: string;
  does: string;
  /** With none, it is only listed: the mouse or the browser does it. */
  run?(event: KeyboardEvent): unknown;
  /** Default: only while a scene is edited, because otherwise the key may be the game's. */
  when?: 'always' | 'also typing';
}

function nameOf({ ctrlKey, metaKey, shiftKey, key, code }: KeyboardEvent): string {
  // A letter goes by what is printed on the key, or by its place on a layout with no Latin letters.
  const letter = /^[a-z]$/i.test(key)
    ? key.toUpperCase()
    : /^Key/.test(code) && /\p{L}/u.test(key)
      ? code.slice(3)
      : undefined;
  const name = letter ?? (key.startsWith('Arrow') ? 'Arrows' : key === 'Backspace' ? 'Delete' : key);
  return `${ctrlKey || metaKey ? 'Ctrl+' : ''}${shiftKey && letter ? 'Shift+' : ''}${name}`;
}

/** The shortcut that a key press means, if it may run now. Undo is left to a field whose text was changed. */
export function findShortcut(
  shortcuts: readonly Shortcut[],
  event: KeyboardEvent,
  isEditing: boolean,
  isTyping: boolean,
): Shortcut | undefined {
  const name = nameOf(event);
  const shortcut = shortcuts.find(({ keys, run }) => run && keys.split(' or ').includes(name));
  if (!shortcut || event.altKey || document.querySelector('dialog[open], .ef-context')) return undefined;
  const target = event.target instanceof Element ? event.target : undefined;
  if (shortcut.when === 'also typing')
    return /Z|Y/.test(name) && target?.matches('[data-edited], [type=search]') ? undefined : shortcut;
  return isTyping || target?.matches('[role=separator]') || (!isEditing && !shortcut.when) ? undefined : shortcut;
}

export function listShortcuts(shortcuts: readonly Shortcut[]): void {
  const rows = shortcuts.map(({ keys, does }) => element('div', {}, element('dt', {}, keys), element('dd', {}, does)));
  void showDialog('Shortcuts', [element('dl', { class: 'ef-shortcuts' }, ...rows)], ['Close']);
}
