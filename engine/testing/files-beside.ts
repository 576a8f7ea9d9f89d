import { pathToFileURL } from 'node:url';
import type { Plugin } from 'vite';

/** The form in which Vite knows a file that lies beside a module. */
const FILE_BESIDE = /(\bnew\s+URL\s*\(\s*(['"`])[^'"`]+\2\s*,\s*)import\.meta\.url/g;

/** A bundle for Node lies elsewhere than its modules, and must still find the files beside those. */
export const filesBeside: Plugin = {
  name: 'emberfield:files-beside',
  transform: {
    filter: { code: 'import.meta.url' },
    handler: (code, id) => code.replace(FILE_BESIDE, (_, start) => start + JSON.stringify(pathToFileURL(id).href)),
  },
};
