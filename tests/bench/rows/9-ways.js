import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { Random } from '../../../lib/engine/sim/basics/random.js';
import { CELL, centreOf, makeMap, mapOf, sceneOf, SORTS } from '../../fixtures/ways/maps.js';
import { meet, MEETINGS } from '../../fixtures/ways/meetings.js';
import { findersOn } from '../peers/pathfinding.js';
import { slowTicks } from '../report.js';
import { startCrowd, ticksOf, timeCalls } from '../ticks.js';

const PUBLIC_MAPS = '../shared/samples/pathfinding';
const startOn = (lab, map, options) => lab.start('tests/fixtures/ways', { scene: sceneOf(map), ...options });
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const Walker = { name: 'walker' };

function openCell({ columns, rows, cells }, random) {
  for (;;) {
    const [column, row] = [random.below(columns), random.below(rows)];
    if (cells[row * columns + column] === 0) return [column, row];
  }
}

function ownMap(lab, sort) {
  const [map, random] = [makeMap(sort, lab.tiny ? 64 : 512), new Random(1)];
  return { map, pairs: Array.from({ length: 400 }, () => [openCell(map, random), openCell(map, random)]) };
}

/** A map in the Moving AI format, with its pairs of cells and their shortest lengths. */
function publicMap(file) {
  const linesOf = (name) => readFileSync(`${PUBLIC_MAPS}/${name}`, 'utf8').trim().split(/\r?\n/);
  const lines = linesOf(file).slice(4);
  const cases = linesOf(`${file}.scen`)
    .slice(1)
    .map((line) => line.split(/\s+/).slice(4).map(Number));
  return {
    map: mapOf(lines[0].length, lines.length, (column, row) => lines[row][column] !== '.'),
    pairs: cases.map(([x, y, toX, toY, shortest]) => [[x, y], [toX, toY], shortest]),
  };
}

const routes = (name, read) => ({
  id: `ways-route-${name}`,
  async measure(lab) {
    const { map, pairs: given } = read(lab);
    const { steering } = (await startOn(lab, map)).context;
    const route = ([from, to]) => steering.route(centreOf(...from), centreOf(...to));
    const [first] = await lab.timed(() => timeCalls(1, () => given.slice(-3).forEach(route)), 1);
    const pairs = given.filter((pair) => route(pair)?.length > 0);
    const some = Array.from(
      { length: lab.times(100) },
      (_, at) => pairs[Math.floor(((at + 0.5) * pairs.length) / lab.times(100))],
    );
    const finders = findersOn(map);
    const peer = (finder) => () => {
      const spent = [];
      for (const pair of some) pair[2] = finder.find(pair[0], pair[1], spent);
      return mean(spent);
    };
    const [ours, ...others] = await lab.interleave(
      2,
      () => timeCalls(5, () => some.forEach(route)).map((time) => time / some.length),
      ...finders.map(peer),
    );
    const faster = Number(mean(others[1]) < mean(others[0]));
    const shares = pairs.filter((pair) => pair[2]).map((pair) => (route(pair).length / CELL / pair[2]) * 100);
    assert.ok(Math.min(...shares) > 90, 'a route cuts through a wall');
    return [
      {
        work: `\`route\` on ${name}`,
        ours,
        label: `PathFinding.js's ${finders[faster].name}`,
        theirs: others[faster],
        goal: { faster: 20 },
      },
      {
        work: `Routes on ${name}, the mean of their lengths over the shortest by steps`,
        ours: [mean(shares)],
        unit: '%',
        goal: { most: 103 },
      },
      { work: `Routes on ${name}, the worst of those`, ours: [Math.max(...shares)], unit: '%', goal: { most: 115 } },
      { work: `Routes on ${name}, the first, which prepares the map`, ours: [first], goal: { most: 500 } },
    ];
  },
});

const noWay = {
  id: 'ways-none',
  async measure(lab) {
    const { map, pairs } = ownMap(lab, 'city');
    const middle = map.columns / 2;
    for (let at = 0; at < 81; at++) {
      const [across, down] = [(at % 9) - 4, Math.floor(at / 9) - 4];
      map.cells[(middle + down) * map.columns + middle + across] = Math.max(Math.abs(across), Math.abs(down)) === 4;
    }
    const { steering } = (await startOn(lab, map)).context;
    const from = pairs
      .map(([cell]) => centreOf(...cell))
      .filter((point) => steering.canReach(point, centreOf(...pairs[0][1])));
    const side = (to) => () =>
      timeCalls(5, () => from.map((point) => steering.route(point, to))).map((time) => time / from.length);
    const [ours, theirs] = await lab.interleave(5, side(centreOf(middle, middle)), side(centreOf(...pairs[0][1])));
    assert.equal(steering.route(from[0], centreOf(middle, middle)), undefined);
    return { work: '`route` to a goal that is walled in', ours, label: 'one that is not', theirs, goal: { most: 1 } };
  },
};

const travellers = (sort) => ({
  id: `ways-travel-${sort}`,
  async measure(lab) {
    const [{ map }, random] = [ownMap(lab, sort), new Random(2)];
    const game = await startOn(lab, map, { set: { errands: lab.tiny ? 2 : 200, works: 10 } });
    for (let made = 0; made < lab.size(20_000); made++) {
      const to = centreOf(...openCell(map, random));
      game.pool(Walker).add({ ...centreOf(...openCell(map, random)), toX: to.x, toY: to.y });
    }
    const [ours, theirs] = await lab.interleave(
      6,
      ticksOf(game, lab.times(200)),
      ticksOf(await startCrowd(lab, 100_000), lab.times(60)),
    );
    const walking = game.entities('walker').filter(({ vx, vy }) => Math.hypot(vx, vy) > 20).length;
    assert.ok(lab.tiny || walking > 19_000, `only ${walking} walk`);
    const work = `20,000 travellers on ${sort}`;
    return [
      {
        work: `${work}, 200 with a new goal in each tick, and ten tiles changing a second`,
        ours,
        label: '`crowd` 100,000',
        theirs,
        goal: { most: 2 },
      },
      slowTicks(`${work}, 99th percentile tick`, ours, 1.5),
    ];
  },
});

/** Each goal lies behind a wall, so that the right way is not the straight one. */
const firstStep = {
  id: 'ways-first-step',
  async measure(lab) {
    const side = lab.tiny ? 64 : 1024;
    const map = mapOf(side, side, (column, row) => column % 64 === 32 && row % 64 > 8 && row % 64 < 56);
    const results = [];
    for (const state of ['travel', 'obey']) {
      const game = await startOn(lab, map, { state });
      for (let order = 0, across = side / 64; order < across * across; order++) {
        const from = centreOf((order % across) * 64 + 31, Math.floor(order / across) * 64 + 20);
        game.pool(Walker).add({ ...from, toX: from.x + 160, toY: from.y, order });
        game.context.steering.setGoal(order, { x: from.x + 160, y: from.y });
      }
      let [ticks, time] = [0, 0];
      await lab.timed(() => {
        for (; ticks < 600 && !game.entities('walker').every(({ vx, vy }) => vy < -Math.abs(vx)); ticks++)
          time += timeCalls(1, () => game.step())[0];
      }, 1);
      const work = `From 256 goals by \`${state}\` on 1,024 × 1,024 to everyone's first step the right way`;
      results.push({ work, ours: [ticks], unit: 'ticks', goal: { most: 5 } });
      results.push({
        work: `The time of those ticks by \`${state}\`, which prepare the map`,
        ours: [time],
        goal: { most: 1000 },
      });
    }
    return results;
  },
};

const meetings = {
  id: 'ways-meetings',
  async measure(lab) {
    const results = [];
    for (const [name, words, most] of [
      ['circle', '250 on a circle, each to the opposite point', 1.5],
      ['armies', '2,000 against 2,000 in the open', 2.5],
      ['corridor', '150 against 150 in a corridor 13 bodies wide', 4],
    ].slice(0, lab.tiny ? 1 : 3)) {
      const { times, late } = await meet(
        (options) => lab.start('tests/fixtures/ways', options),
        MEETINGS[name],
        'travel',
        10,
      );
      assert.equal(late, 0);
      results.push({ work: `${words}, until all have arrived`, ours: [times], unit: 'free walks', goal: { most } });
    }
    return results;
  },
};

/** The river's west bank, in line with the bridge. */
const WEST_BANK = 1720;

const bridge = {
  id: 'ways-bridge',
  async measure(lab) {
    const game = await lab.start('legions', {
      scene: 'battle',
      threads: 2,
      set: lab.tiny ? { 'company.size': 10 } : {},
    });
    game
      .step()
      .send('select', { from: { x: 2300, y: 2300 }, to: { x: 3500, y: 4200 } })
      .step();
    game.send('order', { from: { x: 1200, y: 3072 } }).step(30);
    function countLate() {
      const { count, columns } = game.pool({ name: 'unit' });
      const { x, y, postX, postY, selected } = columns;
      const seesPost = (row) =>
        !game.context.world.tiles.ray({ x: x[row], y: y[row] }, { x: postX[row], y: postY[row] });
      const isAcross = (row) => x[row] < WEST_BANK || (x[row] < WEST_BANK + 200 && seesPost(row));
      return selected.subarray(0, count).filter((isSelected, row) => isSelected && !isAcross(row)).length;
    }
    assert.ok(lab.tiny || countLate() > 9000, 'no host was ordered');
    let seconds = 0;
    for (; seconds < lab.times(300) && countLate() > 0; seconds++) game.step(60);
    return {
      work: 'The order of 9,700 over a bridge in `battle`, until all are across',
      ours: [seconds],
      unit: 's',
      goal: { most: 180 },
    };
  },
};

export default [
  ...Object.keys(SORTS).map((sort) => routes(sort, (lab) => ownMap(lab, sort))),
  ...(existsSync(PUBLIC_MAPS) && !process.argv.includes('--tiny') ? readdirSync(PUBLIC_MAPS) : [])
    .filter((file) => file.endsWith('.map'))
    .map((file) => routes(file.slice(0, -4), () => publicMap(file))),
  noWay,
  ...['rooms', 'city', 'scattered'].map(travellers),
  firstStep,
  meetings,
  bridge,
];
