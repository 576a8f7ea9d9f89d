// How tweens lie in memory, for TypeScript and for the kernel. This file is compiled as both.

/** The 32-bit words of a record, which moves one field of one entity. It begins with two 64-bit floats: from, and to. */
export const enum TweenWord {
  slot = 4,
  generation,
  /** The world tick before its first step, the ticks of one leg, and the tick of its last step. */
  start,
  ticks,
  end,
  /** The four bytes of `TweenByte`. */
  bytes,
  length,
}

export const enum TweenByte {
  track,
  /** The easing's family, times four, and its way. */
  curve,
  flags,
  state,
}

export const enum TweenFlag {
  isYoyo = 1,
  /** Until it begins, its `to` is what it adds. */
  isRelative = 2,
  /** Its `to` is the number of a path. It is on the track of `x`, and also holds that of `y`. */
  isOnPath = 4,
  turns = 8,
}

export const enum TweenState {
  waiting,
  /** The kernel moves it. */
  running,
  /** TypeScript moves it, along a path or for the camera. */
  guided,
  over,
}

/** The 32-bit words of a track: a field of a kind. */
export const enum TrackWord {
  column,
  /** A `ValueType`, or `COLOR`. */
  type,
  rowOfSlot,
  slots,
  generations,
  count,
  length = 8,
}

export const COLOR = -1;
export const MAX_TRACKS = 256;
/** The end of one that repeats for ever. */
export const ENDLESS = 0x7fffffff;
