// Formations. Each member of an order is dealt a post, to which `obey` then leads it.
import { checkNumber, quote } from '../../config/input-error.ts';
import { PLAIN_COST } from '../../formats/tiles.ts';
import type { ColumnsIn, Kind } from '../entities/kind.ts';
import { typeOfField, type WholeField } from '../entities/named-fields.ts';
import type { Pool } from '../entities/pool.ts';
import { atan2, clamp, cos, hypot, sin } from '../basics/math.ts';
import type { Point } from '../basics/point.ts';
import type { Random } from '../basics/random.ts';
import type { FeatureWorld } from '../features/feature.ts';
import type { TileMap } from '../tiles/tile-map.ts';
import type { Terrain } from '../tiles/terrain.ts';
import { lerp } from '../tweens/easing.both.ts';
import { checkPost, type Post } from './drive.ts';
import { MAX_ORDERS } from './layout.ts';
import type { Steering } from './steering.ts';

type TiledWorld = Pick<FeatureWorld, 'width' | 'height' | 'pool'> & { readonly tiles: TileMap };

/** Where a group stands: the middle of its ranks, the way that they face, and their width in pixels. */
export interface BattleLine extends Point {
  angle: number;
  width: number;
}

/** What `formUp` takes, for a kind with these columns. */
export interface FormUpOptions<Columns> {
  /** The fields that `obey` takes by the same names. */
  order: WholeField<Columns>;
  post: Post<Columns>;
  /** A line for each order that is to form up, with the pixels between two neighbours. */
  lines: readonly (BattleLine & { order: number; spacing: number })[];
  /** How far a post may lie from its place in the ranks, as a share of the spacing. Default 0.2. */
  loose?: number;
}

/** Where walls leave a line no room, it gets up to this many times its ranks. Those still left over share posts. */
const MOST_DEEPENING = 4;
/** A march over open ground goes straight if that costs at most this many times the cheapest ground, and this many plain cells. Else it gets a flow field. */
const [MOST_DEARNESS, SPARE_CELLS] = [1.1, 3];

/**
 * Sends each order to its line, and deals its members posts there, so that few cross each other's way. No post lies in a wall or
 * behind one: the line gets deeper instead. It costs one pass over the kind, and a sort of those who form up.
 */
export function formUp<Of extends Kind>(
  tick: { world: TiledWorld; steering: Steering; random: Random },
  kind: Of,
  { order, post, lines, loose = 0.2 }: FormUpOptions<ColumnsIn<Of>>,
): void {
  const { world, steering, random } = tick;
  const pool = world.pool(kind as Kind);
  typeOfField(pool, 'order', order, 'whole');
  checkPost(pool, post);
  const { [order]: orders, [post[0]]: postX, [post[1]]: postY } = pool.storage.columns;
  const members = new Array<number[] | undefined>(MAX_ORDERS).fill(undefined);
  for (const line of lines) {
    for (const key of ['x', 'y', 'angle', 'width'] as const) checkNumber(key, line[key]);
    if (!(line.spacing > 0)) throw new RangeError(`a line's spacing is over 0 pixels, not ${quote(line.spacing)}.`);
    steering.goalOf(line.order); // it refuses a wrong number
    members[line.order] = [];
  }
  pool.beginWrite(false);
  for (let row = 0, end = lines.length > 0 ? pool.count : 0; row < end; row++) members[orders[row]]?.push(row);

  for (const given of lines) {
    const { terrain } = world.tiles;
    const line = { ...given, x: clamp(given.x, 0, world.width), y: clamp(given.y, 0, world.height) };
    const isClosed = terrain.places > 0 && terrain.ground.costs[terrain.placeAt(line)] === 0;
    const centre = isClosed ? terrain.centreOf(terrain.openPlaceAt(line)) : line;
    steering.setGoal(line.order, centre, { press: true });
    const rows = members[line.order]!.filter((row) => pool.isAlive(row));
    const ranks = ranksOf(world, { ...line, x: centre.x, y: centre.y }, rows.length);
    const slack = line.spacing * loose;
    const { x, y } = pool.columns;
    steering.orders.get(line.order)!.isOpen =
      rows.length > 0 &&
      isOpenBetween(terrain, [...ranks.flat(), ...rows.map((row) => ({ x: x[row], y: y[row] }))]) &&
      isCheap(terrain, { x: x[rows[0]], y: y[rows[0]] }, centre);
    deal(pool, rows, line.angle, ranks, (row, place) => {
      postX[row] = place.x + random.between(-slack, slack);
      postY[row] = place.y + random.between(-slack, slack);
    });
  }
}

/** Whether the box around some points has no closed cell. */
function isOpenBetween(terrain: Terrain, points: readonly Point[]): boolean {
  const [least, most] = [
    { x: Infinity, y: Infinity },
    { x: -Infinity, y: -Infinity },
  ];
  for (const { x, y } of points) {
    least.x = Math.min(least.x, x);
    least.y = Math.min(least.y, y);
    most.x = Math.max(most.x, x);
    most.y = Math.max(most.y, y);
  }
  const [first, last] = [terrain.placeAt(least), terrain.placeAt(most)];
  if (terrain.places === 0) return false;
  const across = (last - first) % terrain.stride;
  for (let start = first; start <= last; start += terrain.stride)
    if (terrain.ground.costs.subarray(start, start + across + 1).includes(0)) return false;
  return true;
}

function isCheap(terrain: Terrain, from: Point, to: Point): boolean {
  const steps = terrain.cellsBetween(terrain.placeAt(from), terrain.placeAt(to));
  let cost = 0;
  for (let step = 0; step < steps; step++)
    cost +=
      terrain.ground.costs[
        terrain.placeAt({ x: lerp(from.x, to.x, step / steps), y: lerp(from.y, to.y, step / steps) })
      ];
  return cost <= steps * terrain.map.leastCost * MOST_DEARNESS + SPARE_CELLS * PLAIN_COST;
}

/** The posts for so many, rank by rank from the front, each rank from the left. */
function ranksOf(
  world: TiledWorld,
  { x, y, angle, width, spacing }: BattleLine & { spacing: number },
  count: number,
): Point[][] {
  const { terrain } = world.tiles;
  const inView = new Map<number, boolean>();
  function isOpen(point: Point): boolean {
    if (point.x < 0 || point.y < 0 || point.x > world.width || point.y > world.height) return false;
    if (terrain.places === 0) return true;
    const place = terrain.placeAt(point);
    if (!inView.has(place))
      inView.set(place, terrain.ground.costs[place] > 0 && !world.tiles.ray({ x, y }, terrain.centreOf(place)));
    return inView.get(place)!;
  }
  const files = Math.max(Math.min(Math.round(width / spacing), count), 1);
  const depth = Math.ceil(count / files);
  const [aheadX, aheadY] = [cos(angle) * spacing, sin(angle) * spacing];
  const ranks: Point[][] = [];
  let left = count;
  for (let rank = 0; left > 0 && rank < depth * MOST_DEEPENING; rank++) {
    const [ahead, wanted] = [(depth - 1) / 2 - rank, Math.min(files, left)];
    const posts: Point[] = [];
    for (let side = (1 - wanted) / 2; side < wanted / 2; side++) {
      const point = { x: x + aheadX * ahead - aheadY * side, y: y + aheadY * ahead + aheadX * side };
      if (isOpen(point)) posts.push(point);
    }
    if (posts.length > 0) ranks.push(posts);
    left -= posts.length;
  }
  return ranks.length > 0 ? ranks : [[{ x, y }]];
}

/** The foremost take the first rank, and within a rank they keep their order from left to right. */
function deal(pool: Pool, rows: number[], angle: number, ranks: Point[][], give: (row: number, post: Point) => void) {
  const { x, y } = pool.columns;
  const [aheadX, aheadY] = [cos(angle), sin(angle)];
  rows.sort((a, b) => (x[b] - x[a]) * aheadX + (y[b] - y[a]) * aheadY);
  for (let rank = 0, dealt = 0; dealt < rows.length; rank++) {
    const posts = ranks[rank % ranks.length];
    const own = rows.slice(dealt, (dealt += posts.length));
    own.sort((a, b) => (y[a] - y[b]) * aheadX - (x[a] - x[b]) * aheadY);
    own.forEach((row, file) => give(row, posts[file]));
  }
}

/**
 * Lays out lines for several groups, which stand at these places now, side by side and in rows behind each other. With `to`, as
 * from a drag, the front runs from `from` to there and faces to its left. Without, they gather at `from`, facing the way they came.
 * `area` is the ground that a group covers, and `width` its usual width.
 */
export function lineUp(
  groups: readonly Point[],
  { from, to, area, width, gap = width / 8 }: { from: Point; to?: Point; area: number; width: number; gap?: number },
): BattleLine[] {
  const count = groups.length;
  const mean = (axis: 'x' | 'y') => groups.reduce((sum, group) => sum + group[axis], 0) / count;
  const length = to && hypot(to.x - from.x, to.y - from.y);
  const angle = to ? atan2(from.x - to.x, to.y - from.y) : atan2(from.y - mean('y'), from.x - mean('x'));
  const abreast = Math.max(
    Math.min(Math.round(length === undefined ? Math.sqrt(count * 1.5) : length / (width * 0.75)), count),
    1,
  );
  const each = length === undefined ? width : Math.max((length + gap) / abreast - gap, width / 4);
  const [aheadX, aheadY, depth] = [cos(angle), sin(angle), area / each];
  const centre = to ? { x: (from.x + to.x - aheadX * depth) / 2, y: (from.y + to.y - aheadY * depth) / 2 } : from;

  const along = (at: number, x: number, y: number) => groups[at].x * x + groups[at].y * y;
  const order = [...groups.keys()].sort((a, b) => along(b, aheadX, aheadY) - along(a, aheadX, aheadY));
  const lines: BattleLine[] = [];
  for (let first = 0; first < count; first += abreast) {
    const row = order
      .slice(first, first + abreast)
      .sort((a, b) => along(a, -aheadY, aheadX) - along(b, -aheadY, aheadX));
    row.forEach((group, file) => {
      const [back, side] = [(first / abreast) * (depth + gap), (file - (row.length - 1) / 2) * (each + gap)];
      lines[group] = {
        x: centre.x - aheadX * back - aheadY * side,
        y: centre.y - aheadY * back + aheadX * side,
        angle,
        width: each,
      };
    });
  }
  return lines;
}
