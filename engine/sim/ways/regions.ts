import { clamp, hypot } from '../basics/math.ts';
import type { Point } from '../basics/point.ts';
import type { Sector, Sectors } from './sectors.ts';

/** Stands for all open nodes, where a call takes a region. */
export const ANY_REGION = -1;

/**
 * Which open nodes are joined. Each sector numbers its own pieces of open ground, and the gates join those into regions. A region's
 * number means nothing once the ground has changed.
 */
export class Regions {
  /** For each node, the number of its piece within its sector, from 1, or 0 if it is closed. */
  private readonly pieces: Uint16Array;
  private readonly counts: Int32Array;
  /** For each sector, the pieces in all those before it. */
  private readonly firsts: Int32Array;
  /** For each piece, its region. For each region, the columns and rows of sectors that it lies in: left, top, right and bottom. */
  private regions = new Int32Array(0);
  private bounds = new Int16Array(0);
  private revision = 0;

  constructor(private readonly sectors: Sectors) {
    const { ground, all } = sectors;
    this.pieces = new Uint16Array(ground.stride * ground.height);
    [this.counts, this.firsts] = [new Int32Array(all.length), new Int32Array(all.length)];
  }

  /** The region of a node, or 0 if it is closed. */
  of(node: number): number {
    if (this.revision !== this.sectors.revision) this.join();
    const piece = this.pieces[node];
    return piece && this.regions[this.firsts[this.sectors.of(node).index] + piece];
  }

  /** The regions that have a part in a sector. One may come twice. */
  within({ index }: Sector): Int32Array {
    if (this.revision !== this.sectors.revision) this.join();
    return this.regions.subarray(this.firsts[index] + 1, this.firsts[index] + 1 + this.counts[index]);
  }

  /** No node of a region is further from a point than this many pixels. */
  furthest(region: number, { x, y }: Point): number {
    const { ground, side } = this.sectors;
    const [left, top, right, bottom] = this.bounds.subarray(region * 4, region * 4 + 4);
    const [first, last] = [
      ground.pointAt(left * side, top * side),
      ground.pointAt((right + 1) * side, (bottom + 1) * side),
    ];
    return hypot(Math.max(x - first.x, last.x - x), Math.max(y - first.y, last.y - y));
  }

  /** The node of a region that is nearest to a point in a straight line, or of two the first. It searches rings of sectors. */
  nearest(region: number, point: Point): number | undefined {
    if (this.revision !== this.sectors.revision) this.join();
    const { sectors, pieces, regions, firsts } = this;
    const { ground, side, columns, rows } = sectors;
    const { cellWidth, cellHeight } = ground.map;
    const [across, down] = [ground.across(point.x) - 0.5, ground.down(point.y) - 0.5];
    const [left, top, right, bottom] =
      region === ANY_REGION ? [0, 0, columns - 1, rows - 1] : this.bounds.subarray(region * 4, region * 4 + 4);
    const squareTo = (column: number, row: number) => {
      const [dx, dy] = [(column - across) * cellWidth, (row - down) * cellHeight];
      return dx * dx + dy * dy;
    };
    let [nearest, least]: [number | undefined, number] = [undefined, Infinity];

    /** Returns whether the sector is near enough to count. */
    const search = (sector: Sector): boolean => {
      const [column, row] = [sector.left + 1, sector.top + 1];
      if (squareTo(clamp(across, column, column + side - 1), clamp(down, row, row + side - 1)) > least) return false;
      if (region !== ANY_REGION && !this.within(sector).includes(region)) return true;
      sectors.eachRow(sector, (first, end) => {
        for (let node = first, ownRow = ground.rowOf(first); node < end; node++) {
          if (!pieces[node] || (region !== ANY_REGION && regions[firsts[sector.index] + pieces[node]] !== region))
            continue;
          const square = squareTo(column + node - first, ownRow);
          if (square < least || (square === least && node < nearest!)) [nearest, least] = [node, square];
        }
      });
      return true;
    };
    const [column, row] = [clamp(Math.floor(across / side), left, right), clamp(Math.floor(down / side), top, bottom)];
    for (let ring = 0, goesOn = true; goesOn; ring++) {
      goesOn = false;
      for (let y = Math.max(row - ring, top); y <= Math.min(row + ring, bottom); y++)
        for (let x = column - ring; x <= column + ring; x += Math.abs(y - row) === ring ? 1 : ring * 2)
          if (x >= left && x <= right && search(sectors.all[y * columns + x])) goesOn = true;
    }
    return nearest;
  }

  /** Numbers the pieces of the sectors that have changed, and joins all by union and find. */
  private join(): void {
    const { sectors, pieces, counts, firsts } = this;
    let total = 0;
    for (const sector of sectors.all) {
      if (sector.revision > this.revision) counts[sector.index] = this.numberPieces(sector);
      firsts[sector.index] = total;
      total += counts[sector.index];
    }
    this.revision = sectors.revision;
    if (this.regions.length <= total)
      [this.regions, this.bounds] = [new Int32Array(total * 2), new Int16Array(total * 8)];
    const { regions, bounds } = this;
    for (let piece = 0; piece <= total; piece++) regions[piece] = piece;
    function rootOf(piece: number): number {
      while (regions[piece] !== piece) piece = regions[piece] = regions[regions[piece]];
      return piece;
    }
    function link(a: number, b: number): void {
      const [first, second] = [rootOf(a), rootOf(b)];
      regions[Math.max(first, second)] = Math.min(first, second);
    }
    for (const { index, right, below } of sectors.all) {
      for (const { first, second } of right) link(firsts[index] + pieces[first], firsts[index + 1] + pieces[second]);
      for (const { first, second } of below)
        link(firsts[index] + pieces[first], firsts[index + sectors.columns] + pieces[second]);
    }
    // A region has the number of its first piece, so it is met first in its top row.
    for (let index = 0, piece = 1; index < counts.length; index++)
      for (
        const column = index % sectors.columns, row = (index / sectors.columns) | 0;
        piece <= firsts[index] + counts[index];
        piece++
      ) {
        const at = (regions[piece] = regions[regions[piece]]) * 4;
        const isFirst = at === piece * 4;
        if (isFirst || column < bounds[at]) bounds[at] = column;
        if (isFirst) bounds[at + 1] = row;
        if (isFirst || column > bounds[at + 2]) bounds[at + 2] = column;
        bounds[at + 3] = row;
      }
  }

  /** Floods each piece in turn, across the sides of nodes and never across a corner. Returns how many there are. */
  private numberPieces(sector: Sector): number {
    const { sectors, pieces } = this;
    const { ground, side } = sectors;
    const { stride } = ground;
    const waiting: number[] = [];
    let count = 0;
    function visit(node: number): void {
      if (pieces[node] > 0 || ground.costAt(node) === 0) return;
      pieces[node] = count;
      waiting.push(node);
    }
    sectors.eachRow(sector, (first, end) => pieces.fill(0, first, end));
    sectors.eachRow(sector, (first, end) => {
      for (let start = first; start < end; start++) {
        if (pieces[start] > 0 || ground.costAt(start) === 0) continue;
        count++;
        visit(start);
        for (let node; (node = waiting.pop()) !== undefined;) {
          const [column, row] = [ground.columnOf(node) - sector.left, ground.rowOf(node) - sector.top];
          if (column > 1) visit(node - 1);
          if (column < side) visit(node + 1);
          if (row > 1) visit(node - stride);
          if (row < side) visit(node + stride);
        }
      }
    });
    return count;
  }
}
