/** One undoable step. It has already been done when it is added. */
export interface Step {
  label: string;
  undo(): void;
  redo(): void;
}

/** Undo and redo for everything in the editor: the scene and the tuning alike. */
export class History {
  onChange = () => {};
  private readonly done: Step[] = [];
  private readonly undone: Step[] = [];
  private gesture?: unknown;

  get nextUndo(): Step | undefined {
    return this.done.at(-1);
  }

  get nextRedo(): Step | undefined {
    return this.undone.at(-1);
  }

  /** Steps that name the same `gesture` become one, until `finish`. Each must set the same things, as a drag's do. */
  add(step: Step, gesture?: unknown): void {
    const first = gesture !== undefined && gesture === this.gesture ? this.done.pop() : undefined;
    this.done.push({ ...step, undo: (first ?? step).undo });
    this.gesture = gesture;
    this.undone.length = 0;
    this.onChange();
  }

  finish(): void {
    this.gesture = undefined;
  }

  undo(): void {
    this.move(this.done, this.undone, 'undo');
  }

  redo(): void {
    this.move(this.undone, this.done, 'redo');
  }

  clear(): void {
    this.done.length = this.undone.length = 0;
    this.finish();
    this.onChange();
  }

  private move(from: Step[], to: Step[], way: 'undo' | 'redo'): void {
    this.finish();
    const step = from.pop();
    if (!step) return;
    to.push(step);
    step[way]();
    this.onChange();
  }
}
