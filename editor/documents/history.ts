import { Listeners } from '../../engine/page/listeners.ts';

/** One undoable step. It has already been done when it is added. */
export interface Step {
  label: string;
  /** What it acts on. When that goes, so does the step. */
  owner: unknown;
  /** Steps of one gesture become one. Each must set the same things, as a drag's do. */
  gesture?: unknown;
  /** Whether there is nothing left for it to do. */
  isVoid?(): boolean;
  undo(): void;
  redo(): void;
}

/** Undo and redo for everything in the editor: scenes, tuning and the run alike. */
export class History {
  readonly onChange = new Listeners();
  private done: Step[] = [];
  private undone: Step[] = [];
  private isInGesture = false;

  get nextUndo(): Step | undefined {
    return this.done.at(-1);
  }

  get nextRedo(): Step | undefined {
    return this.undone.at(-1);
  }

  /** Whether a step of this gesture would join the last one. */
  continues(gesture: unknown): boolean {
    return this.isInGesture && gesture !== undefined && gesture === this.nextUndo?.gesture;
  }

  add(step: Step): void {
    this.done.push(this.continues(step.gesture) ? { ...step, undo: this.done.pop()!.undo } : step);
    this.isInGesture = true;
    this.undone = [];
    this.onChange.tell();
  }

  /** Ends a gesture, so that the next step is one of its own. */
  finish(): void {
    this.isInGesture = false;
  }

  /** Returns the step that it took back. */
  undo(): Step | undefined {
    return this.move(this.done, this.undone, 'undo');
  }

  redo(): Step | undefined {
    return this.move(this.undone, this.done, 'redo');
  }

  /** Drops the steps of these owners. The others do not depend on them. */
  forget(...owners: unknown[]): void {
    this.keep(({ owner }) => !owners.includes(owner));
  }

  forgetVoid(): void {
    this.keep((step) => !step.isVoid?.());
  }

  private keep(stays: (step: Step) => boolean): void {
    if (this.done.every(stays) && this.undone.every(stays)) return;
    [this.done, this.undone] = [this.done.filter(stays), this.undone.filter(stays)];
    this.finish();
    this.onChange.tell();
  }

  private move(from: Step[], to: Step[], way: 'undo' | 'redo'): Step | undefined {
    this.finish();
    const step = from.pop();
    if (!step) return undefined;
    to.push(step);
    step[way]();
    this.onChange.tell();
    return step;
  }
}
