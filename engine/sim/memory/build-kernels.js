// Compiles the kernels. What the folders list in `kernels/index.ts` goes into the engine's one module, in this folder. A folder with
// a `kernels/module.ts` gets a module of its own. Each is a compiled.wasm, with the types of its exports in a compiled.ts. Does nothing if those are current.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

const engine = fileURLToPath(new URL('../..', import.meta.url));

/** A feature's `kernels` folder is AssemblyScript. A layout, or a file named `.both.ts`, is compiled as both that and TypeScript. */
const SOURCE = /(^|\/)kernels\/.*\.ts$|(layout|\.both)\.ts$|^sim\/memory\/build-kernels\.js$/;
const files = readdirSync(engine, { recursive: true })
  .map((file) => file.replaceAll(sep, '/'))
  .filter((file) => SOURCE.test(file))
  .sort();
export const sources = new Map(files.map((file) => [file, readFileSync(join(engine, file), 'utf8')]));
const digest = createHash('sha256')
  .update(JSON.stringify([...sources]))
  .digest('hex');

/** The import section of a module with no data: one import, "env" and "memory", of 0 pages or more. */
const MEMORY_IMPORT = Buffer.from('020f0103656e76066d656d6f7279020000', 'hex');

/** TypeScript tools can't parse a decorator on a function, so the sources keep theirs in doc comments. */
export function withDecorators(source) {
  const decorated = source?.replace(/(@inline|@unmanaged)\s*\*\//g, (comment, decorator) => `${comment} ${decorator}`);
  return decorated?.replaceAll(".both.ts';", ".both';"); // the compiler adds the ending itself
}

/** The exported functions' signatures, with every pointer and number as a `number`. */
function signatures(names, folder) {
  const top = `${folder.split(/[\\/]/)[0]}/`;
  const all = [...sources].flatMap(([file, source]) => (file.startsWith(top) ? source : [])).join('\n');
  return names.map((name) => {
    const [, parameters, result] = new RegExp(`export function ${name}\\(([^)]*)\\): (\\w+)`).exec(all);
    const typed = parameters
      .replace(/\s+/g, ' ')
      .replace(/: (\w+)/g, (_, type) => (type === 'bool' ? ': boolean' : ': number'));
    return `  ${name}(${typed}): ${result === 'void' ? 'void' : 'number'};`;
  });
}

const ALL = 'sim/all-kernels.ts';
const lists = files.filter((file) => file.endsWith('/kernels/index.ts'));
sources.set(ALL, lists.map((file) => `export * from '../${file.slice(0, -3)}';`).join('\n'));

async function compile(entry, folder) {
  const [binary, target] = ['compiled.wasm', 'compiled.ts'].map((name) => join(engine, folder, name));
  if ([binary, target].every(existsSync) && readFileSync(target, 'utf8').includes(digest)) return;
  const { default: asc } = await import('assemblyscript/asc');
  let bytes;
  const options =
    '-O3 --converge --runtime stub --importMemory --noExportMemory --noAssert --enable simd --use abort= --disableWarning 112 --disableWarning 201';
  const { error, stderr } = await asc.main([entry, '--outFile', 'kernels.wasm', ...options.split(' ')], {
    readFile: (file) => withDecorators(sources.get(file)) ?? null,
    writeFile: (_, contents) => void (bytes = contents),
    listFiles: () => [],
  });
  if (error) {
    console.error(stderr.toString());
    process.exit(1);
  }
  if (!Buffer.from(bytes).includes(MEMORY_IMPORT))
    throw new Error(`${entry} has data of its own, or imports more than a memory.`);
  const names = WebAssembly.Module.exports(new WebAssembly.Module(bytes)).map(({ name }) => name);
  const lines = [
    `// Made by build-kernels.js from sources with the digest ${digest}.`,
    'export interface Kernels {',
    ...signatures(names, folder),
    '}',
  ];
  writeFileSync(binary, bytes);
  writeFileSync(target, `${lines.join('\n')}\n`);
}

await compile(ALL, 'sim/memory');
for (const file of files) if (file.endsWith('/kernels/module.ts')) await compile(file, join(file, '../..'));
