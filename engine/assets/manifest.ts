import { InputError } from '../config/input-error.ts';
import type { ImportedMap } from '../formats/imported-map.ts';
import { buildAnimation, checkSteps, type Animation } from './animation.ts';
import type { Assets, ImageDefinition, MapDefinition } from './definition.ts';
import { isLdtk } from './file-formats.ts';
import { checkBorders, checkFrameCount, type Frame } from './frames.ts';
import type { Picture, Reader } from './reader.ts';

/** What the simulation knows of the art. A frame's number is its place in `frames`; frame 0 is the built-in disc. */
export interface Manifest {
  frames: Frame[];
  animations: Animation[];
  maps: Record<string, ImportedMap>;
  /** What of the art files is not supported, by name. */
  notes: string[];
  /** The notes that mean that bodies would not stop where a map says, if there are any. */
  solidFaults?: string[];
}

const DISC: Frame = {
  name: 'disc',
  width: 16,
  height: 16,
  resolution: 1,
  file: '',
  fileWidth: 0,
  fileHeight: 0,
  x: 0,
  y: 0,
};

/** `fileOf` gives the file at a path of the assets. The importers load only for a game that needs them. */
export async function buildManifest(
  assets: Assets,
  reader: Reader,
  fileOf: (path: string) => string,
): Promise<Manifest> {
  const each = <Given, Result>(
    entries: Record<string, Given> = {},
    read: (name: string, given: Given) => Promise<Result>,
  ) => Promise.all(Object.entries(entries).map(([name, given]) => read(name, given)));
  const pictureFile = (name: string, path: string) =>
    /^\s*</.test(path) ? reader.addSvg(`${name} (in assets).svg`, path) : fileOf(path);
  const [images, atlases, maps] = await Promise.all([
    each(assets.images, async (name, given) => {
      const image = typeof given === 'string' ? { file: given } : given;
      const file = pictureFile(name, image.file);
      return cutFrames(name, { ...image, file }, await reader.picture(file), assets.pixelArt);
    }),
    each(assets.atlases, async (name, path) =>
      (await (await import('./atlases/read-atlas.ts')).readAtlas(reader, fileOf(path))).named(name),
    ),
    each(assets.maps, (name, given) => {
      const map = typeof given === 'string' ? { file: given } : given;
      return importMaps(reader, name, { ...map, file: fileOf(map.file) });
    }),
  ]);
  if (reader.faults.size > 0) throw new InputError([...reader.faults].join('\n'));

  const imported = [...atlases, ...maps];
  const frames = [DISC, ...images.flat(), ...imported.flatMap((art) => art.frames)];
  if (assets.normals) {
    const named = Object.keys(assets.images ?? {});
    const pairs = Object.entries(assets.normals).map(([name, path]) => ({
      name,
      picture: images[named.indexOf(name)]?.[0].file ?? fileOf(name),
      normals: pictureFile(`${name} normals`, path),
    }));
    frames.push(...(await (await import('./normals.ts')).normalFrames(frames, reader, pairs)));
  }
  checkFrameCount(frames.length, reader.pathOf('assets'));
  const names = frames.map(({ name }) => name);
  const numbers = new Map(names.map((name, number) => [name, number]));
  const animations = [
    ...imported.flatMap(({ animations }) =>
      animations.map(({ name, loops, steps }) =>
        checkSteps(
          name,
          loops,
          steps.map(({ frame, ms }) => ({ frame: numbers.get(frame)!, ms })),
        ),
      ),
    ),
    ...Object.entries(assets.animations ?? {}).map(([name, animation]) => buildAnimation(name, animation, names)),
  ];
  const seen = new Set<string>();
  const duplicate = [...frames, ...animations].find(({ name }) => seen.has(name) || !seen.add(name));
  if (duplicate)
    throw new InputError(`${reader.pathOf('assets')}: two sprites are named "${duplicate.name}". Rename one.`);
  const listOf = (notes: Set<string>) => [...notes].map((note) => note.slice(reader.pathOf('').length)).sort();
  return {
    frames,
    animations,
    maps: Object.fromEntries(maps.flatMap((imported) => [...imported.maps])),
    notes: listOf(reader.notes),
    ...(reader.solidFaults.size > 0 && { solidFaults: listOf(reader.solidFaults) }),
  };
}

async function importMaps(reader: Reader, name: string, map: MapDefinition) {
  if (isLdtk(map.file, await reader.load(map.file)))
    return (await import('./ldtk/import-project.ts')).importProject(reader, name, map);
  if (map.solid ?? map.oneWay)
    throw new InputError(
      `${reader.pathOf(map.file)}: "solid" and "oneWay" are for LDtk. In Tiled, they are properties of tiles and layers.`,
    );
  return (await import('./tiled/import-map.ts')).importMap(reader, name, map.file);
}

function cutFrames(name: string, image: ImageDefinition, { isVector, ...picture }: Picture, pixelArt = false): Frame[] {
  const { file, columns = 1, rows = 1, margin = 0, spacing = 0, pivot } = image;
  const { fileWidth, fileHeight } = picture;
  const resolution = isVector ? (image.resolution ?? (pixelArt ? 1 : 2)) : 1;
  const [width, height] = [
    [fileWidth, columns],
    [fileHeight, rows],
  ].map(([side, cells]) => (side - 2 * margin + spacing) / cells - spacing);
  if (![width, height, columns, rows].every((value) => Number.isInteger(value) && value > 0))
    throw new InputError(
      `${file}: ${fileWidth}×${fileHeight} px does not divide into ${columns} columns and ${rows} rows.`,
    );
  checkFrameCount(columns * rows, file);
  const borders = checkBorders(image.borders && [...image.borders], width, height, file);
  return Array.from({ length: columns * rows }, (_, cell) => ({
    ...{
      ...picture,
      width,
      height,
      resolution,
      ...(borders && { borders }),
      pivot: pivot && ([...pivot] as Frame['pivot']),
    },
    name: columns * rows === 1 ? name : `${name}/${cell}`,
    x: margin + (cell % columns) * (width + spacing),
    y: margin + Math.floor(cell / columns) * (height + spacing),
  }));
}
