import { Fighter } from '../kinds.ts';
import type { ArenaTick } from '../setup.ts';

/** Gives a new fighter its colour, unless its scene did, and its own place as its goal. The camera follows the player. */
export function dressFighter({ world, config, random, variables }: ArenaTick, row: number): void {
  const fighters = world.pool(Fighter);
  const { x, y, goalX, goalY, human, tint } = fighters.columns;
  goalX[row] = x[row];
  goalY[row] = y[row];
  const isUntinted = tint[row] === 0xffffff;
  if (isUntinted) tint[row] = human[row] ? config.player.color : random.pick(Object.values(config.bots.colors));
  if (!human[row]) return;
  variables.player = fighters.handle(row);
  world.camera.follow(variables.player, { lag: 0.15 });
}
