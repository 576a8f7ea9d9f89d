// Names what a map holds and the engine does not use: attributes that are newer than this list, and custom properties.
import { quote } from '../../config/input-error.ts';
import type { Properties } from './files.ts';

/** Those that are honoured, and after the bar those that only Tiled itself needs, or that follow from others. */
const KNOWN = {
  map: `orientation renderorder width height tilewidth tileheight parallaxoriginx parallaxoriginy backgroundcolor infinite tilesets layers properties
    hexsidelength staggeraxis staggerindex | version tiledversion type class compressionlevel nextlayerid nextobjectid editorsettings`,
  tileset: `firstgid source file name tilewidth tileheight spacing margin columns objectalignment tilerendersize fillmode tileoffset image transparentcolor
    tiles tileproperties properties grid | version tiledversion type class tilecount imagewidth imageheight backgroundcolor terraintypes terrains wangsets
    transformations editorsettings propertytypes tilepropertytypes`,
  tile: 'id type class image transparentcolor x y width height animation objectgroup properties | terrain probability imagewidth imageheight',
  layer: `type name visible opacity x y offsetx offsety parallaxx parallaxy tintcolor mode properties data chunks compression objects draworder image
    transparentcolor repeatx repeaty layers | id class locked color width height startx starty encoding imagewidth imageheight propertytypes`,
  object: `id name type class template gid x y width height rotation opacity visible polygon polyline text ellipse capsule point properties |
    propertytypes`,
  text: 'text fontfamily pixelsize wrap color bold italic underline strikeout kerning halign valign',
};
const KEYS = new Map(Object.entries(KNOWN).map(([sort, keys]) => [sort, new Set(keys.split(/[\s|]+/))]));

const USED_PROPERTY = {
  layer: /^(solid|collides|one[-_ ]?way)$/i,
  tile: /^(solid|collides|one[-_ ]?way|cost|opaque)$/i,
};

function reportUnread(sort: keyof typeof KNOWN, given: object, report: (message: string) => void): void {
  for (const key of Object.keys(given))
    if (!KEYS.get(sort)!.has(key)) report(`the ${sort} attribute ${quote(key)} is not supported.`);
}

export function reportUnusedProperties(
  sort: 'tileset' | 'layer' | 'tile',
  properties: Properties,
  report: (message: string) => void,
): void {
  for (const { name } of properties)
    if (!((sort === 'layer' || sort === 'tile') && USED_PROPERTY[sort].test(name)))
      report(`the ${sort} property ${quote(name)} is not used.`);
}

/** Calls both for a map or a tileset, and all that it holds. Only a tile layer's tiles have no use for their properties. */
export function reportAll(sort: 'map' | 'tileset' | 'layer', given: Whole, report: (message: string) => void): void {
  reportUnread(sort, given, report);
  if (sort !== 'map') reportUnusedProperties(sort, given.properties, report);
  if (sort === 'tileset') for (const tile of given.tiles ?? []) reportUnread('tile', tile, report);
  else for (const layer of given.layers ?? []) reportAll('layer', layer, report);
  for (const object of sort === 'layer' ? (given.objects ?? []) : []) {
    reportUnread('object', object, report);
    reportUnread('text', object.text ?? {}, report);
  }
}

interface Whole {
  properties: Properties;
  layers?: Whole[];
  tiles?: object[];
  objects?: { text?: object }[];
}
