import { hypot } from '../basics/math.ts';
import type { Point } from '../basics/point.ts';
import type { Pool } from '../entities/pool.ts';
import type { Course } from '../ways/course.ts';
import type { Ways } from '../ways/ways.ts';
import type { Drive, ListedLegs } from './drive.ts';
import { LegValue, Mark } from './layout.ts';
import { Leg, LEG_CORNERS, LegFlag, type LegStore } from './leg-store.ts';
import { SharedEnds } from './shared-ends.ts';
import { firstRowAt } from './walkers.ts';

/** One call plans at most this many ways, of which a straight line counts as a part. Who is left over waits for the next. */
const [MOST_PLANS, LINE_SHARE] = [384, 1 / 8];
/** After a change of the map, one call asks for this many whether their way is still the best. */
const MOST_REVIEWS = 32;
/** Once in this many ticks, each looks so many cells ahead: whether its line is still clear, and whether that to its next corner is. */
const [CHECK_TICKS, CHECK_CELLS] = [8, 12];
/** A line is looked at for a body that is smaller by this share, since one in a crowd is pressed against walls. */
const SLIMMER = 0.8;
/** The first so many plans of a call look as far as they can see. The rest look only so many nodes ahead, which may bend a way a little. */
const [FAR_SIGHTED, NEAR_SIGHT] = [32, 20];
/** One has reached a corner when its rim is within this many pixels. */
const AT_CORNER = 2;
/** A goal that moves keeps its way until it has gone this share of the walk that is left. */
const STRAYING = 1 / 8;
/** One that gains less than this share of its speed, or of its walk in a second, is held up. Its rest then grows at this share of its speed. */
const [HELD_UP, YIELD] = [0.2, 0.5];
/** One that shares its end with nobody, or has a corner to go, is slower to give up. Its rest grows by this many radii in a second. */
const PATIENT = 1;
/** Anyone may rest within this many radii of an end that it can't get to, as in a corner or where another stands. */
const NEAR_ENOUGH = 2.6;
/** Those with one end rest within this many radii of it, times the root of their number. */
const SPREAD = 2.5;
/** A rest grows to this many times the distance and a radius, so that a nudge does not end it. */
const ROOM_TO_REST = 1.05;
/** The walk of one that waits for its plan, which is only not to count as arrived. */
const WAITING = 1e9;

/** One call's pass over the rows that go by a way of their own. It plans as many as it may, and tells the kernel each one's next corner. */
export class Legs {
  private plans = MOST_PLANS;
  private reviews = MOST_REVIEWS;
  private readonly pool: Pool;
  private readonly from = { x: 0, y: 0 };
  private readonly goal = { x: 0, y: 0 };
  private readonly walker = { radius: 0, team: -1 };
  /** It is counted when one is first held up. */
  private sharing?: SharedEnds;

  constructor(
    private readonly drive: Drive,
    private readonly listed: ListedLegs,
    private readonly store: LegStore,
    private readonly ways: Ways | undefined,
    private readonly clock: { ticks: number; tickRate: number },
    /** The world's tick in which a tile last changed. */
    private readonly changedAt: number,
  ) {
    this.pool = drive.pool;
  }

  run(): void {
    const { marks } = this.listed;
    const first = firstRowAt(this.clock.ticks, marks.length);
    this.leadRows(first, marks.length);
    this.leadRows(0, first);
  }

  /** Most rows only go on to the corner that they had. The rest are left to `lead`. */
  private leadRows(first: number, end: number): void {
    const { store, pool, changedAt } = this;
    const { records, marks } = this.listed;
    const { x, y } = pool.storage.columns;
    const { ticks } = this.clock;
    const slots = pool.storage.slot;
    const { travels } = this.drive.options;
    for (let row = first, at = -1; row < end; row++) {
      if (marks[row] === Mark.none) continue;
      const record = row * LegValue.length;
      at = store.findSlot(slots[row], records[record + LegValue.walk], at < 0 ? 0 : at + Leg.length);
      const { words, floats } = store;
      const isUsual =
        at >= 0 &&
        records[record + LegValue.x] === floats[at + Leg.goalX] &&
        records[record + LegValue.y] === floats[at + Leg.goalY] &&
        (travels || records[record + LegValue.range] === 0) &&
        !(words[at + Leg.flags] & LegFlag.isLost) &&
        ticks - words[at + Leg.checkedAt] < CHECK_TICKS &&
        (words[at + Leg.plannedAt] > changedAt || this.reviews === 0);
      const distance = isUsual ? store.distanceToCorner(at, x[row], y[row]) : 0;
      const isLast = isUsual && words[at + Leg.left] === 1 && words[at + Leg.flags] & LegFlag.isWhole;
      if (!isUsual || (!isLast && distance < records[record + LegValue.radius] + AT_CORNER))
        this.lead(row, at, x[row], y[row]);
      else {
        words[at + Leg.seenAt] = ticks;
        this.tell(row, at, distance);
      }
    }
  }

  private lead(row: number, at: number, x: number, y: number): void {
    const { store, pool, from, goal, walker } = this;
    const { records, marks } = this.listed;
    const record = row * LegValue.length;
    const { ticks } = this.clock;
    from.x = x;
    from.y = y;
    goal.x = records[record + LegValue.x];
    goal.y = records[record + LegValue.y];
    walker.radius = records[record + LegValue.radius];
    walker.team = records[record + LegValue.team];
    records[record + LegValue.walk] = 0;
    const straight = hypot(goal.x - x, goal.y - y);
    if (!(straight < Infinity)) {
      if (this.drive.options.lacks === 'none') marks[row] = Mark.isCutOff;
      return this.stand(record, this.drive.options.lacks ? WAITING : 0);
    }
    // A chase ends in range, as across a river. A traveller's range is measured along its way.
    if (straight <= records[record + LegValue.range] && !this.drive.options.travels) return;

    if (at < 0) at = store.add(pool, row);
    const { words, floats } = store;
    words[at + Leg.seenAt] = ticks;
    if (goal.x !== floats[at + Leg.goalX] || goal.y !== floats[at + Leg.goalY]) this.followGoal(at);
    if (ticks - words[at + Leg.checkedAt] >= CHECK_TICKS && words[at + Leg.left] > 0) this.check(at, row);
    if (words[at + Leg.left] > 0 && this.distanceToCorner(at) < walker.radius + AT_CORNER) this.turnCorner(at);
    if (words[at + Leg.flags] & LegFlag.isLost) this.plan(at);
    else if (words[at + Leg.plannedAt] <= this.changedAt) this.review(at);

    if (words[at + Leg.left] > 0) this.tell(row, at, this.distanceToCorner(at));
    // While it waits for its first plan, one that chases goes straight.
    else if (this.drive.options.travels) this.stand(record, WAITING);
  }

  /** Turns a row's record into its next corner, which is so far away. */
  private tell(row: number, at: number, distance: number): void {
    const { words, floats } = this.store;
    const { records, marks } = this.listed;
    const record = row * LegValue.length;
    const left = words[at + Leg.left];
    const flags = words[at + Leg.flags];
    const rest = floats[at + Leg.rest] > floats[at + Leg.radius] ? floats[at + Leg.rest] : 0;
    const endsAtGoal = flags & LegFlag.endsAtGoal;
    if (flags & LegFlag.isCutOff) marks[row] = Mark.isCutOff;
    records[record + LegValue.range] =
      (flags & LegFlag.isWhole && !(flags & LegFlag.isCutOff) ? records[record + LegValue.range] : 0) + rest;
    records[record + LegValue.walk] = left === 1 && endsAtGoal ? 0 : distance + floats[at + Leg.beyond];
    if (left === 1 && endsAtGoal) return;
    records[record + LegValue.x] = floats[at + Leg.corners + left * 2 - 2];
    records[record + LegValue.y] = floats[at + Leg.corners + left * 2 - 1];
  }

  /** It has no direction, and with a `walk` it has not arrived either. */
  private stand(record: number, walk: number): void {
    const { records } = this.listed;
    records[record + LegValue.x] = this.from.x;
    records[record + LegValue.y] = this.from.y;
    records[record + LegValue.walk] = walk;
  }

  private distanceToCorner(at: number): number {
    return this.store.distanceToCorner(at, this.from.x, this.from.y);
  }

  /** A goal that has strayed a little keeps its way, and one that has jumped needs another at once. */
  private followGoal(at: number): void {
    const { words, floats } = this.store;
    const strayed = hypot(this.goal.x - floats[at + Leg.goalX], this.goal.y - floats[at + Leg.goalY]);
    const walk = words[at + Leg.left] > 0 ? this.distanceToCorner(at) + floats[at + Leg.beyond] : 0;
    const isOpenEnded = !(words[at + Leg.flags] & LegFlag.isWhole) || words[at + Leg.flags] & LegFlag.endsAtGoal;
    if (strayed <= this.walker.radius || (isOpenEnded && strayed <= walk * STRAYING)) return;
    words[at + Leg.flags] |= LegFlag.isLost;
    floats[at + Leg.rest] = 0;
    if (strayed > walk / 2) words[at + Leg.left] = 0;
  }

  /** At its last corner, one whose way goes on needs the next leg. */
  private turnCorner(at: number): void {
    const { words, floats } = this.store;
    const isWhole = words[at + Leg.flags] & LegFlag.isWhole;
    if (words[at + Leg.left] === 1) return void (words[at + Leg.flags] |= isWhole ? 0 : LegFlag.isLost);
    const corner = at + Leg.corners + --words[at + Leg.left] * 2;
    const side = hypot(floats[corner] - floats[corner - 2], floats[corner + 1] - floats[corner - 1]);
    floats[at + Leg.beyond] = words[at + Leg.left] === 1 && isWhole ? 0 : Math.max(floats[at + Leg.beyond] - side, 0);
  }

  /** Whether the line to one of a leg's corners is clear. The last of a way that ends at its goal is where that is now. */
  private sees(at: number, corner: number, cells: number): boolean {
    const { words, floats } = this.store;
    const isGoal = corner === 0 && words[at + Leg.flags] & LegFlag.endsAtGoal;
    const to = isGoal
      ? this.goal
      : { x: floats[at + Leg.corners + corner * 2], y: floats[at + Leg.corners + corner * 2 + 1] };
    return this.ways!.isClear(this.from, to, this.walker, SLIMMER, cells);
  }

  private check(at: number, row: number): void {
    const { ways, clock } = this;
    const { words } = this.store;
    const seconds = (clock.ticks - words[at + Leg.checkedAt]) / clock.tickRate;
    words[at + Leg.checkedAt] = clock.ticks;
    if (ways) this.lookAhead(at, ways);
    this.fitRest(at, row, seconds);
  }

  /** Cuts a corner whose next is in sight, and gives up a leg whose line is no longer clear. */
  private lookAhead(at: number, ways: Ways): void {
    const { walker } = this;
    const { words, floats } = this.store;
    const [left, distance] = [words[at + Leg.left], this.distanceToCorner(at)];
    const isOther = walker.radius !== floats[at + Leg.radius] || walker.team !== floats[at + Leg.team];
    const isDone =
      left > 1
        ? ways.mayCut(distance, walker, CHECK_CELLS) && this.sees(at, left - 2, Infinity)
        : ways.mayCut(distance, walker, 2);
    if (isDone && (left > 1 || !(words[at + Leg.flags] & LegFlag.isWhole))) this.turnCorner(at);
    else if (isOther || (distance > walker.radius && !this.sees(at, left - 1, CHECK_CELLS)))
      words[at + Leg.flags] |= LegFlag.isLost;
  }

  /** One that has been held up near its end for these seconds may rest further from it. One that gets on loses that right. */
  private fitRest(at: number, row: number, seconds: number): void {
    const { walker, clock, drive } = this;
    const { words, floats } = this.store;
    const walk = this.distanceToCorner(at) + floats[at + Leg.beyond];
    const stride = Math.abs(drive.options.speed * (drive.options.times?.[row] ?? 1)) * seconds;
    const gain = floats[at + Leg.walk] - walk;
    const isHeldUp =
      gain < Math.min(stride, walk * seconds) * HELD_UP &&
      walk > Math.max(floats[at + Leg.rest] - walker.radius, walker.radius);
    const rest = floats[at + Leg.rest];
    floats[at + Leg.walk] = walk;
    if (gain > stride / 2 && walk > rest + walker.radius) floats[at + Leg.rest] = 0;
    else if (
      drive.options.travels &&
      words[at + Leg.flags] & LegFlag.isWhole &&
      (isHeldUp || rest > NEAR_ENOUGH * walker.radius)
    ) {
      const sharing = (this.sharing ??= new SharedEnds(this.store, clock.ticks));
      const most = Math.max(Math.sqrt(sharing.othersAround(at)) * SPREAD, NEAR_ENOUGH) * walker.radius;
      const isQueuing = isHeldUp && words[at + Leg.left] === 1 && sharing.othersAt(at) > 0;
      const grown = Math.min(
        rest + (isQueuing ? stride * YIELD : walker.radius * seconds * PATIENT),
        walk * ROOM_TO_REST + walker.radius,
      );
      floats[at + Leg.rest] = Math.min(isHeldUp && walk < most ? grown : rest, most);
    }
  }

  /** A way is kept while it costs what it did, from where it was planned. A walker that planned anew from each place could waver between two. */
  private review(at: number): void {
    if (this.reviews === 0) return;
    const { words, floats } = this.store;
    const from = { x: floats[at + Leg.fromX], y: floats[at + Leg.fromY] };
    const course = this.ways!.course(from, [{ x: floats[at + Leg.goalX], y: floats[at + Leg.goalY] }], this.walker, 0);
    this.reviews--;
    words[at + Leg.plannedAt] = this.clock.ticks;
    const wasCutOff = Boolean(words[at + Leg.flags] & LegFlag.isCutOff);
    if (course && Math.fround(course.cost) === floats[at + Leg.cost] && course.isCutOff === wasCutOff) return;
    words[at + Leg.flags] |= LegFlag.isLost;
    floats[at + Leg.cost] = Infinity;
    this.plan(at);
  }

  private plan(at: number): void {
    const { ways, from, walker } = this;
    if (this.plans <= 0) return;
    const { words, floats } = this.store;
    const goal = { ...this.goal };
    const sight = this.plans > MOST_PLANS - FAR_SIGHTED ? Infinity : NEAR_SIGHT;
    const course = ways
      ? (ways.course(from, [goal], walker, LEG_CORNERS, sight) ?? lineTo(from, true))
      : lineTo(goal, false);
    const { corners, cost, end, isCutOff } = course;
    if (ways) this.plans -= corners.length > 1 || isCutOff || !end ? 1 : LINE_SHARE;
    if (this.rejoins(at, course)) return;
    const flags =
      (end ? LegFlag.isWhole : 0) | (end?.isAtPlace ? LegFlag.endsAtGoal : 0) | (isCutOff ? LegFlag.isCutOff : 0);
    words[at + Leg.plannedAt] = this.clock.ticks;
    floats.set([walker.radius, walker.team, from.x, from.y, goal.x, goal.y, cost], at + Leg.radius);
    this.keep(at, corners, flags);
  }

  /**
   * Gates only estimate a way. Off its line, a walker may find a dearer way than it had, which leads back. So on the same map it first
   * returns to its corner, if that is near, and no walker goes in a circle. Returns whether it does.
   */
  private rejoins(at: number, { cost }: Course): boolean {
    const { ways, from, goal, walker } = this;
    const { words, floats } = this.store;
    const isSame =
      goal.x === floats[at + Leg.goalX] &&
      goal.y === floats[at + Leg.goalY] &&
      walker.radius === floats[at + Leg.radius];
    if (
      !ways ||
      !isSame ||
      words[at + Leg.left] === 0 ||
      cost <= floats[at + Leg.cost] ||
      this.changedAt >= words[at + Leg.plannedAt]
    )
      return false;
    const [corner, distance] = [at + Leg.corners + words[at + Leg.left] * 2 - 2, this.distanceToCorner(at)];
    if (distance < walker.radius + AT_CORNER || distance > ways.cellSide * CHECK_CELLS) return false;
    const way = ways.route(from, [{ x: floats[corner], y: floats[corner + 1] }], walker, LEG_CORNERS);
    if (way?.end) this.keep(at, way.corners, words[at + Leg.flags] & LegFlag.isCutOff);
    return way?.end !== undefined;
  }

  private keep(at: number, corners: Point[], flags: number): void {
    const { words, floats } = this.store;
    const last = corners.at(-1)!;
    let beyond = flags & LegFlag.isWhole ? 0 : hypot(this.goal.x - last.x, this.goal.y - last.y);
    corners.forEach(({ x, y }, index) => {
      floats[at + Leg.corners + (corners.length - index) * 2 - 2] = x;
      floats[at + Leg.corners + (corners.length - index) * 2 - 1] = y;
      if (index > 0) beyond += hypot(x - corners[index - 1].x, y - corners[index - 1].y);
    });
    words[at + Leg.checkedAt] = this.clock.ticks;
    words[at + Leg.flags] = flags;
    words[at + Leg.left] = corners.length;
    floats[at + Leg.beyond] = beyond;
    floats[at + Leg.walk] = this.distanceToCorner(at) + beyond;
  }
}

/** The course of one with no map, or with no ground to walk on. */
const lineTo = ({ x, y }: Point, isCutOff: boolean): Course => ({
  corners: [{ x, y }],
  cost: 0,
  isCutOff,
  end: { node: 0, place: 0, isAtPlace: !isCutOff, isCutOff },
});
