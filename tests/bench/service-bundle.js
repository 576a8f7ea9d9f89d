import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { filesBeside } from '../../lib/engine/testing/files-beside.js';

let bundling;
/** The address of ./room-engine.js as one file. */
export function bundle({ scratch }) {
  const outDir = join(scratch, 'rooms');
  const output = { entryFileNames: 'engine.mjs', codeSplitting: false };
  const options = { outDir, ssr: 'tests/bench/room-engine.js', rolldownOptions: { output } };
  bundling ??= build({ logLevel: 'error', plugins: [filesBeside], ssr: { noExternal: true }, build: options });
  return bundling.then(() => pathToFileURL(join(outDir, 'engine.mjs')).href);
}
