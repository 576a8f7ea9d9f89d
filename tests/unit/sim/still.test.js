import { defineKind, eachRange, f32, handle, lookOf, move, u16, u8 } from 'emberfield/sim';
import { loadBundledGame } from 'emberfield/testing';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { sandbox, spritesOf } from './sandbox.js';

const SIDE = 4000;
const TEAMS = [{}, { team: 'team' }, { team: 'team', allies: true }];

/** Trees on a lattice, so that there are exact ties. Fewer than 4,096 are never re-sorted, so an ordinary kind has the same rows. */
function woods(still, { changes, order = 'y', isStyled = false, stops = false }) {
  const Tree = defineKind('tree', { radius: 9, body: { shape: 'circle' }, fields: { team: u8, life: f32 }, still });
  const fields = { team: u8, goal: handle, near: u8, life: f32 };
  const Walker = defineKind('walker', { radius: 16, body: { shape: 'circle' } });
  const Scout = defineKind('scout', { radius: 40, body: { shape: 'circle', y: 0.25 }, fields });
  const place = (random) => ({ x: random.below(SIDE / 20) * 20, y: random.below(SIDE / 20) * 20 });
  const CHANGES = [
    ({ trees, random }) =>
      (trees.columns.radius[trees.spawn(place(random).x, place(random).y)] = random.pick([9, 30, 300])),
    ({ tree }) => tree.destroy(),
    ({ trees, row }) => [row, trees.count - 1, trees.count - 3].forEach((each) => trees.destroy(each)),
    ({ tree, random }) => tree.teleport(place(random).x, place(random).y),
    ({ tree }) => (tree.x += 1),
    ({ tree, random }) => Object.assign(tree, { radius: random.between(1, 80), angle: 1, stretch: 3 }),
    ({ trees, row }) => ((trees.columns.y[row] += 20), trees.moved(row)),
    ({ trees, row, random }) => random.chance(0.05) && ((trees.columns.y[row] += 20), trees.moved()),
    ({ trees, row }) => ((trees.columns.tint[row] = 0x123456), (trees.columns.team[row] ^= 1)),
    ({ tree }) => (tree.flash(0.1), tree.blink(0.2, 0.03)),
    ({ world, tree }) => world.tweens.to(tree, { radius: 40, alpha: 0.5 }, { seconds: 0.1 }),
  ];
  const sorted = (list) => (still ? list : list.sort((a, b) => a - b));
  function change({ world, random }) {
    const trees = world.pool(Tree);
    for (let done = 0; done < changes; done++) {
      const row = random.below(trees.count);
      if (trees.isAlive(row)) random.pick(CHANGES)({ world, trees, row, tree: trees.at(row), random });
    }
  }
  function ask({ random, collisions, variables }) {
    const { count, a, b } = collisions.contacts(Walker, Tree);
    const answers = [sorted(Array.from({ length: count }, (_, at) => a[at] * 10_000 + b[at]))];
    for (let asked = 0; asked < 25; asked++) {
      const { x, y } = place(random);
      answers.push(
        sorted([...collisions.within(Tree, x, y, 70).rows]),
        collisions.nearest(Tree, x + 10, y + 10),
        collisions.nearest(Tree, x - SIDE * 2, y),
        collisions.nearest(Tree, x, y + SIDE * 2, Infinity, { team: 'team', is: 1 }),
        collisions.ray(Tree, { x, y }, place(random))?.row,
      );
    }
    // With the longer reaches, a search of the grid gives up.
    const options = { reach: random.pick([0, 100, 200, 900]), every: random.pick([1, 3]), ...random.pick(TEAMS) };
    collisions.splash(Scout, Tree, { into: 'life', team: options.team });
    collisions.nearestEach(Scout, Tree, { ...options, into: 'goal', reach: random.pick([100, Infinity]) });
    collisions.countNear(Scout, Tree, { ...options, into: 'near' });
    collisions.sumNear(Scout, Tree, { ...options, into: 'life', of: 'life', mean: random.chance(0.5) });
    variables.answers = JSON.stringify(answers);
  }
  return {
    assets: { layers: { main: { order } } },
    kinds: [Tree, Walker, Scout],
    contacts: [[Walker, Tree]],
    looks: isStyled
      ? [lookOf(Tree, { team: { field: 'team', tints: ['#ff0000', '#0000ff'] }, bar: { field: 'life' } })]
      : [],
    variables: { answers: '' },
    start({ world, random }) {
      for (let made = 0; made < 3000; made++) world.pool(Tree).add({ ...place(random), team: random.below(2) });
      for (let made = 0; made < 200; made++) world.pool(Walker).add({ ...place(random), vx: stops ? 600 : 0 });
      for (let made = 0; made < 60; made++) world.pool(Scout).add({ ...place(random), team: random.below(3) });
    },
    systems: [
      change,
      ask,
      change,
      move,
      ({ collisions }) => stops && collisions.stopAtWalls(Walker, { solids: [Tree] }),
      ask,
    ],
  };
}

const settings = fc.record({
  changes: fc.constantFrom(0, 3, 40, 400),
  order: fc.constantFrom('y', 'spawn', 'any'),
  isStyled: fc.boolean(),
});

test('whatever is done to it, a still kind answers and is drawn as an ordinary one', async () => {
  await fc.assert(
    fc.asyncProperty(settings, fc.nat(), async (setting, seed) => {
      const games = await Promise.all([true, false].map((still) => sandbox(woods(still, setting), { seed })));
      for (let tick = 0; tick < (setting.changes > 40 ? 5 : 40); tick++) {
        const sight = { x: (tick * 700) % SIDE, y: (tick * 300) % SIDE, width: tick % 9 ? 700 : 5000, height: 600 };
        const [own, other] = games.map((game) => {
          const snapshot = game.step().snapshot({ sight });
          const inSight = spritesOf(snapshot).filter(
            ({ x, y, size }) =>
              Math.abs(x - sight.x) < (sight.width + size) / 2 && Math.abs(y - sight.y) < (sight.height + size) / 2,
          );
          // An ordinary kind also packs what has just moved out of the margin.
          return [
            game.context.variables.answers,
            game.hash(),
            JSON.stringify(inSight),
            setting.changes || snapshot.records,
          ];
        });
        expect(own).toEqual(other);
      }
    }),
    { seed: 1, numRuns: 10 },
  );
});

test('neighbour queries find still targets with no body, and those in sight, as they find ordinary ones', async () => {
  const fields = { team: u8, life: f32, name: u16 };
  const Scout = defineKind('scout', { fields: { ...fields, goal: handle, near: u8 } });
  const place = (random) => ({ x: random.below(100) * 20, y: random.below(100) * 20, team: random.below(2) });
  const meadow = (Herb, walls) => ({
    kinds: [Herb, Scout],
    assets: { tiles: { wall: { sprite: 'disc', layer: 'main', solid: true } } },
    scene: { tiles: { size: 40, columns: 50, rows: 50 } },
    start({ world, random }) {
      for (let cell = 0; cell < 2500; cell++)
        if (random.chance(walls)) world.tiles.set('main', cell % 50, Math.floor(cell / 50), 'wall');
      for (let name = 0; name < 3000; name++) world.pool(Herb).add({ ...place(random), name, life: name % 7 });
      for (let made = 0; made < 30; made++) world.pool(Scout).add(place(random));
    },
    systems: [],
  });
  const setting = fc.record({ hasBody: fc.boolean(), walls: fc.constantFrom(0, 0.2, 0.7), seed: fc.nat() });
  await fc.assert(
    fc.asyncProperty(setting, async ({ hasBody, walls, seed }) => {
      const [own, other] = await Promise.all(
        [true, false].map(async (still) => {
          const Herb = defineKind('herb', { radius: 3, fields, still, ...(hasBody && { body: { shape: 'circle' } }) });
          const answers = [];
          function ask({ world, collisions, random }) {
            const herbs = world.pool(Herb);
            for (let change = 0; change < 10; change++) {
              const name = random.below(3000);
              const herb = [...herbs].find((each) => each.name === name);
              const { x, y } = place(random);
              if (change < 3) herb?.destroy();
              else if (change < 8) herb?.teleport(x, y);
              else herbs.add({ x, y, name: 3000 + world.ticks * 10 + change, radius: random.pick([0, 200]) });
            }
            const options = { ...random.pick(TEAMS), reach: random.pick([30, 150, 900]) };
            collisions.nearestEach(Scout, Herb, { ...options, into: 'goal', inSight: random.chance(0.7) });
            collisions.countNear(Scout, Herb, { ...options, into: 'near' });
            collisions.sumNear(Scout, Herb, { ...options, into: 'life', of: 'life' });
            // With no body, an ordinary kind has its rows in another order, so it may take another of two as near.
            for (const { x, y, goal, near, life } of world.pool(Scout)) {
              const herb = herbs.get(goal);
              answers.push([near, life, herb && (herb.x - x) ** 2 + (herb.y - y) ** 2, hasBody && herb?.name]);
            }
          }
          const game = await sandbox({ ...meadow(Herb, walls), systems: [ask] }, { seed });
          for (let tick = 0; tick < 12; tick++) game.step(tick % 3 ? 1 : 2).snapshot();
          return answers;
        }),
      );
      expect(own).toEqual(other);
    }),
    { seed: 1, numRuns: 12 },
  );
});

test('a run that is restored, and so has a new index, goes on as one that has kept its own', async () => {
  const parts = woods(true, { changes: 30, stops: true });
  const [kept, restored] = await Promise.all([0, 1].map(() => sandbox(parts, { seed: 3 })));
  for (let tick = 0; tick < 60; tick++) {
    if (tick % 20 === 7) restored.load(restored.save());
    expect(restored.restore(restored.checkpoint()).step().hash()).toBe(kept.step().hash());
  }
});

test('a tick in which some are added and removed builds no grid, and packs only what is near the view', async () => {
  const Tree = defineKind('tree', { radius: 9, body: { shape: 'circle' }, still: true });
  const game = await sandbox({
    kinds: [Tree],
    start: ({ world, random }) =>
      Array.from({ length: 20_000 }, () => world.pool(Tree).spawn(random.between(0, 9000), random.between(0, 9000))),
    systems: [
      ({ world, collisions }) => {
        world.pool(Tree).destroy(collisions.nearest(Tree, 400, 300));
        world.pool(Tree).spawn(5000, world.ticks);
      },
    ],
  });
  for (let tick = 0; tick < 100; tick++) game.step().snapshot();
  const { bodies, pictures } = game.context.world.pool(Tree).still;
  expect([bodies.builds, pictures.builds]).toEqual([1, 1]);
  expect(pictures.rowsIn({ x: 4000, y: 4000, width: 900, height: 900 }).count).toBeLessThan(400);
});

test('neighbour queries and splashes run no job over all of many still targets, and see where a new one was put', async () => {
  const Tree = defineKind('tree', { radius: 9, body: { shape: 'circle', y: 0.5 }, fields: { life: f32 }, still: true });
  const Scout = defineKind('scout', {
    radius: 9,
    body: { shape: 'circle' },
    fields: { goal: handle, near: u8, life: f32 },
  });
  const game = await sandbox({
    kinds: [Tree, Scout],
    start({ world }) {
      for (let made = 0; made < 5000; made++) world.pool(Tree).spawn((made % 70) * 40, Math.floor(made / 70) * 40);
      world.pool(Scout).spawn(-100, 0);
    },
    systems: [
      ({ world, collisions }) => {
        const row = world.pool(Tree).spawn(900, 900);
        collisions.nearestEach(Scout, Tree, { into: 'goal' });
        [world.pool(Tree).columns.x[row], world.pool(Tree).columns.y[row]] = [-100, 0];
        collisions.countNear(Scout, Tree, { into: 'near', reach: 30 });
        collisions.splash(Scout, Tree, { into: 'life', times: 2 });
        collisions.sumNear(Scout, Tree, { into: 'life', of: 'life', reach: 30 });
      },
    ],
  });
  const jobs = vi.spyOn(game.step(2).pool(Tree).setting.heap, 'runInChunks');
  expect(game.step().entities('scout')).toMatchObject([{ near: 3, life: 12 }]);
  expect(jobs.mock.calls.filter(([, count]) => count >= 5000)).toEqual([]);
});

test('nor does a search in sight, of many still targets that have no body', async () => {
  const Herb = defineKind('herb', { radius: 3, still: true });
  const Scout = defineKind('scout', { fields: { goal: handle } });
  const game = await sandbox({
    kinds: [Herb, Scout],
    assets: { tiles: { wall: { sprite: 'disc', layer: 'main', solid: true } } },
    scene: { tiles: { size: 40, columns: 4, rows: 1 } },
    start({ world }) {
      world.tiles.set('main', 2, 0, 'wall');
      for (let made = 0; made < 5000; made++) world.pool(Herb).spawn(125 + made * 20, 20);
      world.pool(Herb).spawn(-20, 20);
      world.pool(Scout).spawn(75, 20);
    },
    systems: [({ collisions }) => collisions.nearestEach(Scout, Herb, { into: 'goal', reach: 200, inSight: true })],
  });
  const jobs = vi.spyOn(game.step(2).pool(Herb).setting.heap, 'runInChunks');
  expect(game.pool(Herb).get(game.step().entities('scout')[0].goal).x).toBe(-20);
  expect(jobs.mock.calls.filter(([, count]) => count >= 5000)).toEqual([]);
});

test('searches among still targets give one result on any number of threads', async () => {
  const start = await loadBundledGame('tests/fixtures/woods');
  const set = { trees: 30_000, walkers: 500, felled: 20, asks: true };
  const [one, three] = [1, 3].map((threads) => {
    const game = start({ seed: 1, set, threads, isChecked: false });
    const outcome = [game.step(30).hash(), game.snapshot().threads.running];
    game.dispose();
    return outcome;
  });
  expect(three).toEqual([one[0], 3]);
});

const Stone = defineKind('stone', { radius: 5, body: { shape: 'circle' }, still: true });
const Ball = defineKind('ball', { radius: 5, body: { shape: 'circle' } });
const withStones = (count, ...systems) =>
  sandbox({
    kinds: [Stone, Ball],
    start: ({ world }) => Array.from({ length: count }, (_, at) => world.pool(Stone).add({ x: at * 20, y: 0, vx: 50 })),
    systems,
  });

test.each(['x', 'y', 'radius', 'angle'])(
  'a write to the column %s that nothing was told of stops the game',
  async (name) => {
    const sway = ({ world }) => void world.pool(Stone).columns[name][7]++;
    const game = await withStones(10, sway);
    expect(() => game.step()).toThrow(
      new RegExp(`sway.*stone is still, and it wrote the column "${name}" in row 7`, 's'),
    );
  },
);

test('one such write among many rows is found within some ticks', async () => {
  const game = await withStones(20_000, ({ world }) => (world.pool(Stone).columns.x[15_000] = 1));
  expect(() => game.step(6)).toThrow('this or an earlier system wrote the column "x" in row 15000');
});

test('move leaves it alone, a range may move it, and what would push it or makes it endless is refused', async () => {
  const lift = eachRange(Stone, ({ world }, first, end) =>
    world.pool(Stone).columns.y.fill(world.ticks * 100, first, end),
  );
  const game = (await withStones(3000, move, lift)).step(2);
  expect([game.entities('stone')[1].x, game.context.collisions.within(Stone, 20, 200, 1).count]).toEqual([20, 1]);
  const pushed = await withStones(3, ({ collisions }) => collisions.separate(Ball, { from: Stone }));
  expect(() => pushed.step()).toThrow('stone is still, so nothing can push it');
  const endless = await withStones(3, ({ world }) => (world.pool(Stone).first().x = Infinity));
  expect(() => endless.step()).toThrow('Both must be finite');
});

test('a search by team sees teams that were written just before it, however often it was asked earlier', async () => {
  const Post = defineKind('post', { radius: 5, body: { shape: 'circle' }, fields: { team: u8 }, still: true });
  const find = ({ collisions }) => collisions.nearest(Post, -9000, 0, Infinity, { team: 'team', is: 1 });
  const game = await sandbox({
    kinds: [Post],
    variables: { found: -1 },
    start: ({ world }) => Array.from({ length: 3000 }, (_, at) => world.pool(Post).spawn(at * 20, 0)),
    systems: [
      (tick) => void Array.from({ length: 20 }, () => find(tick)),
      (tick) => ((tick.world.pool(Post).columns.team[2000] = 1), void (tick.variables.found = find(tick))),
    ],
  });
  expect(game.step().context.variables.found).toBe(2000);
});
