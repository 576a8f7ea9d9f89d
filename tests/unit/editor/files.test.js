import { number } from 'emberfield/sim';
import { expect, test } from 'vitest';
import { reorder } from '../../../editor/scene/commands.ts';
import {
  ball,
  gameWith,
  newProject,
  openPage,
  parse,
  pathOf,
  sceneText,
  SETTINGS,
  TUNING,
  tuningText,
} from './headless.js';

const CLASSIC = pathOf('classic');
const idsOn = ({ disk }, path = CLASSIC) =>
  parse(disk.get(path))
    .entities.map(({ id }) => id)
    .join('');
const moveTo = (page, id, x) => {
  const { document } = page.session.scene;
  return page.do(() => document.update('move', [document.indexOf(id)], (data) => ({ ...data, x })));
};

test('saving a value touches only its text, whatever the file is like', async () => {
  const text =
    '\uFEFF{\r\n\t"format": "emberfield-tuning",\r\n\t"version": 1,\r\n\t"entities": "mine",\r\n\t"config": {\r\n\t\t// slow\r\n\t\t"ink": "#F80",\r\n\t\t"drag": 1\r\n\t}\r\n}\r\n';
  const project = newProject({ [TUNING]: text });
  const page = await openPage(project);
  for (const [path, value] of [
    ['ink', '#000000'],
    ['drag', 2],
    ['speed', 3],
    ['ink', '#ff8800'],
  ])
    await page.tune(path, value);
  await page.save();
  expect(project.disk.get(TUNING)).toBe(text.replace('"drag": 1', '"drag": 2,\r\n\t\t"speed": 3'));
});

test('a game with no tuning file gets one only once a value is changed', async () => {
  const project = newProject();
  project.disk.delete(TUNING);
  const page = await openPage(project);
  await page.save();
  expect([project.disk.has(TUNING), page.session.notices.current.message]).toEqual([false, 'Nothing has changed.']);
  await page.tune('speed', 900);
  await page.save();
  expect(JSON.parse(project.disk.get(TUNING)).config).toEqual({ speed: 900 });
});

test('a drag is one undo step, and what was undone is forgotten once something else changes', async () => {
  const { session, run, ...page } = await openPage(newProject());
  await page.do(() => [3, 4, 5].forEach((value) => session.tuner.set('speed', value, 'drag')));
  await page.do(() => session.undo());
  expect([run.get('speed'), session.history.nextUndo, session.notices.current.message]).toEqual([
    360,
    undefined,
    'Undid: change speed.',
  ]);
  await page.tune('drag', 9);
  expect(session.history.nextRedo).toBeUndefined();
});

test('a value in the address holds through restarts and is never saved, until the person changes it', async () => {
  const project = newProject();
  const { session, run, ...page } = await openPage(project, { set: ['speed=50', 'drag=3'] });
  await page.tune('drag', 1);
  await page.do(() => session.restart());
  await page.save();
  expect([run.get('speed'), run.get('drag'), parse(project.disk.get(TUNING)).config]).toEqual([50, 1, {}]);
});

test('retuning a value that waits for a restart says so, and leaves the past alone', async () => {
  const { session, run, ...page } = await openPage(newProject());
  await run.step(50);
  await run.seek(10);
  await page.tune('count', 9);
  expect([session.notices.current.message, run.snapshot.tick, session.tuner.isRetuning]).toEqual([
    'count waits for a restart, so the past stays as it was.',
    10,
    false,
  ]);
  await page.do(() => session.restart());
  expect(run.config.acting.count).toBe(9);
});

test('undo brings back a dropped future to the same hash, and a replay is again one that matches', async () => {
  const { session, run, ...page } = await openPage(newProject());
  await run.step(100);
  await page.press();
  await run.step(100);
  const hash = await run.hash();
  await run.seek(20);
  await run.openReplay({ path: 'a.replay.json', text: await run.replay() });
  await run.seek(50);
  await page.press();
  await page.do(() => run.step(5));
  expect(session.notices.current.message).toBe('Your input dropped the future after tick 50. Undo brings it back.');
  await page.do(() => session.undo());
  expect(run.snapshot).toMatchObject({ tick: 50, history: { end: 200 } });
  await run.resume();
  await page.wait(200);
  expect([await run.hash(), run.snapshot.running, run.snapshot.history.verdict]).toEqual([hash, false, 'matches']);
  await page.press();
  await page.wait(3);
  expect(run.snapshot).toMatchObject({ tick: 203, running: true, history: { verdict: undefined } });
});

test("two tabs' changes to different things in one file are both kept, with an order that one of them gave", async () => {
  const project = newProject();
  const [one, two] = [await openPage(project, { edits: true }), await openPage(project, { edits: true })];
  await moveTo(one, 'a', 1);
  await one.tune('speed', 1);
  await moveTo(two, 'b', 2);
  await two.tune('drag', 2);
  await two.do(() => (two.session.scene.select([1]), reorder(two.session.scene, 'back')));
  expect([await one.save(), await two.save()]).toEqual([true, true]);
  expect([parse(project.disk.get(CLASSIC)).entities, parse(project.disk.get(TUNING)).config]).toEqual([
    [ball('b', 2), ball('a', 1)],
    { speed: 1, drag: 2 },
  ]);
});

test("an open tab's drafts are not offered to another", async () => {
  const project = newProject();
  await (await openPage(project)).tune('speed', 900);
  const other = await openPage(project);
  await other.do(() => other.actions.offerDrafts());
  expect(other.asked).toEqual([]);
});

test('edits that do not go with a change on disk stay whole, and saving asks about the whole file', async () => {
  const project = newProject({ [CLASSIC]: sceneText({ prefabs: { big: { kind: 'ball' } }, entities: [ball('a')] }) });
  const { session, ...page } = await openPage(project, { edits: true });
  await page.do(() => session.scene.place('place', { prefab: 'big' }, 'entities', [{ x: 9 }]));
  await page.write(CLASSIC, sceneText({ entities: [ball('z')] }));
  expect([session.problems(), session.scene.document.ids()]).toEqual([
    [expect.stringContaining('does not go with your edits')],
    ['a', 'big-1'],
  ]);
  await page.save('Overwrite');
  expect([idsOn(project), session.problems()]).toEqual(['abig-1', []]);
});

test('a scene that would not load is never saved, also when it is the tuning that would break it', async () => {
  const project = newProject({
    [pathOf('tight')]: sceneText({ capacity: { ball: 'count' }, entities: [ball('a'), ball('b')] }),
  });
  const before = new Map(project.disk);
  const { session, ...page } = await openPage(project, { edits: true });
  await page.tune('count', 1);
  expect([await page.save(), session.notices.current.message]).toEqual([
    false,
    expect.stringMatching(/^Not saved. "tight" would not load: .*it is 1, and the scene places 2/),
  ]);
  await page.do(() => session.undo());
  await page.do(() => session.scene.document.setSetting(['capacity', 'ball'], 1));
  expect([await page.save(), project.disk]).toEqual([false, before]);
});

test.each([
  [
    'a scene with too many entities',
    CLASSIC,
    sceneText({ capacity: { ball: 1 }, entities: [ball('a'), ball('b')] }),
    'the scene places 2',
  ],
  ['a scene that is no JSON', CLASSIC, '{ "format": ', 'classic.scene.json:1:'],
  ['a tuning value out of range', TUNING, tuningText({ speed: -1 }), 'speed must be a number from 0'],
])('%s still opens the editor, which plays the game once the file is mended', async (_, path, text, message) => {
  const project = newProject({ [path]: text });
  const { session, run, ...page } = await openPage(project);
  expect([session.isEditing, session.problems()]).toEqual([true, [expect.stringContaining(message)]]);
  await page.save();
  expect(project.disk.get(path)).toBe(text);
  await page.write(path, newProject().disk.get(path));
  expect([session.isEditing, session.problems(), run.snapshot.isPreview, run.snapshot.kinds.ball.count]).toEqual([
    false,
    [],
    false,
    2,
  ]);
});

test('a scene that does not load can be mended in the editor', async () => {
  const project = newProject({ [CLASSIC]: sceneText({ capacity: { ball: 1 }, entities: [ball('a'), ball('b')] }) });
  const { session, ...page } = await openPage(project, { edits: true });
  await page.do(() => session.scene.document.remove([1]));
  expect([session.problems(), await page.save(), idsOn(project)]).toEqual([[], true, 'a']);
});

test('a new scene comes back after a reload with the tuning, in one question, and is listed once it is saved', async () => {
  const project = newProject();
  const first = await openPage(project, { edits: true });
  await first.do(() => first.actions.createNew());
  await first.do(() => first.session.scene.place('place', { kind: 'ball' }, 'entities', [{ x: 9 }]));
  await first.tune('speed', 900);
  first.close();

  const page = await openPage(project, { edits: true });
  page.answer = () => 'Restore';
  await page.do(() => page.actions.offerDrafts());
  expect(page.asked).toMatchObject([{ text: expect.stringMatching(/the tuning.*"untitled"|"untitled".*the tuning/) }]);
  page.typed = 'meadow';
  await page.save();
  expect([idsOn(project, pathOf('meadow')), parse(project.disk.get(TUNING)).config]).toEqual([
    'ball-1',
    { speed: 900 },
  ]);
  expect(page.run.game.scenes).toEqual(['brawl', 'classic', 'meadow']);
  page.close();

  const last = await openPage(project);
  await last.do(() => last.actions.offerDrafts());
  expect([last.asked, project.stored.size]).toEqual([[], 0]);
});

test('after Save as, a value of the running scene goes to the new file', async () => {
  const project = newProject();
  const page = await openPage(project, { scene: 'brawl' });
  page.typed = 'copy';
  await page.do(() => page.actions.save(true));
  await page.tune('drag', 8);
  await page.save();
  expect(['brawl', 'copy'].map((name) => parse(project.disk.get(pathOf(name))).config.drag)).toEqual([7, 8]);
});

test('Keep moves unsaved values into the scene, as one step', async () => {
  const project = newProject();
  const { session, ...page } = await openPage(project);
  await page.tune('speed', 900);
  await page.do(() => session.tuner.moveInto(session.file, session.project.tuning));
  await page.save();
  expect([TUNING, CLASSIC].map((path) => parse(project.disk.get(path)).config)).toEqual([{}, { speed: 900 }]);
  await page.do(() => session.undo());
  await page.save();
  expect([TUNING, CLASSIC].map((path) => parse(project.disk.get(path)).config ?? {})).toEqual([{ speed: 900 }, {}]);
});

test('new code may drop a setting that has an unsaved value, and says so', async () => {
  const { session, run, ...page } = await openPage(newProject());
  const { drag: _, ...others } = SETTINGS;
  await page.tune('drag', 9);
  await page.tune('speed', 900);
  await page.do(() => session.restart());
  await page.hotReload(gameWith({ ...others, grip: number(2, { min: 0, max: 9, help: 'New.' }) }));
  expect([session.notices.current.message, run.get('speed')]).toEqual([
    'The game no longer takes the unsaved value of drag.',
    900,
  ]);
  expect(await page.do(() => session.restart())).toBe(true);
});

test('neither Undo nor Discard takes back a value that was changed on disk since', async () => {
  const project = newProject();
  const { session, run, ...page } = await openPage(project);
  await page.tune('speed', 900);
  await run.step(100);
  await run.seek(20);
  await page.tune('speed', 500);
  await page.save();
  await page.write(TUNING, tuningText({ speed: 200 }));
  await page.do(() => session.tuner.discardRetune());
  await page.do(() => session.undo());
  expect([run.get('speed'), session.values.valueAt('speed'), session.isUnsaved]).toEqual([200, 200, false]);
});

test('new code that no longer takes a saved value says so, and leaves no undo step that would fail', async () => {
  const { session, ...page } = await openPage(newProject());
  await page.tune('speed', 900);
  await page.save();
  await page.tune('speed', 800);
  await page.hotReload(gameWith({ ...SETTINGS, speed: number(1, { min: 0, max: 500, help: 'Less.' }) }));
  expect([session.problems(), session.history.nextUndo]).toEqual([
    [expect.stringContaining('from 0 to 500')],
    undefined,
  ]);
});

test('a file of a newer version is not offered for overwriting', async () => {
  const { session, ...page } = await openPage(newProject());
  await page.tune('speed', 900);
  await page.write(TUNING, tuningText({}).replace('1', '2'));
  expect([await page.save(), page.asked, session.notices.current.message]).toEqual([
    false,
    [],
    expect.stringContaining('newer Emberfield'),
  ]);
});

test('the draft of a scene whose file is gone comes back on a page that asks for that scene', async () => {
  const project = newProject();
  const first = await openPage(project, { edits: true });
  await moveTo(first, 'a', 7);
  first.close();
  project.disk.delete(CLASSIC);
  const page = await openPage(project);
  expect(page.session.notices.current.message).toMatch(/^unknown scene "classic"/);
  page.answer = () => 'Restore';
  await page.do(() => page.actions.offerDrafts());
  await page.save();
  expect(parse(project.disk.get(CLASSIC)).entities).toEqual([ball('a', 7), ball('b', 50)]);
});

test("data that can't be kept stops the game as any fault does, and it can be rewound and reloaded", async () => {
  const spoil = ({ variables, tick }) => variables.jobs.push(tick === 20 ? () => {} : tick);
  const game = { ...gameWith(SETTINGS, [spoil]), variables: { jobs: [] } };
  const page = await openPage(newProject(), { game });
  await page.do(() => page.run.resume());
  await page.wait(70);
  expect(page.run.snapshot.fault.message).toMatch(/^variables\.jobs\[20\] is a function/);
  await page.do(() => page.run.seek(18));
  expect([page.run.snapshot.tick, page.run.snapshot.fault]).toEqual([18, undefined]);
  await page.do(() => page.run.step(60).catch(() => {}));
  await page.hotReload({ ...gameWith(), variables: { jobs: [] } });
  await page.do(() => page.run.step(60));
  expect(page.run.snapshot.fault).toBeUndefined();
});

test('a save holds the tick at which it was asked for, though the game plays on while it is written', async () => {
  const entities = Array.from({ length: 3000 }, (_, index) => ball(`ball-${index}`, index));
  const page = await openPage(newProject({ [CLASSIC]: sceneText({ entities }) }), { clockStep: 5 });
  await page.run.save(); // which loads the code
  await page.do(() => page.run.step(5));
  const [hash, order] = [await page.run.hash(), []];
  const saving = page.run.save().finally(() => order.push('saved'));
  await page.settled();
  await page.run.step(1).then(() => order.push('stepped'));
  const text = await saving;
  await page.do(() => page.run.openRecording({ path: 'a.save.json', text }));
  expect([order, await page.run.hash()]).toEqual([['stepped', 'saved'], hash]);
});
