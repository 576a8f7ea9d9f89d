import { boxBetween, centreOf, tidy, type Point } from '../scene/geometry.ts';
import type { Box } from '../scene/spatial-index.ts';
import { tilesOf } from '../scene/tile-sheet.ts';
import { inkOf } from '../scene/ink.ts';
import type { EditedScene } from '../scene/edited-scene.ts';
import { transformSelection, type Transform } from '../scene/transforms.ts';
import {
  drawBodies,
  drawBounds,
  drawGrid,
  drawMarks,
  drawRefusal,
  drawSelection,
  drawSymmetry,
} from './edit-overlay.ts';
import { DragPreview } from './drag-preview.ts';
import { drawHandle, handleAt, type Handle } from './handle.ts';
import { handlesOf } from './handles.ts';
import { drawLevelData, drawSolids } from './level-overlay.ts';
import { Picker } from './picking.ts';
import type { Pictures } from './pictures.ts';
import { INK, type Pen } from './pen.ts';
import { SolidTool } from './solid-tool.ts';
import { drawingTo, spanning } from './span-handles.ts';
import { TileTool } from './tile-tool.ts';
import type { Stamp } from '../scene/prefabs.ts';
import type { ToolSettings } from './tool-settings.ts';
import type { Drag, Tool } from '../extensions.ts';
import type { ViewportTool, Viewport } from './viewport.ts';
import type { JsonObject } from '../../engine/formats/json-edit.ts';
import type { KindDescription } from '../../engine/protocol/service.ts';
import type { NextFigures } from '../scene/next-figures.ts';
import { worldInCells, mirrored } from '../scene/symmetry.ts';
import { boxOfCells } from './tile-overlay.ts';

const MAX_STROKE = 200_000;

const isDrawnOut = ({ isRegion, spans }: KindDescription) => isRegion || spans;

/** The mouse in a scene that is being edited: selecting, moving, placing, scattering, and drawing spawners. */
export class EditTool implements ViewportTool {
  readonly solids: SolidTool;
  readonly tiles: TileTool;
  private preview?: DragPreview;

  constructor(
    private readonly work: EditedScene,
    private readonly pictures: Pictures,
    private readonly viewport: Viewport,
    private readonly settings: ToolSettings,
    private readonly next: NextFigures,
    private readonly attempt: (action: () => unknown) => void,
    private readonly fieldTools: Record<'link' | 'path', Tool>,
  ) {
    this.tiles = new TileTool(work, pictures, settings);
    this.solids = new SolidTool(work, viewport, settings);
  }

  /** What a drag makes may be refused at its end, as a polygon that crosses itself is. */
  press(point: Point, event: PointerEvent): Drag | undefined {
    const drag = this.start(point, event);
    return drag && { ...drag, end: (...values) => this.attempt(() => drag.end?.(...values)) };
  }

  private start(point: Point, event: PointerEvent): Drag | undefined {
    const { tool, stamp } = this.settings;
    if (this.work.document.refusal()) return undefined;
    if (tool === 'tiles') return this.tiles.press(point, event);
    if (tool === 'solid') return this.solids.press(point);
    if (tool === 'link' || tool === 'path') return this.fieldTools[tool].press(point, event) ?? undefined;
    if (!stamp || tool === 'select')
      return this.handleAt(point)?.start(point) ?? this.startSelecting(point, event.shiftKey);
    if (tool === 'brush') return this.startStroke(point, stamp);
    if (tool === 'spawner') return this.startSpawner(point, stamp);
    const { isRegion, spans } = this.work.kindOf(this.work.dataOfStamp(stamp));
    if (spans) return this.startSpan(this.snap(point), stamp);
    return isRegion ? this.startRegion(point, stamp) : { end: (at) => this.place(stamp, at) };
  }

  hover(point: Point): string {
    if (this.settings.tool === 'solid') return this.solids.hover(point);
    return this.settings.tool === 'select' ? (this.handleAt(point)?.cursor ?? '') : 'crosshair';
  }

  place(stamp: Stamp, point: Point): void {
    this.work.select(this.work.place('place', stamp, 'entities', [this.mirrored(this.snap(point))]));
  }

  draw(pen: Pen, pointer?: Point): void {
    const { work, settings, viewport, preview } = this;
    const { tool, stamp } = settings;
    const refusal = work.document.refusal();
    if (refusal) return drawRefusal(pen, refusal);
    if (settings.showsGrid) drawGrid(pen, tool === 'tiles' ? tilesOf(work).size : settings.gridSize);
    drawBounds(pen, work);
    drawSolids(pen, work, tool === 'solid' || settings.overlays.has('shapes'));
    if (preview) return preview.draw(pen);
    drawLevelData(pen, work);
    if (settings.overlays.has('shapes')) drawBodies(pen, work);
    drawMarks(pen, work);
    drawSelection(pen, work);
    if (tool === 'select' && !viewport.isDragging)
      for (const handle of this.handles().reverse()) drawHandle(pen, handle);
    if (settings.isSymmetric) drawSymmetry(pen, settings.symmetry, tool === 'tiles' ? this.worldOfTiles : work.world);
    if (tool === 'tiles' && !viewport.isDragging) this.tiles.draw(pen, pointer);
    if (tool === 'solid') this.solids.draw(pen, pointer);
    if (tool === 'link' || tool === 'path') this.fieldTools[tool].draw?.(pen, pointer);
    if (pointer && tool === 'brush')
      pen.stroke(INK.selection, () => pen.circle(pointer.x, pointer.y, settings.brushRadius));
    if (
      pointer &&
      stamp &&
      tool === 'place' &&
      !(viewport.isDragging && isDrawnOut(work.kindOf(work.dataOfStamp(stamp))))
    ) {
      const figure = { ...this.next.of(stamp), alpha: 0.6 };
      const ink = inkOf(work, work.dataOfStamp(stamp), figure);
      for (const place of this.mirrored(this.snap(pointer)))
        this.pictures.draw(pen.context, { ...figure, ...place }, ink);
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

  private get worldOfTiles(): Box {
    const { work } = this;
    return boxOfCells(work, { column: 0, row: 0, ...worldInCells(work.world, tilesOf(work).size) });
  }

  /** A place, and its copies while the tool has a symmetry. */
  private mirrored(point: Point) {
    const { isSymmetric, symmetry } = this.settings;
    return mirrored(this.work.world, isSymmetric ? symmetry : 'none', point).map(({ x, y }) => ({ x, y }));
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
        const transform = transformAt(point, event);
        const dragged = () => (transform.by ? work.document.withFollowers(work.unlocked()).keys() : work.unlocked());
        this.preview = preview ??= new DragPreview(work, dragged(), this.pictures, viewport);
        preview.transform = transform;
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
    const places = new Map<string, JsonObject[]>();
    const trace = new Path2D();
    const dot = 2 * this.viewport.pixel;
    let last = from;
    const dab = (centre: Point) => {
      last = centre;
      for (let made = 0; made < brushCount && places.size < MAX_STROKE; made++) {
        const [angle, reach] = [Math.random() * 2 * Math.PI, Math.sqrt(Math.random()) * brushRadius];
        const { x, y } = this.snap({ x: centre.x + Math.cos(angle) * reach, y: centre.y + Math.sin(angle) * reach });
        if (x < world.left || x > world.right || y < world.top || y > world.bottom) continue;
        const copies = this.mirrored({ x, y });
        places.set(String(copies.map((copy) => `${copy.x} ${copy.y}`).sort()), copies);
        for (const copy of copies) trace.rect(copy.x - dot, copy.y - dot, dot * 2, dot * 2);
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
      end: () => places.size > 0 && work.place('scatter', stamp, 'entities', [...places.values()]),
    };
  }

  /** A click places one of the usual size. */
  private startRegion(from: Point, stamp: Stamp): Drag {
    const add = (box?: Box) => {
      if (!box) return this.place(stamp, from);
      const { x, y } = centreOf(box);
      const size = { width: tidy(box.right - box.left), height: tidy(box.bottom - box.top) };
      const places = this.mirrored({ x: tidy(x), y: tidy(y) }).map((place) => ({ ...place, ...size }));
      this.work.select(this.work.place('place', stamp, 'entities', [places]));
    };
    return this.boxing(from, INK.region, add, (point) => this.snap(point, true));
  }

  /** A click places one of the usual length. */
  private startSpan(from: Point, stamp: Stamp): Drag {
    const { work } = this;
    const drawing = drawingTo(
      from,
      (point) => this.snap(point),
      (to) => {
        const [starts, ends] = [this.mirrored(from), this.mirrored(to)];
        const places = starts.map((start, at) => spanning(work, this.next.of(stamp), start, ends[at] ?? to));
        work.select(work.place('place', stamp, 'entities', [places]));
      },
    );
    return {
      ...drawing,
      end: (at, hasMoved, event) => (hasMoved ? drawing.end!(at, hasMoved, event) : this.place(stamp, at)),
    };
  }

  private startSpawner(from: Point, stamp: Stamp): Drag {
    const { work, settings } = this;
    const add = ({ left, top, right, bottom } = boxBetween(this.snap(from), this.snap(from))) => {
      const [width, height] = [tidy(right - left), tidy(bottom - top)];
      const spawners = this.mirrored(centreOf({ left, top, right, bottom })).map(({ x, y }) => ({
        area: { x: tidy(x - width / 2), y: tidy(y - height / 2), width, height },
        count: 5,
        rate: 0,
      }));
      work.select(work.place('add spawner', stamp, 'spawners', spawners));
      settings.change({ tool: 'select' });
    };
    return this.boxing(from, INK.spawner, add, (point) => this.snap(point, true));
  }
}
