import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { createTar } from 'nanotar';
import { InputError } from '../config/input-error.ts';
import { PACKAGE_ROOT } from '../testing/bundle.ts';
import { readArguments, type Command } from './command.ts';

const STARTER = 'games/starter';

/** By their paths in this package. It leaves out each that `patterns` has after a `!`. */
function filesUnder(path: string, patterns: string[] = []): string[] {
  if (patterns.includes(`!${path}`)) return [];
  return statSync(join(PACKAGE_ROOT, path)).isDirectory()
    ? readdirSync(join(PACKAGE_ROOT, path)).flatMap((name) => filesUnder(`${path}/${name}`, patterns))
    : [path];
}

/**
 * A browser keeps saves and bindings under a game's name, and one host may serve many people's games, so each project gets a name
 * of its own. Some versions of Node's recursive `cpSync` go wrong on Windows in a path with accents.
 */
function copyStarter(folder: string, name: string): void {
  const own = `${name.slice(0, 40)}-${randomBytes(3).toString('hex')}`;
  for (const path of filesUnder(STARTER)) {
    const target = join(folder, path.slice(STARTER.length));
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(
      target,
      readFileSync(join(PACKAGE_ROOT, path), 'utf8').replace(/(?<=(name: |data-game=|"game":)['"])fireflies/g, own),
    );
  }
}

/** This package as npm would pack it. A game that holds the tarball depends on no other folder and no registry for it. */
function packSelf({ scripts: _scripts, devDependencies: _tools, ...manifest }: Record<string, unknown>): Buffer {
  const patterns = manifest.files as string[];
  const paths = [...patterns.filter((pattern) => !pattern.startsWith('!')), 'README.md', 'LICENSE'].flatMap((path) =>
    filesUnder(path, patterns),
  );
  const files = paths.map((path) => ({ name: `package/${path}`, data: readFileSync(join(PACKAGE_ROOT, path)) }));
  return gzipSync(
    createTar([{ name: 'package/package.json', data: JSON.stringify(manifest, null, 2) }, ...files], {
      attrs: { mode: '644' },
    }),
  );
}

export const create: Command = {
  usage: `emberfield new FOLDER

Writes a small, complete game into a new or empty folder, with a copy of this Emberfield for it to depend on.`,

  prepare(args) {
    const [folder] = readArguments(args, 'folder', {});
    return async () => {
      if (existsSync(folder) && (!statSync(folder).isDirectory() || readdirSync(folder).length > 0))
        throw new InputError(`${folder} is not an empty folder. Choose a new name, or empty it.`);
      const own = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8'));
      const tarball = `vendor/emberfield-${own.version}.tgz`;
      const packed = packSelf(own);
      const manifest = {
        name: basename(resolve(folder))
          .toLowerCase()
          .replace(/[^a-z0-9]+/g, '-')
          .replace(/^-|-$/g, '')
          .replace(/^(emberfield)?$/, 'my-game'),
        private: true,
        type: 'module',
        scripts: { start: 'vite', build: 'vite build', test: 'vitest run', lint: 'eslint .', typecheck: 'tsc' },
        dependencies: { emberfield: `file:${tarball}`, three: own.peerDependencies.three },
        devDependencies: {
          '@types/three': own.peerDependencies.three,
          eslint: '~10.8.0',
          typescript: '~6.0.3',
          'typescript-eslint': '^8.79.0',
          vite: own.peerDependencies.vite,
          vitest: '^4.1.12',
        },
      };
      copyStarter(folder, manifest.name);
      mkdirSync(join(folder, 'vendor'));
      writeFileSync(join(folder, tarball), packed);
      writeFileSync(join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
      writeFileSync(join(folder, '.gitignore'), 'node_modules/\ndist/\n');
      console.log(`Made a game in ${folder}. In that folder:\n\n  npm install\n  npm start`);
      return 0;
    };
  },
};
