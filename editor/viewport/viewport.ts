import { element } from '../../engine/page/element.ts';
import type { ScreenPort } from '../../engine/player/game-port.ts';
import type { FrameReport } from '../../engine/player/reports.ts';
import { worldPointAt, zoomForAll, type Sight } from '../../engine/protocol/view.ts';
import { centreOf, type Point } from '../scene/geometry.ts';
import type { Box } from '../scene/spatial-index.ts';
import type { Drag, Tool } from '../extensions.ts';
import { Pen } from './pen.ts';

export interface ViewportTool extends Omit<Tool, 'draw'> {
  /** It is drawn anew with each snapshot. */
  isAnimated?: boolean;
  /** May move the camera, before each frame. */
  aim?(snapshot: FrameReport['snapshot'], behind: number): void;
  draw(pen: Pen, pointer: Point | undefined, frame: FrameReport): void;
}

/** CSS pixels that a press may move and still be a click. */
const CLICK_SLACK = 3;
const [LEAST_SCALE, MOST_SCALE] = [0.002, 64];

/** The editor's camera over the game's picture, and a canvas on top of it for tools. */
export class Viewport {
  readonly canvas = element('canvas', { class: 'ef-viewport' });
  /** The centre, and CSS pixels for each world pixel. With none, the game's own camera shows. */
  camera?: Point & { scale: number };
  tool?: ViewportTool;
  /** Where the pointer is, while it is over the viewport. */
  pointer?: Point;
  /** While Space is held, the left button pans. */
  isPanKeyDown = false;
  onPan = () => {};
  /** The right button was clicked, and not dragged. */
  onMenu: (point: Point, event: PointerEvent) => void = () => {};
  private drag?: Drag;
  private isDirty = true;
  private drawn = '';

  constructor(
    private readonly screen: ScreenPort,
    signal: AbortSignal,
  ) {
    const { root } = screen;
    root.append(this.canvas);
    root.addEventListener('pointerdown', (event) => this.press(event), { signal });
    root.addEventListener('pointermove', (event) => this.hover(event), { signal });
    root.addEventListener('pointerleave', () => this.hover(), { signal });
    this.canvas.addEventListener('wheel', (event) => this.zoom(event), { passive: false });
    this.canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    screen.tools.camera = (snapshot, behind) => (this.tool?.aim?.(snapshot, behind), this.ownSight());
    screen.onToolFrame.add((frame) => this.draw(frame), signal);
    signal.addEventListener('abort', () => {
      this.canvas.remove();
      Object.assign(screen.tools, { camera: undefined, inspection: undefined, picks: false });
    });
  }

  get sight(): Sight {
    return this.ownSight() ?? this.screen.sight;
  }

  /** The size of a CSS pixel, in world pixels. */
  get pixel(): number {
    return this.sight.width / this.size.width;
  }

  get isDragging(): boolean {
    return this.drag !== undefined;
  }

  redraw(): void {
    this.isDirty = true;
  }

  /** Leaves the game's camera for one of the editor's own, in the same place. */
  takeCamera(): Point & { scale: number } {
    const { x, y } = this.sight;
    return (this.camera ??= { x, y, scale: 1 / this.pixel });
  }

  frame(box: Box): void {
    const { width, height } = this.screen.bounds();
    const fit =
      zoomForAll(
        { ...this.screen.sight, width, height },
        { width: box.right - box.left, height: box.bottom - box.top },
      ) * 0.86;
    this.camera = { ...centreOf(box), scale: Math.min(Math.max(fit, LEAST_SCALE), 2.5) };
  }

  toWorld({ clientX, clientY }: { clientX: number; clientY: number }): Point {
    const { left, top, width, height } = this.screen.bounds();
    return worldPointAt(this.sight, { x: (clientX - left) / width - 0.5, y: (clientY - top) / height - 0.5 });
  }

  cancelDrag(): void {
    this.drag?.cancel?.();
    this.drag = undefined;
    this.redraw();
  }

  private get size() {
    return this.screen.edges;
  }

  private ownSight(): Sight | undefined {
    const { camera, size } = this;
    const { isometric } = this.screen.sight;
    return (
      camera && {
        isometric,
        x: camera.x,
        y: camera.y,
        width: size.width / camera.scale,
        height: size.height / camera.scale,
      }
    );
  }

  private press(down: PointerEvent): void {
    if (!(down.target instanceof HTMLCanvasElement) || this.drag) return;
    const isOwn = down.target === this.canvas;
    const pans = down.button === 1 || (isOwn && (down.button === 2 || this.isPanKeyDown));
    this.screen.focus(); // commits a field that is being typed in, before the selection changes
    const drag = (this.drag = pans
      ? this.startPan(down)
      : down.button === 0
        ? (this.tool?.press(this.toWorld(down), down) ?? undefined)
        : undefined);
    this.redraw();
    if (!drag) return;
    down.preventDefault();
    const gesture = new AbortController();
    let hasMoved = false;
    const listen = (type: 'pointermove' | 'pointerup' | 'pointercancel', handle: (event: PointerEvent) => void) =>
      addEventListener(
        type,
        (event) => {
          if (event.pointerId !== down.pointerId) return;
          if (type !== 'pointermove') gesture.abort();
          if (this.drag === drag) handle(event);
          this.redraw();
        },
        { signal: gesture.signal },
      );
    listen('pointermove', (event) => {
      hasMoved ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > CLICK_SLACK;
      if (hasMoved) drag.move?.(this.toWorld(event), event);
    });
    listen('pointerup', (event) => {
      this.drag = undefined;
      drag.end?.(this.toWorld(event), hasMoved, event);
    });
    listen('pointercancel', () => this.cancelDrag());
  }

  private startPan(down: PointerEvent): Drag {
    const grabbed = this.toWorld(down);
    return {
      move: (point) => {
        const camera = this.takeCamera();
        camera.x += grabbed.x - point.x;
        camera.y += grabbed.y - point.y;
        this.onPan();
      },
      end: (point, hasMoved, event) => !hasMoved && down.button === 2 && this.onMenu(point, event),
    };
  }

  private hover(event?: PointerEvent): void {
    this.pointer = event?.target === this.canvas ? this.toWorld(event) : undefined;
    if (this.pointer && !this.drag)
      this.canvas.style.cursor = this.isPanKeyDown ? 'grab' : (this.tool?.hover?.(this.pointer) ?? '');
    this.redraw();
  }

  private zoom(event: WheelEvent): void {
    event.preventDefault();
    const under = this.toWorld(event);
    const camera = this.takeCamera();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 40) * (event.ctrlKey ? 5 : 1);
    const scale = Math.min(Math.max(camera.scale * Math.exp(-pixels / 500), LEAST_SCALE), MOST_SCALE);
    camera.x = under.x + ((camera.x - under.x) * camera.scale) / scale;
    camera.y = under.y + ((camera.y - under.y) * camera.scale) / scale;
    camera.scale = scale;
  }

  private draw(frame: FrameReport): void {
    const { canvas, size } = this;
    const {
      sight,
      tools: { inspection },
    } = this.screen;
    const isAnimated = inspection ?? this.tool?.isAnimated;
    const state = JSON.stringify([size, (this.camera || isAnimated) && sight]);
    if (!this.isDirty && state === this.drawn && !(isAnimated && (frame.isNew || frame.snapshot.running))) return;
    [this.isDirty, this.drawn] = [false, state];
    const picture = this.screen.pixels;
    if (canvas.width !== picture.width || canvas.height !== picture.height)
      [canvas.width, canvas.height] = [picture.width, picture.height];
    for (const [name, pixels] of Object.entries(size)) canvas.style.setProperty(name, `${pixels}px`);
    const pen = new Pen(canvas.getContext('2d')!, sight, size.width);
    this.tool?.draw(pen, this.pointer, frame);
    this.drag?.draw?.(pen);
  }
}
