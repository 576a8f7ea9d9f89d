import { cellAtPoint } from '../../engine/formats/tiling.ts';
import type { ScreenPort } from '../../engine/player/game-port.ts';
import { mapOf } from '../scene/tile-shapes.ts';
import type { Tool } from '../extensions.ts';
import type { Session } from '../session/session.ts';
import { CellReadout } from './cell-readout.ts';
import { LiveTool } from './live-tool.ts';
import type { Pictures } from './pictures.ts';
import { ToolSettings, type ToolName } from './tool-settings.ts';
import { Viewport } from './viewport.ts';
import { withTool, type Backdrop } from './with-tool.ts';

/** The editor's own part in a mode: what it always draws, and its tools. */
interface Mode {
  backdrop: Backdrop;
  tools: Partial<Record<ToolName, Tool>>;
}

/** The viewport in both modes: which tool has the mouse, and which camera shows. */
export class SceneView {
  readonly settings = new ToolSettings();
  readonly viewport: Viewport;
  readonly live: LiveTool;
  /** Where the scene was last looked at from, while the game plays. */
  private editCamera: Viewport['camera'];
  private readonly cells: CellReadout;
  private mode?: Mode;
  private readonly projectTools = new Map<ToolName, Tool>();
  private wasEditing = false;
  private seenRun = 0;

  constructor(
    private readonly session: Session,
    private readonly screen: ScreenPort,
    pictures: () => Pictures,
    signal: AbortSignal,
  ) {
    this.viewport = new Viewport(screen, signal);
    this.cells = new CellReadout(session.run);
    this.live = new LiveTool(session, screen, this.viewport, this.settings, pictures, signal);
    this.settings.onChange.add(() => (this.chooseTool(), this.live.request()));
    // A handle names an entity only within its run.
    session.run.onSnapshot.add(({ history: { run, first } }) => {
      if (run !== this.seenRun && first === 0 && this.live.watching !== 0) this.live.watch(0);
      this.seenRun = run;
    }, signal);
  }

  get root(): HTMLElement {
    return this.screen.root;
  }

  /** Follows a change of the mode or of the scene. Another scene is framed anew. */
  show(editing: Mode, isSameScene: boolean): void {
    const { viewport, session, live } = this;
    const { isEditing } = session;
    viewport.cancelDrag();
    if (this.wasEditing) this.editCamera = viewport.camera;
    if (!isSameScene) this.editCamera = this.settings.tileSelection = undefined;
    this.screen.setEditing(isEditing);
    this.mode = isEditing ? editing : { backdrop: live, tools: live.tools };
    this.chooseTool();
    if (isEditing || this.wasEditing || !isSameScene) viewport.camera = isEditing ? this.editCamera : undefined;
    if (isEditing && !viewport.camera) this.frameFirstView();
    if (isEditing !== this.wasEditing) live.watch(0);
    if (isEditing !== this.wasEditing || !isSameScene) this.settings.change({ tool: isEditing ? 'select' : 'game' });
    this.wasEditing = isEditing;
  }

  addTool(name: string, tool: Tool): void {
    this.projectTools.set(`project ${name}`, tool);
  }

  /** Frames the selection, or the whole world. */
  frame(): void {
    const { scene } = this.session;
    this.viewport.frame(scene.selectionBox() ?? scene.world);
  }

  /** The grids' values under the pointer, where that is in the world, and the zoom. */
  describePointer(): string {
    const { pointer, pixel } = this.viewport;
    const zoom = `zoom ${Number((100 / pixel).toPrecision(3))}%`;
    if (!pointer) return zoom;
    const map = this.session.isEditing ? mapOf(this.session.scene) : undefined;
    const cell = map ? ` · cell ${Object.values(cellAtPoint(map, pointer)).join(', ')}` : '';
    return `${this.cells.describe(pointer)}x ${Math.round(pointer.x)}, y ${Math.round(pointer.y)}${cell} · ${zoom}`;
  }

  showGameCamera(): void {
    this.viewport.camera = undefined;
    this.live.isFollowing = false;
  }

  /** A generated world's size comes from the worker, so it is framed again then, unless the person has moved the camera. */
  private frameFirstView(): void {
    const { viewport, session } = this;
    const { scene } = session;
    viewport.frame(scene.firstView());
    const framed = JSON.stringify(viewport.camera);
    void scene.settled().then(() => {
      if (scene.mirror.generated && session.scene === scene && JSON.stringify(viewport.camera) === framed)
        viewport.frame(scene.firstView());
    });
  }

  private chooseTool(): void {
    const [{ mode }, { tool }] = [this, this.settings];
    const project = this.projectTools.get(tool);
    // The editor can't tell what a project's tool draws by, so that is drawn anew with each snapshot.
    this.viewport.tool =
      mode && withTool(mode.backdrop, project ?? mode.tools[tool], this.session.notices.guard, project !== undefined);
  }
}
