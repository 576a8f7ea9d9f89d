// What packing reads beside the pools, for TypeScript and for the kernels. This file is compiled as both.

export enum PackOrder {
  any,
  spawn,
  y,
}

/** The 32-bit words of an entry in the table of sprites. A still frame is an animation of one tick. */
export enum SpriteWord {
  /** The address of the frame for each tick, as 16-bit numbers. */
  frames,
  ticks,
  /** The ticks that a cycle takes. It differs from `ticks` when the animation is stretched. */
  duration,
  loops,
  /** The greatest height over width of its frames, as a float. */
  aspect,
  length,
}

/** The 32-bit words that say what is packed: a rectangle and the greatest aspect of any sprite as floats, the address of the table of sprites, and the world's age. */
export enum ViewWord {
  x,
  y,
  halfWidth,
  halfHeight,
  tallest,
  sprites,
  worldTicks,
}

export const PACK_BLOCK_ROWS = 1024;
