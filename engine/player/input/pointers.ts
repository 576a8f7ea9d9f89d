// Tells clicks, drags, holds and pinches on the picture apart, in the page's pixels.
import { Listeners } from '../../page/listeners.ts';
import type { PagePoint, Stage } from '../screen/stage.ts';

/** A mouse button, a finger, or a finger that rested before it moved. */
export type Button = 'left' | 'middle' | 'right' | 'touch' | 'hold';

/** From a press to its release. */
export interface Stroke {
  button: Button;
  start: PagePoint;
  now: PagePoint;
  isDrag: boolean;
  /** 2 for the second click or tap of a double one. */
  clicks: number;
  shift: boolean;
}

/** The pixels that a press may move and still be a click. */
const SLACK = { mouse: 5, touch: 12 };
const [HOLD_MS, DOUBLE_MS] = [350, 400];
/** By `event.button`: its name, and its bit in `event.buttons`. */
const BUTTONS: [Button, number][] = [
  ['left', 1],
  ['middle', 4],
  ['right', 2],
];

const apart = (a: PagePoint, b: PagePoint) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
const between = (a: PagePoint, b: PagePoint) => ({
  clientX: (a.clientX + b.clientX) / 2,
  clientY: (a.clientY + b.clientY) / 2,
});

export class Pointers {
  stroke?: Stroke;
  /** Where the mouse is, while it is over the picture or drags, or a finger that holds. */
  hover?: PagePoint;
  readonly onStart = new Listeners<[Stroke]>();
  readonly onDrag = new Listeners<[stroke: Stroke, before: PagePoint]>();
  /** It does not hear of a stroke that Escape, a second finger or button, or the browser has cancelled. */
  readonly onEnd = new Listeners<[Stroke]>();
  /** The point between two fingers went from `from` to `to`, and they are `factor` times as far apart. */
  readonly onPinch = new Listeners<[{ from: PagePoint; to: PagePoint; factor: number }]>();
  private readonly fingers = new Map<number, PagePoint>();
  private pressed?: { id: number; bit: number; at: number; timer?: ReturnType<typeof setTimeout> };
  private isAfterPinch = false;
  private lastClick?: Stroke & { at: number };

  constructor(
    private readonly stage: Stage,
    private readonly controls: { enabled: boolean },
    signal: AbortSignal,
  ) {
    const options = { signal, capture: true };
    stage.box.addEventListener('pointerdown', (event) => this.press(event), options);
    addEventListener('pointermove', (event) => this.move(event), options);
    addEventListener('pointerup', (event) => this.release(event, true), options);
    addEventListener('pointercancel', (event) => this.release(event, false), options);
    addEventListener('keydown', ({ code }) => code === 'Escape' && this.cancel(), options);
    addEventListener('blur', () => (this.cancel(), (this.hover = undefined)), { signal });
    stage.root.addEventListener('pointerleave', () => this.stroke || (this.hover = undefined), { signal });
  }

  private isOnPicture(event: PointerEvent): boolean {
    return this.controls.enabled && this.stage.isPicture(this.targetOf(event));
  }

  /** The window's listeners see no further than a shadow root's host. */
  private targetOf({ target, clientX, clientY }: PointerEvent): EventTarget | null {
    const tree = this.stage.root.getRootNode();
    return tree instanceof ShadowRoot ? tree.elementFromPoint(clientX, clientY) : target;
  }

  private press(event: PointerEvent): void {
    if (!this.isOnPicture(event)) return;
    const isTouch = event.pointerType === 'touch';
    if (isTouch) this.fingers.set(event.pointerId, event);
    this.cancel();
    const [button, bit] = isTouch ? ['touch' as const, 1] : (BUTTONS[event.button] ?? []);
    if (!button || this.fingers.size > 1) return;
    if (button === 'middle') event.preventDefault(); // Windows would begin to scroll
    const last = this.lastClick;
    const isAgain =
      last?.button === button && event.timeStamp - last.at < DOUBLE_MS && apart(last.now, event) < SLACK.touch * 2;
    const stroke: Stroke = {
      button,
      start: event,
      now: event,
      isDrag: false,
      clicks: isAgain ? last.clicks + 1 : 1,
      shift: event.shiftKey,
    };
    const hold = () => isTouch && !stroke.isDrag && ([stroke.button, this.hover] = ['hold', stroke.now]);
    this.pressed = { id: event.pointerId, bit: bit!, at: event.timeStamp, timer: setTimeout(hold, HOLD_MS) };
    this.onStart.tell((this.stroke = stroke));
  }

  private move(event: PointerEvent): void {
    if (this.isAfterPinch && this.fingers.size === 1 && this.fingers.has(event.pointerId)) this.dragOn(event);
    const { fingers, stroke, pressed } = this;
    const isTouch = event.pointerType === 'touch';
    const [finger, other] = [fingers.get(event.pointerId), [...fingers].find(([id]) => id !== event.pointerId)?.[1]];
    if (finger) fingers.set(event.pointerId, event);
    if (finger && other && fingers.size === 2) {
      const factor = (apart(event, other) || 1) / (apart(finger, other) || 1);
      this.onPinch.tell({ from: between(finger, other), to: between(event, other), factor });
    }
    if (!isTouch)
      this.hover = stroke || this.isOnPicture(event) || this.targetOf(event) === this.stage.root ? event : undefined;
    if (!stroke || event.pointerId !== pressed?.id) return;
    if (!isTouch && event.buttons !== pressed.bit) return this.cancel();
    const before = stroke.isDrag ? stroke.now : stroke.start;
    if (!stroke.isDrag) this.judgeHold(stroke, event);
    stroke.now = event;
    stroke.isDrag ||= apart(stroke.start, event) > SLACK[isTouch ? 'touch' : 'mouse'];
    if (stroke.button === 'hold') this.hover = event;
    if (stroke.isDrag) this.onDrag.tell(stroke, before);
  }

  /** On a busy page the timer may come before an event that happened sooner, so the event's own time decides. */
  private judgeHold(stroke: Stroke, { pointerType, timeStamp }: PointerEvent): void {
    if (pointerType === 'touch') stroke.button = timeStamp - this.pressed!.at < HOLD_MS ? 'touch' : 'hold';
  }

  private release(event: PointerEvent, isDone: boolean): void {
    const { stroke } = this;
    if (this.fingers.delete(event.pointerId)) this.isAfterPinch = this.fingers.size === 1;
    if (!stroke || event.pointerId !== this.pressed?.id) return;
    if (!stroke.isDrag) this.judgeHold(stroke, event);
    this.cancel();
    if (event.pointerType === 'touch' || !this.isOnPicture(event)) this.hover = undefined;
    if (!isDone) return;
    this.lastClick = stroke.isDrag ? undefined : { ...stroke, at: event.timeStamp };
    this.onEnd.tell(stroke);
  }

  /** The finger that stays after a pinch drags from where it is, and is no tap. */
  private dragOn({ timeStamp, shiftKey }: PointerEvent): void {
    const [[id, start]] = this.fingers;
    this.isAfterPinch = false;
    this.pressed = { id, bit: 1, at: timeStamp };
    this.onStart.tell((this.stroke = { button: 'touch', start, now: start, isDrag: true, clicks: 1, shift: shiftKey }));
  }

  private cancel(): void {
    clearTimeout(this.pressed?.timer);
    if (this.stroke?.button === 'hold') this.hover = undefined;
    this.stroke = this.pressed = undefined;
  }
}

const all = new WeakMap<Stage, Pointers>();

/** A stage has one, so that a camera and a game agree on what a gesture is. */
export function pointersOf(stage: Stage, controls: { enabled: boolean }, signal: AbortSignal): Pointers {
  return all.get(stage) ?? all.set(stage, new Pointers(stage, controls, signal)).get(stage)!;
}
