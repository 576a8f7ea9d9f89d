import type { EditedScene } from '../scene/edited-scene.ts';
import type { Point } from '../scene/geometry.ts';
import { extendPath, pathSoFar } from '../scene/paths.ts';
import { drawLink, drawPath } from './level-overlay.ts';
import { INK, type Pen } from './pen.ts';
import type { Picker } from './picking.ts';
import type { ToolSettings } from './tool-settings.ts';
import type { Drag } from '../extensions.ts';
import type { Viewport } from './viewport.ts';

/** The most of a selection from which an arrow follows the pointer. */
const MAX_ARROWS = 50;

/** Fills a field of the selection from the viewport: a link by a click on its target, a path by a click for each point. */
export class FieldTool {
  constructor(
    private readonly work: EditedScene,
    private readonly viewport: Viewport,
    private readonly settings: ToolSettings,
    private readonly picker: () => Picker,
  ) {
    work.onSelect.add(
      () => (settings.tool === 'link' || settings.tool === 'path') && settings.change({ tool: 'select' }),
      work.signal,
    );
  }

  press(): Drag {
    return { end: (point) => (this.settings.tool === 'link' ? this.link(point) : this.extend(point)) };
  }

  draw(pen: Pen, pointer?: Point): void {
    const { work, settings } = this;
    if (!pointer) return;
    if (settings.tool === 'path') {
      const [itemIndex] = work.selection;
      return drawPath(pen, [...pathSoFar(work, itemIndex, settings.field), settings.snap(pointer, pen.pixel)]);
    }
    const target = work.mirror.figureOf(this.targetAt(pointer) ?? -1);
    if (target) pen.stroke(INK.link, () => pen.outline(target), { width: 2 });
    for (const itemIndex of [...work.selection].slice(0, MAX_ARROWS))
      drawLink(pen, work.mirror.figureOf(itemIndex) ?? pointer, target ?? pointer);
  }

  /** Anything else there comes before what is selected. */
  private targetAt(point: Point): number | undefined {
    const { document, selection } = this.work;
    const hits = this.picker()
      .at(point, true)
      .filter((itemIndex) => document.items[itemIndex]!.list === 'entities');
    return hits.find((itemIndex) => !selection.has(itemIndex)) ?? hits[0];
  }

  private link(point: Point): void {
    const target = this.work.document.items[this.targetAt(point) ?? -1];
    if (!target) return;
    this.settings.onLink?.(target.data.id);
    this.settings.change({ tool: 'select' });
  }

  /** A second click on its last point ends it. */
  private extend(point: Point): void {
    const { work, settings, viewport } = this;
    const [itemIndex] = work.selection;
    const [last, next] = [pathSoFar(work, itemIndex, settings.field).at(-1)!, settings.snap(point, viewport.pixel)];
    if (Math.hypot(last.x - next.x, last.y - next.y) < 5 * viewport.pixel) settings.change({ tool: 'select' });
    else extendPath(work, itemIndex, settings.field, next);
  }
}
