// Where several groups stand side by side.
import { atan2, cos, hypot, sin } from '../basics/math.ts';
import type { Point } from '../basics/point.ts';
import { ParadeGround } from './parade-ground.ts';
import type { Steering } from './steering.ts';

/** Where a group stands: the middle of its ranks, the way that they face, and their width in pixels. */
export interface BattleLine extends Point {
  angle: number;
  width: number;
}

/** What `lineUp` takes. */
export interface LineUpOptions {
  /** Where they gather, facing the way they came. With `to`, as from a drag, the front runs from here to there and faces to its left. */
  from: Point;
  to?: Point;
  /** The ground that a group covers, its usual width, and the pixels between two groups, which are by default an eighth of that. */
  area: number;
  width: number;
  gap?: number;
  /** With this, a line that would stand on a bridge, or across water or a wall from the first, takes the nearest free place that does not. */
  steering?: Steering;
}

/** A line has room if this many of nine points on it do, and its middle is one. */
const LEAST_ON_GROUND = 7;
/** A free place is sought up to this many ranks and files away. */
const MOST_STEPS = 24;

/** Lays out lines for several groups, which stand at these places now, side by side and in rows behind each other. */
export function lineUp(
  groups: readonly Point[],
  { from, to, area, width, gap = width / 8, steering }: LineUpOptions,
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
  if (steering) moveOntoGround(steering, lines, centre, depth, gap);
  return lines;
}

/** Moves the lines that have no room on the ground around a goal to the nearest free places of the same ranks and files. */
function moveOntoGround({ ways }: Steering, lines: BattleLine[], goal: Point, depth: number, gap: number): void {
  if (!ways || lines.length === 0) return;
  const [{ angle, width }] = lines;
  const [aheadX, aheadY] = [cos(angle), sin(angle)];
  const shifted = ({ x, y }: Point, ahead: number, side: number) => ({
    x: x + aheadX * ahead - aheadY * side,
    y: y + aheadY * ahead + aheadX * side,
  });
  const distanceOf = ({ x, y }: Point) => hypot(x - goal.x, y - goal.y);
  const reach = Math.max(...lines.map(distanceOf)) * 1.5 + width + depth;
  const { ground } = ways.networkOf({ radius: 0, team: -1 });
  const parade = new ParadeGround(ground, ways.openPlacesOf([goal])[0], width);
  const nodes = parade.flood(reach);
  const isOnGround = (point: Point) => ground.covers(point) && nodes.has(parade.nodeAt(point));
  const pointsOn = (line: Point) =>
    [-0.45, 0, 0.45].flatMap((ahead) => [-0.45, 0, 0.45].map((side) => shifted(line, ahead * depth, side * width)));
  const hasRoom = (line: Point) => isOnGround(line) && pointsOn(line).filter(isOnGround).length >= LEAST_ON_GROUND;
  const overlaps = (a: Point, b: Point) =>
    Math.abs((a.x - b.x) * aheadX + (a.y - b.y) * aheadY) < depth * 0.9 &&
    Math.abs((a.y - b.y) * aheadX - (a.x - b.x) * aheadY) < width * 0.9;

  const taken: Point[] = lines.filter(hasRoom);
  const homeless = lines.filter((line) => !taken.includes(line));
  const places: Point[] = [];
  const [ranks, files] = [depth, width].map((length) =>
    homeless.length > 0 ? Math.min(Math.ceil(reach / (length + gap)), MOST_STEPS) : -1,
  );
  for (let rank = -ranks; rank <= ranks; rank++)
    for (let file = -files; file <= files; file++)
      places.push(shifted(lines[0], rank * (depth + gap), file * (width + gap)));
  places.sort((a, b) => distanceOf(a) - distanceOf(b));
  for (const line of homeless) {
    const place = places.find((each) => !taken.some((other) => overlaps(each, other)) && hasRoom(each));
    // Where no whole line has room, the map is too close for this to help, and `formUp` makes it deeper where it is.
    if (place) taken.push(Object.assign(line, place));
  }
}
