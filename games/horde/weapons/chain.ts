import type { EntityOf } from 'emberfield/sim';
import { Enemy, type Hero } from '../kinds.ts';
import { MAX_ARCS, type HordeTick } from '../setup.ts';
import { damageOf, strike } from '../stats.ts';
import { wound } from './wound.ts';

export const CHAIN_TINT = 0xb8c8ff;
/** Seconds for which its arcs show. */
export const CHAIN_GLOW = 0.25;
/** The first leap may be this many times as long as the rest. */
const FIRST_LEAP = 3.5;

/** Each leap goes to a random enemy in reach that the lightning has not struck. */
export function castLightning(tick: HordeTick, hero: EntityOf<typeof Hero>): void {
  const { world, collisions, config, variables, random, effects } = tick;
  const rank = strike(tick, 'chain');
  if (rank === 0) return;
  const { x, y, numbUntil } = world.pool(Enemy).columns;
  variables.arcCount = 0;
  for (let bolt = 0; bolt < Math.ceil(rank / 2); bolt++) {
    let [fromX, fromY] = [hero.x, hero.y];
    for (let leap = 0; leap < rank * 5 && variables.arcCount < MAX_ARCS; leap++) {
      const { count, rows } = collisions.within(
        Enemy,
        fromX,
        fromY,
        config.chain.reach * (leap === 0 ? FIRST_LEAP : 1),
      );
      const fresh = rows.subarray(0, count).filter((row) => numbUntil[row] <= world.ticks);
      if (fresh.length === 0) break;
      const row = random.pick(fresh);
      variables.arcs.set([fromX, fromY, x[row], y[row]], 4 * variables.arcCount++);
      [fromX, fromY] = [x[row], y[row]];
      numbUntil[row] = world.ticks + 1;
      wound(tick, row, damageOf(tick, 'chain'), CHAIN_TINT);
      effects.sound('chain');
    }
  }
  world.timers.start('chain glow', CHAIN_GLOW);
}
