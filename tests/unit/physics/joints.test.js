import { joint } from 'emberfield/physics';
import { defineKind, onDestroy } from 'emberfield/sim';
import { describe, expect, test } from 'vitest';
import { Ball, Crate, GRAVITY, Link, periodOf, Plank, track, yard } from './yard.js';

const jointed = (definition, more) => yard({ scene: {}, joints: [{ kind: Link, ...definition }], ...more });
const near = (value) => expect.closeTo(value, 1);
const CRATE_WEIGHT = 400 * GRAVITY;

describe('a hinge', () => {
  test('stops at its limits', async () => {
    for (const [x, angle] of [
      [100, 0.5],
      [-100, -0.25],
    ]) {
      const { game, add } = await jointed({ type: 'hinge', lower: -0.25, upper: 0.5 });
      const plank = add(Plank, { x });
      add(Link, { body: plank.handle });
      expect(game.step(120) && plank.angle).toBeCloseTo(angle, 2);
    }
  });

  test.each([
    [1.1, true],
    [0.9, false],
  ])('with a motor of %d times the torque of its load lifts that: %s', async (share, lifts) => {
    const { game, add } = await jointed({ type: 'hinge', motorSpeed: -0.5, motorForce: share * 2000 * GRAVITY * 100 });
    const plank = add(Plank, { x: 100 });
    add(Link, { body: plank.handle });
    game.step(50);
    expect([plank.angle < 0, Math.abs(plank.spin + 0.5) < 0.001]).toEqual([lifts, lifts]);
  });

  test('wakes its body when a field that it goes by changes, and turns it on for many turns', async () => {
    const { game, add } = await jointed({ type: 'hinge', motorSpeed: 'speed', motorForce: 1e9 });
    const plank = add(Plank, {});
    const hinge = add(Link, { body: plank.handle });
    expect(game.step(60) && plank.asleep).toBe(1);
    hinge.speed = 7;
    game.step(600);
    expect([plank.spin, Math.abs(plank.angle) <= Math.PI, plank.x, plank.y]).toEqual([near(7), true, near(0), near(0)]);
  });

  test('follows its bodies, which collide only if it says so', async () => {
    for (const collide of [false, true]) {
      const { game, add } = await jointed({ type: 'hinge', collide }, { gravity: 0 });
      const [a, b] = [add(Crate, { vy: 60 }), add(Crate, { x: 20, vy: 60, spin: 3 })];
      const hinge = add(Link, { x: 10, y: -10, base: a.handle, body: b.handle });
      game.step(30);
      expect([b.angle - a.angle < 0.01, Math.hypot(hinge.x - a.x, hinge.y - a.y)]).toEqual([
        collide,
        near(Math.hypot(10, 10)),
      ]);
    }
  });
});

test('a weld holds a plank out from a wall, and bears its weight', async () => {
  const { game, add } = await jointed({ type: 'weld' });
  const plank = add(Plank, { x: 100 });
  const weld = add(Link, { body: plank.handle });
  game.step(120);
  expect([Math.abs(plank.y) < 1, weld.load / (2000 * GRAVITY)]).toEqual([true, near(1)]);
});

test('a spring swings at its frequency and sags by the textbook, and its picture spans it', async () => {
  const { game, add, physics } = await jointed({ type: 'distance', frequency: 1, damping: 0 }, { sleep: false });
  const ball = add(Ball, { y: 100 });
  const spring = physics().span(Link, { x: 0, y: 0 }, ball, { body: ball.handle });
  const sag = GRAVITY / (2 * Math.PI) ** 2;
  expect(periodOf(track(game, 400, () => ball.y - 100 - sag))).toBeCloseTo(60, 0);
  expect([spring.y, spring.size, spring.angle, spring.size * spring.stretch]).toEqual(
    [ball.y / 2, ball.y, Math.PI / 2, 4].map(near),
  );
});

test('a rope is slack until it is taut, and a rod is neither', async () => {
  for (const [type, least] of [
    ['rope', 55],
    ['distance', 100],
  ]) {
    const { game, add, physics } = await jointed({ type });
    const ball = add(Ball, { y: 100, vy: -300 });
    physics().span(Link, { x: 0, y: 0 }, ball, { body: ball.handle });
    const ys = track(game, 100, () => ball.y);
    expect([Math.abs(Math.min(...ys) - least) < 1, Math.max(...ys) < 100.2]).toEqual([true, true]);
  }
});

test('a slider keeps its body on its axis and unturned, stops at its limit, and is driven back by its motor', async () => {
  const { game, add } = await jointed({ type: 'slider', lower: -50, upper: 100, motorSpeed: -80, motorForce: 'speed' });
  const crate = add(Crate, { x: 30, spin: 5 });
  const slider = add(Link, { angle: Math.atan2(4, 3), body: crate.handle });
  expect(game.step(90) && [crate.x, crate.y, crate.angle]).toEqual([90, 80, 0].map(near));
  slider.speed = CRATE_WEIGHT * 3;
  expect(game.step(30) && Math.hypot(crate.vx, crate.vy)).toEqual(near(80));
  expect(game.step(200) && [crate.x, crate.y]).toEqual([0, -40].map(near));
});

test('a car on sprung wheels drives at the speed of their rims', async () => {
  const { game, add } = await yard({ joints: [{ kind: Link, type: 'wheel', motorSpeed: 'speed', motorForce: 3e6 }] });
  const car = add(Plank, { y: -25, size: 80, stretch: 2 });
  for (const x of [-30, 30])
    add(Link, { x, y: -10, angle: Math.PI / 2, speed: 12, base: car.handle, body: add(Ball, { x, y: -10 }).handle });
  game.step(300);
  expect([car.vx, Math.abs(car.angle) < 0.01, car.y > -25 && car.y < -20]).toEqual([
    expect.closeTo(120, 0),
    true,
    true,
  ]);
});

test.each([
  [1.5, 1],
  [0.9, 0],
])('a joint that breaks at %d times its load is still there: %d', async (share, left) => {
  const hooks = [onDestroy(Link, ({ variables }) => variables.snaps++)];
  const { game, add } = await jointed(
    { type: 'hinge', breaksAt: CRATE_WEIGHT * share },
    { parts: { hooks, variables: { snaps: 0 } } },
  );
  const crate = add(Crate, { y: 30 });
  add(Link, { body: crate.handle });
  game.step(60);
  expect([game.pool(Link).count, game.context.variables.snaps, crate.y < 31]).toEqual([left, 1 - left, left === 1]);
});

test('what sleeps on a joint falls when that is destroyed, or its base, and a joint goes with its body', async () => {
  const { game, add } = await jointed({ type: 'weld' }, { bodies: [Crate, { kind: Ball, type: 'fixed' }] });
  const [pegs, crates] = [Ball, Crate].map((kind, row) => [0, 100, 200, 300].map((x) => add(kind, { x, y: row * 40 })));
  const welds = crates.map(({ handle, x }, at) => add(Link, { x, body: handle, base: pegs[at].handle }));
  const handles = crates.map(({ handle }) => handle);
  expect(game.step(60) && crates.map(({ asleep }) => asleep)).toEqual([1, 1, 1, 1]);
  for (const gone of [welds[0], pegs[1], crates[2]]) gone.destroy();
  game.step().checkRestore(3);
  game.step(30);
  expect(handles.map((handle) => game.pool(Crate).get(handle)?.y > 100)).toEqual([true, true, false, false]);
  expect([game.pool(Link).count, crates[3].asleep]).toEqual([1, 1]);
});

test('the pointer drags a body while a button is held, and throws it when that is let go', async () => {
  let dragging;
  const parts = { actions: { grab: ['MouseLeft'] } };
  const { game, add, feature } = await yard({
    joints: [{ kind: Link, type: 'drag' }],
    before: [(tick) => dragging(tick)],
    parts,
  });
  dragging = feature.dragging(Link, 'grab');
  const crate = add(Crate, { y: -10 });
  game.step(60).point(300, -300).hold('MouseLeft').step(5);
  expect(game.pool(Link).count).toBe(0);
  game.release('MouseLeft').step().point(0, -12).hold('MouseLeft').step().point(100, -200).step(180);
  expect(Math.hypot(crate.x - 100, crate.y + 200)).toBeLessThan(4);
  game.point(400, -200).step(4).release('MouseLeft').step(2);
  expect([game.pool(Link).count, crate.vx > 500]).toEqual([0, true]);
});

test('a joint that names no body holds what it lies on, with the heavier as its base', async () => {
  const Rope = defineKind('rope', { size: 100, fields: { ...joint } });
  const joints = [
    { kind: Link, type: 'hinge' },
    { kind: Rope, type: 'rope' },
  ];
  const { game, add, physics } = await yard({ joints, scene: {} });
  const [ball, plank, crate] = [add(Ball, { x: 90 }), add(Plank, {}), add(Crate, { x: 500 })];
  const held = [
    add(Link, { x: 90 }),
    add(Link, { x: -50 }),
    add(Rope, { x: 500, y: -50, angle: -Math.PI / 2, startsAt: -20 }),
  ];
  game.step(60);
  expect(held.map(({ body, base }) => [body, base])).toEqual([
    [ball.handle, plank.handle],
    [plank.handle, 0],
    [crate.handle, 0],
  ]);
  expect([crate.y, ...[1, 2].map((at) => physics().travelOf(held[at].handle))]).toEqual([
    expect.closeTo(20, 0),
    expect.closeTo(Math.atan2(Math.sin(plank.angle), Math.cos(plank.angle)), 3),
    expect.closeTo(0, 0),
  ]);
});

test('a joint that is given another body takes hold of it as it lies, and drops the first, asleep or not', async () => {
  for (const wait of [1, 200]) {
    const { game, add } = await jointed({ type: 'weld' });
    const first = add(Crate, { x: 50 });
    const link = add(Link, { body: first.handle });
    game.step(wait);
    const second = add(Crate, { x: -30, y: 20, angle: 0.5 });
    expect(first.asleep).toBe(Number(wait > 1));
    link.body = second.handle;
    game.step(30);
    expect(Math.hypot(second.x + 30, second.y - 20)).toBeLessThan(0.5);
    expect(first.y).toBeGreaterThan(100);
  }
});
