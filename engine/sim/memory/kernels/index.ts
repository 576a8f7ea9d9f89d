// The kernels that TypeScript calls.
export { shapeOfRow } from '../../collision/kernels/body';
export { extendGrid, initGrid, listUnsorted, updateGrid } from '../../collision/kernels/build-grid';
export { addSums, findContacts, sumSplash } from '../../collision/kernels/contacts';
export { countNear } from '../../collision/kernels/count-near';
export { buildGridTree, findNearestEach, findNearestInTree } from '../../collision/kernels/nearest-each';
export { castRay, cellSize, findNearest, findWithin } from '../../collision/kernels/point-queries';
export { pushOut } from '../../collision/kernels/push-out';
export { resortRows } from '../../collision/kernels/resort';
export { beginSurvey, writeCentres } from '../../collision/kernels/survey';
export { separate } from '../../collision/kernels/separate';
export { stopAtWalls } from '../../collision/kernels/walls';
export { clearTicketSet, countTicketSet, addAllTickets } from '../../drawing/kernels/draw-order';
export { renumberTickets, sortPlaces } from '../../drawing/kernels/draw-order';
export { addVisibleTickets, packSprites, setPackView, writeSortKeys } from '../../drawing/kernels/pack';
export { digestColumn, writeSlotKeys } from '../../entities/kernels/digest';
export { areFinite, beginTick, confine, countDownBlinks, followTrails } from '../../entities/kernels/motion';
export { move, settleSpawns } from '../../entities/kernels/motion';
export { fillRow, indexRows, removeRows } from '../../entities/kernels/rows';
export { measureCrowding } from '../../steering/kernels/crowding';
export { flock, spreadFlock } from '../../steering/kernels/flock';
export { clearTallies } from '../../steering/kernels/arrivals';
export { steer } from '../../steering/kernels/steer';

/** Where the kernels' own data ends and the world's may begin. */
export function firstFreeAddress(): usize {
  return __heap_base;
}
