import { DEFAULT_SCENE } from '../../engine/formats/source-file.ts';
import { Listeners } from '../../engine/page/listeners.ts';
import type { RunPort } from '../../engine/player/game-port.ts';
import { offInRoom, roomIn } from '../../engine/protocol/room.ts';
import { Drafts } from '../documents/drafts.ts';
import { History, type Step } from '../documents/history.ts';
import { Project, type SceneFile } from '../documents/project.ts';
import type { Surroundings } from '../documents/surroundings.ts';
import { ChangeSearch } from '../plots/change-search.ts';
import { Plots } from '../plots/plots.ts';
import { Trials } from '../plots/trials.ts';
import { EditedScene } from '../scene/edited-scene.ts';
import { SceneMirror } from '../scene/scene-mirror.ts';
import { TunedValues } from '../tuning/tuned-values.ts';
import { Tuner } from '../tuning/tuner.ts';
import { Notices } from './notices.ts';

/** The editor without its page: the project, the scene that is open, and whether that is edited or played. */
export class Session {
  readonly history = new History();
  readonly notices = new Notices();
  readonly drafts: Drafts;
  readonly project: Project;
  readonly values: TunedValues;
  readonly tuner: Tuner;
  readonly trials: Trials;
  readonly plots: Plots;
  readonly search: ChangeSearch;
  /** Something changed that panels show. */
  readonly onChange = new Listeners();
  /** `scene` is another, or the mode is. These run before the worker hears of it. */
  readonly onScene = new Listeners<[isSameFile: boolean]>();
  readonly onMode = new Listeners();
  file: SceneFile;
  scene!: EditedScene;
  isEditing = false;
  /** The game is to be played as soon as its files are mended. */
  waitsToPlay = false;
  /** Why the open scene did not start, for as long as it still would not. */
  private loadFault?: string;
  /** The name under which the run knows the open scene, which may have been saved under another since. */
  private runsAs: string;
  private hasBegun = false;
  private checking?: Promise<void>;

  constructor(
    readonly run: RunPort,
    readonly surroundings: Surroundings,
    signal?: AbortSignal,
  ) {
    const { history, notices } = this;
    const cannotKeep = () => notices.warn("This browser can't keep unsaved work across a reload. Save often.");
    this.drafts = new Drafts(surroundings.drafts, run.game.name, cannotKeep, signal);
    const project = (this.project = new Project(
      run,
      surroundings.disk,
      history,
      this.drafts,
      (file) => file === this.file,
    ));
    const { scene } = run.game;
    this.file = run.files.scenes.has(scene) ? project.scene(scene) : project.hold(project.newScene(scene));
    this.runsAs = scene;
    this.values = new TunedValues(project, run.game, () => this.runningScene);
    this.tuner = new Tuner(this.values, run, history, notices, {
      isEditing: () => this.isEditing,
      refreshPreview: () => void this.scene.mirror.refresh(),
    });
    this.trials = new Trials(run, Math.max(surroundings.cores - 2, 1));
    this.plots = new Plots(run, this.trials, notices, signal);
    this.search = new ChangeSearch(run, this.trials, signal);
    run.editedFiles = () => project.edited();
    this.loadFault = this.file.isNew ? undefined : run.visit.problem;
    this.createScene();

    history.onChange.add(() => (notices.clear(), this.onChange.tell()));
    for (const part of [notices, this.search]) part.onChange.add(() => this.onChange.tell());
    project.onReplace.add((file, before) => this.tuner.followReplacement(file, before));
    project.onChange.add(() => this.followProject());
    run.onSnapshot.add((snapshot) => this.tuner.followSnapshot(snapshot), signal);
    run.onOpened.add(() => this.followRecording(), signal);
    run.onReloaded.add(() => void notices.attempt(() => this.followReload()), signal);
  }

  /** The project's scene that the run is in. A game may have gone on to another level. */
  get runningScene(): string {
    const { scene } = this.run.config;
    const isOther = !this.isEditing && !this.run.snapshot.isPreview && scene !== this.runsAs;
    if (!isOther) return this.file.name;
    return this.project.sceneNames.includes(scene) ? scene : this.file.name;
  }

  get isUnsaved(): boolean {
    return this.project.files.some((file) => file.isUnsaved);
  }

  /** What is wrong with the files. Each goes by itself once it no longer holds. */
  problems(): string[] {
    const ofFiles = [this.project.tuning, ...this.project.scenes].flatMap(
      ({ path, problem, isDisputed, wasDeleted }) => [
        problem,
        isDisputed ? `${path} changed on disk. Saving will ask which to keep.` : undefined,
        wasDeleted
          ? `${path} was deleted. Saving writes it again${path === this.project.tuning.path ? '' : ', unless you delete the scene'}.`
          : undefined,
      ],
    );
    return [...new Set([...ofFiles, this.deadEnd() ?? this.loadFault])].filter((problem) => problem !== undefined);
  }

  undo(): void {
    this.showStep(this.history.undo(), 'Undid', 'Nothing to undo.');
  }

  redo(): void {
    this.showStep(this.history.redo(), 'Redid', 'Nothing to redo.');
  }

  /** Takes the mode that the editor opens in. A game that did not start is edited, until its files are mended. */
  async begin(isEditing: boolean): Promise<void> {
    const hasFailed = this.run.visit.problem !== undefined && !this.hasBegun;
    this.hasBegun = true;
    await this.setEditing(isEditing || hasFailed);
    this.waitsToPlay = hasFailed && !isEditing && !this.file.isNew;
    if (hasFailed && this.file.isNew) this.notices.warn(`${this.run.visit.problem} This is a new scene of that name.`);
    this.recheck();
  }

  /** Leaving the scene plays it. If it does not start, it is edited again. */
  async setEditing(isEditing: boolean, paused = false): Promise<void> {
    if (isEditing === this.isEditing || this.isOffInRoom('Editing')) return;
    this.showMode(isEditing);
    if (!isEditing) await this.scene.settled();
    await this.scene.mirror.setActive(this.isEditing);
    if (isEditing || this.isEditing) return;
    if (!(await this.restart())) return this.setEditing(true);
    if (!paused) await this.run.resume();
  }

  /** Starts the open scene from the documents, saved or not. Resolves with whether it started. */
  async restart(): Promise<boolean> {
    const { run, tuner, project, file } = this;
    if (this.isOffInRoom('Restarting')) return false;
    this.notices.clear();
    const starting = file.isStandIn
      ? Promise.reject(new Error(file.problem))
      : run.play(project.edited(), file.name, tuner.overrides);
    this.loadFault = await starting.then(
      () => undefined,
      ({ message }: Error) => message,
    );
    if (this.loadFault === undefined) {
      this.runsAs = file.name;
      tuner.noteStart();
    }
    this.onChange.tell();
    return this.loadFault === undefined;
  }

  /** Makes a scene the open one, and shows or plays it. The one before stays in the project if it was edited. */
  async open(file: SceneFile): Promise<void> {
    if (this.isOffInRoom('Opening a scene')) return;
    this.switchTo(file);
    if (this.isEditing) await this.scene.mirror.setActive(true);
    else if (!(await this.restart())) await this.setEditing(true);
  }

  async leaveIfRemoved(): Promise<void> {
    const { project, run, file } = this;
    if (!file.isRemoved) return;
    const { sceneNames } = project;
    const name = sceneNames.includes(run.game.firstScene) ? run.game.firstScene : sceneNames[0];
    await this.open(name ? project.scene(name) : project.hold(project.newScene(project.freeName('untitled'))));
  }

  /** Gives the running game a scene that it is not in, as that is now. */
  async offerToRun(name: string): Promise<void> {
    const { run, project } = this;
    if (!this.isEditing && name !== run.config.scene && !roomIn(run.snapshot))
      await run.call('useScene', name, project.sourceOf(name));
  }

  /** Resolves once the worker shows the scene as it is, and a fault in it has been looked at again. */
  async settled(): Promise<void> {
    await this.scene.settled();
    while (this.checking) await this.checking;
  }

  /** While scenes are edited, a step in another one opens that. */
  private showStep(step: Step | undefined, verb: string, otherwise: string): void {
    const { project, notices } = this;
    const file = project.scenes.find((each) => each === step?.owner || each.document === step?.owner);
    const isElsewhere = file && file !== this.file && file.name !== this.runningScene;
    void notices.attempt(() => (isElsewhere && this.isEditing ? this.open(file) : this.leaveIfRemoved()));
    notices.tell(
      step ? `${verb}: ${step.label}${isElsewhere && step.owner !== file ? `, in "${file.name}"` : ''}.` : otherwise,
    );
  }

  /** The open scene's first link to a scene that the game lacks. */
  private deadEnd(): string | undefined {
    const names = this.project.sceneNames;
    const exit = this.file.document.exits.all().find(({ scene }) => !names.includes(scene));
    return (
      exit &&
      `${exit.id} leads to the scene "${exit.scene}", which the game lacks. Choose another "${exit.field}" for it in the inspector.`
    );
  }

  /** Whether the game is in a room. If so, it warns that `what` can't be done there. */
  private isOffInRoom(what: string): boolean {
    if (roomIn(this.run.snapshot)) this.notices.warn(offInRoom(what));
    return roomIn(this.run.snapshot) !== undefined;
  }

  private switchTo(file: SceneFile): void {
    const earlier = this.file;
    [this.file, this.runsAs, this.loadFault, this.waitsToPlay] = [file, file.name, undefined, false];
    if (earlier !== file && !earlier.isUnsaved && !earlier.wasEdited) this.project.release(earlier);
    this.notices.clear();
    this.createScene(earlier.name === file.name);
  }

  private showMode(isEditing: boolean): void {
    [this.isEditing, this.waitsToPlay] = [isEditing, false];
    this.notices.clear();
    if (isEditing) this.tuner.noteStart();
    this.onMode.tell();
    this.onChange.tell();
  }

  private createScene(isSameFile = true): void {
    const { run, project, file, notices } = this;
    this.scene?.close();
    const mirror = new SceneMirror(file.document, run, {
      files: () => project.forPreview(),
      name: () => file.name,
      overrides: () => this.tuner.overrides,
      fail: (error) => notices.warn((error as Error).message),
    });
    this.scene = new EditedScene(run, file.document, mirror, {
      name: () => file.name,
      sceneNames: () => project.sceneNames,
      otherPrefabs: () => project.prefabsBeside(file.name),
    });
    this.scene.onChange.add(() => this.onChange.tell());
    this.onScene.tell(isSameFile);
    this.onChange.tell();
  }

  private followProject(): void {
    this.tuner.follow();
    if (this.file.document !== this.scene.document) {
      // The file changed on disk. A game that is in this scene starts again.
      this.createScene();
      if (this.isEditing) void this.scene.mirror.setActive(true);
      else if (this.runningScene === this.file.name) queueMicrotask(() => void this.restart());
    }
    this.recheck();
    this.onChange.tell();
  }

  /** A replay or a saved game became the run. Its scene is opened, and no document changes. */
  private followRecording(): void {
    const { scene } = this.run.game;
    void this.scene.mirror.setActive(false);
    if (scene !== this.file.name && this.project.sceneNames.includes(scene)) this.switchTo(this.project.scene(scene));
    if (this.isEditing) this.showMode(false);
    this.runsAs = scene;
    this.notices.clear();
    this.tuner.noteStart();
  }

  /** The game's code or art changed. The documents stay, with their undo steps. */
  private async followReload(): Promise<void> {
    const { project, notices } = this;
    const { selection } = this.scene;
    if (this.run.files.unfiled) await project.read(project.pathOf(DEFAULT_SCENE));
    this.tuner.noteStart();
    const dropped = this.values.dropUnfit();
    this.history.forgetVoid();
    this.createScene();
    this.scene.select(selection);
    if (dropped.length > 0) notices.warn(`The game no longer takes the unsaved value of ${dropped.join(', ')}.`);
    for (const file of project.files) file.checkAgain();
    for (const { document } of project.scenes) document.exits.refresh();
    this.recheck();
    await this.scene.mirror.setActive(this.isEditing);
  }

  /** Looks whether a scene that did not start would now. Changes that come meanwhile are looked at together. */
  private recheck(): void {
    if (this.loadFault === undefined && !this.waitsToPlay) return;
    const check = async () => {
      if (this.checking !== checking) return;
      const { project, file, run } = this;
      const { fault } = await run.call('checkLoad', project.edited(), file.name);
      if (file !== this.file || (this.loadFault === undefined && !this.waitsToPlay)) return;
      this.loadFault = fault?.message;
      this.onChange.tell();
      if (this.waitsToPlay && !this.isUnsaved && this.problems().length === 0)
        await this.setEditing(false, run.visit.paused);
    };
    const checking: Promise<void> = Promise.resolve(this.checking)
      .then(() => this.notices.attempt(check))
      .finally(() => this.checking === checking && (this.checking = undefined));
    this.checking = checking;
  }
}
