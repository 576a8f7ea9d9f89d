import type { Difference } from '../formats/digests.ts';
import type { CommandEvent, PatchEvent, TickEvent } from '../formats/events.ts';
import { Checkpoints, type RunCheckpoint } from '../history/checkpoints.ts';
import { HashLog } from '../history/recording/hash-log.ts';
import { replayOf } from '../history/replays.ts';
import { Runner } from '../runner/runner.ts';
import { inquest, suspectsAmong } from './inquest.ts';

/** The ticks between two hashes that peers compare. */
export const COMPARE_PERIOD = 120;
/** The most bytes that a match's checkpoints take. The last is kept whatever its size. */
const KEPT_BYTES = 64e6;

/** A tick failed, and ran without these players' commands. */
export interface Dropped {
  players: number[];
  reason: string;
  /** If they were of that tick, these are they. */
  commands?: CommandEvent[];
  /** If they were of earlier ticks, this is the replay that ends in the fault. */
  broken?: string;
}

/** Runs a match's ticks from their turns alone, so that every peer's log is the same. */
export class Lockstep {
  /** To go back to, should a command break a tick. */
  private safe?: RunCheckpoint;
  private readonly older = Object.assign(new Checkpoints(), { budget: KEPT_BYTES });

  /** `runner` is replaced when commands are taken out of its past. */
  constructor(public runner: Runner) {
    this.keepSafe();
  }

  get tick(): number {
    return this.runner.simulation.ticks;
  }

  /**
   * Runs a tick. If it fails, and not for a command of its own, this yields again and again while it looks further back.
   * Meanwhile the run stands whole before that tick, so the search may be given up. Throws for a fault that no command caused.
   */
  *run(turn: readonly (TickEvent | PatchEvent)[]): Generator<void, Dropped | undefined> {
    const { runner, tick } = this;
    const events = turn.filter((event) => event.type !== 'patch');
    for (const event of turn) if (event.type === 'patch') runner.patch(event.path, event.value);
    const fault = attempt(runner, events);
    if (!fault) {
      // The checkpoint and the hash each cost about a tick, so they fall in different ones.
      if (this.tick % COMPARE_PERIOD === COMPARE_PERIOD / 2) this.keepSafe();
      return undefined;
    }
    if (!this.safe) throw fault;

    const reason = fault.message;
    const own = events.filter((event) => event.type === 'command');
    for (const players of suspectsAmong(own)) {
      const commands = own.filter(({ player }) => players.includes(player!));
      const rest = events.filter((event) => !commands.includes(event as CommandEvent));
      this.goBackTo(tick);
      if (attempt(runner, rest)) continue;
      this.keepSafe();
      return { players, reason, commands };
    }

    const breakAgain = () => (this.goBackTo(tick), attempt(runner, events));
    if (own.length > 0) breakAgain();
    const [broken, recording] = [replayOf(runner), { ...runner.recording(), end: tick + 1 }];
    this.goBackTo(tick);
    const finding = yield* inquest(runner, recording, (since) =>
      this.safe!.ticks <= since ? this.safe : this.older.latest(({ ticks }) => ticks <= since),
    );
    if (!finding) throw breakAgain() ?? fault;
    this.older.drop(({ ticks }) => ticks > finding.since);
    this.runner = finding.runner;
    this.keepSafe();
    return { players: finding.players, reason, broken };
  }

  /** Whether commands would break a new game too, and so owe nothing to what other players have done. */
  breakAlone(commands: readonly CommandEvent[]): boolean {
    const { game, files, start, simulation } = this.runner;
    const { scene, current: state } = simulation.states;
    try {
      return attempt(new Runner(game, files, { start: { ...start, scene, state } }), commands) !== undefined;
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

  private keepSafe(): void {
    if (Object.keys(this.runner.game.commands).length === 0) return;
    const safe = (this.safe = this.runner.checkpoint());
    this.older.add(safe.ticks, () => safe, safe.ticks, 0);
  }

  private goBackTo(tick: number): void {
    const { runner } = this;
    runner.goTo(this.safe!);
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
