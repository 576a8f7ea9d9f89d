import { element } from '../../page/element.ts';
import type { Stage } from '../screen/stage.ts';
import { setStick, type ControlSink } from './control-names.ts';
import './touch.css';

/** How far a finger moves for one swipe, in CSS pixels. */
const SWIPE = 24;

interface Finger {
  move(event: PointerEvent): void;
  lift(): void;
}

/** Follows each finger that comes down on `target`. A cancelled touch is a lifted one. */
function track(target: HTMLElement, touched: (event: PointerEvent) => Finger | undefined): void {
  const fingers = new Map<number, Finger | undefined>();
  target.addEventListener(
    'pointerdown',
    (event) => event.pointerType === 'touch' && fingers.set(event.pointerId, touched(event)),
  );
  target.addEventListener('pointermove', (event) => fingers.get(event.pointerId)?.move(event));
  for (const type of ['pointerup', 'pointercancel'] as const) {
    target.addEventListener(type, ({ pointerId }) => {
      fingers.get(pointerId)?.lift();
      fingers.delete(pointerId);
    });
  }
}

/** Lays out the stick and the buttons that the game binds, and reads taps and swipes on the rest of the stage. */
export function watchTouch(
  stage: Stage,
  actions: Record<string, readonly string[]>,
  sink: ControlSink,
  moved: (event: PointerEvent) => void,
): void {
  const actionOf = (control: string) => Object.keys(actions).find((action) => actions[action].includes(control));
  const pad = element('div', { class: 'ef-touch' });
  if (
    Object.values(actions)
      .flat()
      .some((control) => /^Touch.*(Left|Right|Up|Down)$/.test(control))
  )
    pad.append(createStick(stage, sink));
  for (const control of ['TouchA', 'TouchB', 'TouchPause']) {
    const action = actionOf(control);
    if (action === undefined) continue;
    const button = element(
      'div',
      { 'data-control': control, role: 'button', 'aria-label': action },
      control === 'TouchPause' ? 'II' : action,
    );
    track(button, () => {
      sink(control, 1);
      return { move() {}, lift: () => sink(control, 0) };
    });
    pad.append(button);
  }
  stage.overlay.prepend(pad);
  clickBesideOtherFingers(stage.root);

  let onPicture = 0;
  track(stage.root, (first) => {
    if (stage.overlay.contains(first.target as Node)) return undefined;
    const isOnPicture = stage.isPicture(first.target);
    let from = first;
    if (isOnPicture) moved(first);
    if (isOnPicture) for (const value of [0, 1]) sink('Touch', value); // a second finger is a second press
    onPicture += Number(isOnPicture);
    return {
      move(event) {
        if (isOnPicture) moved(event);
        const [x, y] = stage.wayBetween(from, event);
        if (Math.hypot(x, y) < SWIPE) return;
        const way = Math.abs(x) > Math.abs(y) ? (x > 0 ? 'Right' : 'Left') : y > 0 ? 'Down' : 'Up';
        for (const value of [1, 0]) sink(`Swipe${way}`, value);
        from = event;
      },
      lift: () => isOnPicture && --onPicture === 0 && sink('Touch', 0),
    };
  });
}

function createStick(stage: Stage, sink: ControlSink): HTMLElement {
  const knob = element('div');
  const stick = element('div', { 'data-control': 'TouchStick' }, knob);
  function push(x: number, y: number): void {
    const scale = 1 / Math.max(1, Math.hypot(x, y));
    knob.style.translate = `${x * scale * 70}% ${y * scale * 70}%`;
    setStick(sink, 'Touch', x * scale, y * scale);
  }
  track(stick, (first) => {
    const { x, y, width, height } = stick.getBoundingClientRect();
    const reach = stick.offsetWidth / 3;
    function move(event: PointerEvent): void {
      const [across, down] = stage.wayBetween({ clientX: x + width / 2, clientY: y + height / 2 }, event);
      push(across / reach, down / reach);
    }
    move(first);
    return { move, lift: () => push(0, 0) };
  });
  return stick;
}

/** Browsers make no click of a tap while another finger is down, as one is on the stick. */
function clickBesideOtherFingers(root: HTMLElement): void {
  let isShared = false;
  root.addEventListener('touchstart', ({ touches }) => (isShared = touches.length > 1), { passive: true });
  root.addEventListener('touchend', (event) => {
    for (const { target, clientX, clientY } of isShared ? event.changedTouches : []) {
      const button = (target as Element).closest('button');
      if (!button?.contains((root.getRootNode() as Document).elementFromPoint(clientX, clientY))) continue;
      if (event.cancelable) event.preventDefault();
      button.click();
    }
  });
}
