// Seeded worlds as real games have them: clusters of very different density, lines, rings, piles, mixed sizes and far outliers.
import { cos, defineKind, f32, handle, i16, i32, sin, TAU, u16, u8 } from 'emberfield/sim';
import fc from 'fast-check';
import { Random } from '../../../engine/sim/basics/random.ts';
import { sandbox } from './sandbox.js';

export const Unit = defineKind('unit', {
  capacity: 700,
  radius: 4,
  body: { shape: 'circle' },
  fields: { team: u8, foe: handle, hp: f32, near: u8 },
});
export const Tower = defineKind('tower', {
  capacity: 700,
  size: 8,
  body: { shape: 'box', y: 0.25 },
  fields: { team: i16, foe: handle, hp: i16, near: u16 },
});
export const Flag = defineKind('flag', { capacity: 700, fields: { team: i32, foe: handle, near: f32 } });
export const kinds = [Unit, Tower, Flag];

/** Each gives a place, for a world of one awkward sort. A grid and a pile are full of ties. */
const SHAPES = {
  even: (random) => [random.next() * 900, random.next() * 900],
  clusters: (random) =>
    [random.below(4)].flatMap((at) => [at * 3000 + random.next() * 10 ** (at - 1), random.next() * 10 ** (at - 1)]),
  line: (random) => [random.next() * 5000, 7],
  ring: (random) => [random.next() * TAU].flatMap((angle) => [cos(angle) * 300, sin(angle) * 300]),
  grid: (random) => [random.below(12) * 15, random.below(12) * 15],
  piles: (random) => [random.below(3) * 0.5, 0],
  outliers: (random) =>
    random.chance(0.02) ? [-(10 ** (3 + random.below(15))), 1e7] : [random.next() * 50, random.next() * 50],
};

export const worlds = fc.record({
  seed: fc.nat(),
  shapes: fc.subarray(Object.keys(SHAPES), { minLength: 1, maxLength: 2 }),
  counts: fc.tuple(...kinds.map(() => fc.constantFrom(0, 1, 2, 9, 33, 130, 700))),
  teams: fc.constantFrom('one', 'two', 'many', 'by place'),
});

export async function populate({ seed, shapes, counts, teams }, parts) {
  const [game, random] = [await sandbox({ kinds, ...parts }), new Random(seed)];
  kinds.forEach((kind, index) => {
    const pool = game.pool(kind);
    for (let made = 0; made < counts[index]; made++) {
      const [x, y] = SHAPES[random.pick(shapes)](random);
      const team = { one: 1, two: random.below(2), many: random.below(9) - 1, 'by place': Number(x > 40) }[teams];
      pool.add({ x, y, team, foe: 1, [kind.measure]: random.pick([4, 4, 4, 40, 400]) });
    }
    for (let row = 0; row < pool.count; row++) if (random.chance(0.1)) pool.destroy(row);
  });
  return game;
}

export const centreOf = ({ kind, columns: { x, y, size } }, row) => [
  x[row],
  kind === Tower ? Math.fround(y[row] + size[row] / 4) : y[row],
];

export const teamOptions = fc.constantFrom({}, { team: 'team' }, { team: 'team', allies: true });

/** The living rows of `targets` that count for a row of `seekers`. */
export function rowsFor(seekers, row, targets, { team, allies = false }) {
  const counts = (other) =>
    targets.isAlive(other) &&
    (seekers !== targets || other !== row) &&
    (!team || (seekers.columns.team[row] === targets.columns.team[other]) === allies);
  return Array.from({ length: targets.count }, (_, other) => other).filter(counts);
}

export const squaredDistance = ([x, y], [otherX, otherY]) => (otherX - x) * (otherX - x) + (otherY - y) * (otherY - y);

/** Of equals, the lowest row. */
export function nearestOf(pool, rows, point, reach = Infinity) {
  let [nearest, least] = [-1, Infinity];
  for (const row of rows) {
    const squared = squaredDistance(point, centreOf(pool, row));
    if (squared < least && squared <= reach * reach) [nearest, least] = [row, squared];
  }
  return nearest;
}
