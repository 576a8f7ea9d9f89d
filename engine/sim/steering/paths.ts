// Questions about the way across the map. Each is answered at once and from the map as it is, so none is state.
import { PLAIN_COST } from '../../formats/tiles.ts';
import { hypot } from '../basics/math.ts';
import type { Ground, Terrain } from '../tiles/terrain.ts';
import { WAYS_TO_SIDE } from './layout.ts';
import type { Point } from '../basics/point.ts';
import { DijkstraPass } from './dijkstra-pass.ts';

/** Which way to walk from a point, and how far. */
export interface Way {
  /** A direction of length 1, or of none at the goal itself. */
  x: number;
  y: number;
  /** The pixels to walk, each times the cost of its tile. */
  distance: number;
}

/** The most memory for the Dijkstra passes of the goals that were last asked for, and the most of them. One is always kept. */
const [BUDGET_BYTES, MOST_WAVES] = [32 << 20, 256];

export class Paths {
  /** The Dijkstra passes by their key, with the one that was last used at the end. Each has spread only as far as was needed. */
  private readonly passes = new Map<string, { pass: DijkstraPass; ways: Uint16Array }>();
  /** For each place, the number of the open area that it is in, or 0. */
  private areas?: { key: number; numbers: Int32Array };

  constructor(private readonly terrain: Terrain) {}

  wayTo(from: Point, goals: readonly Point[]): Way | undefined {
    const { terrain } = this;
    if (terrain.places === 0) return straightTo(from, goals, 1);
    const { ground } = terrain;
    const place = terrain.openPlaceAt(from);
    if (ground.costs[place] === 0 || terrain.map.isSolid(from.x, from.y)) return undefined;
    const cells = goals.map((goal) => terrain.openPlaceAt(goal));
    const { pass, ways } = this.waveOf(ground, cells);
    pass.advance(ways, Infinity, place);
    if (pass.distances[place] === Infinity) return undefined;
    const [code, cost] = [ways[place] & 0xff, ground.costs[place] / PLAIN_COST];
    const centre = terrain.centreOf(place);
    const isBeside = (_: Point, at: number) => [0, 1, terrain.stride].includes(Math.abs(cells[at] - place));
    if (code === 0) return straightTo(from, goals.filter(isBeside), cost);
    if (place !== terrain.placeAt(from) || !terrain.covers(from)) {
      const way = straightTo(from, [centre], cost);
      return { ...way, distance: way.distance + pass.distances[place] };
    }
    const turn = (code - 1) / WAYS_TO_SIDE - 2;
    const across = Math.abs(turn) - 1;
    const down = (1 - Math.abs(across)) * (turn < 0 ? 1 : -1) + 0;
    const [x, y] = [across / hypot(across, down), down / hypot(across, down)];
    return { x, y, distance: pass.distances[place] + ((centre.x - from.x) * x + (centre.y - from.y) * y) * cost };
  }

  canReach(from: Point, goals: readonly Point[], closing: readonly Point[]): boolean {
    const { terrain } = this;
    if (terrain.places === 0) return true;
    if (terrain.map.isSolid(from.x, from.y)) return false;
    const closed = closing.filter((point) => terrain.covers(point));
    const ground = terrain.groundWith(closed.flatMap((point) => [terrain.placeAt(point), 0]));
    if (this.areas?.key !== ground.key) this.areas = { key: ground.key, numbers: numberAreas(ground, terrain.stride) };
    const { numbers } = this.areas;
    const own = numbers[terrain.openPlaceAt(from)];
    return own > 0 && goals.some((goal) => numbers[terrain.openPlaceAt(goal)] === own);
  }

  private waveOf(ground: Ground, goals: number[]) {
    const { passes, terrain } = this;
    const key = `${ground.key} ${goals}`;
    let found = passes.get(key);
    if (!found && passes.size >= Math.min(BUDGET_BYTES / (terrain.places * 10), MOST_WAVES)) {
      const [[oldest, spare]] = passes;
      passes.delete(oldest);
      (found = spare).pass.begin(ground, goals);
    } else if (!found)
      (found = { pass: new DijkstraPass(terrain), ways: new Uint16Array(terrain.places) }).pass.begin(ground, goals);
    passes.delete(key);
    passes.set(key, found);
    return found;
  }
}

function straightTo(from: Point, goals: readonly Point[], cost: number): Way {
  const lengthTo = ({ x, y }: Point) => hypot(x - from.x, y - from.y);
  const goal = goals.reduce((nearest, other) => (lengthTo(other) < lengthTo(nearest) ? other : nearest));
  const length = lengthTo(goal);
  return { x: (goal.x - from.x) / (length || 1), y: (goal.y - from.y) / (length || 1), distance: length * cost };
}

/** Floods each open area in turn, across the sides of cells and never across a corner. */
function numberAreas({ costs }: Ground, stride: number): Int32Array {
  const numbers = new Int32Array(costs.length);
  const waiting: number[] = [];
  for (let start = 0; start < costs.length; start++) {
    if (costs[start] === 0 || numbers[start] > 0) continue;
    numbers[start] = start;
    for (let place: number | undefined = start; place !== undefined; place = waiting.pop())
      for (let side = 0; side < 4; side++) {
        const next: number = side < 2 ? place + side * 2 - 1 : place + (side * 2 - 5) * stride;
        if (costs[next] === 0 || numbers[next] > 0) continue;
        numbers[next] = start;
        waiting.push(next);
      }
  }
  return numbers;
}
