import { definePhysics, dynamics, joint } from 'emberfield/physics';
import { defineFeature, defineGame, defineKind } from 'emberfield/sim';
import { loadGame } from 'emberfield/testing';
import { expect, test } from 'vitest';
import { reshapePolygon } from '../../../editor/scene/bodies.ts';
import { flagItems } from '../../../editor/scene/item-flags.ts';
import { settle } from '../../../editor/session/settle.ts';
import { inspect } from '../../../engine/runner/inspect.ts';
import { Runner } from '../../../engine/runner/runner.ts';
import { rectangle } from '../physics/yard.js';
import { filesOn, GAME, newProject, openPage, pathOf, sceneText, SETTINGS } from './headless.js';

const fields = { ...dynamics };
const Crate = defineKind('crate', { size: 20, body: { shape: 'box', height: 1 }, fields });
const Wedge = defineKind('wedge', { size: 40, fields });
const Mill = defineKind('mill', { size: 20, body: { shape: 'box', height: 1 }, fields });
const [Spring, Motor, Rail] = ['spring', 'motor', 'rail'].map((name) =>
  defineKind(name, { size: 4, fields: { ...joint } }),
);
const physics = definePhysics({
  bodies: [
    { kind: Crate, damping: 2 },
    { kind: Wedge, shape: { shape: 'polygon', points: rectangle(-0.5, -0.5, 0.5, 0.5) } },
    { kind: Mill, type: 'kinematic' },
  ],
  joints: [
    { kind: Spring, type: 'distance', frequency: 1 },
    { kind: Motor, type: 'hinge', motorSpeed: 3, motorForce: 1e8 },
    { kind: Rail, type: 'slider', upper: 30 },
  ],
});
const parts = { name: 'yard', config: SETTINGS, kinds: [Crate, Wedge, Mill, Spring, Motor, Rail], features: [physics] };
const game = defineGame({ ...parts, assets: GAME.assets, systems: [physics.step] });
await loadGame(defineGame({ ...parts, systems: [] }));

const solids = [{ id: 'floor', polygon: rectangle(0, 500, 1000, 600) }];
const at = (id, kind, x, y, more) => ({ id, kind, x, y, ...more });

async function open(entities, more, edits = true) {
  const project = newProject({
    [pathOf('classic')]: sceneText({ solids, entities, ...more }),
    [pathOf('brawl')]: sceneText({}),
  });
  const page = await openPage(project, { game, edits });
  const { document } = page.session.scene;
  const played = (kind, ticks) => {
    const runner = Runner.start(game, page.session.project.edited(), { scene: 'classic', seed: 1 });
    for (let tick = 0; tick < ticks; tick++) runner.tick();
    return runner.entities(kind);
  };
  const data = (id) => document.items[document.indexOf(id)].data;
  return { page, document, data, played, settle: () => page.do(() => settle(page.session)) };
}

test('Settle is one step that leaves things where they stay when the scene is played, and a second changes nothing', async () => {
  const down = Math.PI / 2;
  const { page, document, data, played, settle } = await open(
    [
      ...[400, 300].map((y, row) => at(`stack ${row}`, 'crate', 100, y)),
      ...[at('hung', 'crate', 300, 200), at('coil', 'spring', 300, 150, { size: 100, angle: down })],
      ...[at('lift', 'crate', 400, 200), at('rail', 'rail', 400, 200, { angle: down })],
      ...[at('driven', 'crate', 500, 200), at('motor', 'motor', 500, 200), at('mill', 'mill', 600, 200, { spin: 2 })],
      at('astray', 'crate', 1100, 100),
    ],
    { spawners: [{ id: 'rain', kind: 'crate', count: 1, area: { x: 100, y: 490, width: 0, height: 0 } }] },
  );
  const before = document.text();
  await settle();
  const sag = 1000 / (2 * Math.PI) ** 2;
  const heights = ['stack 0', 'stack 1', 'hung', 'lift', 'driven', 'astray'].map((id) => data(id).y);
  expect(heights).toEqual(
    [490, 470, 200 + sag, 230, 200, 100].map((y) => expect.toSatisfy((own) => Math.abs(own - y) < 1)),
  );
  expect([data('coil').body, data('mill'), Math.abs(data('driven').angle ?? 0) < 0.01]).toEqual([
    'hung',
    at('mill', 'mill', 600, 200, { spin: 2 }),
    true,
  ]);
  expect([...page.session.scene.selection]).toEqual([document.indexOf('astray')]);
  expect(
    played('crate', 200)
      .slice(2, 4)
      .map(({ y }) => y),
  ).toEqual([200 + sag, 230].map((y) => expect.closeTo(y, 0)));
  await settle();
  expect(data('hung').y).toBeCloseTo(200 + sag, 0);
  await page.do(() => page.session.history.undo());
  await page.do(() => page.session.history.undo());
  expect(document.text()).toBe(before);

  flagItems(document, [document.indexOf('stack 1')], 'locked', true);
  await expect(settle()).rejects.toThrow('stack 1 would move, and is locked');
  expect(data('stack 0').y).toBe(400);
});

test("a reshaped polygon is the scene's own, and one that is not convex is refused", async () => {
  const { page, data, played } = await open([at('it', 'wedge', 100, 400)]);
  const reshape = (points) => page.do(() => reshapePolygon(page.session.scene, data('it'), 0, points));
  expect(played('wedge', 90)[0].y).toBeCloseTo(480, 0);
  await reshape(rectangle(-0.5, -0.5, 0.5, 0.25));
  expect(played('wedge', 90)[0].y).toBeCloseTo(490, 0);
  await expect(reshape([...rectangle(-0.5, -0.5, 0.5, 0.5), [0.2, 0]])).rejects.toThrow('concave at [0.2, 0]');
  const bodies = { wedge: { polygons: [rectangle(0, 0, 1, 0)] } };
  const scenes = new Map([['classic', { path: 'it', text: sceneText({ bodies }) }]]);
  expect(() => Runner.start(game, { ...page.session.project.edited(), scenes }, { seed: 1 })).toThrow(
    'kind "wedge": its shape: its points lie on one line',
  );
});

test('a drag in the running game holds a body by a point, stops at the ground, ends by itself, and is in the log', async () => {
  const { page } = await open([at('it', 'crate', 100, 490)], {}, false);
  const crate = async () => await page.run.call('fieldsOf', handle);
  const [{ id: handle }] = await page.run.entities('crate');
  async function hold(x, y, times) {
    for (let time = 0; time < times; time++) {
      await page.do(() => page.live.drag(handle, { x, y, across: 9, down: -9 }, 'gesture'));
      await page.do(() => page.run.step(20));
    }
    return crate();
  }
  const hung = await hold(300, 200, 8);
  expect([hung.x, hung.y - 200 - Math.hypot(9, 9), Math.sin(hung.angle) * 10]).toEqual([
    ...[300, 0.5, -10 * Math.SQRT1_2].map((value) => expect.toSatisfy((own) => Math.abs(own - value) < 1.5)),
  ]);
  expect((await hold(300, 580, 3)).y).toBeLessThan(492);
  await hold(300, 200, 3);
  await page.do(() => page.run.step(150));
  const fallen = await crate();
  expect(fallen.y).toBeCloseTo(490, 0);
  for (const tick of [0, page.run.snapshot.tick]) await page.do(() => page.run.seek(tick));
  expect(await crate()).toEqual(fallen);
});

test('an overlay that fails says so, and the snapshot goes out', () => {
  const broken = defineFeature('broken', {
    create: () => 0,
    save: () => 0,
    restore: () => 0,
    overlays: { lines: () => [].at(0).x },
  });
  const scenes = new Map([['classic', { path: 'it', text: sceneText({}) }]]);
  const { simulation } = Runner.start(
    defineGame({ name: 'it', assets: GAME.assets, features: [broken], systems: [] }),
    { ...filesOn(new Map()), scenes },
    { seed: 1 },
  );
  const { fault } = inspect(simulation, { watch: 0, overlays: ['lines'] }, { x: 0, y: 0, width: 9, height: 9 });
  expect(fault).toMatch(/^The overlay "lines" failed: Cannot read/);
});
