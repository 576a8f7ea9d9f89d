import { InputError, quote } from '../../config/input-error.ts';
import type { MapObject, Property } from '../../formats/imported-map.ts';
import { toGround, toPicture, type Projected } from '../../layouts/projection.ts';
import type { Reader } from '../reader.ts';
import { GID } from './cells.ts';
import { readTiled, templateShape, type Properties, type RawObject } from './files.ts';
import type { FlatLayer } from './flat-layers.ts';
import { isOneWay, isSolid, namesSolids, outlineOf, placeOn, solidOutline } from './shapes.ts';
import type { Tilesets } from './tilesets.ts';

/** Reads a map's objects, with what their templates and tiles give them. */
export class ObjectReader {
  private readonly templates = new Map<string, RawObject | undefined>();

  constructor(
    private readonly reader: Reader,
    private readonly file: string,
    private readonly tilesets: Tilesets,
    private readonly projection: Projected,
  ) {}

  async read(given: RawObject, layer: FlatLayer): Promise<Omit<MapObject, 'plane'>> {
    const template = given.template === undefined ? undefined : await this.template(given.template);
    const object: RawObject & Projected = { ...template, ...given, ...this.projection };
    const { id = 0, name = '', gid = 0, rotation = 0, visible = true, opacity = 1 } = object;
    const tile = gid & GID.mask ? await this.tilesets.tile(gid & GID.mask) : undefined;
    const [width, height] = [object.width || (tile?.frame.width ?? 0), object.height || (tile?.frame.height ?? 0)];
    // Unless its tileset says otherwise, a tile object hangs from its bottom left corner, or on an isometric map from the middle of its
    // bottom. Other objects hang from their top left.
    const anchor = !tile
      ? 'topleft'
      : tile.tileset.objectalignment.replace('unspecified', object.isometric ? 'bottom' : 'bottomleft');
    const toCentre = (low: string, high: string) => (anchor.includes(low) ? 0.5 : anchor.includes(high) ? -0.5 : 0);
    const keepsAspect = tile?.tileset.fillmode === 'preserve-aspect-fit';
    const scales = tile ? [width / tile.frame.width, height / tile.frame.height] : [0, 0];
    const [scaleX, scaleY] = keepsAspect ? scales.map(() => Math.min(...scales)) : scales;
    const { x: offsetX = 0, y: offsetY = 0 } = tile?.tileset.tileoffset ?? {};
    const arm = toGround((tile ?? object.text) ? object : {}, {
      x: width * toCentre('left', 'right') + offsetX * scaleX,
      y: height * toCentre('top', 'bottom') + offsetY * scaleY,
    });
    const [x, y] = placeOn(object, arm.x, arm.y);
    const label = `object ${id}${name && ` ${quote(name)}`}`;
    const all = [...(tile?.properties ?? []), ...(template?.properties ?? []), ...given.properties];
    const properties = [...new Map(all.map((property) => [property.name, property])).values()];
    const own = object.class || object.type || template?.class || template?.type || tile?.class || '';
    const words =
      object.text && !tile && own === '' && width > 0 && height > 0
        ? this.tilesets.addWords(id, object.text, width, height)
        : undefined;
    if (object.text && own !== '' && !properties.some(({ name }) => name === 'text'))
      properties.unshift({ name: 'text', value: object.text.text });
    const oneWay = layer.isOneWay || isOneWay(properties);
    const isMarked = oneWay || layer.isSolid || isSolid(properties) || [own, ...layer.within].some(namesSolids);
    const drawn = tile ? undefined : outlineOf(object);
    const marked = drawn && { ...drawn, ...(oneWay && { oneWay }) };
    const outline =
      marked && isMarked
        ? solidOutline(marked, (message) => this.reader.noteSolidFault(this.file, `${label}: ${message}`))
        : drawn;
    return {
      ...{ id, name, x, y, width, height, angle: (rotation * Math.PI) / 180, sprite: tile?.sprite ?? words?.name },
      depth: layer.draworder === 'index' ? 0 : toPicture(object, { x: object.x ?? 0, y: object.y ?? 0 }).y,
      keepsAspect,
      class: own,
      outline,
      isFreeform: Boolean(object.polygon ?? object.polyline),
      isSolid: isMarked && outline !== undefined,
      flipX: (gid & GID.flipX) !== 0,
      flipY: (gid & GID.flipY) !== 0,
      tint: layer.tint,
      alpha: visible ? layer.opacity * opacity : 0,
      properties: properties.map((property) => [property.name, valueOf(property)]),
    };
  }

  /** Reads a template's object, with its tile numbered as the map numbers it. */
  private async template(path: string): Promise<RawObject | undefined> {
    const { reader, templates } = this;
    if (templates.has(path)) return templates.get(path);
    const file = reader.locate(this.file, path, 'template');
    const { object, tileset } = file === undefined ? {} : await readTiled(reader, file, templateShape);
    if (object?.gid && tileset) {
      const source = reader.locate(file!, tileset.source, 'tileset');
      const own = this.tilesets.all.find((other) => other.file === source);
      if (!own)
        throw new InputError(`${reader.pathOf(file!)}: its tileset ${quote(tileset.source)} is not among the map's.`);
      object.gid += own.firstgid - tileset.firstgid;
    }
    templates.set(path, object);
    return object;
  }
}

function valueOf({ type, value }: Properties[number]): Property {
  if (type === 'object') return typeof value === 'number' ? { object: value } : undefined;
  return typeof value === 'number' || typeof value === 'boolean' || typeof value === 'string' ? value : undefined;
}
