import { atan2, hypot, type Point } from 'emberfield/sim';
import { ARCHERS, Arrow, BREEDS, PREY, Unit } from '../kinds.ts';
import type { LegionsTick } from '../setup.ts';

/** The top of an arrow's flight, as a share of its way. */
const ARC = 0.16;

export function wound({ world, config }: LegionsTick, row: number, harm: number, by: number): void {
  const units = world.pool(Unit);
  const { life, breed } = units.columns;
  life[row] -= (harm * (PREY[by] === breed[row] ? config.edge : 1)) / config[BREEDS[breed[row]]].armour;
  if (life[row] <= 0) units.destroy(row);
  else units.flash(row, 0.05);
}

/** It is aimed at where the enemy stands now, so those who move are often missed. */
export function shoot(tick: LegionsTick, side: number, x: number, y: number, mark: Point & { spread: number }) {
  const { world, config, random, effects } = tick;
  const way = hypot(mark.x - x, mark.y - y);
  const stray = () => (random.next() + random.next() - 1) * (mark.spread * 1.4 + way * config.arrows.scatter);
  const seconds = Math.max(way / config.arrows.speed, 0.3);
  const arrows = world.pool(Arrow);
  const row = arrows.spawn(x, y);
  if (row < 0) return;
  const { vx, vy, climb, fall, left, team, angle } = arrows.columns;
  fall[row] = (8 * ARC * way) / (seconds * seconds);
  vx[row] = (mark.x + stray() - x) / seconds;
  vy[row] = (mark.y + stray() - y) / seconds;
  climb[row] = (fall[row] * seconds) / 2;
  [left[row], team[row], angle[row]] = [seconds, side, atan2(vy[row] - climb[row], vx[row])];
  effects.sound('twang', { x, y });
}

/** An arrow hurts whichever enemy stands where it lands. Trees catch most. */
export function flyArrows(tick: LegionsTick): void {
  const { world, collisions, config, random, dt } = tick;
  const arrows = world.pool(Arrow);
  const { x, y, z, vx, vy, climb, angle, fall, left, team } = arrows.columns;
  for (let row = 0; row < arrows.count; row++) {
    z[row] += (climb[row] -= fall[row] * dt) * dt;
    if ((row + world.ticks) % 4 === 0) angle[row] = atan2(vy[row] - climb[row], vx[row]);
    if ((left[row] -= dt) > 0) continue;
    arrows.destroy(row);
    const hit = collisions.nearest(Unit, x[row], y[row], 6.5);
    if (hit < 0 || world.pool(Unit).columns.team[hit] === team[row]) continue;
    if (random.chance(1 / world.tiles.costAt(x[row], y[row]))) wound(tick, hit, config.arrows.harm, ARCHERS);
  }
}
