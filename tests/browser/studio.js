// The easel, with a file of each format that artists bring.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as opentype from 'opentype.js';
import { PNG } from 'pngjs';
import { LDTK } from '../fixtures/art.js';
import { aseprite, cel, layer } from '../fixtures/aseprite.js';

const COLORS = {
  r: [255, 0, 0, 255],
  g: [0, 255, 0, 255],
  b: [0, 0, 255, 255],
  w: [255, 255, 255, 255],
  p: [64, 0, 0, 128],
};

/** Each letter is a square of 8 px. */
export function pngOf(...rows) {
  const png = new PNG({ width: rows[0].length * 8, height: rows.length * 8 });
  for (let at = 0; at < png.width * png.height; at++)
    png.data.set(COLORS[rows[Math.floor(at / png.width) >> 3][(at % png.width) >> 3]], at * 4);
  return PNG.sync.write(png);
}

export const spriteOf = (letter) => aseprite({ width: 1 }, [layer(), cel([[COLORS[letter]]])]);

/** Each glyph is a block, half an em high, that fills its own width. */
export function fontOf(widths) {
  const glyphs = Object.entries({ '\0': 1, ...widths }).map(([letter, share], index) => {
    const [path, width] = [new opentype.Path(), share * 1000];
    [
      [0, 0],
      [width, 0],
      [width, 500],
      [0, 500],
    ].forEach((corner, at) => path[at ? 'lineTo' : 'moveTo'](...corner));
    return new opentype.Glyph({
      name: index ? `glyph${index}` : '.notdef',
      unicode: letter.codePointAt(0),
      advanceWidth: width,
      path,
    });
  });
  const font = new opentype.Font({
    familyName: 'Blocks',
    styleName: 'Regular',
    unitsPerEm: 1000,
    ascender: 800,
    descender: -200,
    glyphs,
  });
  return Buffer.from(font.toArrayBuffer());
}

/** A thousand characters of Chinese, of which the last is wider. */
export const MANY = Array.from({ length: 1000 }, (_, index) => String.fromCodePoint(0x4e00 + index));

const tile = (gid, x, y) => ({ gid, x, y, width: 32, height: 32 });
const cells = (...data) => ({ type: 'tilelayer', data: [...data, ...Array(8 - data.length).fill(0)] });
const MAP = {
  ...{
    orientation: 'orthogonal',
    renderorder: 'left-down',
    width: 4,
    height: 2,
    tilewidth: 32,
    tileheight: 32,
    parallaxoriginx: 300,
  },
  tilesets: [
    {
      firstgid: 1,
      tilewidth: 32,
      tileheight: 32,
      tiles: ['red', 'blue', 'long'].map((name, id) => ({ id, image: `${name}.png` })),
    },
  ],
  layers: [
    { ...cells(3, 2), name: 'low' },
    { ...cells(3 + 0x20000000), offsetx: 200, offsety: 100 },
    { type: 'objectgroup', objects: [tile(1, 300, 48), tile(2, 300, 32), tile(2, 400, 32), tile(2, 500, 32)] },
    { ...cells(1), offsetx: 416 },
    { ...cells(1), offsetx: 500, mode: 'add' },
    { type: 'objectgroup', parallaxx: 0.5, objects: [tile(1, 100, 332)] },
    {
      type: 'objectgroup',
      objects: [
        {
          id: 9,
          x: 300,
          y: 400,
          width: 130,
          height: 160,
          text: {
            text: 'WW WW',
            fontfamily: 'Lacking',
            pixelsize: 40,
            wrap: true,
            halign: 'right',
            valign: 'bottom',
            color: '#00ff00',
          },
        },
      ],
    },
  ],
};

export function furnishStudio(folder) {
  cpSync('tests/fixtures/easel', folder, { recursive: true });
  rmSync(join(folder, 'scenes/broken.scene.json'));
  const change = (file, from, to) =>
    writeFileSync(join(folder, file), readFileSync(join(folder, file), 'utf8').replace(from, to));
  change('view.ts', 'png,wav', 'png,wav,ase,atlas,xml,ldtk,otf');
  change(
    'assets.ts',
    'atlases: {',
    "font: { file: 'art/blocks.otf' }, atlases: { ase: 'art/a.ase', gdx: 'art/a.atlas', xml: 'art/a.xml',",
  );
  change('assets.ts', 'maps: {', "maps: { map: 'art/map.json', world: 'art/w.ldtk',");
  change(
    'assets.ts',
    'texts: {',
    "texts: { plain: { size: 100, outline: 0, align: 'left' }, edged: { size: 100, outline: 0.1, outlineTint: '#ff0000' },",
  );
  const scene = (map) => ({ format: 'emberfield-scene', version: 1, map, world: { width: 800, height: 600 } });
  const filled = (letter, across = 4) => pngOf(...Array(4).fill(letter.repeat(across)));
  const files = {
    'scenes/map.scene.json': scene('map'),
    'scenes/level.scene.json': scene('world/First'),
    ...{ 'art/map.json': MAP, 'art/red.png': filled('r'), 'art/blue.png': filled('b'), 'art/long.png': filled('g', 6) },
    ...{
      'art/w.ldtk': LDTK,
      'art/tiles.png': pngOf('rgbw'),
      'art/a.ase': spriteOf('g'),
      'art/sheet.png': pngOf('rrrg', 'rwrb', 'rrrp'),
    },
    'art/a.atlas':
      'sheet.png\nsize:32,24\npma:true\npanel\nbounds:0,0,24,24\nsplit:8,8,8,8\nturned\nbounds:24,0,16,8\nrotate:90\nfaint\nbounds:24,16,8,8',
    'art/a.xml':
      '<TextureAtlas imagePath="sheet.png"><SubTexture name="turned" x="24" y="0" width="8" height="16" rotated="true"/></TextureAtlas>',
    'art/blocks.otf': fontOf({
      W: 1,
      i: 0.25,
      é: 0.5,
      ...Object.fromEntries(MANY.map((letter, index) => [letter, index < 999 ? 1 : 2])),
    }),
  };
  for (const [file, contents] of Object.entries(files))
    writeFileSync(join(folder, file), contents.constructor === Object ? JSON.stringify(contents) : contents);
}
