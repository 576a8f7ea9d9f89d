import { centreOf, findFreeCell, WALL } from '../board.ts';
import { Food } from '../kinds.ts';
import type { SnakeTick } from '../setup.ts';

/** Puts food on free cells. When none is left and there is no room for more, the board is full and the game is won. */
export function serveFood(tick: SnakeTick): void {
  const { world, config, variables, states } = tick;
  const foods = world.pool(Food);
  while (foods.alive < config.food.count) {
    const cell = findFreeCell(tick);
    if (cell === WALL || !foods.add(centreOf(tick, cell))) break;
  }
  if (foods.alive > 0 || config.player.respawns) return;
  variables.won = true;
  if (states.pending.length === 0) states.push('over');
}
