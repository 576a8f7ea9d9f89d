import type { Drag, Tool } from '../extensions.ts';
import { centreOf, tidy, type Point } from '../scene/geometry.ts';
import { inkOf } from '../scene/ink.ts';
import type { Stamp } from '../scene/prefabs.ts';
import type { Box } from '../scene/spatial-index.ts';
import { boxing } from './handle.ts';
import { snapEdge, withCopies, type OwnAccess } from './own-access.ts';
import { INK } from './pen.ts';
import { drawingTo, spanning } from './span-handles.ts';

/** Places what the palette has chosen. A region is dragged out as a box, and what spans from one end to the other. */
export function createPlaceTool(own: OwnAccess): Tool {
  const { editor, work, settings } = own;
  return {
    press(point) {
      const { stamp } = settings;
      if (!stamp) return undefined;
      const { isRegion, spans } = work.kindOf(work.dataOfStamp(stamp));
      if (spans) return startSpan(own, editor.snap(point), stamp);
      return isRegion ? startRegion(own, point, stamp) : { end: (at) => place(own, stamp, at) };
    },
    draw(pen, pointer) {
      const { stamp } = settings;
      if (!stamp || !pointer) return;
      const { isRegion, spans } = work.kindOf(work.dataOfStamp(stamp));
      if (own.viewport.isDragging && (isRegion || spans)) return;
      const figure = { ...own.next.of(stamp), alpha: 0.6 };
      const ink = inkOf(work, work.dataOfStamp(stamp), figure);
      for (const copy of withCopies(own, editor.snap(pointer)))
        own.pictures.draw(pen.context, { ...figure, ...copy }, ink);
    },
  };
}

export function place(own: OwnAccess, stamp: Stamp, point: Point): void {
  own.work.select(own.work.place('place', stamp, 'entities', [withCopies(own, own.editor.snap(point))]));
}

/** A click places one of the usual size. */
function startRegion(own: OwnAccess, from: Point, stamp: Stamp): Drag {
  const add = (box?: Box) => {
    if (!box) return place(own, stamp, from);
    const { x, y } = centreOf(box);
    const size = { width: tidy(box.right - box.left), height: tidy(box.bottom - box.top) };
    const places = withCopies(own, { x: tidy(x), y: tidy(y) }).map((copy) => ({ ...copy, ...size }));
    own.work.select(own.work.place('place', stamp, 'entities', [places]));
  };
  return boxing(from, INK.region, add, (point) => snapEdge(own, point));
}

/** A click places one of the usual length. */
function startSpan(own: OwnAccess, from: Point, stamp: Stamp): Drag {
  const { work } = own;
  const drawing = drawingTo(
    from,
    (point) => own.editor.snap(point),
    (to) => {
      const [starts, ends] = [withCopies(own, from), withCopies(own, to)];
      const places = starts.map((start, at) => spanning(work, own.next.of(stamp), start, ends[at] ?? to));
      work.select(work.place('place', stamp, 'entities', [places]));
    },
  );
  return {
    ...drawing,
    end: (at, hasMoved, event) => (hasMoved ? drawing.end!(at, hasMoved, event) : place(own, stamp, at)),
  };
}
