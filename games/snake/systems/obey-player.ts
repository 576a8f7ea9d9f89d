import { WAYS } from '../board.ts';
import { Head, type Snake } from '../kinds.ts';
import { NO_WAY, type SnakeTick } from '../setup.ts';

/** Queues the player's turns, in the order in which they were pressed. */
export function obeyPlayer(tick: SnakeTick): void {
  const { input, variables } = tick;
  const pushes = WAYS.map(({ name }) => input.value(name));
  const hardest = Math.max(...pushes);
  for (const action of input.presses) {
    const way = WAYS.findIndex(({ name }) => name === action);
    if (pushes[way] === hardest) queueTurn(tick, way);
  }

  // A stick pushed at a slant presses two ways. The weaker one counts only once it becomes the stronger.
  const leaning = pushes.indexOf(hardest);
  const isTied = leaning !== pushes.lastIndexOf(hardest);
  if (isTied || leaning === variables.leaning) return;
  variables.leaning = leaning;
  queueTurn(tick, leaning);
}

/** A turn is judged against the one queued before it, so no two keys can add up to a reversal. */
function queueTurn({ world, variables, effects }: SnakeTick, way: number): void {
  const head = world.pool(Head).get(variables.player);
  if (!head || variables.secondTurn !== NO_WAY) return;
  const isFirst = variables.firstTurn === NO_WAY;
  const before = isFirst ? head.way : variables.firstTurn;
  if (way === before || way === (before + 2) % 4) return;
  if (isFirst) variables.firstTurn = way;
  else variables.secondTurn = way;
  effects.sound('turn');
}

/** The way of the player's next step. */
export function takeTurn({ variables }: SnakeTick, head: Snake): number {
  const way = variables.firstTurn === NO_WAY ? head.way : variables.firstTurn;
  variables.firstTurn = variables.secondTurn;
  variables.secondTurn = NO_WAY;
  return way;
}
