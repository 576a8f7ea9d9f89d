import { array, defineGame, defineKind, eachRange, f32, move, onSpawn, u8 } from 'emberfield/sim';
import { expect, onTestFinished, test, vi } from 'vitest';
import { withChecks } from '../../../engine/checks/index.ts';
import { Runner } from '../../../engine/runner/runner.ts';
import { TestGame } from '../../../engine/testing/test-game.ts';
import { readArt } from '../assets/read-art.js';
import { sandbox, sceneFile } from './sandbox.js';

const Ant = defineKind('ant', {
  capacity: 6000,
  radius: 4,
  body: { shape: 'circle' },
  fields: { life: f32, load: f32 },
});
const Egg = defineKind('egg', { capacity: 500, fields: { age: u8, laid: u8 }, defaults: { age: 3 } });

async function start(run, count = 20, parts = {}) {
  const variables = { score: 0, heat: array(f32, 8) };
  const game = await sandbox({ kinds: [Ant, Egg], variables, systems: [eachRange(Ant, run)], ...parts });
  for (let made = 0; made < count; made++) game.pool(Ant).add({ x: made * 10, life: made });
  game.pool(Egg).add({});
  return game;
}

test.each([0, 1, 7, 20, 4096, 5001])('each of %d rows is in one range', async (count) => {
  const game = await start(({ world }, first, end) => {
    for (let row = first; row < end; row++) world.pool(Ant).columns.load[row]++;
  }, count);
  expect(
    game
      .step(2)
      .entities('ant')
      .map(({ load }) => load),
  ).toEqual(Array(count).fill(2));
});

test('each range has random numbers of its own in each tick', async () => {
  const game = await start(({ random, effects }) => effects.emit('drew', [random.next(), random.next()]), 5000);
  const drawn = game
    .step(50)
    .snapshot()
    .events.flatMap(({ payload }) => payload);
  expect([drawn.length, new Set(drawn).size]).toEqual([1000, 1000]);
  expect(drawn.reduce((sum, each) => sum + each) / 1000).toBeCloseTo(0.5, 1);
});

test('spawns and removals come when the ranges have run, in their order, with hooks and capacity as ever', async () => {
  const seen = new Set();
  const hooks = [onSpawn(Egg, ({ world }, row) => Object.assign(world.pool(Egg).at(row), { laid: 1, vx: 5 }))];
  const game = await start(
    ({ world }, first, end) => {
      const [ants, eggs] = [world.pool(Ant), world.pool(Egg)];
      for (let row = first; row < end; row++) {
        ants.destroy((row + 1) % 4);
        for (let made = 0; made < 130; made++) eggs.columns.vx[eggs.spawn(row, made)] = made + 10;
        seen.add(`${ants.alive} ${eggs.count}`);
      }
    },
    4,
    { hooks },
  );
  const eggs = game.step().entities('egg').slice(1);
  expect([[...seen], game.entities('ant'), game.pool(Egg).refused]).toEqual([['4 1'], [], 21]);
  expect(eggs.map(({ x, y, vx, age, laid }) => [x, y, vx, age, laid])).toEqual(
    eggs.map((_, index) => [Math.floor(index / 130), index % 130, (index % 130) + 10, 3, 1]),
  );
});

test('a hook that a range has set off may run ranges of its own', async () => {
  const blast = eachRange(Ant, ({ world }, first) => void (first === 0 && world.pool(Ant).destroy(19)));
  const lay = ({ world }, first) => world.pool(Egg).add({ x: first });
  const game = await start(lay, 20, { hooks: [onSpawn(Egg, (tick) => tick.world.pool(Egg).count > 1 && blast(tick))] });
  game.step();
  expect([game.entities('egg').map(({ x }) => x), game.entities('ant').length]).toEqual([
    [0, 0, 3, 6, 9, 12, 15, 18],
    19,
  ]);
});

test('a system keeps its answer across ranges that query, and may hand them a tick with another dt', async () => {
  const age = eachRange(Ant, ({ world, collisions, dt }, first) => {
    world.pool(Ant).columns.load[first] += dt * collisions.within(Ant, first * 10, 0, 1).count;
  });
  let rows;
  function substep(tick) {
    const found = tick.collisions.within(Ant, 50, 0, 1);
    for (const dt of [2, 3]) age({ ...tick, dt });
    rows = [...found.rows.subarray(0, found.count)];
  }
  const game = (await start(() => {}, 20, { systems: [substep] })).step();
  expect([rows, game.entities('ant')[0].load]).toEqual([[5], 5]);
});

test.each([
  ['Changing variables.score', ({ variables }) => variables.score++],
  ['Changing variables.heat', ({ variables }) => variables.heat[2]++],
  ['states.change', ({ states }) => states.change('play')],
  ['world.timers.start', ({ world }) => world.timers.start('bell', 1)],
  ['Changing world.camera.zoom', ({ world }) => (world.camera.zoom = 2)],
  ['Changing world.width', ({ world }) => (world.width = 2)],
  ['world.tiles.set', ({ world }) => world.tiles.set('main', 0, 0)],
  ['collisions.separate', ({ collisions }) => collisions.separate(Ant)],
  ['steering.seek', ({ steering }) => steering.seek(Ant, { x: 0, y: 0 }, { speed: 1 })],
  ['effects.music', ({ effects }) => effects.music()],
  ['world.entities', move],
  ['Holding a whole kind inside a rectangle', ({ world }) => world.pool(Ant).keepInside(world)],
  ["Changing row 19 of ant, which is not the range's own,", ({ world }) => world.pool(Ant).flash(19)],
  [
    'Using a new entity, other than writing its row,',
    ({ world }) => world.pool(Egg).handle(world.pool(Egg).spawn(0, 0)),
  ],
  ['Another eachRange', eachRange(Egg, () => {})],
])('%s is refused, with its system', async (what, deed) => {
  const game = await start(function work(tick) {
    deed(tick);
  });
  expect(() => game.step()).toThrow(`work failed in tick 0: ${what} can't be done in eachRange`);
});

const eachRow = (deed) => (tick, first, end) => {
  for (let row = first; row < end; row++) deed(tick.world.pool(Ant).columns, row, tick);
};

test.each([
  ['wrote ant.life in row 3, outside its range.', ({ life }, row) => (life[row + 1] = 1)],
  ['wrote ant.life in row', ({ life }) => life.fill(1)],
  ['wrote ant.life in row', ({ life }, row) => (life.subarray(row)[5] = 1)],
  ['wrote egg.age, which is of another kind', (_, row, { world }) => world.pool(Egg).first().age++],
  ['writes ant.life, and ant.life depends on which range runs first', ({ life }, row) => (life[row] = life[row + 1])],
  [
    'writes ant.life, ant.load, and ant.load depends',
    ({ life, load }, row, { world }) => (life[row]++, (load[row] = world.pool(Ant).first().life)),
  ],
  [
    'writes ant.load, and what it does depends',
    ({ load }, row, { world }) => ((load[row] = 1), load[row + 1] > 0 && world.pool(Ant).destroy(row)),
  ],
  ['writes ant.x, and queries ant', ({ x }, row, { collisions }) => (x[row] += collisions.nearest(Ant, 50, 0))],
])('a test catches a function that %s', async (message, deed) => {
  const game = await start(eachRow(deed));
  expect(() => game.step()).toThrow(`each ant failed in tick 0: it ${message}`);
});

test('the check leaves no trace: not in the state, the events or the log', async () => {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  function live({ world, random, effects }, first, end) {
    const ants = world.pool(Ant);
    for (let row = first; row < end; row++) {
      ants.columns.life[row] += random.next();
      ants.flash(row);
      if (random.next() < 0.01) world.pool(Egg).spawn(row, 0);
    }
    effects.emit('ran');
    console.log('ran');
  }
  const parts = { name: 'nest', view: { width: 9, height: 9 }, kinds: [Ant, Egg] };
  const game = defineGame({ ...parts, states: { play: { systems: [eachRange(Ant, live)] } } });
  const scene = sceneFile({ spawners: [{ id: 's', kind: 'ant', count: 80 }] });
  const files = await readArt(game.assets, { 'scenes/classic.scene.json': scene });
  const [checked, plain] = [withChecks(game), game].map((each) => new TestGame(Runner.start(each, files, { seed: 1 })));
  expect([checked.step(99).snapshot().events.length, log.mock.calls.length]).toEqual([99 * 8, 99 * 8]);
  expect(checked.checkpoint().world).toEqual(plain.step(99).checkpoint().world);
});

test('in a large kind it finds a slip in one range, and lets a function read what it does not write', async () => {
  const slipping = await start(
    eachRow(({ life }, row) => life[row === 4100 ? 0 : row]++),
    6000,
  );
  expect(() => slipping.step(10)).toThrow('wrote ant.life in row 0');
  const reading = await start(
    eachRow(
      ({ life, load, x }, row, { collisions }) => (load[row] = life[collisions.nearest(Ant, x[row] - 1, 0, 99, row)]),
    ),
  );
  expect(
    reading
      .step()
      .entities('ant')
      .map(({ load }) => load)
      .slice(0, 4),
  ).toEqual([1, 0, 1, 2]);
});
