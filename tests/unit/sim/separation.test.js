import { cos, defineKind, sin, TAU } from 'emberfield/sim';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../../engine/sim/basics/random.ts';
import { sandbox } from './sandbox.js';

const Ball = defineKind('ball', { capacity: 30_000, radius: 8, body: { shape: 'circle' } });
const Marble = defineKind('marble', { capacity: 3000, radius: 8, body: { shape: 'circle', density: 3 } });

const squad = (side, gap, x = 0, y = 0, radius = 8) =>
  Array.from({ length: side * side }, (_, at) => ({
    x: x + (at % side) * gap,
    y: y + Math.floor(at / side) * gap,
    radius,
  }));
const some = (length, make) => Array.from({ length }, (_, at) => ({ radius: 8, ...make(at) }));

/** Each gives bodies that overlap only a few others. */
const PARTS = {
  squad: (random) => squad(12, 15, random.next() * 4000, random.next() * 4000),
  tightSquad: (random) => squad(10, 7.3, random.next() * 4000, -900),
  specks: (random) => squad(20, 0.18, random.next() * 4000, -500, 0.1),
  fewSpecks: (random) => squad(7, 0.18, random.next() * 4000, -600, 0.1),
  small: (random) => squad(20, 2.1, random.next() * 4000, -700, 1.1),
  scattered: (random) => some(400, () => ({ x: random.next() * 4000, y: random.next() * 4000 })),
  line: (random) =>
    [random.pick([0, 1, -1, 40])].flatMap((slope) =>
      some(300, (at) => ({ x: (at * 11) / Math.hypot(1, slope), y: (at * 11 * slope) / Math.hypot(1, slope) })),
    ),
  ring: () => some(200, (at) => ({ x: cos((at * TAU) / 200) * 400, y: sin((at * TAU) / 200) * 400 })),
  // Squads a power of two of cells apart fall on the same cells of a table that wraps.
  repeats: () => some(30, (at) => ({ x: 8000 + at * 16.008 * 2048 })).flatMap(({ x }) => squad(3, 13, x, 0)),
  sizes: (random) =>
    some(150, () => ({ x: random.next() * 9000, y: random.next() * 9000, radius: 2 ** random.between(-3, 8) })),
  outliers: (random) => some(6, (at) => ({ x: -(10 ** (4 + (at >> 1))) + random.next() * 9, y: 1e5 })),
};

function shuffled(list, random) {
  return list
    .map((each) => [random.next(), each])
    .sort(([a], [b]) => a - b)
    .map(([, each]) => each);
}

/** Where each of `own` should be after one pass, and the most that any overlaps. */
function byBruteForce(own, others, byMass) {
  let most = 0;
  const [xs, ys, radii] = ['x', 'y', 'radius'].map((name) => Float64Array.from(others, (other) => other[name]));
  const places = own.map((one) => {
    let [x, y, overlaps] = [one.x, one.y, 0];
    const { x: ownX, y: ownY, radius: ownRadius } = one;
    for (let at = 0; at < xs.length; at++) {
      const dx = ownX - xs[at];
      const dy = ownY - ys[at];
      const reach = ownRadius + radii[at];
      if (dx * dx + dy * dy >= reach * reach || others[at] === one) continue;
      const other = others[at];
      const [mass, otherMass] = [one, other].map(({ radius, density }) => (byMass ? radius * radius * density : 1));
      const push = ((reach / Math.hypot(dx, dy) - 1) * otherMass) / (mass + otherMass);
      [x, y, overlaps] = [x + dx * push, y + dy * push, overlaps + 1];
    }
    most = Math.max(most, overlaps);
    return { x, y };
  });
  return { places, most };
}

test('separation is exact while no body overlaps more than 16, wherever the rest are', async () => {
  let exact = 0;
  const run = async (seed, parts, from, byMass) => {
    const [game, random] = [await sandbox({ kinds: [Ball, Marble] }), new Random(seed)];
    for (const values of shuffled(
      parts.flatMap((part) => PARTS[part](random)),
      random,
    ))
      game.pool(random.pick([Ball, from])).add(values);
    const read = (kind) => game.entities(kind.name).map((each) => ({ ...each, density: kind.body.density ?? 1 }));
    const balls = read(Ball);
    const others = from === Ball ? balls : read(from);
    const wanted = [byBruteForce(balls, others, byMass), byBruteForce(others, balls, byMass)];
    const places = wanted.flatMap((side) => side.places);
    if (wanted.some(({ most }) => most > 16) || places.some(({ x }) => Number.isNaN(x))) return;
    game.context.collisions.separate(Ball, { from, byMass });
    const isWrong = ({ x, y }, at) =>
      !(Math.hypot(x - places[at].x, y - places[at].y) < 0.002 + Math.hypot(x, y) * 2e-7);
    expect([...read(Ball), ...read(from)].filter(isWrong)).toEqual([]);
    exact++;
  };
  const parts = fc.subarray(Object.keys(PARTS), { minLength: 1, maxLength: 5 });
  await fc.assert(fc.asyncProperty(fc.nat(), parts, fc.constantFrom(Ball, Ball, Marble), fc.boolean(), run), {
    seed: 14,
    numRuns: 200,
  });
  expect(exact).toBeGreaterThan(160);
});

const piledIn = (game) => game.step().snapshot().timings.at(-1).counts.get('piled bodies') ?? 0;
const start = () =>
  sandbox({ kinds: [Ball], contacts: [[Ball, Ball]], systems: [({ collisions }) => collisions.separate(Ball)] });

test('a squad among scattered bodies comes apart, and is no pile', async () => {
  const [game, random] = [await start(), new Random(1)];
  for (const values of shuffled([...PARTS.squad(random), ...PARTS.scattered(random)], random))
    game.pool(Ball).add(values);
  expect(piledIn(game)).toBe(0);
  const { count, a, b } = game.step(600).context.collisions.contacts(Ball, Ball);
  const { x, y } = game.pool(Ball).columns;
  const overlaps = Array.from({ length: count }, (_, at) => 16 - Math.hypot(x[a[at]] - x[b[at]], y[a[at]] - y[b[at]]));
  expect(Math.max(0, ...overlaps)).toBeLessThan(0.01);
});

test('the profiler counts a pile, until it has spread', async () => {
  const game = await start();
  for (let made = 0; made < 500; made++) game.pool(Ball).spawn(400, 300);
  expect([piledIn(game) > 450, piledIn(game.step(200))]).toEqual([true, 0]);
});

test('a large pool is re-sorted a stretch at a time, and then left alone while it stands still', async () => {
  const [game, random] = [(await start()).step(), new Random(1)];
  for (const values of shuffled(squad(160, 20), random)) game.pool(Ball).add(values);
  const byHandle = () =>
    game
      .entities('ball')
      .sort((a, b) => a.id - b.id)
      .map(({ id, x, y }) => `${id} ${x} ${y}`);
  const jumps = () =>
    game
      .pool(Ball)
      .columns.y.subarray(0, 25_600)
      .filter((y, row, all) => Math.abs(y - all[row - 1]) > 20).length;
  const before = byHandle();
  const after = Array.from({ length: 61 }, () => (game.step(), jumps()));
  expect(Math.max(...after.map((now, tick) => (after[tick - 1] ?? 25_600) - now))).toBeLessThan(6000);
  const { rowsVersion } = game.step(120).pool(Ball);
  expect([byHandle(), game.step(60).pool(Ball).rowsVersion]).toEqual([before, rowsVersion]);
  expect(jumps()).toBeLessThan(25_600 / 2);
});
