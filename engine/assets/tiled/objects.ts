import { InputError, quote } from '../../config/input-error.ts';
import type { MapObject } from '../../formats/imported-map.ts';
import type { Reader } from '../reader.ts';
import { GID } from './cells.ts';
import { readTiled, templateShape, type Properties, type RawObject } from './files.ts';
import type { FlatLayer } from './flat-layers.ts';
import { placeOn, shapeName, type Tilesets } from './tilesets.ts';

/** Reads a map's objects, with what their templates and tiles give them. */
export class ObjectReader {
  private readonly templates = new Map<string, RawObject | undefined>();

  constructor(
    private readonly reader: Reader,
    private readonly file: string,
    private readonly tilesets: Tilesets,
  ) {}

  async read(given: RawObject, layer: FlatLayer): Promise<Omit<MapObject, 'within' | 'above'>> {
    const template = given.template === undefined ? undefined : await this.template(given.template);
    const object: RawObject = { ...template, ...given };
    const { id = 0, name = '', gid = 0, rotation = 0, visible = true, opacity = 1 } = object;
    const tile = gid & GID.mask ? await this.tilesets.tile(gid & GID.mask) : undefined;
    const [width, height] = [object.width || (tile?.frame.width ?? 0), object.height || (tile?.frame.height ?? 0)];
    // A tile object hangs from its bottom left corner unless its tileset says otherwise, and the rest from their top left.
    const anchor = !tile ? 'topleft' : tile.tileset.objectalignment.replace('unspecified', 'bottomleft');
    const toCentre = (low: string, high: string) => (anchor.includes(low) ? 0.5 : anchor.includes(high) ? -0.5 : 0);
    const { x: offsetX = 0, y: offsetY = 0 } = tile?.tileset.tileoffset ?? {};
    const [x, y] = placeOn(
      object,
      width * toCentre('left', 'right') + offsetX,
      height * toCentre('top', 'bottom') + offsetY,
    );
    const shape = shapeName(object);
    if (['polygon', 'polyline', 'text'].includes(shape))
      this.reader.note(
        this.file,
        `object ${id}${name && ` ${quote(name)}`} is a ${shape}. Its ${shape === 'text' ? 'words are' : 'points are'} not supported; it has its place alone.`,
      );
    const properties = new Map(
      [...(tile?.properties ?? []), ...(template?.properties ?? []), ...given.properties].map((property) => [
        property.name,
        valueOf(property),
      ]),
    );
    return {
      ...{ id, name, x, y, width, height, angle: (rotation * Math.PI) / 180, sprite: tile?.sprite },
      class: object.class || object.type || template?.class || template?.type || tile?.class || '',
      flipX: (gid & GID.flipX) !== 0,
      flipY: (gid & GID.flipY) !== 0,
      tint: layer.tint,
      alpha: visible ? layer.opacity * opacity : 0,
      properties: [...properties],
    };
  }

  /** Its tile is numbered as the map numbers it. */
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

/** A new property is text until somebody chooses its type, so a number or a switch written as text counts. */
function valueOf({ type, value }: Properties[number]): MapObject['properties'][number][1] {
  if (type === 'object' || type === 'file') return undefined;
  if (typeof value === 'number' || typeof value === 'boolean') return value;
  if (typeof value !== 'string' || value.trim() === '') return undefined;
  if (/^#([0-9a-f]{2}){3,4}$/i.test(value)) return `#${value.slice(-6)}`;
  if (value === 'true' || value === 'false') return value === 'true';
  return Number.isFinite(Number(value)) ? Number(value) : undefined;
}
