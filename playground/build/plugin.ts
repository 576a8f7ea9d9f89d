// The playground's parts that are files of their own: a sandboxed frame can import nothing, so each is one script.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join, relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { build, normalizePath, type InlineConfig, type Plugin, type Rolldown } from 'vite';
import { threeSources } from '../../editor/server/small-download.ts';
import { PACKAGE_ROOT } from '../../engine/testing/find-game.ts';
import { projectFiles, TOOL_FILES } from '../../engine/testing/project-files.ts';

const PARTS = 'virtual:playground-parts';
const DECLARATIONS = 'virtual:playground-declarations';
const FIRST_EXAMPLE = join(PACKAGE_ROOT, 'games/examples/flock.ts');
const ROUTE = '/@playground/';
/** Modules that load when a room is entered. The sandbox reaches no relay, so they are left out. */
const NEEDS_NETWORK = /\/(workers\/room-calls|party\/room)\.ts$/;

/** Puts the kernels into the script. Each is gzipped before it becomes base64, because a host's gzip would shrink that text a third less. */
const inlineKernels: Plugin = {
  name: 'playground:inline-kernels',
  enforce: 'pre',
  transform: {
    filter: { id: /\.ts$/, code: 'compiled.wasm' },
    handler: (code, id) =>
      code.replace(/new URL\('([^']+compiled\.wasm)[^']*', import\.meta\.url\)/g, (_, path) => {
        const packed = gzipSync(readFileSync(join(dirname(id), path)), { level: 9 }).toString('base64');
        const bytes = `$fflate.gunzipSync($fflate.strToU8(atob('${packed}'), true))`;
        return `new URL('data:application/wasm;base64,' + btoa($fflate.strFromU8(${bytes}, true)))`;
      }) + "\nimport * as $fflate from 'fflate';",
  },
};

/** By path, the declarations of what a game may import and of the language. */
function readDeclarations(): Record<string, string> {
  const ts: typeof import('typescript') = createRequire(import.meta.url)('typescript');
  const entries = ['sim', 'physics', 'grids'].map((name) => join(PACKAGE_ROOT, `lib/engine/${name}/index.d.ts`));
  const program = ts.createProgram(entries, {
    lib: ['lib.es2023.d.ts'],
    types: [],
  });
  const named = program.getSourceFiles().flatMap((file) => {
    const path = normalizePath(relative(PACKAGE_ROOT, file.fileName));
    if (program.isSourceFileDefaultLibrary(file)) return [[`/${basename(path)}`, file.text]];
    return path.startsWith('lib/') ? [[`/${path}`, file.text]] : [];
  });
  return Object.fromEntries(named);
}

const declarations: Plugin = {
  name: 'playground:declarations',
  resolveId: (id) => (id === DECLARATIONS ? `\0${id}` : undefined),
  load: (id) => (id === `\0${DECLARATIONS}` ? `export default ${JSON.stringify(readDeclarations())};` : undefined),
};

/** Bundles an entry and its styles into one script. That has the dev server's checks, so that a game which is downloaded meets no new ones. */
async function bundle(entry: string): Promise<string> {
  const config: InlineConfig = {
    root: PACKAGE_ROOT,
    configFile: false,
    logLevel: 'error',
    publicDir: false,
    define: { 'import.meta.env.DEV': true },
    plugins: [inlineKernels, declarations],
    resolve: { alias: threeSources() },
    build: {
      write: false,
      modulePreload: false,
      rolldownOptions: {
        input: join(PACKAGE_ROOT, 'playground', entry),
        external: NEEDS_NETWORK,
        output: { format: 'iife', codeSplitting: false },
      },
    },
  };
  const { output } = (await build(config)) as Rolldown.RolldownOutput;
  return output[0].code;
}

function zipProject(): Uint8Array {
  const shared = TOOL_FILES.map((path) => [basename(path), readFileSync(join(PACKAGE_ROOT, path))]);
  const files = Object.entries<string | Buffer>({ ...projectFiles('my-game'), ...Object.fromEntries(shared) });
  return zipSync(Object.fromEntries(files.map(([path, contents]) => [path, Buffer.from(contents)])), { level: 0 });
}

const MAKERS: Record<string, () => Promise<string | Uint8Array>> = {
  'playground-frame.js': () => bundle('frame/main.ts'),
  'playground-worker.js': () => bundle('worker/plain.ts'),
  'playground-whole.js': () => bundle('worker/whole.ts'),
  'playground-types.js': () => bundle('types/service.ts'),
  'playground-project.zip': async () => zipProject(),
};

/** Gives the module with the parts' addresses. The dev server makes each when it is asked for. */
export function playgroundParts(): Plugin {
  const made = new Map<string, Promise<string | Uint8Array>>();
  return {
    name: 'emberfield:playground',
    resolveId: (id) => (id === PARTS ? `\0${id}` : undefined),
    async load(id) {
      if (id !== `\0${PARTS}`) return undefined;
      const lines = Object.entries(MAKERS).map(async ([name, make]) => {
        const url =
          this.environment.config.command === 'build'
            ? `import.meta.ROLLDOWN_FILE_URL_${this.emitFile({ type: 'asset', name, source: await make() })}`
            : `'${ROUTE}${name}'`;
        return `export const ${name.split(/[-.]/)[1]} = ${url};`;
      });
      const code = readFileSync(FIRST_EXAMPLE, 'utf8');
      const first = { code, script: (await import('../compile.ts')).compile(code) };
      this.addWatchFile(FIRST_EXAMPLE);
      return [...(await Promise.all(lines)), `export const first = ${JSON.stringify(first)};`].join('\n');
    },
    watchChange: (file) => void (/\/(engine|workers|editor|playground)\//.test(normalizePath(file)) && made.clear()),
    configureServer({ middlewares, config }) {
      middlewares.use(ROUTE, ({ url = '' }, response, next) => {
        const name = url.slice(1);
        if (!Object.hasOwn(MAKERS, name)) return next();
        if (!made.has(name)) made.set(name, MAKERS[name]());
        const type = name.endsWith('.js') ? 'text/javascript' : 'application/zip';
        made
          .get(name)!
          .then((body) => response.writeHead(200, { ...config.server.headers, 'content-type': type }).end(body), next);
      });
    },
  };
}
