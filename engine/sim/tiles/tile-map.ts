import { InputError, lookUp } from '../../config/input-error.ts';
import type { Digests } from '../../formats/digests.ts';
import { scramble } from '../../formats/hash.ts';
import type { Scene } from '../../formats/scene.ts';
import type { TileGrid, TileLayer, TileMapData } from '../../formats/tiles.ts';
import type { Cell } from '../../formats/tiling.ts';
import { FLIPS, PLAIN_COST, TILE_MASK, turnedFlips } from '../../layouts/cells.ts';
import type { Heap } from '../memory/heap.ts';
import { ChangeList } from '../basics/change-list.ts';
import { clamp } from '../basics/math.ts';
import type { Point } from '../basics/point.ts';
import { shaping, Solids, type WallHit } from '../solids/solids.ts';
import { tileLayerNames } from './layer-names.ts';
import { TileDigests } from './tile-digests.ts';

/** The cells that differ from the scene's, by layer, as column, row and cell; and the names that their numbers stand for. */
export interface TilesCheckpoint {
  palette: string[];
  layers: Record<string, Uint16Array>;
  /** What `setCost` gave each cell, in tenths. */
  costs?: Uint8Array;
}

const NO_MAP: TileMapData = { cellWidth: 1, cellHeight: 1, columns: 0, rows: 0, palette: [], layers: [] };
/** With more changes than this since the last snapshot, the map is sent whole. */
const MAX_UNSENT = 30_000;
/** In a list of changes, this layer stands for the costs. */
const COSTS = -1;

/** How a tile is mirrored. The diagonal flip is done first. */
export interface TileFlips {
  flipX: boolean;
  flipY: boolean;
  flipDiagonal: boolean;
}

/** A scene's tiles. Its top left corner is the world's. A scene without tiles has a map of no cells. */
export class TileMap {
  readonly columns: number;
  readonly rows: number;
  /** A cell's size, in world pixels. On a staggered or a hexagonal map, they are the ways from one column and one row to the next. */
  readonly cellWidth: number;
  readonly cellHeight: number;
  /** @internal Its layers' cells are the scene's own until one is set. */
  readonly data: TileMapData;
  /** @internal Layer, place and cell for each change that the page has yet to get, and the same for helper threads. */
  readonly unsent = new ChangeList<number>(MAX_UNSENT * 3);
  /** @internal */
  readonly unshared = new ChangeList<number>(MAX_UNSENT * 3);
  /** @internal Rises with every change of a cell. */
  revision = 0;
  /** @internal These hear of each cell of the solids' grid whose tiles or solids have changed. */
  readonly listeners: ((place: number) => void)[] = [];
  /** @internal These hear of each cell whose cost the rules have changed. */
  readonly costListeners: ((place: number) => void)[] = [];
  /** @internal */
  readonly solids: Solids;
  /** For each layer, the one name that it has in a checkpoint. */
  private readonly keys: string[];
  /** The layers that lie on the map's grid, from the one that is drawn last. */
  private readonly topFirst: TileLayer[];
  private readonly layers: Map<string, number>;
  private readonly ids: Map<string, number>;
  /** @internal Whether `start` has filled it. */
  isGenerated = false;
  /** For each layer, the places that were ever set, or nothing once those are too many to list. */
  private touched: (Set<number> | undefined)[];
  /** The costs that the rules have set, their digest, and their copy in the last checkpoint. */
  private costs?: { tenths: Uint8Array; digest: number; saved?: Uint8Array };
  private readonly digests: TileDigests;
  private scene: TileMapData;
  /** What `costAt` has found for each cell, or 0. A crowd asks far more often than tiles change. */
  private knownTenths?: Uint8Array;

  /** @internal */
  constructor(
    private readonly gameLayers: readonly string[],
    whole: Scene,
    world: { width: number; height: number },
  ) {
    const scene = (this.scene = whole.tiles ?? NO_MAP);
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
    this.solids = new Solids(this.data, whole, world);
  }

  /** The name of the tile in a cell of a layer, if it has one. A layer in a Tiled group is also `group/layer`. */
  at(layer: string, column: number, row: number): string | undefined;
  /** The same with its flips, as `set` takes them. */
  at(layer: string, column: number, row: number, options: { flips: true }): (TileFlips & { tile: string }) | undefined;
  at(layer: string, column: number, row: number, options?: { flips: true }): unknown {
    const tiles = this.data.layers[this.indexOf(layer)];
    const cell = tiles.cells[placeIn(tiles, column, row)];
    if (!cell) return undefined;
    const tile = this.data.palette[(cell & TILE_MASK) - 1].name;
    if (!options?.flips) return tile;
    return { tile, flipX: (cell & FLIPS.x) > 0, flipY: (cell & FLIPS.y) > 0, flipDiagonal: (cell & FLIPS.d) > 0 };
  }

  /** Puts a tile in a cell, or with none empties it. After its flips, it takes `turns` quarter turns clockwise. Outside the map it does nothing. */
  set(
    layer: string,
    column: number,
    row: number,
    tile?: string,
    { flipX = false, flipY = false, flipDiagonal = false, turns = 0 } = {},
  ): void {
    const index = this.indexOf(layer);
    let flips = (flipX ? FLIPS.x : 0) | (flipY ? FLIPS.y : 0) | (flipDiagonal ? FLIPS.d : 0);
    if (!Number.isInteger(turns)) throw new RangeError(`"turns" takes a whole number of quarter turns, not ${turns}.`);
    for (let left = turns & 3; left > 0; left--) flips = turnedFlips(flips);
    this.write(
      index,
      placeIn(this.data.layers[index], column, row),
      tile === undefined ? 0 : this.numberOf(tile) | flips,
    );
  }

  /** The cell at a point of the world, unless that is outside the map. */
  cellAt(point: Point): Cell | undefined {
    const cell = this.columns > 0 ? shaping.cellAtPoint(this.data, point) : undefined;
    return cell && placeIn(this, cell.column, cell.row) >= 0 ? cell : undefined;
  }

  /** The middle of a cell, in the world. */
  centreOf({ column, row }: Cell): Point {
    if (this.columns === 0) throw new InputError('this scene has no tiles, so it has no cells.');
    return shaping.centreOfCell(this.data, column, row);
  }

  /** The cells of the map that share a side with one: up to four, or six on a hexagonal map. With `corners`, also those that only touch it. */
  neighboursOf({ column, row }: Cell, { corners = false } = {}): Cell[] {
    const all = this.columns > 0 ? shaping.cellsBeside(this.data, column, row, corners) : [];
    return all.filter((cell) => placeIn(this, cell.column, cell.row) >= 0);
  }

  /** Gives a cell a cost for ways, which is held from 0.1 to 25, in place of its tile's. With 0, the tile's counts again. */
  setCost(column: number, row: number, cost: number): void {
    this.writeCost(placeIn(this, column, row), cost > 0 ? clamp(Math.round(cost * PLAIN_COST), 1, 250) : 0);
  }

  /** For a feature's kernels: the address of a byte for each cell, which is 0 unless it has a solid part. It may change between ticks. */
  get closedCells(): TileGrid & { address: number } {
    const { columns, rows, cellWidth, cellHeight } = this.solids.grid;
    return { columns, rows, cellWidth, cellHeight, address: this.solids.closed.byteOffset };
  }

  /** Whether a point of the world is in a tile's solid part, or in one of the scene's polygons. What is one-way does not count. */
  isSolid(x: number, y: number): boolean {
    return this.solids.isSolid(x, y);
  }

  /** The cost of the ground at a point, which ways go by. Divide a speed by it to slow a walker in mud. */
  costAt(x: number, y: number): number {
    const cell = this.solids.fine && shaping.cellAtPoint(this.data, { x, y });
    const place = cell ? placeIn(this, cell.column, cell.row) : placeIn(this, x / this.cellWidth, y / this.cellHeight);
    const known = (this.knownTenths ??= new Uint8Array(this.columns * this.rows));
    return place < 0 ? 1 : (known[place] ||= this.tenthsAt(place)) / PLAIN_COST;
  }

  /** The first solid on the straight way between two points: a tile's, or one of the scene's own. What is one-way stops it only from above. */
  ray(from: Point, to: Point): WallHit | undefined {
    return this.solids.ray(from, to);
  }

  /** For a feature: where the kernels' library finds the solids. It may change between ticks. */
  get address(): number {
    return this.solids.lattices;
  }

  /** For a feature's `create`: the listener hears of each cell whose tiles or solids change, also by a restore, which comes before the feature's own. */
  onChange(listener: (column: number, row: number) => void): void {
    this.listeners.push((own) => {
      const place = this.solids.fine?.mapPlaceAt(own) ?? own;
      if (place >= 0) listener(place % this.columns, Math.floor(place / this.columns));
    });
  }

  /** @internal What a cell of the solids' grid costs a team, in tenths, or 0 if it is closed. */
  walkCost(place: number, team: number): number {
    return this.solids.isClosed(place, team) ? 0 : this.tenthsAt(this.solids.fine?.mapPlaceAt(place) ?? place);
  }

  /** @internal */
  reserve(heap: Heap): () => void {
    return this.solids.reserve(heap);
  }

  /** @internal */
  digest(digests: Digests): void {
    this.keys.forEach((key, index) => digests.addDigest(`world.tiles.${key}`, this.digests.ofLayer[index]));
    if (this.costs?.digest) digests.addDigest('world.tiles costs', this.costs.digest);
  }

  /** @internal */
  checkpoint(): TilesCheckpoint {
    const changes = this.data.layers.flatMap(({ cells, columns }, index) => {
      const places = this.changedPlaces(index);
      const listed = new Uint16Array(places.length * 3);
      places.forEach((place, at) => {
        listed[at * 3] = place % columns;
        listed[at * 3 + 1] = place / columns;
        listed[at * 3 + 2] = cells[place];
      });
      return places.length > 0 ? [[this.keys[index], listed]] : [];
    });
    const { costs } = this;
    return {
      palette: changes.length > 0 ? this.data.palette.map(({ name }) => name) : [],
      layers: Object.fromEntries(changes),
      costs: costs && (costs.saved ??= costs.tenths.slice()),
    };
  }

  /** @internal */
  restore({ palette, layers, costs }: TilesCheckpoint): void {
    if (!costs || costs !== this.costs?.saved)
      (costs ?? this.costs?.tenths)?.forEach((_, place) => this.writeCost(place, costs?.[place] ?? 0));
    this.data.layers.forEach((layer, index) => {
      for (const place of this.changedPlaces(index)) this.write(index, place, this.scene.layers[index].cells[place]);
      this.touched[index] = new Set();
      const changes = Object.hasOwn(layers, this.keys[index]) ? layers[this.keys[index]] : [];
      for (let at = 0; at < changes.length; at += 3) {
        const id = this.ids.get(palette[(changes[at + 2] & TILE_MASK) - 1]);
        this.write(index, placeIn(layer, changes[at], changes[at + 1]), id ? id | (changes[at + 2] & ~TILE_MASK) : 0);
      }
    });
  }

  /** @internal Takes what another thread's map has listed. */
  apply(changes: readonly number[]): void {
    for (let at = 0; at < changes.length; at += 3)
      if (changes[at] === COSTS) this.writeCost(changes[at + 1], changes[at + 2]);
      else this.write(changes[at], changes[at + 1], changes[at + 2]);
  }

  /** @internal Makes its cells as they are the scene's own, and returns those. */
  settle(): TileMapData {
    this.touched = this.touched.map(() => new Set());
    const layers = this.scene.layers.map((layer, index) => ({ ...layer, cells: this.data.layers[index].cells }));
    return (this.scene = { ...this.data, layers });
  }

  /** @internal */
  numberOf(tile: string): number {
    return lookUp('tile', tile, this.ids);
  }

  /** @internal */
  indexOf(layer: string): number {
    if (!this.layers.has(layer) && this.gameLayers.includes(layer))
      throw new InputError(`this scene has no tiles on "${layer}". Paint some, or make it a tile's "layer".`);
    return lookUp('tile layer', layer, this.layers);
  }

  /** @internal */
  write(index: number, place: number, cell: number): void {
    const layer = this.data.layers[index];
    if (place < 0 || layer.cells[place] === cell) return;
    if (layer.cells === this.scene.layers[index].cells) layer.cells = layer.cells.slice();
    const before = layer.cells[place];
    this.digests.change(index, place, before, cell);
    layer.cells[place] = cell;
    this.revision++;
    if (this.touched[index]?.add(place).size === MAX_UNSENT) this.touched[index] = undefined;
    if (layer.isAligned) {
      if (this.knownTenths) this.knownTenths[place] = 0;
      this.solids.change(place, before, cell, this.follow);
      this.tell(this.listeners, place);
    }
    if (this.unsent.items) this.unsent.add(index, place, cell);
    if (this.unshared.items) this.unshared.add(index, place, cell);
  }

  private readonly follow = (place: number): void => {
    for (const listen of this.listeners) listen(place);
  };

  /** Tells some listeners of a cell of the map, or on a staggered map, of each fine cell under it. */
  private tell(listeners: TileMap['listeners'], place: number): void {
    const places = this.solids.fine?.placesUnder(place);
    for (const listen of listeners)
      if (places) for (const own of places) listen(own);
      else listen(place);
  }

  private changedPlaces(index: number): number[] {
    const [{ cells }, given, touched] = [this.data.layers[index], this.scene.layers[index].cells, this.touched[index]];
    if (touched) return [...touched].filter((place) => cells[place] !== given[place]).sort((a, b) => a - b);
    const places = [];
    for (let place = 0; place < cells.length; place++) if (cells[place] !== given[place]) places.push(place);
    return places;
  }

  private writeCost(place: number, tenths: number): void {
    if (place < 0 || tenths === (this.costs?.tenths[place] ?? 0)) return;
    const costs = (this.costs ??= { tenths: new Uint8Array(this.columns * this.rows), digest: 0 });
    costs.digest = (costs.digest + Math.imul(scramble(place) | 1, tenths - costs.tenths[place])) | 0;
    [costs.tenths[place], costs.saved] = [tenths, undefined];
    if (this.knownTenths) this.knownTenths[place] = 0;
    this.revision++;
    this.tell(this.costListeners, place);
    this.unshared.add(COSTS, place, tenths);
  }

  private tenthsAt(place: number): number {
    if (this.costs?.tenths[place]) return this.costs.tenths[place];
    for (const { cells } of this.topFirst) {
      const tile = cells[place] & TILE_MASK;
      const cost = tile > 0 ? this.data.palette[tile - 1].cost : undefined;
      if (cost !== undefined) return Math.round(cost * PLAIN_COST);
    }
    return PLAIN_COST;
  }
}

/** The number of a cell, row by row, or −1 outside the grid. */
export function placeIn({ columns, rows }: Pick<TileLayer, 'columns' | 'rows'>, column: number, row: number): number {
  return column >= 0 && row >= 0 && column < columns && row < rows
    ? Math.floor(row) * columns + Math.floor(column)
    : -1;
}
