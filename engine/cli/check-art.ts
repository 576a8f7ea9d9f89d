// What `check` does with an art file: reads it as a game would, and lists what it holds.
import { layOutAtlas } from '../assets/atlas-layout.ts';
import { readAtlas } from '../assets/atlases/read-atlas.ts';
import { checkSteps } from '../assets/animation.ts';
import type { Frame, ImportedAnimation } from '../assets/frames.ts';
import { importProject } from '../assets/ldtk/import-project.ts';
import type { Reader } from '../assets/reader.ts';
import { GID } from '../assets/tiled/cells.ts';
import { readTiled, templateShape, tilesetShape } from '../assets/tiled/files.ts';
import { importMap } from '../assets/tiled/import-map.ts';
import { Tilesets } from '../assets/tiled/tilesets.ts';
import { reportAll } from '../assets/tiled/unread.ts';
import { InputError, orInputError, withPlace } from '../config/input-error.ts';

/** Each is an object in `--json`, which for more would outgrow a string. */
const MAX_LISTED_TILES = 4_200_000;

type Check = (reader: Reader, file: string, listsTiles?: boolean) => Promise<object>;

/** The limits that a game meets only once it has all its art. */
function checkLimits(
  reader: Reader,
  file: string,
  { frames, animations }: { frames: Frame[]; animations: ImportedAnimation[] },
): void {
  if (reader.faults.size > 0) return;
  withPlace(
    () => reader.pathOf(file),
    () => {
      layOutAtlas(frames);
      for (const { name, loops, steps } of animations)
        checkSteps(
          name,
          loops,
          steps.map(({ ms }) => ({ frame: 0, ms })),
        );
    },
  );
}

const image: Check = async (reader, file) => {
  const { isVector, ...picture } = await reader.picture(file);
  const { fileWidth: width, fileHeight: height } = picture;
  const fault = orInputError(() =>
    layOutAtlas([{ ...picture, name: '', x: 0, y: 0, width, height, resolution: isVector ? 2 : 1 }]),
  );
  if (fault instanceof InputError)
    reader.notes.add(
      `${fault.message} It serves only as a sheet or a tileset${isVector ? ', or at a lower `resolution`' : ''}.`,
    );
  return { width, height };
};

const atlas: Check = async (reader, file) => {
  const read = await readAtlas(reader, file);
  checkLimits(reader, file, read.named('atlas'));
  const sizes = (frames: Frame[]) =>
    Object.fromEntries(
      frames.map(({ name, width, height, pivot, borders }) => [name, { width, height, pivot, borders }]),
    );
  return {
    frames: sizes(read.frames.map((frame) => ({ ...frame, pivot: undefined }))),
    animations: Object.fromEntries(read.animations.map(({ name, cycle }) => [name, cycle])),
    slices: sizes(read.slices),
  };
};

const tileset: Check = async (reader, file) => {
  const own = { ...(await readTiled(reader, file, tilesetShape)), firstgid: 1, file };
  const tilesets = new Tilesets(reader, 'tileset', file, [own]);
  tilesets.findImages();
  reportAll('tileset', own, (message) => reader.note(file, message));
  const used = own.tiles.filter((tile) => tile.image !== undefined || tile.animation.length > 0).map(({ id }) => id);
  for (const id of own.image === undefined ? used : [0, ...used]) await tilesets.tile(id + 1);
  checkLimits(reader, file, { frames: [...tilesets.frames.values()], animations: tilesets.animations });
  return {};
};

const project: Check = async (reader, file) => {
  const imported = await importProject(reader, 'map', { file });
  checkLimits(reader, file, imported);
  const levels = [...imported.maps].map(([name, { width, height, layers, objects, palette }]) => [
    name.slice('map/'.length),
    {
      ...{ width, height, solid: palette.flatMap((tile) => (tile.solid ? tile.name : [])) },
      layers: layers.map((layer) => ({ name: layer.name, tiles: layer.cells.filter(Boolean).length })),
      objects: objects.map(({ class: type, x, y, properties }) => ({
        class: type,
        x,
        y,
        fields: Object.fromEntries(properties),
      })),
    },
  ]);
  return { levels: Object.fromEntries(levels) };
};

const map: Check = async (reader, file, listsTiles) => {
  const imported = await importMap(reader, 'map', file);
  checkLimits(reader, file, imported);
  const { left, top, columns, layers, objects } = imported.listed;
  let listed = 0;
  function tilesOf(gids: Uint32Array) {
    const tiles = [];
    for (let place = 0; listsTiles && place < gids.length; place++) {
      const cell = gids[place];
      if ((cell & GID.mask) === 0) continue;
      if (++listed > MAX_LISTED_TILES)
        throw new InputError(
          `${reader.pathOf(file)}: --json lists at most ${MAX_LISTED_TILES} tiles. Check this map without it.`,
        );
      const flips = {
        flipX: (cell & GID.flipX) !== 0,
        flipY: (cell & GID.flipY) !== 0,
        flipDiagonal: (cell & GID.flipDiagonal) !== 0,
      };
      tiles.push({ x: left + (place % columns), y: top + Math.floor(place / columns), gid: cell & GID.mask, ...flips });
    }
    return tiles;
  }
  return { layers: layers.map(({ name, gids }) => ({ name, tiles: tilesOf(gids) })), objects };
};

export const ART_CHECKS: Record<string, Check> = {
  ...{ image, atlas, tileset, project, map },
  template: (reader, file) => readTiled(reader, file, templateShape).then(() => ({})),
  font: (reader, file) => reader.font(file).then(() => ({})),
};
