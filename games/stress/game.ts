import { defineGame, move } from 'emberfield/sim';
import { advance, muster } from './armies.ts';
import { Dot, setup, Soldier } from './setup.ts';
import { bounce, churn, populate, separate, throwParticles, turn } from './systems.ts';

export default defineGame({
  name: 'stress',
  view: { width: 800, height: 600 },
  scene: 'sprites',
  ...setup,
  kinds: [Dot, Soldier],
  states: {
    play: {
      enter: (tick) => (tick.config.work === 'armies' ? muster(tick) : populate(tick)),
      systems: [churn, advance, move, turn, separate, bounce, throwParticles],
    },
  },
});
