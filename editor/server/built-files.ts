// A build reads each game's art, scenes and tuning once, so that its players fetch the result and none of the readers.
import { basename, dirname, relative, resolve } from 'node:path';
import { uneval } from 'devalue';
import * as vite from 'vite';
import type { ESTree, InlineConfig, Plugin, Rolldown } from 'vite';
import { readGameFiles, soundAndFontFiles, type GameFiles, type LoadedFiles } from '../../engine/assets/game-files.ts';
import { joinPath } from '../../engine/assets/reader.ts';
import { InputError } from '../../engine/config/input-error.ts';
import { hashOf } from '../../engine/formats/hash.ts';
import { bundleGame } from '../../engine/testing/bundle.ts';
import { diskFolder } from '../../engine/testing/disk-folder.ts';
import { moduleIn } from '../../engine/testing/find-game.ts';
import { readingConfigOf } from '../../engine/testing/project-config.ts';

/** A scene is shipped as text too, for replays. Past this many characters, a second copy costs more than its reader. */
const LARGE_SCENE = 1_000_000;

/** In bytes, as Vite's own limit for what it inlines. */
const SMALL_SVG = 4096;

/** Its `bytes` are only those that a player needs. */
interface BuiltGame extends LoadedFiles {
  /** A hash of the `assets` that it was read by. */
  assets: string;
  /** What of its files is not used as their tools show it. */
  notes: string[];
}

/** Reads these files of a game's folder, and throws the first fault in any. */
export async function readForBuild(file: string, listed: readonly string[], config: InlineConfig): Promise<BuiltGame> {
  const { game, SceneLibrary } = await bundleGame(file, config);
  const { files, bytes, layout } = await readGameFiles(
    { ...diskFolder(dirname(file)), prefix: '', files: listed },
    game,
  );
  const { notes, solidFaults } = files.manifest;
  if (solidFaults) throw new InputError(`bodies would not stop where the map says.\n${solidFaults.join('\n')}`);
  const library = new SceneLibrary(game, files);
  const read: GameFiles['read'] = new Map();
  if (files.tuning) read.set(files.tuning.path, { text: files.tuning.text, value: library.tuning });
  for (const [name, { path, text }] of files.scenes) {
    const value = library.scene(name);
    if (text.length < LARGE_SCENE) read.set(path, { text, value });
  }
  // A page may name a scene of its own, so this is no fault.
  const startNotes = files.scenes.has(game.scene)
    ? []
    : [
        `${basename(file)}: the game starts with the scene "${game.scene}", which it lacks. Name another as "scene" in defineGame.`,
      ];
  const needed = new Set([...files.manifest.frames.map(({ file }) => file), ...soundAndFontFiles(game.assets)]);
  return {
    files: { ...files, read },
    layout,
    bytes: new Map([...bytes].filter(([name]) => needed.has(name))),
    assets: hashOf(game.assets),
    notes: [
      ...new Set([...notes, ...startNotes, ...[...files.scenes.keys()].flatMap((name) => library.scene(name).notes)]),
    ],
  };
}

/** The `files` of a module's `defineView({ … })`, their paths and the variable with each one's URL, if Vite has written them out from a glob of URLs. */
function findFiles(
  program: ESTree.Program,
): { start: number; paths: string[]; variables: Map<string, string> } | undefined {
  const sources = new Map<string, string>();
  const pathOf = (entry: ESTree.ObjectPropertyKind) =>
    entry.type === 'Property' &&
    entry.key.type === 'Literal' &&
    entry.value.type === 'Identifier' &&
    sources.get(entry.value.name) === `${entry.key.value}?url`
      ? String(entry.key.value)
      : '';
  let found: ReturnType<typeof findFiles>;
  new vite.Visitor({
    ImportDeclaration: ({ specifiers, source }) =>
      specifiers.forEach(({ local }) => sources.set(local.name, source.value)),
    CallExpression({ callee, arguments: [view] }) {
      if (callee.type !== 'Identifier' || callee.name !== 'defineView' || view?.type !== 'ObjectExpression') return;
      for (const entry of view.properties) {
        if (entry.type !== 'Property' || entry.key.type !== 'Identifier' || entry.key.name !== 'files') continue;
        const [glob, ...more] = entry.value.type === 'CallExpression' ? entry.value.arguments : [];
        const paths = glob?.type === 'ObjectExpression' && more.length === 0 ? glob.properties.map(pathOf) : [''];
        const variables = new Map(
          [...sources]
            .map(([name, source]) => [source.replace(/\?url$/, '').normalize(), name] as const)
            .filter(([, name]) => sources.get(name)!.endsWith('?url')),
        );
        if (paths.every((path) => path.startsWith('./'))) found = { start: entry.start, paths, variables };
      }
    },
  }).visit(program);
  return found;
}

/** Reads a game's files, emits what its players need of them, and gives the code of a view's `built`. `variables` has those that have a URL already. */
export async function builtOption(
  context: Rolldown.PluginContext,
  file: string,
  listed: readonly string[],
  variables = new Map<string, string>(),
): Promise<string> {
  const { root, mode, configFile = false, inlineConfig, isProduction } = context.environment.getTopLevelConfig();
  const config = await readingConfigOf({ ...inlineConfig, root, mode, configFile }, true);
  const define = { ...config.define, 'import.meta.env.DEV': !isProduction, 'import.meta.env.PROD': isProduction };
  const place = `In ${vite.normalizePath(relative('.', dirname(file))) || '.'}/`;
  const { bytes, assets, notes, ...read } = await readForBuild(file, listed, { ...config, root, define }).catch(
    ({ message }: Error) => context.error(`${place}: ${message}`),
  );
  for (const name of listed) context.addWatchFile(resolve(dirname(file), name));
  for (const note of notes) context.environment.logger.warn(`${place}${note}`);
  const urlOf = (name: string, source: string | Uint8Array) =>
    `import.meta.ROLLDOWN_FILE_URL_${context.emitFile({ type: 'asset', name, source })}`;
  // A small picture costs less in the page's script than as a request of its own.
  const mediumOf = (name: string, source: Uint8Array) =>
    source.length < SMALL_SVG && name.endsWith('.svg')
      ? JSON.stringify(`data:,${new TextDecoder().decode(source).replace(/[^ -~]|[%#]/gu, encodeURIComponent)}`)
      : urlOf(basename(name).replace(/[^\w.]+/g, '-'), source);
  const media = [...bytes].map(
    ([name, source]) =>
      `[${JSON.stringify(name)}, ${variables.get(`./${joinPath(name).normalize()}`) ?? mediumOf(name, source)}]`,
  );
  const data = urlOf('game-data.js', `export default ${uneval(read)};`);
  return `built: { assets: '${assets}', url: ${data}, media: [${media.join(', ')}] }, `;
}

/** A view beside a `game.ts` that lists its own `files` with a glob gains `built`. With any other list, it reads its files when it starts. */
export function builtFiles(): Plugin {
  return {
    name: 'emberfield:built-files',
    apply: (_, { command, isSsrBuild }) => command === 'build' && !isSsrBuild,
    config: () => ({ define: { EMBERFIELD_BUILD: 'true' } }),
    transform: {
      order: 'post',
      filter: { code: /\bdefineView\(/ },
      async handler(code, id) {
        const game = moduleIn(dirname(id), 'game');
        const found = game && findFiles(this.parse(code));
        if (!found) return undefined;
        const built = await builtOption(
          this,
          game,
          found.paths.map((path) => path.slice(2)),
          found.variables,
        );
        return { code: code.slice(0, found.start) + built + code.slice(found.start), map: null };
      },
    },
  };
}
