import { strToU8, unzipSync, zipSync } from 'fflate';
import { project } from 'virtual:playground-parts';
import { fetchPart } from './sandbox.ts';
import type { Work } from './work.ts';

const README = `Needs Node 20.19, or 22.12 or later.

    npm install
    npm start

The game is game.ts. The manual is in node_modules/emberfield/docs.
`;

/** A project that holds the work, and a copy of this Emberfield. */
export async function zipOf({ code, files }: Work, folder: string): Promise<Uint8Array<ArrayBuffer>> {
  const shared = unzipSync(new Uint8Array(await (await fetchPart(project)).arrayBuffer()));
  const own = { ...Object.fromEntries(files), 'game.ts': strToU8(code), 'README.md': strToU8(README) };
  return zipSync({ [folder]: { ...shared, ...own } }, { level: 0 }) as Uint8Array<ArrayBuffer>;
}
