// Writes docs/api.md from the declarations and comments that the package ships: `npm run api`.
import { readFileSync, writeFileSync } from 'node:fs';
import ts from 'typescript';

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

function describe(name, node) {
  const hasMembers = ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node);
  const heading = hasMembers ? node.getText().slice(0, node.members.pos - node.getStart() - 1) : node.getText();
  const members = (hasMembers ? node.members : [])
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
  return entries.map(([path, { types }]) => ({
    entry: `emberfield${path.slice(1)}`,
    exports: checker
      .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(types)))
      .map((symbol) =>
        describe(
          symbol.name,
          (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol).declarations[0],
        ),
      )
      .sort((a, b) => a.name.localeCompare(b.name, 'en')),
  }));
}

export function writeApi(api) {
  const sections = api.flatMap(({ entry, exports }) => [`## ${entry}`, ...exports.map(({ text }) => text)]);
  const contents = api.map(({ entry }) => `[${entry}](#${entry.replace('/', '')})`).join(' · ');
  return `${['# API reference', '`npm run api` writes this page from the source.', contents, ...sections].join('\n\n')}\n`;
}

if (process.argv[1] === import.meta.filename) writeFileSync('docs/api.md', writeApi(readApi()));
