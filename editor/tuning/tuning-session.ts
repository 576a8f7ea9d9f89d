import type { ConfigValue, ConfigValues } from '../../engine/config/values.ts';
import type { History } from '../history.ts';

/** What a session needs of a player. */
export interface Tunable {
  get(path: string): ConfigValue;
  set(path: string, value: ConfigValue): Promise<void>;
}

/** The live edits to a game's config, and which values differ from its files. */
export class TuningSession {
  constructor(
    private readonly game: Tunable,
    private readonly history: History,
    /** Each value as the game's files have it. */
    readonly saved: () => ConfigValues,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  value(path: string): ConfigValue {
    return this.game.get(path);
  }

  changes(): ConfigValues {
    const differing = Object.entries(this.saved()).filter(([path, saved]) => this.value(path) !== saved);
    return Object.fromEntries(differing.map(([path]) => [path, this.value(path)]));
  }

  set(path: string, value: ConfigValue, gesture?: unknown): void {
    const before = this.value(path);
    if (value === before) return;
    const apply = (next: ConfigValue) => () => void this.game.set(path, next).catch(this.onFailure);
    apply(value)();
    this.history.add({ label: `change ${path}`, undo: apply(before), redo: apply(value) }, gesture);
  }
}
