import { hypot } from 'emberfield/sim';
import { BOSS } from '../breeds.ts';
import { Enemy, Hero } from '../kinds.ts';
import { Screen } from '../screen.ts';
import type { HordeTick } from '../setup.ts';
import { hourOf } from '../stats.ts';
import { hurtHero } from './fight.ts';
import { findGate } from './summon.ts';

export function livingBosses({ world, variables }: HordeTick) {
  return [...variables.bosses.subarray(0, variables.bossesSent)].flatMap(
    (handle) => world.pool(Enemy).get(handle) ?? [],
  );
}

/** While a boss lives, it marks the ground under the hero, and the mark is struck a moment later. */
export function leadBosses(tick: HordeTick): void {
  const { world, config, variables, effects } = tick;
  const { timers } = world;
  const hero = world.pool(Hero).first();
  const isDue = variables.bossesSent < Math.min(Math.floor(hourOf(tick) * (config.boss.count + 1)), config.boss.count);
  const gate = isDue && findGate(tick, false);
  const boss = gate && world.pool(Enemy).add({ ...gate, breed: BOSS });
  if (boss) {
    variables.bosses[variables.bossesSent++] = boss.handle;
    effects.sound('roar');
  }
  const bosses = livingBosses(tick);
  for (const each of bosses) each.pace = config.boss.speed / Math.max(config.enemies.speed, 0.001);
  if (!hero) return;
  if (timers.fired('slam')) {
    const { slamX, slamY } = variables;
    if (hypot(hero.x - slamX, hero.y - slamY) < config.boss.slamRadius) hurtHero(tick, config.boss.slamDamage);
    effects.burst('blast', slamX, slamY, { tint: 0xff4060, scale: config.boss.slamRadius, speed: 60 });
    effects.sound('slam');
    world.camera.shake(8);
    world.use(Screen).shockwave({ x: slamX, y: slamY }, { radius: config.boss.slamRadius * 3 });
  } else if (bosses.length > 0 && !timers.running('slam rest')) {
    [variables.slamX, variables.slamY] = [hero.x, hero.y];
    timers.start('slam', config.boss.slamWarning);
    timers.start('slam rest', config.boss.slamWarning + config.boss.slamEvery);
  }
}
