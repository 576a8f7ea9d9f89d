import { defineKind, f64, i16, number, onDestroy, onSpawn, u8 } from 'emberfield/sim';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sandbox, spritesOf } from './sandbox.js';

const fields = { label: f64, small: u8, medium: i16 };
const Plain = defineKind('plain', { capacity: 24, fields });
const Solid = defineKind('solid', { capacity: 24, fields, body: { shape: 'circle' } });

const operation = fc.oneof(
  { weight: 5, arbitrary: fc.constant(['spawn']) },
  { weight: 4, arbitrary: fc.tuple(fc.constant('destroy'), fc.nat()) },
  { weight: 2, arbitrary: fc.constant(['tick']) },
  fc.constant(['restore']),
);

test.each([Plain, Solid])('a pool of $name behaves like a simple list, and is drawn in its order', async (kind) => {
  const run = async (operations) => {
    const game = await sandbox({ kinds: [Plain, Solid] });
    let model = [];
    const made = [];
    let refused = 0;
    for (const [name, pick] of [...operations, ['tick']]) {
      const pool = game.pool(kind);
      if (name === 'spawn') {
        const label = made.length;
        const entity = pool.add({ x: 100, y: 100, tint: label, label, small: label % 200, medium: -label });
        expect(entity === undefined).toBe(model.filter(({ alive }) => alive).length === 24);
        if (!entity) refused++;
        else made.push((model[model.length] = { handle: entity.handle, label, alive: true }));
      } else if (name === 'destroy' && model.length > 0) {
        const victim = model[pick % model.length];
        pool.destroy(pool.rowOf(victim.handle));
        victim.alive = false;
      } else if (name !== 'destroy') {
        game.step();
        if (name === 'restore') game.restore(game.checkpoint());
        model = model.filter(({ alive }) => alive);
        const labels = model.map(({ label }) => label);
        expect(spritesOf(game.snapshot()).map(({ tint }) => tint)).toEqual(labels);
        if (kind === Plain) expect([...game.pool(kind)].map(({ label }) => label)).toEqual(labels);
      }
      const now = game.pool(kind);
      expect([now.count, now.refused]).toEqual([model.length, refused]);
      const found = made
        .map(({ handle }) => now.get(handle))
        .map((entity) => entity && [entity.label, entity.small, entity.medium]);
      expect(found).toEqual(made.map(({ alive, label }) => (alive ? [label, label % 200, 0 - label] : undefined)));
    }
    expect(new Set(made.map(({ handle }) => handle)).size).toBe(made.length);
  };
  await fc.assert(fc.asyncProperty(fc.array(operation, { maxLength: 400, size: 'max' }), run), {
    seed: 2,
    numRuns: 40,
  });
});

test('a handle of one kind names nothing in another, and handle 0 names nothing at all', async () => {
  const game = await sandbox({ kinds: [Plain, Solid] });
  const { handle } = game.pool(Plain).add({});
  game.pool(Solid).add({});
  expect([game.pool(Solid).rowOf(handle), game.pool(Plain).rowOf(0), game.pool(Plain).rowOf(handle)]).toEqual([
    -1, -1, 0,
  ]);
});

test('a slot reused for longer than 32 bits would allow still gives new handles', async () => {
  const game = await sandbox({ kinds: [Plain] });
  const handles = new Set();
  for (let tick = 0; tick < 2000; tick++) {
    const entity = game.pool(Plain).add({});
    handles.add(entity.handle);
    entity.destroy();
    game.step();
  }
  expect(handles.size).toBe(2000);
  expect(Math.max(...handles)).toBeGreaterThan(2 ** 38);
});

test('a new row starts from the defaults, whatever was there before, and they follow the config', async () => {
  const Seed = defineKind('seed', { size: 'size', fields, defaults: { small: 7, tint: '#102030' } });
  const game = await sandbox({ kinds: [Seed], config: { size: number(5, { min: 0, max: 50, help: '' }) } });
  game.pool(Seed).add({ label: 9, small: 1, vx: 3 }).destroy();
  game.step().set('size', 8).pool(Seed).spawn(1, 2);
  expect(game.entities('seed')).toMatchObject([
    { x: 1, y: 2, vx: 0, size: 8, label: 0, small: 7, tint: 0x102030, alpha: 1 },
  ]);
});

test('hooks run once for each entity, and a destroy hook can destroy and spawn more', async () => {
  const heard = [];
  const hooks = [
    onSpawn(Plain, ({ world }, row) => heard.push(`spawn ${world.pool(Plain).at(row).label}`)),
    onDestroy(Plain, ({ world }, row) => heard.push(`destroy ${world.pool(Plain).at(row).label}`)),
    onDestroy(Solid, ({ world }) => {
      world.pool(Plain).destroy(0);
      world.pool(Plain).add({ label: 2 });
    }),
  ];
  const game = await sandbox(
    { kinds: [Plain, Solid], hooks },
    { scene: { entities: [{ id: 'a', kind: 'plain', label: 1 }] } },
  );
  const solid = game.pool(Solid).add({});
  solid.destroy();
  solid.destroy();
  game.step(2);
  expect(heard).toEqual(['spawn 1', 'spawn 2', 'destroy 1']);
  expect(game.entities('plain')).toMatchObject([{ label: 2 }]);
});

test('a field may not take the name of one that every entity has', () => {
  expect(() => defineKind('odd', { fields: { tint: u8 } })).toThrow('every entity already has "tint"');
});
