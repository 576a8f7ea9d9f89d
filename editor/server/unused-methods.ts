// A bundler keeps every method of a class that is used. This finds those that no code which can run ever names.
import { parseAst, type ESTree } from 'vite';

/** A module as it stands in the bundle. Only one that `isLibrary` may lose anything. */
export interface Bundled {
  code: string;
  isLibrary: boolean;
}

/** A method, or a function or class at the top of a module. It can run only if something that can run has its name. */
interface Part {
  module: Bundled;
  node: ESTree.Node;
  names: Set<string>;
}

/** The language calls these by itself. A back end is imported under another name. */
const ALWAYS = [
  ...'toString valueOf toJSON then next return throw handleEvent'.split(' '),
  ' WebGLBackend',
  ' WebGPUBackend',
];

/** The bundler tells apart declarations of one name by such an ending. */
const plainName = (name: string) => name.replace(/\$\d+$/, '');

const isNode = (value: unknown): value is ESTree.Node => typeof (value as ESTree.Node | null)?.type === 'string';

function declaredBy(node: ESTree.Node): string | undefined {
  if (node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration') return node.id?.name;
  if (node.type !== 'VariableDeclaration' || node.declarations.length > 1) return undefined;
  const [{ id, init }] = node.declarations;
  return id.type === 'Identifier' && /^(Class|Function|ArrowFunction)Expression$/.test(init?.type ?? '')
    ? id.name
    : undefined;
}

/** Gives the library modules with blanks for their unused methods, and every property's name and text in what is left. */
export function withoutUnusedMethods(modules: readonly Bundled[]): { codes: Map<Bundled, string>; names: Set<string> } {
  const [methods, declarations] = [new Map<string, Part[]>(), new Map<string, Part[]>()];
  // A variable's name is kept with a space before it.
  const names = new Set(ALWAYS);
  for (const module of modules) {
    function begin(parts: Map<string, Part[]>, name: string, node: ESTree.Node): Set<string> {
      const part = { module, node, names: new Set<string>() };
      (parts.get(name) ?? parts.set(name, []).get(name)!).push(part);
      return part.names;
    }
    function visit(node: ESTree.Node, into: Set<string>): void {
      if (node.type === 'Identifier') return void into.add(` ${plainName(node.name)}`);
      if (node.type === 'Literal') return void into.add(String(node.value));
      if (node.type === 'TemplateElement') return void into.add(node.value.raw);
      if (node.type === 'MemberExpression' && !node.computed)
        return (into.add(node.property.name), visit(node.object, into));
      if (node.type === 'ObjectPattern')
        for (const entry of node.properties)
          if (entry.type === 'Property' && entry.key.type === 'Identifier') into.add(entry.key.name);
      if (
        module.isLibrary &&
        node.type === 'MethodDefinition' &&
        node.kind === 'method' &&
        node.key.type === 'Identifier' &&
        !node.computed
      ) {
        // It counts only once its class does.
        const own = begin(methods, node.key.name, node);
        const whose = `${node.key.name} of ${methods.get(node.key.name)!.length - 1}`;
        into.add(whose);
        return visit(node.value, own);
      }
      const runsAtOnce = node.type === 'StaticBlock' || (node.type === 'PropertyDefinition' && node.static);
      const key = 'key' in node && 'computed' in node && !node.computed && node.key.type === 'Identifier' ? 'key' : '';
      for (const [slot, value] of Object.entries(node))
        for (const child of slot === key ? [] : [value].flat())
          if (isNode(child)) visit(child, runsAtOnce ? names : into);
    }
    for (const node of parseAst(module.code).body) {
      const name = module.isLibrary ? declaredBy(node) : undefined;
      visit(node, name === undefined ? names : begin(declarations, plainName(name), node));
    }
  }

  const used = new Set<Part>();
  for (let before = -1; before < used.size;) {
    before = used.size;
    const reached = [
      ...[...declarations].flatMap(([name, parts]) => (names.has(` ${name}`) ? parts : [])),
      ...[...methods].flatMap(([name, parts]) =>
        names.has(name) ? parts.filter((_, at) => names.has(`${name} of ${at}`)) : [],
      ),
    ];
    for (const part of reached) if (!used.has(part) && used.add(part)) for (const name of part.names) names.add(name);
  }

  // Blanks keep every other line and column in its place, so source maps stay true.
  const codes = new Map<Bundled, string>();
  for (const part of [...methods.values()].flat()) {
    if (used.has(part)) continue;
    const [code, { start, end }] = [codes.get(part.module) ?? part.module.code, part.node];
    codes.set(part.module, code.slice(0, start) + code.slice(start, end).replace(/[^\n]/g, ' ') + code.slice(end));
  }
  return { codes, names };
}
