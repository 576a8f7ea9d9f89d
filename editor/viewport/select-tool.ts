import type { Drag, Tool } from '../extensions.ts';
import { tidy, type Point } from '../scene/geometry.ts';
import { transformSelection, type Transform } from '../scene/transforms.ts';
import { DragPreview } from './drag-preview.ts';
import { boxing, drawHandle, handleAt, type Handle } from './handle.ts';
import { handlesOf } from './handles.ts';
import type { OwnAccess } from './own-access.ts';
import { INK, type Pen } from './pen.ts';
import { Picker } from './picking.ts';

/** Selects in a scene that is being edited, and moves, turns and reshapes the selection. */
export class SelectTool implements Tool {
  /** The picture of what is being dragged. */
  preview?: DragPreview;

  constructor(private readonly own: OwnAccess) {}

  press(point: Point, event: PointerEvent): Drag {
    return this.handleAt(point)?.start(point) ?? this.startSelecting(point, event.shiftKey);
  }

  hover(point: Point): string {
    return this.handleAt(point)?.cursor ?? '';
  }

  draw(pen: Pen): void {
    if (this.preview || this.own.viewport.isDragging) return;
    for (const handle of this.handles().reverse()) drawHandle(pen, handle);
  }

  handles(): Handle[] {
    const { work, settings, viewport } = this.own;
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
    if (!hits.some((itemIndex) => this.own.work.selection.has(itemIndex))) this.own.work.select(hits.slice(0, 1));
  }

  private get picker(): Picker {
    return new Picker(this.own.work, this.own.pictures, this.own.viewport.pixel);
  }

  private handleAt(point: Point): Handle | undefined {
    return handleAt(this.handles(), point, this.own.viewport.pixel);
  }

  /** A drag moves what is already selected there, so that something beneath others can be dragged once it is reached. */
  private startSelecting(from: Point, adds: boolean): Drag {
    const { work } = this.own;
    const hits = this.picker.at(from);
    const before = work.selection;
    const held = hits.find((itemIndex) => before.has(itemIndex));
    if (hits.length === 0 || adds) {
      const toggled = () =>
        before.has(hits[0])
          ? [...before].filter((itemIndex) => itemIndex !== hits[0])
          : [...before, ...hits.slice(0, 1)];
      return boxing(from, INK.selection, (box) =>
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

  /** What snaps is the entity that was grabbed. With Shift, it keeps to one axis. */
  private moving(from: Point, axis?: 'x' | 'y', grabbed = this.own.work.selection.values().next().value!): Drag {
    const { work, settings, viewport } = this.own;
    const figure = work.mirror.figureOf(grabbed);
    const box = work.boxOf(grabbed);
    const anchor = figure ?? { x: box?.left ?? 0, y: box?.top ?? 0 };
    return this.transforming('move', (point, { shiftKey }) => {
      const target = settings.snap(
        { x: anchor.x + point.x - from.x, y: anchor.y + point.y - from.y },
        viewport.pixel,
        !figure,
      );
      const by = { x: tidy(target.x - anchor.x), y: tidy(target.y - anchor.y) };
      const only = axis ?? (!shiftKey ? undefined : Math.abs(by.x) > Math.abs(by.y) ? 'x' : 'y');
      return { by: only ? { x: 0, y: 0, [only]: by[only] } : by };
    });
  }

  private transforming(label: string, transformAt: (point: Point, event: PointerEvent) => Transform): Drag {
    const { work, viewport, pictures } = this.own;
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
        this.preview = preview ??= new DragPreview(work, dragged(), pictures, viewport);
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
}
