import type { ConfigValues } from '../../engine/config/values.ts';
import type { Player } from '../../engine/player/index.ts';
import type { SceneFiles } from '../files/scene-files.ts';
import type { TuningFiles } from './tuning-files.ts';

/** Which live changes of the config outlast the loading of a scene. */
export class LiveOverrides {
  /** What the files said of the config when the worker last loaded a scene. */
  private loaded: ConfigValues = {};

  constructor(
    private readonly player: Player,
    private readonly scenes: SceneFiles,
    private readonly files: TuningFiles,
  ) {
    this.noteLoad();
  }

  noteLoad(): void {
    this.loaded = this.files.saved(this.scenes.name);
  }

  /** For a scene that is about to load: all but those that its files have had something new to say about. */
  take(): ConfigValues {
    const { player, loaded: last } = this;
    const { snapshot, tuning } = player.shown;
    const before = snapshot.isPreview || tuning.scene === snapshot.firstScene ? last : this.files.saved();
    this.noteLoad();
    const now = this.loaded;
    const kept = Object.keys(now).filter((path) => player.get(path) !== before[path] && now[path] === last[path]);
    return Object.fromEntries(kept.map((path) => [path, player.get(path)]));
  }
}
