// The kernels that TypeScript calls.
export { shapeOfRow } from './body';
export {
  beginBuild,
  beginLevel,
  countBands,
  cutBands,
  endLevel,
  fillBands,
  shrinkCells,
  stageBlocks,
  writeKeys,
} from './build-grid';
export {
  appendEntries,
  clearGrid,
  fingerprintBlocks,
  initGrid,
  moveEntry,
  setEntryCount,
  takeFingerprint,
  wouldServe,
} from './grid-upkeep';
export { countJumps, planResort } from './resort';
export { cellSize } from './nearest-row';
