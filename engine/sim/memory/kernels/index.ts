// The kernels that TypeScript calls.
export { shapeOfRow } from '../../collision/kernels/body';
export { beginBuild, beginLevel, countBands, cutBands, endLevel } from '../../collision/kernels/build-grid';
export { fillBands, shrinkCells, stageBlocks, writeKeys } from '../../collision/kernels/build-grid';
export { addSums, findContacts, sumSplash } from '../../collision/kernels/contacts';
export { countNear } from '../../collision/kernels/count-near';
export { sortCrowdedCells } from '../../collision/kernels/curve-order';
export { appendEntries, clearGrid, fingerprintBlocks, initGrid } from '../../collision/kernels/grid-upkeep';
export { setEntryCount, takeFingerprint, wouldServe } from '../../collision/kernels/grid-upkeep';
export { buildGridTree, findNearestEach, findNearestInTree } from '../../collision/kernels/nearest-each';
export { castRay, cellSize, findMore, findNearest, findWithin } from '../../collision/kernels/point-queries';
export { boundBranches, fillLeaves } from '../../collision/kernels/point-tree';
export { countJumps, planResort } from '../../collision/kernels/resort';
export { applyPushes, beginSeparation, nextPass, prepareEntries } from '../../collision/kernels/separate';
export { separateBands } from '../../collision/kernels/separate';
export {
  beginNeighbourQuery,
  boundStretches,
  keyStretches,
  listStretches,
  markStretches,
} from '../../collision/kernels/neighbour-query';
export { placeMap, plantTree, spreadMarks, writeCentres } from '../../collision/kernels/neighbour-query';
export { clearMarks, markAllTickets, mergeMarks, renumberTickets } from '../../drawing/kernels/draw-order';
export { styleRows, thinOut, writeOrnaments } from '../../drawing/kernels/style';
export { countVisible, markVisibleTickets, packBlocks, packByTicket, writeSortKeys } from '../../drawing/kernels/pack';
export { takeWidest } from '../../drawing/kernels/pack';
export { placeChildren, turnOffsets } from '../../entities/kernels/attachment';
export { sumRows, takeDigest, writeKeysAndHandles, writeShowings } from '../../entities/kernels/digest';
export { beginTick, confine, followTrails, markOutside } from '../../entities/kernels/motion';
export { mayBeWild, move, settleSpawns } from '../../entities/kernels/motion';
export { fillRow, indexRows, permuteColumns, planRemoval, removeFromColumns } from '../../entities/kernels/rows';
export { closeEyes, castSight, placeEyes, sumWalls } from '../../fog/kernels/sight';
export { castAtSolids, isSolid } from '../../solids/kernels/rays';
export { stopAtWalls } from '../../solids/kernels/walls';
export { clearTallies, mergeTallies } from '../../steering/kernels/arrivals';
export { clearCrowding, measureCrowding, mergeCrowding } from '../../steering/kernels/crowding';
export { flock, spreadFlock } from '../../steering/kernels/flock';
export { steer } from '../../steering/kernels/steer';
export { countDigits, placePairs, sumDigits } from './radix-sort';
export { stepTweens } from '../../tweens/kernels/tweens';
