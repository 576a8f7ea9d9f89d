import { cos, sin, TAU, type EntityOf } from 'emberfield/sim';
import { Blade, Enemy, type Hero } from '../kinds.ts';
import type { HordeTick } from '../setup.ts';
import { damageOf, rankOf } from '../stats.ts';
import { wound } from './wound.ts';

export const BLADE_TINT = 0x9fe0ff;
/** Ticks between two cuts of one blade. */
const CUT_PERIOD = 4;

/** Keeps the blades evenly spaced on their orbit, and lets them cut. */
export function swingBlades(tick: HordeTick, hero: EntityOf<typeof Hero>): void {
  const { world, collisions, config, dt } = tick;
  const blades = world.pool(Blade);
  const rank = rankOf(tick, 'blades');
  while (rank > 0 && blades.count <= rank) blades.add({ x: hero.x, y: hero.y, parent: hero.handle, offsetX: 1 });
  const first = blades.first();
  if (!first) return;
  const scale =
    (config.blades.radius * (1 + (rank - 1) * 0.14) + 0.01) /
    Math.sqrt(first.offsetX * first.offsetX + first.offsetY * first.offsetY);
  const [x, y] = [first.offsetX * scale, first.offsetY * scale];
  for (const blade of blades) {
    const turn = (blade.row * TAU) / blades.count;
    blade.offsetX = x * cos(turn) - y * sin(turn);
    blade.offsetY = x * sin(turn) + y * cos(turn);
    blade.orbit = config.blades.turning;
    blade.radius = 10 + rank * 2;
    blade.angle = (blade.angle + 12 * dt) % TAU;
    if ((world.ticks + blade.row) % CUT_PERIOD !== 0) continue;
    const { count, rows } = collisions.within(Enemy, blade.x, blade.y, blade.radius);
    for (let found = 0; found < count; found++) wound(tick, rows[found], damageOf(tick, 'blades'), BLADE_TINT);
  }
}
