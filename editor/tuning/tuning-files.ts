import type { GameFiles } from '../../engine/assets/game-files.ts';
import { defaultsOf, type ConfigValues } from '../../engine/config/values.ts';
import { TUNING_FILE, type SourceFile } from '../../engine/formats/source-file.ts';
import { readScene } from '../../engine/formats/scene.ts';
import { EMPTY_TUNING, readTuning, writeConfig } from '../../engine/formats/tuning.ts';
import type { Player } from '../../engine/player/index.ts';
import { download } from '../../engine/player/download.ts';
import { canSave, saveToDisk } from '../files/disk.ts';
import type { SceneFiles } from '../files/scene-files.ts';

/** What the game's files say each config value is, and writing changed ones to the file that decides them. */
export class TuningFiles {
  private readonly files: GameFiles;
  private readonly configs = new WeakMap<SourceFile, ConfigValues>();

  constructor(
    private readonly player: Player,
    private readonly scenes: SceneFiles,
  ) {
    this.files = player.parts.files;
    const { path } = this.files.scenes.get(scenes.name)!;
    this.files.tuning ??= { path: path.replace(/scenes\/[^/]*$/, TUNING_FILE), text: EMPTY_TUNING };
  }

  /** The values below any scene: the defaults and the tuning file. */
  base(): ConfigValues {
    const { settings } = this.player.game;
    return { ...defaultsOf(settings), ...this.read(this.files.tuning!, (file) => readTuning(file, settings)) };
  }

  /** The values in the scene that runs, or in the open one as it is edited. */
  saved(scene = this.runningScene()): ConfigValues {
    return { ...this.base(), ...this.overridesOf(scene) };
  }

  /** Values that the open scene decides go into its document, to be saved with it. Returns the other files, with theirs. */
  distribute(changes: ConfigValues): { file: SourceFile; values: ConfigValues }[] {
    const scene = this.runningScene();
    const inScene = this.overridesOf(scene);
    const valuesFor = (isScene: boolean) =>
      Object.fromEntries(Object.entries(changes).filter(([path]) => path in inScene === isScene));
    const targets = [{ file: this.files.tuning!, values: valuesFor(false) }];
    if (scene === this.scenes.name) this.keepInScene(valuesFor(true));
    else targets.push({ file: this.files.scenes.get(scene)!, values: valuesFor(true) });
    return targets.filter(({ values }) => Object.keys(values).length > 0);
  }

  keepInScene(values: ConfigValues): void {
    const { document } = this.scenes;
    if (Object.keys(values).length === 0) return;
    document.commit('keep values', {
      settings: { ...document.settings, config: { ...document.scene.config, ...values } },
    });
  }

  /** The server merges the values into the file as it is on disk, so other edits to it are kept. */
  async write({ file, values }: { file: SourceFile; values: ConfigValues }): Promise<void> {
    const written = { path: file.path, text: writeConfig(file, values) };
    if (canSave()) await saveToDisk({ path: file.path, values });
    else download(written);
    if (file === this.files.tuning) this.files.tuning = written;
    for (const [name, scene] of this.files.scenes) if (scene === file) this.files.scenes.set(name, written);
  }

  /** A game may have gone on to another level. A scene that is not on disk under that name is the open one. */
  private runningScene(): string {
    const { snapshot, tuning } = this.player.shown;
    return !snapshot.isPreview && this.files.scenes.has(tuning.scene) ? tuning.scene : this.scenes.name;
  }

  private overridesOf(scene: string): ConfigValues {
    if (scene === this.scenes.name) return this.scenes.document.scene.config;
    return this.read(this.files.scenes.get(scene)!, (file) => readScene(file, this.player.game.vocabulary).config);
  }

  private read(file: SourceFile, parse: (file: SourceFile) => ConfigValues): ConfigValues {
    if (!this.configs.has(file)) this.configs.set(file, parse(file));
    return this.configs.get(file)!;
  }
}
