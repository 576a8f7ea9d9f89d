// The things in the viewport that can be dragged, apart from the entities themselves.
import { NO_FRAME, type Figure } from '../../engine/protocol/editing.ts';
import { centreOf, cornersOfBox, offsetOn, pointOn, type Point } from '../scene/geometry.ts';
import type { Box } from '../scene/spatial-index.ts';
import type { EditedScene } from '../scene/edited-scene.ts';
import { areaAmounts, updateWithFollowers, withNumbers, type Transform } from '../scene/transforms.ts';
import { bodyHandles } from './body-handles.ts';
import { boxHandles, CORNERS, shaping, SIDES, type Handle } from './handle.ts';
import { INK } from './pen.ts';
import { pathHandles, polygonHandles, solidHandles } from './point-handles.ts';
import { spanHandles } from './span-handles.ts';
import type { ToolSettings } from './tool-settings.ts';
import type { Drag } from '../extensions.ts';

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
        withNumbers(work, work.writtenWorld, { width: Math.max(right, 1), height: Math.max(bottom, 1) }),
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
  if (item?.list === 'solids') return [...solidHandles(work, itemIndex, snap, pixel), ...rest];
  const figure = work.mirror.figureOf(itemIndex);
  const paths = item ? pathHandles(work, itemIndex, (point) => settings.snap(point, pixel), pixel) : [];
  if (figure?.frame === NO_FRAME && figure.angle === 0) {
    const resize = (box: Box) =>
      updateWithFollowers(work, 'resize', [itemIndex], (data) =>
        withNumbers(work, data, { ...centreOf(box), width: box.right - box.left, height: box.bottom - box.top }),
      );
    const sides = boxHandles('region', work.boxOf(itemIndex)!, INK.region, [...CORNERS, ...SIDES], snap, resize);
    return [...paths, ...sides, ...gizmoHandles(host, figure).filter(({ look }) => look !== 'square'), ...rest];
  }
  const shapes = figure && settings.overlays.has('shapes');
  return [
    ...paths,
    ...(shapes ? (polygonHandles(work, itemIndex, figure, pixel) ?? bodyHandles(work, itemIndex, figure)) : []),
    ...(figure && work.kindOf(item!.data).spans
      ? [
          ...spanHandles(work, itemIndex, figure, snap),
          ...gizmoHandles(host, figure).filter(({ name }) => name.startsWith('stretch')),
        ]
      : gizmoHandles(host, figure)),
    ...rest,
  ];
}

function gizmoHandles({ work, pixel, transforming, moving }: HandleHost, single?: Figure): Handle[] {
  const box = work.selectionBox();
  if (!box) return [];
  const isometric = single?.isometric;
  const pivot = isometric ? { x: single.x, y: single.y } : centreOf(box);
  // Around something tiny the handles stand off, so that it can still be grabbed.
  const side = (length: number) => Math.max(Math.abs(length), 26 * pixel);
  const frame = {
    ...centreOf(box),
    isometric,
    width: side(single?.width ?? box.right - box.left),
    height: side(single?.height ?? box.bottom - box.top),
    angle: single?.angle ?? 0,
  };
  const above = (distance: number) => pointOn(frame, { x: 0, y: -distance });
  const handle = (
    name: string,
    at: Point,
    cursor: string,
    start: Handle['start'],
    look: Handle['look'] = 'square',
    color = INK.selection,
  ): Handle => ({ name, ...at, cursor, start, look, color });
  const armTo = (point: Point) => offsetOn({ ...pivot, angle: 0, isometric }, point);
  const distance = (point: Point) => Math.hypot(armTo(point).x, armTo(point).y);
  const bearing = (point: Point) => Math.atan2(armTo(point).y, armTo(point).x);
  const height = (point: Point) => Math.abs(offsetOn(frame, point).y);

  const resize = (from: Point) =>
    transforming('resize', (point) => ({ pivot, scale: Math.max(distance(point) / distance(from), 0.02) }));
  const stretch = (from: Point) =>
    transforming('stretch', (point) => ({
      pivot,
      isometric,
      tilt: frame.angle,
      stretch: Math.max(height(point) / height(from), 0.02),
    }));
  const rotate = (from: Point) =>
    transforming('rotate', (point, { shiftKey }) => {
      const angle = bearing(point) - bearing(from);
      return {
        pivot,
        isometric,
        angle: shiftKey ? Math.round((angle + frame.angle) / TURN_STEP) * TURN_STEP - frame.angle : angle,
      };
    });
  return [
    ...cornersOfBox(frame).map((corner, index) =>
      handle(`resize ${index}`, corner, index % 2 ? 'nesw-resize' : 'nwse-resize', resize),
    ),
    ...(single
      ? [1, -1].map((way) => handle(`stretch ${way}`, above((way * frame.height) / 2), 'ns-resize', stretch))
      : []),
    handle('rotate', above(frame.height / 2 + REACH * pixel), 'crosshair', rotate, 'round'),
    handle(
      'move x',
      { x: Math.max(isometric ? pivot.x : box.right, pivot.x + 13 * pixel) + REACH * pixel, y: pivot.y },
      'ew-resize',
      (from) => moving(from, 'x'),
      'right',
      '#ff6b5e',
    ),
    handle(
      'move y',
      { x: pivot.x, y: Math.max(isometric ? pivot.y : box.bottom, pivot.y + 13 * pixel) + REACH * pixel },
      'ns-resize',
      (from) => moving(from, 'y'),
      'down',
      '#7be07f',
    ),
  ];
}

function cameraHandle(work: EditedScene, snap: (point: Point) => Point): Handle[] {
  const box = work.cameraBox();
  if (!box) return [];
  const [corner] = cornersOfBox(box);
  const moved = (point: Point) => {
    const { x, y } = snap(point);
    return { ...box, x: box.x + x - corner.x, y: box.y + y - corner.y };
  };
  const commit = ({ x, y }: Point) =>
    work.document.setSetting(['camera'], withNumbers(work, work.document.scene.camera, { x, y }));
  return [
    {
      name: 'camera',
      ...corner,
      look: 'round',
      color: INK.camera,
      cursor: 'move',
      start: () =>
        shaping(moved, (pen, next) => pen.stroke(INK.camera, () => pen.turnedBox(next), { width: 2 }), commit),
    },
  ];
}
