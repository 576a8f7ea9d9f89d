// Writes docs/api.md from the declarations and comments that the package ships: `npm run api`.
import { readFileSync, writeFileSync } from 'node:fs';
import ts from 'typescript';
import { writeGuide } from './assistant-guide.js';

const oneLine = (text) =>
  text
    .replace(/\/\*\*[^]*?\*\//g, '')
    .replace(/\s+/g, ' ')
    .replace(/import\("[^"]*"\)\./g, '')
    .trim();
const commentOf = (node) => oneLine(ts.getTextOfJSDocComment(ts.getJSDocCommentsAndTags(node).at(-1)?.comment) ?? '');
const codeOf = (text) =>
  `\`${oneLine(text)
    .replace(/^(export )?(default )?(declare )?/, '')
    .replace(/;$/, '')
    .replaceAll('`', "'")}\``;

function describe(name, node, inherited = []) {
  const hasMembers = ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node);
  const heading = hasMembers ? node.getText().slice(0, node.members.pos - node.getStart() - 1) : node.getText();
  const members = [...inherited, ...(hasMembers ? node.members : [])]
    .filter(
      (member) =>
        !ts.isConstructorDeclaration(member) && !(ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Private),
    )
    .map((member) => `- ${codeOf(member.getText())} ${commentOf(member)}`.trimEnd());
  return {
    name,
    comment: commentOf(node),
    text: [`### ${name}`, codeOf(heading), commentOf(node), members.join('\n')].filter(Boolean).join('\n\n'),
  };
}

/** Each public entry with its exports. */
export function readApi() {
  const entries = Object.entries(JSON.parse(readFileSync('package.json', 'utf8')).exports).filter(
    ([, { types }]) => types,
  );
  const program = ts.createProgram(
    entries.map(([, { types }]) => types),
    { module: ts.ModuleKind.NodeNext, noLib: true, types: [] },
  );
  const checker = program.getTypeChecker();
  const resolved = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
  const exportsOf = (types) => checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(types)));
  const listed = new Set(entries.flatMap(([, { types }]) => exportsOf(types).map(resolved)));
  const byName = (a, b) => a.name.localeCompare(b.name, 'en');

  /** The members that a declaration has from those of the package's own bases which are not listed themselves. */
  function inheritedBy(node) {
    const bases = node.heritageClauses ? (checker.getTypeAtLocation(node).getBaseTypes() ?? []) : [];
    return bases
      .filter(({ symbol }) => symbol?.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface) && !listed.has(symbol))
      .map(({ symbol }) => symbol.declarations[0])
      .filter((base) => !base.getSourceFile().fileName.includes('node_modules'))
      .flatMap((base) => [...inheritedBy(base), ...base.members]);
  }

  /** Adds the package's own interfaces and types that a declaration takes as parameters, and all that those are made of. */
  function findTaken(node, isTaken, found) {
    const name = ts.isTypeReferenceNode(node)
      ? node.typeName
      : ts.isExpressionWithTypeArguments(node) && node.expression;
    const symbol = name && checker.getSymbolAtLocation(name) && resolved(checker.getSymbolAtLocation(name));
    const [own] = symbol?.declarations ?? [];
    const isOurs = own && !own.getSourceFile().fileName.includes('node_modules');
    if (isTaken && isOurs && (ts.isInterfaceDeclaration(own) || ts.isTypeAliasDeclaration(own)) && !found.has(symbol))
      findTaken(own, true, found.add(symbol));
    // What a callback is handed comes from the engine, so the user fills none of it in.
    if (!ts.isConstructorDeclaration(node))
      ts.forEachChild(node, (child) => void findTaken(child, ts.isParameter(child) ? !isTaken : isTaken, found));
    return found;
  }

  return entries.map(([path, { types }]) => {
    const exports = exportsOf(types).map((symbol) => [symbol.name, resolved(symbol).declarations[0]]);
    const taken = [...exports.reduce((found, [, node]) => findTaken(node, false, found), new Set())].filter(
      (symbol) => !listed.has(symbol),
    );
    for (const symbol of taken) listed.add(symbol);
    return {
      entry: `emberfield${path.slice(1)}`,
      exports: exports.map(([name, node]) => describe(name, node, inheritedBy(node))).sort(byName),
      taken: taken.map(({ name, declarations }) => describe(name, declarations[0])).sort(byName),
    };
  });
}

export function writeApi(api) {
  const sections = api.flatMap(({ entry, exports, taken }) => [
    `## ${entry}`,
    ...exports.map(({ text }) => text),
    ...(taken.length > 0
      ? [`## What ${entry} takes`, 'These types are not exported. They describe what the calls above are given.']
      : []),
    ...taken.map(({ text }) => text),
  ]);
  const contents = api.map(({ entry }) => `[${entry}](#${entry.replace('/', '')})`).join(' · ');
  return `${['# API reference', 'This page lists every export, and the types that you fill in for them. [Rules](#rules) has the options of `defineGame`, and [Concepts](concepts.md) shows them in use. `npm run api` writes it from the source.', contents, ...sections].join('\n\n')}\n`;
}

if (process.argv[1] === import.meta.filename) {
  writeFileSync('docs/api.md', writeApi(readApi()));
  writeFileSync('llms.txt', writeGuide());
}
