// Sleep, impacts and forces, and that all of it is state.
import { loadBundledGame } from 'emberfield/testing';
import { number } from 'emberfield/sim';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { inspect } from '../../../engine/runner/inspect.ts';
import { drum, heap, net, populate, pyramids, sceneOf } from '../../fixtures/physics/layouts.js';
import { Ball, Crate, GRAVITY, Link, Plank, tilesOf, track, yard } from './yard.js';

const stackOf = (add, x, floor = 0) => [0, 1, 2, 3].map((at) => add(Crate, { x, y: floor - 10 - at * 20 }));
const sleepersOf = (bodies) => bodies.filter(({ asleep }) => asleep).length;

describe('a stack that rests', () => {
  const parts = { config: { grip: number(0.6, { min: 0, max: 1 }) } };
  const WAKERS = {
    'a ball hits it': ({ add }) => add(Ball, { x: -22, y: -10, vx: 300 }),
    'one of it gets a velocity': (_, [, second]) => (second.vx = 1),
    'one of it is moved': (_, [, second]) => (second.x += 1),
    'one of it grows': (_, [, second]) => (second.size += 1),
    'one of it gets another density': (_, [, second]) => (second.weight = 2),
    'one of it is told to': (_, [, second]) => (second.asleep = 0),
    'its first is destroyed': (_, [first]) => first.destroy(),
    'another is destroyed': (_, [, , third]) => third.destroy(),
    'a blast reaches it': ({ physics }) => physics().blast({ x: -50, y: -10 }, { radius: 50, speed: 10 }),
    'its fixed support is moved': ({ game }) => game.pool(Plank).first().teleport(0, 500),
    'its fixed support is destroyed': ({ game }) => game.pool(Plank).first().destroy(),
  };
  async function start() {
    const made = await yard({
      scene: {},
      parts,
      bodies: [Ball, { kind: Crate, friction: { path: 'grip' } }, { kind: Plank, type: 'fixed' }],
    });
    const stacks = [0, 400].map((x) => (made.add(Plank, { x, y: 5 }), stackOf(made.add, x)));
    made.game.step(90);
    expect(stacks.map(sleepersOf)).toEqual([4, 4]);
    return { ...made, stacks };
  }

  test.each(Object.keys(WAKERS))('wakes as a whole, and alone, when %s', async (name) => {
    const made = await start();
    const { game, stacks } = made;
    WAKERS[name](made, stacks[0]);
    game.step(2);
    expect(stacks.map((stack) => sleepersOf(stack.filter(({ alive }) => alive)))).toEqual([0, 4]);
  });

  test('wakes when a value that it goes by is tuned, and then stands as it stood, by the impulses that it kept', async () => {
    const { game, stacks } = await start();
    const top = stacks[0][3];
    const { y } = top;
    game.load(game.save()).set('grip', 0.5);
    const ys = track(game, 10, () => game.entities('crate')[3]);
    expect([ys[0].asleep, Math.max(...ys.map((crate) => Math.abs(crate.y - y))) < 0.002]).toEqual([0, true]);
  });

  test('is not woken by a ball that passes close by, and the overlays show who sleeps and who touches', async () => {
    const { game, add, stacks } = await start();
    add(Ball, { x: 17.9, y: -87.9, vx: 90, vy: -100 });
    add(Ball, { x: 60, y: -10 });
    expect(game.step(2) && stacks.map(sleepersOf)).toEqual([4, 4]);
    const hash = game.hash();
    const shown = (overlay) => [
      ...inspect(
        game.runner.simulation,
        { overlays: [overlay] },
        { x: 0, y: 0, width: 300, height: 300 },
      ).strokes.values(),
    ];
    expect(shown('sleep').map(({ lines, circles }) => [lines.length / 4, circles.length / 3])).toEqual([
      [0, 2],
      [16, 0],
    ]);
    expect(shown('contacts')[0].lines).toEqual([60, -2.5, 60, 2.5].map((value) => expect.closeTo(value, 1)));
    expect(game.hash()).toBe(hash);
  });
});

test('an impact is listed once, with its point, normal and speed, from either side, and what rests has none', async () => {
  const { game, add, physics } = await yard({ gravity: 0 });
  const [ball, crate] = [add(Ball, { x: -100, y: -50, vx: 300 }), add(Crate, { y: -50 })];
  const falling = add(Ball, { x: 900, y: -100, vy: 200 });
  const lists = track(game, 60, () => [physics().impacts(), physics().impacts(Crate, Ball), physics().impacts(Plank)]);
  const [all, ofCrate, ofPlank] = [0, 1, 2].map((which) => lists.flatMap((list) => list[which]));
  const at = (x, y) => ({ x: expect.closeTo(x, 0), y: expect.closeTo(y, 0) });
  expect(ofCrate).toEqual([{ a: crate.handle, b: ball.handle, ...at(-10, -50), normalX: -1, normalY: 0, speed: 300 }]);
  expect(all.slice(1)).toEqual([{ a: falling.handle, b: 0, ...at(900, 0), normalX: 0, normalY: 1, speed: 200 }]);
  expect(ofPlank).toEqual([]);
});

test('forces, impulses and blasts change what they should, and a point finds the body whose shape holds it', async () => {
  const { game, add, physics } = await yard({ scene: {} });
  const [held, struck, turned] = [add(Crate, {}), add(Crate, { x: 100 }), add(Plank, { x: 500, angle: Math.PI / 4 })];
  expect(
    [
      [560, 60],
      [560, -60],
      [112, 0],
    ].map(([x, y]) => physics().bodyAt({ x, y })),
  ).toEqual([turned.handle, undefined, undefined]);
  expect(physics().bodyAt({ x: 112, y: 0 }, { reach: 95 })).toBe(struck.handle);
  physics().applyImpulse(struck.handle, { x: 4000, y: 0 }, { at: { x: 100, y: -10 } });
  expect([struck.vx, struck.spin]).toEqual([10, 1.5].map((value) => expect.closeTo(value, 4)));
  for (let tick = 0; tick < 20; tick++) {
    physics().applyForce(held.handle, { x: 0, y: -physics().massOf(held.handle) * GRAVITY });
    game.step();
  }
  expect(held.vy).toBeCloseTo(0, 2);
  expect(physics().blast({ x: -60, y: held.y }, { radius: 100, speed: 80 })).toBe(1);
  expect(held.vx).toBeCloseTo(40, 2);
  const { handle } = held;
  held.destroy();
  expect([physics().applyImpulse(handle, { x: 1, y: 1 }), physics().massOf(handle)]).toEqual([undefined, undefined]);
});

test('with bodies, joints and tiles that come and go, a run is the same after a restore, a seek, a load and in its replay', () =>
  fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: 1e6 }), async (seed) => {
      let feature;
      function meddle({ world, random, variables, tick }) {
        const pool = world.pool(random.pick([Ball, Crate]));
        const any = () => pool.at(random.below(pool.count));
        variables.hits += world.use(feature).impacts().length;
        if (tick % 200 > 60) return;
        pool.add({ x: random.between(50, 590), y: 60, vy: 100 });
        if (random.chance(0.2)) any().destroy();
        const [body, base] = [any(), any()];
        if (random.chance(0.2) && body.row !== base.row)
          world.use(feature).span(Link, base, body, { body: body.handle, base: base.handle });
      }
      const dig = ({ world, random, tick }) => tick % 50 === 49 && world.tiles.set('main', 1 + random.below(18), 4);
      const made = await yard({
        seed,
        scene: tilesOf(20, ...Array(4).fill('1 .*18 1'), '1*20', '1*20'),
        bodies: [{ kind: Ball, rollingResistance: 0.2, bounce: 0.2 }, Crate],
        joints: [{ kind: Link, type: 'rope' }],
        before: [meddle],
        after: [dig],
        parts: { variables: { hits: 0 } },
      });
      ({ feature } = made);
      const { game } = made;
      const asleep = sleepersOf(game.step(199).entities('crate'));
      const saved = game.save();
      game.checkRestore(30);
      const hash = game.seek(199).step(150).hash();
      expect([asleep > 0, game.context.variables.hits > 20]).toEqual([true, true]);
      expect(game.seek(70).seek(349).hash()).toBe(hash);
      expect(game.openReplay(game.replay()).seek(349).hash()).toBe(hash);
      expect(game.load(saved).step(150).hash()).toBe(hash);
    }),
    { seed: 31, numRuns: Number(process.env.RUNS ?? 4) },
  ));

describe('in a large scene', async () => {
  const start = await loadBundledGame('tests/fixtures/physics');
  const shifted = ({ bodies }, dx, dy) => bodies.map((body) => ({ ...body, x: body.x + dx, y: body.y + dy }));

  test('any number of threads give the one hash that is pinned here', () => {
    const [mesh, pile] = [net(50), heap(6000, 20)];
    const layout = {
      ...mesh,
      bodies: [
        ...mesh.bodies,
        ...shifted(pile, 0, 0).map((body) => ({ ...body, x: body.x + 1000 })),
        ...shifted(drum(900), -800, 0),
        ...shifted(pyramids(20, 10), -6000, 0),
      ],
      walls: [
        [900, 0, 9000, 60],
        [-6100, 0, -2000, 60],
      ],
    };
    const results = [1, 2, 3].map((threads) => {
      const game = start({ scene: sceneOf(layout), threads, set: { sleep: true, bounce: 0.2, gravity: 600 } });
      populate(game, layout);
      game.step(40).restore(game.checkpoint()).step(40);
      const result = [
        game.hash(),
        sleepersOf(game.entities('crate')),
        game.runner.simulation.threadPool?.statusOf(game.runner.simulation.heap).running ?? 1,
      ];
      game.dispose();
      return result;
    });
    expect(results).toEqual([1, 2, 3].map((threads) => ['1583ff69c3296940', 1100, threads]));
  });

  test('a pyramid of 5,050 boxes stands for a minute', () => {
    const layout = pyramids(1, 100);
    const game = start({ scene: sceneOf(layout), set: { sleep: true } });
    const poses = populate(game, layout);
    game.step(3600);
    const moved = poses().map(({ x, y }, at) => Math.hypot(x - layout.bodies[at].x, y - layout.bodies[at].y));
    expect([Math.max(...moved) < 8, sleepersOf(game.entities('crate'))]).toEqual([true, 5050]);
  });

  test('5,000 that are put on one spot spread out, in pools that grow as more come', () => {
    const game = start({ scene: {}, set: { gravity: 0 } });
    for (let made = 0; made < 5000; made++) {
      game.pool({ name: made % 2 ? 'ball' : 'crate' }).add({ x: 0, y: 0 });
      if (made % 1000 === 999) game.step();
    }
    game.step(60).checkRestore(3);
    expect(
      new Set(game.entities('ball').map(({ x, y }) => `${Math.round(x / 8)} ${Math.round(y / 8)}`)).size,
    ).toBeGreaterThan(50);
  });
});
