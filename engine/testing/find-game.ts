import { existsSync, readdirSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError, unknownName } from '../config/input-error.ts';

export const PACKAGE_ROOT = dirname(createRequire(import.meta.url).resolve('emberfield/package.json'));
export const CODE_FILE = /\.[cm]?[jt]s$/;
const GAMES = join(PACKAGE_ROOT, 'games');

/** The module of this name in a folder, in TypeScript or JavaScript. */
export const moduleIn = (folder: string, name: string) =>
  ['ts', 'js'].map((ending) => join(folder, `${name}.${ending}`)).find((file) => existsSync(file));

/** A game's file: from its own path, from a folder that holds a `game.ts`, or from the name of a bundled game or example. */
export function findGame(name: string): string {
  const isFile = statSync(name, { throwIfNoEntry: false })?.isFile();
  if (isFile && CODE_FILE.test(name)) return resolve(name);
  const found = isFile
    ? undefined
    : (moduleIn(resolve(name), 'game') ??
      moduleIn(join(GAMES, name), 'game') ??
      moduleIn(join(GAMES, 'examples'), name));
  if (found) return found;
  if (isFile) throw new InputError(`${name} is no game: a game's file ends in .ts or .js.`);
  if (CODE_FILE.test(name)) throw new InputError(`${name}: there is no such file.`);
  if (/[\\/.]/.test(name))
    throw new InputError(`${name} is no game's folder: it has no game.ts. Name the game's file.`);
  const games = readdirSync(GAMES).filter((folder) => moduleIn(join(GAMES, folder), 'game'));
  const examples = readdirSync(join(GAMES, 'examples')).flatMap((file) =>
    CODE_FILE.test(file) ? basename(file, '.ts') : [],
  );
  throw new InputError(unknownName('game', name, [...games, ...examples]));
}

/** Beside a `game.ts`, the view, the scenes and the tuning are that game's. Another game there has only the art. */
export const ownsFolder = (file: string) => (moduleIn(dirname(file), 'game') ?? resolve(file)) === resolve(file);
