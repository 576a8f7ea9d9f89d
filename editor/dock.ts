import { element } from '../engine/player/element.ts';
import type { FrameReport, Player } from '../engine/player/index.ts';
import type { Tuning } from '../engine/protocol/snapshot.ts';
import { Readout } from './readout.ts';
import { canSave, download, saveToDisk, sortByFile, type FileChange } from './save.ts';
import { Toolbar } from './toolbar.ts';
import { TuningPanel } from './tuning-panel.ts';
import { TuningSession } from './tuning-session.ts';
import './dock.css';

/** The editor's panel beside the game: toolbar, readout and tuning. */
export class Dock {
  readonly root: HTMLElement;
  private readonly session: TuningSession;
  private readonly panel: TuningPanel;
  private readonly toolbar: Toolbar;
  private readonly readout: Readout;
  private readonly notice = element('p', { class: 'ef-notice' });
  private readonly stopWatching: () => void;
  /** What was saved to each file since the game read it. */
  private readonly savedSince = new Map<string, FileChange['values']>();
  private tuning: Tuning;

  constructor(private readonly player: Player) {
    const report = (error: unknown) => this.tell((error as Error).message, 'alert');
    const attempt = (work: Promise<void>) => void work.catch(report);
    this.tuning = player.shown.tuning;
    const session = (this.session = new TuningSession(player, this.tuning.saved, () => this.refresh(), report));
    const commands = {
      togglePause: () => attempt(player.shown.snapshot.running ? player.pause() : player.resume()),
      step: () => attempt(player.step()),
      restart: () => attempt(player.restart()),
      setTimeScale: (scale: number) => attempt(player.setTimeScale(scale)),
      undo: () => session.undo(),
      redo: () => session.redo(),
      save: () => void this.save(),
    };
    this.toolbar = new Toolbar(commands, player.game.seed, canSave() ? 'Save' : 'Download');
    this.readout = new Readout(player);
    this.panel = new TuningPanel(player.game.settings, session, () => player.focus());
    const parts = [this.toolbar.root, this.notice, this.readout.root, this.panel.root];
    this.root = element('aside', { class: 'ef-dock', 'aria-label': 'Editor' }, ...parts);
    this.returnFocusAfterClicks();
    this.stopWatching = player.onFrame((frame) => this.frame(frame));
    this.refresh();
  }

  /** Handles Ctrl+S, undo and redo. Undo is left to a field that is being typed in. */
  shortcut(event: KeyboardEvent): void {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    const key = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : event.code.replace('Key', '').toLowerCase();
    const isTypedIn = event.target instanceof Element && event.target.matches('[data-edited], [type=search]');
    if (key === 's') {
      if (isTypedIn) this.player.focus(); // which commits the field
      void this.save();
    } else if (key === 'z' && !isTypedIn && !event.shiftKey) this.session.undo();
    else if ((key === 'z' || key === 'y') && !isTypedIn) this.session.redo();
    else return;
    event.preventDefault();
  }

  dispose(): void {
    this.stopWatching();
    this.panel.dispose();
    this.root.remove();
  }

  /** A button or switch that kept the focus would take the game's Space. One reached by keyboard keeps it. */
  private returnFocusAfterClicks(): void {
    let byPointer = false;
    this.root.addEventListener('pointerdown', () => (byPointer = true), true);
    this.root.addEventListener('keydown', () => (byPointer = false), true);
    for (const [type, keepsFocus] of [
      ['click', 'select, option, input:not([type=checkbox])'],
      ['change', 'input:is([type=text], [type=search])'],
    ]) {
      this.root.addEventListener(
        type,
        ({ target }) => byPointer && !(target as Element).matches(keepsFocus) && this.player.focus(),
      );
    }
  }

  private frame(report: FrameReport): void {
    if (!this.root.hidden) this.readout.frame(report);
    this.toolbar.showRunning(report.snapshot.running);
    if (report.tuning === this.tuning) return;
    this.tuning = report.tuning;
    this.refresh();
  }

  private refresh(): void {
    const { session, tuning, player } = this;
    const files = sortByFile(tuning.saved, tuning, player.files);
    const savedNow = files.map(({ file, values }) =>
      Object.keys(values).map((path) => [path, this.savedSince.get(file.path)?.[path] ?? values[path]]),
    );
    session.saved = Object.fromEntries(savedNow.flat());
    this.panel.refresh();
    this.toolbar.showEdits(session, Object.keys(session.changes()).length);
  }

  private async save(): Promise<void> {
    const changes = sortByFile(this.session.changes(), this.tuning, this.player.files);
    const names = changes.map(({ file }) => file.path).join(' and ');
    if (changes.length === 0) return this.tell('Nothing has changed.');
    if (!canSave()) {
      changes.forEach(download);
      return this.tell(`Downloaded ${names}. Put ${changes.length > 1 ? 'them' : 'it'} in the game's folder.`);
    }
    try {
      for (const change of changes) {
        await saveToDisk(change);
        this.savedSince.set(change.file.path, this.withEarlierSaves(change).values);
      }
      this.tell(`Saved ${names}.`);
    } catch (error) {
      const instead = element('button', { type: 'button' }, 'Download instead');
      instead.addEventListener('click', () => changes.forEach((change) => download(this.withEarlierSaves(change))));
      this.tell(`Not saved. ${(error as Error).message} Your changes are still here. `, 'alert', instead);
    }
    this.refresh();
  }

  private withEarlierSaves({ file, values }: FileChange): FileChange {
    return { file, values: { ...this.savedSince.get(file.path), ...values } };
  }

  private tell(message: string, role = 'status', ...extras: Node[]): void {
    this.notice.role = role;
    this.notice.replaceChildren(message, ...extras);
  }
}
