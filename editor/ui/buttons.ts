import { element } from '../../engine/page/element.ts';

/** Outlines on a square of 16. */
export const ICONS = {
  pause: 'M5 3v10M11 3v10',
  play: 'M4.5 2.8v10.4L13 8z',
  stop: 'M3.5 3.5h9v9h-9z',
  step: 'M3.5 3.5v9L10 8zM12.5 3v10',
  back: 'M3.5 3v10M12.5 3.5v9L6 8z',
  restart: 'M3 8a5 5 0 1 0 1.6-3.7L3 5.8M3 2.5v3.3h3.3',
  undo: 'M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7',
  redo: 'm10 3 3 3-3 3m3-3H6.5a3.5 3.5 0 0 0 0 7H9',
  select: 'M4 2.5v10l3-2.5 2 4 1.5-.8-2-3.7H12z',
  game: 'M4.5 4.5h7a3 3 0 0 1 3 3v2a2 2 0 0 1-3.5 1.3L10 10H6l-1 .8A2 2 0 0 1 1.5 9.5v-2a3 3 0 0 1 3-3M4 7.5h2M5 6.5v2M11 7.5h.1',
  place: 'M8 3v10M3 8h10',
  brush: 'M4 4h.1M9 3h.1M12.5 6.5h.1M7 7.5h.1M3 10h.1M11 11h.1M7 13h.1',
  spawner: 'M2.5 5V2.5H5m6 0h2.5V5m0 6v2.5H11m-6 0H2.5V11M8 6v4M6 8h4',
  tiles: 'M2.5 2.5h11v11h-11zM2.5 8h11M8 2.5V8M5.5 8v5.5M10.5 8v5.5',
  cells: 'M2.5 9.5h4v4h-4zM6.5 5.5h4v4h-4zM10.5 9.5h3v4h-3zM2.5 2.5h4v3h-4z',
  solid: 'M2.5 13h11V7L9 3 6 8.5H2.5z',
  frame: 'M2.5 5.5v-3h3m5 0h3v3m0 5v3h-3m-5 0h-3v-3M8 8h.1',
  grid: 'M6 2v12M10 2v12M2 6h12M2 10h12',
  visible:
    'M1.5 8C3 5 5.5 3.8 8 3.8S13 5 14.5 8C13 11 10.5 12.2 8 12.2S3 11 1.5 8M8 6.5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3',
  hidden: 'M2 7c3 4 9 4 12 0M4 9.2 3 11m5-1v2m4-2.8L13 11',
  unlocked: 'M4 7.5h8V13H4zM5.5 7.5V5A2.5 2.5 0 0 1 10 3.5',
  locked: 'M4 7.5h8V13H4zM5.5 7.5V5.5a2.5 2.5 0 0 1 5 0v2',
  close: 'm4 4 8 8M12 4l-8 8',
  edit: 'm3 13 .7-3L11 2.7 13.3 5 6 12.3z',
};

export type Icon = keyof typeof ICONS;

export function button(label: string, run: () => void, hint = ''): HTMLButtonElement {
  const made = element('button', { type: 'button', title: hint }, label);
  made.addEventListener('click', run);
  return made;
}

export function iconButton(icon: Icon, label: string, run: () => void, hint = label): HTMLButtonElement {
  return labelButton(button('', run), icon, label, hint);
}

export function labelButton(target: HTMLButtonElement, icon: Icon, label: string, hint = label): HTMLButtonElement {
  if (target.ariaLabel === label && target.title === hint) return target;
  target.ariaLabel = label;
  target.title = hint;
  showIcon(target, ICONS[icon]).dataset.icon = icon;
  return target;
}

/** Makes an SVG path on a square of 16 all that an element holds. */
export function showIcon(target: HTMLElement, path: string): SVGElement {
  target.innerHTML = '<svg viewBox="0 0 16 16" aria-hidden="true"><path/></svg>';
  target.querySelector('path')!.setAttribute('d', path);
  return target.querySelector('svg')!;
}

export function setPressed(target: HTMLElement, isPressed: boolean): void {
  target.setAttribute('aria-pressed', String(isPressed));
}

export function select(
  label: string,
  options: Record<string, string>,
  chosen: string,
  choose: (value: string) => void,
): HTMLSelectElement {
  const made = element(
    'select',
    { 'aria-label': label, title: label },
    ...Object.entries(options).map(([value, text]) => new Option(text, value)),
  );
  made.value = chosen;
  made.addEventListener('change', () => choose(made.value));
  return made;
}
