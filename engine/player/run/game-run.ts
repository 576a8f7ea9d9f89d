import type { GameFiles } from '../../assets/game-files.ts';
import { InputError, lookUp, quote } from '../../config/input-error.ts';
import { checkOverride, type Override, valueIn } from '../../config/overrides.ts';
import type { ConfigValue, ConfigValues } from '../../config/values.ts';
import type { ChangeEvent, EditEvent, TickEvent } from '../../formats/events.ts';
import { recordingFormatOf, type SourceFile } from '../../formats/source-file.ts';
import { Listeners } from '../../page/listeners.ts';
import type { Probe } from '../../protocol/probes.ts';
import type { GameDescription } from '../../protocol/service.ts';
import type { RunPort, TrialWorker, Visit } from '../game-port.ts';
import type { SnapshotFeed } from './snapshot-feed.ts';
import type { Call } from './worker-link.ts';

/** The megabytes that history may take, unless a game says otherwise. */
const HISTORY_BUDGET = 256;

/** The main thread's side of the game in its worker. It needs no page. */
export class GameRun implements RunPort {
  /** For a saved game, it tells the text. */
  readonly onOpened = new Listeners<[saved?: string]>();
  readonly onReloaded = new Listeners();
  /** A run begins that knows nothing of what is held. */
  readonly onRestart = new Listeners();
  /** A replay was opened, with what of it the game can no longer take. */
  readonly onReplay = new Listeners<[name: string, problems: string[]]>();
  editedFiles?: () => GameFiles;
  /** Adds what the page keeps in a saved game to its text. */
  finishSave?: (saved: string) => string;
  /** Values that were set and are not yet in a snapshot. */
  private readonly unconfirmed = new Map<string, { value: ConfigValue }>();

  constructor(
    readonly call: Call,
    private readonly feed: SnapshotFeed,
    readonly game: GameDescription,
    public files: Readonly<GameFiles>,
    readonly visit: Visit,
    readonly launchWorker: () => TrialWorker,
  ) {
    this.noteFiles(files);
    feed.onShown.add(
      ({ journal: { run } }) => run && Object.assign(game, { scene: run.start.scene, seed: run.start.seed }),
    );
  }

  get snapshot() {
    return this.feed.snapshot;
  }

  get config() {
    return this.feed.config;
  }

  get onSnapshot() {
    return this.feed.onShown;
  }

  get(path: string): ConfigValue {
    lookUp('config path', path, this.game.settings);
    return this.unconfirmed.get(path)?.value ?? this.config.values[path];
  }

  changes(first: number, last: number) {
    const { log } = this.feed.journal;
    const changes = [];
    for (let index = log.indexOf(first); (log.tickAt(index) ?? Infinity) <= last; index++)
      if (log.isChange(index)) changes.push(log.at(index) as ChangeEvent & { tick: number });
    return changes;
  }

  noteScene(name: string, file?: SourceFile): void {
    const scenes = new Map(this.files.scenes);
    if (file) scenes.set(name, file);
    else scenes.delete(name);
    this.noteFiles({ scenes });
  }

  noteTuning(tuning: SourceFile): void {
    this.noteFiles({ tuning });
  }

  noteFiles(changed: Partial<GameFiles>): void {
    this.files = { ...this.files, ...changed };
    this.game.scenes = [...this.files.scenes.keys()].sort();
  }

  /** Takes up a new worker's game. Others hold the description's parts, so they change in place. */
  adopt({ view, vocabulary, scenes: _, ...rest }: GameDescription): void {
    Object.assign(this.game, rest);
    Object.assign(this.game.view, view);
    Object.assign(this.game.vocabulary, vocabulary);
    this.onReloaded.tell();
  }

  /** A worker that is gone is reported once, by `Recovery`. */
  queue(...events: TickEvent[]): void {
    this.call('queue', events).catch(() => {});
  }

  pause() {
    return this.showing(this.call('setPaused', true));
  }

  resume() {
    return this.showing(this.call('setPaused', false));
  }

  async step(ticks = 1) {
    if (!Number.isSafeInteger(ticks) || ticks < 0)
      throw new InputError(`step takes a whole number of ticks, not ${quote(ticks)}.`);
    await this.showing(this.call('step', ticks));
  }

  seek(tick: number) {
    return this.showing(this.call('seek', tick));
  }

  async setTimeScale(scale: number) {
    if (!(scale >= 0.01 && scale <= 100))
      throw new InputError(`the time scale must be from 0.01 to 100, not ${quote(scale)}.`);
    await this.call('setTimeScale', scale);
  }

  async keepHistory(megabytes = HISTORY_BUDGET) {
    if (!(megabytes >= 0)) throw new InputError(`the history's budget must be 0 MB or more, not ${quote(megabytes)}.`);
    await this.call('keepHistory', megabytes * 1e6);
  }

  /** With a `state`, it is a new game from there, with another seed. */
  restart(state?: string) {
    this.onRestart.tell();
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    return this.showing(
      state ? this.call('newGame', this.editedFiles?.() ?? this.files, state, seed) : this.call('restart'),
    );
  }

  play(files: GameFiles, scene: string, overrides: ConfigValues) {
    this.onRestart.tell();
    return this.showing(this.call('play', files, scene, overrides));
  }

  set(path: string, value: unknown) {
    return this.setBy(path, value, (checked) => this.call('patch', path, checked));
  }

  setAtPresent(path: string, value: Override) {
    const send = () => this.call('patchPresent', path, value);
    return this.snapshot.tick < this.snapshot.history.end ? this.showing(send()) : this.setBy(path, value, send);
  }

  retune(branch: string, tick: number, path: string, value: Override) {
    return this.setBy(path, value, (checked) => this.call('retune', branch, tick, path, checked));
  }

  keepRetune() {
    return this.showing(this.call('keepRetune'));
  }

  async swap(branch: string) {
    const revision = await this.call('swap', branch);
    if (revision !== undefined) await this.shown(revision);
    return revision !== undefined;
  }

  entities(kind: string) {
    return this.call('entities', kind);
  }

  hash() {
    return this.call('hash');
  }

  replay() {
    return this.call('replay');
  }

  save() {
    return this.call('save').then(this.finishSave);
  }

  async openReplay(file: SourceFile) {
    const { revision, problems } = await this.call('openReplay', this.files, file);
    await this.shown(revision);
    this.onReplay.tell(file.path, problems);
    this.onOpened.tell();
  }

  async load(file: SourceFile) {
    const revision = await this.call('load', this.files, file);
    this.onRestart.tell();
    await this.shown(revision);
    this.onOpened.tell(file.text);
  }

  async openRecording(file: SourceFile) {
    await (recordingFormatOf(file.text) === 'save' ? this.load(file) : this.openReplay(file));
    if (!this.snapshot.history.verdict) await this.resume();
  }

  async prepareEditing() {
    await Promise.all([this.call('prepareEditing'), this.keepHistory(this.snapshot.history.budget / 1e6 || undefined)]);
  }

  async edit(event: EditEvent, branch?: string) {
    const { handle, revision } = await this.call('edit', event, branch);
    await this.shown(revision);
    return handle;
  }

  async measure(tick: number) {
    const { timings, revision } = await this.call('measure', tick);
    await this.shown(revision);
    return timings;
  }

  async findChange(probe: Probe, tick: number) {
    const { finding, revision } = await this.call('findChange', probe, tick);
    await this.shown(revision);
    return finding;
  }

  shown(revision: number) {
    return this.feed.shown(revision);
  }

  private async showing(revision: Promise<number>): Promise<void> {
    await this.shown(await revision);
  }

  private async setBy(path: string, value: unknown, send: (value: Override) => Promise<number>): Promise<void> {
    const checked = checkOverride(this.game.settings, path, value);
    const patch = { value: valueIn(checked, this.config.scene) };
    this.unconfirmed.set(path, patch);
    try {
      await this.showing(send(checked));
    } finally {
      if (this.unconfirmed.get(path) === patch) this.unconfirmed.delete(path);
    }
  }
}
