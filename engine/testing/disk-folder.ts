import { readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import type { GameFolder } from '../assets/game-files.ts';

const NOT_THE_GAMES = /^(\.|node_modules$|dist$)/;

/** A game's folder on disk. */
export function diskFolder(folder: string): GameFolder {
  const fromHere = relative('.', folder).replaceAll(sep, '/');
  return {
    prefix: fromHere && `${fromHere}/`,
    files: listFiles(folder, ''),
    read: async (file) => new Uint8Array(await readFile(join(folder, file))),
  };
}

function listFiles(folder: string, inside: string): string[] {
  return readdirSync(join(folder, inside), { withFileTypes: true })
    .filter(({ name }) => !NOT_THE_GAMES.test(name))
    .flatMap((entry) => (entry.isDirectory() ? listFiles(folder, `${inside}${entry.name}/`) : [inside + entry.name]));
}
