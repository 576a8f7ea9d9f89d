import { inSteps, setStick, type ControlSink } from './control-names.ts';

/** The buttons of the Gamepad API's standard layout, in its order. */
const BUTTONS = 'A B X Y LB RB LT RT Back Start LS RS Up Down Left Right'.split(' ').map((name) => `Pad${name}`);

/** A gamepad, for as long as it stays plugged in. `id` names its make, so two may share one. */
export interface Pad {
  index: number;
  id: string;
  /** For each of the four axes of the sticks, whether it is one. */
  hasAxis: boolean[];
}

/** Reads each gamepad by itself. */
export class Gamepads {
  readonly plugged: (Pad | undefined)[] = [];

  /** The controls of one that was unplugged go to 0 once. */
  poll(sink: (control: string, value: number, pad: Pad) => boolean): void {
    const [{ plugged }, pads] = [this, allPads()];
    for (let index = 0; index < Math.max(pads.length, plugged.length); index++) {
      const { id = '', mapping, axes = [], buttons = [] } = pads[index] ?? {};
      const pad = plugged[index] ?? (pads[index] && { index, id, hasAxis: sticksOf(mapping, axes) });
      if (!pad) continue;
      plugged[index] = pads[index] ? pad : undefined;
      const own: ControlSink = (control, value) => sink(control, value, pad);
      BUTTONS.forEach((name, button) => own(name, pressureOf(name, buttons[button])));
      const [x, y, aimX, aimY] = pad.hasAxis.map((has, axis) => (has && axes[axis]) || 0);
      setStick(own, 'Stick', x, y);
      setStick(own, 'Aim', aimX, aimY);
    }
  }
}

/** A trigger at rest may not quite read 0. */
const LEAST_PULL = 0.1;

function pressureOf(name: string, { pressed = false, value = 0 }: Partial<GamepadButton> = {}): number {
  return /^Pad[LR]T$/.test(name) && value > 0 ? inSteps(value < LEAST_PULL ? 0 : value) : Number(pressed);
}

/** With no standard layout, only the first two axes are likely to be a stick. One that rests at its end is a pedal or a throttle. */
const sticksOf = (mapping: string | undefined, axes: readonly number[]) =>
  [0, 1, 2, 3].map((axis) => mapping !== '' || (axis < 2 && Math.abs(axes[axis]) < 0.5));

function allPads(): (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    return []; // a frame's permissions policy may forbid gamepads
  }
}
