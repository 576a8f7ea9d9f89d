import { defineKind, f32, move, pushable, u8, wayStatus } from 'emberfield/sim';
import { loadGame } from 'emberfield/testing';
import { expect, test } from 'vitest';
import rules from '../../fixtures/ways/game.ts';
import { meet, MEETINGS } from '../../fixtures/ways/meetings.js';
import { sandbox } from './sandbox.js';

const start = await loadGame(rules);

test.each(
  Object.entries({
    pair: 1.2,
    circle: 1.5,
    armies: 2.5,
    mirrored: 3,
    corridor: 2,
    crossing: 2.5,
    bridge: 2,
    door: 4,
    singleFile: 9,
  }).flatMap(([name, most]) => ['travel', 'obey'].map((state) => [name, state, most])),
)('%s, by %s: all arrive within %d times the free walk', async (name, state, most) => {
  expect((await meet(start, MEETINGS[name], state, most)).late).toBe(0);
});

const fields = { toX: f32, toY: f32, status: wayStatus, isStubborn: u8, weight: f32, ...pushable };
const [Cart, Cow] = ['cart', 'cow'].map((name) => defineKind(name, { radius: 5, body: { shape: 'circle' }, fields }));

function road({ byMass, ...options } = {}) {
  function travel({ steering }) {
    for (const kind of [Cart, Cow])
      steering.travel(kind, { to: ['toX', 'toY'], status: 'status', speed: 80, ...options });
  }
  function jostle({ collisions }) {
    collisions.separate(Cart, { byMass });
    collisions.separate(Cart, { from: Cow, byMass });
  }
  return sandbox({ kinds: [Cart, Cow], systems: [travel, move, jostle] });
}

/** How far each ever strays from the line y = 656, and the furthest that each gets from where it began. */
function watch(game, ticks) {
  const all = () => [...game.entities('cart'), ...game.entities('cow')];
  const [first, strays, moves] = [all(), [], []];
  for (let tick = 0; tick < ticks; tick++, game.step())
    all().forEach(({ x, y }, at) => {
      strays[at] = Math.max(strays[at] ?? 0, Math.abs(y - 656));
      moves[at] = Math.max(moves[at] ?? 0, Math.hypot(x - first[at].x, y - first[at].y));
    });
  const late = all().filter(({ x, y, toX, toY, status }) => status !== 'arrived' || Math.hypot(toX - x, toY - y) > 0.5);
  return { strays, moves, late };
}

test.each([Cart, Cow])('a walker passes a bystander on its very row, who ends where it stood: $name', async (kind) => {
  const game = await road();
  game.pool(Cart).add({ x: 100, y: 656, toX: 1100, toY: 656 });
  game.pool(kind).add({ x: 200, y: 656, toX: 200, toY: 656 });
  const { moves, late } = watch(game, 1100);
  expect([moves[1] < 12, late]).toEqual([true, []]);
});

test('two of different kinds that are separated from each other pass too', async () => {
  const game = await road();
  game.pool(Cart).add({ x: 100, y: 656, toX: 500, toY: 656 });
  game.pool(Cow).add({ x: 500, y: 656, toX: 100, toY: 656 });
  expect(watch(game, 600).late).toEqual([]);
});

test('one that is firm keeps its line while the other goes round it, and two that are firm hold each other up', async () => {
  const meeting = async (isStubborn) => {
    const game = await road({ firm: 'isStubborn', byMass: 'weight' });
    game.pool(Cart).add({ x: 100, y: 656, toX: 500, toY: 656, isStubborn: 1, weight: 1000 });
    game.pool(Cart).add({ x: 500, y: 656, toX: 100, toY: 656, isStubborn, weight: isStubborn ? 1000 : 1 });
    return watch(game, 600);
  };
  const { strays, late } = await meeting(0);
  expect([strays[0] < 0.1, strays[1] > 9, late]).toEqual([true, true, []]);
  expect((await meeting(1)).late).toHaveLength(2);
});

test.each([
  ['one kind', Cart, 5],
  ['one kind, of very different sizes', Cart, 200],
  ['two kinds', Cow, 5],
])('with mass in a field, the lighter gives way by its share: %s', async (_, kind, radius) => {
  const { context } = await road();
  const add = (each, values) => context.world.pool(each).add({ y: 0, ...values });
  const [heavy, light] = [add(Cart, { x: 0, weight: 3 }), add(kind, { x: radius + 1, radius, weight: 1 })];
  const [wall, feather] = [
    add(Cart, { x: 1000, weight: Infinity }),
    add(kind, { x: 1001 + radius, radius, weight: 0 }),
  ];
  context.collisions.separate(Cart, { from: kind, byMass: 'weight' });
  expect([heavy.x, light.x - radius, wall.x, feather.x - radius].map((x) => Math.round(x * 100) / 100)).toEqual([
    -1, 4, 1000, 1005,
  ]);
});

test('a push carries its whole way and fades, however sharply its entity is steered', async () => {
  const game = await road({ lag: 0, speed: 0 });
  game.pool(Cart).add({ pushX: 300, pushY: -100 });
  game.pool(Cow).add({ y: 500, pushX: 300, pushTime: 0.5 });
  expect(game.step(400).entities('cart')).toMatchObject([
    { x: expect.closeTo(60, 1), y: expect.closeTo(-20, 1), pushX: 0, pushY: 0 },
  ]);
  expect(game.entities('cow')[0].x).toBeCloseTo(150, 1);
});

test("a game's own fields that are only named like a push move nothing", async () => {
  const Crate = defineKind('crate', { fields: { pushX: f32, pushY: f32, pushTime: f32 } });
  const game = await sandbox({ kinds: [Crate], systems: [move] });
  game.pool(Crate).add({ pushX: 300 });
  expect(game.step(5).entities('crate')).toMatchObject([{ x: 0, pushX: 300 }]);
});
