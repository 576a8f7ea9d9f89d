import type { Size } from '../../protocol/view.ts';
import { element } from '../../page/element.ts';
import './stage.css';

export interface PagePoint {
  clientX: number;
  clientY: number;
}

/** The part of the page that a player owns: the largest box of the game's aspect that fits its container, or all of that. */
export class Stage {
  readonly hud = element('div', { class: 'ef-hud' });
  private readonly corners = ['0 100% 100% 0', '0 0 100% 100%', '100% 100% 0 0'].map((inset) =>
    element('div', { style: `position: absolute; inset: ${inset}` }),
  );
  /** The picture's box, which holds the canvas and the HUD and takes the keyboard's focus. */
  readonly box = element('div', { class: 'ef-stage', tabindex: '0' }, this.hud, ...this.corners);
  /** Covers the whole container, for menus and touch controls: on an upright phone the picture is small. */
  readonly overlay = element('div', { class: 'ef-overlay' });
  readonly progress = element('progress', { 'aria-label': 'Loading', value: '0' });
  readonly root = element('div', { class: 'ef-root' }, this.box, this.overlay, this.progress);
  /** With either of these, the picture takes the whole container, whatever the game's aspect. */
  isEditing = false;
  fills = false;
  /** Where the picture is in the root, in CSS pixels. */
  edges = { left: 0, top: 0, width: 1, height: 1 };
  private aspect = 16 / 9;
  private room: Size = { width: 0, height: 0 };
  private fitted = '';
  private resized?: Size;
  private readonly observer = new ResizeObserver(() => this.measure());

  constructor(container: HTMLElement) {
    this.root.style.aspectRatio = String(this.aspect);
    container.append(this.root);
    this.observer.observe(this.root);
  }

  show(canvas: HTMLCanvasElement, { name, view }: { name: string; view: Size }): void {
    this.root.dataset.game = name;
    this.aspect = view.width / view.height;
    this.root.style.aspectRatio = String(this.aspect); // gives a container with no height of its own one
    this.measure();
    this.box.querySelector(':scope > canvas')?.remove();
    this.box.prepend(canvas);
    this.fitted = '';
  }

  /** Shows a line over the game for some seconds, in place of the last. With no text it only takes that away. Returns the line, to remove it. */
  notify(text?: string, seconds = Infinity, role: 'status' | 'alert' = 'status'): HTMLElement | undefined {
    this.root.querySelector('.ef-toast')?.remove();
    if (text === undefined) return undefined;
    const toast = this.root.appendChild(element('p', { class: 'ef-toast', role }, text));
    toast.addEventListener('click', () => getSelection()?.isCollapsed && toast.remove());
    if (seconds < Infinity) setTimeout(() => toast.remove(), seconds * 1000);
    return toast;
  }

  /** Where the picture is on the page, also when the container changed since the last frame. */
  bounds(): DOMRect {
    this.measure();
    this.layOut();
    return this.box.getBoundingClientRect();
  }

  /** Whether something is the game's own canvas, and no other in its HUD. */
  isPicture(target: EventTarget | null): boolean {
    return target === this.box.firstElementChild;
  }

  /** Where a point of the page is on the picture, from −0.5 to 0.5, however the page has turned or scaled it. */
  spotAt({ clientX, clientY }: PagePoint): { x: number; y: number } {
    const [origin, across, down] = this.axes();
    const [x, y, area] = [clientX - origin.x, clientY - origin.y, across.x * down.y - across.y * down.x || 1];
    return { x: (x * down.y - y * down.x) / area - 0.5, y: (y * across.x - x * across.y) / area - 0.5 };
  }

  /** Where a spot of the picture is on the page. It undoes `spotAt`. */
  pointAt(x: number, y: number): { x: number; y: number } {
    const [origin, across, down] = this.axes();
    const along = (axis: 'x' | 'y') => origin[axis] + (x + 0.5) * across[axis] + (y + 0.5) * down[axis];
    return { x: along('x'), y: along('y') };
  }

  /** The way between two points of the page, in the picture's own directions and CSS pixels. */
  wayBetween(from: PagePoint, to: PagePoint): [x: number, y: number] {
    const [start, end] = [this.spotAt(from), this.spotAt(to)];
    return [(end.x - start.x) * this.edges.width, (end.y - start.y) * this.edges.height];
  }

  /** Where the picture's top left corner is on the page, and its two sides from there. */
  private axes(): { x: number; y: number }[] {
    this.bounds();
    const [origin, ...ends] = this.corners.map((corner) => corner.getBoundingClientRect());
    return [origin, ...ends.map(({ x, y }) => ({ x: x - origin.x, y: y - origin.y }))];
  }

  /** The size that the canvas should take, in device pixels, if that changed since the last call. */
  fit(): Size | undefined {
    this.layOut();
    const { resized } = this;
    this.resized = undefined;
    return resized;
  }

  private measure(): void {
    this.room = { width: this.root.clientWidth, height: this.root.clientHeight };
  }

  /** Sizes the box in whole device pixels, so that the canvas is never scaled. */
  private layOut(): void {
    const ratio = devicePixelRatio;
    const [roomWidth, roomHeight] = [this.room.width * ratio, this.room.height * ratio].map((side) =>
      Math.floor(side + 0.01),
    );
    const fills = this.isEditing || this.fills;
    const key = `${roomWidth} ${roomHeight} ${ratio} ${fills}`;
    if (key === this.fitted) return;
    this.fitted = key;
    const boxedHeight = Math.min(roomHeight, Math.round(roomWidth / this.aspect));
    const width = Math.max(1, Math.min(roomWidth, fills ? Infinity : Math.round(roomHeight * this.aspect)));
    const height = Math.max(1, fills ? roomHeight : boxedHeight);
    const [left, top] = [roomWidth - width, roomHeight - height].map((spare) => Math.floor(spare / ratio / 2));
    const edges = (this.edges = { left, top, width: width / ratio, height: height / ratio });
    for (const [name, pixels] of Object.entries(edges)) this.box.style.setProperty(name, `${pixels}px`);
    this.root.style.setProperty('--ef-height', `${boxedHeight / ratio}px`);
    this.resized = { width, height };
  }

  dispose(): void {
    this.observer.disconnect();
    this.root.replaceChildren();
    this.root.remove();
  }
}
