import { InputError, orInputError, quote } from '../../config/input-error.ts';
import { mapCorners, type Corner, type Outline } from '../../formats/outlines.ts';
import { checkCost, checkTileOutline, type Tile, type TileGrid } from '../../formats/tiles.ts';
import { toPicture } from '../../layouts/projection.ts';
import { checkFrameCount, type Frame, type ImportedAnimation } from '../frames.ts';
import type { Reader } from '../reader.ts';
import { colorOf, type Properties, type RawObject, type RawTileset } from './files.ts';
import { isOneWay, isSolid, outlineOf, solidOutline } from './shapes.ts';
import { reportUnusedProperties } from './unread.ts';

export interface Tileset extends RawTileset {
  firstgid: number;
  /** The file that describes it. */
  file: string;
}

/** What a map needs to know of one tile. */
export interface TileFacts {
  sprite: string;
  frame: Frame;
  tileset: Tileset;
  class: string;
  properties: Properties;
  shapes: RawObject[];
}

const MOST_TEXT_PIXELS = 2048;

/** A tile's collision shape, in its picture's pixels. In an isometric tileset, it is given on a diamond at the picture's bottom left. */
function outlineOnFrame(shape: RawObject, { grid }: Tileset, frame: Frame): Outline | undefined {
  if (grid?.orientation !== 'isometric') return outlineOf(shape);
  const projection = { isometric: grid.width / grid.height };
  const outline = outlineOf({ ...shape, ...projection });
  const onFrame = ([across, down]: Corner): Corner => {
    const { x, y } = toPicture(projection, { x: across, y: down });
    return [x + grid.width / 2, y + frame.height - grid.height];
  };
  return outline && mapCorners(outline, onFrame);
}

/** A map's tilesets. Only the tiles that it uses become frames. */
export class Tilesets {
  readonly frames = new Map<string, Frame>();
  readonly animations: ImportedAnimation[] = [];
  private readonly facts = new Map<number, TileFacts>();
  private readonly described: Map<number, RawTileset['tiles'][number]>[];

  constructor(
    private readonly reader: Reader,
    private readonly name: string,
    private readonly file: string,
    readonly all: Tileset[],
  ) {
    all.sort((a, b) => a.firstgid - b.firstgid);
    this.described = all.map(({ tiles }) => new Map(tiles.map((tile) => [tile.id, tile])));
  }

  /** Looks for every image, so that a missing one is named even if no tile of it is used yet. */
  findImages(): void {
    for (const { file, image, tiles } of this.all)
      for (const path of [image, ...tiles.map((tile) => tile.image)])
        if (path !== undefined) this.reader.locate(file, path, 'image');
  }

  async tile(gid: number): Promise<TileFacts> {
    if (this.facts.has(gid)) return this.facts.get(gid)!;
    const index = this.all.findLastIndex(({ firstgid }) => firstgid <= gid);
    const tileset = this.all[index];
    if (!tileset) throw new InputError(`${this.reader.pathOf(this.file)}: tile ${gid} is in none of its tilesets.`);
    const id = gid - tileset.firstgid;
    const own = this.described[index].get(id);
    const frame = await this.frame(index, id);
    const steps = [];
    for (const { tileid, duration } of own?.animation ?? [])
      steps.push({ frame: (await this.frame(index, tileid)).name, ms: Math.max(duration, 1) });
    const sprite = steps.length > 0 ? `${frame.name} animated` : frame.name;
    if (steps.length > 0) this.animations.push({ name: sprite, loops: true, steps });
    const properties = [
      ...(tileset.tileproperties.find((old) => old.id === id)?.properties ?? []),
      ...(own?.properties ?? []),
    ];
    const facts = {
      sprite,
      frame,
      tileset,
      properties,
      class: own?.class ?? own?.type ?? '',
      shapes: own?.objectgroup?.objects ?? [],
    };
    this.facts.set(gid, facts);
    return facts;
  }

  /** The tile as it lies in a cell of the map. */
  async place(
    gid: number,
    grid: TileGrid,
    layer: { isSolid: boolean; isOneWay: boolean },
    sixths?: number,
  ): Promise<Tile> {
    const { width: cellWidth = grid.cellWidth, height: cellHeight = grid.cellHeight } = grid.tiling ?? {};
    const { sprite, frame, tileset, properties, shapes } = await this.tile(gid);
    const fit = Math.min(cellWidth / frame.width, cellHeight / frame.height);
    const fitted =
      tileset.fillmode === 'preserve-aspect-fit' ? [frame.width * fit, frame.height * fit] : [cellWidth, cellHeight];
    const isFitted = tileset.tilerendersize === 'grid';
    const [width, height] = isFitted ? fitted : [frame.width, frame.height];
    const [spareX, spareY] = isFitted ? [(cellWidth - width) / 2, (cellHeight - height) / 2] : [0, 0];
    const [offsetX, offsetY] = [
      (tileset.tileoffset.x * width) / frame.width,
      (tileset.tileoffset.y * height) / frame.height,
    ];
    const [x, y] = [offsetX + spareX, offsetY - spareY];
    reportUnusedProperties('tile', properties, (message) => this.reader.note(tileset.file, message));
    const name = `${tileset.name} ${gid - tileset.firstgid}`;
    const inCell = ([across, down]: Corner): Corner => [
      (x + (across * width) / frame.width) / cellWidth,
      1 + (y - height + (down * height) / frame.height) / cellHeight,
    ];
    const report = (message: string) =>
      this.reader.noteSolidFault(tileset.file, `a collision shape of tile ${quote(name)}: ${message}`);
    const parts = shapes.flatMap((shape) => {
      const drawn = outlineOnFrame(shape, tileset, frame);
      const outline = drawn && solidOutline({ ...drawn, ...(isOneWay(shape.properties) && { oneWay: true }) }, report);
      const part = outline && orInputError(() => checkTileOutline(mapCorners(outline, inCell)));
      if (part instanceof InputError) report(`${part.message} It stops nothing.`);
      return part && !(part instanceof InputError) ? [part] : [];
    });
    const oneWay = layer.isOneWay || isOneWay(properties);
    const given = properties.find((property) => /^cost$/i.test(property.name));
    const cost = orInputError(() => checkCost(given && Number(given.value)));
    if (cost instanceof InputError)
      this.reader.note(tileset.file, `tile ${quote(name)} counts as plain ground: ${cost.message}`);
    const opaque = properties.find((property) => /^opaque$/i.test(property.name));
    return {
      ...(opaque && { opaque: String(opaque.value) === 'true' }),
      ...(typeof cost === 'number' && { cost }),
      name: `${name}${layer.isSolid ? ' solid' : ''}${layer.isOneWay ? ' one-way' : ''}${sixths ? ` turned ${sixths * 60}` : ''}`,
      ...(sixths !== undefined && { sixths }),
      sprite,
      solid: parts.length > 0 ? parts : layer.isSolid || oneWay || isSolid(properties),
      ...(oneWay && { oneWay }),
      overhang: [width - cellWidth, height - cellHeight, x, y],
      ...(spareX !== spareY && { turnedOffset: [offsetX + spareY, offsetY - spareX] }),
    };
  }

  async addImage(from: string, name: string, image: string, clear?: string, part?: Partial<Frame>): Promise<Frame> {
    const { isVector: _, ...picture } = await this.reader.pictureFor(from, image);
    const { file, fileWidth, fileHeight } = picture;
    const frame = {
      ...picture,
      name,
      x: 0,
      y: 0,
      width: fileWidth,
      height: fileHeight,
      resolution: 1,
      clearColor: clear ? colorOf(clear).tint : undefined,
      ...part,
    };
    if (file !== '' && (frame.x + frame.width > fileWidth || frame.y + frame.height > fileHeight))
      this.reader.faults.add(
        `${this.reader.pathOf(from)}: a tile of the map reaches outside ${file}, which is ${fileWidth}×${fileHeight} px.`,
      );
    return this.add(frame);
  }

  /** A text object's picture. It is painted twice as fine, unless it is large. */
  addWords(id: number, given: NonNullable<RawObject['text']>, width: number, height: number): Frame {
    const { tint, alpha } = colorOf(given.color || '#000000');
    const words = { ...given, color: `rgb(${tint >> 16} ${(tint >> 8) & 0xff} ${tint & 0xff} / ${alpha})` };
    let name = `${this.name}/text ${id}`;
    while (this.frames.has(name)) name += '+'; // the oldest maps give objects no ids
    const resolution = Math.min(2, MOST_TEXT_PIXELS / Math.max(width, height));
    return this.add({
      name,
      file: name,
      words,
      width,
      height,
      resolution,
      fileWidth: width,
      fileHeight: height,
      x: 0,
      y: 0,
    });
  }

  private add(frame: Frame): Frame {
    checkFrameCount(this.frames.set(frame.name, frame).size, this.reader.pathOf(this.file));
    return frame;
  }

  private async frame(index: number, id: number): Promise<Frame> {
    const tileset = this.all[index];
    const { file, image, margin, spacing, tilewidth: width, tileheight: height, transparentcolor } = tileset;
    const name = `${this.name}/${tileset.firstgid + id}`;
    if (image !== undefined) {
      if (width * height === 0)
        throw new InputError(`${this.reader.pathOf(file)}: tileset ${quote(tileset.name)} has tiles of no size.`);
      const columns =
        tileset.columns ||
        Math.max(
          Math.floor(((await this.reader.pictureFor(file, image)).fileWidth - margin + spacing) / (width + spacing)),
          1,
        );
      return this.addImage(file, name, image, transparentcolor, {
        width,
        height,
        x: margin + (id % columns) * (width + spacing),
        y: margin + Math.floor(id / columns) * (height + spacing),
      });
    }
    const own = this.described[index].get(id);
    if (own?.image === undefined)
      throw new InputError(`${this.reader.pathOf(file)}: tileset ${quote(tileset.name)} has no tile ${id}.`);
    return this.addImage(
      file,
      name,
      own.image,
      transparentcolor,
      own.width && own.height ? { x: own.x, y: own.y, width: own.width, height: own.height } : {},
    );
  }
}
