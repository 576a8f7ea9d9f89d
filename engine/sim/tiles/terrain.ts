// What crossing each cell of a map costs, for flow fields.
import { hypot } from '../basics/math.ts';
import type { Point } from '../basics/point.ts';

/** The costs at one moment. They never change. */
export interface Ground {
  /** A byte for each cell, with a closed border all around: 0 where it is closed, and else its cost in tenths. */
  readonly costs: Uint8Array;
  /** Two grounds of one map are alike if their keys are. It is no part of the state. */
  readonly key: number;
}

/** The cells in which one ground differs from another, as place and cost by turns. */
export type GroundChanges = Int32Array;

interface CostMap {
  columns: number;
  rows: number;
  cellWidth: number;
  cellHeight: number;
  /** In tenths, the least that any of its tiles could cost. */
  leastCost: number;
  costOf(place: number): number;
  isSolid(x: number, y: number): boolean;
  isClear(from: Point, to: Point): boolean;
}

/** A key has 52 bits, so the sum of two is exact. */
const KEYS = 0x10_0000_0000_0000;

/** How many points in closed cells have their open cell remembered. */
const MOST_OPENED = 4096;

/** A key is the sum of one of these for each cell, so a change of one cell costs two. */
function termOf(place: number, cost: number): number {
  const mix = (bits: number) => Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  const low = mix(mix(Math.imul(place, 0x9e3779b1) ^ cost));
  return (low >>> 0) + (mix(mix(low + place) + cost) >>> 12) * 0x100000000;
}

const keyAfter = (key: number, place: number, before: number, cost: number) =>
  (((key + termOf(place, cost)) % KEYS) + KEYS - termOf(place, before)) % KEYS;

/** A map's costs, worked out when first asked for. Its places count the border, so that a cell's neighbours need no check. */
export class Terrain {
  /** The places from one row to the next, and in all. */
  readonly stride: number;
  readonly places: number;
  private live?: Uint8Array;
  private key = 0;
  private latest?: Ground;
  private readonly opened = new Map<string, number>();

  constructor(readonly map: CostMap) {
    this.stride = map.columns + 2;
    this.places = map.columns * map.rows > 0 ? this.stride * (map.rows + 2) : 0;
  }

  get ground(): Ground {
    if (this.latest?.key !== this.key) this.latest = { costs: this.costs.slice(), key: this.key };
    return this.latest;
  }

  private get costs(): Uint8Array {
    const { columns, rows } = this.map;
    if (!this.live) {
      this.live = new Uint8Array(this.places);
      for (let cell = 0; cell < columns * rows; cell++) this.live[this.placeOfCell(cell)] = this.map.costOf(cell);
    }
    return this.live;
  }

  /** The map calls this for each cell whose tiles have changed. */
  follow(cell: number): void {
    if (!this.live) return;
    const [place, cost] = [this.placeOfCell(cell), this.map.costOf(cell)];
    this.key = keyAfter(this.key, place, this.live[place], cost);
    this.live[place] = cost;
  }

  covers({ x, y }: Point): boolean {
    const { columns, rows, cellWidth, cellHeight } = this.map;
    return x >= 0 && y >= 0 && x < columns * cellWidth && y < rows * cellHeight;
  }

  /** The place of the cell at a point, or of the nearest one if that is off the map. */
  placeAt({ x, y }: Point): number {
    const { columns, rows, cellWidth, cellHeight } = this.map;
    const line = (at: number, lines: number) => Math.min(Math.max(Math.floor(at), 0), lines - 1) + 1;
    return line(y / cellHeight, rows) * this.stride + line(x / cellWidth, columns);
  }

  centreOf(place: number): Point {
    const { map, stride } = this;
    return { x: ((place % stride) - 0.5) * map.cellWidth, y: (Math.floor(place / stride) - 0.5) * map.cellHeight };
  }

  /** How many cells apart two places are, on the axis on which that is more. */
  cellsBetween(a: number, b: number): number {
    const { stride } = this;
    return Math.max(Math.abs((a % stride) - (b % stride)), Math.abs(Math.floor(a / stride) - Math.floor(b / stride)));
  }

  /** The place of the open cell that is nearest to a point, on its side of any wall if it can, or of its own if all are closed. */
  openPlaceAt(point: Point): number {
    const { opened } = this;
    const own = this.placeAt(point);
    if (this.costs[own] > 0) return own;
    const beside = this.placeInSight(point, own);
    if (beside !== undefined) return beside;
    const key = `${this.key} ${point.x} ${point.y}`;
    if (opened.size > MOST_OPENED) opened.clear();
    if (!opened.has(key)) opened.set(key, this.searchRings(point, own));
    return opened.get(key)!;
  }

  /** How an earlier ground differs from the present one. */
  changesTo({ costs, key }: Ground): GroundChanges {
    const present = this.ground;
    const changes = [];
    for (let place = 0; key !== present.key && place < costs.length; place++)
      if (costs[place] !== present.costs[place]) changes.push(place, costs[place]);
    return Int32Array.from(changes);
  }

  groundWith(changes: ArrayLike<number>): Ground {
    const present = this.ground;
    if (changes.length === 0) return present;
    const costs = present.costs.slice();
    let { key } = present;
    for (let at = 0; at < changes.length; at += 2) {
      key = keyAfter(key, changes[at], costs[changes[at]], changes[at + 1]);
      costs[changes[at]] = changes[at + 1];
    }
    return { costs, key };
  }

  /** A thin wall closes its cell, and from either side of it the way out is on that side. */
  private placeInSight(point: Point, own: number): number | undefined {
    const { stride, costs, map } = this;
    const distanceTo = (place: number) => hypot(this.centreOf(place).x - point.x, this.centreOf(place).y - point.y);
    return [-stride, 0, stride]
      .flatMap((down) => [own + down - 1, own + down, own + down + 1])
      .filter((place) => costs[place] > 0)
      .sort((a, b) => distanceTo(a) - distanceTo(b))
      .find((place) => map.isClear(point, this.centreOf(place)));
  }

  /** A point off the map counts as the middle of the cell at `own`. */
  private searchRings(point: Point, own: number): number {
    const { stride, map, costs } = this;
    const [column, row] = [own % stride, Math.floor(own / stride)];
    const within = (cells: number) => (Math.abs(cells) > 0.5 ? 0 : cells);
    const [x, y] = [within(point.x / map.cellWidth - column + 0.5), within(point.y / map.cellHeight - row + 0.5)];
    let [nearest, least] = [own, Infinity];
    for (let ring = 1; (ring - 0.5) * (ring - 0.5) < least && ring <= Math.max(map.columns, map.rows); ring++)
      for (let dy = Math.max(-ring, -row); dy <= Math.min(ring, map.rows - row); dy++)
        for (let dx = -ring; dx <= ring; dx += Math.abs(dy) === ring ? 1 : ring * 2) {
          const [other, square] = [own + dy * stride + dx, (dx - x) * (dx - x) + (dy - y) * (dy - y)];
          if (column + dx > 0 && column + dx < stride && costs[other] > 0 && square < least)
            [nearest, least] = [other, square];
        }
    return nearest;
  }

  private placeOfCell(cell: number): number {
    return cell + this.stride + 1 + Math.floor(cell / this.map.columns) * 2;
  }
}
