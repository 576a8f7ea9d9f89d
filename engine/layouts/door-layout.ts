// The bits that say whom a solid lets through. This file is compiled as TypeScript and for the kernels.

/** Doors can be open to the teams below this number. Sight has the next bit, and passes a solid that is not opaque. */
export const DOOR_TEAMS = 30;
export const SIGHT = DOOR_TEAMS;
