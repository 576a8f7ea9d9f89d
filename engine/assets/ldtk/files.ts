// The parts of LDtk's projects and level files that are read, from version 1.0 on.
import * as v from 'valibot';
import { atLeast, finite, flag, list, oneOf, text, whole } from '../../formats/shapes.ts';

const id = whole(0, 2 ** 31);
const side = whole(1, 65_536);
const pixels = v.pipe(
  finite,
  v.check((value) => Math.abs(value) <= 1 << 24, 'this is too far from the origin.'),
);
const pair = v.tuple([pixels, pixels], 'expected a pair of numbers.');
const maybe = <Item extends v.GenericSchema>(item: Item) => v.nullish(item);
const color = v.pipe(text, v.regex(/^#[0-9a-f]{6}$/i, 'expected a colour such as #ffa500.'));
const some = <Item extends v.GenericSchema>(item: Item) => v.nullish(list(item), []);
const share = v.pipe(
  finite,
  v.check((value) => value >= 0 && value <= 1, 'expected a number from 0 to 1.'),
);

const tile = atLeast({
  px: pair,
  src: v.tuple([id, id], 'expected a pair of numbers.'),
  f: v.optional(whole(0, 3), 0),
  a: v.optional(share, 1),
});

const field = atLeast({ __identifier: text, __type: text, __value: v.optional(v.unknown()), defUid: v.optional(id) });
const tileRectangle = atLeast({ tilesetUid: id, x: id, y: id, w: side, h: side });
/** LDtk 1.0 wrote it this way. */
const earlyTileRectangle = v.pipe(
  atLeast({ tilesetUid: id, srcRect: v.tuple([id, id, side, side], 'expected four numbers.') }),
  v.transform(({ tilesetUid, srcRect: [x, y, w, h] }) => ({ tilesetUid, x, y, w, h })),
);
const entity = atLeast({
  ...{ __identifier: text, iid: text, defUid: id, px: pair, __pivot: pair, width: side, height: side },
  __tile: maybe(v.lazy((given) => (Object.hasOwn(Object(given), 'srcRect') ? earlyTileRectangle : tileRectangle))),
  fieldInstances: some(field),
});
export type RawEntity = v.InferOutput<typeof entity>;

const layer = atLeast({
  __identifier: text,
  __type: oneOf(['IntGrid', 'Entities', 'Tiles', 'AutoLayer']),
  ...{ __cWid: side, __cHei: side, __gridSize: side, __opacity: v.optional(share, 1), visible: v.optional(flag, true) },
  ...{
    __pxTotalOffsetX: v.optional(pixels, 0),
    __pxTotalOffsetY: v.optional(pixels, 0),
    __tilesetDefUid: maybe(id),
    layerDefUid: id,
  },
  ...{ intGridCsv: some(id), autoLayerTiles: some(tile), gridTiles: some(tile), entityInstances: some(entity) },
});
export type RawLayer = v.InferOutput<typeof layer>;

export const levelShape = atLeast({
  iid: maybe(text),
  ...{ identifier: text, pxWid: whole(1, 1 << 24), pxHei: whole(1, 1 << 24), __bgColor: v.optional(color) },
  ...{
    externalRelPath: maybe(text),
    bgRelPath: maybe(text),
    bgPos: maybe(text),
    bgPivotX: v.optional(share, 0.5),
    bgPivotY: v.optional(share, 0.5),
  },
  __bgPos: maybe(
    atLeast({
      topLeftPx: pair,
      scale: pair,
      cropRect: v.tuple([pixels, pixels, pixels, pixels], 'expected four numbers.'),
    }),
  ),
  fieldInstances: some(field),
  layerInstances: some(layer),
});
export type RawLevel = v.InferOutput<typeof levelShape>;

const layerDefinition = atLeast({
  ...{ uid: id, identifier: text, autoSourceLayerDefUid: maybe(id), tilesetDefUid: maybe(id) },
  ...{
    parallaxFactorX: v.optional(pixels, 0),
    parallaxFactorY: v.optional(pixels, 0),
    parallaxScaling: v.optional(flag, false),
  },
  ...{ tilePivotX: v.optional(share, 0), tilePivotY: v.optional(share, 0) },
  intGridValues: some(atLeast({ value: id, identifier: maybe(text), color, groupUid: v.optional(id) })),
  intGridValuesGroups: some(atLeast({ uid: id, identifier: maybe(text) })),
});
export type LayerDefinition = v.InferOutput<typeof layerDefinition>;

const entityDefinition = atLeast({
  ...{ uid: id, width: side, height: side, resizableX: v.optional(flag, false), resizableY: v.optional(flag, false) },
  ...{ tileRenderMode: v.optional(text, 'FitInside'), tileOpacity: v.optional(share, 1), nineSliceBorders: some(id) },
  fieldDefs: some(atLeast({ uid: id, editorDisplayMode: v.optional(text) })),
});

export const projectShape = atLeast({
  jsonVersion: v.pipe(
    text,
    v.check(
      (version) => !version.startsWith('0.'),
      'this is from before LDtk 1.0. Open it in a newer one, and save it.',
    ),
  ),
  defaultGridSize: v.optional(side, 16),
  defs: atLeast({
    layers: some(layerDefinition),
    entities: some(entityDefinition),
    tilesets: some(atLeast({ uid: id, identifier: text, relPath: maybe(text), tileGridSize: side })),
  }),
  levels: some(levelShape),
  worlds: some(atLeast({ identifier: text, levels: some(levelShape) })),
});
export type Definitions = v.InferOutput<typeof projectShape>['defs'];
