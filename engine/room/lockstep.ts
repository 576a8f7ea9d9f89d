import type { Difference } from '../formats/digests.ts';
import type { PatchEvent, TickEvent } from '../formats/events.ts';
import type { RunCheckpoint } from '../history/checkpoints.ts';
import { HashLog } from '../history/recording/hash-log.ts';
import type { Runner } from '../runner/runner.ts';

/** The ticks between two hashes that peers compare. */
export const COMPARE_PERIOD = 120;

/** A tick failed with these players' commands, and ran without them. */
export interface Dropped {
  players: number[];
  reason: string;
}

/** Runs a match's ticks from their turns alone, so that every peer's log is the same. */
export class Lockstep {
  /** To go back to, should a command break a tick. */
  private safe?: RunCheckpoint;

  constructor(readonly runner: Runner) {
    this.keepSafe();
  }

  get tick(): number {
    return this.runner.simulation.ticks;
  }

  /** Throws only for a fault that no command of this tick caused. */
  run(turn: readonly (TickEvent | PatchEvent)[]): Dropped | undefined {
    const { runner, tick } = this;
    const events = turn.filter((event) => event.type !== 'patch');
    for (const event of turn) if (event.type === 'patch') runner.patch(event.path, event.value);
    const senders = [...new Set(events.flatMap((event) => (event.type === 'command' ? [event.player!] : [])))];
    const suspects = [[], ...senders.map((player) => [player]), ...(senders.length > 1 ? [senders] : [])];
    let fault: Error | undefined;
    for (const players of suspects) {
      if (fault) this.goBackTo(tick);
      try {
        runner.timeline.logInput(
          events.filter((event) => event.type !== 'command' || !players.includes(event.player!)),
        );
        runner.advance();
      } catch (error) {
        fault ??= error as Error;
        continue;
      }
      // The checkpoint and the hash each cost about a tick, so they fall in different ones.
      if (fault || this.tick % COMPARE_PERIOD === COMPARE_PERIOD / 2) this.keepSafe();
      return fault && { players, reason: fault.message };
    }
    throw fault;
  }

  /** The hash of the present, which also goes into the replay. */
  noteHash(): string {
    const digests = this.runner.digests();
    this.runner.timeline.checkHash(digests);
    return digests.hash;
  }

  private keepSafe(): void {
    if (Object.keys(this.runner.game.commands).length > 0) this.safe = this.runner.checkpoint();
  }

  private goBackTo(tick: number): void {
    const { runner } = this;
    runner.goTo(this.safe!);
    for (const steps = runner.seek(tick); !steps.next().done;);
    runner.replaceFuture();
  }
}

/** The first tick for which two runs of one match noted hashes that differ. */
export function firstDifference(own: Runner, other: Runner): Difference | undefined {
  const [mine, theirs] = [own, other].map(({ timeline }) => new HashLog(timeline.recording().hashes));
  const differences = mine
    .pack()
    .noted.map(({ tick }) => ({ tick, parts: mine.digestsAt(tick).differences(theirs.digestsAt(tick)) }));
  return differences.find(({ parts }) => parts.length > 0);
}
