import { eachRange } from 'emberfield/sim';
import { Fireball } from '../kinds.ts';
import type { ArenaTick } from '../setup.ts';

/** Speed, size and colour are read every tick, so that a change also acts on the fireballs in flight. */
export const flyFireballs = eachRange<ArenaTick>(Fireball, function flyFireballs({ world, config, dt }, first, end) {
  const { vx, vy, aimX, aimY, rangeLeft, radius, tint } = world.pool(Fireball).columns;
  radius.fill(config.fireball.radius, first, end);
  tint.fill(config.fireball.color, first, end);
  for (let row = first; row < end; row++) {
    const way = Math.min(config.fireball.speed * dt, rangeLeft[row]);
    rangeLeft[row] -= way;
    vx[row] = (aimX[row] * way) / dt;
    vy[row] = (aimY[row] * way) / dt;
  }
});

/** Runs after the hits, so that a fireball's last stretch still counts. */
export const burnOutFireballs = eachRange<ArenaTick>(Fireball, function burnOutFireballs({ world }, first, end) {
  const fireballs = world.pool(Fireball);
  const { rangeLeft } = fireballs.columns;
  for (let row = first; row < end; row++) if (rangeLeft[row] <= 0) fireballs.destroy(row);
});

/** Where a fireball was at a contact's `time`. A fast one may be well past that place by now. */
export function placeAtContact({ world, dt }: ArenaTick, row: number, time: number) {
  const { x, y, vx, vy } = world.pool(Fireball).columns;
  const past = (1 - time) * dt;
  return { x: x[row] - vx[row] * past, y: y[row] - vy[row] * past };
}

export function cancelFireballs(tick: ArenaTick): void {
  const { world, collisions, effects } = tick;
  const fireballs = world.pool(Fireball);
  const { x, y, tint } = fireballs.columns;
  const { count, a, b, time } = collisions.contacts(Fireball, Fireball);
  for (let contact = 0; contact < count; contact++) {
    const first = a[contact];
    if (!fireballs.isAlive(first) || !fireballs.isAlive(b[contact])) continue;
    fireballs.destroy(first);
    fireballs.destroy(b[contact]);
    const met = placeAtContact(tick, first, time[contact]);
    effects.sound('fizzle', { x: x[first], y: y[first] });
    effects.burst('sparks', met.x, met.y, { tint: tint[first] });
  }
}
