import { eachRange, hypot, type RangeTick } from 'emberfield/sim';
import { Fighter, Fireball } from '../kinds.ts';
import type { ArenaTick } from '../setup.ts';

export function isCalm({ world, config }: RangeTick<ArenaTick>): boolean {
  return world.time < config.calmTime;
}

/** Casts from a fighter's centre towards a point. Towards its own centre, it casts to the right. */
export function cast({ world, config, effects }: RangeTick<ArenaTick>, caster: number, atX: number, atY: number): void {
  const fighters = world.pool(Fighter);
  const fireballs = world.pool(Fireball);
  const { x, y, radius, human } = fighters.columns;
  const { owner, rangeLeft, aimX, aimY } = fireballs.columns;
  const distance = hypot(atX - x[caster], atY - y[caster]);
  const row = fireballs.spawn(x[caster], y[caster]);
  if (row < 0) return;
  effects.sound('cast', { x: x[caster], y: y[caster], volume: human[caster] ? 1 : 0.4 });
  owner[row] = fighters.handle(caster);
  rangeLeft[row] = (config.fireball.range * radius[caster]) / config.fighter.radius;
  aimX[row] = distance > 0 ? (atX - x[caster]) / distance : 1;
  aimY[row] = distance > 0 ? (atY - y[caster]) / distance : 0;
}

/** Each bot casts at random, at where its target will be. That is the nearest player, unless bots attack each other. */
export const castFireballs = eachRange<ArenaTick>(Fighter, function castFireballs(tick, first, end) {
  const { world, config, random, variables, dt } = tick;
  if (isCalm(tick)) return;
  const fighters = world.pool(Fighter);
  const { x, y, vx, vy, human } = fighters.columns;
  const { castRate, attackEachOther, lead } = config.bots;
  const players = Array.from(variables.fighters, (handle) => fighters.rowOf(handle)).filter((row) => row >= 0);
  const gap = (row: number, other: number) => hypot(x[other] - x[row], y[other] - y[row]);
  for (let row = first; row < end; row++) {
    if (human[row] || !random.chance(castRate * dt)) continue;
    const target = attackEachOther
      ? pickRival(tick, row)
      : (players.toSorted((a, b) => gap(row, a) - gap(row, b))[0] ?? -1);
    if (target >= 0) cast(tick, row, x[target] + vx[target] * lead, y[target] + vy[target] * lead);
  }
});

/** Any other fighter in sight, or −1. */
function pickRival({ world, collisions, config, random }: RangeTick<ArenaTick>, row: number): number {
  const { x, y } = world.pool(Fighter).columns;
  const { count, rows } = collisions.within(Fighter, x[row], y[row], config.bots.sight);
  if (count < 2) return -1;
  const rival = rows[random.below(count - 1)];
  return rival === row ? rows[count - 1] : rival;
}
