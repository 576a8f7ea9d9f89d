import type { Plugin } from 'vite';

/**
 * WebKit runs a worker's entry again when another of its files imports it, and a second service would then answer calls. With strict
 * signatures an entry exports nothing, so what lazy files share with it goes into a file of its own.
 */
export const bareEntry = (): Plugin => ({
  name: 'emberfield:bare-entry',
  options: (options) => ({ ...options, preserveEntrySignatures: 'strict' }),
});
