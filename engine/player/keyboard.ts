import type { Bindings } from '../protocol/bindings.ts';

/** Whose keys a player takes: the whole page's, or only those pressed while it has the focus. */
export type KeyScope = 'page' | 'focus';

const TEXT_ENTRY =
  'textarea, select, [contenteditable], input:not([type=checkbox], [type=radio], [type=color], [type=button])';
const PRESSABLE = 'button, a[href], input, summary';

/** Whether a key event is somebody typing. */
export function isTyping({ target }: KeyboardEvent): boolean {
  return target instanceof Element && target.matches(TEXT_ENTRY);
}

/** Listens in the capture phase, because lil-gui stops key events from bubbling. */
export function watchKeyboard(box: HTMLElement, scope: KeyScope, bindings: Bindings, signal: AbortSignal): void {
  const options = { capture: true, signal };

  function isForGame(event: KeyboardEvent): boolean {
    const { target, code } = event;
    if (!(target instanceof Element) || isTyping(event)) return false;
    if ((event.ctrlKey || event.metaKey || event.altKey) && !/^(Control|Meta|Alt)/.test(code)) return false;
    if (target.matches(PRESSABLE) && (code === 'Space' || code === 'Enter')) return false;
    return scope === 'page' || box.contains(target);
  }

  addEventListener(
    'keydown',
    (event) => {
      if (!bindings.isBound(event.code) || !isForGame(event)) return;
      event.preventDefault();
      if (!event.repeat) bindings.set(event.code, 1);
    },
    options,
  );
  addEventListener(
    'keyup',
    // macOS sends no keyup for a key that was let go while Command was down.
    ({ code }) => (code.startsWith('Meta') ? bindings.releaseAll() : bindings.set(code, 0)),
    options,
  );
  addEventListener('blur', () => bindings.releaseAll(), { signal });
}
