// The public entry `emberfield/testing`: a game in Node, with no browser and no clock.
import { fileURLToPath } from 'node:url';
import { readGameFiles } from '../assets/game-files.ts';
import type { ConfigValues } from '../config/values.ts';
import { Runner } from '../runner/runner.ts';
import type { Game } from '../sim/rules/game.ts';
import { bundleGame, findGame, type BundledGame } from './bundle.ts';
import { diskFolder } from './disk-folder.ts';
import { TestGame } from './test-game.ts';

export type { TestGame };

/** How a test starts a game. */
export interface TestOptions {
  /** A scene's name, or the contents of a scene file, less `format` and `version`. */
  scene?: string | Record<string, unknown>;
  state?: string;
  /** Default 1. */
  seed?: number;
  /** Config values by path. */
  set?: ConfigValues;
}

/** Reads a game's scenes, tuning and art from its folder. Returns the function that starts a run of it. */
export function loadGame(game: Game, folder?: string | URL): Promise<(options?: TestOptions) => TestGame> {
  return starter({ game, Runner }, folder instanceof URL ? fileURLToPath(folder) : folder);
}

/** The same for the game in a folder, bundled first. Large scenes need this: a test runner slows column loops. */
export async function loadBundledGame(nameOrFolder: string): Promise<(options?: TestOptions) => TestGame> {
  const folder = findGame(nameOrFolder);
  return starter(await bundleGame(folder), folder);
}

async function starter({ game, Runner }: Pick<BundledGame, 'game' | 'Runner'>, folder?: string) {
  const nothing = { prefix: '', files: [], read: () => Promise.reject(new Error('The game has no folder.')) };
  const { files } = await readGameFiles(folder === undefined ? nothing : diskFolder(folder), game.assets);
  return ({ scene = folder === undefined ? {} : game.scene, state, seed = 1, set = {} }: TestOptions = {}) => {
    const scenes = new Map(files.scenes);
    const name = typeof scene === 'string' ? scene : 'inline';
    if (typeof scene !== 'string') {
      scenes.set(name, {
        path: 'inline scene',
        text: JSON.stringify({ format: 'emberfield-scene', version: 1, ...scene }),
      });
    }
    const assignments = Object.entries(set).map(([path, value]) => `${path}=${value}`);
    return new TestGame(new Runner(game, { ...files, scenes }, { scene: name, state, seed, set: assignments }));
  };
}
