import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { deterministicRules } from './lib/engine/lint/index.js';
import { folderImports } from './tests/lint/folder-imports.js';
import { noCycles } from './tests/lint/no-cycles.js';

export default defineConfig(
  { ignores: ['dist', 'lib', 'engine/**/compiled.ts'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    plugins: { project: { rules: { 'folder-imports': folderImports, 'no-cycles': noCycles } } },
    rules: {
      'project/folder-imports': 'error',
      'project/no-cycles': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  { files: ['**/*.js'], languageOptions: { globals: globals.node } },
  { files: ['tests/**/*.js'], languageOptions: { globals: { ...globals.browser, emberfield: 'readonly' } } },
  // AssemblyScript has 64-bit integer literals.
  { files: ['engine/**/kernels/**'], rules: { 'no-loss-of-precision': 'off' } },
  { ...deterministicRules, files: ['games/**/*.ts'], ignores: [...deterministicRules.ignores, 'games/gallery/**'] },
  // The engine's own module variables are caches and scratch space.
  {
    ...deterministicRules,
    files: ['engine/{sim,physics,grids,config,formats,layouts}/**/*.ts'],
    rules: { 'emberfield/no-unrepeatables': 'error' },
  },
);
