// The kernels of the ways' own module. They work in a ground's own memory, and never in the heap.
export { closeFront, gatherFront, seedFront, solveFront, spreadSeeds } from './fronts';
export { descend, march, openWindow } from './march';
export { costOfLine } from './lines';
export { lookFromPatches, writeTile } from './tiles';
