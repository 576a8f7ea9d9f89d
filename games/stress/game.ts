import { defineGame, move } from 'emberfield/sim';
import { Dot, setup } from './setup.ts';
import { bounce, churn, populate, separate, throwParticles, turn } from './systems.ts';

export default defineGame({
  name: 'stress',
  view: { width: 800, height: 600 },
  scene: 'sprites',
  ...setup,
  kinds: [Dot],
  states: { play: { enter: populate, systems: [churn, move, turn, separate, bounce, throwParticles] } },
});
