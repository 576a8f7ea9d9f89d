import { eachRange } from 'emberfield/sim';
import { cellOf, foodIn, isDeadly } from '../board.ts';
import { Head, type Snake } from '../kinds.ts';
import type { Looking, SnakeTick } from '../setup.ts';

/** Straight on, right and left, as what they add to a way. */
const TURNS = [0, 1, 3];
/** What a way is worth, beside 1 for a clear view. Food counts for less the further off it is. */
const STRAIGHT_ON = 0.25;
const FOOD = 1.2;

/** Looking is most of a pit's work, so all who are about to step look at once, on every core. */
export const planWays = eachRange<SnakeTick>(Head, function planWays(tick, first, end) {
  const heads = tick.world.pool(Head);
  const { human, plan, progress } = heads.columns;
  const share = tick.dt / tick.config.snake.stepTime;
  for (let row = first; row < end; row++)
    if (!human[row] && progress[row] + share >= 1) plan[row] = bestWay(tick, heads.at(row)) + 1;
});

/** A computer snake's next way. It looks again if another has just taken its cell. Now and then it does not look, so it can be cut off. */
export function chooseWay(tick: SnakeTick, head: Snake): number {
  const planned = head.plan - 1;
  head.plan = 0;
  if (tick.random.chance(tick.config.rivals.blunders)) return head.way;
  return planned >= 0 && !isDeadly(tick, cellOf(tick, head, planned, 1)) ? planned : bestWay(tick, head);
}

/** The way with the most room and food. It reads at most 3 × `rivals.sight` cells. */
export function bestWay(tick: Looking, head: Snake): number {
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
function lookAlong(tick: Looking, head: Snake, way: number): number {
  const { sight } = tick.config.rivals;
  let worth = 0;
  for (let steps = 1; steps <= sight; steps++) {
    const cell = cellOf(tick, head, way, steps);
    if (isDeadly(tick, cell)) break;
    worth += 1 / sight + (foodIn(tick, cell) ? FOOD / steps : 0);
  }
  return worth;
}
