import type { InputEvent } from '../../formats/events.ts';
import { focusedBeside } from '../../page/typing.ts';
import type { GameDescription } from '../../protocol/service.ts';
import type { Stage } from '../screen/stage.ts';
import type { Viewpoint } from '../screen/viewpoint.ts';
import { deviceOf, type Device } from './control-names.ts';
import { Gamepads, type Pad } from './gamepad.ts';
import { watchKeyboard, type KeyScope } from './keyboard.ts';
import { Keymap } from './keymap.ts';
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
export class Controls extends Keymap {
  /** Sees each press before the game does, and keeps it from the game by returning true. For menus. */
  intercept?: (control: string) => boolean;
  /** @internal The same, but first, and whosever the press is. For rebinding. */
  capture?: (control: string) => boolean;
  /** @internal Whose a press is, where several share the screen. One that is nobody's is used up. */
  route: (control: string, pad?: Pad) => Keymap | undefined = () => this;
  /** @internal The player whose the pointer is, if not the first at this screen. */
  pointing?: { player: number };
  /** @internal Off while a scene is edited. */
  enabled = true;
  /** @internal */
  sendsPointer = true;
  private readonly listeners = new Map<(control: string, value: number) => void, readonly string[]>();
  /** @internal */
  readonly gamepads = new Gamepads();
  /** Each device's controls that are down, and whose bindings got them, if any did. */
  private readonly down = new Map<string, Keymap | undefined>();
  /** Where the pointer is on the picture, from −0.5 to 0.5. */
  private onPicture?: { x: number; y: number };
  private sent = { x: NaN, y: NaN };

  /** @internal */
  constructor(private readonly host: ControlsHost) {
    const { stage, game, scope, signal } = host;
    super(game, 'controls', (event) => this.send(event));
    this.claims.push(
      (control) =>
        this.isHeard(control) && !Object.values(game.actions).flat().includes(control) && 'the camera or the pointer',
    );
    this.use(matchMedia('(pointer: coarse)').matches ? 'touch' : 'keyboard');
    watchKeyboard(stage.root, scope, this.set, signal);
    watchMouse(stage, this.set, this.point, (control) => this.isWanted(control), signal);
    watchTouch(stage, game.actions, this.set, this.point);
    stage.root.addEventListener('pointerdown', ({ pointerType }) =>
      this.use(pointerType === 'touch' ? 'touch' : 'keyboard'),
    );
    stage.root.addEventListener('contextmenu', (event) => {
      if (this.device === 'touch' || this.isWanted('MouseRight')) event.preventDefault();
    });
  }

  /** Tells the view itself of some controls, from 0 to 1, until the returned function is called. Unlike an action, that is in no log. */
  listen(controls: readonly string[], listener: (control: string, value: number) => void): () => void {
    this.listeners.set(listener, controls);
    return () => this.listeners.delete(listener);
  }

  /** @internal The controls that are down, less the one that is being pressed. */
  get held(): string[] {
    return [...this.down.keys()].map((key) => key.split(' ')[1]);
  }

  /** @internal Whether an action or the view has a use for a control. */
  isWanted(control: string): boolean {
    return this.bindings.isBound(control) || this.isHeard(control);
  }

  /** @internal Gamepads have no events, and the world moves under a resting pointer when the camera does. */
  frame(): void {
    const { scope, stage } = this.host;
    const isListening = scope === 'page' || stage.root.contains(focusedBeside(stage.root));
    this.gamepads.poll((control, value, pad) => this.set(control, isListening ? value : 0, pad));
    this.sendPointer();
  }

  /** @internal For a new run, which knows nothing of what is held. */
  reset(): void {
    this.bindings.releaseAll();
    this.sent = { x: NaN, y: NaN };
  }

  /** @internal A press happens where the pointer is now. With no `player`, it is the first's at this screen. */
  send(event: InputEvent): void {
    this.sendPointer();
    this.host.send(event);
  }

  /** @internal Whether the view listens to a control. */
  isHeard(control: string): boolean {
    return [...this.listeners.values()].some((own) => own.includes(control));
  }

  private use(device: Device): void {
    this.device = this.host.stage.root.dataset.device = device;
  }

  private readonly set = (control: string, value: number, pad?: Pad): boolean => {
    const key = `${pad?.index ?? ''} ${control}`;
    if (value === 0 ? !this.down.has(key) : !this.enabled) return false;
    if (!this.down.has(key)) {
      this.use(deviceOf(control));
      const owner = this.capture?.(control) ? undefined : this.route(control, pad);
      this.down.set(key, owner && !this.intercept?.(control) ? owner : undefined);
    }
    const owner = this.down.get(key);
    if (value === 0) this.down.delete(key);
    if (!owner) return value > 0;
    owner.bindings.set(control, value, key);
    for (const [listener, own] of this.listeners) if (own.includes(control)) listener(control, value);
    return owner.bindings.isBound(control) || this.isWanted(control);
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
    this.host.send({ type: 'pointer', x, y, ...this.pointing });
  }
}
