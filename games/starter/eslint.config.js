import { deterministicRules } from 'emberfield/eslint';
import { parser } from 'typescript-eslint';

export default [{ ignores: ['dist'] }, { files: ['**/*.ts'], languageOptions: { parser } }, deterministicRules];
