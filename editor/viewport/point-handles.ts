// Handles on the points of a path, a solid, a tile's solid part or a body's polygon. The dot between two points adds another.
import { cornersOf, withCorners, type Outline } from '../../engine/formats/outlines.ts';
import { crossingOf, checkOutline } from '../../engine/formats/polygons.ts';
import type { Figure } from '../../engine/protocol/editing.ts';
import { partsOf, partSpaceOf, reshapePolygon } from '../scene/bodies.ts';
import type { EditedScene } from '../scene/edited-scene.ts';
import type { Point } from '../scene/geometry.ts';
import { pathsOf, setPath } from '../scene/paths.ts';
import { cornerOf, outlineOf, pointOf } from '../scene/solids.ts';
import type { Handle } from './handle.ts';
import { drawPath } from './level-overlay.ts';
import { INK, type Pen } from './pen.ts';

/** A side that is shorter than this many CSS pixels has no room for a dot. */
const LEAST_SIDE = 24;

interface Points {
  name: string;
  points: Point[];
  isClosed: boolean;
  color: string;
  draw(pen: Pen, points: Point[]): void;
  commit(points: Point[]): void;
}

function pointHandles(
  { name, points, isClosed, color, draw, commit }: Points,
  snap: (point: Point) => Point,
  pixel: number,
): Handle[] {
  const handle = (at: Point, index: number, replaces: number): Handle => ({
    ...{ ...at, name: `${name} ${replaces ? 'point' : 'side'} ${index}`, color },
    ...(replaces ? { look: 'square', cursor: 'move' } : { look: 'dot', cursor: 'copy' }),
    start() {
      let next = points.toSpliced(index, replaces, at);
      return {
        move: (point) => (next = points.toSpliced(index, replaces, snap(point))),
        draw: (pen) => draw(pen, next),
        end(_, hasMoved, { ctrlKey, metaKey, altKey }) {
          if (hasMoved || !replaces) commit(next);
          else if (ctrlKey || metaKey || altKey) commit(points.toSpliced(index, 1));
        },
      };
    },
  });
  const sides = points.flatMap((to, index) => {
    const from = points.at(index - 1)!;
    const hasRoom = (index > 0 || isClosed) && Math.hypot(to.x - from.x, to.y - from.y) >= LEAST_SIDE * pixel;
    return hasRoom ? handle({ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }, index || points.length, 0) : [];
  });
  return [...points.map((point, index) => handle(point, index, 1)), ...sides];
}

/** Shows an outline that is being made. One that crosses itself is red, with a ring there. */
export function drawDraft(pen: Pen, outline: Outline): void {
  const crossing = outline.polygon && crossingOf(outline.polygon);
  pen.solids([outline], crossing ? INK.bad : INK.selection, 2);
  if (crossing) pen.stroke(INK.bad, () => pen.circle(...crossing, 8 * pen.pixel), { width: 2 });
}

/** `commit` gets nothing once too few points are left. */
export function outlineHandles(
  name: string,
  outline: Outline,
  snap: (point: Point) => Point,
  pixel: number,
  commit: (outline?: Outline) => void,
): Handle[] {
  const isClosed = outline.polygon !== undefined;
  const through = (points: Point[]) => withCorners(outline, points.map(cornerOf));
  return pointHandles(
    {
      ...{ name, isClosed, color: INK.selection, points: cornersOf(outline).map(pointOf) },
      draw: (pen, points) => drawDraft(pen, through(points)),
      commit: (points) => commit(points.length < (isClosed ? 3 : 2) ? undefined : checkOutline(through(points))),
    },
    snap,
    pixel,
  );
}

export function solidHandles(
  { document }: EditedScene,
  itemIndex: number,
  snap: (point: Point) => Point,
  pixel: number,
): Handle[] {
  return outlineHandles('solid', outlineOf(document.items[itemIndex]!.data), snap, pixel, (outline) =>
    outline
      ? document.update('reshape', [itemIndex], (data) => ({ ...data, ...outline }))
      : document.remove([itemIndex]),
  );
}

/** A point that lies on its entity gets no handle, so that the entity can still be dragged. */
export function pathHandles(
  work: EditedScene,
  itemIndex: number,
  snap: (point: Point) => Point,
  pixel: number,
): Handle[] {
  const figure = work.mirror.figureOf(itemIndex);
  return pathsOf(work, itemIndex)
    .flatMap(([name, points]) =>
      pointHandles(
        {
          name,
          points,
          isClosed: false,
          color: INK.path,
          draw: drawPath,
          commit: (next) => setPath(work, itemIndex, name, next),
        },
        snap,
        pixel,
      ),
    )
    .filter(({ x, y }) => !figure || Math.hypot(x - figure.x, y - figure.y) > pixel);
}

/** For a kind whose body has parts. A change holds for every entity of it in the scene. */
export function polygonHandles(
  work: EditedScene,
  itemIndex: number,
  figure: Figure,
  pixel: number,
): Handle[] | undefined {
  const { data } = work.document.items[itemIndex]!;
  const { toWorld, toShares } = partSpaceOf(figure);
  return partsOf(work, data)?.flatMap((part, at) =>
    part.shape !== 'polygon'
      ? []
      : pointHandles(
          {
            ...{ name: `polygon ${at}`, isClosed: true, color: INK.body, points: part.points.map(toWorld) },
            draw: (pen, points) => pen.stroke(INK.body, () => pen.line(...points, points[0]), { width: 2 }),
            commit: (points) => reshapePolygon(work, data, at, points.map(toShares)),
          },
          (point) => point,
          pixel,
        ),
  );
}
