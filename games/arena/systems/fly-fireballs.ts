import { Fireball } from '../kinds.ts';
import type { ArenaTick } from '../setup.ts';

/** Speed, size and colour are read every tick, so that a change also acts on the fireballs in flight. */
export function flyFireballs({ world, config, dt }: ArenaTick): void {
  const fireballs = world.pool(Fireball);
  const { vx, vy, aimX, aimY, rangeLeft, radius, tint } = fireballs.columns;
  radius.fill(config.fireball.radius, 0, fireballs.count);
  tint.fill(config.fireball.color, 0, fireballs.count);
  for (let row = 0; row < fireballs.count; row++) {
    const way = Math.min(config.fireball.speed * dt, rangeLeft[row]);
    rangeLeft[row] -= way;
    vx[row] = (aimX[row] * way) / dt;
    vy[row] = (aimY[row] * way) / dt;
  }
}

/** Runs after the hits, so that a fireball's last stretch still counts. */
export function burnOutFireballs({ world }: ArenaTick): void {
  const fireballs = world.pool(Fireball);
  const { rangeLeft } = fireballs.columns;
  for (let row = 0; row < fireballs.count; row++) if (rangeLeft[row] <= 0) fireballs.destroy(row);
}

export function cancelFireballs({ world, collisions, effects, dt }: ArenaTick): void {
  const fireballs = world.pool(Fireball);
  const { x, y, vx, vy, tint } = fireballs.columns;
  const { count, a, b, time } = collisions.contacts(Fireball, Fireball);
  for (let contact = 0; contact < count; contact++) {
    const first = a[contact];
    if (!fireballs.isAlive(first) || !fireballs.isAlive(b[contact])) continue;
    fireballs.destroy(first);
    fireballs.destroy(b[contact]);
    const past = (1 - time[contact]) * dt;
    effects.sound('fizzle', { x: x[first], y: y[first] });
    effects.burst('sparks', x[first] - vx[first] * past, y[first] - vy[first] * past, { tint: tint[first] });
  }
}
