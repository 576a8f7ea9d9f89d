// The worker loads this only when an editor asks, so a game that is only played never has it.
export { Ghosts } from './ghosts.ts';
export { inspect, pick } from './inspect.ts';
export { Preview } from './preview.ts';
export { findLoadFault } from './load-check.ts';
export { measureTick } from './measure.ts';
export { Branches } from '../history/branches.ts';
export { Retune } from '../history/retune.ts';
