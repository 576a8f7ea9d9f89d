import { GUI } from 'lil-gui';
import type { Settings } from '../engine/config/schema.ts';
import { element, setText } from '../engine/player/element.ts';
import { SettingRow, toWords } from './setting-row.ts';
import type { TuningSession } from './tuning-session.ts';

const HINT = 'Point at a value to see what it does.';

/** Every setting of a game in lil-gui folders, under a search box and over a line of help. */
export class TuningPanel {
  readonly root: HTMLElement;
  private readonly gui: GUI;
  private readonly rows: SettingRow[];
  private readonly noMatch = element('p', { class: 'ef-empty', hidden: '' }, 'No value matches.');

  constructor(settings: Settings, session: TuningSession, returnFocus: () => void) {
    const search = element('input', {
      type: 'search',
      class: 'ef-search',
      placeholder: 'Search values',
      'aria-label': 'Search values',
    });
    const list = element('div', { class: 'ef-settings' }, this.noMatch);
    const help = element('p', { class: 'ef-help' }, HINT);
    this.root = element('section', { class: 'ef-tuning' }, search, list, help);
    this.gui = new GUI({ container: list, title: 'Config' });

    const folders = new Map([['', this.gui]]);
    const folderOf = (path: string): GUI => {
      const dot = path.lastIndexOf('.');
      const parent = path.slice(0, Math.max(dot, 0));
      if (!folders.has(parent))
        folders.set(parent, folderOf(parent).addFolder(toWords(parent.slice(parent.lastIndexOf('.') + 1))));
      return folders.get(parent)!;
    };
    this.rows = [...settings].map(
      ([path, setting]) => new SettingRow(folderOf(path), path, setting, session, returnFocus),
    );

    for (const { controller, path, setting } of this.rows) {
      const range = 'min' in setting ? ` From ${setting.min} to ${setting.max}.` : '';
      const explain = () => setText(help, `${path}: ${setting.help}${range}`);
      controller.domElement.addEventListener('pointerenter', explain);
      controller.domElement.addEventListener('focusin', explain);
    }
    search.addEventListener('input', () => this.filter(search.value));
    search.addEventListener(
      'keydown',
      ({ key }) => (key === 'Enter' || (key === 'Escape' && !search.value)) && returnFocus(),
    );
  }

  refresh(): void {
    for (const row of this.rows) row.refresh();
  }

  dispose(): void {
    this.gui.destroy();
  }

  /** Shows the settings whose path or help holds every word. */
  private filter(query: string): void {
    const words = query.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = this.rows.filter(({ path, setting }) => {
      const text = `${path} ${toWords(path)} ${setting.help}`.toLowerCase();
      return words.every((word) => text.includes(word));
    });
    for (const row of this.rows) row.controller.show(matches.includes(row));
    for (const folder of this.gui.foldersRecursive()) {
      const inside = folder.controllersRecursive();
      folder.show(matches.some(({ controller }) => inside.includes(controller)));
      if (words.length > 0) folder.open();
    }
    this.noMatch.hidden = matches.length > 0;
  }
}
