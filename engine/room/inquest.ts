// Looking in a match's log for the commands that broke a later tick.
import type { LogEntry } from '../formats/events.ts';
import type { RunCheckpoint } from '../history/checkpoints.ts';
import { EventLog } from '../history/recording/event-log.ts';
import { isAfter } from '../history/recording/hash-log.ts';
import type { Recording } from '../history/recording/recording.ts';
import { Runner } from '../runner/runner.ts';

/** The commands of so many ticks are suspected first, and then of so many times more, again and again. */
const [FIRST_SPAN, GROWTH] = [120, 4];

/** The match as it comes out without these players' commands from the tick `since` on. */
export interface Finding {
  players: number[];
  since: number;
  runner: Runner;
}

const isCommand = ({ type }: LogEntry) => type === 'command';

/** Each sender alone, and then all together. */
export function suspectsAmong(commands: readonly { player?: number }[]): number[][] {
  const senders = [...new Set(commands.map(({ player = 0 }) => player))];
  return [...senders.map((player) => [player]), ...(senders.length > 1 ? [senders] : [])];
}

/**
 * Plays `broken`, a recording of `own` whose last tick fails, again without ever older commands, until that tick runs. It yields
 * after each tick, and leaves `own` as it is. What it finds follows from the log alone, so every peer finds the same: the
 * checkpoints that `checkpointBy` has only save time.
 */
export function* inquest(
  own: Runner,
  broken: Recording,
  checkpointBy: (tick: number) => RunCheckpoint | undefined,
): Generator<void, Finding | undefined> {
  const log = new EventLog(broken.log);
  const commands = [...new EventLog(log.filter(isCommand)).entries()];
  // Those of the last tick alone have been tried.
  let tried = commands.filter(({ tick }) => tick === broken.end - 1);
  for (let span = FIRST_SPAN; tried.length < commands.length; span *= GROWTH) {
    const recent = commands.filter(({ tick }) => tick >= broken.end - span);
    for (const players of suspectsAmong(recent.toReversed())) {
      const isTheirs = (entry: LogEntry) => isCommand(entry) && players.includes(entry.player ?? 0);
      const theirs = recent.filter(isTheirs);
      if (theirs.length === tried.filter(isTheirs).length) continue;
      const since = theirs[0].tick;
      const runner = new Runner(own.game, own.files, {
        ...broken,
        log: log.filter((entry) => entry.tick < since || !isTheirs(entry)),
        hashes: { ...broken.hashes, noted: broken.hashes.noted.filter((noted) => !isAfter(noted, since)) },
      });
      const checkpoint = checkpointBy(since);
      if (checkpoint) runner.goTo(checkpoint);
      for (const scene of own.visited) runner.visited.add(scene);
      try {
        yield* runner.seek(broken.end);
        return { players, since, runner };
      } catch {
        runner.simulation.retire();
      }
    }
    tried = recent;
  }
  return undefined;
}
