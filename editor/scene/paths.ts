// An entity's path fields. A file has their points from the entity's place, and the viewport has them in the world.
import { checkFieldValue } from '../../engine/formats/level-shapes.ts';
import type { Corner } from '../../engine/formats/outlines.ts';
import { withValue } from '../documents/json-values.ts';
import type { EditedScene } from './edited-scene.ts';
import type { Point } from './geometry.ts';
import { cornerOf } from './solids.ts';

/** An entity's paths that have any points, each with its field's name. */
export function pathsOf(work: EditedScene, itemIndex: number): [field: string, points: Point[]][] {
  const { document } = work;
  const { data } = document.items[itemIndex]!;
  const fields = work.game.vocabulary.kinds.get(document.kindOf(data));
  return (work.kindOf(data)?.ownFields ?? []).flatMap((field) => {
    if (fields!.get(field)!.name !== 'path') return [];
    const corners = (data[field] ?? document.scene.prefabs.get(String(data.prefab))?.values[field] ?? []) as Corner[];
    const { x, y } = work.placeOf(data);
    return corners.length > 0 ? [[field, corners.map(([across, down]) => ({ x: x + across, y: y + down }))]] : [];
  });
}

export function setPath(work: EditedScene, itemIndex: number, field: string, points: readonly Point[]): void {
  const place = work.placeOf(work.document.items[itemIndex]!.data);
  const corners = points.map(({ x, y }) => cornerOf({ x: x - place.x, y: y - place.y }));
  const checked = checkFieldValue(
    field,
    work.game.vocabulary.kinds.get(work.document.kindOf(work.document.items[itemIndex]!.data))!.get(field)!,
    corners,
    [],
  );
  work.document.update(`change ${field}`, [itemIndex], (data) => withValue(data, [field], checked));
}

/** A new path begins at its entity. */
export function extendPath(work: EditedScene, itemIndex: number, field: string, point: Point): void {
  setPath(work, itemIndex, field, [...pathSoFar(work, itemIndex, field), point]);
}

export function pathSoFar(work: EditedScene, itemIndex: number, field: string): Point[] {
  return new Map(pathsOf(work, itemIndex)).get(field) ?? [work.placeOf(work.document.items[itemIndex]!.data)];
}
