import { clamp, eachRange, hypot, pow } from 'emberfield/sim';
import { Fighter } from '../kinds.ts';
import type { ArenaTick } from '../setup.ts';

/** Nearer than this, a fighter is put on its goal. It is above the rounding of a position on the largest map. */
const ARRIVED = 0.01;

/** A bigger fighter walks more slowly. */
export function walkingSpeed({ fighter }: ArenaTick['config'], radius: number): number {
  return fighter.speed * Math.sqrt(fighter.radius / radius);
}

/** Sets each fighter's velocity: its knockback while that lasts, else towards its goal. A bot that is there picks another. */
export const steerFighters = eachRange<ArenaTick>(
  Fighter,
  function steerFighters({ world, config, random, dt }, first, end) {
    const { x, y, vx, vy, radius, human, goalX, goalY, knockX, knockY, slowLeft } = world.pool(Fighter).columns;
    const { width, height } = world;
    const { roam } = config.bots;
    const kept = pow(config.knockback.kept, 60 * dt);

    for (let row = first; row < end; row++) {
      const isSlowed = slowLeft[row] > dt / 2;
      slowLeft[row] = isSlowed ? slowLeft[row] - dt : 0;
      if (hypot(knockX[row], knockY[row]) >= config.knockback.endsBelow) {
        vx[row] = knockX[row];
        vy[row] = knockY[row];
        knockX[row] *= kept;
        knockY[row] *= kept;
        continue;
      }
      knockX[row] = knockY[row] = 0;

      // A goal too near the edge for the fighter's size could never be reached.
      const edge = radius[row];
      const toX = clamp(goalX[row], edge, width - edge) - x[row];
      const toY = clamp(goalY[row], edge, height - edge) - y[row];
      const distance = hypot(toX, toY);
      if (distance > ARRIVED) {
        const speed = Math.min(walkingSpeed(config, radius[row]) * (isSlowed ? config.hit.slowTo : 1), distance / dt);
        vx[row] = (toX / distance) * speed;
        vy[row] = (toY / distance) * speed;
        continue;
      }
      x[row] += toX;
      y[row] += toY;
      vx[row] = vy[row] = 0;
      if (human[row]) continue;
      goalX[row] = random.between(Math.max(edge, x[row] - roam), Math.min(width - edge, x[row] + roam));
      goalY[row] = random.between(Math.max(edge, y[row] - roam), Math.min(height - edge, y[row] + roam));
    }
  },
);

export function keepFightersOnMap({ world }: ArenaTick): void {
  world.pool(Fighter).keepInside(world);
}
