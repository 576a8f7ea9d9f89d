import { GUI } from 'lil-gui';
import { element } from '../../engine/page/element.ts';
import { PropertyRow, type RowHost } from './property-row.ts';
import { toWords, type Property } from './property.ts';

export interface SheetHost extends RowHost {
  /** Shows a line of help. */
  explain(text: string): void;
}

/** Properties in lil-gui folders. */
export class PropertySheet {
  readonly root = element('div', { class: 'ef-sheet' });
  private readonly noMatch = element('p', { class: 'ef-empty', hidden: '' }, 'No value matches.');
  private rows: PropertyRow[] = [];
  private folders = new Map<string, GUI>();

  /** Each row's element has its property's key in the attribute `data-${attribute}`. */
  constructor(
    private readonly host: SheetHost,
    private readonly attribute: string,
  ) {
    this.root.append(this.noMatch);
  }

  folder(names: readonly string[]): GUI {
    const key = names.join('\n');
    const folder =
      this.folders.get(key) ??
      (names.length === 0
        ? new GUI({ container: this.root })
        : this.folder(names.slice(0, -1)).addFolder(toWords(names[names.length - 1])));
    this.folders.set(key, folder);
    return folder;
  }

  add(folder: readonly string[], property: Property): void {
    const row = new PropertyRow(this.folder(folder), property, this.host);
    const { domElement } = row.controller;
    domElement.dataset[this.attribute] = property.key;
    for (const type of ['pointerenter', 'focusin']) {
      domElement.addEventListener(type, () => property.help && this.host.explain(`${property.key}: ${property.help}`));
    }
    this.rows.push(row);
  }

  refresh(): void {
    for (const row of this.rows) row.refresh();
  }

  /** Commits a field that is being typed in. Call it before what the rows are bound to changes. */
  blur(): void {
    if (this.root.contains(document.activeElement)) this.host.returnFocus();
  }

  clear(): void {
    this.blur();
    this.folders.get('')?.destroy();
    this.folders = new Map();
    this.rows = [];
  }

  /** Shows the properties whose key or help holds every word. */
  filter(query: string): void {
    const words = query.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = this.rows.filter(({ property: { key, help } }) => {
      const text = `${key} ${toWords(key)} ${help}`.toLowerCase();
      return words.every((word) => text.includes(word));
    });
    for (const row of this.rows) row.controller.show(matches.includes(row));
    for (const folder of this.folder([]).foldersRecursive()) {
      const inside = folder.controllersRecursive();
      folder.show(matches.some(({ controller }) => inside.includes(controller)));
      if (words.length > 0) folder.open();
    }
    this.noMatch.hidden = matches.length > 0;
  }
}
