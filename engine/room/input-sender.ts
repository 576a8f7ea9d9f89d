import type { CommandEvent, InputEvent, PatchEvent, PointerEvent } from '../formats/events.ts';

/** The least milliseconds between two moves of the pointer. A press takes the pointer's latest place along. */
const POINTER_MS = 50;

type Sendable = InputEvent | CommandEvent | PatchEvent;

/** What the person at this screen does, on its way to the relay. */
export class InputSender {
  private isActing = false;
  private readonly held = new Map<string, number>();
  private pointer?: PointerEvent;
  private pointedAt = -Infinity;

  constructor(private readonly send: (event: Sendable) => void) {}

  /** When a move of the pointer should go, if one waits. */
  get dueAt(): number {
    return this.pointer && this.isActing ? this.pointedAt + POINTER_MS : Infinity;
  }

  add(event: Sendable, now: number): void {
    if (event.type === 'pointer') return void (this.pointer = event);
    if (event.type === 'action') for (const action of event.actions) this.held.set(action, event.value);
    if (!this.isActing) return;
    this.point(now);
    this.send(event);
  }

  point(now: number): void {
    if (!this.pointer) return;
    this.send(this.pointer);
    [this.pointer, this.pointedAt] = [undefined, now];
  }

  /** Nothing is sent while a player lacks the game, or it is mended. Afterwards, each action is sent as it then is. */
  setActing(isActing: boolean, now: number): void {
    this.isActing = isActing;
    for (const [action, value] of this.held) this.add({ type: 'action', actions: [action], value }, now);
  }
}
