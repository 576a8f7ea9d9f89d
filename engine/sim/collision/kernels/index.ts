// The kernels that TypeScript calls.
export { addSums, findContacts, sumSplash } from './contacts';
export { countNear } from './count-near';
export { sortCrowdedCells } from './curve-order';
export { buildGridTree, findNearestEach, findNearestInTree, followInTree } from './nearest-each';
export { beginSweep, castRay, findMore, findNearest, findWithin, takeFound } from './point-queries';
export { boundBranches, fillLeaves } from './point-tree';
export { applyPushes, beginSeparation, nextPass, prepareEntries, separateBands } from './separate';
export {
  beginNeighbourQuery,
  boundStretches,
  keyStretches,
  listStretches,
  markStretches,
  placeMap,
  plantTree,
  spreadMarks,
  writeCentres,
} from './neighbour-query';
