// A game of several scenes in the editor: their names, the links between them, and the values that each has of its own.
import { expect, test } from 'vitest';
import { defineGame, defineKind, onSpawn } from 'emberfield/sim';
import { ball, GAME, newProject, openPage, parse, pathOf, sceneText, TUNING } from './headless.js';

const door = (to) => ({ id: 'door', kind: 'door', width: 9, height: 9, to });
const linked = () =>
  newProject({
    [pathOf('classic')]: sceneText({ entities: [ball('a'), door('brawl')] }),
    [pathOf('third')]: sceneText({ prefabs: { exit: { kind: 'door', to: 'brawl' } } }),
  });
const scenesOn = ({ disk }) => [...disk.keys()].filter((path) => path !== TUNING).sort();
const linksOn = ({ disk }) => [
  parse(disk.get(pathOf('classic'))).entities[1].to,
  parse(disk.get(pathOf('third'))).prefabs.exit.to,
];

function rename(page, name) {
  page.typed = name;
  return page.do(() => page.actions.rename());
}

test('a renamed scene takes its links along, also in scenes that are not open, and Undo after Save takes all back', async () => {
  const project = linked();
  const before = new Map(project.disk);
  const page = await openPage(project, { scene: 'brawl', edits: true });
  await rename(page, 'finale');
  expect(project.disk).toEqual(before);
  await page.save();
  expect([scenesOn(project), linksOn(project)]).toEqual([
    ['classic', 'finale', 'third'].map(pathOf),
    ['finale', 'finale'],
  ]);
  expect(project.disk.get(pathOf('finale'))).toBe(before.get(pathOf('brawl')));
  await page.do(() => page.session.undo());
  await page.save();
  expect(project.disk).toEqual(before);
  await expect(rename(page, 'Third')).rejects.toThrow('is taken');
});

test('a deleted scene empties its links, and comes back with Undo also after its file went', async () => {
  const project = linked();
  const before = new Map(project.disk);
  const page = await openPage(project, { scene: 'brawl', edits: true });
  await page.do(() => page.actions.remove());
  await page.save();
  expect([scenesOn(project), linksOn(project)]).toEqual([['classic', 'third'].map(pathOf), ['', '']]);
  await page.do(() => page.session.undo());
  await page.save();
  expect(project.disk).toEqual(before);
});

test('a rename that was not saved comes back after a reload', async () => {
  const project = linked();
  const first = await openPage(project, { scene: 'brawl', edits: true });
  await rename(first, 'finale');
  first.close();
  const page = await openPage(project, { edits: true });
  page.answer = () => 'Restore';
  await page.do(() => page.actions.offerDrafts());
  await page.save();
  expect([scenesOn(project), linksOn(project)]).toEqual([
    ['classic', 'finale', 'third'].map(pathOf),
    ['finale', 'finale'],
  ]);
});

test('a level whose target was renamed on disk is shown whole, says so, and can be mended', async () => {
  const project = linked();
  project.disk.set(pathOf('finale'), project.disk.get(pathOf('brawl'))).delete(pathOf('brawl'));
  const page = await openPage(project, { edits: true });
  const { document, mirror } = page.session.scene;
  expect([document.size, mirror.figureOf(0).width]).toEqual([2, 10]);
  expect(page.session.problems()).toEqual([
    expect.stringMatching(/^door leads to the scene "brawl", which the game lacks/),
  ]);
  await page.do(() => document.update('link', [1], (data) => ({ ...data, to: 'finale' })));
  await page.session.settled();
  expect([page.session.problems(), await page.do(() => page.session.restart())]).toEqual([[], true]);
});

test('a scene that does not parse takes no edits until its file is mended', async () => {
  const project = newProject({ [pathOf('classic')]: '{ "format": ' });
  const page = await openPage(project, { edits: true });
  const place = () => page.do(() => page.session.scene.place('place', { kind: 'ball' }, 'entities', [{ x: 1, y: 2 }]));
  await expect(place()).rejects.toThrow("can't be edited here until its file is mended");
  await page.write(pathOf('classic'), sceneText({ entities: [ball('a')] }));
  await place();
  expect(page.session.scene.document.size).toBe(2);
});

test('a scene that was just saved can be entered, and a change on disk to the next level reaches the running game', async () => {
  const page = await openPage(newProject(), { edits: true });
  await page.do(() => page.actions.createNew());
  page.typed = 'fresh';
  await page.save();
  await page.do(() => page.actions.open('classic'));
  await page.do(() => page.session.setEditing(false, true));
  await page.write(pathOf('fresh'), sceneText({ entities: [ball('a'), ball('b'), ball('c')] }));
  await page.enter('fresh');
  expect(await page.run.entities('ball')).toHaveLength(3);
});

test("a value tuned in one level leaves another's own, in the run, its replay and its saved game", async () => {
  const page = await openPage(newProject());
  const { run } = page;
  await page.tune('drag', 3);
  const saved = { path: 'a.save.json', text: await run.save() };
  await page.enter('brawl');
  expect(run.get('drag')).toBe(7);
  await page.tune('drag', 9);
  await page.enter('classic');
  expect(run.get('drag')).toBe(3);
  await page.enter('brawl');

  const [hash, { tick }] = [await run.hash(), run.snapshot];
  await page.do(async () => page.actions.openUpload({ path: 'a.replay.json', text: await run.replay() }));
  await page.do(() => run.seek(tick));
  expect([await run.hash(), run.get('drag')]).toEqual([hash, 9]);
  await page.do(() => page.actions.openUpload(saved));
  expect(run.get('drag')).toBe(3);
  await page.enter('brawl');
  expect(run.get('drag')).toBe(7);
});

test('Revert brings a deleted entity back to its place, and leaves nothing unsaved', async () => {
  const page = await openPage(newProject(), { edits: true });
  const { file } = page.session;
  await page.do(() => file.document.remove([0]));
  await page.do(() => file.revert());
  expect([file.document.ids(), page.session.isUnsaved]).toEqual([['a', 'b'], false]);
});

test('saving a capacity that is too small for what hooks spawn asks first', async () => {
  const [Ball, Guard] = [defineKind('ball', {}), defineKind('guard', {})];
  function muster({ world }) {
    for (let left = 400; left > 0; left--) world.pool(Guard).spawn(0, 0);
  }
  const game = defineGame({
    ...{ name: 'yard', view: GAME.view, kinds: [Ball, Guard] },
    ...{ hooks: [onSpawn(Ball, muster)], states: { play: {} } },
  });
  const project = newProject({ [pathOf('brawl')]: sceneText({}) });
  const page = await openPage(project, { edits: true, game });
  await page.do(() => page.session.scene.document.setSetting(['capacity', 'guard'], 300));
  expect(await page.save('Cancel')).toBe(false);
  expect(page.asked[0].text).toContain('The capacity of guard has room for only 300 of 800.');
  expect(parse(project.disk.get(pathOf('classic'))).capacity).toBeUndefined();
});

test('a scene that was edited and saved earlier goes with its file, and another that breaks is told of', async () => {
  const project = linked();
  const page = await openPage(project, { scene: 'brawl', edits: true });
  await page.do(() => page.session.scene.document.remove([0]));
  await page.save();
  await page.do(() => page.actions.open('classic'));
  await page.write(pathOf('brawl'), undefined);
  expect([page.session.isUnsaved, page.session.problems()]).toEqual([false, [expect.stringMatching(/^door leads to/)]]);
  await page.write(pathOf('third'), '{ "format": ');
  expect(page.session.notices.current.message).toMatch(/^scenes\/third\.scene\.json:1:/);
});

test('saving asks before it takes away the scene that the game starts with', async () => {
  const project = linked();
  const page = await openPage(project, { edits: true });
  await rename(page, 'start');
  expect([await page.save('Cancel'), project.disk.has(pathOf('classic'))]).toEqual([false, true]);
  expect(page.asked[0].text).toContain('The game starts with "classic"');
});
