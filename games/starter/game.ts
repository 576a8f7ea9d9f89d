import { arcadeStates, defineGame, move, onSpawn } from 'emberfield/sim';
import { Firefly, Jar } from './kinds.ts';
import { setup, type GameTick } from './setup.ts';
import { catchFireflies, judge, stayInside, steerJar, swarm, wake } from './systems.ts';

/** What the view is sent with each frame. */
const hud = ({ world, config, variables }: GameTick) => ({
  caught: variables.caught,
  goal: config.goal,
  secondsLeft: Math.ceil(config.seconds - world.time),
});

export type Hud = ReturnType<typeof hud>;

export default defineGame({
  name: 'fireflies',
  view: { width: 1280, height: 720 },
  ...setup,
  kinds: [Jar, Firefly],
  contacts: [[Jar, Firefly]],
  hooks: [onSpawn(Firefly, wake)],
  states: arcadeStates({
    menu: { systems: [swarm, move, stayInside] },
    play: { systems: [steerJar, swarm, move, stayInside, catchFireflies, judge] },
  }),
  hud,
});
