// The two weapons that fly: firebolts, which are aimed, and the lance, which pierces.
import { atan2, cos, sin, TAU, type EntityOf } from 'emberfield/sim';
import { Enemy, Shot, type Hero } from '../kinds.ts';
import type { HordeTick } from '../setup.ts';
import { damageOf, strike } from '../stats.ts';
import { wound } from './wound.ts';

export const [BOLT_TINT, LANCE_TINT] = [0xffc266, 0xff8cc4];
const BOLT_SIGHT = 420;
/** Radians between two bolts of a volley. */
const FAN = 0.16;
/** A lance takes fewer ticks than this to pass an enemy, so it strikes each once. */
const NUMB = 10;

export function fireBolts(tick: HordeTick, hero: EntityOf<typeof Hero>): void {
  const { world, collisions, config, effects } = tick;
  const target = world.timers.running('bolts') ? -1 : collisions.nearest(Enemy, hero.x, hero.y, BOLT_SIGHT);
  const rank = target < 0 ? 0 : strike(tick, 'bolts');
  if (rank === 0) return;
  const { x, y } = world.pool(Enemy).at(target);
  for (let bolt = 0; bolt < rank; bolt++) {
    const angle = atan2(y - hero.y, x - hero.x) + Math.ceil(bolt / 2) * (bolt % 2 ? FAN : -FAN);
    launch(tick, hero, angle, config.bolts.speed, {
      damage: damageOf(tick, 'bolts'),
      hitsLeft: rank,
      secondsLeft: 1.1,
    });
  }
  effects.sound('bolt');
}

export function throwLances(tick: HordeTick, hero: EntityOf<typeof Hero>): void {
  const rank = strike(tick, 'lance');
  const count = Math.ceil(rank / 2);
  for (let lance = 0; lance < count; lance++) {
    const angle = atan2(hero.facingY, hero.facingX) + (lance * TAU) / count;
    launch(tick, hero, angle, tick.config.lance.speed, {
      damage: damageOf(tick, 'lance'),
      secondsLeft: 0.8,
      size: 36 + rank * 9,
    })?.show('lance');
    tick.effects.sound('lance');
  }
}

function launch(
  { world }: HordeTick,
  { x, y }: EntityOf<typeof Hero>,
  angle: number,
  speed: number,
  values: { damage: number; secondsLeft: number; hitsLeft?: number; size?: number },
) {
  return world.pool(Shot).add({ x, y, angle, vx: cos(angle) * speed, vy: sin(angle) * speed, ...values });
}

/** Walls stop both firebolts and lances. */
export function landShots(tick: HordeTick): void {
  const { world, collisions, effects, dt } = tick;
  const shots = world.pool(Shot);
  const { x, y, angle, damage, hitsLeft, secondsLeft } = shots.columns;
  const { numbUntil } = world.pool(Enemy).columns;
  const { count, a, b } = collisions.contacts(Shot, Enemy);
  for (let contact = 0; contact < count; contact++) {
    const shot = a[contact];
    const enemy = b[contact];
    const isLance = hitsLeft[shot] === 0;
    if (!shots.isAlive(shot) || !world.pool(Enemy).isAlive(enemy) || (isLance && numbUntil[enemy] > world.ticks))
      continue;
    wound(tick, enemy, damage[shot], isLance ? LANCE_TINT : BOLT_TINT);
    if (isLance) numbUntil[enemy] = world.ticks + NUMB;
    else if (--hitsLeft[shot] === 0) secondsLeft[shot] = 0;
    if (secondsLeft[shot] === 0) shots.destroy(shot);
  }
  for (let row = 0; row < shots.count; row++) {
    const isSpent = !shots.isAlive(row) || world.tiles.isSolid(x[row], y[row]);
    if (isSpent) effects.burst('sparks', x[row], y[row], { tint: BOLT_TINT, angle: angle[row] });
    if (isSpent || (secondsLeft[row] -= dt) <= 0) shots.destroy(row);
  }
}
