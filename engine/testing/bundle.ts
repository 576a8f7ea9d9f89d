import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { extname, join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { build, mergeConfig, normalizePath, type InlineConfig } from 'vite';
import { InputError } from '../config/input-error.ts';
import { NO_GAME } from '../config/no-game.ts';
import type { Game } from '../sim/game/game.ts';
import type * as Engine from './engine.ts';
import { filesBeside } from './files-beside.ts';
import { KERNEL_FILE } from './kernel-file.ts';

/** A file of the engine: its source or its build, whichever this file is. */
const engineFile = (path: string) =>
  normalizePath(fileURLToPath(new URL(`../${path}${extname(import.meta.url)}`, import.meta.url)));
const ENTRY = 'virtual:emberfield-game';

/** A game and the engine that it was bundled with. */
export type BundledGame = typeof Engine & {
  game: Game;
  /** The default export of a further module, which shares the game's kinds. */
  script?: unknown;
  /** Its text, for helper threads. */
  code?: string;
};

/** Bundles a game with the engine, on top of its project's `config`, and loads the result. Under a module runner, column loops are many times slower. */
export async function bundleGame(path: string, config: InlineConfig, script?: string): Promise<BundledGame> {
  const outDir = await mkdtemp(join(tmpdir(), 'emberfield-'));
  const source = [
    `import * as rules from ${JSON.stringify(normalizePath(path))};`,
    'export const game = Reflect.get(rules, "default");',
    `export * from ${JSON.stringify(engineFile('testing/engine'))};`,
    script === undefined ? '' : `export { default as script } from ${JSON.stringify(normalizePath(resolve(script)))};`,
  ].join('\n');
  try {
    const own: InlineConfig = {
      logLevel: 'silent',
      resolve: {
        alias: Object.fromEntries(
          ['sim', 'physics', 'grids'].map((name) => [`emberfield/${name}`, engineFile(`${name}/index`)]),
        ),
      },
      plugins: [
        {
          name: ENTRY,
          resolveId: (id) => (id.endsWith(ENTRY) ? ENTRY : null),
          load: (id) => (id === ENTRY ? source : null),
        },
        filesBeside,
      ],
      ssr: { noExternal: true },
      build: {
        ssr: true,
        outDir,
        copyPublicDir: false,
        rolldownOptions: { input: ENTRY, output: { codeSplitting: false, entryFileNames: 'game.mjs' } },
      },
    };
    await buildOrExplain(mergeConfig(config, own));
    const file = join(outDir, 'game.mjs');
    // An `import` in this file would go through a test runner's loader. One in a CommonJS file is Node's own.
    await writeFile(join(outDir, 'load.cjs'), "module.exports = import('./game.mjs');");
    const bundle: BundledGame = await createRequire(import.meta.url)(join(outDir, 'load.cjs'));
    if (!bundle.game?.load) throw new InputError(`${relative('.', path)}: ${NO_GAME}`);
    bundle.useKernels(KERNEL_FILE);
    await bundle.game.load(readFile);
    return { ...bundle, code: await readFile(file, 'utf8') };
  } finally {
    await rm(outDir, { recursive: true, force: true });
  }
}

/** Runs Vite's build. A fault in the game's code comes as a message, with no colours and no stack. */
export async function buildOrExplain(config: InlineConfig): Promise<void> {
  await build(config).catch(({ message }: Error) => {
    throw new InputError(
      stripVTControlCharacters(message)
        .replace(/\n\s+at .*/g, '')
        .trim(),
    );
  });
}
