// The dev server, the command line and tests run a game under these checks. A build leaves them out.
import { checkPayload, checkPlayers, type Shared } from '../formats/payloads.ts';
import type { Game } from '../sim/game/game.ts';
import { ArrayWatch } from './array-watch.ts';
import { RangeRehearsals, WHILE_PLAYING } from './range-rehearsal.ts';
import { ReadOnlyWatch } from './read-only.ts';
import { withoutUnrepeatables } from './unrepeatables.ts';

/** The same game, which stops at mistakes in its rules that would otherwise be silent. */
export function withChecks<Checked extends Game<unknown>>(game: Checked, pace = WHILE_PLAYING): Checked {
  const shared = game as Shared;
  checkPlayers(shared);
  const createGuard: Game['createGuard'] = () => {
    const [watch, arrays, rehearsals] = [new ReadOnlyWatch(), new ArrayWatch(), new RangeRehearsals(pace)];
    return {
      // A feature's library may time itself hundreds of times in a tick, which is too often to look at each caller.
      runRules: (work) => withoutUnrepeatables(work, game.features.length > 0),
      runReader: (tick, read) => watch.run(tick, read),
      runRanges: (variables, work) => arrays.run(variables, work),
      rangeCheck: (system, pools) => rehearsals.next(system, pools),
      onCommand: (name, payload) => void (game.players > 1 && checkPayload(shared, name, payload)),
    };
  };
  return { ...game, createGuard };
}
