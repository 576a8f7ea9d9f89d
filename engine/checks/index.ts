// The dev server, the command line and tests run a game under these checks. A build leaves them out.
import { checkPayload, checkPlayers, type Shared } from '../formats/payloads.ts';
import type { Game } from '../sim/rules/game.ts';
import type { RuleGuard } from '../sim/rules/guard.ts';
import { ArrayWatch } from './array-watch.ts';
import { ReadOnlyWatch } from './read-only.ts';
import { withoutUnrepeatables } from './unrepeatables.ts';

/** The same game, which stops at mistakes in its rules that would otherwise be silent. */
export function withChecks<Checked extends Game<unknown>>(
  game: Checked,
  createAudit?: () => RuleGuard<never>['auditRanges'],
): Checked {
  const shared = game as Shared;
  checkPlayers(shared);
  const createGuard: Game['createGuard'] = () => {
    const [watch, arrays] = [new ReadOnlyWatch(), new ArrayWatch()];
    return {
      runRules: withoutUnrepeatables,
      runReader: (tick, read) => watch.run(tick, read),
      runRanges: (variables, work) => arrays.run(variables, work),
      auditRanges: createAudit?.(),
      onCommand: (name, payload) => void (game.players > 1 && checkPayload(shared, name, payload)),
    };
  };
  return { ...game, createGuard };
}
