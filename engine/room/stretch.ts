import type { PatchEvent, TickEvent } from '../formats/events.ts';
import type { Runner } from '../runner/runner.ts';
import { readTurn } from '../wire/frames.ts';
import type { InputCodec } from './input-codec.ts';
import { HashWatch } from './hash-watch.ts';
import { Lockstep } from './lockstep.ts';
import type { Giving, Taking } from './pieces.ts';
import { Playout } from './playout.ts';

/** One unbroken stretch of a peer's part in a match: the turns from some tick on, and the run that plays them. A new checkpoint begins another. */
export class Stretch {
  /** There is none until the checkpoint has come. */
  lockstep?: Lockstep;
  readonly playout: Playout;
  readonly hashes = new HashWatch();
  /** By transfer, the checkpoints that others wait for. */
  readonly giving = new Map<number, Giving>();
  /** The events of each tick that has any, and is yet to run. */
  private readonly turns = new Map<number, (TickEvent | PatchEvent)[]>();
  /** The first tick whose turn has not come. */
  sealed: number;

  constructor(
    readonly match: number,
    private readonly first: number,
    period: number,
    readonly taking?: Taking,
  ) {
    [this.sealed, this.playout] = [first, new Playout(period)];
  }

  /** How many ticks have come and not run. It is below 0 while a checkpoint is ahead of the turns. */
  get backlog(): number {
    return this.lockstep ? this.sealed - this.lockstep.tick : 0;
  }

  /** Throws for a run from before the first turn. */
  playWith(runner: Runner): void {
    const { ticks } = runner.simulation;
    if (ticks < this.first) throw new RangeError('it is older than the turns that follow it.');
    for (const tick of this.turns.keys()) if (tick < ticks) this.turns.delete(tick);
    this.lockstep = new Lockstep(runner);
  }

  addTurn(frame: Uint8Array, inputs: InputCodec, now: number): void {
    const turn = readTurn(frame);
    const events = turn.inputs.flatMap((input) => inputs.read(input) ?? []);
    if (events.length > 0 && this.backlog >= 0) this.turns.set(this.sealed, events);
    this.playout.note(this.sealed, now);
    this.sealed += turn.ticks;
  }

  /** The events of the coming tick. */
  takeTurn(): (TickEvent | PatchEvent)[] {
    const { tick } = this.lockstep!;
    const events = this.turns.get(tick) ?? [];
    this.turns.delete(tick);
    return events;
  }
}
