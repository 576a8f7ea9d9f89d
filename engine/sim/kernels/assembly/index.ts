export { extendGrid, initGrid, listRowsByCell, listUnsorted, updateGrid } from './grid';
export { areFinite, beginTick, confine, countDownBlinks, followTrails, move } from './motion';
export { markVisible, packSprites, setPackView, writeSortKeys } from './pack';
export { castRay, cellSize, findContacts, findNearest, findWithin, pushOut, secondResult } from './queries';
export { clearMarks, countMarks, markAll, renumberTickets, sortPlaces } from './ranks';
export { fillRow, indexRows, removeRows, reorderRows } from './rows';
export { separate } from './separate';
export { flock, setUrge, steer } from './steer';
export { stopAtWalls } from './walls';

/** Where the kernels' own data ends and the world's may begin. */
export function firstFreeAddress(): usize {
  return __heap_base;
}
