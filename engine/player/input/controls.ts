import { lookUp } from '../../config/input-error.ts';
import type { InputEvent } from '../../formats/events.ts';
import { Bindings } from '../../protocol/bindings.ts';
import type { GameDescription } from '../../protocol/service.ts';
import type { Stage } from '../screen/stage.ts';
import { Stored } from '../../page/storage.ts';
import type { Viewpoint } from '../screen/viewpoint.ts';
import { deviceOf, labelOf, type Device } from './control-names.ts';
import { pollGamepads } from './gamepad.ts';
import { watchKeyboard, type KeyScope } from './keyboard.ts';
import { watchMouse } from './mouse.ts';
import { watchTouch } from './touch.ts';

/** What the controls are attached to. */
export interface ControlsHost {
  stage: Stage;
  game: GameDescription;
  viewpoint: Viewpoint;
  scope: KeyScope;
  signal: AbortSignal;
  send(event: InputEvent): void;
}

/** Turns a person's devices into a game's input: named actions, which they can rebind, and the pointer in world pixels. */
export class Controls {
  /** The device that was used last. */
  device: Device = 'keyboard';
  /** Sees each press before the game does, and keeps it from the game by returning true. For menus. */
  intercept?: (control: string) => boolean;
  /** @internal Off while a scene is edited. */
  enabled = true;
  /** @internal */
  sendsPointer = true;
  private readonly listeners = new Map<(control: string, value: number) => void, readonly string[]>();
  private readonly rebound: Stored<Record<string, string[]>>;
  private bindings!: Bindings;
  private boundFor = '';
  private hasGamepad = false;
  /** Each control that is down, and whether `intercept` took it. */
  private readonly down = new Map<string, boolean>();
  /** Where the pointer is on the picture, from −0.5 to 0.5. */
  private onPicture?: { x: number; y: number };
  private sent = { x: NaN, y: NaN };

  /** @internal */
  constructor(private readonly host: ControlsHost) {
    const { stage, game, scope, signal } = host;
    this.rebound = new Stored<Record<string, string[]>>(
      `${game.name}/controls`,
      (stored) =>
        stored.constructor === Object &&
        Object.values(stored).every((names) => names.every((name) => typeof name === 'string')),
      {},
    );
    this.bind();
    this.use(matchMedia('(pointer: coarse)').matches ? 'touch' : 'keyboard');
    watchKeyboard(stage.root, scope, this.set, signal);
    watchMouse(stage.box, this.set, this.point, (control) => this.isWanted(control), signal);
    watchTouch(stage, game.actions, this.set, this.point);
    stage.root.addEventListener('pointerdown', ({ pointerType }) =>
      this.use(pointerType === 'touch' ? 'touch' : 'keyboard'),
    );
    stage.root.addEventListener('contextmenu', (event) => {
      if (this.device === 'touch' || this.isWanted('MouseRight')) event.preventDefault();
    });
  }

  /** The controls that do an action now. */
  of(action: string): readonly string[] {
    const defaults = lookUp('action', action, new Map(Object.entries(this.host.game.actions)));
    return Object.hasOwn(this.rebound.value, action) ? this.rebound.value[action] : defaults;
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
    const { actions } = this.host.game;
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

  /** Tells the view itself of some controls, from 0 to 1, until the returned function is called. Unlike an action, that is in no log. */
  listen(controls: readonly string[], listener: (control: string, value: number) => void): () => void {
    this.listeners.set(listener, controls);
    return () => this.listeners.delete(listener);
  }

  /** @internal Whether an action or the view has a use for a control. */
  isWanted(control: string): boolean {
    return this.bindings.isBound(control) || [...this.listeners.values()].some((own) => own.includes(control));
  }

  /** Goes back to the game's own controls. */
  resetBindings(): void {
    this.rebound.value = {};
    this.bind();
  }

  /** @internal Gamepads have no events, and the world moves under a resting pointer when the camera does. */
  frame(): void {
    const { scope, stage } = this.host;
    const isListening = scope === 'page' || stage.root.contains(document.activeElement);
    this.hasGamepad = pollGamepads((control, value) => this.set(control, isListening ? value : 0), this.hasGamepad);
    this.sendPointer();
  }

  /** @internal For a new run, which knows nothing of what is held. */
  reset(): void {
    this.bindings.releaseAll();
    this.sent = { x: NaN, y: NaN };
  }

  /** @internal Takes up the game's actions after a hot reload. What is held stays held, unless the actions changed. */
  followActions(): void {
    if (this.boundFor === JSON.stringify(this.host.game.actions)) return;
    this.bind();
  }

  private bind(): void {
    this.bindings?.releaseAll();
    this.boundFor = JSON.stringify(this.host.game.actions);
    const actions = Object.fromEntries(Object.keys(this.host.game.actions).map((action) => [action, this.of(action)]));
    this.bindings = new Bindings(actions, (event) => {
      this.sendPointer(); // a press happens where the pointer is now
      this.host.send({ ...event, actions: event.actions.filter((action) => action in this.host.game.actions) });
    });
  }

  private use(device: Device): void {
    this.device = this.host.stage.root.dataset.device = device;
  }

  private readonly set = (control: string, value: number): boolean => {
    if (value === 0 ? !this.down.delete(control) : !this.enabled) return false;
    if (value > 0 && !this.down.has(control)) {
      this.use(deviceOf(control));
      this.down.set(control, this.intercept?.(control) ?? false);
    }
    if (this.down.get(control)) return true;
    this.bindings.set(control, value);
    for (const [listener, own] of this.listeners) if (own.includes(control)) listener(control, value);
    return this.isWanted(control);
  };

  private readonly point = (event: PointerEvent): void => {
    this.onPicture = this.host.stage.spotAt(event);
    this.sendPointer();
  };

  private sendPointer(): void {
    if (!this.onPicture || !this.enabled || !this.sendsPointer) return;
    const [x, y] = Object.values(this.host.viewpoint.toWorld(this.onPicture)).map((at) => Math.round(at * 100) / 100);
    if (x === this.sent.x && y === this.sent.y) return;
    this.sent = { x, y };
    this.host.send({ type: 'pointer', x, y });
  }
}
