// Reads the exports from the declarations and comments that the package ships.
import { readFileSync } from 'node:fs';
import ts from 'typescript';
import { oneLine, signaturesOf } from './signatures.js';

/** The engine gives these out and takes them back, and nobody reads them. */
const OPAQUE = /Checkpoint|^FeatureWorld$/;
const DEEPEST = 3;

const commentOf = (node) => oneLine(ts.getTextOfJSDocComment(ts.getJSDocCommentsAndTags(node).at(-1)?.comment) ?? '');
const hasMembers = (node) => ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node);
const isPublic = (member) =>
  !ts.isConstructorDeclaration(member) &&
  !(ts.getCombinedModifierFlags(member) & ts.ModifierFlags.NonPublicAccessibilityModifier);

/** Each public entry with its exports: their names, files, comments and text. */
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
  const exported = new Set(entries.flatMap(([, { types }]) => exportsOf(types).map(resolved)));
  const { targetOf, signatureOf } = signaturesOf(checker, resolved, exported);

  /** The members of the unexported interfaces and classes that a node names. Of a function, only what it takes counts. */
  function hiddenIn(node, within = []) {
    const { own, isExported } = targetOf(node) ?? {};
    if (own && (isExported || within.includes(own) || OPAQUE.test(own.name.text))) return [];
    if (own && hasMembers(own)) return membersOf(own);
    if (own) return ts.isTypeAliasDeclaration(own) && !own.typeParameters ? hiddenIn(own.type, [...within, own]) : [];
    const helper = (node.typeName ?? node.expression)?.getText();
    if (!['Partial', 'Pick', 'Omit'].includes(helper))
      return (ts.isFunctionLike(node) ? node.parameters : node.getChildren()).flatMap((part) => hiddenIn(part, within));
    const [whole, keys] = node.typeArguments;
    const members = hiddenIn(whole, within);
    if (helper === 'Partial') return members.map(({ member }) => ({ member, isOptional: true }));
    return members.filter(
      ({ member }) => keys.getText().includes(`'${member.name?.getText()}'`) === (helper === 'Pick'),
    );
  }

  const membersOf = (node) => [
    ...(node.heritageClauses ?? []).flatMap((clause) => hiddenIn(clause)),
    ...node.members.filter(isPublic).map((member) => ({ member })),
  ];

  /** Under each member stand those of the unexported types that it names, the first time that one does. */
  function listOf(members, listed, depth = 0) {
    const fresh = members.filter(({ member }) => !listed.has(member) && listed.add(member));
    return fresh.flatMap(({ member, isOptional }) => [
      `${'  '.repeat(depth)}- \`${signatureOf(member).replace(/^(\w+):/, isOptional ? '$1?:' : '$&')}\` ${commentOf(member)}`.trimEnd(),
      ...(depth + 1 < DEEPEST ? listOf(hiddenIn(member), listed, depth + 1) : []),
    ]);
  }

  function describe(symbol) {
    const { name } = symbol;
    const [node] = resolved(symbol).declarations;
    const bases = (node.heritageClauses ?? []).flatMap(({ types }) =>
      types.filter((type) => targetOf(type)?.isExported),
    );
    const heading = hasMembers(node)
      ? `${ts.isClassDeclaration(node) ? 'class' : 'interface'} ${name}${bases.length > 0 ? ` extends ${bases.map(signatureOf).join(', ')}` : ''}`
      : signatureOf(node);
    const list = listOf(hasMembers(node) ? membersOf(node) : hiddenIn(node), new Set());
    return {
      name,
      file: node.getSourceFile().fileName,
      comment: commentOf(node),
      text: [`## ${name}`, `\`${heading}\``, commentOf(node), list.join('\n')].filter(Boolean).join('\n\n'),
    };
  }

  return entries.map(([path, { types }]) => ({
    entry: `emberfield${path.slice(1)}`,
    exports: exportsOf(types)
      .map(describe)
      .sort((a, b) => a.name.localeCompare(b.name, 'en')),
  }));
}
