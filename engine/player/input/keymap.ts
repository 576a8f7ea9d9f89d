import { lookUp } from '../../config/input-error.ts';
import type { ActionEvent } from '../../formats/events.ts';
import { Stored } from '../../page/storage.ts';
import { Bindings } from '../../protocol/bindings.ts';
import type { GameDescription } from '../../protocol/service.ts';
import { deviceOf, labelOf, type Device } from './control-names.ts';

/** One player's bindings: which controls do each action. */
export class Keymap {
  /** The device that was used last. */
  device: Device = 'keyboard';
  /** @internal */
  bindings!: Bindings;
  private readonly rebound: Stored<Record<string, string[]>>;
  private boundFor = '';

  /** @internal `name` is its key in the browser's storage. `own` has keys in place of all the game's. */
  constructor(
    private readonly game: GameDescription,
    name: string,
    private readonly sendAction: (event: ActionEvent) => void,
    private readonly own?: Record<string, readonly string[]>,
  ) {
    this.rebound = new Stored<Record<string, string[]>>(
      `${game.name}/${name}`,
      (stored) =>
        stored.constructor === Object &&
        Object.values(stored).every((names) => names.every((name) => typeof name === 'string')),
      {},
    );
    this.bind();
  }

  /** The controls that do an action now. */
  of(action: string): readonly string[] {
    const defaults = lookUp('action', action, new Map(Object.entries(this.game.actions)));
    return Object.hasOwn(this.rebound.value, action)
      ? this.rebound.value[action]
      : this.own
        ? (this.own[action] ?? [])
        : defaults;
  }

  /** What to call the controls that do these actions on a device, by the person's own keyboard layout. */
  labels(actions: readonly string[], device = this.device): string[] {
    const controls = actions.flatMap((action) => this.of(action)).filter((control) => deviceOf(control) === device);
    return [...new Set(controls.map(labelOf))];
  }

  /**
   * Makes `control` the one that does an action on its device, and keeps that in the browser. Another action that had
   * it, unless the game lets the two share a control, gets the one that it replaced.
   */
  rebind(action: string, control: string): void {
    const { actions } = this.game;
    const isSameDevice = (other: string) => deviceOf(other) === deviceOf(control);
    const replaced = this.of(action).filter((other) => isSameDevice(other) && other !== control);
    const changed = { [action]: [control, ...this.of(action).filter((other) => !isSameDevice(other))] };
    for (const rival of Object.keys(actions)) {
      if (
        rival === action ||
        !this.of(rival).includes(control) ||
        actions[rival].some((shared) => actions[action].includes(shared))
      )
        continue;
      changed[rival] = this.of(rival).flatMap((other) => (other === control ? replaced.slice(0, 1) : [other]));
    }
    this.rebound.value = { ...this.rebound.value, ...changed };
    this.bind();
  }

  /** Goes back to the game's own controls. */
  resetBindings(): void {
    this.rebound.value = {};
    this.bind();
  }

  /** @internal Takes up the game's actions after a hot reload. What is held stays held, unless the actions changed. */
  followActions(): void {
    if (this.boundFor === JSON.stringify(this.game.actions)) return;
    this.bind();
  }

  private bind(): void {
    this.bindings?.releaseAll();
    this.boundFor = JSON.stringify(this.game.actions);
    const actions = Object.fromEntries(Object.keys(this.game.actions).map((action) => [action, this.of(action)]));
    this.bindings = new Bindings(actions, (event) =>
      this.sendAction({ ...event, actions: event.actions.filter((action) => action in this.game.actions) }),
    );
  }
}
