import assert from 'node:assert/strict';
import { frameSampler, shoot, withFrameCounter } from '../frames.js';
import { plainDiffusion, plainLife, plainSand } from '../peers/plain-cells.js';
import { startCrowd, ticksOf, timeCalls } from '../ticks.js';

const PLAIN = 'a plain loop';
const sideOf = (lab, side = 1024) => (lab.tiny ? side / 16 : side);
const start = (lab, state, set, options) => lab.start('tests/fixtures/grids', { state, set, ...options });
const gridOf = ({ context: { world } }, name) =>
  [...world.features].find(([feature]) => feature.name.endsWith(name))[1];
const stepsOf = (lab, step) => () => timeCalls(lab.times(20), step);
const sumOf = (values) => values.reduce((sum, value) => sum + value, 0);

const grainsIn = (values) => values.filter((value) => value === 1).length;

const diffuse = {
  id: 'grids-diffuse',
  async measure(lab) {
    const game = await start(lab, 'diffuse', { heat: sideOf(lab) });
    const plain = plainDiffusion(gridOf(game, 'heat').values.slice(), sideOf(lab), 0.5);
    const [ours, theirs] = await lab.interleave(
      8,
      stepsOf(lab, () => game.step()),
      stepsOf(lab, plain.step),
    );
    assert.ok(gridOf(game, 'heat').values.every((value, at) => Math.abs(value - plain.values[at]) < 0.01));
    return { work: '`diffuse`, 1,024 × 1,024', ours, label: PLAIN, theirs, goal: { faster: 5 } };
  },
};

const ownRule = (state, grid, work, startPlain, check) => ({
  id: `grids-${state}`,
  async measure(lab) {
    const side = sideOf(lab);
    const set = state === 'life' ? { life: side } : { pile: side, awake: side };
    const games = [await start(lab, state, set), await start(lab, state, set, { threads: 2, bundle: 'two' })];
    const plain = startPlain(gridOf(games[0], grid).values.slice(), side);
    const steps = [...games.map((game) => () => game.step()), plain.step];
    const [one, two, theirs] = await lab.interleave(8, ...steps.map((step) => stepsOf(lab, step)));
    assert.equal(games[0].hash(), games[1].hash());
    check(gridOf(games[0], grid).values, plain.values);
    return [
      { work: `${work}, 1,024 × 1,024`, ours: one, label: PLAIN, theirs, goal: { faster: 1 } },
      { work: 'The same on two threads', ours: two, label: PLAIN, theirs, goal: { faster: 1.7 } },
    ];
  },
});

const asleep = {
  id: 'grids-asleep',
  async measure(lab) {
    const awake = Math.round(sideOf(lab, 4096) / 10);
    const games = [];
    for (const pile of [sideOf(lab, 4096), awake]) games.push(await start(lab, 'sand', { pile, awake }));
    for (const { runner } of games) runner.checkpoints.budget = 256e6;
    // Each sample is a mean, so that checkpoints count.
    const ticks = lab.times(300);
    const meanOf = (game) => () => timeCalls(1, () => game.step(ticks))[0] / ticks;
    const [ours, theirs] = await lab.interleave(6, ...games.map(meanOf));
    return {
      work: 'Sand on 4,096 × 4,096 with a hundredth awake, and checkpoints',
      ours,
      label: 'that hundredth alone',
      theirs,
      goal: { most: 3 },
    };
  },
};

const ants = {
  id: 'grids-ants',
  async measure(lab) {
    const games = [
      await start(lab, 'ants', { heat: sideOf(lab), ants: lab.size(500_000) }),
      await startCrowd(lab, 100_000),
    ];
    const [ours, theirs] = await lab.interleave(8, ...games.map((game) => ticksOf(game, lab.times(20))));
    return {
      work: '500,000 ants on a trail of 1,024 × 1,024',
      ours,
      label: '`crowd` 100,000',
      theirs,
      goal: { most: 4 },
    };
  },
};

const drawing = (backend, name) => ({
  id: `grids-drawing-${backend}`,
  async measure(lab) {
    const pages = [];
    for (const side of [sideOf(lab), 1]) {
      pages.push(
        await lab.open(
          `tests/bench/pages/grid.html?backend=${backend}&state=diffuse&paused&set=heat=${side}`,
          withFrameCounter,
        ),
      );
      await pages.at(-1).waitForFunction(() => window.side);
    }
    const before = await shoot(pages[0]);
    const samplers = await Promise.all(pages.map((page) => frameSampler(page, lab.times(30))));
    const [ours, theirs] = (await lab.interleave(6, ...samplers)).map((samples) => samples.map(({ script }) => script));
    assert.ok(!before.equals(await shoot(pages[0])), 'the grid stands still');
    const more = ours.map((time, at) => time - theirs[at]);
    return {
      work: `A changing grid of 1,024 × 1,024, ${name}, main thread, more than one cell`,
      ours: more,
      goal: { most: 1 },
    };
  },
});

const still = {
  id: 'grids-still',
  async measure(lab) {
    const rows = [];
    for (const felled of [0, 5]) {
      const games = [];
      for (const trees of [1_000_000, 10_000])
        games.push(
          await lab.start('tests/fixtures/woods', { set: { trees: lab.size(trees), walkers: lab.size(2000), felled } }),
        );
      // Each sample is a mean, so that the ticks that build an index count.
      const meanOf = (game) => () => sumOf(ticksOf(game, lab.times(400))()) / lab.times(400);
      const [ours, theirs] = await lab.interleave(6, ...games.map(meanOf));
      const work = felled
        ? 'The same, with 5 felled and 5 planted in each tick'
        : '2,000 walkers among 1,000,000 still trees';
      rows.push({ work, ours, label: 'among 10,000', theirs, goal: { most: 3 } });
      for (const game of games) game.dispose();
    }
    return rows;
  },
};

const filling = {
  id: 'grids-filling',
  async measure(lab) {
    const game = await lab.start('tests/fixtures/cells', { scene: 'blank', set: { side: sideOf(lab) } });
    const crowd = await startCrowd(lab, 100_000);
    const send = (command) => () => game.send(command).step();
    const fill = () => timeCalls(1, send('fill'), send('clear'));
    const [ours, theirs] = await lab.interleave(8, fill, ticksOf(crowd, lab.times(20)));
    assert.ok(game.context.world.tiles.data.layers[0].cells.some(Boolean));
    return {
      work: 'Filling 1,024 × 1,024 tiles with a terrain',
      ours,
      label: '`crowd` 100,000',
      theirs,
      goal: { most: 20 },
    };
  },
};

export default [
  diffuse,
  ownRule('life', 'life', 'Life as a rule', plainLife, (own, other) => assert.deepEqual(own.slice(), other)),
  ownRule('sand', 'pile', 'Falling sand as a rule', plainSand, (own, other) =>
    assert.ok(Math.abs(grainsIn(own) / grainsIn(other) - 1) < 0.15),
  ),
  asleep,
  ants,
  drawing('webgl2', 'WebGL2'),
  drawing('webgpu', 'WebGPU'),
  still,
  filling,
];
