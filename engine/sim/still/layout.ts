// What a still kind's upkeep and its kernels share. This file is compiled as both.

/** A tick begins for groups of 2 to this power of rows, which is as many as that kernel takes at once. */
export const GROUP_BITS = 4;
