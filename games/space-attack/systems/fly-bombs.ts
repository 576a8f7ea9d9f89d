import { eachRange } from 'emberfield/sim';
import { Bomb } from '../kinds.ts';
import type { SpaceTick } from '../setup.ts';

/** Seconds in which a bomb fades before it burns out. */
const FADE = 0.3;
/** Pixels beyond the world at which a bomb is wholly out of sight. */
const BEYOND = 12;

export const flyBombs = eachRange<SpaceTick>(Bomb, function flyBombs({ world, config, dt }, first, end) {
  const bombs = world.pool(Bomb);
  const { vx, vy, aimX, aimY, fuse, alpha } = bombs.columns;
  const { speed } = config.bomb;
  for (let row = first; row < end; row++) {
    vx[row] = aimX[row] * speed;
    vy[row] = aimY[row] * speed;
    if (fuse[row] === 0) continue;
    fuse[row] -= dt;
    if (fuse[row] < FADE) alpha[row] = fuse[row] / FADE;
    if (fuse[row] <= 0) bombs.destroy(row);
  }
});

export function removeLostBombs({ world }: SpaceTick): void {
  world.pool(Bomb).destroyOutside(world, BEYOND);
}
