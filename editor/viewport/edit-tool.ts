import { boxBetween, centreOf, tidy, type Point } from '../scene/geometry.ts';
import type { Box } from '../scene/spatial-index.ts';
import { tilesOf } from '../scene/tile-sheet.ts';
import { inkOf } from '../scene/ink.ts';
import type { EditedScene } from '../scene/edited-scene.ts';
import { transformSelection, type Transform } from '../scene/transforms.ts';
import { drawBodies, drawBounds, drawGrid, drawMarks, drawSelection } from './edit-overlay.ts';
import { DragPreview } from './drag-preview.ts';
import { FieldTool } from './field-tool.ts';
import { drawHandle, handleAt, type Handle } from './handle.ts';
import { handlesOf } from './handles.ts';
import { hintOf } from './hints.ts';
import { drawLevelData, drawSolids } from './level-overlay.ts';
import { Picker } from './picking.ts';
import type { Pictures } from './pictures.ts';
import { INK, type Pen } from './pen.ts';
import { SolidTool } from './solid-tool.ts';
import type { TileTool } from './tile-tool.ts';
import type { Stamp } from '../scene/prefabs.ts';
import type { ToolSettings } from './tool-settings.ts';
import type { Drag, Tool, Viewport } from './viewport.ts';

const MAX_STROKE = 200_000;

/** The mouse in a scene that is being edited: selecting, moving, placing, scattering, and drawing spawners. */
export class EditTool implements Tool {
  readonly solids: SolidTool;
  private readonly fields: FieldTool;
  private preview?: DragPreview;

  constructor(
    private readonly work: EditedScene,
    private readonly pictures: Pictures,
    private readonly viewport: Viewport,
    private readonly settings: ToolSettings,
    private readonly tiles: TileTool,
    private readonly attempt: (action: () => unknown) => void,
  ) {
    this.solids = new SolidTool(work, viewport, settings);
    this.fields = new FieldTool(work, viewport, settings, () => this.picker);
  }

  /** What a drag makes may be refused at its end, as a polygon that crosses itself is. */
  press(point: Point, event: PointerEvent): Drag | undefined {
    const drag = this.start(point, event);
    return drag && { ...drag, end: (...values) => this.attempt(() => drag.end?.(...values)) };
  }

  private start(point: Point, event: PointerEvent): Drag | undefined {
    const { tool, stamp } = this.settings;
    if (tool === 'tiles') return this.tiles.press(point);
    if (tool === 'solid') return this.solids.press(point);
    if (tool === 'link' || tool === 'path') return this.fields.press();
    if (!stamp || tool === 'select')
      return this.handleAt(point)?.start(point) ?? this.startSelecting(point, event.shiftKey);
    if (tool === 'brush') return this.startStroke(point, stamp);
    if (tool === 'spawner') return this.startSpawner(point, stamp);
    return this.work.kindOf(this.work.dataOfStamp(stamp)).isRegion
      ? this.startRegion(point, stamp)
      : { end: (at) => this.place(stamp, at) };
  }

  hover(point: Point): string {
    if (this.settings.tool === 'solid') return this.solids.hover(point);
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
    drawSolids(pen, work, tool === 'solid' || settings.overlays.has('shapes'));
    if (preview) return preview.draw(pen);
    drawLevelData(pen, work);
    if (settings.overlays.has('shapes')) drawBodies(pen, work);
    drawMarks(pen, work);
    drawSelection(pen, work);
    const { pointer } = viewport;
    if (tool === 'select' && !viewport.isDragging)
      for (const handle of this.handles().reverse()) drawHandle(pen, handle);
    if (tool === 'tiles' && pointer && !viewport.isDragging) this.tiles.draw(pen, pointer);
    if (tool === 'solid') this.solids.draw(pen, pointer);
    if (tool === 'link' || tool === 'path') this.fields.draw(pen, pointer);
    const hint = hintOf(work, settings);
    if (hint) pen.label(hint, { x: pen.view.left + 4 * pen.pixel, y: pen.view.bottom - 4 * pen.pixel }, INK.world);
    if (pointer && tool === 'brush')
      pen.stroke(INK.selection, () => pen.circle(pointer.x, pointer.y, settings.brushRadius));
    if (
      pointer &&
      stamp &&
      tool === 'place' &&
      !(viewport.isDragging && work.kindOf(work.dataOfStamp(stamp)).isRegion)
    ) {
      const figure = { ...work.figureOfStamp(stamp), ...this.snap(pointer), alpha: 0.6 };
      this.pictures.draw(pen.context, figure, inkOf(work, work.dataOfStamp(stamp), figure));
    }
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
    return handleAt(this.handles(), point, this.viewport.pixel);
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

  private boxing(from: Point, color: string, done: (box?: Box) => void, adjust = (point: Point) => point): Drag {
    let box: Box | undefined;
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
        try {
          if (preview) transformSelection(work, label, preview.transform);
        } finally {
          void drop();
        }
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

  /** A click places one of the usual size. */
  private startRegion(from: Point, stamp: Stamp): Drag {
    const add = (box?: Box) => {
      if (!box) return this.place(stamp, from);
      const { x, y } = centreOf(box);
      const place = { x: tidy(x), y: tidy(y), width: tidy(box.right - box.left), height: tidy(box.bottom - box.top) };
      this.work.select(this.work.place('place', stamp, 'entities', [place]));
    };
    return this.boxing(from, INK.region, add, (point) => this.snap(point, true));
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
