import { boxOutline, type Outline } from '../../engine/formats/outlines.ts';
import { checkOutline } from '../../engine/formats/polygons.ts';
import type { EditedScene } from '../scene/edited-scene.ts';
import { boxBetween, centreOf, grown, overlaps, type Point } from '../scene/geometry.ts';
import { cornerOf } from '../scene/solids.ts';
import { ShapedTile } from '../scene/tile-shapes.ts';
import { drawHandle, handleAt, type Handle } from './handle.ts';
import { INK, type Pen } from './pen.ts';
import { drawDraft, outlineHandles } from './point-handles.ts';
import type { ToolSettings } from './tool-settings.ts';
import type { Drag, Tool } from '../extensions.ts';
import type { Viewport } from './viewport.ts';

/** A click within this many CSS pixels of a draft's first or last point ends it. */
const CLOSING = 7;

/** Draws solids, on the scene or on a tile: point by point, or a box by dragging. */
export class SolidTool implements Tool {
  private draft: Point[] = [];

  constructor(
    private readonly work: EditedScene,
    private readonly viewport: Viewport,
    private readonly settings: ToolSettings,
  ) {
    settings.onChange.add(() => settings.tool !== 'solid' && (this.draft = []), work.signal);
  }

  get isDrafting(): boolean {
    return this.draft.length > 0;
  }

  press(point: Point): Drag | undefined {
    const { settings, viewport, tile } = this;
    const handle = handleAt(this.handles(), point, viewport.pixel);
    if (handle) return handle.start(point);
    const isOnTile = tile && overlaps(grown(tile.box, CLOSING * viewport.pixel), boxBetween(point, point));
    if (settings.shapesTiles && !this.isDrafting && !isOnTile) {
      const other = ShapedTile.at(this.work, point);
      return { end: () => settings.change({ shapedCell: other && centreOf(other.box) }) };
    }
    let box: Outline | undefined;
    return {
      move: (to) => {
        const { left, top, right, bottom } = boxBetween(this.snap(point), this.snap(to));
        box = !this.isDrafting && right > left && bottom > top ? boxOutline([left, top, right, bottom]) : undefined;
      },
      draw: (pen) => box && drawDraft(pen, box),
      end: (at) => (box ? this.add(box) : this.addPoint(at)),
    };
  }

  hover(point: Point): string {
    return handleAt(this.handles(), point, this.viewport.pixel)?.cursor ?? 'crosshair';
  }

  /** Ends the draft, as a polygon or as a line. If it is refused, the draft stays. */
  finish(isClosed: boolean): void {
    const corners = this.draft.map(cornerOf);
    if (corners.length > 1) this.add(isClosed ? { polygon: corners } : { line: corners });
    this.cancel();
  }

  takeBackPoint(): void {
    this.draft.pop();
    this.viewport.redraw();
  }

  cancel(): void {
    this.draft = [];
    this.viewport.redraw();
  }

  draw(pen: Pen, pointer?: Point): void {
    const { draft, tile, settings, viewport } = this;
    if (tile) {
      pen.stroke(INK.world, () => pen.box(tile.box), { dashed: true });
      pen.solids(tile.outlines, INK.selection, 2);
      pen.label(tile.tile.name, { x: tile.box.left, y: tile.box.top - 6 * pen.pixel }, INK.selection);
    }
    if (!viewport.isDragging) for (const handle of this.handles().reverse()) drawHandle(pen, handle);
    if (draft.length === 0) return;
    const closes = pointer && draft.length > 2 && this.isAt(draft[0], pointer);
    const corners = [...draft, ...(pointer && !closes ? [this.snap(pointer)] : [])].map(cornerOf);
    drawDraft(pen, { ...(closes ? { polygon: corners } : { line: corners }), oneWay: settings.drawsOneWay });
    for (const point of draft)
      drawHandle(pen, { ...point, look: point === draft[0] ? 'round' : 'dot', color: INK.selection });
  }

  /** The tile that is being shaped. */
  private get tile(): ShapedTile | undefined {
    const { shapesTiles, shapedCell } = this.settings;
    return shapesTiles && shapedCell ? ShapedTile.at(this.work, shapedCell) : undefined;
  }

  private handles(): Handle[] {
    const { tile, viewport } = this;
    if (!tile || this.isDrafting) return [];
    return tile.outlines.flatMap((outline, index) =>
      outlineHandles(
        `tile ${index}`,
        outline,
        (point) => this.snap(point),
        viewport.pixel,
        (next) => tile.set(index, next),
      ),
    );
  }

  /** On a tile, points go to its whole pixels. */
  private snap(point: Point): Point {
    return this.tile
      ? { x: Math.round(point.x), y: Math.round(point.y) }
      : this.settings.snap(point, this.viewport.pixel, true);
  }

  private isAt(point: Point, pointer: Point): boolean {
    const snapped = this.snap(pointer);
    const isSame = snapped.x === point.x && snapped.y === point.y;
    return isSame || Math.hypot(point.x - pointer.x, point.y - pointer.y) <= CLOSING * this.viewport.pixel;
  }

  private addPoint(point: Point): void {
    const { draft } = this;
    if (draft.length > 2 && this.isAt(draft[0], point)) this.finish(true);
    else if (draft.length > 0 && this.isAt(draft.at(-1)!, point)) this.finish(false);
    else draft.push(this.snap(point));
  }

  private add(drawn: Outline): void {
    const { work, tile, settings } = this;
    const outline = checkOutline({ ...drawn, oneWay: settings.drawsOneWay });
    if (tile) tile.set(Infinity, outline);
    else work.select(work.document.add('add solid', [{ list: 'solids', data: { ...outline } }]));
  }
}
