import { boxBetween, tidy, type Point } from '../scene/geometry.ts';
import { tilesOf } from '../scene/tile-edits.ts';
import type { EditedScene } from '../scene/edited-scene.ts';
import { transformSelection, type Transform } from '../scene/transforms.ts';
import { drawBodies, drawBounds, drawGrid, drawMarks, drawSelection } from './edit-overlay.ts';
import { DragPreview } from './drag-preview.ts';
import { drawHandle, handlesOf, type Handle } from './handles.ts';
import { Picker } from './picking.ts';
import type { Pictures } from './pictures.ts';
import { INK, type Pen } from './pen.ts';
import type { TileTool } from './tile-tool.ts';
import type { Stamp } from '../scene/prefabs.ts';
import type { ToolSettings } from './tool-settings.ts';
import type { Drag, Tool, Viewport } from './viewport.ts';

/** How near a handle a press must be, in CSS pixels. */
const GRAB = 8;
const MAX_STROKE = 200_000;

/** The mouse in a scene that is being edited: selecting, moving, placing, scattering, and drawing spawners. */
export class EditTool implements Tool {
  private preview?: DragPreview;

  constructor(
    private readonly work: EditedScene,
    private readonly pictures: Pictures,
    private readonly viewport: Viewport,
    private readonly settings: ToolSettings,
    private readonly tiles: TileTool,
  ) {}

  press(point: Point, event: PointerEvent): Drag | undefined {
    const { tool, stamp } = this.settings;
    if (tool === 'tiles') return this.tiles.press(point);
    if (!stamp || tool === 'select')
      return this.handleAt(point)?.start(point) ?? this.startSelecting(point, event.shiftKey);
    if (tool === 'brush') return this.startStroke(point, stamp);
    return tool === 'spawner' ? this.startSpawner(point, stamp) : { end: (at) => this.place(stamp, at) };
  }

  hover(point: Point): string {
    return this.settings.tool === 'select' ? (this.handleAt(point)?.cursor ?? '') : 'crosshair';
  }

  place(stamp: Stamp, point: Point): void {
    this.work.select(this.work.place('place', stamp, 'entities', [{ ...this.snap(point) }]));
  }

  draw(pen: Pen): void {
    const { work, settings, viewport, preview } = this;
    const { tool, stamp } = settings;
    if (settings.showsGrid) drawGrid(pen, tool === 'tiles' ? tilesOf(work).size : settings.gridSize);
    drawBounds(pen, work);
    if (preview) return preview.draw(pen);
    if (settings.overlays.has('shapes')) drawBodies(pen, work);
    drawMarks(pen, work);
    drawSelection(pen, work);
    const { pointer } = viewport;
    if (tool === 'select' && !viewport.isDragging)
      for (const handle of this.handles().reverse()) drawHandle(pen, handle);
    if (tool === 'tiles') this.tiles.draw(pen, pointer);
    if (pointer && tool === 'brush')
      pen.stroke(INK.selection, () => pen.circle(pointer.x, pointer.y, settings.brushRadius));
    if (pointer && stamp && tool === 'place')
      this.pictures.draw(pen.context, { ...work.figureOfStamp(stamp), ...this.snap(pointer), alpha: 0.6 });
  }

  handles(): Handle[] {
    const { work, settings, viewport } = this;
    const transforming = (label: string, transformAt: (point: Point, event: PointerEvent) => Transform) =>
      this.transforming(label, transformAt);
    return handlesOf({
      work,
      settings,
      pixel: viewport.pixel,
      transforming,
      moving: (from, axis) => this.moving(from, axis),
    });
  }

  /** For a context menu: selects what is at a point, unless that is part of the selection. */
  selectAt(point: Point): void {
    const hits = this.picker.at(point);
    if (!hits.some((itemIndex) => this.work.selection.has(itemIndex))) this.work.select(hits.slice(0, 1));
  }

  private get picker(): Picker {
    return new Picker(this.work, this.pictures, this.viewport.pixel);
  }

  private snap(point: Point, isEdge = false): Point {
    return this.settings.snap(point, this.viewport.pixel, isEdge);
  }

  private handleAt(point: Point): Handle | undefined {
    return this.handles().find(({ x, y }) => Math.hypot(x - point.x, y - point.y) <= GRAB * this.viewport.pixel);
  }

  /** A drag moves what is already selected there, so that something beneath others can be dragged once it is reached. */
  private startSelecting(from: Point, adds: boolean): Drag {
    const { work } = this;
    const hits = this.picker.at(from);
    const before = work.selection;
    const held = hits.find((itemIndex) => before.has(itemIndex));
    if (hits.length === 0 || adds) {
      const toggled = () =>
        before.has(hits[0])
          ? [...before].filter((itemIndex) => itemIndex !== hits[0])
          : [...before, ...hits.slice(0, 1)];
      return this.boxing(from, INK.selection, (box) =>
        work.select(box ? [...(adds ? before : []), ...this.picker.within(box)] : adds ? toggled() : []),
      );
    }
    if (held === undefined) work.select([hits[0]]);
    const moving = this.moving(from, undefined, held ?? hits[0]);
    return {
      ...moving,
      end(point, hasMoved, event) {
        moving.end?.(point, hasMoved, event);
        if (!hasMoved && held !== undefined)
          work.select([before.size > 1 ? held : hits[(hits.indexOf(held) + 1) % hits.length]]);
      },
    };
  }

  private boxing(
    from: Point,
    color: string,
    done: (box?: ReturnType<typeof boxBetween>) => void,
    adjust = (point: Point) => point,
  ): Drag {
    let box: ReturnType<typeof boxBetween> | undefined;
    return {
      move: (point) => (box = boxBetween(adjust(from), adjust(point))),
      end: () => done(box),
      draw(pen) {
        if (!box) return;
        pen.fill(`${color}22`, () => pen.box(box!));
        pen.stroke(color, () => pen.box(box!));
      },
    };
  }

  /** What snaps is the entity that was grabbed. With Shift, it keeps to one axis. */
  private moving(from: Point, axis?: 'x' | 'y', grabbed = this.work.selection.values().next().value!): Drag {
    const figure = this.work.mirror.figureOf(grabbed);
    const box = this.work.boxOf(grabbed);
    const anchor = figure ?? { x: box?.left ?? 0, y: box?.top ?? 0 };
    return this.transforming('move', (point, { shiftKey }) => {
      const target = this.snap({ x: anchor.x + point.x - from.x, y: anchor.y + point.y - from.y }, !figure);
      const by = { x: tidy(target.x - anchor.x), y: tidy(target.y - anchor.y) };
      const only = axis ?? (!shiftKey ? undefined : Math.abs(by.x) > Math.abs(by.y) ? 'x' : 'y');
      return { by: only ? { x: 0, y: 0, [only]: by[only] } : by };
    });
  }

  private transforming(label: string, transformAt: (point: Point, event: PointerEvent) => Transform): Drag {
    const { work, viewport } = this;
    let preview: DragPreview | undefined;
    const drop = async () => {
      if (!preview) return;
      work.mirror.lift(new Set());
      await work.mirror.settled(); // the preview stays until the real thing is on screen
      if (this.preview === preview) this.preview = undefined;
      viewport.redraw();
    };
    return {
      move: (point, event) => {
        this.preview = preview ??= new DragPreview(work, this.pictures, viewport);
        preview.transform = transformAt(point, event);
      },
      end() {
        if (preview) transformSelection(work, label, preview.transform);
        void drop();
      },
      cancel: () => void drop(),
    };
  }

  /** Dabs along the pointer's way, a radius apart. The whole stroke is one step. */
  private startStroke(from: Point, stamp: Stamp): Drag {
    const { work, settings } = this;
    const { brushRadius, brushCount } = settings;
    const { world } = work;
    const places = new Map<string, Point>();
    const trace = new Path2D();
    const dot = 2 * this.viewport.pixel;
    let last = from;
    const dab = (centre: Point) => {
      last = centre;
      for (let made = 0; made < brushCount && places.size < MAX_STROKE; made++) {
        const [angle, reach] = [Math.random() * 2 * Math.PI, Math.sqrt(Math.random()) * brushRadius];
        const { x, y } = this.snap({ x: centre.x + Math.cos(angle) * reach, y: centre.y + Math.sin(angle) * reach });
        if (x < world.left || x > world.right || y < world.top || y > world.bottom) continue;
        places.set(`${x} ${y}`, { x, y });
        trace.rect(x - dot, y - dot, dot * 2, dot * 2);
      }
    };
    dab(from);
    return {
      move(point) {
        for (let way; (way = Math.hypot(point.x - last.x, point.y - last.y)) >= brushRadius;) {
          dab({
            x: last.x + ((point.x - last.x) * brushRadius) / way,
            y: last.y + ((point.y - last.y) * brushRadius) / way,
          });
        }
      },
      draw({ context }) {
        context.fillStyle = INK.selection;
        context.fill(trace);
      },
      end: () =>
        places.size > 0 &&
        work.place(
          'scatter',
          stamp,
          'entities',
          [...places.values()].map((place) => ({ ...place })),
        ),
    };
  }

  private startSpawner(from: Point, stamp: Stamp): Drag {
    const { work, settings } = this;
    const add = ({ left, top, right, bottom } = boxBetween(this.snap(from), this.snap(from))) => {
      const area = { x: left, y: top, width: tidy(right - left), height: tidy(bottom - top) };
      work.select(work.place('add spawner', stamp, 'spawners', [{ area, count: 5, rate: 0 }]));
      settings.change({ tool: 'select' });
    };
    return this.boxing(from, INK.spawner, add, (point) => this.snap(point, true));
  }
}
