import { Obstacle, OBSTACLE_FOOT } from '../kinds.ts';
import type { WitchTick } from '../setup.ts';

const TYPES = ['oak', 'pine', 'stone'];
/** The highest y at which something stands clear of the hedge. */
const GROUND_TOP = 270;

/** Gives an obstacle what its scene left out: a type, and a y that stands it on the ground. A y of 0 counts as none. */
export function plantObstacle({ world, random }: WitchTick, row: number): void {
  const obstacle = world.pool(Obstacle).at(row);
  if (obstacle.showing === 'undecided') obstacle.show(random.pick(TYPES));
  if (obstacle.y !== 0) return;
  obstacle.teleport(obstacle.x, random.between(GROUND_TOP, world.height - 10) - obstacle.size * OBSTACLE_FOOT);
}
