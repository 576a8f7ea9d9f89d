import { InputError, lookUp } from '../../config/input-error.ts';
import type { ActionEvent } from '../../formats/events.ts';
import { Stored } from '../../page/storage.ts';
import { Bindings } from '../../protocol/bindings.ts';
import type { GameDescription } from '../../protocol/service.ts';
import { deviceOf, labelOf, type Device } from './control-names.ts';

/** With these held, the browser takes other keys as its shortcuts, and the last opens the editor. */
const RESERVED = /^(Control|Alt|Meta|Backquote)/;

/** One player's bindings: which controls do each action. */
export class Keymap {
  /** The device that was used last. */
  device: Device = 'keyboard';
  /** @internal */
  bindings!: Bindings;
  /** @internal Each says who else has a control, if anyone does. */
  readonly claims: ((control: string) => string | false)[] = [];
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
   * Makes `control` the one that does an action on its device, and keeps that in the browser. Another action that had it gets the
   * one that it replaced, unless the game lets the two share a control. Throws, and changes nothing, if that can't be done.
   */
  rebind(action: string, control: string): void {
    const defaults = this.own ?? this.game.actions;
    const names = Object.keys(this.game.actions);
    const onDevice = (controls: readonly string[] = []) =>
      controls.filter((other) => deviceOf(other) === deviceOf(control));
    const mayShare = (a: string, b: string) =>
      a === b || onDevice(defaults[a]).some((shared) => defaults[b]?.includes(shared));
    if (RESERVED.test(control) && !defaults[action]?.includes(control))
      throw new InputError(`${labelOf(control)} is kept for shortcuts.`);
    const owner = this.claims.map((claim) => claim(control)).find(Boolean);
    if (owner) throw new InputError(`${labelOf(control)} is taken by ${owner}.`);
    const changed = {
      [action]: [control, ...this.of(action).filter((other) => deviceOf(other) !== deviceOf(control))],
    };
    const controlsOf = (name: string) => changed[name] ?? this.of(name);
    for (const rival of names.filter((name) => !mayShare(name, action) && this.of(name).includes(control))) {
      const isFree = (spare: string) =>
        spare !== control && names.every((name) => mayShare(name, rival) || !controlsOf(name).includes(spare));
      const spare = onDevice(this.of(action)).find(isFree);
      changed[rival] = [...new Set(this.of(rival).flatMap((other) => (other === control ? (spare ?? []) : other)))];
      if (onDevice(changed[rival]).length === 0)
        throw new InputError(`${labelOf(control)} is all that "${rival}" has. Give that another first.`);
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
