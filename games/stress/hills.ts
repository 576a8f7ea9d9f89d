import { eachRange } from 'emberfield/sim';
import { Walker, type StressTick } from './setup.ts';
import { COLORS } from './systems.ts';

/** The rows of cells from one storey's floor to the next. */
const STOREY = 6;

/** Lays storeys of rolling ground between two walls, and drops the walkers onto them. */
export function raiseHills({ world, config, random }: StressTick): void {
  const { tiles } = world;
  for (let floor = STOREY - 1; floor < tiles.rows; floor += STOREY)
    for (let column = 0, height = 0; column < tiles.columns; column++) {
      const next = Math.min(Math.max(height + random.below(3) - 1, 0), config.hills.height);
      const rock = column % (tiles.columns - 1) === 0 ? STOREY - 1 : Math.min(height, next);
      for (let above = 0; above <= rock; above++) tiles.set('dots', column, floor - above, 'rock');
      if (rock < Math.max(height, next)) tiles.set('dots', column, floor - rock - 1, 'ramp', { flipX: next < height });
      height = next;
    }
  for (let made = 0; made < config.hills.walkers; made++) {
    const x = random.between(2, tiles.columns - 2) * tiles.cellWidth;
    const y = (random.below(tiles.rows / STOREY) * STOREY + random.between(0.5, 1.5)) * tiles.cellHeight;
    world.pool(Walker).add({ x, y, pace: random.between(20, 120) * random.pick([-1, 1]), tint: random.pick(COLORS) });
  }
}

export const stroll = eachRange<StressTick>(Walker, function stroll({ world, config, dt }, first, end) {
  const { vx, vy, pace, onWall } = world.pool(Walker).columns;
  const fall = config.hills.gravity * dt;
  for (let row = first; row < end; row++) {
    if (onWall[row] * pace[row] > 0) pace[row] = -pace[row];
    vx[row] = pace[row];
    vy[row] += fall;
  }
});

export function stand({ config, collisions }: StressTick): void {
  if (config.work === 'hills') collisions.stopAtWalls(Walker, { walks: true });
}
