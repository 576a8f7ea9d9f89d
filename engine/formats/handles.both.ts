// The bits of a handle, for the simulation, for physics and for the kernels of both. This file is compiled as both languages.

/** A handle's low bits are a slot, and those above a kind's id. The rest are the slot's generation. */
export const SLOT_BITS = 22;
export const KIND_BITS = 6;
