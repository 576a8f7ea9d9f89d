// All that works on a running game. A bundled game gets its own copy of it, so that both use the same classes.
export { withChecks } from '../checks/index.ts';
export { IN_TESTS } from '../checks/range-rehearsal.ts';
export { openReplay, openSavedGame } from '../runner/recordings.ts';
export { Runner } from '../runner/runner.ts';
export { useKernels } from '../sim/memory/kernel-module.ts';
export { ThreadPool } from '../sim/threads/thread-pool.ts';
export { Helper } from '../sim/helper.ts';
export { TestGame } from './test-game.ts';
export { SceneLibrary } from '../sim/scenes/scene-library.ts';
