import type { Rule, Scope } from 'eslint';

/** The methods by which arrays, typed arrays, maps and sets change themselves. */
const CHANGERS = 'push pop shift unshift splice sort reverse fill copyWithin set add delete clear'.split(' ');
/** TypeScript's nodes that wrap a value and leave it as it is. */
const WRAPPERS = ['ChainExpression', 'TSNonNullExpression', 'TSAsExpression', 'TSSatisfiesExpression'];

/** Whether a use of a name changes what the name holds, or anything inside that. */
function isChange(use: Rule.Node): boolean {
  let node = use;
  let parent = node.parent!;
  while ((parent.type === 'MemberExpression' && parent.object === node) || WRAPPERS.includes(parent.type))
    [node, parent] = [parent, parent.parent!];
  switch (parent.type) {
    case 'AssignmentExpression':
    case 'AssignmentPattern':
      return parent.left === node;
    case 'UpdateExpression':
    case 'ArrayPattern':
      return true;
    case 'Property':
      return parent.value === node && parent.parent.type === 'ObjectPattern';
    case 'UnaryExpression':
      return parent.operator === 'delete';
    case 'CallExpression': {
      const { callee } = parent;
      if (callee.type !== 'MemberExpression' || callee.property.type !== 'Identifier') return false;
      if (callee === node) return CHANGERS.includes(callee.property.name);
      return callee.property.name === 'assign' && parent.arguments[0] === node;
    }
    default:
      return false;
  }
}

/** Finds module variables that a function changes. Filling a table once, as the module loads, is fine. */
export const noModuleState: Rule.RuleModule = {
  meta: { type: 'problem' },
  create: (context) => ({
    'Program:exit'() {
      const scopes = context.sourceCode.scopeManager.scopes.filter(({ type }) => type === 'module');
      const runsLater = ({ from }: Scope.Reference) => from.variableScope.type !== 'module';
      for (const { name, references } of scopes.flatMap(({ variables }) => variables)) {
        for (const reference of references.filter(runsLater)) {
          const node = reference.identifier as Rule.Node;
          if (!reference.isWrite() && !isChange(node)) continue;
          context.report({
            node,
            message: `${name} is state in a module, which rewinding, replays and saved games do not hold. Keep it in the game's "variables" or in a field.`,
          });
        }
      }
    },
  }),
};
