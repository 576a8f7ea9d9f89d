// The kernels that TypeScript calls.
export { clearTallies, mergeTallies } from './arrivals';
export { clearCrowding, measureCrowding, mergeCrowding } from './crowding';
export { flock, spreadFlock } from './flock';
export { listMissing } from './flows';
export { listLegs } from './legs';
export { steer } from './steer';
