import { download } from '../../engine/page/download.ts';
import type { GamePort } from '../../engine/player/game-port.ts';
import type { FrameReport } from '../../engine/player/reports.ts';
import { element } from '../../engine/page/element.ts';
import type { Surroundings } from '../documents/surroundings.ts';
import type { EditorExtensions, Panel } from '../extensions.ts';
import { LiveInspector } from '../panels/live-inspector.ts';
import { StatusLine } from '../panels/status-line.ts';
import { TopBar } from '../panels/top-bar.ts';
import { Transport } from '../panels/transport.ts';
import { TuningPanel } from '../panels/tuning-panel.ts';
import { ViewportBar } from '../panels/viewport-bar.ts';
import { PlotPanel } from '../plots/plot-panel.ts';
import { Profiler } from '../profiler/profiler.ts';
import { mapOf } from '../scene/tile-shapes.ts';
import { bake } from '../session/bake.ts';
import { FileActions } from '../session/file-actions.ts';
import { Session } from '../session/session.ts';
import { settle } from '../session/settle.ts';
import { Tabs } from '../ui/layout.ts';
import { Pictures } from '../viewport/pictures.ts';
import { SceneView } from '../viewport/scene-view.ts';
import { returnFocusAfterClicks, shortcutsOf, watchKeys } from './keys.ts';
import { createAccess } from './editor-access.ts';
import { WorkbenchLayout } from './layout.ts';
import { pageSurroundings } from './page-surroundings.ts';
import { SceneEditor } from './scene-editor.ts';
import { SelectionCommands } from './selection-commands.ts';
import { listShortcuts } from './shortcuts.ts';
import { watchFileDrops, watchProjectFiles } from './watch-page.ts';

/** Milliseconds between two refreshes of a running entity's fields. */
const WATCH_MS = 100;

export interface WorkbenchOptions extends EditorExtensions {
  row: HTMLElement;
  surroundings?: Partial<Surroundings>;
  /** Hears what is open. There is no `scene` while it has no file in the game. */
  onChange(state: { mode: 'closed' | 'play' | 'edit'; scene?: string }): void;
}

/** Lays a session's panels out around the game, and refreshes those in sight. It decides nothing about documents or the run. */
export class Workbench {
  readonly session: Session;
  readonly actions: FileActions;
  readonly commands: SelectionCommands;
  readonly view: SceneView;
  readonly topBar: TopBar;
  scene!: SceneEditor;
  isOpen = false;
  private readonly layout: WorkbenchLayout;
  private readonly status: StatusLine;
  private readonly viewportBar: ViewportBar;
  private readonly transport: Transport;
  private readonly profiler: Profiler;
  private readonly plotPanel: PlotPanel;
  private readonly charts: Tabs<'Profiler' | 'Plots'>;
  private tuningPanel!: TuningPanel;
  private readonly projectPanels = new Map<string, Panel>();
  private liveInspector!: LiveInspector;
  private readonly sheetHost = {
    returnFocus: () => this.port.screen.focus(),
    finishGesture: () => this.session.history.finish(),
    explain: (text: string) => this.layout.explain(text),
    pictureOf: (sprite: string) => this.pictures.thumbnailOf(sprite),
  };
  private isStale = true;
  private seen?: unknown[];
  private watchedAt = 0;
  private hasRun = false;
  /** How many hot reloads are under way. Until they end, the scene's panels are of a game that is gone. */
  private reloads = 0;

  static async create(port: GamePort, options: WorkbenchOptions, signal: AbortSignal): Promise<Workbench> {
    const [pictures] = await Promise.all([picturesOf(port), port.run.prepareEditing()]);
    return new Workbench(port, options, pictures, signal);
  }

  private constructor(
    readonly port: GamePort,
    private readonly options: WorkbenchOptions,
    private pictures: Pictures,
    signal: AbortSignal,
  ) {
    const { run, screen } = port;
    const { tools = [], panels = [] } = options;
    const { returnFocus } = this.sheetHost;
    const session = (this.session = new Session(run, { ...pageSurroundings(), ...options.surroundings }, signal));
    const actions = (this.actions = new FileActions(session, download));
    const layout = (this.layout = new WorkbenchLayout(
      options.row,
      panels.map(({ name }) => name),
      this.changed,
    ));
    const view = (this.view = new SceneView(session, screen, () => this.pictures, signal));
    this.commands = new SelectionCommands(session, returnFocus, signal);
    this.topBar = new TopBar(session, actions, () => listShortcuts(shortcutsOf(this)), returnFocus);
    this.viewportBar = new ViewportBar({
      settings: view.settings,
      tools,
      work: () => session.scene,
      warn: (message) => session.notices.warn(message),
      frame: () => view.frame(),
      settle: () => session.notices.attempt(() => settle(session)),
      bake: () => session.notices.attempt(() => bake(session)),
      showGameCamera: () => view.showGameCamera(),
      returnFocus,
    });
    this.transport = new Transport(session);
    this.profiler = new Profiler(port, session.notices, session.plots);
    const showPlots = () => this.charts.show('Plots');
    this.plotPanel = new PlotPanel(
      session,
      screen,
      () => this.profiler.store.counters,
      (tick) => this.transport.seek(tick),
      showPlots,
    );
    this.charts = new Tabs({ Profiler: this.profiler.root, Plots: this.plotPanel.root }, () => {});
    this.charts.show('Profiler');
    this.transport.root.append(this.charts.list);
    this.status = new StatusLine(session, this.transport.status);
    layout.add(this.topBar.root, this.viewportBar.root, this.status.root);
    layout.bottom.append(this.transport.root, this.charts.root);
    this.layOutGame();
    this.layOutScene(false);
    this.layOutMode();
    this.addExtensions();
    view.settings.change({ tool: 'game' });
    screen.dismissProblem();

    this.follow(signal);
    watchKeys(this, signal);
    returnFocusAfterClicks(options.row, returnFocus, signal);
    watchFileDrops(options.row, session, actions, () => this.isOpen, signal);
    watchProjectFiles(session, actions, signal);
  }

  /** Closing it while a scene is edited plays that scene. It stays open if that does not start. */
  async setOpen(isOpen: boolean, edit?: boolean): Promise<void> {
    const { session, view, layout, isOpen: wasOpen } = this;
    layout.show((this.isOpen = isOpen));
    if (!isOpen) view.live.watch(0);
    await session.notices.attempt(() => session.begin(isOpen && (edit ?? session.isEditing)));
    if (session.isEditing) layout.show((this.isOpen = true));
    if (!this.isOpen) view.showGameCamera();
    if (wasOpen && !this.isOpen) await session.notices.attempt(() => this.playOn());
    session.plots.setActive(this.isOpen);
    view.live.isOpen = this.isOpen;
    view.live.request();
    // In a frame, it must not take the keyboard from the page around.
    if (self === top || document.hasFocus()) this.port.screen.focus();
    this.refresh();
  }

  /** With the editor gone, nothing else could start the clock again. A page that opened paused and never ran stays so. */
  private async playOn(): Promise<void> {
    const { run, screen } = this.port;
    const { running, fault, tick, history } = run.snapshot;
    if (this.session.tuner.isRetuning) this.session.tuner.keepRetune();
    if (fault || history.isHeldAtEnd) return;
    const isPlaying = this.hasRun || !run.visit.paused;
    if (!running && isPlaying) await run.resume();
    if (tick >= history.end) return;
    screen.notify(isPlaying ? 'The game is playing its past. A key takes over.' : 'The game is paused in its past.', 8);
  }

  private readonly changed = (): void => {
    if (!this.isStale) queueMicrotask(() => this.refresh());
    this.isStale = true;
  };

  private follow(signal: AbortSignal): void {
    const { session, view, layout, changed } = this;
    const { run, screen } = this.port;
    session.onChange.add(changed);
    session.onScene.add((isSameScene) => this.layOutScene(isSameScene));
    session.onMode.add(() => this.layOutMode());
    view.settings.onChange.add(changed);
    view.live.onWatch = () => {
      if (view.live.watching) this.showInspector();
      session.search.close();
      changed();
    };
    view.viewport.onMenu = (point, event) => {
      if (!session.isEditing) return;
      this.scene.tools.select.selectAt(point);
      this.commands.showMenu(event, point);
    };
    const reload = async () => {
      this.layOutGame();
      this.reloads++;
      this.pictures = await picturesOf(this.port).finally(() => this.reloads--);
      this.isStale = false;
      this.layOutScene(true);
    };
    run.onReloaded.add(() => void session.notices.attempt(reload), signal);
    screen.onToolFrame.add((frame) => this.onFrame(frame), signal);
    signal.addEventListener('abort', () => {
      screen.tools.onGpuTime = undefined;
      layout.show(false);
    });
  }

  private addExtensions(): void {
    const { session, view, layout, options } = this;
    const { guard } = session.notices;
    const access = createAccess(session, view, () => this.pictures);
    for (const tool of options.tools ?? []) guard(() => view.addTool(tool.name, tool.create(access)));
    for (const definition of options.panels ?? [])
      guard(() => {
        const panel = definition.create(access);
        layout.panes[definition.name].append(element('div', { class: 'ef-project-panel' }, panel.root));
        this.projectPanels.set(definition.name, { root: panel.root, refresh: () => guard(() => panel.refresh?.()) });
      });
  }

  /** The panels that follow from the game's kinds and settings. */
  private layOutGame(): void {
    this.liveInspector = new LiveInspector(this.session, this.view.live, this.plotPanel, this.sheetHost);
    this.tuningPanel = new TuningPanel(this.session, this.sheetHost, (path) =>
      this.session.notices.attempt(() => this.plotPanel.tryRange(path)),
    );
    this.layout.panes.Tuning.replaceChildren(this.tuningPanel.root);
  }

  private layOutScene(isSameScene: boolean): void {
    const { session, layout, view } = this;
    const { scene: work } = session;
    this.scene?.scenePanel.endTrial();
    const { outline, palette, scenePanel } = (this.scene = new SceneEditor(
      session,
      view,
      this.pictures,
      this.commands,
      this.sheetHost,
    ));
    work.onSelect.add(() => session.isEditing && (work.selection.size > 0 || work.prefab) && this.showInspector());
    work.mirror.onBusy.add((isBusy) => (view.root.ariaBusy = String(isBusy)), work.signal);
    view.root.ariaBusy = 'false';
    layout.left.replaceChildren(outline.root, palette.root);
    layout.panes.Scene.replaceChildren(scenePanel.root);
    this.layOutInspector();
    view.show(this.scene, isSameScene);
    this.changed();
  }

  private layOutMode(): void {
    const { isEditing } = this.session;
    this.scene.scenePanel.endTrial();
    this.options.row.dataset.mode = isEditing ? 'edit' : 'play';
    this.layOutInspector();
    this.layout.tabs.show(isEditing ? 'Inspector' : 'Tuning');
    this.view.show(this.scene, true);
  }

  /** A project's panel may be about the selection too, so that one stays. */
  private showInspector(): void {
    const { tabs } = this.layout;
    if (!this.projectPanels.has(tabs.current)) tabs.show('Inspector');
  }

  private layOutInspector(): void {
    this.layout.panes.Inspector.replaceChildren(this.inspector.root);
  }

  private get inspector() {
    return this.session.isEditing ? this.scene.inspector : this.liveInspector;
  }

  private onFrame(frame: FrameReport): void {
    const { snapshot, isNew } = frame;
    const isPlaying = this.isOpen && !this.session.isEditing;
    this.profiler.frame(frame, isPlaying && this.charts.current === 'Profiler');
    this.hasRun ||= snapshot.running && !snapshot.isPreview;
    if (!this.isOpen) return;
    this.status.showPointer(this.view.describePointer());
    const seen = [frame.tuning, snapshot.tick < snapshot.history.end];
    if (seen.some((value, index) => value !== this.seen?.[index])) this.changed();
    this.seen = seen;
    this.options.row.classList.toggle('ef-has-ghosts', snapshot.ghosts !== undefined);
    if (!isPlaying) return;
    this.transport.frame(snapshot);
    if (this.charts.current === 'Plots') this.plotPanel.frame(snapshot);
    const isDue = !snapshot.running || performance.now() - this.watchedAt > WATCH_MS;
    const { current } = this.layout.tabs;
    const panel = current === 'Inspector' ? this.liveInspector : this.projectPanels.get(current);
    if (isNew && isDue && panel) {
      this.watchedAt = performance.now();
      panel.refresh?.();
    }
  }

  /** Once for all that one event changed, and only what is in sight. */
  private refresh(): void {
    if (this.reloads > 0) return;
    const { scene, layout, view, inspector } = this;
    const { isEditing, file, project } = this.session;
    this.isStale = false;
    this.options.row.dataset.tool = view.settings.tool;
    view.settings.fitGrid(mapOf(this.session.scene)?.cellWidth);
    view.live.wantsVariables = layout.tabs.current === 'Inspector';
    view.live.request();
    const own: Record<string, Panel> = { Inspector: inspector, Scene: scene.scenePanel, Tuning: this.tuningPanel };
    const tab = this.projectPanels.get(layout.tabs.current) ?? own[layout.tabs.current];
    for (const panel of [this.topBar, this.viewportBar, this.status, scene.palette, tab]) panel?.refresh?.();
    if (isEditing) scene.outline.refresh();
    this.options.onChange({
      scene: !file.isNew && project.disk.isReal ? file.name : undefined,
      mode: !this.isOpen ? 'closed' : isEditing && !this.session.waitsToPlay ? 'edit' : 'play',
    });
  }
}

async function picturesOf({ run, screen }: GamePort): Promise<Pictures> {
  return new Pictures(run.files.manifest, await screen.decodeImages());
}
