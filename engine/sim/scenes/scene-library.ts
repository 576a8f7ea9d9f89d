import type { GameFiles } from '../../assets/game-files.ts';
import { lookUp } from '../../config/input-error.ts';
import { listSettings } from '../../config/schema.ts';
import type { ConfigValues } from '../../config/values.ts';
import type { Scene, Vocabulary } from '../../formats/scene.ts';
import type { SourceFile } from '../../formats/source-file.ts';
import type { Game } from '../game/game.ts';
import { layerNames } from '../drawing/look.ts';
import { Sprites } from '../entities/sprites.ts';
import { ownNameOf } from '../features/own-names.ts';
import * as ownReaders from './late-readers.ts';

let readers = typeof EMBERFIELD_BUILD === 'undefined' ? ownReaders : undefined;

/** Must come before a build reads any file but its own. */
export async function loadReaders(): Promise<void> {
  readers ??= await import('./late-readers.ts');
}

/** What only a replay, a saved game or an editor needs, all of which have loaded it. */
export const lateCode = () => readers!;

export function needsReaders(files: GameFiles): boolean {
  return !readers && [...files.scenes.values(), files.tuning].some((file) => file && !readAlready(files, file));
}

/** All of a game's scenes, if a build has read them. */
export function scenesReadAlready(files: GameFiles): Scene[] | undefined {
  const scenes = Array.from(files.scenes.values(), (file) => readAlready(files, file) as Scene);
  return scenes.every(Boolean) ? scenes : undefined;
}

function readAlready({ read }: GameFiles, { path, text }: SourceFile): Scene | ConfigValues | undefined {
  const known = read?.get(path);
  return known?.text === text ? known.value : undefined;
}

/** A game's scenes and tuning, each read and checked once, when first needed. */
export class SceneLibrary {
  readonly sprites: Sprites;
  readonly vocabulary: Vocabulary;
  readonly tuning: ConfigValues;
  private readonly scenes = new Map<string, Scene>();

  constructor(
    readonly game: Game,
    public files: GameFiles,
  ) {
    const sprites = (this.sprites = new Sprites(files.manifest, game.tickRate));
    this.vocabulary = {
      settings: listSettings(game.config),
      kinds: new Map(
        game.kinds.map(({ name, fields }) => [
          name,
          new Map(Object.entries(fields).map(([field, { array: _, ...described }]) => [field, described])),
        ]),
      ),
      compounds: new Map(
        game.kinds.map(({ name, compounds }) => [
          name,
          new Map(Object.entries(compounds).map(([field, declared]) => [field, declared.describe()])),
        ]),
      ),
      scenes: [...files.scenes.keys()],
      states: Object.keys(game.states),
      sprites: sprites.names,
      layers: layerNames(game.assets),
      emitters: Object.keys(game.assets.emitters ?? {}),
      texts: Object.keys(game.assets.texts ?? {}),
      maps: new Map(
        Object.entries(files.manifest.maps).map(([name, { width, height, background, palette }]) => [
          name,
          { width, height, background, tiles: palette.map((tile) => tile.name) },
        ]),
      ),
      tiles: new Map(Object.entries(game.assets.tiles ?? {})),
      grids: new Map(game.features.flatMap(({ name, cells }) => (cells ? [[ownNameOf(name), cells.range]] : []))),
      terrains: new Map(Object.entries(game.assets.terrains ?? {})),
    };
    if (typeof EMBERFIELD_BUILD === 'undefined') lateCode().checkTiles(this.vocabulary, sprites);
    const { tuning } = files;
    this.tuning = tuning
      ? ((readAlready(files, tuning) as ConfigValues) ?? readers!.readTuning(tuning, this.vocabulary.settings))
      : {};
  }

  scene(name: string): Scene {
    const { files } = this;
    if (this.scenes.has(name)) return this.scenes.get(name)!;
    const file = lookUp('scene', name, files.scenes);
    const scene = (readAlready(files, file) as Scene) ?? readers!.readSceneWithMap(file, this);
    this.scenes.set(name, scene);
    return scene;
  }

  /** Takes another file for a scene, or a new scene. */
  useScene(name: string, file: SourceFile): void {
    this.files = { ...this.files, scenes: new Map(this.files.scenes).set(name, file) };
    this.vocabulary.scenes = [...this.files.scenes.keys()];
    this.scenes.delete(name);
  }

  /** The config values that the files give for a scene: its own overrides on top of the tuning. */
  configOf(scene: Scene): ConfigValues {
    return { ...this.tuning, ...scene.config };
  }
}
