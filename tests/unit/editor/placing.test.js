import { expect, test } from 'vitest';
import { copy, duplicate, paste, remove, reorder } from '../../../editor/scene/commands.ts';
import { flagItems } from '../../../editor/scene/item-flags.ts';
import { makePrefab } from '../../../editor/scene/prefabs.ts';
import { dabs, flood } from '../../../editor/scene/tile-areas.ts';
import { paint } from '../../../editor/scene/tile-edits.ts';
import { transformSelection } from '../../../editor/scene/transforms.ts';
import { fieldRows, inPlainTerms } from '../../../editor/panels/entity-fields.ts';
import { Runner } from '../../../engine/runner/runner.ts';
import { ball, GAME, newProject, openPage, pathOf, sceneText } from './headless.js';

async function edit(scene, more) {
  const page = await openPage(newProject({ [pathOf('classic')]: sceneText(scene), ...more }), { edits: true });
  const { scene: work } = page.session;
  const data = () => work.document.inOrder().flatMap((itemIndex) => work.document.items[itemIndex]?.data ?? []);
  return { page, work, data, selectAll: () => work.select(work.document.items.keys()) };
}

const row = (count) => Array.from({ length: count }, (_, index) => ({ x: index * 50, y: 100 }));

/** The frame and the width of each entity of a kind: as the viewport shows them, and as each of some seeds plays them. */
function looks({ session }, kind) {
  const { document, mirror } = session.scene;
  const shown = document
    .inOrder()
    .map((itemIndex) => mirror.figureOf(itemIndex))
    .map(({ frame, width }) => [frame, width]);
  const played = [1, 2, 3].map((seed) => {
    const runner = Runner.start(GAME, session.project.edited(), { scene: 'classic', seed });
    const { sprite } = runner.simulation.world.entities.named(kind).storage.columns;
    return runner.entities(kind).map(({ size }, index) => [sprite[index], size]);
  });
  return { shown, played };
}

test.each([
  ['tree', 'sprite'],
  ['beast', 'breed'],
])('each %s that is placed plays as it is shown, by its %s alone, and one undo takes all away', async (kind, field) => {
  const { page, work, data } = await edit({});
  await page.do(() => work.place('scatter', { kind }, 'entities', row(12)));
  const { shown, played } = looks(page, kind);
  expect([played, new Set(shown.map(String)).size > 1]).toEqual([[shown, shown, shown], true]);
  expect(Object.keys(data()[0])).toEqual(['id', 'kind', 'x', 'y', field]);
  await page.do(() => page.session.undo());
  expect(data()).toEqual([]);
  await page.do(() => page.session.redo());
  expect(looks(page, kind).shown).toEqual(shown);
});

test('Duplicate and Make prefab keep the look that chance gave', async () => {
  const { page, work, selectAll } = await edit({
    entities: row(8).map((place, id) => ({ id: `t${id}`, kind: 'tree', ...place })),
  });
  const { shown } = looks(page, 'tree');
  expect(work.mirror.effectsOf(0).chance).toEqual(['sprite']);
  await page.do(() => (selectAll(), duplicate(work)));
  await page.do(() =>
    makePrefab(work.document, [0, 1, 2, 3, 4, 5, 6, 7], 'wood', [], (itemIndex) => work.pinsOf(itemIndex)),
  );
  expect(looks(page, 'tree').played).toEqual(Array(3).fill([...shown, ...shown]));
});

test('a value that a hook overwrites is told from one that it leaves to chance', async () => {
  const { work } = await edit({ entities: [{ id: 'a', kind: 'beast', breed: 2, radius: 99, x: 0.1 }] });
  expect(work.mirror.effectsOf(0)).toEqual({ chance: ['pace'], pins: {}, overwritten: { radius: 20 } });
});

test("the palette offers other scenes' prefabs, and placing one brings it along", async () => {
  const prefabs = { oak: { kind: 'tree', sprite: 'oak' }, tall: { prefab: 'oak', size: 90 } };
  const { page, work } = await edit({}, { [pathOf('wood')]: sceneText({ prefabs }) });
  await page.do(() => work.place('place', work.stamps().at(-1), 'entities', row(1)));
  expect(work.document.settings.prefabs).toEqual({ tall: { kind: 'tree', sprite: 'oak', size: 90 } });
  await page.do(() => page.session.undo());
  expect(work.document.isChanged).toBe(false);
});

test('attachment survives cut and paste, and a copy follows the copy of its parent', async () => {
  const { work, data, selectAll } = await edit({ entities: [ball('hero'), ball('lamp', 5, { attachTo: 'hero' })] });
  const parents = () => data().map(({ id, attachTo = '' }) => `${id}>${attachTo}`);
  selectAll();
  const text = copy(work);
  remove(work);
  paste(work, text);
  duplicate(work);
  work.select([work.document.indexOf('lamp')]);
  duplicate(work);
  paste(work, copy(work), { x: 9, y: 9 });
  expect(parents()).toEqual(['hero>', 'lamp>hero', 'hero-1>', 'lamp-1>hero-1', 'lamp-2>hero', 'lamp-3>hero']);
  expect(data().at(-1)).toEqual({ id: 'lamp-3', kind: 'ball', x: 9, y: 9, attachTo: 'hero' });
});

test('a move changes only what it moves, and an amount that named a path still does', async () => {
  const area = { x: 0, y: 'drag', width: 'speed', height: { path: 'speed', times: 2 } };
  const entities = [ball('a', 'speed', { y: 0.12345, size: 'count' }), { id: 'b', kind: 'ball' }];
  const spawners = [
    { id: 's', kind: 'ball', area },
    { id: 'all', kind: 'ball' },
  ];
  const { work, data, selectAll } = await edit({ entities, spawners });
  selectAll();
  transformSelection(work, 'nudge', { by: { x: 1, y: 0 } });
  expect(data()).toEqual([
    { ...entities[0], x: { path: 'speed', plus: 1 } },
    { ...entities[1], x: 1 },
    { ...spawners[0], area: { ...area, x: 1 } },
    spawners[1],
  ]);
  work.select([0]);
  transformSelection(work, 'resize', { by: { x: -1, y: 0 }, pivot: { x: 361, y: 0.12345 }, scale: 2 });
  expect(data()[0]).toEqual({ ...entities[0], size: { path: 'count', times: 2 } });
});

test('Delete and order leave what is locked, and an item takes its comments along', async () => {
  const text =
    '{ "format": "emberfield-scene", "version": 1, "entities": [\n  // first\n  { "id": "a", "kind": "ball" }, // one\n  { "id": "b", "kind": "ball" },\n  { "id": "c", "kind": "ball" }\n] }';
  const { page, work, data, selectAll } = await edit({}, { [pathOf('classic')]: text });
  work.select([0]);
  await page.do(() => reorder(work, 'front'));
  expect(work.document.text()).toMatch(
    /"c", "kind": "ball" },\n {2}\/\/ first\n {2}{ "id": "a", "kind": "ball" } \/\/ one\n]/,
  );
  work.place('place', { kind: 'ball' }, 'entities', row(1));
  flagItems(work.document, [1], 'locked', true);
  selectAll();
  reorder(work, 'back');
  expect(data().map(({ id }) => id)).toEqual(['c', 'a', 'ball-1', 'b']);
  expect([remove(work), data().map(({ id }) => id)]).toEqual(['1 is locked, and stays.', ['b']]);
});

test('the eraser takes the topmost tiles, and a stroke along a wall leaves the floor beside it', async () => {
  const { work } = await edit({ world: { width: 96, height: 32 } });
  const cells = (...columns) => columns.map((column) => ({ column, row: 0 }));
  const counts = () => work.document.scene.tiles.layers.map((layer) => layer.cells.filter(Boolean).length);
  paint(work, { layer: 'floor', tile: 'grass' }, flood(...cells(0)));
  paint(work, { layer: 'walls', tile: 'wall' }, dabs(cells(1)));
  paint(work, { layer: 'floor', erases: true }, dabs(cells(0, 1)));
  expect(counts()).toEqual([3, 0]);
  paint(work, { layer: 'floor', erases: true }, dabs(cells(1)));
  expect(counts()).toEqual([2, 0]);
});

test('the inspector refuses what makes no sense for a field', async () => {
  const { work } = await edit({ entities: [ball('a'), ball('b', 0, { attachTo: 'a' })] });
  const parse = (key, text) => () =>
    fieldRows(work, ['ball'], true)
      .find((each) => each.key === key)
      .widget.parse(text);
  for (const text of ['-5', '1e30']) expect(parse('size', text)).toThrow('from 0 to 1000000');
  expect(parse('size', 'ink')).toThrow('ink is a colour');
  expect(parse('alpha', 'speed')).toThrow('from 0 to 1, and speed is 360');
  expect(parse('tint', 'speed')).toThrow('speed is no colour');
  expect([parse('size', 'speed')(), parse('tint', 'ink')()]).toEqual(['speed', 'ink']);
  for (const id of ['a', 'b']) expect(() => work.document.checkParent(0, id)).toThrow("can't follow itself");
});

test('Keep remembers what was changed of each entity, whichever was picked since', async () => {
  const page = await openPage(newProject());
  const [a, b] = (await page.run.entities('ball')).map(({ id }) => id);
  await page.live.change(a, { size: 33.3 });
  await page.watch(b);
  await page.live.change(b, { size: 44 });
  await page.run.step(3);
  await page.live.keep(await page.watch(a));
  expect(page.session.scene.document.items.map(({ data }) => data)).toEqual([
    ball('a', 0, { size: 33.3 }),
    ball('b', 50),
  ]);
});

test('Keep adds what the game spawned once, with its breed, and says what the game would overwrite', async () => {
  const { session, run, live, ...page } = await openPage(newProject());
  run.queue({ type: 'command', name: 'summon' });
  await run.step();
  const [{ id, breed }] = await run.entities('beast');
  const kept = () => session.scene.document.items.slice(2).map(({ data }) => data);
  await live.keep(await page.watch(id));
  await live.change(id, { radius: 99, x: 70 });
  await page.watch(0);
  await live.keep(await page.watch(id));
  expect(kept()).toEqual([{ id: 'beast-1', kind: 'beast', breed, x: 70, y: 60 }]);
  expect(session.notices.current.message).toMatch(
    /^Not kept: radius, which the game sets itself for each new beast. Kept/,
  );
});

test('Keep takes the edit on screen while rewound, and one from before a hot reload', async () => {
  const { session, run, live, ...page } = await openPage(newProject());
  const [{ id }] = await run.entities('ball');
  const keep = async () => (await live.keep(await page.watch(id)), session.scene.document.items[0].data.size);
  await run.step(10);
  await live.change(id, { size: 30 });
  await run.step(50);
  await run.seek(30);
  await live.change(id, { size: 50 });
  expect(await keep()).toBe(50);
  await run.seek(20);
  expect(await keep()).toBe(30);
  await run.seek(60);
  await page.hotReload();
  await page.hotReload();
  expect(await keep()).toBe(50);
});

test('Keep knows an entity again after a hot reload, and not one that has its handle in another future', async () => {
  const { session, run, live, ...page } = await openPage(newProject());
  async function summon() {
    run.queue({ type: 'command', name: 'summon' });
    await run.step(5);
    return (await run.entities('beast'))[0].id;
  }
  const keep = async (id) => (await live.keep(await page.watch(id)), session.scene.document.size);
  const first = await summon();
  await keep(first);
  await run.seek(0);
  expect([await summon(), await keep(first)]).toEqual([first, 4]);
  await page.hotReload();
  expect(await keep(first)).toBe(4);
});

test('a parent is cut and pasted with its followers, and each copy has its own', async () => {
  const entities = [ball('hero'), ball('lamp', 5, { attachTo: 'hero' })];
  const { work, data } = await edit({ entities });
  work.select([0]);
  const text = copy(work);
  remove(work);
  expect(data()).toEqual([]);
  paste(work, text);
  paste(work, text);
  expect(data()).toEqual([...entities, ball('hero-1'), ball('lamp-1', 5, { attachTo: 'hero-1' })]);
});

test('the palette leaves out internal kinds, and keeps its order when a prefab is borrowed', async () => {
  const { page, work } = await edit(
    { prefabs: { zed: { kind: 'ball' } } },
    { [pathOf('brawl')]: sceneText({ prefabs: { big: { kind: 'ball' }, ant: { kind: 'ball' } } }) },
  );
  const names = () => work.stamps().map(({ kind, prefab }) => kind ?? prefab);
  const expected = ['ball', 'tree', 'beast', 'cloud', 'lamp', 'door', 'ant', 'big', 'zed'];
  expect(names()).toEqual(expected);
  await page.do(() => work.place('place', work.stamps().at(-2), 'entities', row(1)));
  expect(names()).toEqual(expected);
});

test('an angle is shown in degrees and a named number by its name, while the file keeps radians and numbers', () => {
  let value = Math.PI / 2;
  const binding = { read: () => value, write: (next) => (value = next) };
  const angle = inPlainTerms({ key: 'angle', field: {} }, binding);
  expect(angle.read()).toBe(90);
  angle.write(-45);
  expect([value, angle.read()]).toEqual([expect.closeTo(-Math.PI / 4, 4), -45]);
  const team = inPlainTerms({ key: 'team', field: { notes: { names: ['blue', 'red'] } } }, binding);
  team.write('red');
  expect([value, team.read()]).toEqual([1, 'red']);
});
