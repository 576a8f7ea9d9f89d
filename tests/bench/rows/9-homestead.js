import assert from 'node:assert/strict';
import { besideC } from '../beside-c.js';
import { slowTicks } from '../report.js';
import { ticksOf } from '../ticks.js';

function startCity(lab, times, options) {
  const settlers = (lab.tiny ? 100 : 20_000) * times;
  const set = { 'valley.settlers': settlers, 'valley.trees': settlers * 10 };
  return lab.start('homestead', { scene: 'city', set, ...options });
}

/** The game, of whose ticks one also saves it, and one finds a wall built across the main road. */
function withEvents(lab, game) {
  const { world } = game.context;
  const road = Math.floor(world.tiles.rows / 80) * 40 + 20;
  return {
    step() {
      if (world.ticks === lab.times(900)) game.save();
      if (world.ticks === lab.times(1200))
        for (let row = road - 5; row <= road + 5; row++) world.tiles.set('things', 38, row, 'wall');
      return game.step();
    },
  };
}

const city = {
  id: 'homestead-city',
  async measure(lab) {
    const game = await startCity(lab, 1, { threads: 2 });
    const side = ticksOf(withEvents(lab, game), lab.times(200));
    const result = await besideC(lab, { work: '`city`, 1,800 ticks, two threads', rounds: 9, most: 3 }, side);
    if (result.skipped) return result;
    const { hud, threads } = game.snapshot();
    assert.ok(lab.tiny || (hud.settlers >= 20_000 && threads.running === 2), 'no whole city ran on two threads');
    return [result, slowTicks('`city`, 99th percentile tick, with a save and a new wall', result.ours, 2)];
  },
};

const tenfold = {
  id: 'homestead-tenfold',
  async measure(lab) {
    const games = [await startCity(lab, 10), await startCity(lab, 1)];
    for (const game of games) game.step(lab.times(150));
    const [ours, theirs] = await lab.interleave(3, ...games.map((game) => ticksOf(game, lab.times(30))));
    return {
      work: '`city` with ten times the settlers and trees',
      ours,
      label: 'as it is',
      theirs,
      goal: { most: 13 },
    };
  },
};

export default [city, tenfold];
