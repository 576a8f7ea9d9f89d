// The kernels that TypeScript calls.
export { shapeOfRow } from '../../collision/kernels/body';
export { extendGrid, initGrid, listRowsByCell, listUnsorted, updateGrid } from '../../collision/kernels/grid';
export { findNearestEach } from '../../collision/kernels/nearest-each';
export { castRay, cellSize, findContacts, findNearest, findWithin } from '../../collision/kernels/queries';
export { pushOut, secondResult } from '../../collision/kernels/queries';
export { separate } from '../../collision/kernels/separate';
export { stopAtWalls } from '../../collision/kernels/walls';
export { clearTicketSet, countTicketSet, addAllTickets } from '../../drawing/kernels/draw-order';
export { renumberTickets, sortPlaces } from '../../drawing/kernels/draw-order';
export { addVisibleTickets, packSprites, setPackView, writeSortKeys } from '../../drawing/kernels/pack';
export { digestColumn, writeSlotKeys } from '../../entities/kernels/digest';
export { areFinite, beginTick, confine, countDownBlinks, followTrails } from '../../entities/kernels/motion';
export { move, settleSpawns } from '../../entities/kernels/motion';
export { fillRow, indexRows, removeRows, reorderRows } from '../../entities/kernels/rows';
export { flock, setSteeringGoal, steer } from '../../steering/kernels/steer';

/** Where the kernels' own data ends and the world's may begin. */
export function firstFreeAddress(): usize {
  return __heap_base;
}
