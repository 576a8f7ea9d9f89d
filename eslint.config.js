import { dirname, relative, resolve, sep } from 'node:path';
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const BASE = ['engine/config', 'engine/formats', 'engine/assets', 'engine/profile'];
const HEADLESS = [...BASE, 'engine/sim', 'engine/protocol', 'engine/history', 'engine/runner'];
const PAGE = [...BASE, 'engine/protocol', 'engine/render'];

/** What each folder may import, and of what it may import only types. docs/architecture.md says why. */
const FOLDERS = {
  'engine/config': {},
  'engine/formats': { uses: ['engine/config'] },
  'engine/assets': { uses: ['engine/config', 'engine/formats'] },
  'engine/profile': {},
  'engine/sim': { uses: ['engine/config', 'engine/formats'], types: ['engine/assets'] },
  'engine/protocol': { types: BASE },
  'engine/history': { uses: HEADLESS },
  'engine/runner': { uses: HEADLESS },
  'engine/render': { uses: ['engine/protocol', 'engine/assets', 'engine/config'], types: ['engine/formats'] },
  'engine/player': { uses: PAGE },
  'engine/testing': { uses: HEADLESS },
  'engine/cli': { uses: [...HEADLESS, 'engine/testing'] },
  workers: { uses: ['engine/history', 'engine/runner', 'engine/protocol'], types: ['engine/sim'] },
  editor: { uses: [...PAGE, 'engine/player'] },
  games: {},
};

function folderOf(file) {
  const path = relative(import.meta.dirname, file).replaceAll(sep, '/');
  return Object.keys(FOLDERS).find((folder) => path.startsWith(`${folder}/`));
}

const folderImports = {
  create(context) {
    const from = folderOf(context.filename);
    function check({ source, importKind, exportKind }) {
      if (!from || typeof source?.value !== 'string') return;
      const { uses = [], types = [] } = FOLDERS[from];
      const isType = (importKind ?? exportKind) === 'type';
      if (source.value.startsWith('emberfield') && from !== 'games') {
        context.report({ node: source, message: 'Only games import the public entries. Import the file itself.' });
      }
      const to = source.value.startsWith('.') ? folderOf(resolve(dirname(context.filename), source.value)) : from;
      if (to === from || context.filename.endsWith('.js') || uses.includes(to) || (isType && types.includes(to)))
        return;
      context.report({
        node: source,
        message: `${from} may not import ${types.includes(to) ? 'more than types ' : ''}from ${to}.`,
      });
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    };
  },
};

const INEXACT =
  'sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp expm1 log log1p log2 log10 pow cbrt hypot';
const OUTSIDE = 'Date performance setTimeout setInterval queueMicrotask requestAnimationFrame crypto Intl';

export default defineConfig(
  { ignores: ['dist', 'lib', 'engine/sim/memory/compiled.ts'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    plugins: { emberfield: { rules: { 'folder-imports': folderImports } } },
    rules: {
      'emberfield/folder-imports': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  { files: ['**/*.js'], languageOptions: { globals: globals.node } },
  { files: ['tests/**/*.js'], languageOptions: { globals: { ...globals.browser, emberfield: 'readonly' } } },
  // AssemblyScript has 64-bit integer literals.
  { files: ['engine/sim/*/kernels/**'], rules: { 'no-loss-of-precision': 'off' } },
  {
    name: 'determinism',
    files: ['engine/{sim,config,formats}/**/*.ts', 'games/**/*.ts'],
    ignores: ['games/gallery/**', 'games/*/view.ts', 'games/*/view/**', 'games/starter/main.ts'],
    rules: {
      'no-restricted-properties': [
        'error',
        { object: 'Math', property: 'random', message: "Use the tick's seeded `random`." },
        ...INEXACT.split(' ').map((property) => ({
          object: 'Math',
          property,
          message: "Browsers differ here. Use emberfield/sim's own.",
        })),
      ],
      'no-restricted-globals': [
        'error',
        ...OUTSIDE.split(' ').map((name) => ({ name, message: 'A tick may depend only on the state.' })),
      ],
      'no-restricted-syntax': [
        'error',
        { selector: '[operator=/^\\*\\*=?$/]', message: "Browsers differ in **. Use emberfield/sim's pow." },
      ],
    },
  },
);
