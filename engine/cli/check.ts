import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isGdxAtlas } from '../assets/atlases/gdx-atlas.ts';
import { isAseprite, isFont, isLdtk, isSound, refuseUnread } from '../assets/file-formats.ts';
import { Reader } from '../assets/reader.ts';
import { InputError } from '../config/input-error.ts';
import { JsonDocument } from '../formats/json-document.ts';
import { isObject } from '../formats/json-edit.ts';
import { readReplay } from '../history/recording/replay-file.ts';
import { readSavedGame } from '../history/recording/saved-game-file.ts';
import { sceneShape } from '../formats/scene-shape.ts';
import { sourceOf, type SourceFile } from '../formats/source-file.ts';
import { tuningShape } from '../formats/tuning.ts';
import { moduleIn } from '../testing/find-game.ts';
import { ART_CHECKS } from './check-art.ts';
import { readArguments, readBytes, readSource, type Command } from './command.ts';
import { openGame } from './headless.ts';

const OWN_TYPES = ['scene', 'tuning', 'replay', 'save'];

export const check: Command = {
  usage: `emberfield check FILE [options]

Checks a scene, tuning, replay or saved game; an atlas or an Aseprite file; a Tiled map or tileset; an LDtk project; an image; or a font.
It exits with 1 if the file can't be used. What is only not supported is listed, and it exits with 0.

  --game GAME           the game to check one of its own files against (default: the one whose folder holds it)
  --mode NAME           Vite's mode for that game, which chooses the .env files (default: development)
  --json                print JSON, with an atlas's frames or a map's tiles`,

  prepare(args) {
    const [path, options] = readArguments(args, 'file', {
      game: { type: 'string' },
      mode: { type: 'string' },
      json: { type: 'boolean' },
    });
    return async () => {
      const reader = diskReader(dirname(path));
      let [type, details] = ['unknown', {}];
      try {
        type = typeOf(path);
        details = await (OWN_TYPES.includes(type)
          ? checkOwn(reader, type, path, options)
          : ART_CHECKS[type](reader, basename(path), options.json));
      } catch (error) {
        if (!(error instanceof Error && /^(Input|System)Error$/.test(error.name))) throw error;
        reader.faults.add(error.message);
      }
      const problems = [...reader.faults, ...reader.notes];
      if (options.json) console.log(JSON.stringify({ type, problems, ...details }));
      else if (reader.faults.size === 0) console.log(`${path}: a usable ${type}.`);
      for (const problem of options.json ? reader.faults : problems) console.error(problem);
      return Number(reader.faults.size > 0);
    };
  },
};

function diskReader(folder: string): Reader {
  const isFile = (file: string) => existsSync(join(folder, file)) && statSync(join(folder, file)).isFile();
  return new Reader({
    prefix: folder === '.' ? '' : join(folder, '/'),
    find: (path) => [path, path.normalize('NFC'), path.normalize('NFD')].find(isFile),
    read: async (file) => readBytes(join(folder, file)),
  });
}

/** A file's type, by what is in it. A file too broken to tell goes by its name, and its reader then says what is wrong. */
function typeOf(path: string): string {
  const bytes = readBytes(path);
  if (isAseprite(bytes)) return 'atlas';
  refuseUnread(path, bytes);
  if (/\.(png|jpe?g|webp|svg|gif|bmp|avif|ico|ase(prite)?)$/i.test(path)) return 'image';
  if (isFont(bytes) || /\.(ttf|otf|woff2?)$/i.test(path)) return 'font';
  if (isSound(path))
    throw new InputError(
      `${path}: this is a sound, which only a browser can check. Name it under \`sounds\`, and start the game.`,
    );
  if (isLdtk(path, bytes)) return 'project';
  const source = sourceOf(path, bytes);
  if (isGdxAtlas(source) || /^\s*<[^]{0,4096}?TextureAtlas\b/.test(source.text)) return 'atlas';
  const root = /^\s*(?:<\?[^>]*>\s*|<![^>]*>\s*)*<(map|tileset|template)\b/.exec(source.text)?.[1];
  const byName = /\.tm[jx]$/i.test(path) ? 'map' : /(scene|tuning|replay)\.json$/i.exec(path)?.[1];
  if (root ?? byName === 'map') return root ?? 'map';
  let value: unknown;
  try {
    ({ value } = new JsonDocument(source));
  } catch (error) {
    if (byName) return byName;
    throw error;
  }
  const { format, type, frames, textures, layers, tilewidth } = isObject(value)
    ? value
    : ({} as Record<string, unknown>);
  const own = OWN_TYPES.find((each) => format === `emberfield-${each}`);
  const found =
    own ??
    (type === 'template' ? type : (frames ?? textures) ? 'atlas' : tilewidth && (layers ? 'map' : 'tileset')) ??
    byName;
  if (!found) throw new InputError(`${path}: this is no scene, tuning, replay, saved game, atlas, map or tileset.`);
  return String(found);
}

async function checkOwn(
  reader: Reader,
  type: string,
  path: string,
  { game: named, mode }: { game?: string; mode?: string },
): Promise<object> {
  const source = readSource(path);
  const folder = named ?? [resolve(path, '..'), resolve(path, '../..')].find((above) => moduleIn(above, 'game'));
  if (folder === undefined) return checkAlone(type, source);
  const { game, files, Runner, openReplay, openSavedGame } = await openGame(folder, { mode });
  if (type === 'replay')
    for (const problem of openReplay(game, files, source).problems) reader.notes.add(`${path}: ${problem}`);
  else if (type === 'save') openSavedGame(game, files, source, 1);
  else {
    const changed = type === 'tuning' ? { tuning: source } : { scenes: new Map(files.scenes).set(path, source) };
    const { simulation } = Runner.start(
      game,
      { ...files, ...changed },
      { scene: type === 'scene' ? path : undefined, seed: 1 },
    );
    for (const note of simulation.world.scene.notes) reader.notes.add(note);
  }
  return {};
}

/** With no game, only its shape can be checked. */
function checkAlone(type: string, source: SourceFile): object {
  if (type === 'replay') readReplay(source);
  else if (type === 'save') readSavedGame(source);
  else new JsonDocument(source).read(`emberfield-${type}`, 1, type === 'scene' ? sceneShape : tuningShape);
  if (type === 'scene' || type === 'tuning')
    console.error("Its names were not checked, because it lies in no game's folder. Give --game.");
  return {};
}
