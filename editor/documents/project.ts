import type { GameFiles } from '../../engine/assets/game-files.ts';
import { InputError, lookUp, orInputError } from '../../engine/config/input-error.ts';
import type { ConfigValues } from '../../engine/config/values.ts';
import type { JsonObject } from '../../engine/formats/json-edit.ts';
import { EMPTY_SCENE } from '../../engine/formats/scene-text.ts';
import { readScene } from '../../engine/formats/read-scene.ts';
import type { Blueprint, Scene } from '../../engine/formats/scene.ts';
import { DEFAULT_SCENE, sceneNameOf, TUNING_FILE, type SourceFile } from '../../engine/formats/source-file.ts';
import { EMPTY_TUNING } from '../../engine/formats/tuning.ts';
import { Listeners } from '../../engine/page/listeners.ts';
import type { RunPort } from '../../engine/player/game-port.ts';
import { SceneDocument } from '../scene/scene-document.ts';
import { TuningDocument } from '../tuning/tuning-document.ts';
import type { Draft, Drafts } from './drafts.ts';
import type { History } from './history.ts';
import { ProjectFile, type FileSort } from './project-file.ts';
import type { Disk } from './surroundings.ts';
import { withUnfiledScene } from './unfiled-scene.ts';

export type SceneFile = ProjectFile<SceneDocument> & { name: string };
export type SceneSettings = Pick<Scene, 'config' | 'prefabs'>;

/** In characters. Reading a scene of this size takes about a tenth of a second. */
const LARGE_FILE = 500_000;

/** The game's files with the person's edits: the tuning, and each scene that is open or was edited. */
export class Project {
  readonly tuning: ProjectFile<TuningDocument>;
  readonly disk: Disk;
  readonly onChange = new Listeners();
  /** A file's document was read anew. It comes before `onChange`, with the settings that it had. */
  readonly onReplace = new Listeners<[file: ProjectFile, before: JsonObject]>();
  /** The game's folder, from the project's root. */
  private readonly folder: string;
  private readonly opened = new Set<SceneFile>();
  private readonly sceneSort: FileSort<SceneDocument>;
  private readonly unopened = new WeakMap<SourceFile, SceneSettings>();
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly run: RunPort,
    disk: Disk,
    history: History,
    drafts: Drafts,
    private readonly isOpen: (file: ProjectFile) => boolean,
  ) {
    const { game, files } = run;
    this.folder = files.folder ?? '';
    this.disk = withUnfiledScene(disk, run, this.pathOf(DEFAULT_SCENE));
    const shared = { history, drafts };
    this.sceneSort = {
      ...shared,
      empty: EMPTY_SCENE,
      open: (file, own) => new SceneDocument(file, game.vocabulary, own),
    };
    this.tuning = new ProjectFile(
      { ...shared, empty: EMPTY_TUNING, open: (file, own) => new TuningDocument(file, game, own) },
      this.folder + TUNING_FILE,
      undefined,
      files.tuning?.text ?? null,
    );
    this.listenTo(this.tuning);
  }

  /** The tuning and the scenes that it holds. */
  get files(): ProjectFile[] {
    return [this.tuning, ...this.opened];
  }

  get sceneNames(): string[] {
    const names = new Set(this.run.files.scenes.keys());
    for (const { savedName, isNew } of this.opened) if (!isNew) names.delete(savedName!);
    for (const { name } of this.scenes) names.add(name);
    return [...names].sort();
  }

  /** The scenes that it holds, less the deleted ones. */
  get scenes(): SceneFile[] {
    return [...this.opened].filter(({ isRemoved }) => !isRemoved);
  }

  pathOf(scene: string): string {
    return `${this.folder}scenes/${scene}.scene.json`;
  }

  /** Whether a path from the project's root is one of this game's scenes or its tuning. */
  owns(path: string): boolean {
    return path === this.tuning.path || this.sceneAt(path) !== undefined;
  }

  held(name: string): SceneFile | undefined {
    return this.scenes.find((file) => file.name === name);
  }

  /** A scene's file, which it holds from now on. */
  scene(name: string): SceneFile {
    const onDisk = new Map([...this.run.files.scenes].filter(([other]) => this.sceneNames.includes(other)));
    return this.held(name) ?? this.hold(this.sceneFile(name, lookUp('scene', name, onDisk).text));
  }

  /** A scene that has no place on disk yet, for `hold`. Throws if the text is no scene of this game. */
  newScene(name: string, text = EMPTY_SCENE, path = this.pathOf(name)): SceneFile {
    return Object.assign(this.sceneFile(name, text, true, path), { path: this.pathOf(name) });
  }

  /** Holds a scene from now on, in place of any other of its name. */
  hold(file: SceneFile): SceneFile {
    this.release(this.held(file.name));
    this.opened.add(file);
    this.listenTo(file);
    return file;
  }

  /** Gives up a scene's unsaved work. */
  release(file?: SceneFile): void {
    if (!file || !this.opened.delete(file)) return;
    file.close();
  }

  /** A scene's config and prefabs as they are edited. One that is not valid has none. */
  settingsOf(name: string): SceneSettings {
    const held = this.held(name)?.document.scene;
    const file = this.run.files.scenes.get(name);
    if (held || !file) return held ?? { config: {}, prefabs: new Map() };
    if (!this.unopened.has(file)) {
      const scene = orInputError(() => readScene(file, this.run.game.vocabulary, { takesAnyScene: true }));
      const { config, prefabs } = scene instanceof InputError ? { config: {}, prefabs: new Map() } : scene;
      this.unopened.set(file, { config, prefabs });
    }
    return this.unopened.get(file)!;
  }

  /** Why the file of a scene that it does not hold is not valid. */
  faultOf(name: string): string | undefined {
    const file = this.held(name) ? undefined : this.run.files.scenes.get(name);
    const scene = file && orInputError(() => readScene(file, this.run.game.vocabulary, { takesAnyScene: true }));
    return scene instanceof InputError ? scene.message : undefined;
  }

  /** A scene's own config. Most files have none, and are left unread. */
  configOf(name: string): ConfigValues {
    const mayHaveAny = this.held(name) || this.run.files.scenes.get(name)?.text.includes('"config"');
    return mayHaveAny ? this.settingsOf(name).config : {};
  }

  /** The prefabs of the game's other scenes, by name. Large files are left unread. */
  prefabsBeside(scene: string): Map<string, Blueprint> {
    const isCheap = (name: string) => this.held(name) || this.run.files.scenes.get(name)!.text.length < LARGE_FILE;
    const others = this.sceneNames.filter((name) => name !== scene && isCheap(name));
    return new Map(others.toReversed().flatMap((name) => [...this.settingsOf(name).prefabs]));
  }

  /** A scene's file with its unsaved edits. */
  sourceOf(name: string): SourceFile {
    return this.held(name)?.edited ?? this.run.files.scenes.get(name)!;
  }

  /** The game's files with all unsaved edits. */
  edited(): GameFiles {
    const scenes = new Map(this.sceneNames.map((name) => [name, this.sourceOf(name)]));
    return { ...this.run.files, scenes, tuning: this.tuning.edited };
  }

  /** The files for a preview, which is sent its scene apart. It needs only the names of the others, also of those that are missing. */
  forPreview(): GameFiles {
    const named = this.scenes.flatMap(({ document }) => document.exits.all().map(({ scene }) => scene));
    const scenes = [...this.sceneNames, ...named].map(
      (name) => [name, { path: this.pathOf(name), text: EMPTY_SCENE }] as const,
    );
    return { ...this.run.files, scenes: new Map(scenes), tuning: this.tuning.edited };
  }

  /** The files for a preview, with a text in place of one scene's. */
  forPreviewWith({ name, path }: SceneFile, text: string): GameFiles {
    const files = this.forPreview();
    return { ...files, scenes: new Map(files.scenes).set(name, { path, text }) };
  }

  /** What reads or writes the disk takes turns, so that each knows what the one before left there. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.turn.then(work);
    this.turn = done.catch(() => {});
    return done;
  }

  /** Reads one of the game's files again. Resolves with whether it held something new. */
  async read(path: string): Promise<boolean> {
    if (!this.disk.isReal) return false;
    let text: string | null;
    const heldFile = () => this.files.find((file) => file.path === path);
    try {
      text = await this.disk.read(path);
    } catch (error) {
      if (error instanceof InputError && heldFile()) return (heldFile()!.cannotFollow(error.message), false);
      throw error;
    }
    const name = this.sceneAt(path);
    const isNews = name !== undefined && text !== (this.run.files.scenes.get(name)?.text ?? null);
    if (isNews) this.run.noteScene(name, text === null ? undefined : { path, text });
    // A scene that is held only for its undo steps goes with its file.
    const unused = this.scenes.find(
      (file) => file.path === path && !file.isNew && !file.isUnsaved && !this.isOpen(file),
    );
    if (text === null) this.release(unused);
    const isOwnNews = heldFile()?.follow(text);
    if (name === undefined) this.run.noteTuning(this.tuning.saved);
    this.onChange.tell();
    return isOwnNews || isNews;
  }

  /** Tells the player of a file that was just saved. It may have taken another's name. */
  noteWritten(file: ProjectFile): void {
    if (file.name === undefined) this.run.noteTuning(file.saved);
    else this.run.noteScene(file.name, file.saved);
    for (const other of this.opened) if (other !== file && other.savedName === file.name) this.release(other);
  }

  /** Puts a draft's work into its file, and returns that. */
  restore(draft: Draft): ProjectFile {
    const { name, newName, isRemoved = false, isNew, base } = draft;
    let file: ProjectFile = this.tuning;
    if (name !== undefined) {
      const hasFile = !isNew && this.sceneNames.includes(name) && !this.held(name)?.isNew;
      file = hasFile
        ? this.scene(name)
        : this.hold(this.newScene(this.held(name)?.isUnsaved ? this.freeName(name) : name, base));
    }
    file.restore(draft);
    if (newName !== undefined && this.isFree(newName)) file.setPlace(newName, isRemoved);
    else if (isRemoved) file.setPlace(file.name!, true);
    return file;
  }

  freeName(stem: string, number = 1): string {
    const name = number > 1 ? `${stem}-${number}` : stem;
    return this.isFree(name) ? name : this.freeName(stem, number + 1);
  }

  /** Whether no other scene has a name, nor any file that is still on disk. Some disks do not tell capitals from small letters. */
  isFree(name: string, own?: SceneFile): boolean {
    const onDisk = [...this.run.files.scenes.keys()].filter(
      (other) => other !== name || own?.isNew || other !== own?.savedName,
    );
    const taken = [...onDisk, ...this.scenes.flatMap((file) => (file === own ? [] : file.name))];
    return taken.every((other) => other.toLowerCase() !== name.toLowerCase());
  }

  private listenTo(file: ProjectFile): void {
    file.onReplace.add((before) => this.onReplace.tell(file, before));
    file.onChange.add(() => this.onChange.tell());
  }

  private sceneFile(name: string, text: string, isNew = false, path = this.pathOf(name)): SceneFile {
    return new ProjectFile(this.sceneSort, path, name, text, isNew) as SceneFile;
  }

  sceneAt(path: string): string | undefined {
    return path.startsWith(this.folder) ? sceneNameOf(path.slice(this.folder.length)) : undefined;
  }
}
