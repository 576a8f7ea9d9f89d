// All that stands still and is solid in a world: its tiles' solid parts, and the scene's own polygons and lines.
import type { Scene } from '../../formats/scene.ts';
import { DOOR_TEAMS } from '../../layouts/door-layout.ts';
import type { TileGrid, TileMapData } from '../../formats/tiles.ts';
import { f32, f64, u32, u8 } from '../basics/number-types.ts';
import type { Heap } from '../memory/heap.ts';
import { hypot } from '../basics/math.ts';
import type { Point } from '../basics/point.ts';
import type { FineGrid } from './fine-grid.ts';
import { MapWord } from './map-layout.ts';
import { HitValue, LATTICES, LatticeValue, TRACE_OFFSET } from './layout.ts';
import type { SceneSolids } from './scene-solids.ts';
import type { TileSolids } from './tile-solids.ts';

/** Where a ray first meets a solid. */
export interface WallHit extends Point {
  /** The tile's cell, or −1 for a solid of the scene's own. */
  column: number;
  row: number;
  distance: number;
  /** The way that the solid faces there. Both are 0 if the ray began inside it. */
  normalX: number;
  normalY: number;
}

/** With no tiles, ways go by cells of at least this many pixels, and at most this many along the world's longer side. */
const [LEAST_CELL, MOST_LINES] = [16, 256];

export let shaping: typeof import('./shaping.ts');

export const hasMap = ({ tiles, solids }: Scene) => tiles !== undefined || solids.length > 0;

/** Loads what a map needs, unless the scenes are known and none has one. */
export async function loadSolids(scenes?: readonly Scene[]): Promise<void> {
  if (scenes?.some(hasMap) ?? true) shaping = await import('./shaping.ts');
}

export class Solids {
  /** The cells that ways go by: the map's, or with no map, some that cover the world if it has solids. */
  readonly grid: TileGrid;
  /** On a staggered map, `grid` is this one, whose cells are upright and smaller than the map's. */
  readonly fine?: FineGrid;
  /** For each cell of `grid`, how many solids close it. */
  closed!: Uint8Array;
  /** The addresses of the descriptor that steering takes as `map`, and of the lattices. */
  address = 0;
  lattices = 0;
  /** The tiles' solids and the scene's own. A scene with no map has neither. */
  private readonly tiles?: TileSolids;
  private readonly own?: SceneSolids;
  private heap!: Heap;
  private hit!: Float64Array;

  constructor(
    private readonly map: TileMapData,
    scene: Scene,
    { width, height }: { width: number; height: number },
  ) {
    const { solids, tileSolids } = scene;
    if (map.tiling && shaping.isStaggered(map)) this.fine = new shaping.FineGrid(map);
    if (hasMap(scene))
      [this.tiles, this.own] = [new shaping.TileSolids(map, tileSolids, this.fine), new shaping.SceneSolids(solids)];
    const size = Math.max(LEAST_CELL, Math.ceil(Math.max(width, height) / MOST_LINES));
    const cover = {
      cellWidth: size,
      cellHeight: size,
      columns: Math.ceil(width / size),
      rows: Math.ceil(height / size),
    };
    this.grid = map.columns === 0 && solids.length > 0 ? cover : (this.fine ?? map);
  }

  isSolid(x: number, y: number, team = -1): boolean {
    return Boolean(this.heap.kernels.isSolid(this.heap.local, this.lattices, x, y, team));
  }

  ray(from: Point, to: Point, team = -1): WallHit | undefined {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const share = this.heap.kernels.castAtSolids(this.heap.local, this.lattices, from.x, from.y, dx, dy, team);
    if (!(share <= 1)) return undefined;
    const [normalX, normalY] = this.hit;
    const isInside = normalX === 0 && normalY === 0;
    const [column, row] = isInside ? this.cellAt(from) : this.hit.subarray(HitValue.column);
    return {
      column,
      row,
      x: from.x + dx * share,
      y: from.y + dy * share,
      distance: hypot(dx, dy) * share,
      normalX,
      normalY,
    };
  }

  get hasDoors(): boolean {
    return Boolean(this.tiles?.doorSorts.size);
  }

  /** Whether anything closes a cell to a team. */
  isClosed(place: number, team: number): boolean {
    const count = this.closed[place];
    const doors = count > 0 && team >= 0 ? this.tiles!.doors.get(place) : undefined;
    return count > (doors?.filter((teams) => (teams >> team) & 1).length ?? 0);
  }

  /** 1 more than the first team to which the same doors are open, or 0 if none is. */
  doorTeam(team: number): number {
    if (!this.hasDoors || team < 0 || team >= DOOR_TEAMS) return 0;
    let [alike, any] = [-1, 0];
    for (const teams of this.tiles!.doorSorts) {
      alike &= (teams >> team) & 1 ? teams : ~teams;
      any |= teams;
    }
    return (any >> team) & 1 ? 32 - Math.clz32(alike & -alike) : 0;
  }

  /** How many of the solids that close a cell let sight pass. */
  clearAt(place: number): number {
    return this.tiles?.clear[place] ?? 0;
  }

  private cellAt(point: Point): number[] {
    const { column, row } = shaping.cellAtPoint(this.map, point);
    return column >= 0 && row >= 0 && column < this.map.columns && row < this.map.rows ? [column, row] : [-1, -1];
  }

  change(place: number, from: number, to: number, onCell: (place: number) => void): void {
    this.tiles!.change(this.closed, place, from, to, onCell);
  }

  reserve(heap: Heap): () => void {
    const { columns, rows, cellWidth, cellHeight } = this.grid;
    const [descriptor, closed] = [heap.reserve(u32, MapWord.length), heap.reserve(u8, columns * rows, 0)];
    const lattices = heap.reserve(f64, LATTICES * LatticeValue.length, 0);
    const openers = [this.tiles, this.own].flatMap((part) => part?.reserve(heap) ?? []);
    this.heap = heap;
    return () => {
      const isFirstLayout = this.address === 0;
      heap.ownView(descriptor).set([closed.address, lattices.address, columns, rows]);
      heap.ownView({ ...descriptor, type: f32 }).set([cellWidth, cellHeight], MapWord.cellWidth);
      const described = heap.ownView(lattices);
      openers.forEach((open, index) => open(described.subarray(index * LatticeValue.length)));
      [this.address, this.lattices, this.closed] = [descriptor.address, lattices.address, heap.ownView(closed)];
      this.hit = heap.view({ type: f64, address: heap.local + TRACE_OFFSET, length: HitValue.length });
      if (!isFirstLayout) return;
      this.own?.markClosed(this.closed, this.grid);
      this.tiles?.fill(this.closed);
    };
  }
}
