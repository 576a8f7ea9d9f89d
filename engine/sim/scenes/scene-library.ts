import type { GameFiles } from '../../assets/game-files.ts';
import { lookUp, withPlace } from '../../config/input-error.ts';
import { listSettings } from '../../config/schema.ts';
import type { ConfigValues } from '../../config/values.ts';
import { readScene, type Scene, type Vocabulary } from '../../formats/scene.ts';
import { checkCost, checkTileOutline, outlinesOf } from '../../formats/tiles.ts';
import { readTuning } from '../../formats/tuning.ts';
import type { Game } from '../rules/game.ts';
import { layerNames } from '../drawing/look.ts';
import { withMap } from './map-scene.ts';
import { Sprites } from '../drawing/sprites.ts';

/** A game's scenes and tuning, each read and checked once, when first needed. */
export class SceneLibrary {
  readonly sprites: Sprites;
  readonly vocabulary: Vocabulary;
  readonly tuning: ConfigValues;
  private readonly scenes = new Map<string, Scene>();

  constructor(
    readonly game: Game,
    readonly files: GameFiles,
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
      scenes: [...files.scenes.keys()],
      states: Object.keys(game.states),
      sprites: sprites.names.filter((_, id) => files.manifest.frames[id]?.glyph === undefined),
      layers: layerNames(game.assets),
      emitters: Object.keys(game.assets.emitters ?? {}),
      texts: Object.keys(game.assets.texts ?? {}),
      maps: new Map(
        Object.entries(files.manifest.maps).map(
          ([name, { columns, rows, cellWidth, cellHeight, background, palette }]) => [
            name,
            {
              width: columns * cellWidth,
              height: rows * cellHeight,
              background,
              tiles: palette.map((tile) => tile.name),
            },
          ],
        ),
      ),
      tiles: new Map(Object.entries(game.assets.tiles ?? {})),
    };
    for (const [name, tile] of this.vocabulary.tiles)
      withPlace(
        () => `tile "${name}"`,
        () => [sprites.idOf(tile.sprite), checkCost(tile.cost), outlinesOf(tile).map(checkTileOutline)],
      );
    this.tuning = files.tuning ? readTuning(files.tuning, this.vocabulary.settings) : {};
  }

  scene(name: string): Scene {
    const { files } = this;
    if (this.scenes.has(name)) return this.scenes.get(name)!;
    const own = readScene(lookUp('scene', name, files.scenes), this.vocabulary);
    const scene = own.map === undefined ? own : withMap(own, files.manifest.maps[own.map], this);
    this.scenes.set(name, scene);
    return scene;
  }

  /** The config values that the files give for a scene: its own overrides on top of the tuning. */
  configOf(scene: Scene): ConfigValues {
    return { ...this.tuning, ...scene.config };
  }
}
