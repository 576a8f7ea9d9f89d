import { clamp } from '../basics/math.ts';
import type { Point } from '../basics/point.ts';
import { placeIn, type TileMap } from '../tiles/tile-map.ts';
import { FIT_SLACK, MOST_SPAN } from './layout.ts';
import { Network, sectorBitsOf } from './network.ts';

/** A network is let go when it was not used in so many ticks. */
const UNUSED_TICKS = 3600;

/** A map's networks: one for each size of body, and for each set of doors that is open to a team. */
export class Networks {
  readonly sectorBits: number;
  private readonly all = new Map<number, { network: Network; usedAt: number }>();
  /** The networks in which `canReach` tries closing cells, and the cells that count as closed in each. */
  private readonly trials = new Map<number, { network: Network; usedAt: number; closed: Set<number> }>();
  /** It rises with every change of a cell. */
  revision = 0;
  private ticks = 0;

  constructor(private readonly tiles: TileMap) {
    this.sectorBits = sectorBitsOf(tiles.solids.grid);
    const follow = (cell: number) => {
      this.revision++;
      if (this.all.size + this.trials.size === 0) return;
      for (const { network } of this.all.values()) network.pending.add(cell);
      for (const { network } of this.trials.values()) network.pending.add(cell);
    };
    for (const listeners of [tiles.listeners, tiles.costListeners]) listeners.push(follow);
  }

  /** The word by which steering's kernel names a sort of walker. It is worked out in 32-bit floats, as there. */
  walkerOf(radius: number, team = -1): number {
    const { cellWidth, cellHeight, columns, rows } = this.tiles.solids.grid;
    const { fround } = Math;
    const spanOf = (side: number, lines: number) =>
      clamp(
        Math.ceil(fround(fround(fround(radius * 2) * fround(1 / side)) - fround(FIT_SLACK))),
        1,
        Math.min(lines, MOST_SPAN),
      );
    return spanOf(cellWidth, columns) | (spanOf(cellHeight, rows) << 8) | (this.tiles.solids.doorTeam(team) << 16);
  }

  ofWalker(walker: number): Network {
    const key = (walker & 0xffff) | (this.tiles.solids.doorTeam((walker >> 16) - 1) << 16);
    let found = this.all.get(key);
    if (!found) this.all.set(key, (found = { network: this.create(key), usedAt: 0 }));
    found.usedAt = this.ticks;
    return found.network.update();
  }

  /** A network on which the cells at some points are closed too. */
  closing(walker: number, points: readonly Point[]): Network {
    const cells = new Set(points.map((point) => this.cellAt(point)).filter((cell) => cell >= 0));
    if (cells.size === 0) return this.ofWalker(walker);
    let trial = this.trials.get(walker);
    if (!trial) {
      const closed = new Set<number>();
      this.trials.set(walker, (trial = { network: this.create(walker, closed), usedAt: 0, closed }));
    }
    const { network, closed } = trial;
    trial.usedAt = this.ticks;
    for (const cell of [...closed, ...cells]) network.pending.add(cell);
    closed.clear();
    for (const cell of cells) closed.add(cell);
    return network.update();
  }

  isClosedAt(point: Point): boolean {
    return this.tiles.solids.closed[this.cellAt(point)] > 0;
  }

  /** The middle of the share of its cell that a point lies in, or the point itself if any of that cell is solid. */
  snapped(point: Point, share: number): Point {
    const { grid } = this.tiles.solids;
    const middleOf = (place: number, side: number) => (Math.floor(place / side) + 0.5) * side;
    return this.isClosedAt(point)
      ? point
      : { x: middleOf(point.x, grid.cellWidth * share), y: middleOf(point.y, grid.cellHeight * share) };
  }

  beginTick(): void {
    this.ticks++;
    for (const each of [this.all, this.trials])
      for (const [key, { usedAt }] of each) if (this.ticks - usedAt > UNUSED_TICKS) each.delete(key);
  }

  private cellAt({ x, y }: Point): number {
    const { grid } = this.tiles.solids;
    return placeIn(grid, x / grid.cellWidth, y / grid.cellHeight);
  }

  private create(walker: number, closed?: Set<number>): Network {
    const { tiles } = this;
    const { columns, rows, cellWidth, cellHeight } = tiles.solids.grid;
    const team = (walker >> 16) - 1;
    const map = {
      ...{ columns, rows, cellWidth, cellHeight },
      costOf: (cell: number) => (closed?.has(cell) ? 0 : tiles.walkCost(cell, team)),
      isSolid: (point: Point) =>
        tiles.solids.isSolid(point.x, point.y, team) || Boolean(closed?.has(this.cellAt(point))),
      isClear: (from: Point, to: Point) => !tiles.solids.ray(from, to, team),
    };
    return new Network(map, walker & 0xff, (walker >> 8) & 0xff);
  }
}
