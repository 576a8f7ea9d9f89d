import { arcadeStates, defineGame, move, onSpawn, runSpawners } from 'emberfield/sim';
import { hud } from './hud.ts';
import { Fighter, Fireball } from './kinds.ts';
import { setup } from './setup.ts';
import { castFireballs } from './systems/cast-fireballs.ts';
import { dressFighter } from './systems/dress-fighter.ts';
import { burnOutFireballs, cancelFireballs, flyFireballs } from './systems/fly-fireballs.ts';
import { judge } from './systems/judge.ts';
import { landHits } from './systems/land-hits.ts';
import { obeyPlayer } from './systems/obey-player.ts';
import { keepFightersOnMap, steerFighters } from './systems/steer-fighters.ts';

export default defineGame({
  name: 'arena',
  view: { width: 1280, height: 720 },
  ...setup,
  kinds: [Fighter, Fireball],
  contacts: [
    [Fireball, Fireball],
    [Fireball, Fighter],
  ],
  hooks: [onSpawn(Fighter, dressFighter)],
  states: arcadeStates({
    menu: { systems: [steerFighters, move] },
    over: { enter: ({ effects, variables }) => effects.sound(variables.won ? 'won' : 'lost') },
    play: {
      enter: ({ effects }) => effects.music('embers'),
      systems: [
        obeyPlayer,
        castFireballs,
        steerFighters,
        flyFireballs,
        move,
        cancelFireballs,
        landHits,
        burnOutFireballs,
        runSpawners,
        judge,
        keepFightersOnMap,
      ],
    },
  }),
  hud,
});
