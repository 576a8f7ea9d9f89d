import { setStick, type ControlSink } from './control-names.ts';

/** The buttons of the Gamepad API's standard layout, in its order. */
const BUTTONS = 'A B X Y LB RB LT RT Back Start LS RS Up Down Left Right'.split(' ').map((name) => `Pad${name}`);

/** Reads all gamepads as one. Returns whether there are any. After the last is unplugged, its controls go to 0 once. */
export function pollGamepads(sink: ControlSink, hadAny: boolean): boolean {
  const pads = connectedPads();
  if (pads.length === 0 && !hadAny) return false;
  const axis = (index: number) => pads.reduce((sum, { axes }) => sum + (axes[index] ?? 0), 0);
  BUTTONS.forEach((name, index) => sink(name, Number(pads.some(({ buttons }) => buttons[index]?.pressed))));
  setStick(sink, 'Stick', axis(0), axis(1));
  setStick(sink, 'Aim', axis(2), axis(3));
  return pads.length > 0;
}

function connectedPads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    return []; // a frame's permissions policy may forbid gamepads
  }
}
