// What makes a folder a project, for `emberfield new` and the playground's Download.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { createTar } from 'nanotar';
import { PACKAGE_ROOT } from './find-game.ts';

/** The settings of a project's type checker and linter, by their paths in this package. */
export const TOOL_FILES = ['games/starter/tsconfig.json', 'games/starter/eslint.config.js'];

/** By their paths in this package. It leaves out each that `patterns` has after a `!`. */
export function filesUnder(path: string, patterns: string[] = []): string[] {
  if (patterns.includes(`!${path}`)) return [];
  return statSync(join(PACKAGE_ROOT, path)).isDirectory()
    ? readdirSync(join(PACKAGE_ROOT, path)).flatMap((name) => filesUnder(`${path}/${name}`, patterns))
    : [path];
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

/** By path. */
export function projectFiles(name: string): Record<string, string | Buffer> {
  const own = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8'));
  const tarball = `vendor/emberfield-${own.version}.tgz`;
  const manifest = {
    name,
    private: true,
    type: 'module',
    scripts: {
      start: 'emberfield dev',
      build: 'emberfield build',
      test: 'vitest run --passWithNoTests',
      lint: 'eslint .',
      typecheck: 'tsc',
    },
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
  return {
    [tarball]: packSelf(own),
    'package.json': `${JSON.stringify(manifest, null, 2)}\n`,
    '.gitignore': 'node_modules/\ndist/\n',
  };
}
