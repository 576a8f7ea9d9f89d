import { BREED_LOOKS } from '../breeds.ts';
import { Missile, Monster, Stage } from '../kinds.ts';
import { reward } from '../score.ts';
import type { WitchTick } from '../setup.ts';

/** Pops a monster, and returns true, unless it is still bubbles or has popped already. */
export function pop({ world, effects }: WitchTick, row: number): boolean {
  const monsters = world.pool(Monster);
  const { x, y, vx, vy, stage, breed } = monsters.columns;
  if (stage[row] !== Stage.abroad) return false;
  stage[row] = Stage.popped;
  vx[row] = vy[row] = 0;
  monsters.show(row, 'pop');
  monsters.flash(row);
  effects.burst('drops', x[row], y[row], { tint: BREED_LOOKS[breed[row] - 1]?.tint });
  effects.sound('pop', { x: x[row], y: y[row], pitch: 0.8 + breed[row] / 10 });
  return true;
}

/** Each missile is spent on the first monster on its way. */
export function shootMonsters(tick: WitchTick): void {
  const { world, collisions, config } = tick;
  const missiles = world.pool(Missile);
  const { count, a, b } = collisions.contacts(Missile, Monster);
  for (let contact = 0; contact < count; contact++) {
    if (!missiles.isAlive(a[contact]) || !pop(tick, b[contact])) continue;
    missiles.destroy(a[contact]);
    world.camera.shake(config.camera.shake / 4, 0.12);
    reward(tick, config.score.monster);
  }
}
