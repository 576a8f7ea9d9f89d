// Takes out of a build what its game can't reach: methods of three.js in the page, and methods and kernels of the simulation in the worker.
import { parseAst, Visitor, type Plugin } from 'vite';
import { KERNELS_HEX } from '../../engine/sim/memory/compiled.ts';
import { isEngine, ownThree, PACKAGE, THREE } from './slim-three.ts';
import { compactHex, kernelsFor } from './unused-kernels.ts';
import { withoutUnusedMethods } from './unused-methods.ts';

const isFeature = (id: string) =>
  /^engine\/sim\/(collision|solids|steering|tweens)\//.test(id.slice(PACKAGE.length)) && isEngine(id);
/** It lists every kernel's name. */
const isCompiled = (id: string) => id.startsWith(`${PACKAGE}engine/sim/memory/compiled.`);

/** Whether it calls a method by a name that it works out, which might be any. */
function callsByName(code: string): boolean {
  let found = false;
  new Visitor({
    CallExpression: ({ callee }) => void (found ||= callee.type === 'MemberExpression' && callee.computed),
  }).visit(parseAst(code));
  return found;
}

type Modules = { id: string; code: string }[];

/** `replacementsOf` gives, for all of a bundle's modules, the texts to replace in its files. */
function replacing(name: string, replacementsOf: (modules: Modules) => [string, string][]): Plugin {
  let replacements: [string, string][] | undefined;
  return {
    name,
    apply: (_, { command, isSsrBuild }) => command === 'build' && !isSsrBuild,
    renderStart: () => void (replacements = undefined),
    renderChunk: {
      order: 'pre',
      handler(code, _chunk, _options, { chunks }) {
        const modules = () =>
          Object.values(chunks).flatMap((chunk) =>
            Object.entries(chunk.modules).map(([id, own]) => ({ id, code: own.code ?? '' })),
          );
        replacements ??= replacementsOf(modules());
        return { code: replacements.reduce((whole, [from, to]) => whole.replace(from, () => to), code), map: null };
      },
    },
  };
}

function pruned(modules: Modules, isLibrary: (id: string) => boolean) {
  const { codes, names } = withoutUnusedMethods(modules.map(({ id, code }) => ({ code, isLibrary: isLibrary(id) })));
  return { names, replacements: [...codes].map(([{ code }, blanked]): [string, string] => [code, blanked]) };
}

export function prunePage(): Plugin {
  let isNeededWhole = true;
  return {
    ...replacing('emberfield:prune-page', (modules) =>
      isNeededWhole ? [] : pruned(modules, (id) => THREE.test(id)).replacements,
    ),
    async buildEnd(error) {
      if (!error) isNeededWhole = (await ownThree(this)) === 'objects';
    },
  };
}

export function pruneWorker(): Plugin {
  return replacing('emberfield:prune-worker', (modules) => {
    const isGames = (id: string) => !isEngine(id) && !id.includes('/node_modules/');
    if (modules.some(({ id, code }) => isGames(id) && callsByName(code))) return [];
    const { names, replacements } = pruned(
      modules.filter(({ id }) => !isCompiled(id)),
      isFeature,
    );
    return [...replacements, [`"${KERNELS_HEX}"`, compactHex(kernelsFor(names))]];
  });
}
