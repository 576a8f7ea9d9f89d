import { Head } from './kinds.ts';
import type { SnakeTick } from './setup.ts';

export function hud({ world, variables }: SnakeTick) {
  const heads = world.pool(Head);
  const { x = 0, y = 0, length = 0, progress = 0 } = heads.get(variables.player) ?? {};
  const lengths = heads.columns.length;
  let rank = 1;
  for (let row = 0; row < heads.count; row++) if (lengths[row] > length) rank++;
  return {
    x,
    y,
    length,
    rank,
    isWaiting: progress < -0.5,
    snakes: heads.count,
    score: variables.score,
    won: variables.won,
  };
}

export type SnakeHud = ReturnType<typeof hud>;
