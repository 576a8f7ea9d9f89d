import fc from 'fast-check';
import { expect, test } from 'vitest';
import { flagGroups, tileGroupOf } from '../../../editor/scene/item-flags.ts';
import { mirrored } from '../../../editor/scene/symmetry.ts';
import { boxes, dabs, rectangle } from '../../../editor/scene/tile-areas.ts';
import { paint, tryMoving } from '../../../editor/scene/tile-edits.ts';
import { cellsOf, TileDraft } from '../../../editor/scene/tile-sheet.ts';
import { movedStamp, takeStamp } from '../../../editor/scene/tile-stamp.ts';
import { TileSelector } from '../../../editor/viewport/tile-selector.ts';
import { ToolSettings } from '../../../editor/viewport/tool-settings.ts';
import { placeInCell } from '../../../engine/formats/cell-outlines.ts';
import { centreOfCell } from '../../../engine/formats/tiling.ts';
import { FLIPS } from '../../../engine/layouts/cells.ts';
import { newProject, openPage, pathOf, sceneText } from './headless.js';

const cell = (column, row = 0) => ({ column, row });

/** Grass in the first two cells of a row of six, and a wall on the second. */
async function edit() {
  const project = newProject({ [pathOf('classic')]: sceneText({ tiles: { size: 100, columns: 6, rows: 1 } }) });
  const work = (await openPage(project, { edits: true })).session.scene;
  paint(work, { layer: 'floor', tile: 'grass' }, dabs([cell(0), cell(1)]));
  paint(work, { layer: 'walls', tile: 'wall' }, dabs([cell(1)]));
  const rows = () =>
    work.document.scene.tiles.layers.map(({ cells }) =>
      Array.from(cells.slice(0, 6), (at) => (at ? '#' : '.')).join(''),
    );
  return { work, rows };
}

test("a turned or flipped stamp is the same picture turned or flipped, by where the engine draws each tile's corners", () => {
  const flips = fc.subarray(Object.values(FLIPS)).map((ways) => ways.reduce((all, way) => all | way, 0));
  const pointsOf = ({ columns, layers }) =>
    Object.fromEntries(
      layers.get('floor').map(({ tile, flips: own }, place) => {
        const [x, y] = placeInCell({}, own | 1, { cellWidth: 1, cellHeight: 1 }, [0.25, 0]);
        return [tile, [(place % columns) + x, Math.floor(place / columns) + y]];
      }),
    );
  fc.assert(
    fc.property(fc.array(flips, { minLength: 6, maxLength: 6 }), fc.constantFrom(1, 2, 3, 6), (all, columns) => {
      const pieces = all.map((own, place) => ({ tile: `tile-${place}`, flips: own }));
      const stamp = { columns, rows: 6 / columns, layers: new Map([['floor', pieces]]) };
      const moved = (move) => Object.fromEntries(Object.entries(pointsOf(stamp)).map(([tile, at]) => [tile, move(at)]));
      expect(pointsOf(movedStamp(stamp, 'flip'))).toEqual(moved(([x, y]) => [columns - x, y]));
      expect(pointsOf(movedStamp(stamp, 'turn'))).toEqual(moved(([x, y]) => [stamp.rows - y, x]));
    }),
    { seed: 27 },
  );
});

test('a stamp repeats over a rectangle on each of its layers', async () => {
  const { work, rows } = await edit();
  const stamp = takeStamp(new TileDraft(work), { ...cell(0), columns: 2, rows: 1 });
  paint(work, { layer: 'floor', stamp: { ...stamp, origin: cell(2) } }, rectangle(cell(2), cell(5)));
  expect(rows()).toEqual(['######', '.#.#.#']);
});

test.each(['hidden', 'locked'])('a %s layer is not moved, erased or painted on', async (flag) => {
  const { work, rows } = await edit();
  flagGroups(work.document, [tileGroupOf('walls')], flag, true);
  tryMoving(work, { ...cell(0), columns: 2, rows: 1 }, cell(1)).commit('move tiles');
  expect(rows()).toEqual(['.##...', '.#....']);
  paint(work, { layer: 'walls', erases: true }, dabs([cell(1)]));
  expect(rows()).toEqual(['..#...', '.#....']);
  expect(() => paint(work, { layer: 'walls', tile: 'wall' }, dabs([cell(4)]))).toThrow(flag);
});

test('a place on an axis of the symmetry is its own copy', () => {
  const world = { right: 800, bottom: 600 };
  expect(mirrored(world, 'quarters', { x: 400, y: 100 })).toEqual([
    { x: 400, y: 100 },
    { x: 400, y: 500 },
  ]);
});

test('tiles that are nudged on leave what they passed over, and so do those that are then deleted', async () => {
  const { work, rows } = await edit();
  paint(work, { layer: 'floor', tile: 'grass' }, rectangle(cell(0), cell(4)));
  paint(work, { layer: 'walls', tile: 'wall' }, dabs([cell(3)]));
  const settings = new ToolSettings();
  settings.change({ tool: 'tiles', tileMode: 'select', tileSelection: { ...cell(1), columns: 1, rows: 1 } });
  const selector = new TileSelector(work, undefined, settings);
  for (let steps = 0; steps < 3; steps++) selector.nudge(cell(1));
  expect(rows()).toEqual(['#.###.', '...##.']);
  selector.remove();
  expect(rows()).toEqual(['#.###.', '...#..']);
});

test('tiles that are nudged by less than their width leave no trail', async () => {
  const { work, rows } = await edit();
  const settings = new ToolSettings();
  settings.change({ tool: 'tiles', tileMode: 'select', tileSelection: { ...cell(0), columns: 2, rows: 1 } });
  const selector = new TileSelector(work, undefined, settings);
  for (let steps = 0; steps < 3; steps++) selector.nudge(cell(1));
  expect(rows()).toEqual(['...##.', '....#.']);
});

/** A map of 8 by 8 cells with grass in a box, which is selected. */
async function editStaggered(layout, box) {
  const scene = sceneText({ world: { width: 100, height: 100 }, tiles: { size: 100, layout, columns: 8, rows: 8 } });
  const work = (await openPage(newProject({ [pathOf('classic')]: scene }), { edits: true })).session.scene;
  paint(work, { layer: 'floor', tile: 'grass' }, boxes([box]));
  const settings = new ToolSettings();
  settings.change({ tool: 'tiles', tileMode: 'select', tileSelection: box });
  const centreOf = ({ column, row }) => centreOfCell(cellsOf(work), column, row);
  const centres = () =>
    [...work.document.scene.tiles.layers[0].cells].flatMap((tile, at) => (tile ? centreOf(cell(at % 8, at >> 3)) : []));
  return { work, selector: new TileSelector(work, undefined, settings), centreOf, centres };
}

/** The same for any two sets of points that differ only in where they lie. */
function shapeOf(points) {
  const [left, top] = ['x', 'y'].map((axis) => Math.min(...points.map((point) => point[axis])));
  return points.map(({ x, y }) => `${Math.round(x - left)} ${Math.round(y - top)}`).sort();
}

const LAYOUTS = ['staggered', 'pointy', 'flat'];

test.each(LAYOUTS)(
  'on a %s map a selection keeps its shape, also at the edge, and follows the pointer',
  async (layout) => {
    for (const box of [
      { ...cell(2, 2), columns: 3, rows: 2 },
      { ...cell(1, 1), columns: 2, rows: 3 },
      { ...cell(0, 0), columns: 8, rows: 2 },
      { ...cell(0, 0), columns: 2, rows: 8 },
    ]) {
      const { selector, centres } = await editStaggered(layout, box);
      const shape = shapeOf(centres());
      for (const by of [
        cell(0, 1),
        cell(1, 0),
        cell(-9, 0),
        cell(0, -9),
        cell(1, 1),
        cell(9, 0),
        cell(0, 9),
        cell(-1, -1),
      ]) {
        const before = centres();
        selector.nudge(by);
        expect(shapeOf(centres())).toEqual(shape);
        if (by.column === 1 && by.row === 1) expect(centres()).not.toEqual(before);
      }
      selector.remove();
      expect(centres()).toEqual([]);
    }
    const { selector, centres, centreOf } = await editStaggered(layout, { ...cell(2, 2), columns: 2, rows: 2 });
    for (const [from, to] of [
      [cell(3, 3), cell(4, 4)],
      [cell(4, 4), cell(5, 5)],
    ]) {
      const [before, start, end] = [centres(), centreOf(from), centreOf(to)];
      const drag = selector.press(start);
      drag.move(end, {});
      drag.end();
      const moved = before.map(({ x, y }) => ({ x: x + end.x - start.x, y: y + end.y - start.y }));
      expect(shapeOf([...centres(), start])).toEqual(shapeOf([...moved, start]));
    }
  },
);

test.each(LAYOUTS)('on a %s map a stamp keeps its shape on any line, and a flip mirrors it', async (layout) => {
  for (const box of [
    { ...cell(0, 0), columns: 3, rows: 2 },
    { ...cell(1, 1), columns: 2, rows: 3 },
  ]) {
    const { work, centres } = await editStaggered(layout, box);
    const erase = (area) => paint(work, { layer: 'floor', erases: true }, area);
    erase(dabs([box]));
    const [taken, points] = [takeStamp(new TileDraft(work), box), centres()];
    for (const origin of [cell(3, 3), cell(4, 4)])
      for (const [stamp, side] of [
        [taken, 1],
        [movedStamp(taken, 'flip'), -1],
      ]) {
        erase(rectangle(cell(0, 0), cell(7, 7)));
        paint(work, { layer: 'floor', stamp: { ...stamp, origin } }, boxes([{ ...stamp, ...origin }]));
        expect(shapeOf(centres())).toEqual(shapeOf(points.map(({ x, y }) => ({ x: x * side, y }))));
      }
  }
});
