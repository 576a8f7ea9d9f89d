import { readFile } from 'node:fs/promises';
import { defineGame } from 'emberfield/sim';
import { expect, test } from 'vitest';
import { SYMMETRIES } from '../../../editor/scene/symmetry.ts';
import { dabs, flood, rectangle, stepsBetween } from '../../../editor/scene/tile-areas.ts';
import { paint, tryPainting, usualLayerOf } from '../../../editor/scene/tile-edits.ts';
import { placeInCell } from '../../../engine/formats/cell-outlines.ts';
import { FLIPS, TILE_MASK } from '../../../engine/layouts/cells.ts';
import { Runner } from '../../../engine/runner/runner.ts';
import { seeded } from '../../network.js';
import { filesOn, GAME, newProject, openPage, pathOf, sceneText } from './headless.js';

const [COLUMNS, ROWS] = [14, 9];
const POINTS = { nw: [0, 0], ne: [1, 0], sw: [0, 1], se: [1, 1] };
const EDGES = { tip: 'se', bank: 'ne se', bend: 'nw ne se' };
const NAMES = ['deep', 'waves', 'tip', 'bank', 'shore', 'bend', 'strait', 'oak', 'pine', 'rock'];

const gameOf = (terrains, rock = {}) =>
  defineGame({
    name: 'yard',
    view: GAME.view,
    kinds: [],
    states: { play: {} },
    assets: {
      ...GAME.assets,
      tiles: {
        ...Object.fromEntries(NAMES.map((name) => [name, { sprite: 'oak' }])),
        rock: { sprite: 'oak', ...rock },
      },
      terrains,
    },
  });

const projectOf = (more) =>
  newProject({ [pathOf('classic')]: sceneText({ world: { width: COLUMNS * 32, height: ROWS * 32 }, ...more }) });

async function edit(terrains) {
  const { session } = await openPage(projectOf(), { edits: true, game: gameOf(terrains) });
  const work = session.scene;
  const cells = () => [...(work.document.scene.tiles?.layers[0].cells ?? Array(COLUMNS * ROWS).fill(0))];
  const nameOf = (cell) => work.document.scene.tiles?.palette[(cell & TILE_MASK) - 1]?.name;
  return { session, work, cells, nameOf };
}

/** The corners that the water covers, by where the engine draws each tile's own. Throws if two tiles disagree on one. */
function wetCorners({ cells, nameOf }, edges) {
  const wet = new Map();
  cells().forEach((cell, place) => {
    const own = cell === 0 ? '' : (edges[nameOf(cell)] ?? 'nw ne sw se');
    for (const [name, point] of Object.entries(POINTS)) {
      const [x, y] = placeInCell({}, cell, { cellWidth: 1, cellHeight: 1 }, point);
      const corner = (Math.floor(place / COLUMNS) + y) * (COLUMNS + 1) + (place % COLUMNS) + x;
      if (wet.get(corner) === !own.includes(name)) throw new Error(`A seam at cell ${place}.`);
      wet.set(corner, own.includes(name));
    }
  });
  return Array.from({ length: wet.size }, (_, corner) => wet.get(corner));
}

test.each(Object.keys(SYMMETRIES).flatMap((symmetry) => [false, true].map((hasStrait) => [symmetry, hasStrait])))(
  'any strokes leave a river with no seam, where it was painted (symmetry %s, a tile for opposite corners %s)',
  async (symmetry, hasStrait) => {
    const edges = { ...EDGES, ...(hasStrait && { strait: 'nw se' }) };
    const map = await edit({ river: { tiles: ['deep', 'waves'], edges, mirrors: true } });
    const { work, cells } = map;
    const random = seeded(symmetry.length + Number(hasStrait));
    const anywhere = () => ({ column: Math.floor(random() * 19) - 2, row: Math.floor(random() * 14) - 2 });
    const copiesOf = (corner) =>
      SYMMETRIES[symmetry].map((flips) => {
        const [x, y] = [corner % (COLUMNS + 1), Math.floor(corner / (COLUMNS + 1))];
        return (flips & FLIPS.y ? ROWS - y : y) * (COLUMNS + 1) + (flips & FLIPS.x ? COLUMNS - x : x);
      });
    for (let stroke = 0; stroke < 150; stroke++) {
      const [from, to, sort] = [anywhere(), anywhere(), random()];
      const line = [from, ...stepsBetween(from, to)];
      const area = sort < 0.1 ? flood(from) : sort < 0.2 ? rectangle(from, to) : dabs(line, sort < 0.7 ? 1 : 3);
      const ink = { layer: 'floor', terrain: 'river', erases: random() < 0.5, symmetry };
      const [before, wasWet] = [cells(), wetCorners(map, edges)];
      const lattice = { columns: COLUMNS + 1, rows: ROWS + 1, valueAt: (corner) => wasWet[corner] };
      const painted = new Set([...area(lattice)].flatMap(copiesOf));
      const shown = [...tryPainting(work, ink, area).changes()];
      paint(work, ink, area);

      const [after, wet] = [cells(), wetCorners(map, edges)];
      expect([...painted].filter((corner) => wet[corner] === ink.erases)).toEqual([]);
      const strays = wet.flatMap((is, corner) => (is !== wasWet[corner] && !painted.has(corner) ? [is] : []));
      expect(strays).toEqual(hasStrait ? [] : strays.map(() => !ink.erases));
      expect(wet.every((is, corner) => copiesOf(corner).every((copy) => wet[copy] === is))).toBe(true);
      expect(shown.length).toBe(after.filter((cell, place) => cell !== before[place]).length);
      if (sort >= 0.1) expect(tryPainting(work, ink, area).hasChanged).toBe(false);
      if (shown.length === 0 || random() > 0.2) continue;
      await map.session.undo();
      expect(cells()).toEqual(before);
    }
  },
);

test('a tile that fits as it is drawn goes before one that must be turned', async () => {
  const { work, cells, nameOf } = await edit({ lake: { tiles: ['deep'], edges: { ...EDGES, shore: 'nw ne' } } });
  paint(work, { layer: 'floor', terrain: 'lake' }, rectangle({ column: 1, row: 1 }, { column: 2, row: 2 }));
  const [top, left, right, bottom] = [1, COLUMNS, COLUMNS + 2, 2 * COLUMNS + 1].map((place) => cells()[place]);
  expect([top, left, right, bottom].map((cell) => [nameOf(cell), cell & ~TILE_MASK])).toEqual([
    ['shore', FLIPS.y],
    ['bank', 0],
    ['bank', FLIPS.x],
    ['shore', 0],
  ]);
});

test('a wood mixes its tiles by their shares, fills as one, and its eraser leaves other tiles', async () => {
  const { work, cells, nameOf } = await edit({ wood: { tiles: ['oak', 'oak', 'oak', 'pine'] } });
  const count = (name) => cells().filter((cell) => nameOf(cell) === name).length;
  const [wood, corner] = [{ layer: 'floor', terrain: 'wood' }, flood({ column: 0, row: 0 })];
  paint(work, { layer: 'floor', tile: 'rock' }, dabs([{ column: 2, row: 2 }], 5));
  paint(work, wood, corner);
  expect([count('rock'), count('oak') + count('pine'), count('pine') / 105]).toEqual([
    21,
    105,
    expect.closeTo(0.25, 0.7),
  ]);
  paint(work, { ...wood, erases: true }, corner);
  paint(work, { ...wood, erases: true }, rectangle({ column: 0, row: 0 }, { column: 9, row: 9 }));
  expect([count('rock'), count(undefined)]).toEqual([21, 105]);
});

test("a tile's copies are flipped with their places", async () => {
  const { work, cells } = await edit({});
  const ink = { layer: 'floor', tile: 'rock', flips: FLIPS.x, symmetry: 'quarters' };
  paint(work, ink, dabs([{ column: 0, row: 0 }]));
  expect(cells().filter(Boolean)).toEqual([FLIPS.x, 0, FLIPS.x | FLIPS.y, FLIPS.y].map((flips) => flips | 1));
  expect([usualLayerOf(work, 'rock'), usualLayerOf(work, 'oak')]).toEqual(['floor', undefined]);
});

test.each([
  [{ tiles: [] }, 'it needs at least one tile'],
  [{ tiles: ['depe'] }, 'unknown tile "depe"'],
  [{ tiles: ['deep'], edges: { ...EDGES, tip: 'north' } }, 'unknown corner "north"'],
  [{ tiles: ['deep'], edges: { ...EDGES, tip: '' } }, 'an edge covers one, two or three corners'],
  [{ tiles: ['deep'], edges: { tip: 'nw', bank: 'nw ne' } }, 'its edges need a tile that covers three corners'],
])('the terrain %j is refused with the cause', async (lake, message) => {
  const { work } = await edit({ lake });
  const painting = () => paint(work, { layer: 'floor', terrain: 'lake' }, dabs([{ column: 1, row: 1 }]));
  expect(painting).toThrow(`terrain "lake": ${message}`);
});

test('rules can set a tile on its own layer in a scene that never painted it', async () => {
  await gameOf({}, { solid: true }).load(readFile);
  const files = filesOn(projectOf({ tiles: { size: 32, columns: COLUMNS, rows: ROWS } }).disk);
  const start = (layer) => Runner.start(gameOf({}, { layer, solid: true }), files, { scene: 'classic', seed: 1 });
  const { tiles } = start('walls').simulation.world;
  tiles.set('walls', 1, 1, 'rock');
  expect([tiles.at('walls', 1, 1), tiles.isSolid(48, 48)]).toEqual(['rock', true]);
  expect(() => tiles.set('floor', 1, 1, 'oak')).toThrow('this scene has no tiles on "floor"');
  expect(() => start('wals')).toThrow('tile "rock": unknown layer "wals"');
});
