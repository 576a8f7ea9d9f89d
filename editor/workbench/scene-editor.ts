import { Inspector } from '../panels/inspector.ts';
import { Outline } from '../panels/outline.ts';
import { Palette } from '../panels/palette.ts';
import { ScenePanel } from '../panels/scene-panel.ts';
import { NextFigures } from '../scene/next-figures.ts';
import type { Session } from '../session/session.ts';
import type { SheetHost } from '../ui/property-sheet.ts';
import { createEditBackdrop } from '../viewport/edit-backdrop.ts';
import { createEditTools } from '../viewport/own-tools.ts';
import type { Pictures } from '../viewport/pictures.ts';
import { place } from '../viewport/place-tool.ts';
import type { SceneView } from '../viewport/scene-view.ts';
import type { Backdrop } from '../viewport/with-tool.ts';
import { createAccess } from './editor-access.ts';
import type { SelectionCommands } from './selection-commands.ts';

/** The panels and the tools of one open scene. */
export class SceneEditor {
  readonly tools: ReturnType<typeof createEditTools>;
  readonly backdrop: Backdrop;
  readonly outline: Outline;
  readonly palette: Palette;
  readonly inspector: Inspector;
  readonly scenePanel: ScenePanel;

  constructor(session: Session, view: SceneView, pictures: Pictures, commands: SelectionCommands, host: SheetHost) {
    const { scene: work, run, values } = session;
    const { attempt } = session.notices;
    const { viewport, settings } = view;
    const next = new NextFigures(work, () => settings.change({}));
    const own = { editor: createAccess(session, view, () => pictures), work, pictures, viewport, settings, next };
    this.tools = createEditTools(own);
    this.backdrop = createEditBackdrop(own, this.tools.select);
    this.outline = new Outline(
      work,
      (event) => commands.showMenu(event),
      (tileLayer) => settings.change({ tool: 'tiles', tileLayer }),
    );
    this.outline.root.dataset.mode = 'edit';
    this.palette = new Palette(work, next, pictures, settings, view.root, (stamp, event) =>
      session.isEditing ? place(own, stamp, viewport.toWorld(event)) : view.live.place(stamp, viewport.toWorld(event)),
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
