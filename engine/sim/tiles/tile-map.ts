import { InputError, lookUp } from '../../config/input-error.ts';
import type { Digests } from '../../formats/digests.ts';
import { PLAIN_COST, type CellBox, type TileLayer, type TileMapData } from '../../formats/tiles.ts';
import { FLIPS, TILE_MASK } from '../../layouts/cells.ts';
import { f32, u32, u8 } from '../entities/fields.ts';
import type { Heap } from '../memory/heap.ts';
import { hypot } from '../rules/math.ts';
import type { Point } from '../rules/point.ts';
import { tileLayerNames } from './layer-names.ts';
import { MapWord } from './layout.ts';
import { Terrain } from './terrain.ts';
import { TileDigests } from './tile-digests.ts';

/** Where a ray first meets a solid tile. */
export interface WallHit extends Point {
  column: number;
  row: number;
  distance: number;
}

/** The cells that differ from the scene's, by layer, as column, row and cell; and the names that their numbers stand for. */
export interface TilesCheckpoint {
  palette: string[];
  layers: Record<string, Uint16Array>;
}

const NO_MAP: TileMapData = { cellWidth: 1, cellHeight: 1, columns: 0, rows: 0, palette: [], layers: [] };
const WHOLE: CellBox = [0, 0, 1, 1];
/** A cell's solid box is numbered in a byte. */
const MAX_BOXES = 256;
/** With more changes than this since the last snapshot, the map is sent whole. */
const MAX_UNSENT = 30_000;

/** A scene's tiles. Its top left corner is the world's. A scene without tiles has a map of no cells. */
export class TileMap {
  readonly columns: number;
  readonly rows: number;
  /** A cell's size, in world pixels. */
  readonly cellWidth: number;
  readonly cellHeight: number;
  /** @internal Its layers' cells are the scene's own until one is set. */
  readonly data: TileMapData;
  /** @internal Layer, place and cell for each change since the last snapshot, or nothing if the whole map is to be sent. */
  unsent?: number[];
  /** @internal Rises with every change of a cell. */
  revision = 0;
  /** @internal The address of the descriptor that kernels take as `map`. */
  address = 0;
  /** @internal */
  solids!: Uint8Array;
  /** @internal */
  readonly terrain: Terrain;
  private boxes!: Float32Array;
  /** For each layer, the one name that it has in a checkpoint. */
  private readonly keys: string[];
  /** The layers that lie on the map's grid, from the one that is drawn last. */
  private readonly topFirst: TileLayer[];
  private readonly layers: Map<string, number>;
  private readonly ids: Map<string, number>;
  /** For each layer, the places that were ever set. */
  private readonly touched: Set<number>[];
  private readonly digests: TileDigests;
  private readonly boxOfCell = new Map<number, number>();
  private readonly boxNumbers = new Map<string, number>();

  /** @internal */
  constructor(
    gameLayers: readonly string[],
    private readonly scene = NO_MAP,
  ) {
    ({ columns: this.columns, rows: this.rows, cellWidth: this.cellWidth, cellHeight: this.cellHeight } = scene);
    this.data = { ...scene, layers: scene.layers.map((layer) => ({ ...layer })) };
    ({ keys: this.keys, indexes: this.layers } = tileLayerNames(scene));
    this.ids = new Map(scene.palette.map(({ name }, index) => [name, index + 1]));
    this.touched = scene.layers.map(() => new Set());
    this.digests = new TileDigests(scene);
    const heightOf = ({ layer }: TileLayer) => gameLayers.indexOf(layer);
    this.topFirst = this.data.layers
      .filter(({ isAligned }) => isAligned)
      .sort((a, b) => heightOf(a) - heightOf(b))
      .reverse();
    const { columns, rows, cellWidth, cellHeight } = scene;
    const leastCost = scene.palette.reduce((least, { cost = 1 }) => Math.min(least, cost), 1) * PLAIN_COST;
    const costOf = (place: number) => (this.solids[place] > 0 ? 0 : this.tenthsAt(place));
    this.terrain = new Terrain({
      isSolid: (x, y) => this.isSolid(x, y),
      columns,
      rows,
      cellWidth,
      cellHeight,
      leastCost,
      costOf,
    });
  }

  /** The name of the tile in a cell of a layer, if it has one. A layer in a Tiled group is also `group/layer`. */
  at(layer: string, column: number, row: number): string | undefined {
    const tiles = this.data.layers[lookUp('tile layer', layer, this.layers)];
    return this.data.palette[(tiles.cells[placeIn(tiles, column, row)] & TILE_MASK) - 1]?.name;
  }

  /** Puts a tile in a cell, or with none empties it. Outside the map it does nothing. */
  set(
    layer: string,
    column: number,
    row: number,
    tile?: string,
    { flipX = false, flipY = false, flipDiagonal = false } = {},
  ): void {
    const index = lookUp('tile layer', layer, this.layers);
    const flips = (flipX ? FLIPS.x : 0) | (flipY ? FLIPS.y : 0) | (flipDiagonal ? FLIPS.d : 0);
    this.write(
      index,
      placeIn(this.data.layers[index], column, row),
      tile === undefined ? 0 : lookUp('tile', tile, this.ids) | flips,
    );
  }

  /** Whether a point of the world is in a solid tile. */
  isSolid(x: number, y: number): boolean {
    const [across, down] = [x / this.cellWidth, y / this.cellHeight];
    const box = 4 * (this.solids[placeIn(this, across, down)] ?? 0);
    const { boxes } = this;
    return (
      box > 0 &&
      across % 1 >= boxes[box] &&
      down % 1 >= boxes[box + 1] &&
      across % 1 < boxes[box + 2] &&
      down % 1 < boxes[box + 3]
    );
  }

  /** The cost of the ground at a point, which flow fields go by. Divide a speed by it to slow a walker in mud. */
  costAt(x: number, y: number): number {
    return this.tenthsAt(placeIn(this, x / this.cellWidth, y / this.cellHeight)) / PLAIN_COST;
  }

  /** The first solid tile on the straight way between two points. */
  ray(from: Point, to: Point): WallHit | undefined {
    const start = [from.x / this.cellWidth, from.y / this.cellHeight];
    const way = [to.x / this.cellWidth - start[0], to.y / this.cellHeight - start[1]];
    const enter = firstWithin(start, way, [0, 0, this.columns, this.rows]);
    const cell = [this.columns, this.rows].map((lines, axis) =>
      Math.min(Math.max(Math.floor(start[axis] + way[axis] * enter), 0), lines - 1),
    );
    for (let share = enter; share <= 1 && placeIn(this, cell[0], cell[1]) >= 0;) {
      const box = 4 * this.solids[placeIn(this, cell[0], cell[1])];
      const hit =
        box === 0
          ? Infinity
          : firstWithin(
              start,
              way,
              [0, 1, 2, 3].map((edge) => cell[edge & 1] + this.boxes[box + edge]),
            );
      const [dx, dy] = [to.x - from.x, to.y - from.y];
      if (hit <= 1)
        return {
          column: cell[0],
          row: cell[1],
          x: from.x + dx * hit,
          y: from.y + dy * hit,
          distance: hypot(dx, dy) * hit,
        };
      const leaves = way.map((step, axis) =>
        step === 0 ? Infinity : (cell[axis] + Number(step > 0) - start[axis]) / step,
      );
      const axis = Number(leaves[1] < leaves[0]);
      share = leaves[axis];
      cell[axis] += Math.sign(way[axis]);
    }
    return undefined;
  }

  /** @internal */
  reserve(heap: Heap): () => void {
    const { columns, rows, cellWidth, cellHeight } = this;
    const [descriptor, boxes] = [heap.reserve(u32, MapWord.length), heap.reserve(f32, MAX_BOXES * 4)];
    const solids = heap.reserve(u8, columns * rows);
    return () => {
      const isFirstLayout = this.address === 0;
      heap.ownView(descriptor).set([solids.address, boxes.address, columns, rows]);
      heap.ownView({ ...descriptor, type: f32 }).set([cellWidth, cellHeight], MapWord.cellWidth);
      [this.address, this.solids, this.boxes] = [descriptor.address, heap.ownView(solids), heap.ownView(boxes)];
      for (let place = 0; isFirstLayout && place < solids.length; place++) this.findSolid(place);
    };
  }

  /** @internal */
  digest(digests: Digests): void {
    this.keys.forEach((key, index) => digests.addDigest(`world.tiles.${key}`, this.digests.ofLayer[index]));
  }

  /** @internal */
  checkpoint(): TilesCheckpoint {
    const changes = this.data.layers.flatMap(({ cells, columns }, index) => {
      const places = [...this.touched[index]]
        .filter((place) => cells[place] !== this.scene.layers[index].cells[place])
        .sort((a, b) => a - b);
      return places.length > 0
        ? [
            [
              this.keys[index],
              Uint16Array.from(places.flatMap((place) => [place % columns, place / columns, cells[place]])),
            ],
          ]
        : [];
    });
    return {
      palette: changes.length > 0 ? this.data.palette.map(({ name }) => name) : [],
      layers: Object.fromEntries(changes),
    };
  }

  /** @internal */
  restore({ palette, layers }: TilesCheckpoint): void {
    this.data.layers.forEach((layer, index) => {
      for (const place of this.touched[index]) this.write(index, place, this.scene.layers[index].cells[place]);
      this.touched[index].clear();
      const changes = Object.hasOwn(layers, this.keys[index]) ? layers[this.keys[index]] : [];
      for (let at = 0; at < changes.length; at += 3) {
        const id = this.ids.get(palette[(changes[at + 2] & TILE_MASK) - 1]);
        this.write(index, placeIn(layer, changes[at], changes[at + 1]), id ? id | (changes[at + 2] & ~TILE_MASK) : 0);
      }
    });
  }

  private write(index: number, place: number, cell: number): void {
    const layer = this.data.layers[index];
    if (place < 0 || layer.cells[place] === cell) return;
    if (layer.cells === this.scene.layers[index].cells) layer.cells = layer.cells.slice();
    this.digests.change(index, place, layer.cells[place], cell);
    layer.cells[place] = cell;
    this.revision++;
    this.touched[index].add(place);
    if (layer.isAligned) {
      this.findSolid(place);
      this.terrain.follow(place);
    }
    if (this.unsent && this.unsent.push(index, place, cell) > MAX_UNSENT * 3) this.unsent = undefined;
  }

  private tenthsAt(place: number): number {
    for (const { cells } of this.topFirst) {
      const tile = cells[place] & TILE_MASK;
      const cost = tile > 0 ? this.data.palette[tile - 1].cost : undefined;
      if (cost !== undefined) return Math.round(cost * PLAIN_COST);
    }
    return PLAIN_COST;
  }

  /** Where several layers have a solid tile, the cell is solid all over. */
  private findSolid(place: number): void {
    let solid = 0;
    for (const { cells, isAligned } of this.data.layers) {
      const box =
        isAligned && cells[place] !== 0 ? (this.boxOfCell.get(cells[place]) ?? this.findBox(cells[place])) : 0;
      if (box !== 0) solid = solid === 0 || solid === box ? box : this.numberOf(WHOLE);
    }
    this.solids[place] = solid;
  }

  private findBox(cell: number): number {
    const { solid } = this.data.palette[(cell & TILE_MASK) - 1];
    let [left, top, right, bottom] = typeof solid === 'object' ? solid : WHOLE;
    if (cell & FLIPS.d) [left, top, right, bottom] = [top, left, bottom, right];
    if (cell & FLIPS.x) [left, right] = [1 - right, 1 - left];
    if (cell & FLIPS.y) [top, bottom] = [1 - bottom, 1 - top];
    const number = solid ? this.numberOf([left, top, right, bottom]) : 0;
    this.boxOfCell.set(cell, number);
    return number;
  }

  private numberOf(box: CellBox): number {
    const number = this.boxNumbers.get(String(box)) ?? this.boxNumbers.size + 1;
    if (number === MAX_BOXES)
      throw new InputError(`a map's solid tiles have at most ${MAX_BOXES - 1} different boxes.`);
    this.boxNumbers.set(String(box), number);
    this.boxes.set(box, number * 4);
    return number;
  }
}

/** The number of a cell, row by row, or −1 outside the grid. */
export function placeIn({ columns, rows }: Pick<TileLayer, 'columns' | 'rows'>, column: number, row: number): number {
  return column >= 0 && row >= 0 && column < columns && row < rows
    ? Math.floor(row) * columns + Math.floor(column)
    : -1;
}

/** The share of a way after which it is first inside a box, or Infinity. */
function firstWithin(start: number[], way: number[], box: number[]): number {
  let [enter, leave] = [0, Infinity];
  for (const axis of [0, 1]) {
    const [low, high] = [box[axis] - start[axis], box[axis + 2] - start[axis]];
    if (way[axis] === 0 && !(low <= 0 && high > 0)) return Infinity;
    if (way[axis] === 0) continue;
    enter = Math.max(enter, (way[axis] > 0 ? low : high) / way[axis]);
    leave = Math.min(leave, (way[axis] > 0 ? high : low) / way[axis]);
  }
  return enter < leave ? enter : Infinity;
}
