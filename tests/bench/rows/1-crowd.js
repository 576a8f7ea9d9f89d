import assert from 'node:assert/strict';
import { checkCrowd } from '../crowd-check.js';
import { startC } from '../peers/c.js';
import { startRapier } from '../peers/rapier.js';
import { startCrowd, ticksOf, timeCalls } from '../ticks.js';

/** A crowd, and the check that it, or a peer's copy of it, did its work since. */
async function checkedCrowd(lab, count, set) {
  const game = await startCrowd(lab, count, set);
  const [dots, side] = [game.entities('dot'), game.context.world.width];
  const check = (label = 'Emberfield', end = game.entities('dot')) => checkCrowd(label, dots, end, side);
  return { game, dots, side, check };
}

const phaser = {
  id: 'crowd-phaser',
  async measure(lab) {
    const page = await lab.open('tests/bench/pages/phaser.html');
    await page.waitForFunction(() => window.prepare);
    const { start, side } = await page.evaluate((count) => window.prepare(count), lab.size(10_000));
    const timer = (name) => () => page.evaluate((name) => window.time(name, 30), name);
    const [ours, theirs] = await lab.interleave(10, timer('emberfield'), timer('phaser'));
    for (const name of ['emberfield', 'phaser'])
      checkCrowd(name, start, await page.evaluate((name) => window.sides[name].bodies(), name), side);
    return { work: '`crowd` 10,000', ours, label: 'Phaser Arcade', theirs, goal: { faster: 30 } };
  },
};

const rapier = {
  id: 'crowd-rapier',
  async measure(lab) {
    const { game, dots, side, check } = await checkedCrowd(lab, 100_000);
    const peer = await startRapier(dots, side);
    const [ours, theirs] = await lab.interleave(4, ticksOf(game, 30), () => timeCalls(30, peer.tick));
    check();
    check('Rapier', peer.finish());
    return { work: '`crowd` 100,000', ours, label: 'Rapier', theirs, goal: { faster: 30 } };
  },
};

const c = {
  id: 'crowd-c',
  async measure(lab) {
    const { game, dots, side, check } = await checkedCrowd(lab, 100_000);
    const peer = startC(lab.scratch, dots, side);
    const work = '`crowd` 100,000';
    if (!peer) return { work, label: 'C', skipped: 'not run: there is no `cc`' };
    const shared = await lab.start('stress', { scene: 'crowd', set: { count: dots.length }, threads: 2 });
    let end;
    const [ours, onTwo, theirs] = await lab
      .interleave(10, ticksOf(game, 60), ticksOf(shared, 60), () => peer.time(60))
      .finally(async () => (end = await peer.finish()));
    assert.equal(shared.hash(), game.hash());
    check('C', end);
    check();
    return [
      { work, ours, label: 'C', theirs, goal: { most: 1.5 } },
      { work: `${work}, two threads`, ours: onTwo, label: 'C on one', theirs, goal: { most: 0.9 } },
    ];
  },
};

const million = {
  id: 'crowd-million',
  async measure(lab) {
    const crowds = [await checkedCrowd(lab, 1_000_000), await checkedCrowd(lab, 100_000)];
    const samples = await lab.interleave(4, ...crowds.map(({ game }) => ticksOf(game, 60)));
    const [ours, theirs] = samples.map((times, index) => times.map((ms) => (ms * 1e6) / crowds[index].dots.length));
    for (const { check } of crowds) check();
    return {
      work: '`crowd` 1,000,000, for each body',
      unit: 'ns',
      ours,
      label: 'at 100,000',
      theirs,
      goal: { most: 1.5 },
    };
  },
};

const order = {
  id: 'crowd-order',
  async measure(lab) {
    const crowds = [await checkedCrowd(lab, 100_000, { order: 'spawn' }), await checkedCrowd(lab, 100_000)];
    const [ours, theirs] = await lab.interleave(10, ...crowds.map(({ game }) => ticksOf(game, 60)));
    for (const { check } of crowds) check();
    return { work: '`crowd` 100,000, order `spawn`', ours, label: 'order `any`', theirs, goal: { most: 1.5 } };
  },
};

/** How each awkward crowd is arranged: once, or again before every tick, where a tick would undo it. */
const AWKWARD = {
  'all on one point': {
    always({ columns, count }, side) {
      for (const name of ['x', 'y']) columns[name].fill(side / 2, 0, count);
      for (const name of ['vx', 'vy']) columns[name].fill(0, 0, count);
    },
  },
  'spreading from one point': {
    once: ({ columns: { x, y }, count }, side) => [x, y].forEach((column) => column.fill(side / 2, 0, count)),
  },
  'one giant': { once: (dots, side) => Object.assign(dots.at(0), { x: side / 2, y: side / 2, size: side / 4 }) },
  'far outliers': {
    always(dots) {
      for (let row = 0; row < dots.count / 1000; row++) dots.teleport(row, (row - 50) * 1e7, (row % 7) * 1e8);
    },
  },
};

const awkward = {
  id: 'crowd-awkward',
  async measure(lab) {
    const even = await startCrowd(lab, 100_000);
    const side = even.context.world.width;
    const games = await Promise.all(Object.keys(AWKWARD).map(() => startCrowd(lab, 100_000)));
    const sides = Object.values(AWKWARD).map(({ once, always }, index) => {
      const dots = games[index].pool({ name: 'dot' });
      once?.(dots, side);
      return ticksOf(games[index], 30, () => always?.(dots, side));
    });
    const [theirs, ...results] = await lab.interleave(8, ticksOf(even, 30), ...sides);
    for (const game of games) {
      const places = new Set(game.entities('dot').map(({ x, y }) => `${x} ${y}`));
      assert.ok(
        places.size > even.snapshot().sprites * 0.99 && !places.has('NaN NaN'),
        'an awkward crowd was not separated',
      );
    }
    return Object.keys(AWKWARD).map((name, index) => ({
      work: `\`crowd\` 100,000, ${name}`,
      ours: results[index],
      label: 'even',
      theirs,
      goal: { most: 3 },
    }));
  },
};

export default [phaser, rapier, c, million, order, awkward];
