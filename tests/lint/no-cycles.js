// A lint rule against import cycles. Imports of types and dynamic imports count, which the usual plugins leave out.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, extname, resolve } from 'node:path';
import ts from 'typescript';

/** The kernels import with no ending. */
function fileOf(importer, specifier) {
  const file = resolve(dirname(importer), specifier);
  return extname(file) ? file : `${file}.ts`;
}

const known = new Map();

function importsOf(file) {
  if (!/\.[jt]s$/.test(file) || !existsSync(file)) return [];
  const { mtimeMs } = statSync(file);
  if (known.get(file)?.mtimeMs !== mtimeMs) {
    const specifiers = ts.preProcessFile(readFileSync(file, 'utf8')).importedFiles.map(({ fileName }) => fileName);
    const files = specifiers.filter((name) => name.startsWith('.')).map((name) => fileOf(file, name));
    known.set(file, { mtimeMs, files });
  }
  return known.get(file).files;
}

/** The shortest chain of imports from one file to another, if there is one. */
function chainOf(from, to) {
  const chains = new Map([[from, [from]]]);
  for (const [file, chain] of chains) {
    if (file === to) return chain;
    for (const next of importsOf(file)) if (!chains.has(next)) chains.set(next, [...chain, next]);
  }
  return undefined;
}

export const noCycles = {
  create(context) {
    function check({ source }) {
      if (!source?.value?.startsWith?.('.')) return;
      const chain = chainOf(fileOf(context.filename, source.value), context.filename);
      if (!chain) return;
      const names = [context.filename, ...chain].map((file) => basename(file));
      context.report({ node: source, message: `This import closes a cycle: ${names.join(' → ')}.` });
    }
    return { 'ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration, TSImportType': check };
  },
};
