// The public entry `emberfield/testing`: a game in Node, with no browser and no clock.
import { readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readGameFiles } from '../assets/game-files.ts';
import { InputError } from '../config/input-error.ts';
import type { ConfigValues } from '../config/values.ts';
import type { Commanded } from '../formats/events.ts';
import { checkThreads } from '../formats/threads.ts';
import type { Game } from '../sim/game/game.ts';
import type { GameFolder } from '../assets/game-files.ts';
import { bundleGame, type BundledGame } from './bundle.ts';
import { findGame } from './find-game.ts';
import { diskFolder, gameFolder } from './disk-folder.ts';
import * as engine from './engine.ts';
import { KERNEL_FILE } from './kernel-file.ts';
import { nodePlatform } from './node-threads.ts';
import { projectOf, readingConfigOf } from './project-config.ts';
import type { TestGame } from './test-game.ts';

engine.useKernels(KERNEL_FILE);

export type { TestGame };
export type { TestPlayer } from './test-player.ts';

/** How a test starts a game. */
export interface TestOptions {
  /** A scene's name, or the contents of a scene file, less `format` and `version`. */
  scene?: string | Record<string, unknown>;
  state?: string;
  /** The seed of the random numbers. Default 1. */
  seed?: number;
  /** Config values by path. */
  set?: ConfigValues;
  /** Runs a large scene on this many threads. It needs `loadBundledGame`, and `dispose()` afterwards. */
  threads?: number;
  /** @internal The benchmark turns the checks off, to time what a built game runs. */
  isChecked?: boolean;
}

/** Reads a game's scenes, tuning and art from its folder. Returns the function that starts a run of it. */
export async function loadGame<Loaded extends Game<unknown>>(
  game: Loaded,
  folder?: string | URL,
): Promise<(options?: TestOptions) => TestGame<Loaded>> {
  await game.load(readFile);
  const path = folder instanceof URL ? fileURLToPath(folder) : folder;
  return starter({ ...engine, game: game as Game }, path === undefined ? undefined : diskFolder(path));
}

/**
 * The same for a game's file or folder, bundled first with its project's Vite config, in the test runner's mode. Large scenes need
 * this: a test runner slows column loops.
 */
export async function loadBundledGame(path: string | URL): Promise<(options?: TestOptions) => TestGame> {
  const file = findGame(path instanceof URL ? fileURLToPath(path) : path);
  return starter(
    await bundleGame(file, await readingConfigOf(projectOf(dirname(file), process.env.MODE))),
    gameFolder(file),
  );
}

async function starter<Loaded extends Commanded>(bundle: BundledGame, folder?: GameFolder) {
  const { game, code, withChecks, IN_TESTS, ThreadPool, Runner, TestGame } = bundle;
  const nothing = { prefix: '', files: [], read: () => Promise.reject(new Error('The game has no folder.')) };
  const { files } = await readGameFiles(folder ?? nothing, game);
  return ({
    scene = folder || game.inlineScene ? game.scene : {},
    state,
    seed = 1,
    set = {},
    threads,
    isChecked = true,
  }: TestOptions = {}) => {
    const scenes = new Map(files.scenes);
    const name = typeof scene === 'string' ? scene : 'inline';
    if (typeof scene !== 'string') {
      scenes.set(name, {
        path: 'inline scene',
        text: JSON.stringify({ format: 'emberfield-scene', version: 1, ...scene }),
      });
    }
    const assignments = Object.entries(set).map(([path, value]) => `${path}=${value}`);
    const options = { scene: name, state, seed, set: assignments };
    if (threads !== undefined && code === undefined)
      throw new InputError('"threads" needs loadBundledGame, because each thread loads the game for itself.');
    const platform =
      threads === undefined ? undefined : nodePlatform(code!, checkThreads('threads', threads), isChecked);
    const own = isChecked ? withChecks(game, IN_TESTS) : game;
    return new TestGame<Loaded>(
      Runner.start(own, { ...files, scenes }, options).useThreadPool(
        platform && new ThreadPool({ ...platform, isTireless: true }),
      ),
    );
  };
}
