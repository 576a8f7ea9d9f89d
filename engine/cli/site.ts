// `dev` and `build`: Vite, with all that a game's project would otherwise have to tell it.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative, resolve } from 'node:path';
import * as vite from 'vite';
import { gamePage } from '../../editor/server/game-page.ts';
import { emberfield, PAGE_ENTRIES } from '../../editor/server/index.ts';
import { InputError } from '../config/input-error.ts';
import { parseWholeNumber } from '../config/typed-text.ts';
import { buildOrExplain } from '../testing/bundle.ts';
import { findGame, moduleIn, PACKAGE_ROOT } from '../testing/find-game.ts';
import { pluginsOf, projectOf } from '../testing/project-config.ts';
import { readArguments, type Command } from './command.ts';

function hasEngine(folder: string): boolean {
  try {
    return createRequire(join(folder, 'game.ts')).resolve('emberfield/package.json').includes('node_modules');
  } catch {
    return false;
  }
}

/** For a file that lies in no project: this Emberfield, and the three.js that it has. */
function lentEngine(root: string, isBuild: boolean): vite.InlineConfig {
  const { exports } = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8'));
  const three = vite.normalizePath(resolve(createRequire(import.meta.url).resolve('three/src/Three.js'), '../..'));
  const own = PAGE_ENTRIES.map((find) => ({
    find,
    replacement: vite.normalizePath(join(PACKAGE_ROOT, exports[find.replace('emberfield', '.')].default)),
  }));
  const bundles = [
    { find: /^three$/, replacement: `${three}/build/three.module.js` },
    { find: /^three\/(webgpu|tsl)$/, replacement: `${three}/build/three.$1.js` },
  ];
  return {
    cacheDir: join(PACKAGE_ROOT, 'node_modules/.vite', createHash('sha256').update(root).digest('hex').slice(0, 12)),
    resolve: {
      alias: [...own, ...(isBuild ? [] : bundles), { find: /^three\/addons\//, replacement: `${three}/examples/jsm/` }],
    },
    optimizeDeps: { include: PAGE_ENTRIES, force: !PACKAGE_ROOT.includes('node_modules') },
    server: { fs: { allow: [root, PACKAGE_ROOT, three] } },
  };
}

async function configOf(name: string, command: 'serve' | 'build', mode: string, hasEditor: boolean) {
  const game = findGame(name);
  const project = projectOf(dirname(game), mode);
  const { configFile } = project;
  const root = configFile ? project.root : dirname(game);
  const own = configFile ? await vite.loadConfigFromFile({ command, mode }, configFile, root, 'silent') : undefined;
  const hasPlugin = (await pluginsOf(own?.config.plugins)).some((plugin) => plugin.name === 'emberfield');
  const hasPage = game === moduleIn(root, 'game') && existsSync(join(root, 'index.html'));
  const config: vite.InlineConfig = {
    ...{ root, mode, configFile, envDir: own?.config.envDir ?? project.root, appType: 'mpa' },
    plugins: [!hasPlugin && emberfield({ headers: 'require-corp' }), !hasPage && gamePage(game, hasEditor)],
  };
  return configFile || hasEngine(root) ? config : vite.mergeConfig(config, lentEngine(root, command === 'build'));
}

const GAME = "GAME is a game's file, or a folder with a game.ts. Default: this folder.";

export const dev: Command = {
  usage: `emberfield dev [GAME] [options]

Serves a game with the editor, hot reload and threads, until it is stopped. ${GAME}

  --port N              default 5173, or the next that is free; 0 for any
  --host H              default localhost; 0.0.0.0 lets a phone on your network play
  --mode NAME           Vite's mode, which chooses the .env files (default: development)`,

  prepare(args) {
    const text = { type: 'string' } as const;
    const [name, { port, host, mode = 'development' }] = readArguments(
      args,
      'game',
      { port: text, host: text, mode: text },
      '.',
    );
    const address = { host, port: port === undefined ? undefined : parseWholeNumber('--port', port, 65_535) };
    return async () => {
      const config = await configOf(name, 'serve', mode, true);
      const server = await vite.createServer(
        vite.mergeConfig(config, { server: { ...address, strictPort: Boolean(address.port) } }),
      );
      (await server.listen()).printUrls();
      return new Promise(() => {});
    };
  },
};

export const build: Command = {
  usage: `emberfield build [GAME] [options]

Writes a game as a static site to dist, in this folder. ${GAME}

  --editor              ship the editor too
  --mode NAME           Vite's mode, which chooses the .env files (default: production)`,

  prepare(args) {
    const [name, { editor = false, mode = 'production' }] = readArguments(
      args,
      'game',
      { editor: { type: 'boolean' }, mode: { type: 'string' } },
      '.',
    );
    return async () => {
      const config = await configOf(name, 'build', mode, editor);
      const outDir = resolve('dist');
      if (!relative(outDir, findGame(name)).startsWith('..'))
        throw new InputError('The game lies in dist, which a build empties. Move it first.');
      await buildOrExplain(vite.mergeConfig(config, { logLevel: 'warn', build: { outDir, emptyOutDir: true } }));
      console.log('Built dist. Copy it to any static host.');
      return 0;
    };
  },
};
