import { Inspector } from '../panels/inspector.ts';
import { Outline } from '../panels/outline.ts';
import { Palette } from '../panels/palette.ts';
import { ScenePanel } from '../panels/scene-panel.ts';
import type { Session } from '../session/session.ts';
import type { SheetHost } from '../ui/property-sheet.ts';
import { EditTool } from '../viewport/edit-tool.ts';
import type { Pictures } from '../viewport/pictures.ts';
import type { SceneView } from '../viewport/scene-view.ts';
import { TileTool } from '../viewport/tile-tool.ts';
import type { SelectionCommands } from './selection-commands.ts';

/** The panels and the tool of one open scene. */
export class SceneEditor {
  readonly tool: EditTool;
  readonly outline: Outline;
  readonly palette: Palette;
  readonly inspector: Inspector;
  readonly scenePanel: ScenePanel;

  constructor(session: Session, view: SceneView, pictures: Pictures, commands: SelectionCommands, host: SheetHost) {
    const { scene: work, run, values } = session;
    const { attempt } = session.notices;
    const { viewport, settings } = view;
    this.tool = new EditTool(work, pictures, viewport, settings, new TileTool(work, pictures, settings), attempt);
    this.outline = new Outline(work, (event) => commands.showMenu(event));
    this.outline.root.dataset.mode = 'edit';
    this.palette = new Palette(work, pictures, settings, view.root, (stamp, event) =>
      (session.isEditing ? this.tool : view.live).place(stamp, viewport.toWorld(event)),
    );
    this.inspector = new Inspector(work, host, settings, attempt);
    this.scenePanel = new ScenePanel(work, {
      ...host,
      baseConfig: () => values.layers().base,
      centre: () => ({ x: viewport.sight.x, y: viewport.sight.y }),
      tryEmitter: (trial) => attempt(() => run.tryEmitter(trial)),
    });
  }
}
