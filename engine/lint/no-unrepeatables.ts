import type { Rule } from 'eslint';
import {
  CLOCK_ADVICE,
  LANGUAGE_ADVICE,
  LOCALE_METHODS,
  MATH_ADVICE,
  POWER_ADVICE,
  RANDOM_ADVICE,
  ZONE_ADVICE,
  ZONE_METHODS,
} from '../checks/unrepeatable-names.ts';

const CLOCKS = ['performance', 'setTimeout', 'setInterval', 'queueMicrotask', 'requestAnimationFrame'];

const GLOBAL_ADVICE: Record<string, string> = {
  ...Object.fromEntries(CLOCKS.map((name) => [name, CLOCK_ADVICE])),
  crypto: RANDOM_ADVICE,
  Intl: LANGUAGE_ADVICE,
};

const LOCALE_METHOD = `MemberExpression > Identifier.property[name=/^(${Object.values(LOCALE_METHODS).flat().join('|')})$/]`;

const ZONE_METHOD = `MemberExpression > Identifier.property[name=/^(${ZONE_METHODS.filter((name) => name !== 'toString').join('|')})$/]`;

/** What is wrong with a use of `Date`, if anything. A moment that is given in full is the same everywhere. */
function dateAdvice(node: Rule.Node): string | undefined {
  const { parent } = node;
  if (parent?.type === 'NewExpression' && parent.arguments.length > 0)
    return parent.arguments.length > 1 ? ZONE_ADVICE : undefined;
  const isType = String(parent?.type) === 'TSTypeReference';
  return isType || String(propertiesTakenFrom(node)) === 'UTC' ? undefined : CLOCK_ADVICE;
}

/** The names of the properties that are taken from an identifier, by a dot or by destructuring. */
function propertiesTakenFrom({ parent }: Rule.Node): string[] {
  const keys =
    parent?.type === 'MemberExpression'
      ? [parent.property]
      : parent?.type === 'VariableDeclarator' && parent.id.type === 'ObjectPattern'
        ? parent.id.properties.flatMap((property) => (property.type === 'Property' ? [property.key] : []))
        : [];
  return keys.map((key) => (key.type === 'Identifier' ? key.name : key.type === 'Literal' ? String(key.value) : ''));
}

/** Finds what gives another result in another run or another browser, also in code that no run has reached yet. */
export const noUnrepeatables: Rule.RuleModule = {
  meta: { type: 'problem' },
  create: (context) => ({
    '[operator=/^\\*\\*=?$/]': (node: Rule.Node) => context.report({ node, message: `** ${POWER_ADVICE}` }),
    [LOCALE_METHOD]: (node: Rule.Node & { name: string }) =>
      context.report({ node, message: `${node.name} ${LANGUAGE_ADVICE}` }),
    // A game's own objects may have methods of these names.
    [ZONE_METHOD]: (node: Rule.Node & { name: string }) =>
      /\bDate\b/.test(context.sourceCode.text) && context.report({ node, message: `${node.name} ${ZONE_ADVICE}` }),
    'Program:exit'() {
      const { through, variables } = context.sourceCode.scopeManager.globalScope!;
      const builtIn = variables.filter(({ defs }) => defs.length === 0).flatMap(({ references }) => references);
      for (const { identifier } of [...through, ...builtIn]) {
        const { name } = identifier;
        const node = identifier as Rule.Node;
        const advice = name === 'Date' ? dateAdvice(node) : Object.hasOwn(GLOBAL_ADVICE, name) && GLOBAL_ADVICE[name];
        if (advice) context.report({ node, message: `${name} ${advice}` });
        for (const property of name === 'Math' ? propertiesTakenFrom(node) : [])
          if (Object.hasOwn(MATH_ADVICE, property))
            context.report({ node, message: `Math.${property} ${MATH_ADVICE[property]}` });
      }
    },
  }),
};
