import { defineGame, move } from 'emberfield/sim';
import { advance, muster } from './armies.ts';
import { raiseHills, stand, stroll } from './hills.ts';
import { formQueue, formSquads, march, rejoin } from './marches.ts';
import { Dot, setup, Soldier, Walker } from './setup.ts';
import {
  bounce,
  churn,
  drift,
  populate,
  rideCurrent,
  separate,
  spinDots,
  swing,
  throwParticles,
  turn,
} from './systems.ts';

const BEGINNINGS = {
  sprites: populate,
  crowd: populate,
  churn: populate,
  currents: populate,
  particles: populate,
  armies: muster,
  squads: formSquads,
  queue: formQueue,
  hills: raiseHills,
  tweens: swing,
};

export default defineGame({
  name: 'stress',
  view: { width: 800, height: 600 },
  scene: 'sprites',
  ...setup,
  kinds: [Dot, Soldier, Walker],
  ranges: [spinDots, rideCurrent],
  states: {
    play: {
      enter: (tick) => BEGINNINGS[tick.config.work](tick),
      systems: [churn, advance, march, drift, stroll, move, turn, separate, stand, bounce, rejoin, throwParticles],
    },
  },
});
