/** One list of decals, for the page. They are numbered in the order in which they were added. */
export interface DecalUpdate {
  layer: string;
  isLines: boolean;
  most: number;
  /** The ticks for which each lasts, and the last of those in which it fades. 0 is for ever. */
  life: number;
  fade: number;
  /** Those that show are from `first` up to `end`. */
  first: number;
  end: number;
  /** The records that the page lacks, which are the last before `end`. In place of a movement, each has the tick of its birth. */
  words: Uint32Array;
}

/** A tick is kept in two half floats, which hold whole numbers up to this. */
export const TICK_BASE = 2048;
