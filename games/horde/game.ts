import { arcadeStates, defineGame, followParents, move, onSpawn } from 'emberfield/sim';
import { draw } from './draw.ts';
import { hud } from './hud.ts';
import { Blade, Brazier, Enemy, Gem, Hero, Lamp, Shot } from './kinds.ts';
import { Screen } from './screen.ts';
import { setup, type HordeTick } from './setup.ts';
import { chase, jostle, stopAtWalls } from './systems/crowd.ts';
import { fight } from './systems/fight.ts';
import { leadBosses } from './systems/lead-bosses.ts';
import { awaitChoice, choose, gatherGems, levelUp } from './systems/level-up.ts';
import { beginNight, lightBrazier, passNight } from './systems/pass-night.ts';
import { breedEnemy, summon } from './systems/summon.ts';
import { walk } from './systems/walk.ts';

export default defineGame({
  name: 'horde',
  view: { width: 1280, height: 720 },
  ...setup,
  kinds: [Hero, Enemy, Shot, Gem, Blade, Lamp, Brazier],
  features: [Screen],
  contacts: [[Shot, Enemy]],
  flowFields: ['hero'],
  hooks: [onSpawn(Enemy, breedEnemy), onSpawn(Brazier, lightBrazier)],
  states: {
    ...arcadeStates<HordeTick>({
      menu: { enter: beginNight },
      play: {
        enter(tick) {
          beginNight(tick);
          tick.effects.music('march');
        },
        // No enemy moves between `fight` and `jostle`, so one grid serves both.
        systems: [
          chase,
          walk,
          move,
          fight,
          jostle,
          stopAtWalls,
          followParents,
          gatherGems,
          leadBosses,
          summon,
          passNight,
          levelUp,
        ],
      },
      over: { enter: ({ effects, variables }) => effects.sound(variables.won ? 'dawn' : 'dark') },
    }),
    choosing: { freezesWorld: true, systems: [awaitChoice] },
  },
  commands: { choose },
  hud,
  draw,
});
