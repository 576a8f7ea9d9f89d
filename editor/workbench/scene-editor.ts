import { Inspector } from '../panels/inspector.ts';
import { Outline } from '../panels/outline.ts';
import { Palette } from '../panels/palette.ts';
import { ScenePanel } from '../panels/scene-panel.ts';
import { NextFigures } from '../scene/next-figures.ts';
import type { Session } from '../session/session.ts';
import type { SheetHost } from '../ui/property-sheet.ts';
import { EditTool } from '../viewport/edit-tool.ts';
import { createLinkTool } from '../viewport/link-tool.ts';
import { createPathTool } from '../viewport/path-tool.ts';
import type { Pictures } from '../viewport/pictures.ts';
import type { SceneView } from '../viewport/scene-view.ts';
import { createAccess } from './editor-access.ts';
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
    const next = new NextFigures(work, () => settings.change({}));
    const access = createAccess(session, view, () => pictures);
    const endTool = () => settings.change({ tool: 'select' });
    const fieldTools = {
      link: createLinkTool(access, (id) => (settings.onLink?.(id), endTool())),
      path: createPathTool(access, work, view, endTool),
    };
    work.onSelect.add(() => settings.tool in fieldTools && endTool(), work.signal);
    this.tool = new EditTool(work, pictures, viewport, settings, next, attempt, fieldTools);
    this.outline = new Outline(
      work,
      (event) => commands.showMenu(event),
      (tileLayer) => settings.change({ tool: 'tiles', tileLayer }),
    );
    this.outline.root.dataset.mode = 'edit';
    this.palette = new Palette(work, next, pictures, settings, view.root, (stamp, event) =>
      (session.isEditing ? this.tool : view.live).place(stamp, viewport.toWorld(event)),
    );
    this.inspector = new Inspector(work, host, settings, attempt);
    this.scenePanel = new ScenePanel(work, {
      ...host,
      baseConfig: () => values.base(),
      centre: () => ({ x: viewport.sight.x, y: viewport.sight.y }),
      tryEmitter: (trial) => attempt(() => run.call('tryEmitter', trial)),
    });
  }
}
