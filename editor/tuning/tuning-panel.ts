import type { Settings } from '../../engine/config/schema.ts';
import type { ConfigValues } from '../../engine/config/values.ts';
import { element } from '../../engine/player/element.ts';
import { button } from '../ui/buttons.ts';
import { PropertySheet, type SheetHost } from '../ui/property-sheet.ts';
import { addSettings } from '../ui/setting-properties.ts';
import type { TuningSession } from './tuning-session.ts';

/** Every setting of a game in folders, under a search box. Changes act on the running game. */
export class TuningPanel {
  readonly root: HTMLElement;
  private readonly sheet: PropertySheet;
  private readonly keep: HTMLButtonElement;
  private saved: ConfigValues = {};

  constructor(
    settings: Settings,
    private readonly session: TuningSession,
    host: SheetHost,
    keepInScene: (values: ConfigValues) => void,
  ) {
    this.sheet = new PropertySheet(host, 'path');
    addSettings(this.sheet, settings, [], (path) => ({
      read: () => session.value(path),
      write: (value, gesture) => session.set(path, value, gesture),
      isChanged: () => session.value(path) !== this.saved[path],
      reset: () => session.set(path, this.saved[path]),
      resetLabel: () => `Reset ${path} to ${this.saved[path]}`,
    }));
    const search = element('input', { type: 'search', placeholder: 'Search values', 'aria-label': 'Search values' });
    search.addEventListener('input', () => this.sheet.filter(search.value));
    search.addEventListener(
      'keydown',
      ({ key }) => (key === 'Enter' || (key === 'Escape' && !search.value)) && host.returnFocus(),
    );
    this.keep = button(
      'Keep',
      () => keepInScene(session.changes()),
      'Write the changed values into this scene, as its own',
    );
    this.root = element(
      'section',
      { class: 'ef-pane' },
      element('div', { class: 'ef-strip' }, search, this.keep),
      this.sheet.root,
    );
  }

  refresh(): void {
    this.saved = this.session.saved();
    this.keep.disabled = Object.keys(this.session.changes()).length === 0;
    this.sheet.refresh();
  }
}
