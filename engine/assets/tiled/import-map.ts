// A Tiled map as tile layers, objects, and the frames that they show.
import { parse } from 'valibot';
import { InputError, quote, withPlace } from '../../config/input-error.ts';
import type { ImportedMap, MapObject } from '../../formats/imported-map.ts';
import { mapCorners } from '../../formats/outlines.ts';
import { checkStaggeredSize } from '../../formats/tile-size.ts';
import { MAX_CELLS, MAX_SIDE } from '../../formats/tiles.ts';
import { extentOf } from '../../formats/tiling.ts';
import { pictureExtent, toGround, toPicture } from '../../layouts/projection.ts';
import { FLIPS, TILE_MASK } from '../../layouts/cells.ts';
import type { Reader } from '../reader.ts';
import { decodeCells, GID } from './cells.ts';
import { mapShape, readTiled, tilesetShape, type RawLayer } from './files.ts';
import { flatten } from './flat-layers.ts';
import { ObjectReader } from './objects.ts';
import { cellsOf } from './orientation.ts';
import { Tilesets, type Tileset } from './tilesets.ts';
import { reportAll } from './unread.ts';

/** World pixels that a repeating image reaches past the map, for a view that is wider or moves faster. */
const OVERSCAN = 4096;

/** A map's bounds in cells. An infinite map covers its chunks, and its origin unless they lie too far from that. */
function boundsOf(
  layers: readonly RawLayer[],
  { width, height, infinite }: { width: number; height: number; infinite: boolean },
) {
  const chunks = infinite ? layers.flatMap((layer) => layer.chunks ?? []) : [];
  if (chunks.length === 0) return { left: 0, top: 0, columns: width, rows: height };
  const span = (start: 'x' | 'y', size: 'width' | 'height') => {
    const low = chunks.reduce((least, chunk) => Math.min(least, chunk[start]), Infinity);
    const high = chunks.reduce((most, chunk) => Math.max(most, chunk[start] + chunk[size]), -Infinity);
    const first = low > 0 && high <= MAX_SIDE ? 0 : low;
    return [first, high - first];
  };
  const [[left, columns], [top, rows]] = [span('x', 'width'), span('y', 'height')];
  return { left, top, columns, rows };
}

/** Imports a map. It also gives its tile layers and objects as Tiled has them, for `check`. */
export async function importMap(reader: Reader, name: string, file: string) {
  const raw = await readTiled(reader, file, mapShape);
  const fail = (message: string) => new InputError(`${reader.pathOf(file)}: ${message}`);
  const layers = flatten(raw.layers);
  const { left, top, columns, rows } = boundsOf(layers, raw);
  if (!(Math.max(columns, rows) <= MAX_SIDE && Math.min(columns, rows) > 0))
    throw fail(`it has ${columns}×${rows} cells, and a side has 1 to ${MAX_SIDE}.`);
  const tileLayers = layers.filter(({ type }) => type === 'tilelayer');
  const inChunks = tileLayers
    .flatMap(({ chunks }) => chunks ?? [])
    .reduce((sum, { width, height }) => sum + width * height, 0);
  if (Math.max(columns * rows * tileLayers.length, inChunks) > MAX_CELLS)
    throw fail(`a map holds at most ${MAX_CELLS} cells in all its layers.`);
  reportAll('map', raw, (message) => reader.note(file, message));

  const sets: Tileset[] = [];
  for (const entry of raw.tilesets) {
    const own =
      'tilewidth' in entry && !('source' in entry) ? file : reader.locate(file, String(entry.source), 'tileset');
    // A missing one stands in as a tileset of any tiles, so that the rest of the map can still be checked.
    const placeholder = { name: '', tilewidth: raw.tilewidth, tileheight: raw.tileheight, image: String(entry.source) };
    const tileset =
      own === undefined
        ? parse(tilesetShape, placeholder)
        : 'source' in entry
          ? await readTiled(reader, own, tilesetShape)
          : entry;
    sets.push({ ...(tileset as Tileset), firstgid: entry.firstgid, file: own ?? file });
    reportAll('tileset', sets.at(-1)!, (message) => reader.note(own ?? file, message));
  }
  const tilesets = new Tilesets(reader, name, file, sets);
  tilesets.findImages();

  const grid = withPlace(
    () => reader.pathOf(file),
    () => checkStaggeredSize({ ...cellsOf(raw, left, top), columns, rows }),
  );
  const isUpright = grid.tiling?.isIsometric;
  const projection = { isometric: isUpright ? raw.tilewidth / raw.tileheight : undefined };
  // `origin` is where Tiled's origin lies in the world. The shift is where the corner of Tiled's picture lies in the game's.
  const origin = { x: 0 - left * grid.cellWidth, y: 0 - top * grid.cellHeight };
  const shiftX = toPicture(projection, origin).x - (isUpright ? (raw.height * raw.tilewidth) / 2 : 0);
  const shiftY = toPicture(projection, origin).y;
  const background = raw.backgroundcolor ? `#${raw.backgroundcolor.slice(-6)}` : undefined;
  const map: ImportedMap = {
    ...grid,
    file,
    background,
    properties: Object.fromEntries(raw.properties.map(({ name, value }) => [name, value])),
    ...extentOf(grid),
    palette: [],
    layers: [],
    objectLayers: [],
    objects: [],
  };
  const backwards = [raw.renderorder.startsWith('left'), raw.renderorder.endsWith('up')] as const;
  const listed = {
    left,
    top,
    columns,
    layers: [] as { name: string; gids: Uint32Array }[],
    objects: [] as Pick<MapObject, 'name' | 'class' | 'x' | 'y'>[],
  };
  const objects = new ObjectReader(reader, file, tilesets, projection);
  const isHexagonal = raw.orientation === 'hexagonal';
  const ids = new Map<number, number>();
  function addTile(tile: ImportedMap['palette'][number]): number {
    if (map.palette.length === TILE_MASK) throw fail(`a map uses at most ${TILE_MASK} different tiles.`);
    return map.palette.push(tile);
  }

  for (const layer of layers) {
    const { within, tint, offsetx, offsety, parallaxx, parallaxy } = layer;
    const isStill = parallaxx === 1 && parallaxy === 1;
    const common = {
      name: layer.name,
      within,
      isUpright,
      tint,
      alpha: layer.opacity,
      parallax: [parallaxx, parallaxy, raw.parallaxoriginx + shiftX, raw.parallaxoriginy + shiftY] as const,
      adds: layer.mode === 'add',
      mode: (['screen', 'multiply'] as const).find((mode) => mode === layer.mode),
    };
    if (layer.mode !== 'normal' && !common.adds && !common.mode)
      reader.note(file, `layer ${quote(layer.name)} has the blend mode ${quote(layer.mode)}, which is not supported.`);

    if (layer.type === 'tilelayer') {
      const gids = withPlace(
        () => `${reader.pathOf(file)}: layer ${quote(layer.name)}`,
        () => gidsOf(layer, left, top, columns, rows),
      );
      const cells = new Uint16Array(gids.length);
      const [x, y] = [offsetx + layer.x * grid.cellWidth, offsety + layer.y * grid.cellHeight];
      const isAligned = isStill && x === 0 && y === 0;
      for (let place = 0; place < gids.length; place++) {
        const gid = gids[place] & GID.mask;
        if (gid === 0) continue;
        const sixths = isHexagonal
          ? Math.sign(gids[place] & GID.flipDiagonal) + 2 * Math.sign(gids[place] & GID.twoSixths)
          : undefined;
        const key = (gid * 4 + (sixths ?? 0)) * 4 + Number(layer.isSolid) + Number(layer.isOneWay) * 2;
        if (!ids.has(key)) ids.set(key, addTile(await tilesets.place(gid, grid, layer, sixths)));
        cells[place] = ids.get(key)! | ((gids[place] >>> 16) & (FLIPS.x | FLIPS.y | (isHexagonal ? 0 : FLIPS.d)));
      }
      if (!isAligned && !layer.isOnlyPicture && cells.some((cell) => map.palette[(cell & TILE_MASK) - 1]?.solid)) {
        const advice = 'Take that away, or if the layer is only a picture, set its property "solid" to false.';
        const message = `layer ${quote(layer.name)} has an offset or parallax, so its solid tiles stop nothing. ${advice}`;
        // A layer with parallax is not drawn where its cells are, so it is meant to be solid only if it says so.
        if (isStill || layer.isSolid || layer.isOneWay) reader.noteSolidFault(file, message);
        else reader.note(file, message);
      }
      map.layers.push({ ...grid, ...common, cells, isAligned, x, y, backwards });
      listed.layers.push({ name: layer.name, gids });
    } else if (layer.type === 'imagelayer' && layer.image !== '') {
      const frame = await tilesets.addImage(
        file,
        `${name}/image ${map.layers.length}`,
        layer.image,
        layer.transparentcolor,
      );
      const repeat = (repeats: boolean, start: number, size: number, length: number, parallax: number) => {
        const before = Math.max(Math.ceil((start + OVERSCAN) / size), 0);
        return repeats
          ? [
              start - before * size,
              Math.min(before + Math.ceil((length * Math.max(parallax, 1) + OVERSCAN - start) / size), MAX_SIDE),
            ]
          : [start, 1];
      };
      const seen = pictureExtent(projection, map);
      const leftmost = toPicture(projection, { x: 0, y: map.height }).x;
      const [fromLeft, across] = repeat(layer.repeatx, offsetx + shiftX - leftmost, frame.width, seen.width, parallaxx);
      const [y, down] = repeat(layer.repeaty, offsety + shiftY, frame.height, seen.height, parallaxy);
      const count = Math.max(across, 0) * Math.max(down, 0);
      if (map.layers.reduce((sum, { cells }) => sum + cells.length, count) > MAX_CELLS)
        throw fail(`a map holds at most ${MAX_CELLS} cells in all its layers.`);
      const cells = new Uint16Array(count).fill(addTile({ name: frame.name, sprite: frame.name }));
      map.layers.push({
        ...common,
        cells,
        isAligned: false,
        x: fromLeft + leftmost,
        y,
        cellWidth: frame.width,
        cellHeight: frame.height,
        columns: across,
        rows: down,
      });
    } else if (layer.type === 'objectgroup') {
      const plane =
        map.objectLayers.push({
          within,
          above: map.layers.length,
          parallax: common.parallax,
          adds: common.adds,
          mode: common.mode,
          isUpright,
        }) - 1;
      const offset = toGround(projection, { x: offsetx, y: offsety });
      for (const given of layer.objects) {
        const object = await objects.read(given, layer);
        const { outline } = object;
        listed.objects.push({
          name: object.name,
          class: object.class,
          x: (given.x ?? 0) + offsetx,
          y: (given.y ?? 0) + offsety,
        });
        map.objects.push({
          ...object,
          x: object.x + offset.x + origin.x,
          y: object.y + offset.y + origin.y,
          outline: outline && mapCorners(outline, ([x, y]) => [x + offset.x + origin.x, y + offset.y + origin.y]),
          plane,
        });
      }
    }
  }
  return {
    maps: new Map([[name, map]]),
    listed,
    frames: [...tilesets.frames.values()],
    animations: tilesets.animations,
  };
}

function gidsOf(
  { data = [], chunks, compression }: RawLayer,
  left: number,
  top: number,
  columns: number,
  rows: number,
): Uint32Array {
  if (!chunks && data.length > 0) return decodeCells(data, compression, columns * rows);
  const gids = new Uint32Array(columns * rows);
  for (const { x, y, width, height, data: own } of chunks ?? []) {
    if (x < left || y < top || x + width > left + columns || y + height > top + rows)
      throw new InputError('it has a chunk outside the map.');
    const cells = decodeCells(own, compression, width * height);
    for (let row = 0; row < height; row++)
      gids.set(cells.subarray(row * width, (row + 1) * width), (y - top + row) * columns + x - left);
  }
  return gids;
}
