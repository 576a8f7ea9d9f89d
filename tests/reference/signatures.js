// Declarations as a reader wants them: with no type parameters, and with the package's unexported aliases written out.
import ts from 'typescript';

export const oneLine = (text) =>
  text
    .replace(/\/\*\*[^]*?\*\//g, '')
    .replace(/\s+/g, ' ')
    .trim();

/** The unexported aliases that work out which names a game has. To a reader, each of these is a string. */
const NAMES = /^(FieldOf|(Team|Whole|Handle)Field|\w*Names)$/;

const isOurs = (node) => node !== undefined && !node.getSourceFile().fileName.includes('node_modules');
const nameOf = (node) =>
  ts.isTypeReferenceNode(node)
    ? node.typeName
    : ts.isImportTypeNode(node)
      ? node.qualifier
      : ts.isExpressionWithTypeArguments(node) && node.expression;

/** `exported` has the symbols that some entry exports. */
export function signaturesOf(checker, resolved, exported) {
  /** The package's own declaration that a type names, and whether that can be imported. */
  function targetOf(node) {
    const found = nameOf(node) && checker.getSymbolAtLocation(nameOf(node));
    const symbol = found && resolved(found);
    const own = symbol?.declarations?.[0];
    return isOurs(own) ? { own, isExported: exported.has(symbol) } : undefined;
  }

  function referenceOf(node, { own, isExported }, within) {
    const name = nameOf(node).getText();
    const written = (type) => {
      const text = textOf(type, [...within, own]);
      const isLoose = ts.isUnionTypeNode(type) || ts.isFunctionTypeNode(type) || ts.isTypeOperatorNode(type);
      return isLoose && (ts.isArrayTypeNode(node.parent) || ts.isIntersectionTypeNode(node.parent))
        ? `(${text})`
        : text;
    };
    if (within.includes(own) || isExported) return name;
    if (ts.isTypeParameterDeclaration(own)) {
      const standIn = own.default && targetOf(own.default)?.isExported ? own.default : own.constraint;
      return standIn && !ts.isMappedTypeNode(own.parent) ? written(standIn) : name;
    }
    if (NAMES.test(name)) return 'string';
    const isShort = ts.isTypeAliasDeclaration(own) && !own.typeParameters && own.type.getWidth() < 100;
    return isShort ? written(own.type) : name;
  }

  function textOf(node, within = []) {
    const target = targetOf(node);
    if (target) return referenceOf(node, target, within);
    if (nameOf(node) && nameOf(node).getText() === 'NoInfer') return textOf(node.typeArguments[0], within);
    const source = node.getSourceFile().text;
    let [text, at] = ['', node.getStart()];
    ts.forEachChild(node, (child) => {
      if (child === node.typeParameters?.[0]) text += source.slice(at, node.typeParameters.pos - 1);
      if (node.typeParameters?.includes(child)) at = node.typeParameters.end + 1;
      else [text, at] = [text + source.slice(at, child.getStart()) + textOf(child, within), child.end];
    });
    return text + source.slice(at, node.end);
  }

  /** A generic alias is shown as it is written, because its parameters are all that it says. */
  const signatureOf = (node) =>
    oneLine(ts.isTypeAliasDeclaration(node) && node.typeParameters ? node.getText() : textOf(node))
      .replace(/^(export )?(default )?(declare )?(abstract )?/, '')
      .replace(/import\("[^"]*"\)\./g, '')
      .replace(/keyof \w+ & string/g, 'string')
      .replaceAll('| (string)', '| string')
      .replace(/; }/g, ' }')
      .replace(/;$/, '')
      .replaceAll('`', "'");

  return { targetOf, signatureOf };
}
