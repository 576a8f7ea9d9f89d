import type { Vocabulary } from '../../engine/formats/scene.ts';
import { Listeners } from '../../engine/page/listeners.ts';
import type { Overlay } from '../../engine/protocol/view.ts';
import { tidy, type Point } from '../scene/geometry.ts';
import type { Stamp } from '../scene/prefabs.ts';
import type { Symmetry } from '../scene/tile-areas.ts';

export type ToolName = 'game' | 'select' | 'place' | 'brush' | 'spawner' | 'tiles' | 'solid' | 'link' | 'path';

/** The choices in the viewport's bar. They last for this visit. */
export class ToolSettings {
  tool: ToolName = 'select';
  stamp?: Stamp;
  showsGrid = true;
  gridSize = 25;
  /** To the grid's crossings, or to the centres of its cells. */
  snapping: 'off' | 'lines' | 'cells' = 'off';
  brushRadius = 120;
  /** How many one dab of the brush places. */
  brushCount = 6;
  /** What the tile tool paints, and where. */
  paint?: { terrain?: string; tile?: string };
  tileLayer?: string;
  /** The cells across its brush. */
  tileBrush = 1;
  symmetry: Symmetry = 'none';
  tileMode: 'brush' | 'rectangle' | 'fill' = 'brush';
  tileFlips = 0;
  erases = false;
  /** Whether solids are drawn on a tile, and a point of the cell that shows it. */
  shapesTiles = false;
  shapedCell?: Point;
  drawsOneWay = false;
  /** The field that the `link` or the `path` tool fills, and what takes the link's id. */
  field = '';
  onLink?: (id: string) => void;
  readonly overlays = new Set<Overlay>();
  readonly onChange = new Listeners();

  change(changes: Partial<ToolSettings>): void {
    Object.assign(this, changes);
    this.onChange.tell();
  }

  /** What is painted, and on which layer. By default it is the game's first terrain, or its first tile. */
  paintIn({ terrains, tiles, layers }: Vocabulary): { terrain?: string; tile?: string; layer: string } {
    const { paint = {} } = this;
    const layerOf = (tile?: string) => this.tileLayer ?? tiles.get(tile!)?.layer ?? layers[0];
    const [terrain] = tiles.has(paint.tile!) ? [] : terrains.has(paint.terrain!) ? [paint.terrain] : terrains.keys();
    if (terrain !== undefined) return { terrain, layer: layerOf(terrains.get(terrain)!.tiles[0]) };
    const [tile] = tiles.has(paint.tile!) ? [paint.tile] : tiles.keys();
    return { tile, layer: layerOf(tile) };
  }

  /** With snapping off, to as many digits as the pointer can tell apart. Edges snap to lines in either mode. */
  snap({ x, y }: Point, pixel: number, isEdge = false): Point {
    const size = this.snapping !== 'off' ? this.gridSize : pixel > 0.4 ? 1 : 0.1;
    const offset = this.snapping === 'cells' && !isEdge ? size / 2 : 0;
    const nearest = (value: number) => tidy(Math.round((value - offset) / size) * size + offset);
    return { x: nearest(x), y: nearest(y) };
  }
}
