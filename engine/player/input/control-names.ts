// Every key, button, stick direction and gesture is a control with a name. A game binds its actions to those.

export type Device = 'keyboard' | 'gamepad' | 'touch';

/** The mouse counts as part of the keyboard: they are used together. */
export function deviceOf(control: string): Device {
  if (/^(Pad|Stick|Tilt|Aim)/.test(control)) return 'gamepad';
  return /^(Touch|Swipe)/.test(control) ? 'touch' : 'keyboard';
}

const ARROWS: Record<string, string> = { Left: '←', Right: '→', Up: '↑', Down: '↓' };
const LABELS: Record<string, string> = {
  MouseLeft: 'Left click',
  MouseRight: 'Right click',
  MouseMiddle: 'Middle click',
  Touch: 'Tap',
  TouchPause: 'II',
};

/** What is printed on each key, in browsers that tell. An iframe may not ask. */
let printed: ReadonlyMap<string, string> | undefined;

export async function learnKeyboard(): Promise<void> {
  const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<ReadonlyMap<string, string>> } };
  printed = await keyboard?.getLayoutMap().catch(() => undefined);
}

/** What a person calls a control. The four ways of a stick or a swipe share one label. */
export function labelOf(control: string): string {
  const [, family, rest] =
    /^(Key|Digit|Arrow|Pad|Stick|Aim|Touch|Swipe|)(.*)$/.exec(control.replace(/^Tilt/, 'Stick').replace('Tilt', '')) ??
    [];
  if (control in LABELS) return LABELS[control];
  if (family !== 'Digit' && printed?.get(control)) return printed.get(control)!.toUpperCase();
  if (family === 'Stick' || family === 'Aim') return family === 'Stick' ? 'Left stick' : 'Right stick';
  if (family === 'Touch') return rest in ARROWS ? 'Stick' : 'Button';
  if (family === 'Swipe') return 'Swipe';
  return family === 'Pad' && rest in ARROWS
    ? `Pad ${ARROWS[rest]}`
    : (ARROWS[rest] ?? rest.replace(/(?<=[a-z])(?=[A-Z0-9])/g, ' '));
}

/** Takes the state of a control, from 0 to 1. Returns whether anything wanted it. */
export type ControlSink = (control: string, value: number) => boolean;

/** A stick rests a little off its centre, and does not reach 1 in every direction. */
const [DEAD_ZONE, FULL_TILT] = [0.3, 0.9];
/** A stick within about 8° of an axis is on it, so that running sideways presses neither up nor down. */
const LEAST_SLANT = 0.14;
const STEPS = 32;

/** A share in whole steps, so that a device's noise does not fill the log. */
export const inSteps = (share: number) => Math.round(Math.min(Math.max(share, 0), 1) * STEPS) / STEPS;

/** The controls for a stick's strongest way alone. */
const TILTS: Record<string, string> = { Stick: 'Tilt', Touch: 'TouchTilt' };

/** Reports a stick, whose axes run from −1 to 1, as its controls. */
export function setStick(sink: ControlSink, stick: string, x: number, y: number): void {
  const pushes = { Left: -x, Right: x, Up: -y, Down: y };
  const strongest = Math.abs(x) > Math.abs(y) ? (x < 0 ? 'Left' : 'Right') : y < 0 ? 'Up' : 'Down';
  const length = Math.hypot(x, y);
  const tilt = Math.min(Math.max((length - DEAD_ZONE) / (FULL_TILT - DEAD_ZONE), 0), 1);
  for (const [way, push] of Object.entries(pushes)) {
    const share = push > length * LEAST_SLANT ? inSteps((push / length) * tilt) : 0;
    sink(stick + way, share);
    if (stick in TILTS) sink(TILTS[stick] + way, Number(way === strongest && share > 0));
  }
}
