import assert from 'node:assert/strict';
import { axisWalls } from '../peers/axis-walls.js';
import { timeCalls } from '../ticks.js';

/** Two sides that stop the same bodies. Each call is timed alone, on the movement of a whole tick of the game. */
async function wallSides(lab, game, kind, options) {
  const { collisions } = game.context;
  const pool = game.pool({ name: kind });
  const peer = await axisWalls(game, kind);
  const { stopAtWalls } = collisions;
  function side(isOurs) {
    const times = [];
    collisions.stopAtWalls = () => {
      const stop = () => stopAtWalls.call(collisions, pool.kind, options);
      if (isOurs) return times.push(...timeCalls(1, stop));
      times.push(...timeCalls(1, peer.stop, peer.copy));
      stop();
    };
    game.step(lab.times(20));
    return times;
  }
  /** The share of the bodies that both sides leave within a tenth of a pixel. */
  function agreement() {
    const { x, y } = pool.columns;
    const rows = Array.from({ length: pool.count }, (_, row) => row);
    const theirs = new Map(rows.map((row) => [peer.columns.slot[row], row]));
    const isNear = (row, other = theirs.get(pool.storage.slot[row])) =>
      Math.hypot(x[row] - peer.columns.x[other], y[row] - peer.columns.y[other]) < 0.1;
    return rows.filter((row) => isNear(row)).length / rows.length;
  }
  return { ours: () => side(true), theirs: () => side(false), agreement };
}

const hills = (lab, height) =>
  lab.start('stress', { scene: 'hills', set: { 'hills.walkers': lab.size(100_000), 'hills.height': height } });

const walls = {
  id: 'levels-walls',
  async measure(lab) {
    const [sloped, flat] = [(await hills(lab, 2)).step(60), (await hills(lab, 0)).step(60)];
    const queue = await lab.start('stress', { scene: 'queue', set: { 'armies.soldiers': lab.size(20_000) } });
    const walkers = await wallSides(lab, sloped, 'walker', { walks: true });
    const boxes = await wallSides(lab, flat, 'walker', {});
    const crowd = await wallSides(lab, queue.step(lab.times(900)), 'soldier', {});
    const [walking, sliding, axes, jammed, jammedAxes] = await lab.interleave(
      8,
      walkers.ours,
      boxes.ours,
      boxes.theirs,
      crowd.ours,
      crowd.theirs,
    );
    assert.ok(
      sloped.entities('walker').every(({ onFloor }) => onFloor),
      'a walker left the ground',
    );
    assert.ok(Math.min(boxes.agreement(), crowd.agreement()) > 0.97, 'the two kernels stopped bodies in other places');
    const label = 'axis by axis';
    return [
      {
        work: '`stopAtWalls`, 100,000 walkers on `hills`',
        ours: walking,
        label: `${label}, on flat ground`,
        theirs: axes,
        goal: { most: 2 },
      },
      { work: '`stopAtWalls`, 100,000 boxes on flat ground', ours: sliding, label, theirs: axes, goal: { most: 1 } },
      { work: '`stopAtWalls`, 20,000 circles in `queue`', ours: jammed, label, theirs: jammedAxes, goal: { most: 1 } },
    ];
  },
};

/** What a game would write in place of tweens: each row has its own start, length and ends. */
function swing(y, { start, ticks, from, to }, count, tick) {
  for (let row = 0; row < count; row++) {
    const legs = (tick - start[row]) / ticks[row];
    const phase = legs - 2 * Math.floor(legs / 2);
    const t = phase > 1 ? 2 - phase : phase;
    y[row] = from[row] + (to[row] - from[row]) * (t < 0.5 ? 2 * t * t : 1 - 2 * (1 - t) * (1 - t));
  }
}

const tweens = {
  id: 'levels-tweens',
  async measure(lab) {
    const game = await lab.start('stress', { scene: 'tweens', set: { count: lab.size(100_000) } });
    const { world } = game.context;
    const pool = game.pool({ name: 'dot' });
    const own = (make) => Float32Array.from({ length: pool.count }, (_, row) => make(pool.at(row)));
    const plan = {
      start: own(() => 0),
      ticks: own(({ x }) => Math.round((1 + (x / world.width) * 2) * world.tickRate)),
      from: own(({ y }) => y),
      to: own(({ y }) => y + world.height * 0.6),
    };
    const y = new Float32Array(pool.count);
    let tick = 0;
    const [ours, theirs] = await lab.interleave(
      8,
      () => timeCalls(lab.times(100), () => (world.ticks++, world.tweens.beginTick(true))),
      () => timeCalls(lab.times(100), () => swing(y, plan, pool.count, ++tick)),
    );
    assert.ok(
      y.every((value, row) => Math.abs(value - pool.columns.y[row]) < 0.01),
      'the tweens and the loop differ',
    );
    return { work: '100,000 tweens', ours, label: 'a column loop', theirs, goal: { most: 2 } };
  },
};

export default [walls, tweens];
