import { Fighter } from '../kinds.ts';
import type { ArenaTick } from '../setup.ts';
import { colorOf } from './seat-players.ts';

/** Gives a new fighter its colour, unless its scene did, and its own place as its goal. */
export function dressFighter({ world, config, random, variables }: ArenaTick, row: number): void {
  const fighters = world.pool(Fighter);
  const { x, y, goalX, goalY, human, seat, tint } = fighters.columns;
  goalX[row] = x[row];
  goalY[row] = y[row];
  const isUntinted = tint[row] === 0xffffff;
  if (isUntinted) tint[row] = human[row] ? colorOf(config, seat[row]) : random.pick(Object.values(config.bots.colors));
  if (human[row]) variables.fighters[seat[row]] = fighters.handle(row);
}
