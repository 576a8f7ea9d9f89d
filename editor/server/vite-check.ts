import { createRequire } from 'node:module';
import type { Plugin } from 'vite';
import { InputError } from '../../engine/config/input-error.ts';

/** Refuses a Vite outside the package's range, with which a build could succeed and its game not load. Not every installer holds to a peer's range. */
export const viteCheck = (): Plugin => ({
  name: 'emberfield:vite-check',
  enforce: 'pre',
  config() {
    const range: string = createRequire(import.meta.url)('emberfield/package.json').peerDependencies.vite;
    const [least, running = 'older than 7'] = [range.slice(1), this?.meta?.viteVersion];
    if (parseInt(running) !== parseInt(least) || running.localeCompare(least, 'en', { numeric: true }) < 0)
      throw new InputError(
        `Emberfield needs Vite ${range}, and this is ${running}. Run: npm install -D vite@${parseInt(least)}`,
      );
  },
});
