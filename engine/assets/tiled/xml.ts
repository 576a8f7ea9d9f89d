// Tiled's XML files, turned into what its JSON files hold, so that one reader serves both.
import type { XmlElement } from '@rgrove/parse-xml';
import type { JsonObject } from '../../formats/json-edit.ts';
import type { SourceFile } from '../../formats/source-file.ts';
import { childrenOf, MAX_DEPTH, readXmlFile } from '../xml-file.ts';

const TEXTS = new Set(
  'name class type source template orientation staggeraxis staggerindex renderorder encoding compression objectalignment tilerendersize fillmode mode backgroundcolor tintcolor draworder color fontfamily halign valign'.split(
    ' ',
  ),
);
const FLAGS = new Set([
  'infinite',
  'visible',
  'repeatx',
  'repeaty',
  'wrap',
  'bold',
  'italic',
  'underline',
  'strikeout',
  'kerning',
]);
const LAYERS: Record<string, string> = {
  layer: 'tilelayer',
  objectgroup: 'objectgroup',
  imagelayer: 'imagelayer',
  group: 'group',
};

export const readXml = (source: SourceFile): JsonObject => readXmlFile(source, (root) => convert(root, 0));

function convert(element: XmlElement, depth: number): JsonObject {
  if (depth > MAX_DEPTH) throw new RangeError();
  const inner = (child: XmlElement) => convert(child, depth + 1);
  const typed = Object.entries(element.attributes).map(([key, value]) => [
    key,
    TEXTS.has(key) ? value : FLAGS.has(key) ? value !== '0' : Number(value),
  ]);
  const result: JsonObject = Object.fromEntries(typed);
  const add = (key: string, value: unknown) =>
    ((result[key] = Array.isArray(result[key]) ? result[key] : []) as unknown[]).push(value);
  const isTemplate = element.name === 'template';
  for (const child of childrenOf(element)) {
    const { name, attributes } = child;
    if (name === 'properties') result.properties = childrenOf(child, 'property').map(propertyOf);
    else if (name === 'image')
      Object.assign(result, {
        image: attributes.source ?? '(embedded in the file)',
        transparentcolor: attributes.trans,
      });
    else if (name === 'data')
      Object.assign(result, dataOf(child, attributes.encoding), { compression: attributes.compression });
    else if (name === 'animation') result.animation = childrenOf(child, 'frame').map(inner);
    else if (name === 'polygon' || name === 'polyline')
      result[name] = (attributes.points ?? '')
        .trim()
        .split(/\s+/)
        .map((pair) => ({ x: Number(pair.split(',')[0]), y: Number(pair.split(',')[1]) }));
    else if (name === 'text') result.text = { ...inner(child), text: child.text };
    else if (
      name === 'tileoffset' ||
      name === 'grid' ||
      isTemplate ||
      (name === 'objectgroup' && element.name === 'tile')
    )
      result[name] = inner(child);
    else if (Object.hasOwn(LAYERS, name)) add('layers', { ...inner(child), type: LAYERS[name] });
    else if (['tileset', 'tile', 'object'].includes(name)) add(`${name}s`, inner(child));
    else if (!Object.hasOwn(result, name) && name !== '__proto__') result[name] = true;
  }
  return result;
}

function propertyOf({ attributes: { name, type = 'string', value }, text }: XmlElement): JsonObject {
  const given = value ?? text;
  return {
    name,
    type,
    value: type === 'bool' ? given === 'true' : ['int', 'float', 'object'].includes(type) ? Number(given) : given,
  };
}

function dataOf(element: XmlElement, encoding?: string): JsonObject {
  const chunks = childrenOf(element, 'chunk');
  const placeOf = ({ attributes }: XmlElement) =>
    Object.fromEntries(['x', 'y', 'width', 'height'].map((key) => [key, Number(attributes[key])]));
  if (chunks.length > 0) return { chunks: chunks.map((chunk) => ({ ...placeOf(chunk), ...dataOf(chunk, encoding) })) };
  if (encoding === 'base64') return { data: element.text.trim() };
  if (encoding === 'csv') return { data: (element.text.match(/[^,\s]+/g) ?? []).map(Number) };
  return { data: childrenOf(element, 'tile').map(({ attributes }) => Number(attributes.gid ?? 0)) };
}
