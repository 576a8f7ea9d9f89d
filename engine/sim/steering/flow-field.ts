import { f32, i32, i8 } from '../entities/fields.ts';
import type { Heap } from '../memory/heap.ts';
import { placeIn, type TileMap } from '../tiles/tile-map.ts';

/** How many cells one tick works out. */
const CELLS_IN_TICK = 2048;
/** Within this many cells' walk of the goal, the way is straight. */
const NEAR = 1.8;
/** The distances of a cell that was not visited yet, and of one in the queue. */
const [UNSEEN, QUEUED] = [1e30, 1e29];

export type FlowCheckpoint = ReturnType<FlowField['checkpoint']>;

/**
 * The way to one point from every free cell of the map. It solves the eikonal equation in breadth-first order: a wave spreads from the point, a fixed number of cells a tick, and
 * starts again from where the point is by then. Cells that it has yet to reach keep their way from the wave before, which
 * leads into the part that is new.
 */
export class FlowField {
  private head = 0;
  private tail = 0;
  /** The world tick in which the wave last moved. */
  private movedAt = -1;
  /** For each cell, a direction of length 127, or none where the way is straight. */
  ways!: Int8Array;
  private distances!: Float32Array;
  private queue!: Int32Array;

  constructor(private readonly map: TileMap) {}

  reserve(heap: Heap): () => void {
    const cells = this.map.columns * this.map.rows;
    const [ways, distances] = [heap.reserve(i8, cells * 2, 0), heap.reserve(f32, cells, UNSEEN)];
    const queue = heap.reserve(i32, cells);
    return () => ([this.ways, this.distances, this.queue] = [heap.view(ways), heap.view(distances), heap.view(queue)]);
  }

  /** Does this tick's share, unless that is done. */
  advance(x: number, y: number, tick: number): void {
    if (tick === this.movedAt) return;
    this.movedAt = tick;
    const { map } = this;
    if (this.head === this.tail) {
      const hold = (line: number, lines: number) => Math.min(Math.max(line, 0), lines - 1);
      const goal = placeIn(map, hold(x / map.cellWidth, map.columns), hold(y / map.cellHeight, map.rows));
      if (goal < 0) return;
      this.distances.fill(UNSEEN);
      [this.head, this.tail, this.queue[0], this.distances[goal]] = [0, 1, goal, QUEUED];
    }
    for (let left = CELLS_IN_TICK; left > 0 && this.head < this.tail; left--) this.settle(this.queue[this.head++]);
  }

  checkpoint() {
    const { head, tail, movedAt } = this;
    return {
      head,
      movedAt,
      ways: this.ways.slice(),
      distances: this.distances.slice(),
      waiting: this.queue.slice(head, tail),
    };
  }

  /** A field that was saved for another map is left out, and the next wave makes a new one. */
  restore(saved?: FlowCheckpoint): void {
    if (saved?.ways.length !== this.ways.length) return;
    ({ head: this.head, movedAt: this.movedAt } = saved);
    this.tail = saved.head + saved.waiting.length;
    this.ways.set(saved.ways);
    this.distances.set(saved.distances);
    this.queue.set(saved.waiting, saved.head);
  }

  /** Takes a cell's distance from its nearer neighbour on each axis, as a round wave front would, so ways run at any angle. */
  private settle(place: number): void {
    const { columns, rows } = this.map;
    const column = place % columns;
    const left = column > 0 ? this.visit(place - 1) : UNSEEN;
    const right = column < columns - 1 ? this.visit(place + 1) : UNSEEN;
    const up = place >= columns ? this.visit(place - columns) : UNSEEN;
    const down = place < columns * (rows - 1) ? this.visit(place + columns) : UNSEEN;
    const across = Math.min(left, right);
    const along = Math.min(up, down);
    const gap = Math.abs(across - along);
    const distance =
      this.head === 1 ? 0 : gap < 1 ? (across + along + Math.sqrt(2 - gap * gap)) / 2 : Math.min(across, along) + 1;
    const scale = distance < NEAR ? 0 : 127;
    this.distances[place] = distance;
    this.ways[place * 2] = Math.max(distance - across, 0) * (left < right ? -scale : scale);
    this.ways[place * 2 + 1] = Math.max(distance - along, 0) * (up < down ? -scale : scale);
  }

  /** Queues a free neighbour that is new, and returns its distance. */
  private visit(place: number): number {
    if (this.distances[place] > QUEUED * 2 && this.map.solids[place] === 0) {
      this.distances[place] = QUEUED;
      this.queue[this.tail++] = place;
    }
    return this.distances[place];
  }
}
