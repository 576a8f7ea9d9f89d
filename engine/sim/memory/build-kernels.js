// Compiles every feature's kernels into compiled.wasm, and the types of their exports into compiled.ts. Does nothing if that is current.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

const engine = fileURLToPath(new URL('../..', import.meta.url));
const [binary, target] = ['compiled.wasm', 'compiled.ts'].map((name) => new URL(name, import.meta.url));
/** A feature's `kernels` folder is AssemblyScript. A layout, or a file named `.both.ts`, is compiled as both that and TypeScript. */
const SOURCE = /^sim\/\w+\/kernels\/.*\.ts$|(layout|\.both)\.ts$|^sim\/memory\/build-kernels\.js$/;
const files = readdirSync(engine, { recursive: true })
  .map((file) => file.replaceAll(sep, '/'))
  .filter((file) => SOURCE.test(file))
  .sort();
const sources = new Map(files.map((file) => [file, readFileSync(join(engine, file), 'utf8')]));
const digest = createHash('sha256')
  .update(JSON.stringify([...sources]))
  .digest('hex');

/** The import section: its number and length, one import, "env" and "memory", and the limits of a memory of 0 pages or more. */
const UNSHARED_IMPORT = Buffer.from('020f0103656e76066d656d6f7279020000', 'hex');
/** A shared one must name its most pages: 32,768. */
const SHARED_IMPORT = Buffer.from('02120103656e76066d656d6f7279020300808002', 'hex');

/** TypeScript tools can't parse a decorator on a function, so the sources keep theirs in doc comments. */
function withDecorators(source) {
  const decorated = source?.replace(/(@inline|@unmanaged)\s*\*\//g, (comment, decorator) => `${comment} ${decorator}`);
  return decorated?.replaceAll(".both.ts';", ".both';"); // the compiler adds the ending itself
}

/** The exported functions' signatures, with every pointer and number as a `number`. */
function signatures(names) {
  const all = [...sources.values()].join('\n');
  return names.map((name) => {
    const [, parameters, result] = new RegExp(`export function ${name}\\(([^)]*)\\): (\\w+)`).exec(all);
    const typed = parameters
      .replace(/\s+/g, ' ')
      .replace(/: (\w+)/g, (_, type) => (type === 'bool' ? ': boolean' : ': number'));
    return `  ${name}(${typed}): ${result === 'void' ? 'void' : 'number'};`;
  });
}

if (![binary, target].every(existsSync) || !readFileSync(target, 'utf8').includes(digest)) {
  const { default: asc } = await import('assemblyscript/asc');
  let bytes;
  const options =
    '-O3 --runtime stub --importMemory --noExportMemory --noAssert --enable simd --use abort= --disableWarning 112 --disableWarning 201';
  const { error, stderr } = await asc.main(
    ['sim/memory/kernels/index.ts', '--outFile', 'kernels.wasm', ...options.split(' ')],
    {
      readFile: (file) => withDecorators(sources.get(file)) ?? null,
      writeFile: (_, contents) => void (bytes = contents),
      listFiles: () => [],
    },
  );
  if (error) {
    console.error(stderr.toString());
    process.exit(1);
  }
  const names = WebAssembly.Module.exports(new WebAssembly.Module(bytes)).map(({ name }) => name);
  const importAt = Buffer.from(bytes).indexOf(UNSHARED_IMPORT);
  if (importAt < 0) throw new Error('The kernels have data of their own, or import more than a memory.');
  const lines = [
    `// Made by build-kernels.js from sources with the digest ${digest}.`,
    'export interface Kernels {',
    ...signatures(names),
    '}',
    `export const KERNEL_NAMES: (keyof Kernels)[] = ${JSON.stringify(names)};`,
    `export const IMPORT_SECTION = { start: ${importAt}, end: ${importAt + UNSHARED_IMPORT.length}, shared: [${SHARED_IMPORT.join()}] };`,
  ];
  writeFileSync(binary, bytes);
  writeFileSync(target, `${lines.join('\n')}\n`);
}
