import { valueIn } from '../../engine/config/overrides.ts';
import type { ConfigValues } from '../../engine/config/values.ts';
import { element } from '../../engine/page/element.ts';
import { isTriable } from '../plots/trial-dialog.ts';
import type { Session } from '../session/session.ts';
import { button } from '../ui/buttons.ts';
import { PropertySheet, type SheetHost } from '../ui/property-sheet.ts';
import type { Note } from '../ui/property.ts';
import { addSettings } from '../ui/setting-properties.ts';

/** Every setting of a game in folders, under a search box. It shows the project's values, and the run's where those differ. */
export class TuningPanel {
  readonly root: HTMLElement;
  private readonly sheet: PropertySheet;
  private readonly keep: HTMLButtonElement;
  private saved: ConfigValues = {};

  constructor(
    private readonly session: Session,
    host: SheetHost,
    tryRange: (path: string) => void,
  ) {
    const { tuner, values, project, run, notices } = session;
    this.sheet = new PropertySheet(host, 'path');
    addSettings(this.sheet, run.game.settings, [], (path) => ({
      read: () => values.valueAt(path),
      write: (value, gesture) => tuner.set(path, value, gesture),
      isChanged: () => values.valueAt(path) !== this.saved[path],
      reset: () => tuner.set(path, this.saved[path]),
      resetLabel: () => `Reset ${path} to ${this.saved[path]}`,
      note: () => this.noteOn(path) ?? this.sceneNoteOn(path),
      menu: isTriable(run.game.settings.get(path)!) ? [{ label: 'Try a range…', run: () => tryRange(path) }] : [],
    }));
    const search = element('input', { type: 'search', placeholder: 'Search values', 'aria-label': 'Search values' });
    search.addEventListener('input', () => this.sheet.filter(search.value));
    search.addEventListener(
      'keydown',
      ({ key }) => (key === 'Enter' || (key === 'Escape' && !search.value)) && host.returnFocus(),
    );
    const keep = () => notices.attempt(() => tuner.moveInto(project.scene(session.runningScene), project.tuning));
    this.keep = button(
      'For this scene only',
      keep,
      'Move the unsaved values out of tuning.json, and into this scene as its own',
    );
    this.root = element(
      'section',
      { class: 'ef-pane' },
      element('div', { class: 'ef-strip' }, search, this.keep),
      this.sheet.root,
    );
  }

  refresh(): void {
    const { values, project } = this.session;
    this.saved = values.saved();
    this.keep.disabled = values.unsavedIn(project.tuning).length === 0;
    this.sheet.refresh();
  }

  private sceneNoteOn(path: string): Note | undefined {
    const { values, runningScene } = this.session;
    return Object.hasOwn(values.own(), path)
      ? { text: `"${runningScene}" overrides the tuning's ${values.base()[path]}.` }
      : undefined;
  }

  private noteOn(path: string): Note | undefined {
    const { run, tuner, values, isEditing } = this.session;
    const own = values.valueAt(path);
    const inRun = isEditing ? (tuner.overrides[path] ?? own) : run.get(path);
    const acting = run.config.acting[path];
    if (inRun === own)
      return !isEditing && run.game.settings.get(path)?.restart && acting !== own
        ? { text: `It waits for a restart. Until then: ${acting}` }
        : undefined;
    const { tick, history } = run.snapshot;
    if (tick < history.end && valueIn(history.tuned[path] ?? NaN, run.config.scene) === own)
      return { text: `At this tick: ${inRun}` };
    const actions = [
      { label: 'Take', hint: `Make ${inRun} the project's value`, run: () => tuner.set(path, inRun) },
      { label: 'Apply', hint: `Give this run the project's ${own}`, run: () => tuner.set(path, own) },
    ];
    return { text: `This run has ${inRun}`, actions };
  }
}
