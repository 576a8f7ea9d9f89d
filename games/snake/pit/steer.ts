import { cellOf, foodIn, isDeadly } from '../board.ts';
import type { Snake } from '../kinds.ts';
import type { SnakeTick } from '../setup.ts';

/** Straight on, right and left, as what they add to a way. */
const TURNS = [0, 1, 3];
/** What a way is worth, beside 1 for a clear view. Food counts for less the further off it is. */
const STRAIGHT_ON = 0.25;
const FOOD = 1.2;

/** A computer snake's next way. Now and then it does not look, so it can be cut off. */
export function chooseWay(tick: SnakeTick, head: Snake): number {
  return tick.random.chance(tick.config.rivals.blunders) ? head.way : bestWay(tick, head);
}

/** The way with the most room and food. It reads at most 3 × `rivals.sight` cells. */
export function bestWay(tick: SnakeTick, head: Snake): number {
  const { config, random } = tick;
  let best = head.way;
  let bestWorth = 0;
  for (const turn of TURNS) {
    const way = (head.way + turn) % 4;
    const view = lookAlong(tick, head, way);
    const worth = view + (turn === 0 ? STRAIGHT_ON : 0) + random.next() * config.rivals.whim;
    if (view === 0 || worth <= bestWorth) continue;
    best = way;
    bestWorth = worth;
  }
  return best;
}

/** What the room and the food along a way are worth: 0 if the first step is deadly. */
function lookAlong(tick: SnakeTick, head: Snake, way: number): number {
  const { sight } = tick.config.rivals;
  let worth = 0;
  for (let steps = 1; steps <= sight; steps++) {
    const cell = cellOf(tick, head, way, steps);
    if (isDeadly(tick, cell)) break;
    worth += 1 / sight + (foodIn(tick, cell) ? FOOD / steps : 0);
  }
  return worth;
}
