// The editor's own tools. Each is a `Tool` with a button, as a project's is.
import type { Tool, ToolDefinition } from '../extensions.ts';
import { ICONS } from '../ui/buttons.ts';
import { createSceneCellTool } from './cell-tool.ts';
import { createLinkTool } from './link-tool.ts';
import type { OwnAccess } from './own-access.ts';
import { createPathTool } from './path-tool.ts';
import { createPlaceTool } from './place-tool.ts';
import { createScatterTool } from './scatter-tool.ts';
import { SelectTool } from './select-tool.ts';
import { SolidTool } from './solid-tool.ts';
import { createSpawnerTool } from './spawner-tool.ts';
import { TileTool } from './tile-tool.ts';
import type { ToolName } from './tool-settings.ts';

export type ToolButton = Omit<ToolDefinition, 'create'> & { tool: ToolName };

/** The link and the path tool have no button, because the inspector starts them for a field. */
export const OWN_BUTTONS: ToolButton[] = [
  { tool: 'game', name: 'Play tool', icon: ICONS.game, hint: 'The mouse goes to the game', mode: 'play' },
  { tool: 'select', name: 'Select', icon: ICONS.select, hint: 'Select and move (V)' },
  { tool: 'place', name: 'Place', icon: ICONS.place, hint: 'Place what the palette has chosen (A)' },
  { tool: 'brush', name: 'Scatter', icon: ICONS.brush, hint: 'Scatter it with a brush (B)', mode: 'edit' },
  { tool: 'spawner', name: 'Spawner', icon: ICONS.spawner, hint: 'Drag out an area that spawns it (N)', mode: 'edit' },
  {
    tool: 'solid',
    name: 'Solids',
    icon: ICONS.solid,
    hint: 'Draw solid polygons and lines, and shape tiles (C)',
    mode: 'edit',
  },
  { tool: 'tiles', name: 'Tiles', icon: ICONS.tiles, hint: 'Paint tiles (T)', mode: 'edit' },
  { tool: 'cells', name: 'Cells', icon: ICONS.cells, hint: "Paint a grid's cells" },
];

/** Makes the tools for one scene that is being edited. `LiveTool` has those for the running game. */
export function createEditTools(own: OwnAccess) {
  const { editor, work, viewport, pictures, settings } = own;
  const endTool = () => settings.change({ tool: 'select' });
  work.onSelect.add(() => (settings.tool === 'link' || settings.tool === 'path') && endTool(), work.signal);
  return {
    select: new SelectTool(own),
    place: createPlaceTool(own),
    brush: createScatterTool(own),
    spawner: createSpawnerTool(own),
    solid: new SolidTool(work, viewport, settings),
    tiles: new TileTool(work, pictures, viewport, settings),
    cells: createSceneCellTool(work, settings),
    link: createLinkTool(editor, (id) => (settings.onLink?.(id), endTool())),
    path: createPathTool(own, endTool),
  } satisfies Partial<Record<ToolName, Tool>>;
}
