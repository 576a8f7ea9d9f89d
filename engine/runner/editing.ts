// The worker loads this only when an editor asks, so a game that is only played never has it.
export { Ghosts } from './ghosts.ts';
export { inspect } from './inspect.ts';
export { look, pick } from './pick.ts';
export { Preview } from './preview.ts';
export { Settling } from './settling.ts';
export { checkLoad } from './load-check.ts';
export { measureTick } from './measure.ts';
export { Branches } from '../history/branches.ts';
export { Retune } from '../history/retune.ts';
export { findChange } from './find-change.ts';
export { excerptOf, Trial } from './trial.ts';
export { Watcher } from './watcher.ts';
export { handOver, takeOver } from './handover.ts';
export { bake } from './bake.ts';
export { cellsAt } from './probes.ts';
