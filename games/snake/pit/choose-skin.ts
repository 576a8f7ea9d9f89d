import { atan2, TAU } from 'emberfield/sim';
import type { Snake } from '../kinds.ts';
import type { SnakeTick } from '../setup.ts';
import { SKINS } from '../skins.ts';

/** The colour follows the place of hatching, give or take a little, so the whole pit is a spiral rainbow. */
export function chooseSkin({ config, random }: SnakeTick, head: Snake): number {
  const { cell, columns, rows } = config.board;
  const x = head.x / (columns * cell) - 0.5;
  const y = head.y / (rows * cell) - 0.5;
  const turns = 2 + atan2(y, x) / TAU + 1.6 * Math.sqrt(x * x + y * y) + random.between(-0.14, 0.14);
  const choices = SKINS.length - 1; // the first is the player's
  return 1 + (Math.floor(turns * choices) % choices);
}
