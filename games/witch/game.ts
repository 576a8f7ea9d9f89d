import { arcadeStates, defineGame, move, onSpawn, runSpawners } from 'emberfield/sim';
import { hud } from './hud.ts';
import { EvilMissile, Herb, Missile, Monster, Obstacle, Witch } from './kinds.ts';
import { setup, type WitchTick } from './setup.ts';
import { castMissiles, flyMissiles, shootAtWitch } from './systems/cast-missiles.ts';
import { flyWitch, slideWitch, watchWitch } from './systems/fly-witch.ts';
import { gatherHerbs, glintHerbs } from './systems/gather-herbs.ts';
import { hurtWitch } from './systems/hurt-witch.ts';
import { judge } from './systems/judge.ts';
import { lightForest } from './systems/light-forest.ts';
import { plantObstacle } from './systems/plant-obstacle.ts';
import { shootMonsters } from './systems/pop-monsters.ts';
import { rootHerbs } from './systems/root-herbs.ts';
import { steerMonsters } from './systems/steer-monsters.ts';
import { removeLostThings, summonMonsters } from './systems/summon-monsters.ts';
import { turnMonsters } from './systems/turn-monsters.ts';

/** Ends the crickets of a screen that waits for the player, with the rush of her broom. */
function takeOff({ effects }: WitchTick): void {
  effects.music();
  effects.sound('takeOff');
}

export default defineGame({
  name: 'witch',
  view: { width: 800, height: 600 },
  ...setup,
  kinds: [Witch, Herb, Monster, Missile, EvilMissile, Obstacle],
  contacts: [
    [Witch, Herb],
    [Witch, Monster],
    [Witch, EvilMissile],
    [Missile, Monster],
  ],
  hooks: [onSpawn(Witch, watchWitch), onSpawn(Obstacle, plantObstacle)],
  states: arcadeStates({
    menu: {
      enter(tick) {
        rootHerbs(tick);
        tick.effects.music('crickets');
      },
      leave: takeOff,
      systems: [turnMonsters, steerMonsters, move, removeLostThings, summonMonsters, glintHerbs, lightForest],
    },
    play: {
      enter(tick) {
        rootHerbs(tick);
        tick.effects.music('waltz');
      },
      systems: [
        flyWitch,
        castMissiles,
        turnMonsters,
        steerMonsters,
        shootAtWitch,
        flyMissiles,
        move,
        slideWitch,
        shootMonsters,
        hurtWitch,
        gatherHerbs,
        removeLostThings,
        summonMonsters,
        runSpawners,
        rootHerbs,
        glintHerbs,
        lightForest,
        judge,
      ],
    },
    over: {
      enter({ effects, variables }) {
        effects.music('crickets');
        effects.sound(variables.won ? 'won' : 'lost');
      },
      leave: takeOff,
    },
  }),
  hud,
});
