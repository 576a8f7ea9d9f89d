import { defineKind, f32, i16, move } from 'emberfield/sim';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { assets, draw } from './drawn-maps.js';
import { sandbox } from './sandbox.js';

const Ogre = defineKind('ogre', { radius: 5, body: { shape: 'circle' }, fields: { order: i16, toX: f32, toY: f32 } });
const CALLS = {
  obey: (steering) => steering.obey(Ogre, { order: 'order', speed: 120 }),
  travel: (steering) => steering.travel(Ogre, { to: ['toX', 'toY'], speed: 120 }),
  seek: (steering) => steering.seek(Ogre, steering.goalOf(0), { flow: 'beyond', speed: 120 }),
};
function jostle({ collisions }) {
  collisions.separate(Ogre);
  collisions.stopAtWalls(Ogre);
}

const gaps = fc.record({
  size: fc.constantFrom(16, 32, 64),
  tiles: fc.constantFrom(1, 1, 2),
  share: fc.constantFrom(0.22, 0.26, 0.3, 0.35, 0.4, 0.45, 0.48),
  count: fc.constantFrom(2, 3, 8),
});

test.each(Object.keys(CALLS))(
  'by %s, bodies that come from both sides to a gap that is barely wide enough all get through',
  (call) =>
    fc.assert(
      fc.asyncProperty(gaps, async ({ size, tiles, share, count }) => {
        const rows = draw(50, 24, (column, row) => Number(column === 12 && (row < 11 || row >= 11 + tiles))).split(' ');
        const layers = { main: rows.map((row) => [...row].join(' ')) };
        const game = await sandbox(
          { assets, kinds: [Ogre], systems: [({ steering }) => CALLS[call](steering), move, jostle] },
          { scene: { tiles: { size, columns: 50, rows: 24, palette: ['rock'], layers } } },
        );
        const [gap, middle] = [size * tiles, size * (11 + tiles / 2)];
        for (let at = 0; at < count; at++) {
          const [x, y] = [size * 12 - gap * (1.5 + (at >> 2) * 1.2), middle + gap * (at % 2 ? 1 : -1) * (2 + (at & 2))];
          game.pool(Ogre).add({ x, y, radius: gap * share, toX: size * 40, toY: middle });
        }
        game.context.steering.setGoal(0, { x: size * 40, y: middle });
        const behind = () => game.entities('ogre').filter(({ x }) => x < size * 13).length;
        for (let second = 0; second < 180 && behind() > 0; second++) game.step(60);
        expect(behind()).toBe(0);
      }),
      { seed: 1, numRuns: 25 },
    ),
);
