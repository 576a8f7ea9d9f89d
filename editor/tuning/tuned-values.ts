import { fittingValues, type Overrides } from '../../engine/config/overrides.ts';
import { checkPatch, defaultsOf, type ConfigValue, type ConfigValues } from '../../engine/config/values.ts';
import type { JsonObject } from '../../engine/formats/json-edit.ts';
import type { GameDescription } from '../../engine/protocol/service.ts';
import { withValue } from '../documents/json-values.ts';
import type { ProjectFile } from '../documents/project-file.ts';
import type { Project } from '../documents/project.ts';

/** One config value of one file, as its text has it before and after a change. With nothing, the file does not give it. */
export interface ValueChange {
  file: ProjectFile;
  path: string;
  from?: ConfigValue;
  to?: ConfigValue;
  /** How often the disk had changed that value when this change was made. Once it does so again, this change is void. */
  era: number;
}

const configOf = (settings: JsonObject) => (settings.config ?? {}) as ConfigValues;

/** The project's tuning: the config values in its documents, for the scene that runs. It knows nothing of the run's own. */
export class TunedValues {
  private readonly eras = new WeakMap<ProjectFile, Map<string, number>>();

  constructor(
    private readonly project: Project,
    private readonly game: GameDescription,
    readonly scene: () => string,
  ) {}

  /** The defaults with the tuning file, which hold in every scene that has no value of its own. */
  base(): ConfigValues {
    return { ...defaultsOf(this.game.settings), ...this.project.tuning.document.checked.config };
  }

  /** The running scene's own values. */
  own(): ConfigValues {
    return this.project.configOf(this.scene());
  }

  /** Every value in every scene. */
  everywhere(): Overrides {
    const { project } = this;
    const owns = project.sceneNames.map((name) => [name, project.configOf(name)] as const);
    const overrideOf = (path: string, value: ConfigValue) => {
      const scenes = owns.flatMap(([name, config]) => (Object.hasOwn(config, path) ? [[name, config[path]]] : []));
      return scenes.length > 0 ? { value, scenes: Object.fromEntries(scenes) } : value;
    };
    return Object.fromEntries(Object.entries(this.base()).map(([path, value]) => [path, overrideOf(path, value)]));
  }

  valueAt(path: string): ConfigValue {
    const { project, game } = this;
    const given = this.own()[path] ?? project.tuning.document.checked.config[path];
    return given ?? checkPatch(game.settings, path, game.settings.get(path)?.initial);
  }

  /** The values without the unsaved edits. */
  saved(): ConfigValues {
    const file = this.project.held(this.scene());
    const own = file ? this.savedIn(file) : this.own();
    return { ...defaultsOf(this.game.settings), ...this.savedIn(this.project.tuning), ...own };
  }

  /** What would put each edited value of a file back as it was saved. */
  unsavedIn(file: ProjectFile): ValueChange[] {
    const [now, saved] = [configOf(file.document.settings), configOf(file.document.savedSettings)];
    return Object.keys({ ...now, ...saved })
      .filter((path) => now[path] !== saved[path])
      .map((path) => ({ file, path, from: now[path], to: saved[path], era: this.eraOf(file, path) }));
  }

  /** A value goes to the file that decides it: the scene's if that gives it, and otherwise the tuning's. */
  changeFor(path: string, value: ConfigValue): ValueChange {
    const { project } = this;
    return this.changeIn(Object.hasOwn(this.own(), path) ? project.scene(this.scene()) : project.tuning, path, value);
  }

  /** A value that comes back to what was saved leaves the file's text as it was. */
  changeIn(file: ProjectFile, path: string, value: ConfigValue): ValueChange {
    const below = file === this.project.tuning ? defaultsOf(this.game.settings)[path] : undefined;
    const isAsSaved = value === (this.savedIn(file)[path] ?? below);
    const { settings, savedSettings } = file.document;
    return {
      file,
      path,
      from: configOf(settings)[path],
      to: isAsSaved ? configOf(savedSettings)[path] : value,
      era: this.eraOf(file, path),
    };
  }

  /** The disk has the last word on each value that it changed: earlier changes of that value are void. */
  noteReplacement(file: ProjectFile, before: JsonObject): void {
    const [old, now] = [configOf(before), configOf(file.document.settings)];
    const eras = this.eras.get(file) ?? new Map<string, number>();
    for (const path in { ...old, ...now }) if (old[path] !== now[path]) eras.set(path, this.eraOf(file, path) + 1);
    this.eras.set(file, eras);
  }

  /** Whether the disk has changed the value since, or the game no longer takes what the change would write. */
  isVoid({ file, path, from, to, era }: ValueChange): boolean {
    const fits = (value?: ConfigValue) =>
      value === undefined || Object.hasOwn(fittingValues(this.game.settings, { [path]: value }), path);
    return era !== this.eraOf(file, path) || !fits(from) || !fits(to);
  }

  /** Makes changes, or with `from` takes them back. It is no undo step. A scene that was closed meanwhile is left out. */
  write(changes: readonly ValueChange[], side: 'from' | 'to'): void {
    const ordered = side === 'to' ? changes : changes.toReversed();
    for (const file of this.project.files) {
      const own = ordered.filter((change) => change.file === file && !this.isVoid(change));
      if (own.length === 0) continue;
      const { settings, savedSettings } = file.document;
      const config = own.reduce<JsonObject>(
        (all, change) => withValue(all, [change.path], change[side]),
        configOf(settings),
      );
      const isNeeded = Object.keys(config).length > 0 || savedSettings.config !== undefined;
      file.document.apply({
        items: new Map(),
        settings: withValue(settings, ['config'], isNeeded ? config : undefined),
      });
    }
  }

  /** After a hot reload, takes out the unsaved values that the game has no setting for any more, and returns their paths. */
  dropUnfit(): string[] {
    return this.project.files.flatMap((file) => {
      const config = configOf(file.document.settings);
      const fitting = fittingValues(this.game.settings, config);
      const unfit = Object.keys(config).filter((path) => !Object.hasOwn(fitting, path));
      const unsaved = this.unsavedIn(file).filter(({ path }) => unfit.includes(path));
      if (unsaved.length > 0) {
        const saved = this.savedIn(file);
        this.write(
          unfit.map((path) => ({ file, path, to: saved[path], era: this.eraOf(file, path) })),
          'to',
        );
      }
      return unsaved.map(({ path }) => path);
    });
  }

  private eraOf(file: ProjectFile, path: string): number {
    return this.eras.get(file)?.get(path) ?? 0;
  }

  private savedIn({ document }: ProjectFile): ConfigValues {
    return fittingValues(this.game.settings, configOf(document.savedSettings));
  }
}
