// The kernels that TypeScript calls.
export { castAtSolids, isSolid } from './rays';
export { stopAtWalls } from './walls';
