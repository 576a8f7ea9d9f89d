import { WAYS } from '../board.ts';
import { Head, type Snake } from '../kinds.ts';
import { NO_WAY, type SnakeTick } from '../setup.ts';

/** Queues the player's turns. Each is judged against the one before it, so no two keys can add up to a reversal. */
export function obeyPlayer({ world, input, variables, effects }: SnakeTick): void {
  const head = world.pool(Head).get(variables.player);
  for (const action of input.presses) {
    const way = WAYS.findIndex(({ name }) => name === action);
    if (!head || way < 0 || variables.secondTurn !== NO_WAY) continue;
    const isFirst = variables.firstTurn === NO_WAY;
    const before = isFirst ? head.way : variables.firstTurn;
    if (way === before || way === (before + 2) % 4) continue;
    if (isFirst) variables.firstTurn = way;
    else variables.secondTurn = way;
    effects.sound('turn');
  }
}

/** The way of the player's next step. */
export function takeTurn({ variables }: SnakeTick, head: Snake): number {
  const way = variables.firstTurn === NO_WAY ? head.way : variables.firstTurn;
  variables.firstTurn = variables.secondTurn;
  variables.secondTurn = NO_WAY;
  return way;
}
