import type { InputEvent } from '../formats/log.ts';
import type { GameDescription } from '../protocol/service.ts';
import { Bindings } from '../protocol/bindings.ts';
import { watchKeyboard, type KeyScope } from './keyboard.ts';
import { watchMouse } from './mouse.ts';
import type { Viewpoint } from './viewpoint.ts';

/** Turns a person's devices into a game's input: named actions, and the pointer in world pixels. */
export class Controls {
  private readonly bindings: Bindings;
  /** Where the pointer is on the picture, from −0.5 to 0.5. */
  private onPicture?: { x: number; y: number };
  private sent = { x: NaN, y: NaN };

  constructor(
    box: HTMLElement,
    game: GameDescription,
    private readonly viewpoint: Viewpoint,
    private readonly send: (event: InputEvent) => void,
    scope: KeyScope = 'focus',
    signal: AbortSignal,
  ) {
    this.bindings = new Bindings(game.actions, (event) => {
      this.sendPointer(); // a press happens where the pointer is now
      send(event);
    });
    const moved = (clientX: number, clientY: number) => {
      const { left, top, width, height } = box.getBoundingClientRect();
      if (width === 0 || height === 0) return;
      this.onPicture = { x: (clientX - left) / width - 0.5, y: (clientY - top) / height - 0.5 };
      this.sendPointer();
    };
    watchKeyboard(box, scope, this.bindings, signal);
    watchMouse(box, this.bindings, moved, signal);
  }

  /** The world moves under a resting pointer when the camera does. */
  frame(): void {
    this.sendPointer();
  }

  /** For a new run, which knows nothing of what is held. */
  reset(): void {
    this.bindings.releaseAll();
    this.sent = { x: NaN, y: NaN };
  }

  private sendPointer(): void {
    if (!this.onPicture) return;
    const { sight } = this.viewpoint;
    const hundredths = (value: number) => Math.round(value * 100) / 100;
    const x = hundredths(sight.x + this.onPicture.x * sight.width);
    const y = hundredths(sight.y + this.onPicture.y * sight.height);
    if (x === this.sent.x && y === this.sent.y) return;
    this.sent = { x, y };
    this.send({ type: 'pointer', x, y });
  }
}
