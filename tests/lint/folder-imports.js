// A lint rule for what each folder may import. docs/architecture.md says why.
import { dirname, relative, resolve, sep } from 'node:path';

const ROOT = resolve(import.meta.dirname, '../..');
const BASE = ['engine/layouts', 'engine/config', 'engine/formats', 'engine/assets', 'engine/profile'];
const RECORDING = 'engine/history/recording';
const MIGRATIONS = 'engine/history/migrations';
const THREADS = 'engine/sim/threads';
const HELPER = 'engine/sim/helper.ts';
const SCENES = 'engine/sim/scenes';
const MEMORY = 'engine/sim/memory';
const KERNELS = 'engine/kernels';
const [PHYSICS, GRIDS] = ['engine/physics', 'engine/grids'];
const HISTORY = [...BASE, 'engine/sim', THREADS, HELPER, SCENES, MEMORY, MIGRATIONS, RECORDING, 'engine/history'];
const HEADLESS = [...HISTORY, 'engine/protocol', 'engine/runner'];
const PAGE = [...BASE, RECORDING, 'engine/protocol', 'engine/render', 'engine/page'];

const SIMULATION = {
  uses: ['engine/layouts', 'engine/config', 'engine/formats', 'engine/sim', THREADS, HELPER, SCENES, MEMORY],
  types: ['engine/assets'],
};

/** What each folder may import, and of what it may import only types. A folder comes before the one that holds it. */
const FOLDERS = {
  'engine/layouts': {},
  'engine/config': {},
  'engine/formats': { uses: ['engine/layouts', 'engine/config'] },
  'engine/assets': { uses: ['engine/layouts', 'engine/config', 'engine/formats'] },
  'engine/profile': {},
  [THREADS]: SIMULATION,
  [HELPER]: SIMULATION,
  [SCENES]: SIMULATION,
  [MEMORY]: SIMULATION,
  'engine/sim': SIMULATION,
  [KERNELS]: SIMULATION,
  [PHYSICS]: { uses: ['engine/config', 'engine/formats', 'engine/sim', KERNELS] },
  [GRIDS]: { uses: ['engine/config', 'engine/formats', 'engine/sim', KERNELS] },
  [MIGRATIONS]: { uses: [...BASE, 'engine/sim', RECORDING], types: ['engine/history'] },
  [RECORDING]: { uses: ['engine/config', 'engine/formats', MIGRATIONS] },
  'engine/protocol': { uses: ['engine/layouts'], types: [...BASE, RECORDING] },
  'engine/history': { uses: HISTORY, types: ['engine/protocol'] },
  'engine/runner': { uses: HEADLESS },
  'engine/wire': { uses: ['engine/formats'] },
  'engine/relay': { uses: ['engine/wire'] },
  'engine/room': { uses: [...HEADLESS, 'engine/wire'] },
  'engine/checks': { uses: ['engine/config', 'engine/formats'], types: ['engine/sim'] },
  'engine/lint': { uses: ['engine/checks'] },
  'engine/render': {
    uses: ['engine/layouts', 'engine/protocol', 'engine/assets', 'engine/config', 'engine/formats'],
  },
  'engine/page': { uses: ['engine/formats'] },
  'engine/player': { uses: [...PAGE, 'engine/wire'] },
  'engine/testing': { uses: [...HEADLESS, 'engine/checks'] },
  'engine/cli': { uses: [...HEADLESS, 'engine/testing', 'engine/relay', 'editor/server'] },
  workers: {
    uses: [
      'engine/history',
      'engine/runner',
      'engine/protocol',
      'engine/checks',
      THREADS,
      HELPER,
      SCENES,
      MEMORY,
      'engine/formats',
      'engine/config',
      'engine/room',
    ],
    types: ['engine/sim'],
  },
  'editor/server': { uses: [...BASE, 'engine/protocol', 'engine/testing', 'engine/relay', 'editor'] },
  editor: { uses: PAGE, types: ['engine/player'] },
  'playground/build': { uses: ['engine/testing', 'editor/server', 'playground'] },
  playground: { uses: [...PAGE, 'engine/player', 'engine/sim', PHYSICS, GRIDS, 'workers', 'editor'] },
  'games/gallery': { uses: ['games', 'playground'] },
  games: { types: ['games/gallery'] },
};

/** The parts of engine/sim, from the bottom. Each may import only those before it, and that holds for types too. */
const SIM_PARTS =
  `basics threads memory rules entities drawing features broadphase solids still tiles ways collision camera timers tweens
  steering fog effects feature-list.ts feature-tools.ts world.ts game ranges looks edits scenes simulation.ts helper.ts index.ts`.split(
    /\s+/,
  );

/** The features that the core knows only through their list. They may use each other. */
const FEATURES = ['still', 'solids', 'tiles', 'ways', 'collision', 'camera', 'timers', 'tweens', 'steering', 'fog'];
const TICK_TYPE = 'engine/sim/game/tick.ts';
const MAY_NAME_FEATURES = [...FEATURES, 'feature-list.ts', 'feature-tools.ts', 'index.ts'];

function namedFeature(file, imported) {
  const feature = simPartOf(imported);
  const isAllowed =
    MAY_NAME_FEATURES.includes(simPartOf(file)) ||
    [MIGRATIONS, KERNELS].includes(folderOf(file)) ||
    file === resolve(ROOT, TICK_TYPE);
  return FEATURES.includes(feature) && !isAllowed
    ? `Only the list of features may import engine/sim/${feature}. Loop over that list.`
    : undefined;
}

/** Physics and grids use only what any feature may. */
function privateImport(file, imported) {
  return [PHYSICS, GRIDS].includes(folderOf(file)) && simPartOf(imported) && simPartOf(imported) !== 'index.ts'
    ? `${folderOf(file)} may import only the public entries, engine/sim/index.ts and engine/kernels.`
    : undefined;
}

function simPartOf(file) {
  const [top, folder, part] = relative(ROOT, file).split(sep);
  return top === 'engine' && folder === 'sim' ? part : undefined;
}

function upwardImport(file, imported) {
  const [from, to] = [file, imported].map(simPartOf);
  if (!from || !to) return undefined;
  const unknown = [from, to].find((part) => !SIM_PARTS.includes(part));
  if (unknown) return `Give engine/sim/${unknown} its place in SIM_PARTS.`;
  return SIM_PARTS.indexOf(to) > SIM_PARTS.indexOf(from)
    ? `engine/sim/${from} may not import ${to}, which lies above it.`
    : undefined;
}

function folderOf(file) {
  const path = relative(ROOT, file).replaceAll(sep, '/');
  return Object.keys(FOLDERS).find((folder) => `${path}/`.startsWith(`${folder}/`));
}

export const folderImports = {
  create(context) {
    const from = folderOf(context.filename);
    function check({ source, importKind, exportKind }) {
      if (!from || typeof source?.value !== 'string') return;
      const { uses = [], types = [] } = FOLDERS[from];
      const isType = (importKind ?? exportKind) === 'type';
      if (source.value.startsWith('emberfield') && !from.startsWith('games')) {
        context.report({ node: source, message: 'Only games import the public entries. Import the file itself.' });
      }
      const imported = source.value.startsWith('.') ? resolve(dirname(context.filename), source.value) : undefined;
      const message =
        imported &&
        [upwardImport, privateImport, namedFeature].map((rule) => rule(context.filename, imported)).find(Boolean);
      if (message) context.report({ node: source, message });
      const to = imported ? folderOf(imported) : from;
      if (to === from || context.filename.endsWith('.js') || uses.includes(to) || (isType && types.includes(to)))
        return;
      context.report({
        node: source,
        message: `${from} may not import ${types.includes(to) ? 'more than types ' : ''}from ${to}.`,
      });
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    };
  },
};
