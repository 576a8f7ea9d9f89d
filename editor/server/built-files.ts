// A build reads each game's art, scenes and tuning once, so that its players fetch the result and none of the readers.
import { existsSync } from 'node:fs';
import { dirname, extname, join, relative, resolve } from 'node:path';
import { stringify } from 'devalue';
import * as vite from 'vite';
import type { ESTree, InlineConfig, Plugin } from 'vite';
import { readGameFiles, soundAndFontFiles, type GameFiles, type LoadedFiles } from '../../engine/assets/game-files.ts';
import { joinPath } from '../../engine/assets/reader.ts';
import { InputError } from '../../engine/config/input-error.ts';
import { hashOf } from '../../engine/formats/hash.ts';
import { bundleGame } from '../../engine/testing/bundle.ts';
import { diskFolder } from '../../engine/testing/disk-folder.ts';
import { readingConfigOf } from '../../engine/testing/project-config.ts';

/** A scene is shipped as text too, for replays. Past this many characters, a second copy costs more than its reader. */
const LARGE_SCENE = 1_000_000;

/** Its `bytes` are only those that a player needs. */
interface BuiltGame extends LoadedFiles {
  /** A hash of the `assets` that it was read by. */
  assets: string;
  /** What of its files is not used as their tools show it. */
  notes: string[];
}

/** Reads these files of a game's folder, and throws the first fault in any. */
export async function readForBuild(
  folder: string,
  listed: readonly string[],
  config: InlineConfig,
): Promise<BuiltGame> {
  const { game, SceneLibrary } = await bundleGame(folder, config);
  const { files, bytes, layout } = await readGameFiles(
    { ...diskFolder(folder), prefix: '', files: listed },
    game.assets,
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
        `game.ts: the game starts with the scene "${game.scene}", which it lacks. Name another as "scene" in defineGame.`,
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

/** A view beside a `game.ts`, whose `files` is a glob, gains `built`. Any other reads its files when it starts. */
export function builtFiles(): Plugin {
  return {
    name: 'emberfield:built-files',
    apply: (_, { command, isSsrBuild }) => command === 'build' && !isSsrBuild,
    config: () => ({ define: { EMBERFIELD_BUILD: 'true' } }),
    transform: {
      order: 'post',
      filter: { code: /\bdefineView\(/ },
      async handler(code, id) {
        const folder = dirname(id);
        const found = existsSync(join(folder, 'game.ts')) && findFiles(this.parse(code));
        if (!found) return undefined;
        const listed = found.paths.map((path) => path.slice(2));
        for (const file of listed) this.addWatchFile(resolve(folder, file));
        const { root, mode, configFile = false, inlineConfig, isProduction } = this.environment.getTopLevelConfig();
        const config = await readingConfigOf({ ...inlineConfig, root, mode, configFile }, true);
        const define = { ...config.define, 'import.meta.env.DEV': !isProduction, 'import.meta.env.PROD': isProduction };
        const place = `In ${vite.normalizePath(relative('.', folder)) || '.'}/`;
        const { bytes, assets, notes, ...read } = await readForBuild(folder, listed, { ...config, root, define }).catch(
          ({ message }: Error) => this.error(`${place}: ${message}`),
        );
        for (const note of notes) this.environment.logger.warn(`${place}${note}`);
        const urlOf = (name: string, source: string | Uint8Array) =>
          `import.meta.ROLLDOWN_FILE_URL_${this.emitFile({ type: 'asset', name, source })}`;
        const media = [...bytes].map(([name, source]) => {
          const own = found.variables.get(`./${joinPath(name).normalize()}`);
          return `[${JSON.stringify(name)}, ${own ?? urlOf(`made${extname(name)}`, source)}]`;
        });
        const built = `built: { assets: '${assets}', url: ${urlOf('game.json', stringify(read))}, media: [${media.join(', ')}] }, `;
        return { code: code.slice(0, found.start) + built + code.slice(found.start), map: null };
      },
    },
  };
}
