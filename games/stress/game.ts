import { defineGame, move } from 'emberfield/sim';
import { advance, muster } from './armies.ts';
import { formQueue, formSquads, march, rejoin } from './marches.ts';
import { Dot, setup, Soldier } from './setup.ts';
import { bounce, churn, drift, populate, separate, throwParticles, turn } from './systems.ts';

const BEGINNINGS = {
  sprites: populate,
  crowd: populate,
  churn: populate,
  currents: populate,
  particles: populate,
  armies: muster,
  squads: formSquads,
  queue: formQueue,
};

export default defineGame({
  name: 'stress',
  view: { width: 800, height: 600 },
  scene: 'sprites',
  ...setup,
  kinds: [Dot, Soldier],
  states: {
    play: {
      enter: (tick) => BEGINNINGS[tick.config.work](tick),
      systems: [churn, advance, march, drift, move, turn, separate, bounce, rejoin, throwParticles],
    },
  },
});
