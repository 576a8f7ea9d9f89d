// The things in the viewport that can be dragged, apart from the entities themselves.
import type { Figure } from '../../engine/protocol/editing.ts';
import { boxBetween, centreOf, tidy, turn, type Point } from '../scene/geometry.ts';
import { withValue } from '../documents/json-values.ts';
import type { Box } from '../scene/spatial-index.ts';
import type { EditedScene } from '../scene/edited-scene.ts';
import { areaAmounts, withNumbers, type Transform } from '../scene/transforms.ts';
import { cornersOf, INK, type Pen } from './pen.ts';
import type { ToolSettings } from './tool-settings.ts';
import type { Drag } from './viewport.ts';

export interface Handle extends Point {
  name: string;
  look: 'square' | 'round' | 'right' | 'down';
  color: string;
  cursor: string;
  start(from: Point): Drag;
}

export interface HandleHost {
  work: EditedScene;
  settings: ToolSettings;
  pixel: number;
  /** A drag that shows the selection transformed, and commits that at its end. */
  transforming(label: string, transformAt: (point: Point, event: PointerEvent) => Transform): Drag;
  moving(from: Point, axis?: 'x' | 'y'): Drag;
}

/** CSS pixels between the selection and the handles that move and turn it. */
const REACH = 26;
const TURN_STEP = Math.PI / 12;

/** A drag that shows a shape, and commits it at its end. */
function shaping<Shape>(
  shapeAt: (point: Point) => Shape,
  draw: (pen: Pen, shape: Shape) => void,
  commit: (shape: Shape) => void,
): Drag {
  let shape: Shape | undefined;
  return {
    move: (point) => (shape = shapeAt(point)),
    draw: (pen) => shape && draw(pen, shape),
    end: () => shape && commit(shape),
  };
}

function drawBox(color: string) {
  return (pen: Pen, box: Box) => {
    pen.stroke(color, () => pen.box(box), { width: 2 });
    pen.label(`${tidy(box.right - box.left)} × ${tidy(box.bottom - box.top)}`, { x: box.right, y: box.bottom }, color);
  };
}

/** Handles on a box's sides and corners. Each way is −1, 0 or 1 on each axis. */
function boxHandles(
  name: string,
  box: Box,
  color: string,
  ways: number[][],
  snap: (point: Point) => Point,
  commit: (box: Box) => void,
): Handle[] {
  const centre = centreOf(box);
  return ways.map(([across, down]) => {
    const pick = (way: number, low: number, middle: number, high: number) => [low, middle, high][way + 1];
    const resized = (point: Point) => {
      const { x, y } = snap(point);
      return boxBetween(
        { x: across < 0 ? x : box.left, y: down < 0 ? y : box.top },
        { x: across > 0 ? x : box.right, y: down > 0 ? y : box.bottom },
      );
    };
    return {
      name: `${name} ${across} ${down}`,
      x: pick(across, box.left, centre.x, box.right),
      y: pick(down, box.top, centre.y, box.bottom),
      look: 'square',
      color,
      cursor: across === 0 ? 'ns-resize' : down === 0 ? 'ew-resize' : across === down ? 'nwse-resize' : 'nesw-resize',
      start: () => shaping(resized, drawBox(color), commit),
    };
  });
}

const SIDES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];
const CORNERS = [
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
];

export function handlesOf(host: HandleHost): Handle[] {
  const { work, settings, pixel } = host;
  const { document, selection } = work;
  const snap = (point: Point) => settings.snap(point, pixel, true);
  const [itemIndex] = selection.size === 1 ? selection : [];
  const item = document.items[itemIndex];
  const world = boxHandles(
    'world',
    work.world,
    INK.world,
    [
      [1, 1],
      [1, 0],
      [0, 1],
    ],
    snap,
    ({ right, bottom }) =>
      document.setSetting(
        ['world'],
        withNumbers(
          work,
          { ...(document.scene.world ?? work.game.view) },
          { width: Math.max(right, 1), height: Math.max(bottom, 1) },
        ),
      ),
  );
  const rest = [...world, ...cameraHandle(work, snap)];
  if (item && !work.isPickable(itemIndex)) return rest;
  if (item?.list === 'spawners') {
    const setArea = ({ left, top, right, bottom }: Box) =>
      document.update('resize area', [itemIndex], (data) => ({
        ...data,
        area: withNumbers(work, areaAmounts(work, data), {
          x: left,
          y: top,
          width: right - left,
          height: bottom - top,
        }),
      }));
    return [...boxHandles('area', work.areaOf(item.data), INK.spawner, [...CORNERS, ...SIDES], snap, setArea), ...rest];
  }
  const figure = work.mirror.figureOf(itemIndex);
  return [
    ...(figure && settings.overlays.has('shapes') ? bodyHandles(work, itemIndex, figure) : []),
    ...gizmoHandles(host, figure),
    ...rest,
  ];
}

function gizmoHandles({ work, pixel, transforming, moving }: HandleHost, single?: Figure): Handle[] {
  const box = work.selectionBox();
  if (!box) return [];
  const pivot = centreOf(box);
  // Around something tiny the handles stand off, so that it can still be grabbed.
  const side = (length: number) => Math.max(Math.abs(length), 26 * pixel);
  const frame = {
    ...single!,
    ...pivot,
    width: side(single?.width ?? box.right - box.left),
    height: side(single?.height ?? box.bottom - box.top),
    angle: single?.angle ?? 0,
  };
  const above = (distance: number) => {
    const arm = turn({ x: 0, y: -distance }, frame.angle);
    return { x: pivot.x + arm.x, y: pivot.y + arm.y };
  };
  const handle = (
    name: string,
    at: Point,
    cursor: string,
    start: Handle['start'],
    look: Handle['look'] = 'square',
    color = INK.selection,
  ): Handle => ({ name, ...at, cursor, start, look, color });
  const distance = ({ x, y }: Point) => Math.hypot(x - pivot.x, y - pivot.y);
  const bearing = ({ x, y }: Point) => Math.atan2(y - pivot.y, x - pivot.x);
  const height = ({ x, y }: Point) => Math.abs(turn({ x: x - pivot.x, y: y - pivot.y }, -frame.angle).y);

  const resize = (from: Point) =>
    transforming('resize', (point) => ({ pivot, scale: Math.max(distance(point) / distance(from), 0.02) }));
  const stretch = (from: Point) =>
    transforming('stretch', (point) => ({
      pivot,
      tilt: frame.angle,
      stretch: Math.max(height(point) / height(from), 0.02),
    }));
  const rotate = (from: Point) =>
    transforming('rotate', (point, { shiftKey }) => {
      const angle = bearing(point) - bearing(from);
      return {
        pivot,
        angle: shiftKey ? Math.round((angle + frame.angle) / TURN_STEP) * TURN_STEP - frame.angle : angle,
      };
    });
  return [
    ...cornersOf(frame).map((corner, index) =>
      handle(`resize ${index}`, corner, index % 2 ? 'nesw-resize' : 'nwse-resize', resize),
    ),
    ...(single
      ? [1, -1].map((way) => handle(`stretch ${way}`, above((way * frame.height) / 2), 'ns-resize', stretch))
      : []),
    handle('rotate', above(frame.height / 2 + REACH * pixel), 'crosshair', rotate, 'round'),
    handle(
      'move x',
      { x: Math.max(box.right, pivot.x + 13 * pixel) + REACH * pixel, y: pivot.y },
      'ew-resize',
      (from) => moving(from, 'x'),
      'right',
      '#ff6b5e',
    ),
    handle(
      'move y',
      { x: pivot.x, y: Math.max(box.bottom, pivot.y + 13 * pixel) + REACH * pixel },
      'ns-resize',
      (from) => moving(from, 'y'),
      'down',
      '#7be07f',
    ),
  ];
}

/** A body belongs to its kind, so dragging one entity's changes that of every one in the scene. */
function bodyHandles(work: EditedScene, itemIndex: number, figure: Figure): Handle[] {
  const { document } = work;
  const { data } = document.items[itemIndex]!;
  const shape = work.shapeOf(data, figure);
  if (!shape) return [];
  const [x, y, halfWidth, halfHeight, radius] = shape;
  const isCircle = work.kindOf(data).body?.shape === 'circle';
  const share = (length: number) => Number((length / figure.width).toFixed(3));
  const commit = (values: Record<string, number>) => {
    const now = {
      x: x - figure.x,
      y: y - figure.y,
      width: halfWidth * 2,
      height: halfHeight * 2,
      diameter: radius * 2,
    };
    const changed = Object.entries(values).filter(
      ([key, length]) => share(length) !== share(now[key as keyof typeof now]),
    );
    const settings = changed.reduce(
      (all, [key, length]) => withValue(all, ['bodies', document.kindOf(data), key], share(length)),
      document.settings,
    );
    document.commit('change body', { settings });
  };
  const offset = (centre: Point) => ({ x: centre.x - figure.x, y: centre.y - figure.y });
  const draw = (pen: Pen, ...values: Parameters<Pen['shape']>) =>
    pen.stroke(INK.body, () => pen.shape(...values), { width: 2 });
  const centre: Handle = {
    name: 'body centre',
    x,
    y,
    look: 'round',
    color: INK.body,
    cursor: 'move',
    start: () =>
      shaping(
        (point) => point,
        (pen, at) => draw(pen, at.x, at.y, halfWidth, halfHeight, radius),
        (at) => commit(offset(at)),
      ),
  };
  if (isCircle) {
    const start = () =>
      shaping(
        (point) => Math.hypot(point.x - x, point.y - y),
        (pen, next) => draw(pen, x, y, 0, 0, next),
        (next) => commit({ diameter: next * 2 }),
      );
    return [{ ...centre, name: 'body radius', x: x + radius, look: 'square', cursor: 'ew-resize', start }, centre];
  }
  const box = { left: x - halfWidth, top: y - halfHeight, right: x + halfWidth, bottom: y + halfHeight };
  const resize = (next: Box) =>
    commit({ ...offset(centreOf(next)), width: next.right - next.left, height: next.bottom - next.top });
  return [...boxHandles('body', box, INK.body, SIDES, (point) => point, resize), centre];
}

function cameraHandle(work: EditedScene, snap: (point: Point) => Point): Handle[] {
  const box = work.cameraBox();
  if (!box) return [];
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  const moved = (point: Point) => {
    const { x, y } = snap(point);
    return { left: x, top: y, right: x + width, bottom: y + height };
  };
  const commit = (next: Box) =>
    work.document.setSetting(['camera'], withNumbers(work, work.document.scene.camera, { ...centreOf(next) }));
  return [
    {
      name: 'camera',
      x: box.left,
      y: box.top,
      look: 'round',
      color: INK.camera,
      cursor: 'move',
      start: () => shaping(moved, drawBox(INK.camera), commit),
    },
  ];
}

export function drawHandle(pen: Pen, { x, y, look, color }: Handle): void {
  const size = 4 * pen.pixel;
  const trace = () => {
    if (look === 'round') pen.circle(x, y, size * 1.25);
    else if (look === 'square') pen.shape(x, y, size, size, 0);
    else
      pen.line(
        ...[
          [-1, -1.5],
          [2, 0],
          [-1, 1.5],
          [-1, -1.5],
        ].map(([along, across]) =>
          look === 'right'
            ? { x: x + along * size, y: y + across * size }
            : { x: x + across * size, y: y + along * size },
        ),
      );
  };
  pen.fill(color, trace);
  pen.stroke('#000', trace);
}
