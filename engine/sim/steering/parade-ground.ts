import type { Point } from '../basics/point.ts';
import type { Ground } from '../ways/ground.ts';

/** A passage is narrow below this many cells, or below a line's width, unless it has this share of the room at the goal itself. */
const [NARROW_CELLS, ROOMY_SHARE] = [8, 0.75];
/** What closes a passage's side is at least this many cells long, as a river or a wall is and a boulder is not. */
const BARRIER_CELLS = 3;

/** The ground on which a formation may stand around its goal. It ends at walls, water, and narrow passages such as a bridge or a gate. */
export class ParadeGround {
  private readonly goal: number;
  /** The cells below which a passage across and one down is narrow. */
  private readonly least: number[];
  private readonly known = new Map<number, boolean>();

  constructor(
    private readonly ground: Ground,
    goal: Point,
    width: number,
  ) {
    const { cellWidth, cellHeight } = ground.map;
    this.goal = this.nodeAt(goal);
    const most = [cellWidth, cellHeight].map((side) => Math.max(width / side, NARROW_CELLS));
    const own = Math.min(
      ...[1, ground.stride].map((step, axis) => this.roomAt(this.goal, step, most[axis] / ROOMY_SHARE)),
    );
    this.least = most.map((cells) => Math.min(cells, own * ROOMY_SHARE));
  }

  nodeAt(point: Point): number {
    return this.ground.innerOf(this.ground.nodeAt(point));
  }

  /** Whether a node is open, and the straight way there from the goal passes no narrows. */
  isBeforeNarrows(node: number): boolean {
    const { ground, goal } = this;
    for (const met of ground.nodesAlong(goal, node).slice(1))
      if (ground.costAt(met) > 0 && !this.isRoomy(met)) return false;
    return ground.costAt(node) > 0;
  }

  /** All the nodes within `reach` pixels of the goal to which it leads, around what is small and without a long detour. */
  flood(reach: number): Set<number> {
    const { ground, goal } = this;
    const most = reach / Math.min(ground.map.cellWidth, ground.map.cellHeight);
    const walks = new Map([[goal, 0]]);
    for (const [node, walk] of walks)
      for (const next of [node - 1, node + 1, node - ground.stride, node + ground.stride]) {
        const [across, down] = [ground.columnOf(next) - ground.columnOf(goal), ground.rowOf(next) - ground.rowOf(goal)];
        const isNear = Math.max(Math.abs(across), Math.abs(down)) <= most;
        const isDirect = walk < Math.abs(across) + Math.abs(down) + NARROW_CELLS * 2;
        if (!walks.has(next) && isNear && isDirect && ground.costAt(next) > 0 && this.isRoomy(next))
          walks.set(next, walk + 1);
      }
    return new Set(walks.keys());
  }

  private isRoomy(node: number): boolean {
    const { known, least, ground } = this;
    if (!known.has(node))
      known.set(
        node,
        this.roomAt(node, 1, least[0]) >= least[0] && this.roomAt(node, ground.stride, least[1]) >= least[1],
      );
    return known.get(node)!;
  }

  /** The open cells in a line through a node, if barriers close that at both ends within `most` cells. Else it is endless. */
  private roomAt(node: number, step: number, most: number): number {
    const { ground } = this;
    const isInside = (at: number) => at > 0 && ground.innerOf(at) === at;
    let cells = 1;
    for (const way of [-step, step]) {
      let at = node + way;
      for (; cells < most && ground.costAt(at) > 0; at += way) cells++;
      for (let length = 0; length < BARRIER_CELLS; length++, at += way)
        if (cells >= most || (!isInside(at) && length === 0) || (isInside(at) && ground.costAt(at) > 0))
          return Infinity;
        else if (!isInside(at)) break;
    }
    return cells;
  }
}
