// Bodies against solids. Each goes over its whole movement of this tick again, so that no speed and no crowd behind it gets it
// through a wall. Solid entities have already moved: first those carry and push it, and then it makes its own way among them.
// A row writes only itself.
import { hasFlag, readShape, Shape } from '../../broadphase/kernels/body';
import { BodyFlag, PoolWord } from '../../entities/layout';
import { addressIn, get, put } from '../../memory/kernels/access';
import { FootingWord, LATTICES, LatticeValue, StopValue } from '../layout';
import { hasFloorToPass } from './dropping';
import { escape } from './escape';
import { findFlat, Outcome } from './flat';
import { columnOf, forget, isDropping, writeFooting } from './footing';
import { look, Mover, moverIn, note, shapeOf, surfaceMet, told, traceOf, upOf } from './mover';
import { givePushesWay, ride } from './moving-solids';
import { MARKED_ROWS, markNear } from './near';
import { bitOfTeam, teamAt } from './rays';
import { addressAt, Among, latticeOf } from './scan';
import { slide, walk } from './slide';
import { LEAST_SLACKS, setSlack } from './trace';

/** A body's slack in pixels, or far out, its share of the distance from the origin: more than a 32-bit position is rounded by. */
const SLACK: f64 = 0.004;
const SLACK_SHARE: f64 = 2.4e-7;
/** Times a 32-bit hash, this is the share by which a body slips less than fully: up to about 0.7. */
const SLIP_SPREAD: f64 = 1.6e-10;
/** With `onlyPushes`, a body that went farther than this many of its own widths has jumped there. */
const LONGEST_STEP: f64 = 2;

function hasOneWay(mover: Mover): bool {
  return hasFlag(addressAt(mover.stop, StopValue.length), BodyFlag.isOneWay);
}

/** Readies a body that is only pushed out. Returns false if it ends clear of all solids, and is not fast. */
function needsPushing(mover: Mover, pool: usize): bool {
  const trace = traceOf(mover);
  const body = shapeOf(mover);
  if (addressIn(pool, PoolWord.fast)) return true;
  body.x += body.moveX;
  body.y += body.moveY;
  look(mover, 0, 0);
  if (trace.depth == 0 && !hasOneWay(mover)) return false;
  if (abs(body.moveX) + abs(body.moveY) > (trace.reachX + trace.reachY) * 2 * LONGEST_STEP) body.moveX = body.moveY = 0;
  body.x -= body.moveX;
  body.y -= body.moveY;
  return true;
}

/** @inline */
function slackOf(body: Shape): f64 {
  return max(SLACK, (abs(body.x) + abs(body.y) + min(abs(body.moveX) + abs(body.moveY), 1e4)) * SLACK_SHARE);
}

/** For a kind that no entities stop, and that does not bounce. Returns whether the row was one of the usual cases, and is done. */
function stopAtFlat(mover: Mover, pool: usize, row: i32): bool {
  const trace = traceOf(mover);
  const body = shapeOf(mover);
  const slack = slackOf(body);
  const hasFooting = columnOf(mover, FootingWord.onFloor) != 0;
  const walks = told(mover, StopValue.walks) != 0;
  let dy = body.moveY;
  const stands = walks && get<u8>(columnOf(mover, FootingWord.onFloor), row) != 0;
  // One that stands on a level floor must find that right beneath it.
  if (
    stands &&
    (get<f32>(columnOf(mover, FootingWord.floorY), row) != -1 || told(mover, StopValue.upY) != -1 || dy < 0)
  )
    return false;
  if (stands) dy = slack;
  if (body.axisY != 0 || (hasFooting && isDropping(mover, row))) return false;
  const own = latticeOf(addressAt(mover.stop, StopValue.lattices), 1);
  if (get<f64>(own, LatticeValue.columns) > 0 && findFlat(trace, body, own, body.moveX, dy, slack) != Outcome.free)
    return false;
  const outcome = findFlat(trace, body, addressAt(mover.stop, StopValue.lattices), body.moveX, dy, slack);
  if (
    outcome == Outcome.unknown ||
    (walks && (stands ? outcome != Outcome.flat || trace.normalY == 0 : outcome != Outcome.free))
  )
    return false;
  if (hasFooting) forget(mover);
  if (outcome == Outcome.flat) {
    const isLevel = trace.normalY != 0;
    const normal = trace.normalX + trace.normalY;
    const speeds = addressIn(pool, isLevel ? PoolWord.vy : PoolWord.vx);
    const before = get<f32>(addressIn(pool, isLevel ? PoolWord.previousY : PoolWord.previousX), row);
    put<f32>(
      addressIn(pool, isLevel ? PoolWord.y : PoolWord.x),
      row,
      <f32>(before + (isLevel ? dy : body.moveX) + normal * trace.sunk),
    );
    const blow = -normal * get<f32>(speeds, row);
    if (blow > 0) put<f32>(speeds, row, 0);
    if (hasFooting) note(mover, surfaceMet(mover));
    mover.impact = stands ? 0 : max(blow, 0);
  }
  if (hasFooting) writeFooting(mover, row);
  return true;
}

function stopRow(mover: Mover, pool: usize, row: i32): void {
  const trace = traceOf(mover);
  const body = shapeOf(mover);
  if (!isFinite(body.moveX + body.moveY + body.halfWidth + body.halfHeight + body.radius)) return;
  const slack = slackOf(body);
  if (body.radius > 0) body.radius = max(body.radius, slack * LEAST_SLACKS);
  else {
    body.halfWidth = max(body.halfWidth, slack * LEAST_SLACKS);
    body.halfHeight = max(body.halfHeight, slack * LEAST_SLACKS);
  }
  setSlack(trace, slack);
  forget(mover);
  const teams = addressAt(mover.stop, StopValue.teams);
  trace.passes = teams ? bitOfTeam(teamAt(teams, <i32>told(mover, StopValue.teamType), row)) : 0;
  // No two slip alike, or a pair that reaches a narrow gap together would wedge in it.
  mover.slip = 1 - <f64>(get<u32>(addressIn(pool, PoolWord.slot), row) * 0x9e3779b1) * SLIP_SPREAD;
  mover.offsetX = <f64>get<f32>(addressIn(pool, PoolWord.previousX), row) - body.x;
  mover.offsetY = <f64>get<f32>(addressIn(pool, PoolWord.previousY), row) - body.y;
  const hasFooting = columnOf(mover, FootingWord.onFloor) != 0;
  const onlyPushes = told(mover, StopValue.onlyPushes) != 0;
  trace.passesOneWay = hasFooting && isDropping(mover, row);
  if (onlyPushes && !needsPushing(mover, pool)) return;
  // Once it is past its slack into a one-way solid, that lets it go.
  if (trace.passesOneWay && body.moveY >= 0) body.moveY = max(body.moveY, slack * LEAST_SLACKS);
  mover.vx = get<f32>(addressIn(pool, PoolWord.vx), row);
  mover.vy = get<f32>(addressIn(pool, PoolWord.vy), row);
  const walks = told(mover, StopValue.walks) != 0;
  const stands = walks && get<u8>(columnOf(mover, FootingWord.onFloor), row) != 0;
  let rides = false;
  if (told(mover, StopValue.solidKinds) > 0) {
    // A piece that it is inside would not hold it against a push.
    look(mover, 0, 0, Among.still);
    if (trace.depth > 0) escape(mover, Among.still);
    const x = body.x;
    const y = body.y;
    rides = stands && ride(mover);
    givePushesWay(mover, x, y);
    mover.isOnFloor = mover.isOnFloor && !walks;
  }
  if (stands) {
    const across = <f64>get<f32>(columnOf(mover, FootingWord.floorX), row);
    const down = <f64>get<f32>(columnOf(mover, FootingWord.floorY), row);
    const isFloor = upOf(mover, across, down) > 0;
    mover.floorX = isFloor ? across : told(mover, StopValue.upX);
    mover.floorY = isFloor ? down : told(mover, StopValue.upY);
  }
  if (walks) walk(mover, body.moveX, body.moveY, stands);
  else slide(mover, body.moveX, body.moveY, false);

  put<f32>(addressIn(pool, PoolWord.x), row, <f32>(body.x + mover.offsetX));
  put<f32>(addressIn(pool, PoolWord.y), row, <f32>(body.y + mover.offsetY));
  if (onlyPushes) return;
  if (rides && !mover.isOnFloor) {
    // It leaves with its platform's speed, unless that is downwards.
    const sinking = min(upOf(mover, mover.rideX, mover.rideY), 0);
    mover.vx += (mover.rideX - told(mover, StopValue.upX) * sinking) * told(mover, StopValue.tickRate);
    mover.vy += (mover.rideY - told(mover, StopValue.upY) * sinking) * told(mover, StopValue.tickRate);
  }
  put<f32>(addressIn(pool, PoolWord.vx), row, <f32>mover.vx);
  put<f32>(addressIn(pool, PoolWord.vy), row, <f32>mover.vy);
  if (!hasFooting) return;
  writeFooting(mover, row);
  if (trace.passesOneWay && !mover.isOnFloor && body.moveY >= 0 && hasFloorToPass(mover))
    put<bool>(columnOf(mover, FootingWord.stillDropping), row, true);
}

/** `stop` is as `StopValue` says. */
export function stopAtWalls(firstRow: i32, end: i32, local: usize, stop: usize): void {
  const mover = moverIn(local);
  const pool = addressAt(stop, StopValue.pool);
  mover.local = local;
  mover.stop = stop;
  const takesAll =
    told(mover, StopValue.solidKinds) > 0 ||
    columnOf(mover, FootingWord.onFloor) != 0 ||
    hasFlag(pool, BodyFlag.varies);
  const isPlain = told(mover, StopValue.solidKinds) + told(mover, StopValue.bounce) == 0;
  for (let first = firstRow; first < end; first += MARKED_ROWS) {
    const rows = min(end - first, MARKED_ROWS);
    let near: u64 = takesAll ? u64.MAX_VALUE : 0;
    for (let index = 0; !takesAll && index < LATTICES; index++)
      near |= markNear(latticeOf(addressAt(stop, StopValue.lattices), index), pool, first, first + rows);
    for (near &= u64.MAX_VALUE >> (MARKED_ROWS - rows); near; near &= near - 1) {
      const row = first + <i32>ctz(near);
      readShape(shapeOf(mover), pool, row, true);
      if (!(isPlain && stopAtFlat(mover, pool, row))) stopRow(mover, pool, row);
    }
  }
}
