// Seeded random Tiled maps, of all that Tiled 1.8 and the engine both draw to the pixel.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { PNG } from 'pngjs';

const ALIGNMENTS = 'unspecified topleft top topright left center right bottomleft bottom bottomright'.split(' ');

/** Writes a map and its images into a folder, and returns the map's path. */
export function writeRandomMap(folder, seed) {
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 20_000 });
  const below = (count) => numbers.pop() % count;
  const pick = (...choices) => choices[below(choices.length)];
  const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
  // Tiled's tint also lightens a pixel that is half clear, so no map has both.
  const isTinted = below(2) === 0;
  let [images, objects, nextGid] = [0, 0, 1];

  /** Blocks of colour, some of them clear or half so. */
  function image(width, height) {
    const [png, name] = [new PNG({ width, height }), `${seed}-${images++}.png`];
    const colors = times(97, () => [below(256), below(256), below(256), pick(255, 255, 255, isTinted ? 255 : 128, 0)]);
    for (let at = 0; at < width * height; at++)
      png.data.set(colors[(((at % width) >> 2) * 7 + (Math.floor(at / width) >> 2) * 31) % 97], at * 4);
    writeFileSync(join(folder, name), PNG.sync.write(png));
    return { image: name, imagewidth: width, imageheight: height };
  }

  const orientation = ['orthogonal', 'isometric', 'staggered', 'hexagonal'][seed % 4];
  const [tileheight, width, height] = [pick(8, 16, 24), 4 + below(8), 4 + below(8)];
  const tilewidth = orientation === 'isometric' ? tileheight * pick(1, 2, 2, 3) : pick(8, 16, 24);
  // Tiled and a GPU sample a picture that is turned by a sixth at other points, so only three sixths are used.
  const flags = () => (orientation === 'hexagonal' ? below(4) * 2 ** 30 + pick(0, 3) * 2 ** 28 : below(8) * 2 ** 29);
  // On an isometric map, only some places lie on a whole pixel.
  const placeBelow = (count) => (orientation === 'isometric' ? below(count) & ~1 : below(count));
  const sizes = [];
  const tilesets = times(1 + below(3), (index) => {
    const [across, down] = pick([tilewidth, tileheight], [pick(8, 16, 32), pick(8, 16, 32)]);
    const [margin, spacing, firstgid, isCollection] = [below(3), below(3), nextGid, below(3) === 0];
    const own = times(4, () => (isCollection ? [pick(8, 16, 40), pick(8, 16, 40)] : [across, down]));
    sizes.push(...own);
    nextGid += 4;
    return {
      ...{
        firstgid,
        name: `set ${index}`,
        tilewidth: across,
        tileheight: down,
        tilecount: 4,
        objectalignment: pick(...ALIGNMENTS),
      },
      tileoffset: pick({ x: 0, y: 0 }, { x: below(13) - 6, y: below(13) - 6 }),
      ...(isCollection
        ? { columns: 0, tiles: own.map((size, id) => ({ id, ...image(...size) })) }
        : { columns: 2, margin, spacing, ...image(2 * (across + margin) + spacing, 2 * (down + margin) + spacing) }),
    };
  });

  function object() {
    const [gid, scale] = [below(sizes.length), () => pick(1, 1, 2, 3)];
    return {
      ...{
        id: ++objects,
        gid: gid + 1 + below(4) * 2 ** 30,
        x: placeBelow(width * tilewidth),
        y: placeBelow(height * tileheight),
      },
      ...{
        width: sizes[gid][0] * scale(),
        height: sizes[gid][1] * scale(),
        rotation: pick(0, 0, 90, 180, -90),
        visible: below(9) > 0,
      },
    };
  }

  function layer(depth, wanted) {
    const type =
      wanted ??
      pick('tilelayer', 'tilelayer', 'objectgroup', 'objectgroup', 'imagelayer', depth < 2 ? 'group' : 'tilelayer');
    const contents = {
      tilelayer: () => ({
        width,
        height,
        data: times(width * height, () => (below(3) ? 0 : 1 + below(sizes.length) + flags())),
      }),
      objectgroup: () => ({
        draworder: pick(orientation === 'isometric' ? 'index' : 'topdown', 'index'),
        objects: times(1 + below(7), object),
      }),
      imagelayer: () => image(8 + below(60), 8 + below(60)),
      group: () => ({ layers: times(1 + below(3), () => layer(depth + 1)) }),
    };
    return {
      ...{ type, name: type, x: 0, y: 0, visible: below(12) > 0, opacity: pick(1, 1, 1, 0.5) },
      ...pick({}, { offsetx: below(20), offsety: below(20) }),
      ...(isTinted && pick({}, { tintcolor: pick('#ff8040', '#40c0ff') })),
      ...contents[type](),
    };
  }

  const map = {
    ...{ type: 'map', version: '1.8', orientation, width, height, tilewidth, tileheight, tilesets },
    renderorder: pick('right-down', 'right-up', 'left-down', 'left-up'),
    ...{ staggeraxis: pick('x', 'y'), staggerindex: pick('odd', 'even'), hexsidelength: pick(2, 4, 6) },
    layers: seed % 3 === 0 && seed % 4 > 0 ? [layer(0, 'tilelayer')] : times(2 + below(4), () => layer(0)),
  };
  const path = join(folder, `${seed}.tmj`);
  writeFileSync(path, JSON.stringify(map));
  return path;
}
