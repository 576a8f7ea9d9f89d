// The parts of Tiled's maps, tilesets and templates that are read, from version 1.0 on.
import * as v from 'valibot';
import { InputError } from '../../config/input-error.ts';
import { JsonDocument } from '../../formats/json-document.ts';
import { isObject } from '../../formats/json-edit.ts';
import { atLeast, finite, flag, list, oneOf, text, whole } from '../../formats/shapes.ts';
import type { Reader } from '../reader.ts';
import { isXml } from '../xml-file.ts';
import { readXml } from './xml.ts';

const number = (initial: number) => v.optional(finite, initial);
const words = v.optional(text);
const side = whole(1, 65_536);
const count = whole(0, 0xffffffff);
const color = v.optional(v.pipe(text, v.regex(/^#?([0-9a-f]{2}){3,4}$|^$/i, 'expected a colour such as #ffa500.')));

/** Before 1.2, what is now a list was an object, by this key. */
const listOrKeyed = <Item extends v.GenericSchema>(item: Item, entryOf: (key: string, value: unknown) => unknown) =>
  v.optional(
    v.pipe(
      v.unknown(),
      v.transform((given) =>
        isObject(given) ? Object.entries(given).map(([key, value]) => entryOf(key, value)) : given,
      ),
      list(item),
    ),
    [],
  );

const properties = listOrKeyed(atLeast({ name: text, value: v.optional(v.unknown()), type: words }), (name, value) => ({
  name,
  value,
}));
export type Properties = v.InferOutput<typeof properties>;

const switchOf = (initial: boolean) => v.optional(flag, initial);
const textShape = atLeast({
  ...{ text: v.optional(text, ''), fontfamily: v.optional(text, 'sans-serif'), pixelsize: v.optional(side, 16), color },
  ...{ wrap: switchOf(false), bold: switchOf(false), italic: switchOf(false), kerning: switchOf(true) },
  ...{ underline: switchOf(false), strikeout: switchOf(false) },
  halign: v.optional(oneOf(['left', 'center', 'right', 'justify']), 'left'),
  valign: v.optional(oneOf(['top', 'center', 'bottom']), 'top'),
});

const points = v.optional(list(atLeast({ x: finite, y: finite })));
const measure = v.optional(finite);
/** With no defaults, because what it leaves out may come from its template. */
const objectShape = atLeast({
  id: v.optional(count),
  name: words,
  type: words,
  class: words,
  template: words,
  gid: v.optional(count),
  x: measure,
  y: measure,
  width: measure,
  height: measure,
  rotation: measure,
  opacity: measure,
  visible: v.optional(flag),
  polygon: points,
  polyline: points,
  text: v.optional(textShape),
  properties,
});
export type RawObject = v.InferOutput<typeof objectShape>;

const data = v.custom<string | unknown[]>(
  (given) => typeof given === 'string' || Array.isArray(given),
  'expected a list of tiles, or base64.',
);
const layerKeys = {
  type: oneOf(['tilelayer', 'objectgroup', 'imagelayer', 'group']),
  name: v.optional(text, ''),
  visible: v.optional(flag, true),
  opacity: number(1),
  x: number(0),
  y: number(0),
  draworder: v.optional(text, 'topdown'),
  offsetx: number(0),
  offsety: number(0),
  parallaxx: number(1),
  parallaxy: number(1),
  tintcolor: color,
  mode: v.optional(text, 'normal'),
  properties,
  data: v.optional(data),
  chunks: v.optional(list(atLeast({ x: whole(-1e9, 1e9), y: whole(-1e9, 1e9), width: side, height: side, data }))),
  compression: v.optional(oneOf(['', 'zlib', 'gzip', 'zstd']), ''),
  objects: v.optional(list(objectShape), []),
  image: v.optional(text, ''),
  transparentcolor: color,
  repeatx: v.optional(flag, false),
  repeaty: v.optional(flag, false),
};
export type RawLayer = v.InferOutput<v.ObjectSchema<typeof layerKeys, undefined>> & { layers: RawLayer[] };
const layers: v.GenericSchema<unknown, RawLayer[]> = v.optional(
  list(
    atLeast({
      ...layerKeys,
      layers: v.optional(
        v.lazy(() => layers),
        [],
      ),
    }),
  ),
  [],
);

const tileShape = atLeast({
  id: count,
  type: words,
  class: words,
  image: words,
  x: number(0),
  y: number(0),
  width: v.optional(side),
  height: v.optional(side),
  animation: v.optional(list(atLeast({ tileid: count, duration: count })), []),
  objectgroup: v.optional(atLeast({ objects: v.optional(list(objectShape), []) })),
  properties,
});

const tilesetKeys = {
  name: v.optional(text, ''),
  // An image collection with no tiles has 0.
  tilewidth: whole(0, 65_536),
  tileheight: whole(0, 65_536),
  properties,
  image: words,
  columns: v.optional(count),
  margin: v.optional(count, 0),
  spacing: v.optional(count, 0),
  transparentcolor: color,
  tileoffset: v.optional(atLeast({ x: number(0), y: number(0) }), {}),
  grid: v.optional(atLeast({ orientation: words, width: number(1), height: number(1) })),
  objectalignment: v.optional(text, 'unspecified'),
  tilerendersize: words,
  fillmode: words,
  tiles: listOrKeyed(tileShape, (id, tile) => ({ ...(tile as object), id: Number(id) })),
  tileproperties: listOrKeyed(atLeast({ id: count, properties }), (id, properties) => ({ id: Number(id), properties })),
};
export const tilesetShape = atLeast(tilesetKeys);
export type RawTileset = v.InferOutput<typeof tilesetShape>;

const linked = atLeast({ firstgid: count, source: text });
const embedded = atLeast({ firstgid: count, ...tilesetKeys });

export const mapShape = atLeast({
  orientation: oneOf(['orthogonal', 'isometric', 'staggered', 'hexagonal']),
  staggeraxis: v.optional(oneOf(['x', 'y']), 'y'),
  staggerindex: v.optional(oneOf(['odd', 'even']), 'odd'),
  hexsidelength: v.optional(count, 0),
  renderorder: v.optional(oneOf(['right-down', 'right-up', 'left-down', 'left-up']), 'right-down'),
  properties,
  infinite: v.optional(flag, false),
  width: count,
  height: count,
  tilewidth: side,
  tileheight: side,
  backgroundcolor: color,
  parallaxoriginx: number(0),
  parallaxoriginy: number(0),
  tilesets: v.optional(list(v.lazy((given) => (isObject(given) && 'source' in given ? linked : embedded))), []),
  layers,
});

export type RawMap = v.InferOutput<typeof mapShape>;

export const templateShape = atLeast({ object: objectShape, tileset: v.optional(linked) });

/** XML or JSON, whatever the file is called. */
export async function readTiled<Schema extends v.GenericSchema>(
  reader: Reader,
  file: string,
  schema: Schema,
): Promise<v.InferOutput<Schema>> {
  const source = await reader.artText(file, "one of Tiled's files");
  if (!isXml(source)) return new JsonDocument(source).shaped(schema);
  const result = v.safeParse(schema, readXml(source), { abortEarly: true });
  if (result.success) return result.output;
  throw new InputError(
    `${source.path}: ${v.getDotPath(result.issues[0]) ?? 'at the top'}: ${result.issues[0].message}`,
  );
}

/** Tiled writes `#RRGGBB` or `#AARRGGBB`. */
export function colorOf(written = ''): { tint: number; alpha: number } {
  const value = parseInt(written.replace('#', '').padStart(8, 'f'), 16);
  return { tint: value & 0xffffff, alpha: (value >>> 24) / 0xff };
}
