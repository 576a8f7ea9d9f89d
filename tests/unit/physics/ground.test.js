// Bodies on tiles and solids, and among walkers and what the game moves.
import { dynamics } from 'emberfield/physics';
import { defineKind, defineRegion, footing, move } from 'emberfield/sim';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Random } from '../../../engine/sim/basics/random.ts';
import { WEDGE } from '../../fixtures/physics/layouts.js';
import { Ball, Crate, GRAVITY, Link, Plank, rectangle, shapedKind, solidsOf, tilesOf, track, yard } from './yard.js';

const [Log, Wedge, Cup] = ['log', 'wedge', 'cup'].map(shapedKind);
const CUP = [{ shape: 'box', y: 0.4, height: 0.2 }, ...[-0.4, 0.4].map((x) => ({ shape: 'box', x, width: 0.2 }))];
const SHAPED = [
  { kind: Ball },
  { kind: Crate },
  { kind: Log, shape: { shape: 'capsule', height: 0.5 } },
  { kind: Wedge, shape: { shape: 'polygon', points: WEDGE } },
  { kind: Cup, shape: CUP },
];
const allWith = (values) => SHAPED.map((sort) => ({ ...sort, ...values }));

/** Ways to make a level floor at y = 64 out of many pieces. */
const FLOORS = {
  tiles: tilesOf(200, '', '', '1*200', '1*200'),
  'one-way tiles': tilesOf(200, '', '', '2*200'),
  boxes: solidsOf(
    ...Array.from({ length: 130 }, (_, at) => rectangle(at * 50, 64, at * 50 + 50 + (at % 2) * 7, 100 + (at % 3))),
  ),
  lines: solidsOf({ line: Array.from({ length: 300 }, (_, at) => [at * 21, 64]) }),
};

describe.each(Object.keys(FLOORS))('on a floor of %s', (floor) => {
  test.each([30, 200, 1500])('nothing that slides at %d px/s is bumped or slowed by a seam', async (vx) => {
    const { game, add } = await yard({
      scene: FLOORS[floor],
      sleep: false,
      bodies: allWith({ friction: 0, group: 1 }),
    });
    const bodies = [
      add(Ball, { y: 54 }),
      add(Crate, { y: 54 }),
      add(Crate, { y: 14, size: 100 }),
      add(Log, { y: 59 }),
      add(Cup, { y: 54 }),
    ];
    for (const body of bodies) body.x = 96;
    game.step(30);
    for (const body of bodies) body.vx = vx;
    const shaking = track(game, 200, () =>
      Math.max(...bodies.map(({ vy, spin }) => Math.abs(vy) + Math.abs(spin) * 10)),
    );
    expect(Math.max(...shaking)).toBeLessThan(1);
    expect(bodies.map((body) => body.vx)).toEqual(bodies.map(() => expect.closeTo(vx, 0)));
  });
});

test('a ball rolls round a hollow of many sides and over a hill of many, and keeps most of its height', async () => {
  const arc = (radius, x, y, from) =>
    Array.from({ length: 61 }, (_, at) => [
      x + radius * Math.cos(from + (at * Math.PI) / 60),
      y + radius * Math.sin(from + (at * Math.PI) / 60),
    ]);
  const { game, add } = await yard({ scene: solidsOf({ line: arc(200, 0, 0, 0) }, arc(300, 1000, 0, Math.PI)) });
  const [inside, outside] = [
    add(Ball, { x: -190 * Math.cos(0.3), y: 190 * Math.sin(0.3) }),
    add(Ball, { x: 1000, y: -310, vx: 20 }),
  ];
  const seen = track(game, 130, () => [inside.x > 0 ? inside.y : Infinity, Math.hypot(outside.x - 1000, outside.y)]);
  expect(Math.min(...seen.map(([y]) => y))).toBeLessThan(190 * Math.sin(0.3) + 25);
  expect(Math.min(...seen.map(([, distance]) => distance))).toBeGreaterThan(309.3);
  expect(outside.x).toBeGreaterThan(1050);
});

test.each(SHAPED)(
  'a $kind.name jumps up through a one-way tile and lands on it, or falls back if it does not get there',
  async ({ kind }) => {
    const { game, add } = await yard({ scene: tilesOf(20, '', '', '2*20', '', '', '1*20'), bodies: SHAPED });
    const [high, low] = [add(kind, { x: 96, y: 150, vy: -520 }), add(kind, { x: 320, y: 150, vy: -390 })];
    game.step(200);
    expect([high.y > 50 && high.y < 62, low.y > 146 && low.y < 158]).toEqual([true, true]);
  },
);

test('what sleeps falls when its tile is dug away, and a tile that is put over a body lifts it out or holds it', async () => {
  const { game, add } = await yard({ scene: tilesOf(20, '', '', '', '1*20', '', '1*20') });
  const [dug, far, lifted, buried] = [48, 176, 304, 464].map((x) => add(Crate, { x, y: 86 }));
  const { tiles } = game.step(60).context.world;
  expect([dug.asleep, far.asleep]).toEqual([1, 1]);
  tiles.set('main', 1, 3);
  tiles.set('main', 9, 2, 'rock');
  for (let cell = 0; cell < 6; cell++) tiles.set('main', 13 + (cell % 3), 1 + Math.floor(cell / 3), 'rock');
  game.step().checkRestore(5);
  expect(far.asleep).toBe(1);
  game.step(200);
  expect([dug.y, buried.y]).toEqual([expect.closeTo(150, 0), expect.closeTo(86, 0)]);
  expect([-9, 9].some((dx) => [-9, 9].some((dy) => tiles.isSolid(lifted.x + dx, lifted.y + dy)))).toBe(false);
});

const CLOSED = {
  lines: solidsOf({ line: [...rectangle(32, 32, 288, 288), [32, 32]] }),
  tiles: tilesOf(10, '1*10', ...Array(8).fill('1 .*8 1'), '1*10'),
};

test.each(Object.keys(CLOSED))(
  'however fast, heavy and crowded they are, nothing leaves a box of %s, and no value is NaN',
  (walls) =>
    fc.assert(
      fc.asyncProperty(
        fc.nat(),
        fc.constantFrom(300, 3000, 60_000),
        fc.constantFrom(0, 0.5, 1),
        async (seed, speed, bounce) => {
          const random = new Random(seed);
          const { game, add } = await yard({ scene: CLOSED[walls], bodies: allWith({ bounce }) });
          // A place of whole tens puts some on each other exactly.
          const bodies = Array.from({ length: 60 }, () => {
            const { kind } = random.pick(SHAPED.slice(0, 4));
            const [x, y] = [0, 1].map(() => 60 + random.below(20) * 10);
            return add(kind, {
              x,
              y,
              [kind.measure]: random.pick([0.5, 3, 8, 20]),
              weight: random.pick([0.01, 1, 1, 100]),
            });
          });
          for (let tick = 0; tick < 120; tick++) {
            if (tick % 10 === 0)
              for (const body of bodies)
                Object.assign(body, {
                  vx: random.between(-speed, speed),
                  vy: random.between(-speed, speed),
                  spin: random.between(-30, 30),
                });
            game.step();
            const lost = bodies.find(
              ({ x, y, vx, vy, spin, angle }) =>
                !(Math.max(Math.abs(x - 160), Math.abs(y - 160)) < 130 && Number.isFinite(vx + vy + spin + angle)),
            );
            if (lost)
              expect.unreachable(`in tick ${tick}, a body is at ${lost.x}, ${lost.y} with ${lost.vx}, ${lost.vy}`);
          }
        },
      ),
      { seed: 31, numRuns: Number(process.env.RUNS ?? 20) },
    ),
);

test('a mirrored scene gives the mirrored result', () =>
  fc.assert(
    fc.asyncProperty(fc.nat(), async (seed) => {
      const places = await Promise.all(
        [1, -1].map(async (side) => {
          const random = new Random(seed);
          const ramp = [
            [-400 * side, -60],
            [400 * side, 40],
            [400 * side, 100],
            [-400 * side, 100],
          ];
          const { game, add } = await yard({ scene: solidsOf(ramp), bodies: SHAPED });
          const bodies = SHAPED.map(({ kind }, at) =>
            add(kind, {
              x: (at * 90 - 250) * side,
              y: random.between(-120, -80),
              angle: random.between(-1, 1) * side,
              vx: random.between(0, 30) * side,
              flipX: Number(side < 0),
            }),
          );
          game.step(50);
          return bodies.flatMap(({ x, y }) => [x * side, y]);
        }),
      );
      expect(Math.max(...places[0].map((place, at) => Math.abs(place - places[1][at])))).toBeLessThan(2);
    }),
    { seed: 31, numRuns: Number(process.env.RUNS ?? 20) },
  ));

test('a fast ball stops at a thin fixed plank, passes close by a peg unturned, and a fast kind meets even what is dynamic', async () => {
  const [Peg, Shot] = [{}, { fast: true }].map((more, at) =>
    defineKind(`ball ${at}`, { radius: 3, body: { shape: 'circle', ...more }, fields: { ...dynamics } }),
  );
  const bodies = [
    Ball,
    Crate,
    { kind: Plank, type: 'fixed' },
    { kind: Peg, type: 'fixed', density: 1 },
    { kind: Shot, density: 1 },
  ];
  const { game, add } = await yard({ scene: {}, gravity: 0, bodies });
  const [stopped, passing, shot] = [
    add(Ball, { y: -333, vy: 9000 }),
    add(Ball, { x: 514, y: -333, vy: 9000 }),
    add(Shot, { x: 900, y: -333, vy: 9000 }),
  ];
  const [, , crate] = [add(Plank, {}), add(Peg, { x: 500 }), add(Crate, { x: 900 })];
  game.step(5);
  expect([stopped.y, passing.vx, passing.vy, crate.vy > 300, shot.y < crate.y]).toEqual([
    expect.closeTo(-15, 0),
    0,
    9000,
    true,
    true,
  ]);
});

test.each(['its velocity', 'its place', 'a tween'])(
  'a platform that the game moves by %s carries a box, which had fallen asleep on it',
  async (how) => {
    let isMoving = false;
    const drive = ({ world }) => isMoving && how === 'its place' && (world.pool(Plank).first().x += 1);
    const { game, add } = await yard({
      scene: {},
      before: [drive, move],
      bodies: [Crate, { kind: Plank, type: 'kinematic' }],
    });
    const [plank, crate] = [add(Plank, {}), add(Crate, { y: -15 })];
    expect(game.step(60) && crate.asleep).toBe(1);
    isMoving = true;
    if (how === 'its velocity') plank.vx = 60;
    if (how === 'a tween') game.context.world.tweens.to(plank, { x: 240 }, { seconds: 4, easing: 'linear' });
    game.step(120);
    expect([plank.x, crate.vx, crate.y]).toEqual([
      expect.toSatisfy((x) => Math.abs(x - 120) <= 1.01),
      expect.closeTo(60, 0),
      expect.closeTo(-15, 0),
    ]);
    expect(plank.x - crate.x).toBeLessThan(4);
  },
);

describe('a walker', () => {
  const Hero = defineKind('hero', { size: 20, body: { shape: 'box', height: 1 }, fields: { ...footing, ...dynamics } });
  async function start(wanted, more) {
    const walk = ({ world, dt }) =>
      Object.assign(world.pool(Hero).first(), { vx: wanted, vy: world.pool(Hero).first().vy + GRAVITY * dt });
    const stop = ({ collisions }) => collisions.stopAtWalls(Hero, { solids: [Crate, Plank], walks: true });
    return yard({
      before: [walk, move],
      after: [stop],
      bodies: [Crate, Plank, { kind: Hero, type: 'walker', density: 1 }],
      ...more,
    });
  }

  test('pushes a light box along, and not a very heavy one', async () => {
    for (const [weight, moves] of [
      [0.5, true],
      [200, false],
    ]) {
      const { game, add } = await start(100);
      const [hero, crate] = [add(Hero, { y: -10 }), add(Crate, { x: 60, y: -10, weight })];
      game.step(180);
      expect([crate.x > 200, crate.x < 62, crate.x - hero.x > 19.5]).toEqual([moves, !moves, true]);
    }
  });

  test('stands on a seesaw, which tips under its weight', async () => {
    const { game, add } = await start(0, { joints: [{ kind: Link, type: 'hinge' }] });
    const plank = add(Plank, { y: -25 });
    add(Link, { y: -25, body: plank.handle });
    const hero = game.pool(Hero).add({ x: 60, y: -41 });
    game.step(180);
    expect([plank.angle > 0.15, hero.onFloor, hero.y < -22]).toEqual([true, 1, true]);
  });
});

test('queries, contacts and regions see bodies as they have turned, and `move` moves only the other kinds', async () => {
  const [Zone, Spark] = [defineRegion('zone'), defineKind('spark')];
  const { game, add } = await yard({
    scene: {},
    gravity: 0,
    bodies: [Plank, SHAPED[2]],
    after: [move],
    parts: { kinds: [Zone, Spark], contacts: [[Log, Zone]] },
  });
  const [, log, spark] = [add(Plank, { spin: Math.PI / 2 }), add(Log, { x: 300, vx: 60 }), add(Spark, { vx: 60 })];
  add(Zone, { x: 360, width: 4, height: 4 });
  const { collisions } = game.step(60).context;
  expect([collisions.within(Plank, 0, 90, 1).count, collisions.within(Plank, 90, 0, 1).count]).toEqual([1, 0]);
  expect([collisions.contacts(Log, Zone).count, log.x, spark.x]).toEqual([
    1,
    expect.closeTo(360, 2),
    expect.closeTo(60, 2),
  ]);
});

test('filters say who meets whom', async () => {
  const bodies = [
    { kind: Ball, group: 'tag' },
    { kind: Crate, ignores: [Ball] },
    { kind: Plank, ignores: ['solids'] },
  ];
  const { game, add } = await yard({ bodies });
  const pairs = [
    [Ball, 1, 1],
    [Ball, 1, 2],
    [Ball, 0, 0],
    [Crate, 0, 0],
  ].map(
    ([kind, below, above], at) => (
      add(kind, { x: at * 100, y: -10, tag: below }),
      add(Ball, { x: at * 100, y: -31, tag: above })
    ),
  );
  const plank = add(Plank, { x: 900, y: -20 });
  game.step(30);
  expect([...pairs.map(({ y }) => Math.round(y)), plank.y > 100]).toEqual([-10, -30, -30, -10, true]);
});
