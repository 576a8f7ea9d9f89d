import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { emberfield } from './editor/server/index.ts';
import { playgroundParts } from './playground/build/plugin.ts';
import manifest from './package.json' with { type: 'json' };
import typescript from './tsconfig.json' with { type: 'json' };

/** In this checkout the public entries are their sources, and not the package's build. */
export const alias = Object.fromEntries(
  Object.entries(typescript.compilerOptions.paths).map(([entry, [path]]) => [
    entry,
    fileURLToPath(new URL(path, import.meta.url)),
  ]),
);

const NODE_ONLY = ['nanotar', 'ws'];
const PLAYGROUNDS = /^(@codemirror|@lezer|sucrase)/;

export default defineConfig({
  appType: 'mpa',
  plugins: [emberfield({ headers: 'require-corp' }), playgroundParts()],
  resolve: { alias },
  // Vite's scan sees neither workers nor the editor, and reloads the page when it meets their imports later.
  optimizeDeps: {
    entries: ['index.html'],
    include: [
      ...Object.keys(manifest.dependencies),
      ...Object.keys(manifest.devDependencies).filter((name) => PLAYGROUNDS.test(name)),
    ]
      .filter((name) => !NODE_ONLY.includes(name))
      .map((name) => (name === 'maxrects-packer' ? `${name}/dist/${name}.mjs` : name)),
  },
});
