import type { ConfigValue, ConfigValues } from '../engine/config/values.ts';

/** What a session needs of a player. */
export interface Tunable {
  get(path: string): ConfigValue;
  set(path: string, value: ConfigValue): Promise<void>;
}

interface Change {
  path: string;
  before: ConfigValue;
  after: ConfigValue;
}

/** The edits to a running game's config: which values differ from the files, and undo and redo, one step a gesture. */
export class TuningSession {
  private readonly undone: Change[] = [];
  private readonly done: Change[] = [];
  private gesture?: Change;

  constructor(
    private readonly game: Tunable,
    /** Each value as the game's files have it. */
    public saved: ConfigValues,
    private readonly onChange: () => void,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  get canUndo(): boolean {
    return this.done.length > 0;
  }

  get canRedo(): boolean {
    return this.undone.length > 0;
  }

  value(path: string): ConfigValue {
    return this.game.get(path);
  }

  isChanged(path: string): boolean {
    return this.value(path) !== this.saved[path];
  }

  changes(): ConfigValues {
    const paths = Object.keys(this.saved).filter((path) => this.isChanged(path));
    return Object.fromEntries(paths.map((path) => [path, this.value(path)]));
  }

  /** One move of a drag. It acts at once, and becomes a step with `finish`. */
  drag(path: string, value: ConfigValue): void {
    if (this.gesture?.path !== path) this.finish();
    this.gesture = { path, before: this.gesture?.before ?? this.value(path), after: value };
    this.apply(path, value);
  }

  finish(): void {
    const { gesture } = this;
    this.gesture = undefined;
    if (!gesture || gesture.before === gesture.after) return;
    this.done.push(gesture);
    this.undone.length = 0;
    this.onChange();
  }

  commit(path: string, value: ConfigValue): void {
    this.finish();
    this.drag(path, value);
    this.finish();
  }

  undo(): void {
    this.step(this.done, this.undone, 'before');
  }

  redo(): void {
    this.step(this.undone, this.done, 'after');
  }

  private step(from: Change[], to: Change[], side: 'before' | 'after'): void {
    this.finish();
    const change = from.pop();
    if (!change) return;
    to.push(change);
    this.apply(change.path, change[side]);
  }

  private apply(path: string, value: ConfigValue): void {
    this.game.set(path, value).catch(this.onFailure);
    this.onChange();
  }
}
