import type { TileGrid } from '../../formats/tiles.ts';
import { PLAIN_COST } from '../../layouts/cells.ts';
import { clamp, hypot } from '../basics/math.ts';
import type { Point } from '../basics/point.ts';
import { Arena } from './arena.ts';
import { GroundWord } from './layout.ts';

/** The map, as ways see it. */
export interface WalkMap extends TileGrid {
  /** In tenths, or 0 if the cell is closed. */
  costOf(cell: number): number;
  isSolid(point: Point): boolean;
  isClear(from: Point, to: Point): boolean;
}

/** Some columns and rows of nodes, with the ring around them. */
export interface Window {
  left: number;
  top: number;
  width: number;
  height: number;
}

/**
 * Where a body of one size can stand. A node is a block of as many cells as the body needs, and is open if they all are. So a wide
 * body is a point on a ground of its own. Nodes are numbered row by row, with a closed border that stands for all beyond the map.
 */
export class Ground {
  readonly arena = new Arena();
  /** The nodes across and down, with the border. */
  readonly stride: number;
  readonly height: number;
  /** The least cost of any open node, and the cost that all have, or 0 if they differ. */
  leastCost = PLAIN_COST;
  evenCost = PLAIN_COST;
  /** Where the costs lie in the arena. */
  private readonly address: number;
  private readonly countOfCost = new Int32Array(256);

  constructor(
    readonly map: WalkMap,
    /** The cells that the body needs, across and down. */
    readonly spanX: number,
    readonly spanY: number,
  ) {
    const { arena } = this;
    this.stride = map.columns - spanX + 3;
    this.height = map.rows - spanY + 3;
    this.address = arena.take(this.stride * this.height);
    arena.words.set([this.address, this.stride, this.height]);
    arena.floats.set([map.cellWidth / PLAIN_COST, map.cellHeight / PLAIN_COST], GroundWord.across);
    this.read(0, 0, map.columns - 1, map.rows - 1, () => {});
    this.countCosts();
  }

  /** Takes in cells that may have changed. `onNode` hears of each node that has. */
  follow(cells: Iterable<number>, onNode: (node: number) => void): void {
    const { columns } = this.map;
    for (const cell of cells) {
      const [column, row] = [cell % columns, Math.floor(cell / columns)];
      this.read(column, row, column, row, onNode);
    }
    this.countCosts();
  }

  /** The least that a pixel costs. */
  get leastShare(): number {
    return this.leastCost / PLAIN_COST;
  }

  costAt(node: number): number {
    return this.arena.bytes[this.address + node];
  }

  /** How many times as long a way counts at a place, which is counted in nodes. A closed node is plain ground. */
  costNear(across: number, down: number): number {
    const node =
      clamp(Math.floor(down), 1, this.height - 2) * this.stride + clamp(Math.floor(across), 1, this.stride - 2);
    return this.costAt(node) / PLAIN_COST || 1;
  }

  columnOf(node: number): number {
    return node % this.stride;
  }

  rowOf(node: number): number {
    return (node / this.stride) | 0;
  }

  /** Places in the world, counted in nodes, and back. */
  across(x: number): number {
    return x / this.map.cellWidth + (3 - this.spanX) / 2;
  }

  down(y: number): number {
    return y / this.map.cellHeight + (3 - this.spanY) / 2;
  }

  pointAt(across: number, down: number): Point {
    const { cellWidth, cellHeight } = this.map;
    return { x: (across - (3 - this.spanX) / 2) * cellWidth, y: (down - (3 - this.spanY) / 2) * cellHeight };
  }

  centreOf(node: number): Point {
    return this.pointAt(this.columnOf(node) + 0.5, this.rowOf(node) + 0.5);
  }

  /** The node at a point, which is one of the border if that is off the map. */
  nodeAt({ x, y }: Point): number {
    const column = clamp(Math.floor(this.across(x)), 0, this.stride - 1);
    return clamp(Math.floor(this.down(y)), 0, this.height - 1) * this.stride + column;
  }

  covers({ x, y }: Point): boolean {
    const { columns, rows, cellWidth, cellHeight } = this.map;
    return x >= 0 && y >= 0 && x < columns * cellWidth && y < rows * cellHeight;
  }

  /** The nearest node that is not in the border. */
  innerOf(node: number): number {
    const column = clamp(this.columnOf(node), 1, this.stride - 2);
    return clamp(this.rowOf(node), 1, this.height - 2) * this.stride + column;
  }

  /** The open node that a point counts as, if it has one: its own, or a near one on its side of any wall, such as a thin one in its cell. */
  openNodeAt(point: Point): number | undefined {
    const own = this.innerOf(this.nodeAt(point));
    if (this.costAt(own) > 0) return own;
    if (this.map.isSolid(point)) return undefined;
    const reach = (Math.max(this.spanX, this.spanY) >> 1) + 1;
    const [column, row] = [this.columnOf(own), this.rowOf(own)];
    let [nearest, least]: [number | undefined, number] = [undefined, Infinity];
    for (let down = Math.max(row - reach, 1); down <= Math.min(row + reach, this.height - 2); down++)
      for (let across = Math.max(column - reach, 1); across <= Math.min(column + reach, this.stride - 2); across++) {
        const node = down * this.stride + across;
        if (this.costAt(node) === 0) continue;
        const centre = this.centreOf(node);
        const distance = hypot(centre.x - point.x, centre.y - point.y);
        if (distance < least && this.map.isClear(point, centre)) [nearest, least] = [node, distance];
      }
    return nearest;
  }

  /** What a straight line costs a body of this radius, or Infinity if it does not fit. Places are counted in nodes. */
  costOfLine(across: number, down: number, toAcross: number, toDown: number, radius: number): number {
    const halfWidth = marginOf(radius, this.map.cellWidth, this.spanX);
    const halfHeight = marginOf(radius, this.map.cellHeight, this.spanY);
    return this.arena.kernels.costOfLine(across, down, toAcross, toDown, halfWidth, halfHeight, this.evenCost);
  }

  /** The same between two points of the world. */
  costBetween(from: Point, to: Point, radius: number): number {
    return this.costOfLine(this.across(from.x), this.down(from.y), this.across(to.x), this.down(to.y), radius);
  }

  /** The nodes on the straight line between two, with both of those. */
  nodesAlong(from: number, to: number): number[] {
    const [column, row] = [this.columnOf(from), this.rowOf(from)];
    const [across, down] = [this.columnOf(to) - column, this.rowOf(to) - row];
    const steps = Math.max(Math.abs(across), Math.abs(down));
    const nodes = [from];
    for (let step = 1; step <= steps; step++)
      nodes.push(Math.round(row + (down * step) / steps) * this.stride + Math.round(column + (across * step) / steps));
    return nodes;
  }

  /** Readies the kernels for a window, and fills the field at an address with Infinity. Returns the field's index in the arena's floats. */
  open(window: Window, field: number): number {
    const { arena } = this;
    arena.words.set([window.left, window.top, window.width, window.height], GroundWord.windowColumn);
    arena.kernels.openWindow();
    arena.floats.fill(Infinity, field / 4, field / 4 + window.width * window.height);
    return field / 4;
  }

  /** A node's place in a field over a window. */
  placeIn({ left, top, width }: Window, node: number): number {
    return (this.rowOf(node) - top) * width + this.columnOf(node) - left;
  }

  /** Works out the nodes that cover any of a rectangle's cells. A node costs as its dearest cell, which is found row by row first. */
  private read(left: number, top: number, right: number, bottom: number, onNode: (node: number) => void): void {
    const { map, spanX, spanY, stride, countOfCost, address } = this;
    const { bytes } = this.arena;
    const [first, last] = [Math.max(left - spanX + 1, 0), Math.min(right, stride - 3)];
    const [firstRow, lastRow] = [Math.max(top - spanY + 1, 0), Math.min(bottom, this.height - 3)];
    const width = last - first + 1;
    const [cells, runs] = [new Uint8Array(width + spanX), new Uint8Array(width * spanY)];
    for (let row = firstRow; row < lastRow + spanY; row++) {
      // Less 1, a closed cell is the dearest.
      for (let at = 0; at < width + spanX - 1; at++) cells[at] = map.costOf(row * map.columns + first + at) - 1;
      for (let at = 0; at < width; at++) {
        runs[(row % spanY) * width + at] = mostOf(cells, at, spanX, 1);
        if (row < firstRow + spanY - 1) continue;
        const node = (row - spanY + 2) * stride + first + at + 1;
        const cost = (mostOf(runs, at, spanY, width) + 1) & 0xff;
        if (cost === bytes[address + node]) continue;
        countOfCost[bytes[address + node]]--;
        countOfCost[(bytes[address + node] = cost)]++;
        onNode(node);
      }
    }
  }

  private countCosts(): void {
    const isUsed = (count: number, cost: number) => cost > 0 && count > 0;
    this.leastCost = Math.max(this.countOfCost.findIndex(isUsed), 1);
    this.evenCost = this.countOfCost.findLastIndex(isUsed) > this.leastCost ? 0 : this.leastCost;
  }
}

/** Even a point keeps this share of a cell from a wall, so that it never slips between two corners. A body may touch one, to within rounding. */
const [LEAST_MARGIN, ROUNDING] = [0.02, 1e-6];

/** How far, in nodes, the centre of a body must keep from a closed one on an axis. */
export const marginOf = (radius: number, side: number, span: number) =>
  clamp(radius / side - (span - 1) / 2, LEAST_MARGIN, 0.5) - ROUNDING;

function mostOf(values: Uint8Array, first: number, count: number, step: number): number {
  let most = values[first];
  for (let at = 1; at < count; at++) most = Math.max(most, values[first + at * step]);
  return most;
}
