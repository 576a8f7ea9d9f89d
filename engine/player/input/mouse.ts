import type { ControlSink } from './control-names.ts';

/** In the order of the bits of `event.buttons`. */
const BUTTONS = ['MouseLeft', 'MouseRight', 'MouseMiddle'];

/** Reports where the pointer is on the page, and presses that begin on the picture. Releases count anywhere. */
export function watchMouse(
  box: HTMLElement,
  sink: ControlSink,
  moved: (event: PointerEvent) => void,
  signal: AbortSignal,
): void {
  let down = 0;

  // A second button pressed while one is held comes as a `pointermove`, so every event is read for all of them.
  function follow(event: PointerEvent): void {
    if (event.pointerType === 'touch') return;
    const onPicture = event.target instanceof HTMLCanvasElement && box.contains(event.target);
    if (onPicture || down !== 0) moved(event);
    const mayPress = onPicture && (event.type === 'pointerdown' || down !== 0);
    down = event.type === 'pointercancel' ? 0 : mayPress ? event.buttons : down & event.buttons;
    BUTTONS.forEach((button, bit) => sink(button, (down >> bit) & 1));
  }

  for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const) {
    addEventListener(type, follow, { capture: true, signal });
  }
}
