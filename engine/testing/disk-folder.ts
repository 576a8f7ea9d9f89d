import { readdirSync, type Dirent } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join, relative, sep } from 'node:path';
import type { GameFolder } from '../assets/game-files.ts';
import { sceneNameOf, TUNING_FILE } from '../formats/source-file.ts';
import { CODE_FILE, ownsFolder } from './find-game.ts';

export const NOT_THE_GAMES = /^(\.|node_modules$|dist$)/;

/** A game's folder on disk. */
export function diskFolder(folder: string): GameFolder {
  const fromHere = relative('.', folder).replaceAll(sep, '/');
  return {
    prefix: fromHere && `${fromHere}/`,
    files: listFiles(folder, ''),
    read: async (file) => new Uint8Array(await readFile(join(folder, file))),
  };
}

/** The folder of a game's file, less its code and what belongs to another game. */
export function gameFolder(file: string): GameFolder {
  const folder = diskFolder(dirname(file));
  const isOwner = ownsFolder(file);
  const isOwn = (name: string) => isOwner || (name !== TUNING_FILE && sceneNameOf(name) === undefined);
  return { ...folder, files: folder.files.filter((name) => !CODE_FILE.test(name) && isOwn(name)) };
}

/** A game of one file may lie beside folders that it is not allowed to read. */
function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if (['EACCES', 'EPERM'].includes((error as NodeJS.ErrnoException).code!)) return [];
    throw error;
  }
}

function listFiles(folder: string, inside: string): string[] {
  return entriesOf(join(folder, inside))
    .filter(({ name }) => !NOT_THE_GAMES.test(name))
    .flatMap((entry) => (entry.isDirectory() ? listFiles(folder, `${inside}${entry.name}/`) : [inside + entry.name]));
}
