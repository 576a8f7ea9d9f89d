// Moving, turning and scaling a scene's items. Only what changes is written, and an amount that names a config path still does.
import { shiftedAmount, type Amount } from '../../engine/config/amount.ts';
import type { JsonObject } from '../../engine/formats/json-edit.ts';
import { cornersOf, withCorners } from '../../engine/formats/outlines.ts';
import { checkOutline } from '../../engine/formats/polygons.ts';
import type { Item, ItemData } from '../../engine/formats/scene-text.ts';
import type { Figure } from '../../engine/protocol/editing.ts';
import type { EditedScene } from './edited-scene.ts';
import { centreOf, tidy, turn, type Point } from './geometry.ts';
import { cornerOf, outlineOf, pointOf } from './solids.ts';

/** Moves things by `by`, after turning and scaling them about `pivot`. */
export interface Transform {
  by?: Point;
  pivot?: Point;
  angle?: number;
  scale?: number;
  /** Scales only the height. */
  stretch?: number;
  /** The angle of the figure that is stretched. */
  tilt?: number;
  /**
   * The game's `isometric`, if this transforms a single upright figure, which then turns and stretches on the screen. Without it, a
   * turn moves upright figures about the pivot and leaves their angles alone.
   */
  isometric?: number;
}

const roundTo = (digits: number) => (value: number) => Number(value.toFixed(digits));

/** Transforms the selection, less what is locked, as one step. */
export function transformSelection(
  work: EditedScene,
  label: string,
  transform: Transform | ((itemIndex: number) => Transform),
  gesture?: unknown,
): void {
  const { document, mirror } = work;
  const transformOf = typeof transform === 'function' ? transform : () => transform;
  const change = (_: unknown, itemIndex: number) =>
    transformed(work, document.items[itemIndex]!, transformOf(itemIndex), mirror.figureOf(itemIndex));
  updateWithFollowers(work, label, work.unlocked(), change, gesture);
}

/** Changes some items. The entities that follow one go the way that it does. */
export function updateWithFollowers(
  work: EditedScene,
  label: string,
  itemIndexes: Iterable<number>,
  change: (data: ItemData, itemIndex: number) => JsonObject,
  gesture?: unknown,
): void {
  const { document, mirror } = work;
  const family = document.withFollowers(itemIndexes);
  function follow(data: ItemData, itemIndex: number): JsonObject {
    const head = family.get(itemIndex)!;
    if (head === itemIndex) return change(data, itemIndex);
    const old = document.items[head]!.data;
    const [from, to] = [old, change(old, head)].map((each) => work.placeOf(each, mirror.figureOf(head)));
    const by = { x: to.x - from.x, y: to.y - from.y };
    return transformed(work, { list: 'entities', data }, { by }, mirror.figureOf(itemIndex));
  }
  document.update(label, family.keys(), follow, gesture);
}

/** An item's own numbers come before its figure's, which may be a moment behind. A spawner of the whole world stays one. */
export function transformed(
  work: EditedScene,
  { list, data }: Item,
  transform: Transform,
  figure?: Figure,
): JsonObject {
  const { by = { x: 0, y: 0 }, pivot = { x: 0, y: 0 }, angle = 0, scale = 1, stretch = 1 } = transform;
  const wayOf = ({ x, y }: Point): Point => {
    if (angle === 0 && scale === 1) return by;
    const arm = turn({ x: (x - pivot.x) * scale, y: (y - pivot.y) * scale }, angle);
    return { x: tidy(pivot.x + arm.x + by.x - x), y: tidy(pivot.y + arm.y + by.y - y) };
  };
  if (list === 'solids') {
    const moved = cornersOf(outlineOf(data))
      .map(pointOf)
      .map((point) => cornerOf({ x: point.x + wayOf(point).x, y: point.y + wayOf(point).y }));
    return { ...data, ...checkOutline(withCorners(outlineOf(data), moved)) };
  }
  if (list === 'spawners') {
    if (!data.area) return data;
    const { x, y, width, height } = data.area as Record<string, Amount>;
    const box = work.areaOf(data);
    const way = wayOf(centreOf(box));
    const growth = (scale - 1) / 2;
    const area = {
      x: shiftedAmount(x, way.x - (box.right - box.left) * growth, 1, tidy),
      y: shiftedAmount(y, way.y - (box.bottom - box.top) * growth, 1, tidy),
      width: shiftedAmount(width, 0, scale, tidy),
      height: shiftedAmount(height, 0, scale, tidy),
    };
    return { ...data, area };
  }

  const { measure, defaults, isRegion } = work.kindOf(data);
  const inherited = work.document.scene.prefabs.get(String(data.prefab))?.values;
  const amountOf = (key: string, otherwise: Amount = 0) => (data[key] ?? inherited?.[key] ?? otherwise) as Amount;
  const [x, y] = [amountOf('x', figure?.x), amountOf('y', figure?.y)];
  const way = wayOf({ x: work.resolve(x), y: work.resolve(y) });
  const shown = (figure?.width ?? 0) / (measure === 'radius' ? 2 : 1);
  const turned = (value: number) => roundTo(4)(value % (2 * Math.PI));
  const scaled = (key: string, otherwise: Amount | undefined, times: number, round = tidy) =>
    times !== 1 && { [key]: shiftedAmount(amountOf(key, otherwise), 0, times, round) };
  return {
    ...data,
    ...(way.x !== 0 && { x: shiftedAmount(x, way.x, 1, tidy) }),
    ...(way.y !== 0 && { y: shiftedAmount(y, way.y, 1, tidy) }),
    ...(angle !== 0 &&
      (transform.isometric || !figure?.isometric) && {
        angle: shiftedAmount(amountOf('angle', figure?.angle), angle, 1, turned),
      }),
    ...(isRegion ? scaled('width', figure?.width, scale) : scaled(measure, shown, scale)),
    ...(isRegion
      ? scaled('height', figure?.height, scale * stretch)
      : scaled('stretch', defaults.stretch, stretch, roundTo(3))),
  };
}

/** Amounts with some of them set to numbers. One that already comes to its number stays as it is written. */
export function withNumbers(work: EditedScene, amounts: JsonObject, numbers: Record<string, number>): JsonObject {
  const differs = ([key, value]: [string, number]) =>
    amounts[key] === undefined || tidy(work.resolve(amounts[key])) !== tidy(value);
  return {
    ...amounts,
    ...Object.fromEntries(
      Object.entries(numbers)
        .filter(differs)
        .map(([key, value]) => [key, tidy(value)]),
    ),
  };
}

/** A spawner's area as its file would have it, also if that is the whole world. */
export function areaAmounts({ writtenWorld }: EditedScene, { area }: JsonObject): JsonObject {
  return (area as JsonObject | undefined) ?? { x: 0, y: 0, ...writtenWorld };
}
