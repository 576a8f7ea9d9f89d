import { isTyping, targetOf } from '../../page/typing.ts';
import type { ControlSink } from './control-names.ts';

/** Whose keys a player takes: the whole page's, or only those pressed while it has the focus. */
export type KeyScope = 'page' | 'focus';

const PRESSABLE = 'button, a[href], input, summary';

/** Listens in the capture phase, because lil-gui stops key events from bubbling. */
export function watchKeyboard(root: HTMLElement, scope: KeyScope, sink: ControlSink, signal: AbortSignal): void {
  const options = { capture: true, signal };
  /** The keys that are down and were wanted. Their repeats are swallowed too. */
  const held = new Set<string>();
  let taken: Event | undefined;

  function isForGame(event: KeyboardEvent): boolean {
    const [target, { code }] = [targetOf(event), event];
    if (!(target instanceof Element) || isTyping(event)) return false;
    // A shortcut is the browser's, unless its modifier is one of the game's own controls.
    const modifiers = { Control: event.ctrlKey, Meta: event.metaKey, Alt: event.altKey };
    const isOwn = (name: string) => [code, ...held].some((key) => key.startsWith(name));
    if (Object.entries(modifiers).some(([name, isDown]) => isDown && !isOwn(name))) return false;
    if (target.matches(PRESSABLE) && (code === 'Space' || code === 'Enter')) return false;
    return true;
  }

  function press(event: KeyboardEvent): void {
    const { code, repeat } = event;
    if (!repeat && event !== taken && isForGame(event)) {
      taken = event;
      if (sink(code, 1)) held.add(code);
      else sink(code, 0);
    }
    if (held.has(code)) event.preventDefault();
  }

  function release(codes: Iterable<string>): void {
    for (const code of [...codes]) if (held.delete(code)) sink(code, 0);
  }

  // Only a listener in its own tree sees into a closed shadow root.
  root.addEventListener('keydown', press, options);
  if (scope === 'page') addEventListener('keydown', press, options);
  // macOS sends no keyup for a key that was let go while Command was down.
  addEventListener('keyup', ({ code }) => release(code.startsWith('Meta') ? held : [code]), options);
  addEventListener('blur', () => release(held), { signal });
}
