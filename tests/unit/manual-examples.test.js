// The tutorials are followed step by step in tests/browser/package.test.js. This checks the types of every other example.
import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { readApi } from '../reference/read-api.js';

const FOLDER = resolve('tests/fixtures/manual').replaceAll('\\', '/');
const FOLLOWED = ['api.md', 'first-game.md', 'starter.md', 'platformer.md'];
const OPTIONS = {
  ...{ strict: true, noEmit: true, skipLibCheck: true, allowImportingTsExtensions: true, types: ['node'] },
  ...{
    target: ts.ScriptTarget.ES2023,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
  },
};

/** An example that begins with a key is a part of a definition. This gives the code before and after it. */
function surroundings(code) {
  const [, key] = /^(?:\/\/.*\n)*(\w+)(?::|\(.*\{$)/m.exec(code.match(/^(?:\/\/.*\n)*.*/)[0]) ?? [];
  if (!key || !code.trimEnd().endsWith(',')) return ['', ''];
  if (/^(images|tiles|terrains|layers|animations|sounds|texts|maps)$/.test(key))
    return ['const given: Assets = {', '};'];
  if (key === 'fields') return ["defineKind('given', {", '});'];
  return key === 'materials' ? ['defineView({ ...view,', '});'] : ['defineGame({ ...rules,', '});'];
}

/** By each name that an example may use without importing it, the module that has it. */
function knownNames() {
  const context = ts.createProgram([`${FOLDER}/context.ts`], { ...OPTIONS, noResolve: true, noLib: true, types: [] });
  const checker = context.getTypeChecker();
  const own = checker.getExportsOfModule(checker.getSymbolAtLocation(context.getSourceFile(`${FOLDER}/context.ts`)));
  const entries = readApi().filter(({ entry }) => /sim|player|physics|grids/.test(entry));
  return new Map([
    ...entries.flatMap(({ entry, exports }) => exports.map(({ name }) => [name, entry])),
    ...own.map(({ name }) => [name, './context.ts']),
  ]);
}

function moduleOf(code, known) {
  const [before, after] = surroundings(code);
  const whole = `${before}\n${code}${after}`;
  const declared = ts.createProgram({
    rootNames: ['x.ts'],
    options: { noLib: true, noResolve: true, types: [] },
    host: hostOf(new Map([['x.ts', `${whole}\nexport {};`]])),
  });
  declared.getTypeChecker();
  const { locals } = declared.getSourceFile('x.ts');
  const used = [...new Set(whole.match(/\w+/g))].filter((name) => known.has(name) && !locals.has(name));
  return `${used.map((name) => `import { ${name} } from '${known.get(name)}';`).join(' ')} ${whole}\nexport {};`;
}

function hostOf(files) {
  const host = ts.createCompilerHost(OPTIONS);
  const { readFile, fileExists } = host;
  return Object.assign(host, {
    readFile: (path) => files.get(path) ?? readFile(path),
    fileExists: (path) => files.has(path) || fileExists(path),
  });
}

test("the manual's examples pass the type checker", () => {
  const known = knownNames();
  const files = new Map([[`${FOLDER}/wrong.ts`, moduleOf('tickRate: "fast",\n', known)]]);
  for (const page of readdirSync('docs').filter((file) => file.endsWith('.md') && !FOLLOWED.includes(file))) {
    const blocks = [...readFileSync(`docs/${page}`, 'utf8').matchAll(/^```[tj]s\n([^]*?)^```/gm)];
    blocks.forEach(([, code], index) => files.set(`${FOLDER}/${page}-${index + 1}.ts`, moduleOf(code, known)));
  }
  expect(files.size).toBeGreaterThan(50);
  const program = ts.createProgram([...files.keys(), 'node_modules/vite/client.d.ts'], OPTIONS, hostOf(files));
  const faults = [...files.keys(), `${FOLDER}/context.ts`].flatMap((path) => {
    const file = program.getSourceFile(path);
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(
      ({ start, messageText }) =>
        `${path.slice(FOLDER.length + 1)}:${file.getLineAndCharacterOfPosition(start).line} ${ts.flattenDiagnosticMessageText(messageText, ' ').slice(0, 300)}`,
    );
  });
  expect(faults).toEqual([expect.stringMatching(/^wrong.ts:1 Type 'string' is not assignable to type 'number'/)]);
});
