// Draws Tiled maps with the engine and with Tiled's own `tmxrasterizer`, and compares the pixels.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, relative } from 'node:path';
import { parseArgs } from 'node:util';
import { PNG } from 'pngjs';
import { toGround } from '../../lib/engine/layouts/projection.js';
import { SIDE, startEngine } from './engine.js';
import { writeRandomMap } from './random-map.js';

/** A pixel differs if a channel does by more levels than this, and a map if more than this share of its pixels do. */
const [LEVELS, SHARE] = [8, 0.002];

const option = (initial) => ({ type: 'string', default: initial });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { maps: option('40'), seed: option('1'), backend: option('webgl2'), out: { type: 'string' } },
});

/** Tiled also draws the outlines of shapes, and shows no parallax, so the copies of people's maps lose both. It snaps to pixels, so their offsets are rounded. */
function tiledPicture(path, folder) {
  const run = (program, ...args) =>
    execFileSync(program, args, {
      env: { ...process.env, QT_QPA_PLATFORM: 'offscreen' },
      stdio: 'pipe',
      encoding: 'utf8',
    });
  const [json, png] = [`${path}.plain.json`, join(folder, 'tiled.png')];
  run('tiled', '--export-map', 'json', path, json);
  const map = JSON.parse(readFileSync(json, 'utf8'));
  const shift = [0, 0];
  const plain = (layers, from) =>
    layers.map((layer) => {
      const offset = [from[0] + (layer.offsetx ?? 0), from[1] + (layer.offsety ?? 0)];
      if (!layer.layers) offset.forEach((value, axis) => (shift[axis] = Math.max(shift[axis], Math.ceil(-value))));
      return {
        ...layer,
        objects: layer.objects?.filter(({ gid, text }) => gid || text),
        layers: layer.layers && plain(layer.layers, offset),
      };
    });
  // Tiled refuses in JSON the empty image collection that it writes.
  const tilesets = map.tilesets.filter(({ tilewidth }) => tilewidth !== 0);
  writeFileSync(json, JSON.stringify({ ...map, tilesets, layers: plain(map.layers, [0, 0]) }));
  run('tmxrasterizer', '--no-smoothing', json, png);
  const picture = PNG.sync.read(readFileSync(png));
  if (map.orientation === 'orthogonal') return { picture, shift, setting: { centre: { x: SIDE / 2, y: SIDE / 2 } } };
  // One layer of tiles alone comes out the same where it is sorted among sprites.
  const order = map.layers.length === 1 && map.layers[0].type === 'tilelayer' ? 'y' : 'spawn';
  const isIsometric = map.orientation === 'isometric';
  const chunks = map.layers.flatMap(({ chunks }) => chunks ?? []);
  const rows = map.infinite
    ? Math.max(...chunks.map((own) => own.y + own.height)) - Math.min(...chunks.map((own) => own.y))
    : map.height;
  // Where the map's top corner lies in Tiled's picture. Tiled 1.8 moves an infinite one further right, by its stated height.
  const top = isIsometric ? ((rows + (map.infinite ? map.height : 0)) * map.tilewidth) / 2 : 0;
  const middle = [top || picture.width / 2, picture.height / 2];
  const crop = middle.map((at) => Math.max(Math.round(at) - SIDE / 2, 0));
  const aspect = isIsometric ? map.tilewidth / map.tileheight : undefined;
  const setting = {
    order,
    aspect,
    centre: toGround({ isometric: aspect }, { x: crop[0] + SIDE / 2 - top, y: crop[1] + SIDE / 2 }),
  };
  return { picture, shift: shift.map((from, axis) => from + crop[axis]), setting };
}

/** Tiled's picture, the engine's and where they differ, side by side. */
function compare({ picture, shift: [left, top] }, ours) {
  const [width, height] = [Math.min(picture.width - left, SIDE), Math.min(picture.height - top, SIDE)];
  const sheet = new PNG({ width: width * 3, height });
  let differing = 0;
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) {
      const [from, to] = [((y + top) * picture.width + x + left) * 4, (y * ours.width + x) * 4];
      const theirs = [0, 1, 2].map((channel) => (picture.data[from + channel] * picture.data[from + 3]) / 255);
      const differs = theirs.some((level, channel) => Math.abs(level - ours.data[to + channel]) > LEVELS);
      differing += differs;
      [theirs, ours.data.subarray(to, to + 3), [differs * 255, 0, 0]].forEach((color, part) =>
        sheet.data.set([...color, 255], (y * width * 3 + part * width + x) * 4),
      );
    }
  return { share: differing / (width * height), sheet };
}

const folder = mkdtempSync(join(tmpdir(), 'emberfield-judge-'));
positionals.forEach((own, index) => cpSync(own, join(folder, `${index}-${basename(own)}`), { recursive: true }));
const given = readdirSync(folder, { recursive: true })
  .map((path) => join(folder, path))
  .filter(
    (path) =>
      /\.(tm[jx]|json)$/.test(path) &&
      /orientation/.test(readFileSync(path, 'utf8')) &&
      /<map|"layers"/.test(readFileSync(path, 'utf8')),
  );
for (const path of given)
  writeFileSync(
    path,
    readFileSync(path, 'utf8')
      .replace(/(parallax[xy]"?\s*[=:]\s*"?)[-\d.]+/g, (_, key) => `${key}1`)
      .replace(/<property [^>]*type="object"[^>]*\/>/g, '') // Tiled 1.8 can't export one inside a class
      .replace(/ repeat[xy]="1"/g, '') // nor does it repeat images
      .replace(/(offset[xy]"?\s*[=:]\s*"?)([-\d.]+)/g, (_, key, value) => key + Math.round(value)),
  );
const random = Array.from({ length: Number(values.maps) }, (_, index) =>
  writeRandomMap(folder, Number(values.seed) + index),
);
const engine = await startEngine(folder, values.backend);
const counts = { alike: 0, different: 0, refused: 0 };
for (const path of [...given, ...random]) {
  const name = relative(folder, path);
  const tiled = tiledPicture(path, folder);
  const ours = await engine
    .draw(path, tiled.setting)
    .catch(({ message }) => void console.log(`${name}: refused. ${message.split('\n')[0]}`));
  const { share, sheet } = ours ? compare(tiled, ours) : {};
  counts[!ours ? 'refused' : share > SHARE ? 'different' : 'alike']++;
  if (share > 0) console.log(`${name}: ${(share * 100).toFixed(2)}% of its pixels differ.`);
  if (!(share > SHARE && values.out)) continue;
  mkdirSync(values.out, { recursive: true });
  writeFileSync(join(values.out, `${name.replace(/\W/g, '-')}.png`), PNG.sync.write(sheet));
}
await engine.close();
rmSync(folder, { recursive: true });
console.log(
  Object.entries(counts)
    .map(([outcome, count]) => `${count} ${outcome}`)
    .join(', '),
);
process.exitCode = Number(counts.different + counts.refused > 0);
