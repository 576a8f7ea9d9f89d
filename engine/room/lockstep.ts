import type { Difference } from '../formats/digests.ts';
import type { CommandEvent, PatchEvent, TickEvent } from '../formats/events.ts';
import type { RunCheckpoint } from '../history/checkpoints.ts';
import { HashLog } from '../history/recording/hash-log.ts';
import { Runner } from '../runner/runner.ts';

/** The ticks between two hashes that peers compare. */
export const COMPARE_PERIOD = 120;

/** A tick failed, and ran without these players' commands. */
export interface Dropped {
  players: number[];
  commands: CommandEvent[];
  reason: string;
}

/** Each sender alone, and then all together. */
function suspectsAmong(commands: readonly CommandEvent[]): number[][] {
  const senders = [...new Set(commands.map(({ player = 0 }) => player))];
  return [...senders.map((player) => [player]), ...(senders.length > 1 ? [senders] : [])];
}

/** Runs a match's ticks from their turns alone, so that every peer's log is the same. */
export class Lockstep {
  /** To go back to, should a tick fail. */
  private safe: RunCheckpoint;

  constructor(readonly runner: Runner) {
    this.safe = runner.checkpoint();
  }

  get tick(): number {
    return this.runner.simulation.ticks;
  }

  /** Runs a tick. If it fails, it is tried again without its commands. If that is no help, this throws, and the run has the world from before it. */
  run(turn: readonly (TickEvent | PatchEvent)[]): Dropped | undefined {
    const { runner, tick } = this;
    const events = turn.filter((event) => event.type !== 'patch');
    for (const event of turn) if (event.type === 'patch') runner.patch(event.path, event.value);
    const fault = attempt(runner, events);
    if (!fault) {
      // The checkpoint and the hash each cost about a tick, so they fall in different ones.
      if (this.tick % COMPARE_PERIOD === COMPARE_PERIOD / 2) this.safe = runner.checkpoint();
      return undefined;
    }

    const own = events.filter((event) => event.type === 'command');
    for (const players of suspectsAmong(own)) {
      const commands = own.filter(({ player }) => players.includes(player!));
      const rest = events.filter((event) => !commands.includes(event as CommandEvent));
      this.goBackTo(tick);
      if (attempt(runner, rest)) continue;
      this.safe = runner.checkpoint();
      return { players, commands, reason: fault.message };
    }
    this.goBackTo(tick);
    runner.beforeFault = runner.checkpoint();
    throw attempt(runner, events) ?? fault;
  }

  /** Whether commands would break a new game too, and so owe nothing to what other players have done. */
  breakAlone(commands: readonly CommandEvent[]): boolean {
    const { game, files, start, simulation } = this.runner;
    const { scene, current: state } = simulation.states;
    try {
      const fresh = new Runner(game, files, { start: { ...start, scene, state } });
      const error = attempt(fresh, commands);
      fresh.simulation.retire();
      return error !== undefined;
    } catch {
      return false; // no game can begin in that state
    }
  }

  /** The hash of the present, which also goes into the replay. */
  noteHash(): string {
    const digests = this.runner.digests();
    this.runner.timeline.checkHash(digests);
    return digests.hash;
  }

  private goBackTo(tick: number): void {
    const { runner } = this;
    runner.goTo(this.safe);
    for (const steps = runner.seek(tick); !steps.next().done;);
    runner.replaceFuture();
  }
}

/** Runs a tick with these events, and returns its fault if it has one. */
function attempt(runner: Runner, events: readonly TickEvent[]): Error | undefined {
  try {
    runner.timeline.logInput(events);
    runner.advance();
    return undefined;
  } catch (error) {
    return error as Error;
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
