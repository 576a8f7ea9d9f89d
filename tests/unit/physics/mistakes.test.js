import { definePhysics } from 'emberfield/physics';
import { defineKind } from 'emberfield/sim';
import { expect, onTestFinished, test, vi } from 'vitest';
import { sandbox } from '../sim/sandbox.js';
import { Ball, Crate, Link, shapedKind, yard } from './yard.js';

const Rock = shapedKind('rock');
const rock = (shape) => ({ bodies: [{ kind: Rock, shape }] });
const polygon = (...points) => ({ shape: 'polygon', points });
const star = Array.from({ length: 5 }, (_, at) => [Math.cos(at * 0.8 * Math.PI), Math.sin(at * 0.8 * Math.PI)]);
const ring = Array.from({ length: 9 }, (_, at) => [Math.cos(at * 0.69), Math.sin(at * 0.69)]);

test.each([
  [
    rock(polygon([0, 0], [1, 0], [0.4, 0.4], [0, 1])),
    'definePhysics: kind "rock": its shape: the polygon is concave at [0.4, 0.4].',
  ],
  [rock([{ shape: 'circle' }, polygon(...star)]), 'part 2 of its shape: the polygon crosses itself.'],
  [rock(polygon([0, 0], [1, 1], [2, 2])), 'its points lie on one line, so it has no mass.'],
  [rock(polygon(...ring)), 'at most 8 corners, not 9.'],
  [rock(polygon({ x: 0, y: 0 })), '"points" is a list of [x, y]'],
  [rock({ shape: 'box', height: 0 }), 'its height is 0, so it has no mass.'],
  [rock({ shape: 'star' }), 'a shape is a circle, a box, a capsule or a polygon, not "star".'],
  [rock(), 'kind "rock": it has no "body", and no "shape" here'],
  [
    { bodies: [{ kind: defineKind('bare', { body: { shape: 'box' } }) }] },
    'kind "bare": it needs `fields: { ...dynamics }`',
  ],
  [{ bodies: [Ball] }, 'each of "bodies" and "joints" has a "kind"'],
  [{ bodies: [{ kind: Ball }, { kind: Ball }] }, 'kind "ball" is listed twice.'],
  [{ bodies: [{ kind: Ball, frction: 1 }] }, 'unknown option "frction". Did you mean "friction"?'],
  [{ bodies: [{ kind: Ball, type: 'static' }] }, 'unknown type "static". Choose from'],
  [{ bodies: [{ kind: Ball, ignores: [Crate] }] }, '"ignores" takes kinds among the bodies'],
  [{ bodies: [], joints: [{ kind: Ball, type: 'hinge' }] }, 'it needs `fields: { ...joint }`'],
  [{ bodies: [], joints: [{ kind: Link, type: 'hinge', motorSpeed: 1 }] }, 'a motor needs a "motorForce"'],
])('a faulty definition is refused with its place: %#', (definition, message) => {
  expect(() => definePhysics(definition)).toThrow(message);
});

test('a polygon may run either way, repeat a point, and have one on a side', async () => {
  const shape = polygon([0, 0], [0, 1], [1, 1], [1, 0.5], [1, 0], [0, 0]);
  const { add, physics } = await yard({ bodies: [{ kind: Rock, shape }] });
  expect(physics().massOf(add(Rock, {}).handle)).toBeCloseTo(400);
});

const Ghost = defineKind('ghost');
const ball = { id: 'it', kind: 'ball', x: 12.5, y: -40 };
const link = (values) => ({ id: 'pin', kind: 'link', x: 3, y: 4, ...values });

test.each([
  [[{ ...ball, weight: 0 }], 'the ball at (12.5, -40) has no mass, because its density is 0.'],
  [[{ ...ball, grip: -1 }], 'the ball at (12.5, -40) has -1 as its friction'],
  [[ball, link({ body: 'it', base: 'it' })], 'the link at (3, 4) joins an entity to itself.'],
  [[ball, link({ base: 'it' })], 'the link at (3, 4) holds nothing.'],
  [
    [ball, { id: 'boo', kind: 'ghost' }, link({ body: 'it', base: 'boo' })],
    'as its "base" whose kind is not among the "bodies"',
  ],
  [[ball, link({ body: 'it', speed: 2 })], 'has a lower limit of 2, which is not below its upper one of 1.'],
])('a faulty entity stops its scene from starting, and is named by its place: %#', async (entities, message) => {
  const joints = [{ kind: Link, type: 'hinge', lower: 'speed', upper: 1 }];
  const starting = yard({
    scene: { entities },
    bodies: [{ kind: Ball, friction: 'grip' }],
    joints,
    parts: { kinds: [Ghost] },
  });
  await expect(starting).rejects.toThrow(message);
});

test('a value that goes wrong later stops the game before it spreads, and one that shrinks to nothing does not', async () => {
  const { game, add, physics } = await yard();
  const [small, wild] = [add(Ball, { y: -10, radius: 0 }), add(Crate, { x: 50, y: -10 })];
  expect(game.step(60) && small.y).toBeCloseTo(0, 0);
  expect(() => physics().applyImpulse(wild, { x: 0, y: 0 })).toThrow('a body is named by its handle');
  expect(() => physics().blast({ x: NaN, y: 0 }, { radius: 1, speed: 1 })).toThrow(
    'blast takes an { x, y } of finite numbers',
  );
  wild.spin = NaN;
  expect(() => game.step()).toThrow('the crate at (50, -10) has NaN as its spin.');
  await expect(yard({ gravity: 'wieght' })).rejects.toThrow('"gravity": unknown config path "wieght"');
});

test('a hit between two of a kind is listed for each, and a force on what is fixed does nothing', async () => {
  const { game, add, physics } = await yard({ gravity: 0, scene: {}, bodies: [Crate, { kind: Ball, type: 'fixed' }] });
  const [shot, target, peg] = [add(Crate, { vx: 600 }), add(Crate, { x: 25 }), add(Ball, { y: 100 })];
  physics().applyForce(peg.handle, { x: 0, y: -physics().massOf(peg.handle) });
  game.step();
  const hits = physics()
    .impacts(Crate)
    .map(({ a, b, normalX }) => [a, b, normalX]);
  expect([hits.sort((one, other) => other[2] - one[2]), physics().impacts().length, peg.vy]).toEqual([
    [
      [shot.handle, target.handle, 1],
      [target.handle, shot.handle, -1],
    ],
    1,
    0,
  ]);
});

test.each([
  [Rock, 'kind "rock" has physics\' fields, but is not among the "bodies"'],
  [Link, 'kind "link" has physics\' fields, but is not among the "joints"'],
])('a kind that was left out of the definition is named', (kind, message) =>
  expect(yard({ parts: { kinds: [kind] } })).rejects.toThrow(message),
);

test.each([
  ['never names the step', () => ({}), 1],
  ['steps only in another state', ({ step }) => ({ states: { menu: {}, play: { systems: [step] } } }), 0],
  [
    'steps from a system of its own',
    (physics) => ({ systems: [(tick) => tick.world.ticks > 90 && physics.step(tick)] }),
    0,
  ],
])('a game that %s runs on, and is warned only if its bodies have waited', async (_, partsOf, warnings) => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const physics = definePhysics({ bodies: [{ kind: Ball }] });
  const game = (await sandbox({ kinds: [Ball], features: [physics], ...partsOf(physics) })).step(80);
  game.pool(Ball).add({});
  game.step(130);
  const warning = expect.stringMatching(/kind "ball".*physics\.step.*"systems"/);
  expect(warn.mock.calls).toEqual(Array(warnings).fill([warning]));
});
