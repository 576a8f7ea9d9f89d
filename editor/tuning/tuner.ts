import { roomIn } from '../../engine/protocol/room.ts';
import type { ConfigValue, ConfigValues } from '../../engine/config/values.ts';
import type { JsonObject } from '../../engine/formats/json-edit.ts';
import type { RunPort } from '../../engine/player/game-port.ts';
import type { TimedSnapshot } from '../../engine/protocol/snapshot.ts';
import type { History } from '../documents/history.ts';
import type { ProjectFile } from '../documents/project-file.ts';
import type { Notices } from '../session/notices.ts';
import type { TunedValues, ValueChange } from './tuned-values.ts';
import { type Override, type Overrides, valueIn } from '../../engine/config/overrides.ts';
import { isSame } from '../documents/json-values.ts';

/** A course of the run that the worker keeps, and what the documents said when it was left. */
interface Branch {
  name: string;
  /** Which run it is of. */
  run: object;
  told: Overrides;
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
  private told: Overrides;
  private retune?: Retune;
  /** Stands for the present run, as the owner of its undo steps. */
  private thisRun = {};
  private seen: Pick<TimedSnapshot['history'], 'run' | 'takeover'>;
  private retunes = 0;
  private branches = 0;
  private isWriting = false;

  constructor(
    private readonly values: TunedValues,
    private readonly run: RunPort,
    private readonly history: History,
    private readonly notices: Notices,
    private readonly host: TunerHost,
  ) {
    this.overrides = run.visit.overrides;
    this.told = values.everywhere();
    this.seen = run.snapshot.history;
  }

  get isRetuning(): boolean {
    return this.retune !== undefined;
  }

  /** Edits a value. While the game is in its past, or stands at a retuned outcome, it is changed back then. */
  set(path: string, value: ConfigValue, gesture?: unknown): void {
    const { run, values, host } = this;
    const room = roomIn(run.snapshot);
    if (room && room.host !== run.snapshot.player)
      return this.notices.warn('In a room, only the host can tune the game.');
    const changes = values.valueAt(path) === value ? [] : [values.changeFor(path, value)];
    if (changes.length === 0 && run.get(path) === value) return;
    const { running, tick, history } = run.snapshot;
    const waits = !host.isEditing() && run.game.settings.get(path)!.restart;
    const atPresent = running ? undefined : this.retune?.tick;
    const from = host.isEditing() || waits ? undefined : tick < history.end ? tick : atPresent;
    if (from !== undefined) (this.retune ??= this.beginRetune()).tick = from;
    this.write(changes, 'to');
    this.told = values.everywhere();
    this.release(path);
    if (this.retune) this.retune.changes.push(...changes);
    else if (changes.length > 0) this.addStep(`change ${path}`, changes[0].file, changes, gesture);

    if (host.isEditing()) return host.refreshPreview();
    if (waits)
      this.notices.tell(`${path} waits for a restart${tick < history.end ? ', so the past stays as it was' : ''}.`);
    const [{ retune }, override] = [this, this.overrideOf(path)];
    this.notices.attempt(() =>
      from === undefined ? run.setAtPresent(path, override) : run.retune(retune!.name, from, path, override),
    );
  }

  /** What the run would be given if a value were set to this. */
  overrideFor(path: string, value: ConfigValue): Override {
    const override = this.overrideOf(path);
    if (typeof override !== 'object') return value;
    const isOwn = Object.hasOwn(this.values.own(), path);
    return isOwn
      ? { ...override, scenes: { ...override.scenes, [this.run.config.scene]: value } }
      : { ...override, value };
  }

  /** Makes an undo step of a change to the run, which the worker is to keep under the name that this returns. */
  branchFor(label: string, gesture?: unknown): string {
    if (!this.history.continues(gesture)) this.addBranchStep(label, `edit ${++this.branches}`, gesture);
    return `edit ${this.branches}`;
  }

  /** Makes the tuning file's unsaved values a scene's own. */
  moveInto(scene: ProjectFile, tuning: ProjectFile): void {
    const { values } = this;
    const base = values.base();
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
    this.told = this.values.everywhere();
    this.patchFrom(before);
  }

  /** A file was read anew. No undo may then take back what the disk changed. */
  followReplacement(file: ProjectFile, before: JsonObject): void {
    this.values.noteReplacement(file, before);
    this.history.forgetVoid();
  }

  /** A run starts from the documents as they are. */
  noteStart(): void {
    this.told = this.values.everywhere();
    this.leaveRun();
  }

  keepRetune(): void {
    this.retune = undefined;
    this.notices.attempt(() => this.run.keepRetune());
  }

  /** Brings back the run and the values as they were, as one more step. */
  discardRetune(): void {
    const { retune } = this;
    if (!retune) return;
    const swap = (side: 'from' | 'to') => () => this.swap(retune, retune.changes, side);
    swap('from')();
    this.history.add({ label: 'discard the retuned run', owner: retune, undo: swap('to'), redo: swap('from') });
  }

  followSnapshot({ history }: TimedSnapshot): void {
    const { seen } = this;
    const { run, takeover } = (this.seen = history);
    if (run !== seen.run) this.leaveRun();
    // During a retune, Discard brings back all that a takeover drops.
    if (!takeover || (run === seen.run && takeover.branch === seen.takeover?.branch) || this.retune) return;
    const tick = takeover.tick.toLocaleString('en-US');
    this.addBranchStep(`drop the future after tick ${tick}`, takeover.branch);
    this.notices.tell(`Your input dropped the future after tick ${tick}. Undo brings it back.`);
  }

  private addBranchStep(label: string, name: string, gesture?: unknown): void {
    const branch = { name, run: this.thisRun, told: this.told };
    const swap = () => this.swap(branch, [], 'to');
    this.history.add({ label, owner: this.thisRun, gesture, undo: swap, redo: swap });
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

  /** A change that only bears on other scenes leaves alone what the address or a script has set. */
  private patchFrom(before: Overrides): void {
    const { told, run, host } = this;
    const scene = this.values.scene();
    const changed = Object.keys(told).filter((path) => !isSame(before[path], told[path]));
    const acting = changed.filter((path) => valueIn(before[path] ?? NaN, scene) !== valueIn(told[path], scene));
    for (const path of acting) this.release(path);
    if (host.isEditing()) return acting.length > 0 ? host.refreshPreview() : undefined;
    for (const path of changed)
      if (acting.includes(path) || run.get(path) === valueIn(told[path], scene))
        this.notices.attempt(() => run.setAtPresent(path, this.overrideOf(path)));
  }

  /** The run may know its scene by another name, as after Save as. */
  private overrideOf(path: string): Override {
    const [override, name] = [this.told[path], this.run.config.scene];
    const value = this.values.valueAt(path);
    return typeof override === 'object' && valueIn(override, name) !== value
      ? { ...override, scenes: { ...override.scenes, [name]: value } }
      : override;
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
