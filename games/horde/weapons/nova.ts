import { hypot, type EntityOf } from 'emberfield/sim';
import { BOSS } from '../breeds.ts';
import { Enemy, type Hero } from '../kinds.ts';
import type { HordeTick } from '../setup.ts';
import { damageOf, rankOf, strike } from '../stats.ts';
import { wound } from './wound.ts';

export const NOVA_TINT = 0xffa040;
/** Seconds for which its ring shows. */
export const NOVA_GLOW = 0.4;
/** Pixels a second. */
const THROW = 240;

export const novaRadius = (tick: HordeTick) => tick.config.nova.radius * (1 + (rankOf(tick, 'nova') - 1) * 0.24);

export function burstNova(tick: HordeTick, hero: EntityOf<typeof Hero>): void {
  const { world, collisions, effects } = tick;
  if (strike(tick, 'nova') === 0) return;
  const { x, y, vx, vy, breed } = world.pool(Enemy).columns;
  const [radius, damage] = [novaRadius(tick), damageOf(tick, 'nova')];
  const { count, rows } = collisions.within(Enemy, hero.x, hero.y, radius);
  for (const row of rows.subarray(0, count)) {
    wound(tick, row, damage, NOVA_TINT);
    if (breed[row] === BOSS) continue;
    const scale = THROW / Math.max(hypot(x[row] - hero.x, y[row] - hero.y), 1);
    vx[row] = (x[row] - hero.x) * scale;
    vy[row] = (y[row] - hero.y) * scale;
  }
  world.timers.start('nova glow', NOVA_GLOW);
  effects.burst('blast', hero.x, hero.y, { tint: 0xd8862e, scale: radius, speed: radius });
  effects.sound('nova');
}
