// What keeps a build's download small: short names in the engine's files, three.js from its sources, and one file for the player.
import { createRequire } from 'node:module';
import { minifySync, normalizePath, type Plugin } from 'vite';
import { PACKAGE_ROOT } from '../../engine/testing/find-game.ts';

const PACKAGE = `${normalizePath(PACKAGE_ROOT)}/`;
const isEngines = (id: string) => normalizePath(id).startsWith(`${PACKAGE}lib/`) || id.includes('fastest-levenshtein');

/** A worker keeps the names of the game's functions. A file that holds only the engine needs none, and is 5% smaller without. */
export const shortEngineNames = (): Plugin => ({
  name: 'emberfield:short-engine-names',
  generateBundle(_, bundle) {
    for (const file of Object.values(bundle))
      if (file.type === 'chunk' && !file.map && file.moduleIds.every(isEngines))
        file.code = minifySync(file.fileName, file.code, { module: true }).code;
  },
});

/** three.js's bundles are one module each. From its sources, a build can put each back end in a file of its own. */
export const threeSources = () =>
  Object.entries({ '': 'Three', '/webgpu': 'Three.WebGPU', '/tsl': 'Three.TSL' }).map(([entry, source]) => ({
    find: new RegExp(`^three${entry}$`),
    replacement: normalizePath(createRequire(import.meta.url).resolve(`three/src/${source}.js`)),
  }));

/**
 * What a page needs of three.js and the player at its start, as one file. Left alone, the bundler cuts that into twenty,
 * one for each set of lazy files that shares a part, and their lists of names add 5% to the download.
 */
export const ONE_PLAYER_FILE = {
  codeSplitting: {
    groups: [
      {
        name: 'player',
        tags: ['$initial' as const],
        test: (id: string) => /node_modules.three\b/.test(id) || normalizePath(id).startsWith(`${PACKAGE}lib/engine/`),
      },
    ],
  },
};
