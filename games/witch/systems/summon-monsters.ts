import type { Rectangle } from 'emberfield/sim';
import { EvilMissile, Missile, Monster } from '../kinds.ts';
import type { WitchTick } from '../setup.ts';

/** Pixels between a new monster and the edge of its bounds, so that all of it shows. */
const INSET = 24;
/** Rounding in a sum of ticks must not make a monster a tick late. */
const EARLY = 1e-9;

function boundsOf({ world, config }: WitchTick): Rectangle {
  return config.monsters.bounds === 'world' ? world : world.camera;
}

export function summonMonsters(tick: WitchTick): void {
  const { world, config, variables, random, effects, dt } = tick;
  const monsters = world.pool(Monster);
  const { left, top, right, bottom } = boundsOf(tick);
  variables.monstersOwed += config.monsters.spawnRate * (1 + config.monsters.anger * variables.gathered) * dt;
  const due = Math.floor(variables.monstersOwed + EARLY);
  variables.monstersOwed -= due;
  for (let wanted = Math.min(due, config.monsters.max - monsters.count); wanted > 0; wanted--) {
    const x = random.between(left + INSET, right - INSET);
    const y = random.between(top + INSET, bottom - INSET);
    monsters.spawn(x, y);
    effects.sound('bubble', { x, y });
  }
}

export function removeLostThings(tick: WitchTick): void {
  const { world, config } = tick;
  const bounds = boundsOf(tick);
  world.pool(Monster).destroyOutside(bounds, config.monsters.margin);
  world.pool(Missile).destroyOutside(bounds, config.monsters.margin);
  world.pool(EvilMissile).destroyOutside(bounds, config.monsters.margin);
}
