// Builds lib/, which the package's entries and its command are: JavaScript, types, source maps, styles, the kernels and JSON Schemas.
// Does nothing if that is current.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const kernels = await import('../sim/memory/build-kernels.js');
process.chdir(fileURLToPath(new URL('../..', import.meta.url)));

const filesIn = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((file) => ending.test(file))
    .map((file) => join(folder, file));
const sources = ['engine', 'workers', 'editor'].flatMap((folder) => filesIn(folder, /\.(ts|js|css|wasm)$/));
const digest = [...sources, 'tsconfig.lib.json']
  .sort()
  .reduce((hash, file) => hash.update(file).update(readFileSync(file)), createHash('sha256'))
  .digest('hex');

if (!existsSync('lib/digest') || readFileSync('lib/digest', 'utf8') !== digest) {
  rmSync('lib', { recursive: true, force: true });
  execFileSync(
    process.execPath,
    [createRequire(import.meta.url).resolve('typescript/bin/tsc'), '-p', 'tsconfig.lib.json'],
    { stdio: ['ignore', 2, 2] },
  );
  for (const file of sources.filter((file) => /\.(css|wasm)$/.test(file))) cpSync(file, join('lib', file));
  for (const file of filesIn('lib', /\.d\.ts$/))
    writeFileSync(
      file,
      readFileSync(file, 'utf8')
        .replace(/^import '.*\.css';\n/gm, '')
        .replace(/(?<=["']\.[^"'\n]*)(?<!\.d)\.ts(?=["'])/g, '.js'),
    );
  // The kernels' library is AssemblyScript, which a game's own compiler reads as source.
  for (const [file, source] of kernels.sources) {
    if (!file.endsWith('.ts') || /^(physics|grids)\//.test(file)) continue;
    mkdirSync(dirname(join('lib/assembly', file)), { recursive: true });
    writeFileSync(join('lib/assembly', file), kernels.withDecorators(source));
  }
  const { JSON_SCHEMAS } = await import('../../lib/engine/formats/json-schema.js');
  for (const [name, schema] of Object.entries(JSON_SCHEMAS))
    writeFileSync(`lib/${name}.schema.json`, JSON.stringify(schema));
  writeFileSync('lib/digest', digest);
}
