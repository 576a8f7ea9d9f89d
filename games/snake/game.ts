// Start here. A step is in systems/move-snakes.ts. Only the large scene needs pit/, so a first reading can skip it.
import { arcadeStates, defineGame, onSpawn } from 'emberfield/sim';
import { settle } from './board.ts';
import { hud } from './hud.ts';
import { Food, Head, Segment } from './kinds.ts';
import { refillPit } from './pit/refill.ts';
import { planWays } from './pit/steer.ts';
import { setup, type SnakeTick } from './setup.ts';
import { frameBoard } from './systems/frame-board.ts';
import { hatch } from './systems/hatch.ts';
import { moveSnakes } from './systems/move-snakes.ts';
import { obeyPlayer } from './systems/obey-player.ts';
import { serveFood } from './systems/serve-food.ts';

function begin(tick: SnakeTick): void {
  frameBoard(tick);
  refillPit(tick);
  serveFood(tick);
  tick.effects.music('garden');
}

export default defineGame({
  name: 'snake',
  view: { width: 800, height: 600 },
  ...setup,
  kinds: [Head, Segment, Food],
  hooks: [
    onSpawn(Head, hatch),
    onSpawn(Segment, (tick, row) => settle(tick, tick.world.pool(Segment).at(row))),
    onSpawn(Food, (tick, row) => settle(tick, tick.world.pool(Food).at(row))),
  ],
  states: arcadeStates<SnakeTick>({
    menu: { enter: frameBoard },
    play: { enter: begin, systems: [obeyPlayer, planWays, moveSnakes, refillPit, serveFood] },
    over: {
      enter({ effects, variables }) {
        effects.music();
        effects.sound(variables.won ? 'won' : 'lost');
      },
    },
  }),
  hud,
});
