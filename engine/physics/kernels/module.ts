// The kernels that TypeScript calls.
export { placeBodies, sortBodies } from './blocks';
export { listBodies, listSleepers } from './listing';
export { firstFaulty, readBodies } from './reading';
export { listPoints, surveyBlocks } from './contacts';
export { disturbHandle, findChanged, findUnsupported, wakeIslands } from './disturbance';
export { finishBodies, finishScenery, keepContacts, planKept } from './finish';
export { resolveHits } from './hits';
export { sleepIslands } from './islands';
export { finishJoints } from './finish-joints';
export { findJoints, linkJoints, listBroken } from './joints';
export { blast, hullOf, rowAt, weigh } from './questions';
export { disturbBox, findTouched, indexSleepers, openSleepers } from './sleepers';
export { prepareBlocks, pushSeams, relaxSeams, solveBlocks } from './substeps';
