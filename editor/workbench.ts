import { setText } from '../engine/player/element.ts';
import type { FrameReport, Player } from '../engine/player/index.ts';
import { isRecording, openRecording } from '../engine/player/replays.ts';
import { watchDrops } from '../engine/player/uploads.ts';
import { canSave } from './files/disk.ts';
import { SceneFiles } from './files/scene-files.ts';
import { watchSceneFiles } from './files/watch-scenes.ts';
import { History } from './history.ts';
import { LiveInspector } from './panels/live-inspector.ts';
import { TopBar } from './panels/top-bar.ts';
import { Transport } from './panels/transport.ts';
import { ViewportBar } from './panels/viewport-bar.ts';
import { Profiler } from './profiler/profiler.ts';
import { saveAll } from './saving.ts';
import { SceneEditor } from './scene-editor.ts';
import { listShortcuts } from './shortcuts.ts';
import { LiveOverrides } from './tuning/live-overrides.ts';
import { TuningFiles } from './tuning/tuning-files.ts';
import { TuningPanel } from './tuning/tuning-panel.ts';
import { TuningSession } from './tuning/tuning-session.ts';
import { LiveTool } from './viewport/live-tool.ts';
import { Pictures } from './viewport/pictures.ts';
import { ToolSettings } from './viewport/tool-settings.ts';
import { Viewport } from './viewport/viewport.ts';
import { returnFocusAfterClicks, shortcutsOf, watchKeys } from './workbench-keys.ts';
import { WorkbenchLayout } from './workbench-layout.ts';

/** Milliseconds between two refreshes of a running entity's fields. */
const WATCH_MS = 100;

export interface WorkbenchOptions {
  row: HTMLElement;
  /** Hears what is open. There is no `scene` while it has no file in the game. */
  onChange(state: { mode: 'closed' | 'play' | 'edit'; scene?: string }): void;
}

/** The whole editor. It is in one of two modes: editing the open scene, or playing it. */
export class Workbench {
  readonly history = new History();
  readonly settings = new ToolSettings();
  readonly viewport: Viewport;
  readonly live: LiveTool;
  readonly topBar: TopBar;
  scene!: SceneEditor;
  isOpen = false;
  isEditing = false;
  private readonly layout: WorkbenchLayout;
  private readonly scenes: SceneFiles;
  private readonly tuningFiles: TuningFiles;
  private readonly overrides: LiveOverrides;
  private readonly session: TuningSession;
  private tuningPanel!: TuningPanel;
  private liveInspector!: LiveInspector;
  private readonly viewportBar: ViewportBar;
  private readonly transport: Transport;
  private readonly profiler: Profiler;
  private readonly sheetHost = {
    returnFocus: () => this.player.focus(),
    finishGesture: () => this.history.finish(),
    explain: (text: string) => this.layout.explain(text),
  };
  private editCamera: Viewport['camera'];
  private shownName = '';
  private isStale = true;
  private seenTuning: unknown;
  private watchedAt = 0;

  static async create(player: Player, options: WorkbenchOptions, signal: AbortSignal): Promise<Workbench> {
    const [pictures] = await Promise.all([
      Pictures.load(player),
      player.parts.client.call('prepareEditing'),
      player.keepHistory(player.shown.snapshot.history.budget / 1e6 || undefined),
    ]);
    return new Workbench(player, options, pictures, signal);
  }

  private constructor(
    readonly player: Player,
    private readonly options: WorkbenchOptions,
    private pictures: Pictures,
    signal: AbortSignal,
  ) {
    const { history, settings, attempt, changed } = this;
    const { game, parts } = player;
    const layout = (this.layout = new WorkbenchLayout(options.row, changed));
    const warn = (message: string) => layout.tell(message, 'alert');
    const work = () => this.scene.work;
    const scenes = (this.scenes = new SceneFiles(
      { game, files: parts.files, history, opened: () => this.opened(), changed, warn },
      game.scene,
    ));
    this.tuningFiles = new TuningFiles(player, scenes);
    this.overrides = new LiveOverrides(player, scenes, this.tuningFiles);
    this.session = new TuningSession(
      { get: (path) => player.get(path), set: (path, value) => this.transport.set(path, value) },
      history,
      () => this.tuningFiles.saved(),
      (error) => attempt(() => Promise.reject(error)),
    );
    this.viewport = new Viewport(player, signal);
    this.createScene();
    this.live = new LiveTool(work, this.viewport, settings, (promise) => attempt(() => promise));
    this.createPanels();
    this.transport = new Transport(player, attempt, () => attempt(() => this.run()));
    this.profiler = new Profiler(player, attempt);
    this.viewportBar = new ViewportBar({
      settings,
      work,
      warn,
      frame: () => this.frame(),
      showGameCamera: () => this.showGameCamera(),
      ...this.sheetHost,
    });
    this.topBar = new TopBar({
      scenes,
      history,
      attempt,
      open: (upload) => this.openUpload(upload),
      sceneNames: () => [...parts.files.scenes.keys()],
      save: () => this.save(),
      saveAs: () => this.save(true),
      toggleMode: () => this.toggleMode(),
      showShortcuts: () => listShortcuts(shortcutsOf(this)),
    });
    layout.add(this.topBar.root, this.viewportBar.root);
    layout.bottom.append(this.transport.root, this.profiler.root);
    layout.corner.append(this.transport.status);
    this.listen(signal);
    this.showMode();
  }

  /** Runs an action, and shows its failure. */
  readonly attempt = (action: () => unknown): void => {
    (async () => action())().catch((error: Error) => this.layout.tell(error.message, 'alert'));
  };

  /** Closing it while a scene is edited plays that scene. */
  async setOpen(isOpen: boolean, edit?: boolean): Promise<void> {
    this.isOpen = isOpen;
    this.layout.show(isOpen);
    if (!isOpen) this.live.watch(0);
    await this.setEditing(isOpen && (edit ?? this.isEditing));
    if (!isOpen) this.showGameCamera();
    this.live.request(isOpen && !this.isEditing);
    this.player.focus();
    this.refresh();
  }

  offerDrafts(): void {
    this.attempt(() => this.scenes.offerDrafts());
  }

  toggleMode(): void {
    this.attempt(() => this.setEditing(!this.isEditing));
  }

  save(underNewName = false): void {
    this.attempt(() =>
      saveAll(this.scenes, this.tuningFiles, this.session, this.layout, underNewName).finally(this.changed),
    );
  }

  frame(): void {
    const { work } = this.scene;
    this.viewport.frame(work.selectionBox() ?? work.world);
  }

  private readonly changed = (): void => {
    if (!this.isStale) queueMicrotask(() => this.refresh());
    this.isStale = true;
  };

  private listen(signal: AbortSignal): void {
    const { player, viewport, live, settings, scenes, attempt, changed } = this;
    const { row } = this.options;
    this.history.onChange = changed;
    live.onWatch = () => {
      if (live.watching) this.layout.tabs.show('Inspector');
      changed();
    };
    viewport.onPan = () => (live.isFollowing = false);
    settings.listeners.add(() => {
      live.request(!this.isEditing);
      this.showTool();
    });
    const { editorCamera } = player.viewpoint;
    player.viewpoint.editorCamera = (snapshot, behind) => {
      live.follow(snapshot, behind);
      return editorCamera?.(snapshot, behind);
    };
    const onFrame = (frame: FrameReport) => this.onFrame(frame);
    const onReload = () => attempt(() => this.reloaded());
    player.loop.tools.add(onFrame);
    player.reloadListeners.add(onReload);
    signal.addEventListener('abort', () => {
      player.loop.tools.delete(onFrame);
      player.reloadListeners.delete(onReload);
      player.parts.renderer.onGpuTime = undefined;
      this.layout.show(false);
      viewport.canvas.remove();
      Object.assign(player.viewpoint, { editorCamera: undefined, inspection: undefined });
    });
    watchKeys(this, signal);
    returnFocusAfterClicks(row, () => player.focus(), signal);
    // In the capture phase, so that the editor comes before the player, which lies inside the row.
    const takeDrop = (upload: File) => attempt(() => this.openUpload(upload));
    watchDrops(row, takeDrop, { isWanted: () => this.isOpen, capture: true, signal });
    watchSceneFiles(scenes, attempt, signal);
  }

  private async openUpload(upload: File): Promise<void> {
    const { player } = this;
    if (!(await isRecording(upload))) return this.scenes.openUpload(upload);
    await this.setEditing(false);
    await openRecording(player, upload);
  }

  /** The game's code or art changed. The open scene stays, with its undo steps. */
  private async reloaded(): Promise<void> {
    const { selection } = this.scene.work;
    const tab = this.layout.tabs.current;
    await this.scene.work.mirror.setActive(false);
    this.pictures = await Pictures.load(this.player);
    this.overrides.noteLoad();
    this.createScene();
    this.createPanels();
    if (this.isEditing) this.editCamera = this.viewport.camera;
    this.showMode();
    this.scene.work.select(selection);
    this.layout.tabs.show(tab);
    await this.scene.work.mirror.setActive(this.isEditing);
  }

  private createPanels(): void {
    const { layout, sheetHost, session, tuningFiles } = this;
    this.liveInspector = new LiveInspector(
      () => this.scene.work,
      this.live,
      sheetHost,
      (message) => layout.tell(message),
    );
    this.tuningPanel = new TuningPanel(this.player.game.settings, session, sheetHost, (values) =>
      tuningFiles.keepInScene(values),
    );
    layout.panes.Tuning.replaceChildren(this.tuningPanel.root);
  }

  private createScene(): void {
    const { player, scenes, pictures, viewport, settings, attempt, changed, layout } = this;
    this.scene = new SceneEditor({
      ...this.sheetHost,
      ...{ player, scenes, pictures, viewport, settings, attempt, changed },
      baseConfig: () => this.tuningFiles.base(),
      overrides: () => this.overrides.take(),
      place: (stamp, point) => (this.isEditing ? this.scene.tool : this.live).place(stamp, point),
    });
    const { work, outline, palette, scenePanel } = this.scene;
    work.selectionListeners.add(
      () => this.isEditing && (work.selection.size > 0 || work.prefab) && layout.tabs.show('Inspector'),
    );
    outline.root.dataset.mode = 'edit';
    layout.left.replaceChildren(outline.root, palette.root);
    layout.panes.Scene.replaceChildren(scenePanel.root);
  }

  /** Another document was opened, or the file changed under this one. */
  private async opened(): Promise<void> {
    const isSameScene = this.shownName === this.scenes.name;
    this.viewport.cancelDrag();
    this.scene.scenePanel.endTrial();
    await this.scene.work.mirror.setActive(false);
    this.createScene();
    if (!isSameScene) this.editCamera = undefined;
    else if (this.isEditing) this.editCamera = this.viewport.camera;
    const tab = this.layout.tabs.current;
    this.showMode();
    if (isSameScene) this.layout.tabs.show(tab);
    await (this.isEditing ? this.scene.work.mirror.setActive(true) : this.run());
  }

  private async setEditing(isEditing: boolean): Promise<void> {
    if (isEditing === this.isEditing) return;
    const { viewport, scene, player } = this;
    viewport.cancelDrag();
    scene.scenePanel.endTrial();
    if (this.isEditing) this.editCamera = viewport.camera;
    this.isEditing = isEditing;
    this.live.watch(0);
    this.showMode();
    await scene.work.mirror.setActive(isEditing);
    if (isEditing || this.isEditing) return;
    try {
      await this.run();
    } catch (error) {
      await this.setEditing(true);
      throw error;
    }
    await player.resume();
  }

  /** Starts the open scene as it is edited, saved or not. */
  private async run(): Promise<void> {
    const { player, scenes } = this;
    const { files, client } = player.parts;
    player.controls.reset();
    this.live.watch(0);
    const edited = { ...files, scenes: new Map(files.scenes).set(scenes.name, scenes.file) };
    await player.loop.shown(await client.call('play', edited, scenes.name, this.overrides.take()));
  }

  private showGameCamera(): void {
    this.viewport.camera = undefined;
    this.live.isFollowing = false;
  }

  private showMode(): void {
    const { isEditing, player, viewport, layout, scene } = this;
    this.shownName = this.scenes.name;
    this.options.row.dataset.mode = isEditing ? 'edit' : 'play';
    player.parts.stage.fills = isEditing;
    player.controls.enabled = !isEditing;
    viewport.tool = isEditing ? scene.tool : this.live;
    layout.panes.Inspector.replaceChildren((isEditing ? scene.inspector : this.liveInspector).root);
    layout.tabs.show(isEditing ? 'Inspector' : 'Tuning');
    layout.tell('');
    this.settings.change({ tool: isEditing ? 'select' : 'game' });
    viewport.camera = isEditing ? this.editCamera : undefined;
    if (isEditing && !this.editCamera) viewport.frame(scene.work.firstView());
  }

  private showTool(): void {
    this.options.row.dataset.tool = this.settings.tool;
    this.changed();
  }

  private onFrame(frame: FrameReport): void {
    this.profiler.frame(frame, this.isOpen && !this.isEditing);
    if (!this.isOpen) return;
    if (frame.tuning !== this.seenTuning) this.changed();
    this.seenTuning = frame.tuning;
    if (!this.isEditing) {
      this.transport.frame(frame);
      const isDue = !frame.snapshot.running || performance.now() - this.watchedAt > WATCH_MS;
      if (frame.isNew && isDue && this.layout.tabs.current === 'Inspector') {
        this.watchedAt = performance.now();
        this.liveInspector.refresh();
      }
    }
  }

  /** Once for all that one event changed, and only what is in sight. */
  private refresh(): void {
    const { isEditing, scene, scenes, layout } = this;
    const { work } = scene;
    this.isStale = false;
    this.viewport.redraw();
    this.topBar.refresh(isEditing, Object.keys(this.session.changes()).length);
    this.viewportBar.refresh();
    scene.palette.refresh();
    if (isEditing) scene.outline.refresh();
    ({
      Inspector: isEditing ? scene.inspector : this.liveInspector,
      Scene: scene.scenePanel,
      Tuning: this.tuningPanel,
    })[layout.tabs.current].refresh();
    setText(
      layout.summary,
      isEditing
        ? `${work.document.size.toLocaleString('en-US')} in the scene · ${work.selection.size.toLocaleString('en-US')} selected`
        : '',
    );
    this.options.onChange({
      scene: scenes.hasFile && canSave() ? scenes.name : undefined,
      mode: !this.isOpen ? 'closed' : isEditing ? 'edit' : 'play',
    });
  }
}
