// Points and rays against the solids that stand still. Each is a trace of a body with no size, which passes what is open to its
// `team`. That may be −1 for none, or `SIGHT`.
import { readValue } from '../../entities/kernels/values';
import { addressIn, floatIn } from '../../memory/kernels/access';
import { DOOR_TEAMS, SIGHT } from '../../../layouts/door-layout';
import { MapWord } from '../map-layout';
import { scanLattices } from './scan';
import { aim, bodyOf, setSlack, traceIn } from './trace';

/** A point on the border of two pieces is moved into the lower right one by about this many pixels. */
const NUDGE: f64 = 1e-7;
/** Sight from within a solid begins this many pixels past its cell. */
const PAST_CELL: f64 = 0.01;
/** With less than no slack, a line that has no thickness stops a ray. */
const RAY_SLACK: f64 = -1e-9;

/** A row's team as doors know it, or −1. */
export function teamAt(column: usize, type: i32, row: i32): i32 {
  const team = readValue(column, type, row);
  return team >= 0 && team < DOOR_TEAMS ? <i32>team : -1;
}

/** @inline */
export function bitOfTeam(team: i32): i32 {
  return team < 0 ? 0 : 1 << team;
}

function tracePoint(local: usize, lattices: usize, x: f64, y: f64, dx: f64, dy: f64, team: i32): void {
  const trace = traceIn(local);
  const point = bodyOf(trace);
  point.x = dx == 0 ? x + NUDGE : x;
  point.y = dy == 0 ? y + NUDGE * 0.7 : y;
  point.halfWidth = point.halfHeight = point.radius = point.axisY = 0;
  point.axisX = 1;
  trace.passesOneWay = false;
  trace.passes = bitOfTeam(team);
  setSlack(trace, RAY_SLACK);
  aim(trace, dx, dy);
  if (isFinite(x + y + dx + dy)) scanLattices(trace, lattices);
}

export function isSolid(local: usize, lattices: usize, x: f64, y: f64, team: i32): bool {
  tracePoint(local, lattices, x, y, 0, 0, team);
  return traceIn(local).depth > 0;
}

/** The share of the way after which it first meets a solid, or Infinity. The rest of the answer is as `HitValue` says. */
export function castAtSolids(local: usize, lattices: usize, x: f64, y: f64, dx: f64, dy: f64, team: i32): f64 {
  const trace = traceIn(local);
  // One that begins on a surface is inside if it leads in.
  const step = (NUDGE * 100) / (abs(dx) + abs(dy) + NUDGE);
  if (isSolid(local, lattices, x + dx * step, y + dy * step, team)) {
    trace.normalX = trace.normalY = 0;
    return 0;
  }
  tracePoint(local, lattices, x, y, dx, dy, team);
  return trace.order < Infinity ? trace.time : Infinity;
}

/** The share of a way after which it has left the cell that it begins in, if it begins in a solid. Else it is 0. */
function shareInOwnCell(local: usize, map: usize, x: f64, y: f64, dx: f64, dy: f64): f64 {
  if (!isSolid(local, addressIn(map, MapWord.lattices), x, y, SIGHT)) return 0;
  const across = x / floatIn(map, MapWord.cellWidth);
  const down = y / floatIn(map, MapWord.cellHeight);
  const toSide = (dx > 0 ? floor(across) + 1 - across : across - floor(across)) * floatIn(map, MapWord.cellWidth);
  const toLevel = (dy > 0 ? floor(down) + 1 - down : down - floor(down)) * floatIn(map, MapWord.cellHeight);
  return min((toSide + PAST_CELL) / abs(dx), (toLevel + PAST_CELL) / abs(dy));
}

/** Whether no opaque solid lies between two points. One that stands in a solid, as a tower on its wall, is not hidden by its own cell. */
export function isInSight(local: usize, map: usize, x: f64, y: f64, toX: f64, toY: f64): bool {
  const dx = toX - x;
  const dy = toY - y;
  const first = shareInOwnCell(local, map, x, y, dx, dy);
  const share = 1 - first - shareInOwnCell(local, map, toX, toY, -dx, -dy);
  const lattices = addressIn(map, MapWord.lattices);
  return (
    !(share > 0) || castAtSolids(local, lattices, x + dx * first, y + dy * first, dx * share, dy * share, SIGHT) > 1
  );
}
