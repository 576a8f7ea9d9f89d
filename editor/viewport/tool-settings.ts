import type { Vocabulary } from '../../engine/formats/scene.ts';
import { Listeners } from '../../engine/page/listeners.ts';
import type { Overlay } from '../../engine/formats/overlays.ts';
import { tidy, type Point } from '../scene/geometry.ts';
import type { Stamp } from '../scene/prefabs.ts';
import type { Symmetry } from '../scene/symmetry.ts';
import type { CellBox } from '../scene/tile-areas.ts';
import type { TileStamp } from '../scene/tile-stamp.ts';

/** A project's own tool is `project` and its name. */
export type ToolName =
  | 'game'
  | 'select'
  | 'place'
  | 'brush'
  | 'spawner'
  | 'tiles'
  | 'cells'
  | 'solid'
  | 'link'
  | 'path'
  | `project ${string}`;

export type TileMode = 'brush' | 'rectangle' | 'fill' | 'pick' | 'select';

const USUAL_GRID = 25;

/** The choices in the viewport's bar. They last for this visit. */
export class ToolSettings {
  tool: ToolName = 'select';
  stamp?: Stamp;
  showsGrid = true;
  /** The grid's size if the person chose one. Otherwise it is that of the scene's tiles. */
  private ownGridSize?: number;
  private tileSize?: number;
  /** To the grid's crossings, or to the centres of its cells. */
  snapping: 'off' | 'lines' | 'cells' = 'off';
  brushRadius = 120;
  /** How many one dab of the brush places. */
  brushCount = 6;
  /** What the tile tool paints, and where. */
  paint?: { terrain?: string; tile?: string; stamp?: TileStamp };
  tileLayer?: string;
  /** The cells across its brush. */
  tileBrush = 1;
  symmetry: Symmetry = 'none';
  tileMode: TileMode = 'brush';
  /** The cells that are selected, and the tiles that were last copied. */
  tileSelection?: CellBox;
  copiedTiles?: TileStamp;
  tileFlips = 0;
  erases = false;
  /** Whether solids are drawn on a tile, and a point of the cell that shows it. */
  shapesTiles = false;
  shapedCell?: Point;
  drawsOneWay = false;
  /** What the cells tool paints, and how widely. */
  cellGrid = '';
  cellValue = 1;
  cellRadius = 20;
  /** The field that the `link` or the `path` tool fills, and what takes the link's id. */
  field = '';
  onLink?: (id: string) => void;
  readonly overlays = new Set<Overlay>();
  readonly onChange = new Listeners();

  /** Whether the tool makes mirrored copies now. */
  get isSymmetric(): boolean {
    return this.symmetry !== 'none' && this.takesSymmetry;
  }

  get takesSymmetry(): boolean {
    const { tool, tileMode } = this;
    return tool === 'tiles'
      ? tileMode !== 'pick' && tileMode !== 'select'
      : ['place', 'brush', 'spawner'].includes(tool);
  }

  get gridSize(): number {
    return this.ownGridSize ?? this.tileSize ?? USUAL_GRID;
  }

  set gridSize(size: number) {
    this.ownGridSize = size === this.tileSize ? undefined : size;
  }

  fitGrid(tileSize?: number): void {
    this.tileSize = tileSize;
  }

  change(changes: Partial<ToolSettings>): void {
    Object.assign(this, changes);
    this.onChange.tell();
  }

  /** Takes up the tile tool with something to paint. */
  choosePaint(choice: Partial<ToolSettings>): void {
    const tileMode = this.tileMode === 'pick' || this.tileMode === 'select' ? 'brush' : this.tileMode;
    this.change({ tool: 'tiles', erases: false, tileMode, ...choice });
  }

  /** What is painted, and on which layer. By default it is the game's first terrain, or its first tile. */
  paintIn({ terrains, tiles, layers }: Vocabulary): {
    terrain?: string;
    tile?: string;
    stamp?: TileStamp;
    layer: string;
  } {
    const { paint = {} } = this;
    if (paint.stamp) return { stamp: paint.stamp, layer: [...paint.stamp.layers.keys()][0] };
    const layerOf = (tile?: string) => this.tileLayer ?? tiles.get(tile!)?.layer ?? layers[0];
    const [terrain] = tiles.has(paint.tile!) ? [] : terrains.has(paint.terrain!) ? [paint.terrain] : terrains.keys();
    if (terrain !== undefined) return { terrain, layer: layerOf(terrains.get(terrain)!.tiles[0]) };
    const [tile] = tiles.has(paint.tile!) ? [paint.tile] : tiles.keys();
    return { tile, layer: layerOf(tile) };
  }

  /** The grid that is painted. By default it is the game's first. */
  gridIn({ grids }: Vocabulary): string {
    return grids.has(this.cellGrid) ? this.cellGrid : [...grids.keys()][0];
  }

  /** With snapping off, to as many digits as the pointer can tell apart. Edges snap to lines in either mode. */
  snap({ x, y }: Point, pixel: number, isEdge = false): Point {
    const size = this.snapping !== 'off' ? this.gridSize : pixel > 0.4 ? 1 : 0.1;
    const offset = this.snapping === 'cells' && !isEdge ? size / 2 : 0;
    const nearest = (value: number) => tidy(Math.round((value - offset) / size) * size + offset);
    return { x: nearest(x), y: nearest(y) };
  }
}
