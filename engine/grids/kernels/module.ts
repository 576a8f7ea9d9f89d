// The kernels that TypeScript calls.
export { blendAt, deposit, sample, slopeAt, steer } from './agents';
export { countMarks, countRoots, joinBands, joinSeams, numberRoots, writeAreas } from './areas';
export { setCell, touchBox } from './cells';
export { areAllAlike, copyChunk, digestChunks, writeLevels } from './chunks';
export { copyBandEdges, diffuseBands, scaleCells } from './diffuse';
export { findRowsToMarks, writeDistances } from './distance';
export { closePart, openPart, takeSpare, wakeBox } from './rules';
export { strokeRows } from './shapes';
