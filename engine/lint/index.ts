// The public entry `emberfield/eslint`.
import type { Linter } from 'eslint';
import { noModuleState } from './no-module-state.ts';
import { noUnrepeatables } from './no-unrepeatables.ts';

/**
 * An ESLint config for a game's rules, which finds what would make two runs differ. It leaves out the view, tests and tools.
 * Spread it, with other `files` and `ignores`, for a project that is laid out otherwise.
 */
export const deterministicRules: Linter.Config = {
  name: 'emberfield/deterministic-rules',
  files: ['**/*.ts'],
  ignores: [
    '**/view.ts',
    '**/view/**',
    '**/main.ts',
    '**/editor.ts',
    '**/editor/**',
    '**/*.as.ts',
    '**/*.config.ts',
    '**/*.test.ts',
  ],
  plugins: { emberfield: { rules: { 'no-module-state': noModuleState, 'no-unrepeatables': noUnrepeatables } } },
  rules: { 'emberfield/no-module-state': 'error', 'emberfield/no-unrepeatables': 'error' },
};
