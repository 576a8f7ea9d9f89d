import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../config/input-error.ts';
import { PACKAGE_ROOT } from '../testing/find-game.ts';
import { filesUnder, projectFiles, TOOL_FILES } from '../testing/project-files.ts';
import { readArguments, type Command } from './command.ts';

const STARTER = 'games/starter';
const BARE_GAME = 'games/examples/flock.ts';

/**
 * A browser keeps saves and bindings under a game's name, and one host may serve many people's games, so each project gets a name
 * of its own. Some versions of Node's recursive `cpSync` go wrong on Windows in a path with accents.
 */
function copyStarter(folder: string, name: string, isBare: boolean): void {
  const own = `${name.slice(0, 40)}-${randomBytes(3).toString('hex')}`;
  const sources = isBare ? [BARE_GAME, ...TOOL_FILES] : filesUnder(STARTER);
  for (const path of sources) {
    const target = join(folder, path === BARE_GAME ? 'game.ts' : path.slice(STARTER.length));
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(
      target,
      readFileSync(join(PACKAGE_ROOT, path), 'utf8').replace(
        /(?<=(name: |data-game=|"game":)['"])(fireflies|flock)/g,
        own,
      ),
    );
  }
}

export const create: Command = {
  usage: `emberfield new FOLDER [--bare]

Writes a small, complete game into a new or empty folder, with a copy of this Emberfield for it to depend on.

  --bare                a game of one file, in place of the starter`,

  prepare(args) {
    const [folder, { bare = false }] = readArguments(args, 'folder', { bare: { type: 'boolean' } });
    return async () => {
      if (existsSync(folder) && (!statSync(folder).isDirectory() || readdirSync(folder).length > 0))
        throw new InputError(`${folder} is not an empty folder. Choose a new name, or empty it.`);
      const name = basename(resolve(folder))
        .toLowerCase()
        .replace(/[^a-z0-9]+/g, '-')
        .replace(/^-|-$/g, '')
        .replace(/^(emberfield)?$/, 'my-game');
      const files = projectFiles(name);
      copyStarter(folder, name, bare);
      mkdirSync(join(folder, 'vendor'));
      for (const [path, contents] of Object.entries(files)) writeFileSync(join(folder, path), contents);
      console.log(`Made a game in ${folder}. In that folder:\n\n  npm install\n  npm start`);
      return 0;
    };
  },
};
