import type { Bindings } from '../protocol/bindings.ts';

/** In the order of the bits of `event.buttons`. */
const BUTTONS = ['MouseLeft', 'MouseRight', 'MouseMiddle'];

/** Reports where the pointer is on the page, and presses that begin on the picture. Releases count anywhere. */
export function watchMouse(
  box: HTMLElement,
  bindings: Bindings,
  moved: (clientX: number, clientY: number) => void,
  signal: AbortSignal,
): void {
  let down = 0;

  // A second button pressed while one is held comes as a `pointermove`, so every event is read for all of them.
  function follow(event: PointerEvent): void {
    const onPicture = event.target instanceof HTMLCanvasElement && box.contains(event.target);
    if (onPicture || down !== 0) moved(event.clientX, event.clientY);
    const mayPress = onPicture && (event.type === 'pointerdown' || down !== 0);
    down = event.type === 'pointercancel' ? 0 : mayPress ? event.buttons : down & event.buttons;
    BUTTONS.forEach((button, bit) => bindings.set(button, (down >> bit) & 1));
  }

  for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const) {
    addEventListener(type, follow, { capture: true, signal });
  }
  box.addEventListener('contextmenu', (event) => bindings.isBound('MouseRight') && event.preventDefault(), { signal });
}
