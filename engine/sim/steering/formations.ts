// Formations. Each member of an order is dealt a post, to which `obey` then leads it.
import { checkNumber, quote } from '../../config/input-error.ts';
import type { ColumnsIn, Kind } from '../entities/kind.ts';
import { typeOfField, type WholeField } from '../entities/named-fields.ts';
import type { Pool } from '../entities/pool.ts';
import { clamp, cos, sin } from '../basics/math.ts';
import type { Point } from '../basics/point.ts';
import type { Random } from '../basics/random.ts';
import type { FeatureWorld } from '../features/feature.ts';
import type { TileMap } from '../tiles/tile-map.ts';
import { checkPost, type Post } from './gait.ts';
import { MAX_ORDERS } from './layout.ts';
import type { BattleLine } from './lines.ts';
import { ParadeGround } from './parade-ground.ts';
import type { Steering } from './steering.ts';

type TiledWorld = Pick<FeatureWorld, 'width' | 'height' | 'pool'> & { readonly tiles: TileMap };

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

/**
 * Sends each order to its line, and deals its members posts there, so that few cross each other's way. No post lies in a wall or
 * behind one, or in or beyond a narrow passage such as a bridge: the line gets deeper instead. It costs one pass over the kind, and a sort of those who form up.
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
    const line = { ...given, x: clamp(given.x, 0, world.width), y: clamp(given.y, 0, world.height) };
    const [centre] = steering.ways?.openPlacesOf([line]) ?? [line];
    steering.setGoal(line.order, centre, { press: true });
    const rows = members[line.order]!.filter((row) => pool.isAlive(row));
    const ranks = ranksOf(world, steering, { ...line, x: centre.x, y: centre.y }, rows.length);
    const slack = line.spacing * loose;
    deal(pool, rows, line.angle, ranks, (row, place) => {
      postX[row] = place.x + random.between(-slack, slack);
      postY[row] = place.y + random.between(-slack, slack);
    });
  }
}

/** The posts for so many, rank by rank from the front, each rank from the left. */
function ranksOf(
  world: TiledWorld,
  steering: Steering,
  { x, y, angle, width, spacing }: BattleLine & { spacing: number },
  count: number,
): Point[][] {
  const ground = steering.ways?.networkOf({ radius: 0, team: -1 }).ground;
  const parade = ground && new ParadeGround(ground, { x, y }, width);
  const inView = new Map<number, boolean>();
  function isOpen(point: Point): boolean {
    if (point.x < 0 || point.y < 0 || point.x > world.width || point.y > world.height) return false;
    if (!parade) return true;
    const place = parade.nodeAt(point);
    if (!inView.has(place))
      inView.set(place, parade.isBeforeNarrows(place) && !world.tiles.ray({ x, y }, ground.centreOf(place)));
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
