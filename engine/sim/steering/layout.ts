// What steering keeps in scratch memory, for TypeScript and for the kernels. This file is compiled as both.

/** Crowding is measured on a square of cells whose side is 2 to this power. The square repeats across the world. */
export const CROWDING_BITS = 9;
/** Each of those cells has 16 bits. */
export const CROWDING_BYTES = 2 << (CROWDING_BITS * 2);
