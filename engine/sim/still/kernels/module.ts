// The kernels of still kinds, which only a game that has one downloads.
export { beginGroups, dropEntry, renumberEntry } from './upkeep';
export { copyRows, listRowsIn } from './shown-rows';
export { sortLateEntries } from './late-level';
export { countNearStill, findNearestStill } from './neighbours';
export { addMarkedSums, beginSums } from './sparse-sums';
