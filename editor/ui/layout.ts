import { element } from '../../engine/page/element.ts';
import { Stored } from '../../engine/page/storage.ts';
import { button } from './buttons.ts';

/** A bar that resizes a panel, by dragging or by arrow keys. It sets a CSS variable of `root`, and the browser remembers the size. */
export function splitter(root: HTMLElement, panel: HTMLElement, side: 'left' | 'right' | 'bottom'): HTMLElement {
  const isRow = side === 'bottom';
  const attributes = {
    role: 'separator',
    tabindex: '0',
    'aria-label': `Resize the ${side} panel`,
    'aria-orientation': isRow ? 'horizontal' : 'vertical',
  };
  const bar = element('div', { class: `ef-splitter ef-splitter-${side}`, ...attributes });
  const size = () => (isRow ? panel.offsetHeight : panel.offsetWidth);
  const resize = (from: number, moved: number) => {
    const most = isRow ? root.offsetHeight * 0.7 : root.offsetWidth * 0.45;
    stored.value = Math.min(Math.max(from + (side === 'left' ? moved : -moved), isRow ? 38 : 180), most);
    show();
  };
  const stored = new Stored<number | undefined>(`editor/${side}`, Number.isFinite, undefined);
  // The window may be smaller than when it was stored.
  const show = () => root.style.setProperty(`--${side}`, `min(${stored.value}px, ${isRow ? '70vh' : '45vw'})`);
  if (stored.value !== undefined) show();
  bar.addEventListener('pointerdown', (down) => {
    const from = size();
    bar.setPointerCapture(down.pointerId);
    bar.onpointermove = (event) => resize(from, isRow ? event.clientY - down.clientY : event.clientX - down.clientX);
  });
  bar.addEventListener('lostpointercapture', () => (bar.onpointermove = null));
  bar.addEventListener(
    'keydown',
    ({ key }) => key.startsWith('Arrow') && resize(size(), /Left|Up/.test(key) ? -16 : 16),
  );
  return bar;
}

/** Panes of which one shows at a time. */
export class Tabs<Name extends string> {
  readonly root: HTMLElement;
  readonly list: HTMLElement;
  current!: Name;
  private readonly tabs: Map<Name, HTMLElement>;

  constructor(
    private readonly panes: Record<Name, HTMLElement>,
    private readonly onShow: () => void,
  ) {
    const names = Object.keys(panes) as Name[];
    this.tabs = new Map(
      names.map((name) => [
        name,
        Object.assign(
          button(name, () => this.show(name)),
          { role: 'tab' },
        ),
      ]),
    );
    const list = (this.list = element('div', { class: 'ef-tabs', role: 'tablist' }, ...this.tabs.values()));
    this.root = element('div', { class: 'ef-pane' }, list, ...names.map((name) => panes[name]));
  }

  show(shown: Name): void {
    if (shown === this.current) return;
    this.current = shown;
    for (const [name, tab] of this.tabs) {
      tab.setAttribute('aria-selected', String(name === shown));
      this.panes[name].hidden = name !== shown;
    }
    this.onShow();
  }
}
