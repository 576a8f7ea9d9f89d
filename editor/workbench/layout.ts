import { element, setText } from '../../engine/page/element.ts';
import { splitter, Tabs } from '../ui/layout.ts';
import '../editor.css';

/** Where the editor's parts go around the game. */
export class WorkbenchLayout {
  readonly left = element('aside', { class: 'ef-editor ef-left', 'aria-label': 'Outline and palette' });
  readonly bottom = element('section', { class: 'ef-editor ef-bottom', 'aria-label': 'Timeline' });
  readonly panes: Record<string, HTMLElement> = {};
  readonly tabs: Tabs<string>;
  private readonly help = element('p', { class: 'ef-help' }, 'Point at a value to see what it does.');
  private readonly parts: HTMLElement[];

  constructor(
    private readonly row: HTMLElement,
    projectTabs: readonly string[],
    onTab: () => void,
  ) {
    for (const name of ['Inspector', 'Scene', 'Tuning', ...projectTabs]) {
      if (Object.hasOwn(this.panes, name))
        throw new Error(`The editor has a panel "${name}" already. Give yours another name.`);
      this.panes[name] = element('div', { class: 'ef-pane' });
    }
    this.tabs = new Tabs(this.panes, onTab);
    const right = element('aside', { class: 'ef-editor ef-right', 'aria-label': 'Editor' }, this.tabs.root, this.help);
    this.parts = [
      this.left,
      right,
      this.bottom,
      splitter(row, this.left, 'left'),
      splitter(row, right, 'right'),
      splitter(row, this.bottom, 'bottom'),
    ];
  }

  add(...bars: HTMLElement[]): void {
    this.parts.unshift(...bars);
  }

  /** The game's container stays where it is, and becomes the middle cell of a grid. */
  show(isShown: boolean): void {
    this.row.classList.toggle('ef-workbench', isShown);
    for (const part of this.parts) {
      if (isShown) this.row.append(part);
      else part.remove();
    }
  }

  explain(text: string): void {
    setText(this.help, text);
  }
}
