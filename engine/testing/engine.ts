// All that works on a running game. A bundled game gets its own copy of it, so that both use the same classes.
export { withChecks } from '../checks/index.ts';
export { openReplay, openSavedGame } from '../runner/recordings.ts';
export { Runner } from '../runner/runner.ts';
export { TestGame } from './test-game.ts';
