export { extendGrid, initGrid, listRowsByCell, listUnsorted, updateGrid } from '../../collision/kernels/grid';
export { areFinite, beginTick, confine, countDownBlinks, followTrails, move } from '../../entities/kernels/motion';
export { markVisible, packSprites, setPackView, writeSortKeys } from '../../drawing/kernels/pack';
export {
  castRay,
  cellSize,
  findContacts,
  findNearest,
  findWithin,
  pushOut,
  secondResult,
} from '../../collision/kernels/queries';
export { clearMarks, countMarks, markAll, renumberTickets, sortPlaces } from '../../drawing/kernels/ranks';
export { fillRow, indexRows, removeRows, reorderRows } from '../../entities/kernels/rows';
export { separate } from '../../collision/kernels/separate';
export { flock, setUrge, steer } from '../../steering/kernels/steer';
export { stopAtWalls } from '../../collision/kernels/walls';

/** Where the kernels' own data ends and the world's may begin. */
export function firstFreeAddress(): usize {
  return __heap_base;
}
