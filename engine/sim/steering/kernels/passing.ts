// Traffic. One that meets others keeps to the right, so two pass and two crowds form lanes. One that rests is pushed aside, and
// goes back. Where there is no room to keep right, those who head against the right of way fall back, and that changes in turn.
//
// It goes by the crowding grid alone, so it costs the same in any crowd. The shares were found by a search over the meetings
// in tests/fixtures/ways, for the soonest arrival with the least overlap.
import { readValue } from '../../entities/kernels/values';
import { PoolWord, ValueType } from '../../entities/layout';
import { addressIn, floatIn, get, put, squaredLengths } from '../../memory/kernels/access';
import { BLOCK_ROWS, DriveWord } from '../layout';
import { CHASING, rangesOf } from './aims';
import { areResting, columnAt, List, read, wordAt, write } from './block';
import { cellsAt, crowdingOf, headingOf, roomAt, withoutOwn } from './crowding';
import { closedAt, GIANT, scalesOf, stepAside } from './yielding';

/** The shares of its speed at which a body keeps right: for one that comes towards it, for each share of a cell that does, and for one that stands. */
const FOR_ONCOMING: f32 = 0.24;
const FOR_DENSE: f32 = 0.6;
const FOR_STANDING: f32 = 0.6;
/** Those in a cell are in a body's way unless this share of them heads as it does. */
const ALONG: f32 = 0.45;
/** Keeping right at this share of its speed overrules stepping to the emptier side. */
const OVERRULES: f32 = 0.45;
/** A body presses on through those who are in its way, less and less between these two shares of a cell. */
const PRESSES: f32 = 0.7;
const PACKED: f32 = 1.2;
/** Without the right of way it eases off by this share, so that no two press on each other in balance for good. */
const EASES: f32 = 0.3;
/** A body has no room to keep right with a wall within this many radii. It then falls back at this share of its speed, unless it has the right of way. */
const FEELER: f32 = 2.2;
const FALLS_BACK: f32 = 3.5;
/** In a cell that is fuller than this it leans to the emptier side, so that a stream widens round a corner. A wall counts as a crowd. */
const CLOSE: f32 = 0.24;
const LEANS: f32 = 1.8;
const WALL: f32 = 0.6;
/** One that has arrived holds its place among others at this share of its drive, so that those who have not get through. */
const HOLDS: f32 = 0.5;
/** A velocity that goes less than this share of its way in a call smooths over two. */
const SMOOTH_BLEND: f32 = 0.2;

/** @inline */
function unit(values: v128): v128 {
  return f32x4.pmin(f32x4.pmax(f32x4.splat(0), values), f32x4.splat(1));
}

/** @inline */
function times(values: v128, factor: f32): v128 {
  return f32x4.mul(values, f32x4.splat(factor));
}

/** @inline */
export function isFirm(drive: usize, row: i32): bool {
  const column = addressIn(drive, DriveWord.firm);
  const type = <ValueType>addressIn(drive, DriveWord.firmType);
  return column ? readValue(column, type, row) != 0 : type != 0;
}

function readFirmness(block: usize, drive: usize, first: i32, rows: i32): void {
  for (let row = 0; row < rows; row++) put<i32>(wordAt(block, List.isFirm), row, -i32(isFirm(drive, first + row)));
}

/**
 * How much four rows give way, from 0 to 1. One that chases does less as it closes in, and not within a cell of its range.
 * @inline
 */
function willingnessOf(place: usize, drive: usize, cellsToGo: v128): v128 {
  const one = f32x4.splat(1);
  if (addressIn(drive, DriveWord.travels) || !addressIn(drive, DriveWord.targets)) return one;
  return v128.bitselect(unit(f32x4.sub(cellsToGo, one)), one, f32x4.le(read(place, List.rest), f32x4.splat(CHASING)));
}

/** One that a giant touches has its middle two radii away, and not always straight ahead. This gives the fullest of three cells there. */
function aheadOfGiants(place: usize, table: usize, x: v128, y: v128, perPixel: v128): v128 {
  const dx = times(f32x4.mul(read(place, List.wayX), read(place, List.radius)), 2);
  const dy = times(f32x4.mul(read(place, List.wayY), read(place, List.radius)), 2);
  const own = cellsAt(table, x, y, perPixel);
  let fullest = i32x4.splat(0);
  for (let side: f32 = -1; side <= 1; side++) {
    const ahead: f32 = side == 0 ? 1 : 0.75;
    const cells = cellsAt(
      table,
      f32x4.add(x, f32x4.sub(times(dx, ahead), times(dy, side * 0.7))),
      f32x4.add(y, f32x4.add(times(dy, ahead), times(dx, side * 0.7))),
      perPixel,
    );
    fullest = v128.bitselect(
      cells,
      fullest,
      v128.andnot(f32x4.gt(crowdingOf(cells), crowdingOf(fullest)), i32x4.eq(cells, own)),
    );
  }
  return fullest;
}

/** Finds who is in each row's way, and lists the offsets of the fours in which anyone is, or who stand close. Returns their number. */
function lookAround(block: usize, drive: usize, first: i32, rows: i32): i32 {
  const xs = columnAt(addressIn(drive, DriveWord.pool), PoolWord.x, first);
  const ys = columnAt(addressIn(drive, DriveWord.pool), PoolWord.y, first);
  const table = addressIn(drive, DriveWord.crowding);
  const deposits = addressIn(drive, DriveWord.deposits) + (first << 2);
  const perPixel = f32x4.splat(1 / floatIn(drive, DriveWord.cell));
  const zero = f32x4.splat(0);
  let listed = 0;
  for (let at: usize = 0; at < <usize>(rows << 2); at += 16) {
    const place = block + at;
    const whole = cellsAt(table, v128.load(xs + at), v128.load(ys + at), perPixel);
    const here = withoutOwn(whole, v128.load(deposits + at));
    let ahead = v128.bitselect(here, read(place, List.ahead), i32x4.eq(read(place, List.ahead), whole));
    const isGiant = f32x4.ge(f32x4.mul(read(place, List.radius), perPixel), f32x4.splat(GIANT));
    if (v128.any_true(isGiant))
      ahead = v128.bitselect(
        aheadOfGiants(place, table, v128.load(xs + at), v128.load(ys + at), perPixel),
        ahead,
        isGiant,
      );
    const alongHere = headingOf(here, read(place, List.wayX), read(place, List.wayY));
    const alongAhead = headingOf(ahead, read(place, List.wayX), read(place, List.wayY));
    const around = f32x4.pmax(crowdingOf(here), crowdingOf(ahead));
    const inWay = f32x4.pmax(
      f32x4.sub(times(crowdingOf(here), ALONG), alongHere),
      f32x4.sub(times(crowdingOf(ahead), ALONG), alongAhead),
    );
    const isClose = v128.or(f32x4.gt(inWay, zero), f32x4.gt(around, f32x4.splat(CLOSE)));
    const isStirred = v128.and(v128.or(isClose, areResting(place)), f32x4.gt(read(place, List.speed), zero));
    write(place, List.isStirred, isStirred);
    write(place, List.around, around);
    write(place, List.room, read(place, List.forward));
    write(place, List.inWay, inWay);
    write(place, List.oncoming, f32x4.pmax(zero, f32x4.neg(f32x4.pmin(alongHere, alongAhead))));
    put<u32>(wordAt(block, List.stirred), listed, <u32>at);
    listed += i32(v128.any_true(isStirred));
  }
  return listed;
}

/** Reads the crowding on either side of the listed rows, where a wall is −1. */
function lookAside(block: usize, drive: usize, first: i32, listed: i32): void {
  const xs = columnAt(addressIn(drive, DriveWord.pool), PoolWord.x, first);
  const ys = columnAt(addressIn(drive, DriveWord.pool), PoolWord.y, first);
  const table = addressIn(drive, DriveWord.crowding);
  const map = addressIn(drive, DriveWord.map);
  const cell = floatIn(drive, DriveWord.cell);
  const perPixel = f32x4.splat(1 / cell);
  const scales = scalesOf(map);
  for (let index = 0; index < listed; index++) {
    const at = <usize>get<u32>(wordAt(block, List.stirred), index);
    const x = v128.load(xs + at);
    const y = v128.load(ys + at);
    const dx = times(read(block + at, List.wayX), cell);
    const dy = times(read(block + at, List.wayY), cell);
    write(block + at, List.right, sideAt(table, map, scales, perPixel, f32x4.sub(x, dy), f32x4.add(y, dx)));
    write(block + at, List.left, sideAt(table, map, scales, perPixel, f32x4.add(x, dy), f32x4.sub(y, dx)));
  }
}

/** @inline */
function sideAt(table: usize, map: usize, scales: v128, perPixel: v128, x: v128, y: v128): v128 {
  return v128.bitselect(f32x4.splat(-1), crowdingOf(cellsAt(table, x, y, perPixel)), closedAt(map, scales, x, y));
}

/**
 * A side's crowding, with a wall as a crowd of some share.
 * @inline
 */
function withWall(side: v128, wall: f32): v128 {
  return v128.bitselect(f32x4.splat(wall), side, f32x4.lt(side, f32x4.splat(0)));
}

/** Which of four rows have a wall close by on their right. */
function haveNoRoom(place: usize, drive: usize, row: i32): v128 {
  const pool = addressIn(drive, DriveWord.pool);
  const map = addressIn(drive, DriveWord.map);
  const feeler = times(read(place, List.radius), FEELER);
  const x = f32x4.sub(v128.load(columnAt(pool, PoolWord.x, row)), f32x4.mul(read(place, List.wayY), feeler));
  const y = f32x4.add(v128.load(columnAt(pool, PoolWord.y, row)), f32x4.mul(read(place, List.wayX), feeler));
  return closedAt(map, scalesOf(map), x, y);
}

/**
 * Which of four rows head against the right of way.
 * @inline
 */
function comeSecond(place: usize, drive: usize): v128 {
  const across = times(read(place, List.wayX), floatIn(drive, DriveWord.firstX));
  return f32x4.lt(f32x4.add(across, times(read(place, List.wayY), floatIn(drive, DriveWord.firstY))), f32x4.splat(0));
}

/**
 * How strongly each of four slots keeps right in a spell, from 0 to 2. Any balance of steady pushes ends when these change.
 * @inline
 */
export function whimsOf(slots: v128, spell: v128): v128 {
  const mixed = i32x4.mul(v128.xor(i32x4.mul(slots, i32x4.splat(0x9e3779b1)), spell), i32x4.splat(0x846ca68b));
  return times(f32x4.convert_i32x4_s(i32x4.shr_u(mixed, 24)), 1 / <f32>128);
}

function giveWay(block: usize, drive: usize, first: i32, listed: i32, hasFirm: bool): void {
  const cell = floatIn(drive, DriveWord.cell);
  const perPixel: f32 = 1 / cell;
  const slots = columnAt(addressIn(drive, DriveWord.pool), PoolWord.slot, first);
  const spell = v128.load32_splat(drive, DriveWord.spell * 4);
  const zero = f32x4.splat(0);
  const one = f32x4.splat(1);
  for (let index = 0; index < listed; index++) {
    const place = block + get<u32>(wordAt(block, List.stirred), index);
    const radius = read(place, List.radius);
    const around = read(place, List.around);
    const areFirm = hasFirm ? read(place, List.isFirm) : zero;
    const isWallRight = f32x4.lt(read(place, List.right), zero);
    const perBody = f32x4.pmax(one, f32x4.div(f32x4.splat((cell * cell) / <f32>Math.PI), f32x4.mul(radius, radius)));
    const toGo = f32x4.sub(
      f32x4.sub(read(place, List.distance), rangesOf(place)),
      f32x4.pmax(read(place, List.rest), zero),
    );
    const isThere = f32x4.le(toGo, radius);
    const willingness = v128.andnot(willingnessOf(place, drive, times(toGo, perPixel)), areFirm);
    const willing = v128.andnot(willingness, isThere);
    const oncoming = f32x4.mul(read(place, List.oncoming), willing);
    const traffic = f32x4.pmin(f32x4.mul(oncoming, perBody), willing);
    const standing = f32x4.mul(unit(f32x4.mul(read(place, List.inWay), times(perBody, 1 / ALONG))), willing);
    let keepsRight = f32x4.add(
      f32x4.add(times(traffic, FOR_ONCOMING), times(oncoming, FOR_DENSE)),
      v128.andnot(times(standing, FOR_STANDING), isWallRight),
    );
    keepsRight = f32x4.mul(keepsRight, whimsOf(v128.load(slots + (place - block)), spell));
    const slope = f32x4.sub(withWall(read(place, List.left), WALL), withWall(read(place, List.right), WALL));
    const leaning = f32x4.mul(unit(times(toGo, perPixel)), f32x4.sub(one, roomAt(around, CLOSE, CLOSE + 0.2)));
    const aside = f32x4.add(
      f32x4.mul(read(place, List.aside), f32x4.sub(one, unit(times(keepsRight, 1 / OVERRULES)))),
      f32x4.mul(times(slope, LEANS), f32x4.mul(leaning, f32x4.sub(willing, traffic))),
    );
    let forward = f32x4.pmax(read(place, List.forward), f32x4.mul(standing, roomAt(around, PRESSES, PACKED)));
    const second = v128.and(traffic, comeSecond(place, drive));
    forward = f32x4.mul(forward, f32x4.sub(one, times(second, EASES)));
    if (v128.any_true(v128.and(isWallRight, f32x4.gt(traffic, zero)))) {
      const hasNoRoom = v128.and(isWallRight, haveNoRoom(place, drive, first + <i32>((place - block) >> 2)));
      forward = f32x4.mul(forward, f32x4.sub(one, v128.and(times(second, FALLS_BACK), hasNoRoom)));
      keepsRight = v128.andnot(keepsRight, hasNoRoom);
    }
    const right = f32x4.add(aside, keepsRight);
    const share = f32x4.sub(one, v128.and(times(willingness, 1 - HOLDS), v128.andnot(isThere, areResting(place))));
    const scale = f32x4.div(share, f32x4.sqrt(f32x4.pmax(one, squaredLengths(forward, right))));
    write(
      place,
      List.forward,
      v128.bitselect(f32x4.mul(forward, scale), read(place, List.forward), read(place, List.isStirred)),
    );
    write(place, List.aside, v128.and(f32x4.mul(right, scale), read(place, List.isStirred)));
  }
}

/** Doubles what passing has changed in the listed rows. */
function doubleUp(block: usize, listed: i32): void {
  for (let index = 0; index < listed; index++) {
    const place = block + get<u32>(wordAt(block, List.stirred), index);
    write(place, List.forward, f32x4.sub(times(read(place, List.forward), 2), read(place, List.room)));
    write(place, List.aside, times(read(place, List.aside), 2));
  }
}

/**
 * Sets the shares of its speed at which each row of a block goes on and to its right. `lookAhead` comes first. This is most of
 * steering's cost. So where a velocity takes several calls to follow, a block does it twice as strongly in every other call.
 */
export function pass(block: usize, drive: usize, first: i32, rows: i32): void {
  const alternates = floatIn(drive, DriveWord.blend) < SMOOTH_BLEND;
  const turn = <usize>(first / BLOCK_ROWS) / addressIn(drive, DriveWord.turns) + addressIn(drive, DriveWord.round);
  if (alternates && turn & 1) return;
  const listed = lookAround(block, drive, first, rows);
  const hasFirm = (addressIn(drive, DriveWord.firm) | addressIn(drive, DriveWord.firmType)) != 0;
  if (hasFirm) readFirmness(block, drive, first, rows);
  lookAside(block, drive, first, listed);
  for (let index = 0; index < listed; index++) {
    const at = <usize>get<u32>(wordAt(block, List.stirred), index);
    const place = block + at;
    if (v128.any_true(v128.or(areResting(place), f32x4.lt(read(place, List.forward), f32x4.splat(0.5)))))
      stepAside(
        place,
        drive,
        first + <i32>(at >> 2),
        withWall(read(place, List.left), 1),
        withWall(read(place, List.right), 1),
      );
  }
  giveWay(block, drive, first, listed, hasFirm);
  if (alternates) doubleUp(block, listed);
}
