import { BOSS } from '../breeds.ts';
import { Enemy, Hero } from '../kinds.ts';
import { Screen } from '../screen.ts';
import type { HordeTick } from '../setup.ts';
import { fullLifeOf, rankOf } from '../stats.ts';
import { swingBlades } from '../weapons/blades.ts';
import { castLightning } from '../weapons/chain.ts';
import { burstNova } from '../weapons/nova.ts';
import { fireBolts, landShots, throwLances } from '../weapons/shots.ts';

const WEAPONS = [fireBolts, throwLances, swingBlades, burstNova, castLightning];
/** No more than this many bite at once, and a boss counts as all of them. */
const MOST_BITES = 5;

/** All that asks where the enemies are is one system, so that their grid is checked once. */
export function fight(tick: HordeTick): void {
  const { world, collisions, config, profile, dt } = tick;
  const hero = world.pool(Hero).first();
  if (!hero) return;
  const { breed } = world.pool(Enemy).columns;
  const { count, rows } = collisions.within(Enemy, hero.x, hero.y, hero.size * 0.36);
  const bites = rows.subarray(0, count).some((row) => breed[row] === BOSS) ? MOST_BITES : Math.min(count, MOST_BITES);
  hero.life = Math.min(hero.life + config.hero.mending * (1 + rankOf(tick, 'vigor') / 4) * dt, fullLifeOf(tick));
  if (bites > 0) hurtHero(tick, bites * config.enemies.bite * dt);
  profile.span('landShots', () => landShots(tick));
  for (const weapon of WEAPONS) profile.span(weapon.name, () => weapon(tick, hero));
}

export function hurtHero({ world, config, effects }: HordeTick, damage: number): void {
  const hero = world.pool(Hero).first();
  if (!hero || config.hero.immortal) return;
  hero.life = Math.max(hero.life - damage, 0);
  if (world.timers.running('hurt')) return;
  world.timers.start('hurt', 0.35);
  world.camera.shake(3);
  world.use(Screen).flash({ wash: 0.2, washTint: '#e0143c', split: 6 }, { seconds: 0.35 });
  hero.flash();
  effects.sound('hurt');
}
