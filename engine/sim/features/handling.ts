import type { Grip } from '../../formats/events.ts';
import type { Kind } from '../entities/kind.ts';

/** Lets the editor handle a feature's entities as things with weight. */
export interface Handling<State, Context> {
  /** The kinds that a drag in the running game pulls along, and does not put in place. */
  pulled: readonly Kind[];
  /** The editor calls it at least four times a second while it holds one, and with no grip when it lets go. */
  drag(state: State, handle: number, grip?: Grip): void;
  /** The only system of a tick of **Settle**. It returns whether all rests. */
  settle(state: State, tick: Context): boolean;
  /** The fields that Settle writes into the scene, beside place, angle and size. */
  settledFields: readonly string[];
}
