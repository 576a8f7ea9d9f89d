import { PLAIN_COST } from '../../formats/tiles.ts';
import type { Ground, Terrain } from '../tiles/terrain.ts';
import { WAYS_TO_SIDE } from './layout.ts';

/** The queue's buckets for the time that the cheapest ground takes to cross. Within one, cells come in any order. */
const BUCKETS_TO_CELL = 4;
/** A ring of this many holds a step across the dearest ground, also where cells are four times as long as wide. */
const BUCKETS = 4096;

/**
 * The way to the nearest of some goals from every open cell of a map, by the fast marching method: a Dijkstra pass spreads from the
 * goals, and each cell takes its distance from its nearer neighbour on each axis, as a round front would, so ways run at any
 * angle. Its queue is a ring of buckets, as in Dial's algorithm. It can stop after any cell, and go on later.
 */
export class DijkstraPass {
  /** How many cells have their way. */
  settled = 0;
  /** For each place: the pixels to walk, each times its ground's cost. They are endless until it is settled. */
  readonly distances: Float32Array;
  /** The same walk in plain pixels, which is what a group's ground is measured in. */
  private readonly lengths: Float32Array;
  private costs: Uint8Array = new Uint8Array(0);
  /** The first node of each bucket. A node is a place and the next node, and node 0 is none. */
  private readonly buckets = new Int32Array(BUCKETS);
  private nodes = new Int32Array(1024);
  private nodesUsed = 0;
  private freeNode = 0;
  private bucket = 0;
  private waiting = 0;
  private bucketsToPixel = 0;

  constructor(private readonly terrain: Terrain) {
    this.distances = new Float32Array(terrain.places);
    this.lengths = new Float32Array(terrain.places);
  }

  get isFinished(): boolean {
    return this.waiting === 0;
  }

  begin(ground: Ground, goals: readonly number[]): void {
    const { cellWidth, cellHeight, leastCost } = this.terrain.map;
    this.costs = ground.costs;
    this.distances.fill(Infinity);
    this.buckets.fill(0);
    this.settled = this.freeNode = this.bucket = this.waiting = 0;
    this.nodesUsed = 2;
    this.bucketsToPixel = (BUCKETS_TO_CELL * PLAIN_COST) / (Math.min(cellWidth, cellHeight) * leastCost);
    for (const goal of goals) this.enqueue(-goal, 0);
  }

  /** Settles cells until it has done `most` in all, or has reached the place `until`, and writes their ways. */
  advance(ways: Uint16Array, most: number, until = 0): void {
    const { distances, lengths, costs, buckets } = this;
    const { stride, map } = this.terrain;
    const cellsToPixel = 1 / Math.min(map.cellWidth, map.cellHeight);
    const [width, height] = [map.cellWidth / PLAIN_COST, map.cellHeight / PLAIN_COST];
    while (this.waiting > 0 && this.settled < most && distances[until] === Infinity) {
      while (buckets[this.bucket % BUCKETS] === 0) this.bucket++;
      const node = buckets[this.bucket % BUCKETS];
      const { nodes } = this;
      const place = Math.abs(nodes[node]);
      const isGoal = nodes[node] < 0;
      buckets[this.bucket % BUCKETS] = nodes[node + 1];
      nodes[node + 1] = this.freeNode;
      this.freeNode = node;
      this.waiting--;
      if (distances[place] < Infinity && !isGoal) continue;

      const distance = isGoal ? 0 : distanceAt(distances, place, stride, costs[place] * width, costs[place] * height);
      const way = isGoal ? 0 : wayAt(distances, place, stride, distance, height / width);
      const before = nearestBeside(distances, place, stride);
      lengths[place] = isGoal ? 0 : lengths[before] + ((distance - distances[before]) * PLAIN_COST) / costs[place];
      distances[place] = distance;
      ways[place] = way | (Math.min(lengths[place] * cellsToPixel, 0xff) << 8);
      this.settled++;
      for (let side = 0; side < 4; side++) {
        const next = side < 2 ? place + side * 2 - 1 : place + (side * 2 - 5) * stride;
        const cost = costs[next];
        if (cost > 0 && distances[next] === Infinity)
          this.enqueue(
            next,
            (distanceAt(distances, next, stride, cost * width, cost * height) * this.bucketsToPixel) | 0,
          );
      }
    }
  }

  /** A goal's place is negative. */
  private enqueue(place: number, bucket: number): void {
    const at = Math.min(Math.max(bucket, this.bucket), this.bucket + BUCKETS - 1) % BUCKETS;
    const node = this.freeNode || this.addNode();
    const { nodes, buckets } = this;
    this.freeNode = nodes[node + 1];
    nodes[node] = place;
    nodes[node + 1] = buckets[at];
    buckets[at] = node;
    this.waiting++;
  }

  private addNode(): number {
    const { nodes, nodesUsed } = this;
    if (nodesUsed === nodes.length) (this.nodes = new Int32Array(nodesUsed * 2)).set(nodes);
    this.nodes[nodesUsed + 1] = 0;
    return (this.nodesUsed += 2) - 2;
  }
}

function nearestBeside(distances: Float32Array, place: number, stride: number): number {
  const across = distances[place - 1] < distances[place + 1] ? place - 1 : place + 1;
  const down = distances[place - stride] < distances[place + stride] ? place - stride : place + stride;
  return distances[across] < distances[down] ? across : down;
}

/** This solves the eikonal equation for one cell, whose sides take these distances to cross. */
function distanceAt(distances: Float32Array, place: number, stride: number, width: number, height: number): number {
  const across = Math.min(distances[place - 1], distances[place + 1]);
  const down = Math.min(distances[place - stride], distances[place + stride]);
  if (across + width <= down) return across + width;
  if (down + height <= across) return down + height;
  const squares = width * width + height * height;
  const root = Math.sqrt(squares - (across - down) * (across - down));
  return (across * height * height + down * width * width + width * height * root) / squares;
}

/** The direction in which the distance falls fastest, as ./layout.ts stores it. Next to a goal, the way is straight. */
function wayAt(distances: Float32Array, place: number, stride: number, distance: number, aspect: number): number {
  const left = distances[place - 1];
  const right = distances[place + 1];
  const up = distances[place - stride];
  const down = distances[place + stride];
  if (Math.min(left, right, up, down) === 0) return 0;
  const x = Math.max(distance - Math.min(left, right), 0) * aspect;
  const share = x / (x + Math.max(distance - Math.min(up, down), 0));
  const half = left < right ? 1 + share : 1 - share;
  return (((up < down ? 4 - half : half) * WAYS_TO_SIDE + 0.5) | 0) + 1;
}
