// Bodies against the laws of mechanics.
import { describe, expect, test } from 'vitest';
import { Ball, Crate, GRAVITY, Link, periodOf, Plank, shapedKind, solidsOf, track, yard } from './yard.js';

const within = (share, wanted) =>
  expect.toSatisfy((value) => Math.abs(value - wanted) <= Math.abs(wanted) * share, `near ${wanted}`);
const slopeOf = (angle) =>
  solidsOf([
    [0, 0],
    [4000 * Math.cos(angle), 4000 * Math.sin(angle)],
    [0, 4000],
  ]);
const onSlope = (angle, out) => ({
  x: 100 * Math.cos(angle) + out * Math.sin(angle),
  y: 100 * Math.sin(angle) - out * Math.cos(angle),
  angle,
});

test('a body falls by half the gravity times the square of the time, whatever its mass, and nothing slows it', async () => {
  const { game, add } = await yard({ scene: {} });
  const bodies = [add(Ball, { x: 0, vx: 50, spin: 2 }), add(Crate, { x: 100, vx: 50, weight: 900, spin: 2 })];
  game.step(120);
  for (const { y, vy, vx, spin } of bodies)
    expect([y, vy, vx, spin]).toEqual([within(0.003, GRAVITY * 2), within(1e-4, GRAVITY * 2), 50, 2]);
});

test('damping and a share of gravity give a terminal speed, and spin fades by its own rate', async () => {
  const { game, add } = await yard({
    scene: {},
    bodies: [{ kind: Ball, damping: 4, spinDamping: 1, gravityScale: 0.5 }],
  });
  const ball = add(Ball, { spin: 10 });
  expect(game.step(120) && [ball.vy, ball.spin]).toEqual([within(0.02, GRAVITY / 8), within(0.01, 10 * Math.exp(-2))]);
});

test.each(['hinge', 'distance', 'rope'])("a pendulum on a %s has the textbook's period", async (type) => {
  const { game, add, physics } = await yard({ scene: {}, sleep: false, joints: [{ kind: Link, type }] });
  const ball = add(Ball, { x: 200 * Math.sin(0.1), y: 200 * Math.cos(0.1) });
  if (type === 'hinge') add(Link, { x: 0, y: 0, body: ball.handle });
  else physics().span(Link, { x: 0, y: 0 }, ball, { body: ball.handle });
  const length = type === 'hinge' ? 200 + 50 / 200 : 200;
  const xs = track(game, 900, () => ball.x);
  expect(periodOf(xs) / 60).toEqual(within(0.003, 2 * Math.PI * Math.sqrt(length / GRAVITY)));
  expect(Math.max(...xs.slice(-200))).toEqual(within(0.03, 20));
});

test('a plank that hangs by its end swings as a rod does', async () => {
  const { game, add } = await yard({ scene: {}, sleep: false, joints: [{ kind: Link, type: 'hinge' }] });
  const angle = Math.PI / 2 - 0.1;
  const plank = add(Plank, { x: 100 * Math.cos(angle), y: 100 * Math.sin(angle), angle });
  add(Link, { body: plank.handle });
  expect(periodOf(track(game, 900, () => plank.x)) / 60).toEqual(
    within(0.003, 2 * Math.PI * Math.sqrt(400 / 3 / GRAVITY)),
  );
});

test('a disc rolls down a slope at two thirds of the pull, and one that cannot turn slides by its friction', async () => {
  const angle = 0.3;
  const { game, add } = await yard({
    scene: slopeOf(angle),
    solids: { friction: 0.16 },
    bodies: [{ kind: Ball, friction: 0.25, fixedAngle: 'tag' }],
  });
  const [disc, puck] = [add(Ball, onSlope(angle, 10)), add(Ball, { ...onSlope(angle, 10), tag: 1 })];
  Object.assign(disc, { x: disc.x + 100 * Math.cos(angle), y: disc.y + 100 * Math.sin(angle) });
  game.step(120);
  const rolling = (2 / 3) * GRAVITY * Math.sin(angle) * 2;
  expect([Math.hypot(disc.vx, disc.vy), disc.spin * 10]).toEqual([within(0.005, rolling), within(0.005, rolling)]);
  expect([Math.hypot(puck.vx, puck.vy), puck.spin]).toEqual([
    within(0.01, GRAVITY * (Math.sin(angle) - 0.2 * Math.cos(angle)) * 2),
    0,
  ]);
});

test.each([0.1, 0.3, 0.6])('a box with a friction of %d slides as far as its energy lasts', async (grip) => {
  const { game, add } = await yard({ solids: { friction: grip }, bodies: [{ kind: Crate, friction: 'grip' }] });
  const crate = add(Crate, { y: -10, vx: 400, grip });
  expect(game.step(400) && [crate.x, crate.asleep]).toEqual([within(0.02, 400 ** 2 / (2 * grip * GRAVITY)), 1]);
});

test.each([
  [0.45, false],
  [0.55, true],
])(
  'with a friction of 0.5, or as much rolling resistance, a slope of %d moves a box and a ball: %s',
  async (rise, moves) => {
    const angle = Math.atan(rise);
    const bodies = [
      { kind: Crate, friction: 0.25 },
      { kind: Ball, friction: 1, rollingResistance: 0.5, ignores: [Crate] },
    ];
    const { game, add } = await yard({ scene: slopeOf(angle), sleep: false, solids: { friction: 1 }, bodies });
    const both = [add(Crate, onSlope(angle, 10)), add(Ball, onSlope(angle, 10))];
    game.step(300);
    expect(
      both.map(({ x }) => x - onSlope(angle, 10).x).map((way) => (moves ? way > 100 : Math.abs(way) > 0.2)),
    ).toEqual([moves, moves]);
  },
);

describe.each([Ball, Crate])('a $name', (kind) => {
  test.each([0.3, 0.6, 0.9, 1])(
    'with a bounce of %d rises to the square of that share, and does not turn',
    async (bounce) => {
      for (const height of [200, 307, 800]) {
        const { game, add } = await yard({ bodies: [{ kind, bounce }] });
        const body = add(kind, { y: -10 - height });
        game.stepUntil(() => body.vy < 0);
        game.stepUntil(() => body.vy >= 0);
        const top = -10 - body.y;
        expect(top / height).toEqual(within(0.06, bounce ** 2));
        expect([top <= height + 0.5, Math.abs(body.angle) < 0.01]).toEqual([true, true]);
      }
    },
  );
});

test('two balls that meet off centre part at a right angle, as billiard balls do', async () => {
  const { game, add } = await yard({ scene: {}, gravity: 0, bodies: [{ kind: Ball, bounce: 1, friction: 0 }] });
  const [cue, other] = [add(Ball, { x: -100, y: -10, vx: 480 }), add(Ball, {})];
  game.step(30);
  expect([Math.atan2(other.vy, other.vx), Math.atan2(cue.vy, cue.vx)]).toEqual([
    within(0.03, Math.PI / 6),
    within(0.03, -Math.PI / 3),
  ]);
});

test.each([0, 0.5, 1])(
  'with a bounce of %d, a cloud keeps its momentum, linear and angular, and never gains energy',
  async (bounce) => {
    const Log = shapedKind('log');
    const bodies = [Ball, Crate]
      .map((kind) => ({ kind, bounce }))
      .concat({ kind: Log, bounce, shape: { shape: 'capsule', height: 0.5 } });
    const { game, add, physics } = await yard({ scene: {}, gravity: 0, sleep: false, bodies });
    const { random } = game.context;
    const cloud = Array.from({ length: 36 }, (_, at) => {
      const [x, y] = [(at % 6) * 40 - 100, Math.floor(at / 6) * 40 - 100];
      return add([Ball, Crate, Log][at % 3], {
        x,
        y,
        vx: 30 - x,
        vy: -y + x / 4,
        spin: random.between(-3, 3),
        weight: random.between(1, 5),
      });
    });
    const masses = cloud.map(({ handle }) => physics().massOf(handle));
    const inertias = cloud.map((body) => {
      const { spin } = body;
      physics().applyTorque(body.handle, 60_000);
      const gain = body.spin - spin;
      body.spin = spin;
      return 1000 / gain;
    });
    const sum = (of) => cloud.reduce((total, body, at) => total + of(body, masses[at], inertias[at]), 0);
    const measure = () => ({
      across: sum(({ vx }, mass) => vx * mass),
      turning: sum(({ x, y, vx, vy, spin }, mass, inertia) => (x * vy - y * vx) * mass + spin * inertia),
      energy: sum(({ vx, vy, spin }, mass, inertia) => (vx * vx + vy * vy) * mass + spin * spin * inertia),
    });
    const first = measure();
    const later = track(game, 120, measure);
    expect(later.at(-1)).toMatchObject({ across: within(1e-3, first.across), turning: within(0.02, first.turning) });
    expect(Math.max(...later.map(({ energy }) => energy))).toBeLessThanOrEqual(first.energy * 1.001);
    expect(later.at(-1).energy).toBeLessThan(first.energy * (bounce < 1 ? 0.8 : 1));
  },
);

test('each shape has the mass and the inertia of its formula', async () => {
  const shapes = [
    [{ shape: 'circle', diameter: 0.5 }, Math.PI * 25, 12.5],
    [{ shape: 'box', height: 0.5, angle: 1 }, 200, 500 / 12],
    [
      { shape: 'capsule', height: 0.5 },
      100 + Math.PI * 25,
      (100 * (200 / 12) + Math.PI * 25 * (12.5 + 25 + 200 / 3 / Math.PI)) / (100 + Math.PI * 25),
    ],
    [
      {
        shape: 'polygon',
        points: [
          [0, 0],
          [0, 1],
          [1, 0],
        ],
      },
      200,
      800 / 18,
    ],
    [[-0.5, 0.5].map((x) => ({ shape: 'box', x, width: 0.5, height: 0.5 })), 200, 200 / 12 + 100],
  ];
  const kinds = shapes.map((_, at) => shapedKind(`shape ${at}`));
  const { add, physics } = await yard({ bodies: kinds.map((kind, at) => ({ kind, shape: shapes[at][0] })) });
  shapes.forEach(([, area, inertia], at) => {
    const body = add(kinds[at], { weight: 3 });
    physics().applyTorque(body.handle, 60);
    expect([physics().massOf(body.handle), 1 / body.spin]).toEqual([
      within(1e-3, area * 3),
      within(1e-3, area * 3 * inertia),
    ]);
  });
});

test('a body whose centre of mass is not its place turns about the first', async () => {
  const Hammer = shapedKind('hammer');
  const { game, add } = await yard({
    scene: {},
    gravity: 0,
    bodies: [{ kind: Hammer, shape: { shape: 'box', x: 2 } }],
  });
  const [plain, flipped] = [add(Hammer, { spin: Math.PI }), add(Hammer, { y: 500, spin: Math.PI, flipX: 1 })];
  game.step(60);
  expect([plain.x, plain.y, flipped.x]).toEqual([80, 0, -80].map((place) => expect.closeTo(place, 2)));
});

test('a stack of 20 boxes stands for a minute without sleep', async () => {
  const { game, add } = await yard({ sleep: false });
  const stack = Array.from({ length: 20 }, (_, at) => add(Crate, { x: (at % 2) * 0.2, y: -10 - at * 20 }));
  const top = game.step(3600) && stack.at(-1);
  expect([Math.abs(top.x) < 1, top.y, Math.hypot(top.vx, top.vy) < 0.5]).toEqual([true, within(0.01, -390), true]);
});

test.each([Ball, Crate])('a box a hundred times as heavy rests on a $name', async (kind) => {
  const { game, add } = await yard();
  const [small, large] = [add(kind, { y: -10 }), add(Crate, { y: -40, size: 40, weight: 25 })];
  game.step(600);
  expect([small.y < -8.5, large.y < -37, Math.abs(large.x) < 1, large.asleep]).toEqual([true, true, true, 1]);
});

test('a chain of 100 links holds as it falls from the level and swings', async () => {
  const { game, add } = await yard({
    scene: {},
    bodies: [{ kind: Plank, group: 1 }],
    joints: [{ kind: Link, type: 'hinge' }],
  });
  const links = Array.from({ length: 100 }, (_, at) => add(Plank, { x: 6 + at * 12, size: 12, stretch: 5 }));
  links.forEach(({ handle }, at) => add(Link, { x: at * 12, body: handle, base: links[at - 1]?.handle }));
  const lengthOf = () =>
    links.reduce((sum, { x, y }, at) => sum + Math.hypot(x - (links[at - 1]?.x ?? -6), y - (links[at - 1]?.y ?? 0)), 0);
  expect(Math.max(...track(game, 1200, lengthOf))).toBeLessThan(1200 * 1.1);
});
