import { element, setText } from '../../engine/page/element.ts';
import { groupHasFlag, hasFlag, flagGroups, flagItems, type ItemFlag } from '../scene/item-flags.ts';
import type { EditedScene } from '../scene/edited-scene.ts';
import { labelButton, iconButton } from '../ui/buttons.ts';
import { OutlineRows, type OutlineRow } from './outline-rows.ts';
import { askForId } from './naming.ts';

const ROW_HEIGHT = 22;
const MARKS = [
  ['hidden', 'visible', 'Hide', 'Show'],
  ['locked', 'unlocked', 'Lock', 'Unlock'],
] as const;

/** A scene's entities by layer and kind, its layers' tiles, its spawners and its solids. Only the rows in sight exist. */
export class Outline {
  readonly root: HTMLElement;
  private readonly rows: OutlineRows;
  private readonly content = element('div');
  private readonly list = element('div', { class: 'ef-outline', role: 'tree', 'aria-label': 'Outline' }, this.content);
  private readonly empty = element('p', { class: 'ef-empty' });
  private readonly search = element('input', {
    type: 'search',
    placeholder: 'Search the outline',
    'aria-label': 'Search the outline',
  });
  private readonly lines: ReturnType<Outline['createLine']>[] = [];
  private anchor = -1;

  constructor(
    private readonly work: EditedScene,
    private readonly showMenu: (event: MouseEvent) => void,
    private readonly paintOn: (layer: string) => void,
  ) {
    const { kinds, vocabulary } = work.game;
    const kindsIn = (layer: string) => [...kinds].filter(([, kind]) => kind.layer === layer).map(([name]) => name);
    this.rows = new OutlineRows(
      work.document,
      new Map(vocabulary.layers.toReversed().map((layer) => [layer, kindsIn(layer)])),
    );
    work.document.onEdit.add((edit, inverse) => this.rows.follow(edit, inverse), work.signal);
    work.onSelect.add(() => this.reveal());
    this.search.addEventListener('input', () => {
      this.rows.search(this.search.value);
      this.refresh();
    });
    this.list.addEventListener('scroll', () => this.refresh());
    this.list.addEventListener('contextmenu', (event) => {
      event.preventDefault();
      this.askForMenu(event);
    });
    new ResizeObserver(() => this.refresh()).observe(this.list);
    this.root = element(
      'section',
      { class: 'ef-pane' },
      element('div', { class: 'ef-strip' }, this.search),
      this.empty,
      this.list,
    );
  }

  refresh(): void {
    const { rows, list, lines } = this;
    const { length } = rows;
    this.content.style.height = `${length * ROW_HEIGHT}px`;
    this.empty.hidden = length > 0;
    setText(
      this.empty,
      this.work.document.refusal() ?? (this.search.value ? 'Nothing matches.' : 'The scene is empty.'),
    );
    const first = Math.floor(list.scrollTop / ROW_HEIGHT);
    const shown = rows.slice(first, first + Math.ceil(list.clientHeight / ROW_HEIGHT) + 1);
    while (lines.length < shown.length) lines.push(this.createLine());
    lines.forEach((line, index) => line.show(shown[index], first + index));
  }

  /** Some systems ask for the menu as the button goes down, and its release would then close it. */
  private askForMenu(event: MouseEvent): void {
    if (event.buttons === 0) this.showMenu(event);
    else addEventListener('pointerup', () => this.showMenu(event), { once: true });
  }

  private reveal(): void {
    const { list, work } = this;
    const index = work.selection.size === 1 ? this.rows.indexOf([...work.selection][0]) : -1;
    const top = index * ROW_HEIGHT;
    if (index < 0 || (top >= list.scrollTop && top + ROW_HEIGHT <= list.scrollTop + list.clientHeight)) return;
    this.content.style.height = `${this.rows.length * ROW_HEIGHT}px`;
    list.scrollTop = top - list.clientHeight / 2;
  }

  private click(row: OutlineRow, index: number, { shiftKey, ctrlKey, metaKey }: MouseEvent): void {
    const { work, rows } = this;
    if ('key' in row && row.tilesOf) return this.paintOn(row.tilesOf);
    if (!('itemIndex' in row))
      return work.select([...(shiftKey || ctrlKey || metaKey ? work.selection : []), ...rows.itemsOf(row.groups)]);
    if (shiftKey && this.anchor >= 0) {
      const range = rows.slice(Math.min(index, this.anchor), Math.max(index, this.anchor) + 1);
      return work.select([
        ...work.selection,
        ...range.flatMap((each) => ('itemIndex' in each ? [each.itemIndex] : [])),
      ]);
    }
    this.anchor = index;
    const others = ctrlKey || metaKey ? [...work.selection].filter((itemIndex) => itemIndex !== row.itemIndex) : [];
    work.select((ctrlKey || metaKey) && work.selection.has(row.itemIndex) ? others : [...others, row.itemIndex]);
  }

  private hasMark(row: OutlineRow, flag: ItemFlag): boolean {
    const { document } = this.work;
    return 'itemIndex' in row
      ? hasFlag(document, document.items[row.itemIndex]!, flag)
      : row.groups.every((group) => groupHasFlag(document, group, flag));
  }

  private toggleMark(row: OutlineRow, flag: ItemFlag): void {
    const { document, selection } = this.work;
    const isOn = !this.hasMark(row, flag);
    if ('itemIndex' in row) flagItems(document, selection.has(row.itemIndex) ? selection : [row.itemIndex], flag, isOn);
    else flagGroups(document, row.groups, flag, isOn);
  }

  private createLine() {
    let row: OutlineRow;
    let place = 0;
    const [fold, label, count] = [element('i'), element('span'), element('small')];
    const buttons = MARKS.map(([flag, icon, verb]) => iconButton(icon, verb, () => this.toggleMark(row, flag)));
    const line = this.content.appendChild(element('div', { role: 'treeitem' }, fold, label, count, ...buttons));
    line.addEventListener('click', (event) => {
      if (event.target === fold && 'key' in row) {
        if (!this.rows.collapsed.delete(row.key)) this.rows.collapsed.add(row.key);
        this.refresh();
      } else if (!event.composedPath().some((target) => target instanceof HTMLButtonElement))
        this.click(row, place, event);
    });
    line.addEventListener('contextmenu', (event) => {
      if (!('itemIndex' in row && this.work.selection.has(row.itemIndex))) this.click(row, place, event);
    });
    label.addEventListener('dblclick', () => ('itemIndex' in row ? void askForId(this.work) : undefined));
    const show = (next: OutlineRow | undefined, index: number) => {
      line.hidden = !next;
      if (!next) return;
      [row, place] = [next, index];
      const data = 'itemIndex' in row ? this.work.document.items[row.itemIndex]!.data : undefined;
      const name = 'itemIndex' in row ? data!.id : row.label;
      line.style.cssText = `top: ${index * ROW_HEIGHT}px; --depth: ${row.depth}`;
      line.ariaLabel = name;
      line.ariaSelected = String('itemIndex' in row && this.work.selection.has(row.itemIndex));
      line.ariaExpanded = 'key' in row && !row.tilesOf ? String(!this.rows.collapsed.has(row.key)) : null;
      setText(label, name);
      setText(
        count,
        'count' in row ? (row.count > 0 ? row.count.toLocaleString('en-US') : '') : String(data?.prefab ?? ''),
      );
      MARKS.forEach(([flag, icon, verb, undo], at) => {
        const isOn = this.hasMark(row, flag);
        labelButton(buttons[at], isOn ? flag : icon, isOn ? undo : verb).classList.toggle('ef-on', isOn);
      });
    };
    return { show };
  }
}
