import type { ConfigValues } from '../engine/config/values.ts';
import type { Player } from '../engine/player/index.ts';
import type { SceneFiles } from './files/scene-files.ts';
import { Inspector } from './panels/inspector.ts';
import { Outline } from './panels/outline.ts';
import { Palette } from './panels/palette.ts';
import { ScenePanel } from './panels/scene-panel.ts';
import type { Point } from './scene/geometry.ts';
import { SceneMirror } from './scene/scene-mirror.ts';
import { EditedScene } from './scene/edited-scene.ts';
import type { SheetHost } from './ui/property-sheet.ts';
import { EditTool } from './viewport/edit-tool.ts';
import type { Pictures } from './viewport/pictures.ts';
import { TileTool } from './viewport/tile-tool.ts';
import type { Stamp, ToolSettings } from './viewport/tool-settings.ts';
import type { Viewport } from './viewport/viewport.ts';

export interface SceneEditorHost extends SheetHost {
  player: Player;
  scenes: SceneFiles;
  pictures: Pictures;
  viewport: Viewport;
  settings: ToolSettings;
  baseConfig(): ConfigValues;
  overrides(): ConfigValues;
  place(stamp: Stamp, point: Point): void;
  attempt(action: () => unknown): void;
  /** Something changed that panels show. */
  changed(): void;
}

/** All that belongs to one open scene: its preview, its selection, and the panels and the tool that edit it. */
export class SceneEditor {
  readonly work: EditedScene;
  readonly tool: EditTool;
  readonly outline: Outline;
  readonly palette: Palette;
  readonly inspector: Inspector;
  readonly scenePanel: ScenePanel;

  constructor(host: SceneEditorHost) {
    const { player, scenes, viewport, settings, attempt } = host;
    const { document } = scenes;
    const mirror = new SceneMirror(document, {
      player,
      files: () => player.parts.files,
      name: () => scenes.name,
      overrides: host.overrides,
      updated: () => {
        this.work.forgetBox();
        host.changed();
      },
      fail: (error) => attempt(() => Promise.reject(error)),
    });
    const work = (this.work = new EditedScene(player, document, mirror, host.pictures));
    this.tool = new EditTool(work, viewport, settings, new TileTool(work, settings, attempt));
    this.outline = new Outline(work);
    this.palette = new Palette(work, settings, player.parts.stage.root, (stamp, event) =>
      host.place(stamp, viewport.toWorld(event)),
    );
    this.inspector = new Inspector(work, host, attempt);
    this.scenePanel = new ScenePanel(work, {
      ...host,
      centre: () => ({ x: viewport.sight.x, y: viewport.sight.y }),
      tryEmitter: (trial) => attempt(() => player.parts.client.call('tryEmitter', trial)),
    });
    document.listeners.add(host.changed);
    work.selectionListeners.add(host.changed);
  }

  /** Moves the selection by a pixel, or by a cell with Shift or while snapping. Holding the key is one step. */
  nudge({ key, shiftKey }: KeyboardEvent, { snapping, gridSize }: ToolSettings): void {
    const step = shiftKey || snapping !== 'off' ? gridSize : 1;
    const way = (back: string, on: string) => (Number(key === on) - Number(key === back)) * step;
    this.work.transform(
      'nudge',
      { by: { x: way('ArrowLeft', 'ArrowRight'), y: way('ArrowUp', 'ArrowDown') } },
      this.work.selection,
    );
  }
}
