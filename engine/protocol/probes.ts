// Values of a running game that the editor plots, pauses at and traces.
import type { LiveValue } from '../formats/field-values.ts';

/** One value of a game. A `field` of one entity with no name asks only whether that is alive. */
export type Probe =
  | { of: 'variable'; name: string; index?: number }
  | { of: 'counter'; name: string }
  | { of: 'count'; kind: string }
  | { of: 'mean'; kind: string; name: string }
  | { of: 'sum'; grid: string }
  | { of: 'field'; handle: number; name?: string };

/** A probe that is read after each tick. The game pauses once it reaches or passes a number, or with `change`, has any other value. */
export interface Watch {
  id: number;
  probe: Probe;
  pausesAt?: number | 'change';
}

/** What some probes gave after some ticks: for each tick, its number and then a value for each probe. NaN is no value. */
export type Samples = Float64Array;

/** What the watches have read since the last snapshot. */
export interface Readings {
  ids: number[];
  samples: Samples;
  /** The watch that paused the game, with its values before and after the tick. */
  pause?: { id: number; from: number; to: number };
}

/** What one function did to a value. With no value, its entity was not there. */
export interface Change {
  by: string;
  from?: LiveValue | boolean;
  to?: LiveValue | boolean;
}

/** The last tick in which a value was found to change, with all that changed it then. */
export interface Finding {
  /** With none, no change was found. */
  tick?: number;
  changes: Change[];
  /** The later ticks that were passed over, because the value was the same at checkpoints on both sides. It may have changed there and back. */
  passedOver?: [first: number, last: number];
}
