import { roomIn } from '../../engine/protocol/room.ts';
import type { ConfigValue, ConfigValues } from '../../engine/config/values.ts';
import type { JsonObject } from '../../engine/formats/json-edit.ts';
import type { RunPort } from '../../engine/player/game-port.ts';
import type { TimedSnapshot } from '../../engine/protocol/snapshot.ts';
import type { History } from '../documents/history.ts';
import type { ProjectFile } from '../documents/project-file.ts';
import type { Notices } from '../session/notices.ts';
import type { Layers, TunedValues, ValueChange } from './tuned-values.ts';

/** A course of the run that the worker keeps, and what the documents said when it was left. */
interface Branch {
  name: string;
  /** Which run it is of. */
  run: object;
  told: Layers;
}

/** Changes to the past, from the first until they are kept or discarded. They are one undo step. */
interface Retune extends Branch {
  tick: number;
  changes: ValueChange[];
}

export interface TunerHost {
  /** Whether a scene is edited, so that no game runs. */
  isEditing(): boolean;
  refreshPreview(): void;
}

/**
 * The one way from the project's tuning to the run. A change of the documents patches the run, or retunes its past, and
 * nothing flows back. It also makes undo steps of what changes the run's course.
 */
export class Tuner {
  /** The values in the page's address. They hold for each run, and are never saved, until the person changes that value. */
  overrides: ConfigValues;
  private told: Layers;
  private retune?: Retune;
  /** Stands for the present run, as the owner of its undo steps. */
  private thisRun = {};
  private seen: Pick<TimedSnapshot['history'], 'run' | 'takeover'>;
  private retunes = 0;
  private isWriting = false;

  constructor(
    private readonly values: TunedValues,
    private readonly run: RunPort,
    private readonly history: History,
    private readonly notices: Notices,
    private readonly host: TunerHost,
  ) {
    this.overrides = run.visit.overrides;
    this.told = values.layers();
    this.seen = run.snapshot.history;
  }

  get isRetuning(): boolean {
    return this.retune !== undefined;
  }

  /** Edits a value. While the game stands in its past, or shows a retuned outcome, it is changed back then. */
  set(path: string, value: ConfigValue, gesture?: unknown): void {
    const { run, values, host } = this;
    const room = roomIn(run.snapshot);
    if (room && room.host !== run.snapshot.player)
      return this.notices.warn('In a room, only the host can tune the game.');
    const changes = values.valueAt(path) === value ? [] : [values.changeFor(path, value)];
    if (changes.length === 0 && run.get(path) === value) return;
    const { running, tick, history } = run.snapshot;
    const waits = !host.isEditing() && run.game.settings.get(path)!.restart;
    const from = host.isEditing() || running || waits ? undefined : tick < history.end ? tick : this.retune?.tick;
    if (from !== undefined) (this.retune ??= this.beginRetune()).tick = from;
    this.write(changes, 'to');
    this.told = values.layers();
    this.release(path);
    if (this.retune) this.retune.changes.push(...changes);
    else if (changes.length > 0) this.addStep(`change ${path}`, changes[0].file, changes, gesture);

    if (host.isEditing()) return host.refreshPreview();
    if (waits)
      this.notices.tell(`${path} waits for a restart${tick < history.end ? ', so the past stays as it was' : ''}.`);
    const { retune } = this;
    this.notices.attempt(() => {
      if (from !== undefined) return run.retune(retune!.name, from, path, value);
      return running && !waits ? run.set(path, value) : run.setAtPresent(path, value);
    });
  }

  /** Makes the tuning file's unsaved values a scene's own. */
  moveInto(scene: ProjectFile, tuning: ProjectFile): void {
    const { values } = this;
    const { base } = values.layers();
    const unsaved = values.unsavedIn(tuning);
    const changes = [...unsaved.map(({ path }) => values.changeIn(scene, path, base[path])), ...unsaved];
    if (changes.length === 0) return;
    if (this.retune) this.keepRetune();
    this.write(changes, 'to');
    this.follow();
    this.addStep('keep values in the scene', scene, changes);
    this.notices.tell(`Kept ${unsaved.map(({ path }) => path).join(', ')} in "${scene.name}".`);
  }

  /** Gives the run each value that the documents have changed since it was last told. */
  follow(): void {
    if (this.isWriting) return;
    const before = this.told;
    this.told = this.values.layers();
    this.patchFrom(before);
  }

  /** A file was read anew. No undo may then take back what the disk changed. */
  followReplacement(file: ProjectFile, before: JsonObject): void {
    this.values.noteReplacement(file, before);
    this.history.forgetVoid();
  }

  /** A run starts from the documents as they are. */
  noteStart(): void {
    this.told = this.values.layers();
    this.leaveRun();
  }

  keepRetune(): void {
    this.retune = undefined;
    this.notices.attempt(() => this.run.keepRetune());
  }

  /** Brings back the run and the values as they were, and leaves nothing to undo or redo. */
  discardRetune(): void {
    const { retune } = this;
    if (!retune) return;
    this.history.forget(retune);
    this.swap(retune, retune.changes, 'from');
  }

  followSnapshot({ history }: TimedSnapshot): void {
    const { seen } = this;
    const { run, takeover } = (this.seen = history);
    if (run !== seen.run) this.leaveRun();
    // During a retune, Discard brings back all that a takeover drops.
    if (!takeover || (run === seen.run && takeover.branch === seen.takeover?.branch) || this.retune) return;
    const branch = { name: takeover.branch, run: this.thisRun, told: this.told };
    const swap = () => this.swap(branch, [], 'to');
    const tick = takeover.tick.toLocaleString('en-US');
    this.history.add({ label: `drop the future after tick ${tick}`, owner: this.thisRun, undo: swap, redo: swap });
    this.notices.tell(`Your input dropped the future after tick ${tick}. Undo brings it back.`);
  }

  private beginRetune(): Retune {
    const retune = { name: `retune ${++this.retunes}`, run: this.thisRun, told: this.told, tick: 0, changes: [] };
    const swap = (side: 'from' | 'to') => () => this.swap(retune, retune.changes, side);
    this.history.add({ label: 'retune the past', owner: retune, undo: swap('from'), redo: swap('to') });
    return retune;
  }

  /** A retune that was pending keeps its values: they are in the documents. */
  private leaveRun(): void {
    this.history.forget(this.thisRun);
    if (this.retune?.changes.length) this.notices.tell('The retuned values stay. Undo takes them back.');
    [this.thisRun, this.retune] = [{}, undefined];
  }

  private addStep(label: string, owner: ProjectFile, changes: ValueChange[], gesture?: unknown): void {
    const move = (side: 'from' | 'to') => () => (this.write(changes, side), this.follow());
    const isVoid = () => changes.every((change) => this.values.isVoid(change));
    this.history.add({ label, owner, gesture, isVoid, undo: move('from'), redo: move('to') });
  }

  /** Exchanges the run with a branch, and writes the values that go with that. Of a run that has ended, only the values change. */
  private swap(branch: Branch, changes: ValueChange[], side: 'from' | 'to'): void {
    const left = this.told;
    this.retune = undefined;
    this.write(changes, side);
    if (branch.run === this.thisRun) {
      [this.told, branch.told] = [branch.told, left];
      this.notices.attempt(async () => (await this.run.swap(branch.name)) || this.patchFrom(left));
    }
    this.follow();
  }

  private patchFrom(before: Layers): void {
    const { base, scene, own } = this.told;
    const old = { ...before.base, ...(before.scene === scene ? before.own : own) };
    const changed = Object.entries({ ...base, ...own }).filter(([path, value]) => old[path] !== value);
    for (const [path] of changed) this.release(path);
    if (!this.host.isEditing())
      for (const [path, value] of changed) this.notices.attempt(() => this.run.setAtPresent(path, value));
    else if (changed.length > 0) this.host.refreshPreview();
  }

  private release(path: string): void {
    const { [path]: _, ...others } = this.overrides;
    this.overrides = others;
  }

  private write(changes: ValueChange[], side: 'from' | 'to'): void {
    this.isWriting = true;
    try {
      this.values.write(changes, side);
    } finally {
      this.isWriting = false;
    }
  }
}
