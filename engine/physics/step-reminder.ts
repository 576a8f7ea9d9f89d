// In development: tells the maker of a game that has bodies, and has never so much as named `physics.step`. It only warns, because a
// system may call the step in any later tick, so no run can know that it is missing.
import type { Kind, World } from '../sim/index.ts';

/** Every host has one, but the simulation's types know no host. */
declare const console: { warn(text: string): void };

/** It is no part of the state, and changes nothing that rules can read. */
export class StepReminder {
  private isDismissed = false;
  /** The ticks that have ended with a dynamic body alive. */
  private waited = 0;

  constructor(private readonly kinds: readonly Kind[]) {}

  dismiss(): void {
    this.isDismissed = true;
  }

  endTick(world: World): void {
    const waiting = !this.isDismissed && this.kinds.find((kind) => world.pool(kind).alive > 0);
    if (!waiting || ++this.waited < world.tickRate) return;
    this.dismiss();
    console.warn(
      `The bodies of kind "${waiting.name}" have waited for a second, and nothing has used physics.step, which moves them. List it in the game's "systems", or call it from one.`,
    );
  }
}
