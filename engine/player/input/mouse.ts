import type { Stage } from '../screen/stage.ts';
import type { ControlSink } from './control-names.ts';

/** In the order of the bits of `event.buttons`. */
const BUTTONS = ['MouseLeft', 'MouseRight', 'MouseMiddle'];

/** The pixels that a wheel must turn for one press. A trackpad sends them a few at a time. */
const NOTCH = 50;

const pixelsOf = ({ deltaY, deltaMode }: WheelEvent) => deltaY * (deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 40);

/** How many times larger a turn of the wheel makes the picture. A pinch on a trackpad comes as a short turn with Ctrl. */
export const zoomOf = (event: WheelEvent) => Math.exp(-pixelsOf(event) / (event.ctrlKey ? 100 : 400));

/** Reports where the pointer is on the page, and presses that begin on the picture. Releases count anywhere. */
export function watchMouse(
  stage: Stage,
  sink: ControlSink,
  moved: (event: PointerEvent) => void,
  isWanted: (control: string) => boolean,
  signal: AbortSignal,
): void {
  let down = 0;

  // A second button pressed while one is held comes as a `pointermove`, so every event is read for all of them.
  function follow(event: PointerEvent): void {
    if (event.pointerType === 'touch') return;
    const onPicture = event.currentTarget === stage.box && stage.isPicture(event.target);
    if (onPicture || down !== 0) moved(event);
    const mayPress = onPicture && (event.type === 'pointerdown' || down !== 0);
    down = event.type === 'pointercancel' ? 0 : mayPress ? event.buttons : down & event.buttons;
    BUTTONS.forEach((button, bit) => sink(button, (down >> bit) & 1));
  }

  let turned = 0;
  function turn(event: WheelEvent): void {
    const pixels = pixelsOf(event);
    const control = pixels < 0 ? 'WheelUp' : 'WheelDown';
    if (!stage.isPicture(event.target) || !isWanted(control)) return;
    event.preventDefault();
    turned = turned * pixels > 0 ? turned + pixels : pixels;
    if (Math.abs(turned) < NOTCH) return;
    turned = 0;
    for (const value of [1, 0]) sink(control, value);
  }

  stage.box.addEventListener('wheel', turn, { passive: false, signal });
  for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const) {
    for (const target of [window, stage.box] as GlobalEventHandlers[])
      target.addEventListener(type, follow, { capture: true, signal });
  }
}
