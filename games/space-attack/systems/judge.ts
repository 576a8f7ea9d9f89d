import { Alien, Bomb } from '../kinds.ts';
import { levelOf, LEVELS } from '../levels.ts';
import type { SpaceTick } from '../setup.ts';

function celebrate({ world, effects }: SpaceTick): void {
  effects.sound('cleared');
  for (const bomb of world.pool(Bomb)) {
    effects.burst('sparks', bomb.x, bomb.y, { tint: 0xff5c9d });
    bomb.destroy();
  }
}

/** Once the wave or the ship is gone, lets the explosions play out, and then goes on to the next level or ends the game. */
export function judge(tick: SpaceTick): void {
  const { world, config, variables, states } = tick;
  const isAlive = variables.lives > 0;
  if (!variables.decided) {
    if (isAlive && world.pool(Alien).alive > 0) return;
    variables.decided = true;
    world.timers.start('breather', config.levels.breather);
    if (isAlive) celebrate(tick);
  }
  if (world.timers.running('breather')) return;
  if (isAlive && config.armada.squadrons === 0 && variables.level < LEVELS.length) {
    states.loadScene(LEVELS[variables.level++].scene, { state: 'play', keep: ['score', 'lives', 'level'] });
  } else {
    variables.won = isAlive;
    states.push('over');
  }
}

export function announceOutcome({ effects, variables }: SpaceTick): void {
  effects.music();
  effects.sound(variables.won ? 'won' : 'lost');
}

/** The campaign starts again from level 1, also in a run that was opened at a later level. */
export function awaitNewGame({ input, states }: SpaceTick): void {
  if (!input.pressed('start')) return;
  if (levelOf(states.scene) > 0) states.loadScene(LEVELS[0].scene, { state: 'play' });
  else states.restart('play');
}
