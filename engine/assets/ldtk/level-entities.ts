// An LDtk level's entities, as a map's objects.
import { quote } from '../../config/input-error.ts';
import type { MapObject, Property } from '../../formats/imported-map.ts';
import { isObject } from '../../formats/json-edit.ts';
import type { Corner } from '../../formats/outlines.ts';
import type { RawEntity, RawLayer } from './files.ts';
import type { Common } from './level-tiles.ts';
import type { Project } from './project.ts';

/** `ids` numbers the level's entities by their `iid`. */
export async function objectOf(
  project: Project,
  ids: ReadonlyMap<string, number>,
  entity: RawEntity,
  { __gridSize: size }: RawLayer,
  common: Common,
): Promise<Omit<MapObject, 'plane'>> {
  const { __identifier: name, px, __pivot: pivot, __tile: tile, width, height } = entity;
  const definition = project.definitions.entities.find(({ uid }) => uid === entity.defUid);
  const {
    tileRenderMode: mode = 'FitInside',
    tileOpacity = 1,
    nineSliceBorders: [top, right, bottom, left] = [],
  } = definition ?? {};
  const borders = mode === 'NineSlice' && left !== undefined ? ([left, top, right, bottom] as const) : undefined;
  const frame =
    tile && (await project.tile(tile.tilesetUid, { x: tile.x, y: tile.y, width: tile.w, height: tile.h, borders }));
  const isExact =
    frame &&
    (mode === 'Cover'
      ? frame.width * height === frame.height * width
      : frame.width === width && frame.height === height);
  if (frame && !isExact && !['FitInside', 'Stretch', 'NineSlice'].includes(mode))
    project.note(`the tile of ${quote(name)} is fitted inside it, because the mode ${quote(mode)} is not supported.`);
  const [x, y] = [common.x + px[0] + (0.5 - pivot[0]) * width, common.y + px[1] + (0.5 - pivot[1]) * height];

  /** A point is a cell. The entity would stand there as it does in its own. */
  const cornerOf = (point: unknown): Corner[] =>
    isObject(point) && typeof point.cx === 'number' && typeof point.cy === 'number'
      ? [[x + point.cx * size + pivot[0] * size - px[0], y + point.cy * size + pivot[1] * size - px[1]]]
      : [];

  function valueOf({ __type: type, __value: value, defUid }: RawEntity['fieldInstances'][number]): Property {
    if (type === 'Point') return { points: cornerOf(value) };
    if (type === 'Array<Point>' && Array.isArray(value)) {
      // LDtk draws a path from its entity.
      const shown = definition?.fieldDefs.find(({ uid }) => uid === defUid)?.editorDisplayMode ?? '';
      const start: Corner[] = shown.startsWith('PointPath') && value.length > 0 ? [[x, y]] : [];
      return { points: [...start, ...value.flatMap(cornerOf), ...(shown === 'PointPathLoop' ? start : [])] };
    }
    if (type === 'EntityRef' && isObject(value)) {
      const level = project.levelNames.get(String(value.levelIid)) ?? value.levelIid;
      return { object: ids.get(value.entityIid as string) ?? 0, address: `${level}#${value.entityIid}` };
    }
    if (Array.isArray(value) && value.every((item) => item === null || typeof item !== 'object'))
      return value.join(', ');
    if (typeof value === 'string' && /^(Local|Extern)Enum\./.test(type)) return { choice: value };
    return typeof value === 'number' || typeof value === 'boolean' || typeof value === 'string' ? value : undefined;
  }

  return {
    ...{ id: ids.get(entity.iid)!, name: '', class: name, x, y, width, height, angle: 0, depth: 0 },
    ...{
      sprite: frame?.name,
      isStandIn: true,
      keepsAspect: Boolean(frame) && mode !== 'Stretch' && mode !== 'NineSlice',
    },
    iid: entity.iid,
    isResized: definition?.resizableX || definition?.resizableY,
    ...{
      flipX: false,
      flipY: false,
      tint: 0xffffff,
      alpha: common.alpha * tileOpacity,
      isFreeform: false,
      isSolid: false,
    },
    properties: entity.fieldInstances.flatMap((field) =>
      (field.__value ?? null) === null ? [] : [[field.__identifier, valueOf(field)]],
    ),
  };
}
