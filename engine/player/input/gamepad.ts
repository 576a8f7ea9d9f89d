import { setStick, type ControlSink } from './control-names.ts';

/** The buttons of the Gamepad API's standard layout, in its order. */
const BUTTONS = 'A B X Y LB RB LT RT Back Start LS RS Up Down Left Right'.split(' ').map((name) => `Pad${name}`);

/** A gamepad, for as long as it stays plugged in. `id` names its make, so two may share one. */
export interface Pad {
  index: number;
  id: string;
}

/** Reads each gamepad by itself. */
export class Gamepads {
  readonly plugged: (Pad | undefined)[] = [];

  /** The controls of one that was unplugged go to 0 once. */
  poll(sink: (control: string, value: number, pad: Pad) => boolean): void {
    const [{ plugged }, pads] = [this, allPads()];
    for (let index = 0; index < Math.max(pads.length, plugged.length); index++) {
      const { id = '', axes = [], buttons = [] } = pads[index] ?? {};
      const pad = plugged[index] ?? (pads[index] && { index, id });
      if (!pad) continue;
      plugged[index] = pads[index] ? pad : undefined;
      const own: ControlSink = (control, value) => sink(control, value, pad);
      BUTTONS.forEach((name, button) => own(name, buttons[button]?.pressed ? 1 : 0));
      setStick(own, 'Stick', axes[0] ?? 0, axes[1] ?? 0);
      setStick(own, 'Aim', axes[2] ?? 0, axes[3] ?? 0);
    }
  }
}

function allPads(): (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    return []; // a frame's permissions policy may forbid gamepads
  }
}
