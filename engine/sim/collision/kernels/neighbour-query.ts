// Getting ready for a question that each of many seekers asks about the targets near it: the targets go into a point tree, and
// the seekers into a list along the same curve. Most of an army has no enemy in reach, so a coarse map of which teams are where
// first leaves out, on both sides, all who are surely too far from the other.
//
// Each step takes stretches of a side's rows. A stretch has a note and a table of its own, which the next step merges.
import { writeValue } from '../../entities/kernels/values';
import { PoolWord, ValueType } from '../../entities/layout';
import { addressIn, firstLanes, gatherFour, leastOf, put } from '../../memory/kernels/access';
import { startOf } from '../../memory/kernels/radix-sort';
import { ITEM_BYTES, SideWord } from '../../broadphase/layout';
import { squareOf } from '../../broadphase/kernels/body';
import { boundItems, keyItems, longerSideOf } from './curve-order';
import { targetIn } from '../../broadphase/kernels/gather';
import { beginTree, Tree } from './point-tree';
import { countOf, isDestroyed, poolOf, secondOf, teamsOf } from '../../broadphase/kernels/side';

/** The map has this many cells along each side, of which the outermost stay empty. A cell is the least and the most team in it. */
const MAP_SIDE = 64;
const MAP_BYTES = MAP_SIDE * MAP_SIDE * 8;
/** The map pays only if the rows spread over this many reaches. */
const MAP_REACHES: f64 = 3;
/** A cell is wider than the reach by more than a place in it is rounded. */
const CELL_MARGIN: f64 = 1.01;

/** A stretch's note is the bounds of its rows, and then how many it listed. */
const NOTE_BYTES = 32;

/**
 * It begins as `QueryWord` says.
 * @unmanaged
 */
export class NeighbourQuery {
  /** The seekers that must search. */
  items: usize = 0;
  spare: usize = 0;
  tables: usize = 0;
  tree: usize = 0;
  reach: f64 = 0;
  seekers: usize = 0;
  targets: usize = 0;
  notes: usize = 0;
  centres: usize = 0;
  stretches: i32 = 0;
  map: usize = 0;
  left: f32 = 0;
  top: f32 = 0;
  /** With no map, this is 0. */
  cellsPerPixel: f32 = 0;
  allies: bool = false;
}

/** Writes the centres of bodies that have an offset. Those of any other are its x and y. */
export function writeCentres(first: i32, end: i32, local: usize, side: usize): void {
  const pool = poolOf(side);
  for (let row = first; row < end; row++) {
    const square = squareOf(targetIn(local), pool, row, false);
    v128.store32_lane(addressIn(side, SideWord.x) + (row << 2), square, 0);
    v128.store32_lane(addressIn(side, SideWord.y) + (row << 2), square, 1);
  }
}

/** @inline */
function noteOf(query: NeighbourQuery, stretch: i32): usize {
  return query.notes + stretch * NOTE_BYTES;
}

/** @inline */
function firstRowOf(query: NeighbourQuery, side: usize, stretch: i32): i32 {
  return startOf(stretch, query.stretches, countOf(side));
}

function mergeBounds(query: NeighbourQuery): v128 {
  let bounds = f32x4.splat(Infinity);
  for (let stretch = 0; stretch < query.stretches; stretch++)
    bounds = f32x4.pmin(bounds, v128.load(noteOf(query, stretch)));
  return bounds;
}

/** The least of a stretch of a column of floats, or with a sign of −1 minus the most. */
function extremeOf(query: NeighbourQuery, side: usize, stretch: i32, word: SideWord, sign: f32): f32 {
  let least = f32x4.splat(Infinity);
  const column = addressIn(side, word);
  for (let row = firstRowOf(query, side, stretch), end = firstRowOf(query, side, stretch + 1); row < end; row += 4) {
    const values = f32x4.mul(v128.load(column + (row << 2)), f32x4.splat(sign));
    least = f32x4.pmin(least, v128.bitselect(values, f32x4.splat(Infinity), firstLanes(end - row)));
  }
  return leastOf(least);
}

/** Notes the bounds of each stretch of both sides. */
export function boundStretches(first: i32, end: i32, local: usize, query: NeighbourQuery): void {
  const isOnePool = poolOf(query.seekers) == poolOf(query.targets);
  for (let stretch = first; stretch < end; stretch++)
    for (let lane = 0; lane < 4; lane++) {
      const word = lane & 1 ? SideWord.y : SideWord.x;
      const sign: f32 = lane < 2 ? 1 : -1;
      const own = extremeOf(query, query.seekers, stretch, word, sign);
      put<f32>(
        noteOf(query, stretch),
        lane,
        isOnePool ? own : min(own, extremeOf(query, query.targets, stretch, word, sign)),
      );
    }
}

/** Returns whether there is a map. */
export function placeMap(query: NeighbourQuery): bool {
  const bounds = mergeBounds(query);
  const length = <f64>longerSideOf(bounds);
  query.left = f32x4.extract_lane(bounds, 0);
  query.top = f32x4.extract_lane(bounds, 1);
  if (length > query.reach * MAP_REACHES)
    query.cellsPerPixel = <f32>(1 / (max(query.reach, length / (MAP_SIDE - 3)) * CELL_MARGIN));
  return query.cellsPerPixel > 0;
}

/**
 * The offsets in the map of the cells of four rows.
 * @inline
 */
function cellsOf(query: NeighbourQuery, side: usize, row: i32): v128 {
  const perPixel = f32x4.splat(query.cellsPerPixel);
  const last = i32x4.splat(MAP_SIDE - 3);
  const x = f32x4.sub(v128.load(addressIn(side, SideWord.x) + (row << 2)), f32x4.splat(query.left));
  const y = f32x4.sub(v128.load(addressIn(side, SideWord.y) + (row << 2)), f32x4.splat(query.top));
  const columns = i32x4.min_u(i32x4.trunc_sat_f32x4_s(f32x4.mul(x, perPixel)), last);
  const lines = i32x4.min_u(i32x4.trunc_sat_f32x4_s(f32x4.mul(y, perPixel)), last);
  return i32x4.shl(
    i32x4.add(i32x4.add(i32x4.mul(lines, i32x4.splat(MAP_SIDE)), columns), i32x4.splat(MAP_SIDE + 1)),
    3,
  );
}

/** @inline */
function teamsFrom(side: usize, row: i32): v128 {
  if (addressIn(side, SideWord.teamMask) != 0xff || addressIn(side, SideWord.teamSign))
    return teamsOf(side, i32x4.add(i32x4.splat(row), i32x4(0, 1, 2, 3)));
  return i32x4.extend_low_i16x8_u(v128.load8x8_u(addressIn(side, SideWord.teams) + row));
}

/** @inline */
function mark(cell: usize, teams: v128): void {
  v128.store64_lane(cell, i32x4.min_s(v128.load64_zero(cell), teams), 0);
}

/** Marks in each stretch's table which of a side's teams are in each cell. The most is kept inverted, so that both are a least. */
export function markStretches(first: i32, end: i32, local: usize, query: NeighbourQuery, side: usize): void {
  for (let stretch = first; stretch < end; stretch++) {
    const marks = query.tables + stretch * MAP_BYTES;
    for (let at = 0; at < MAP_BYTES; at += 16) v128.store(marks + at, i32x4.splat(i32.MAX_VALUE));
    for (
      let row = firstRowOf(query, side, stretch), last = firstRowOf(query, side, stretch + 1);
      row < last;
      row += 4
    ) {
      const cells = i32x4.add(cellsOf(query, side, row), i32x4.splat(<i32>marks));
      const teams = teamsFrom(side, row);
      const isUsed = firstLanes(last - row);
      const least = v128.bitselect(teams, i32x4.splat(i32.MAX_VALUE), isUsed);
      const most = v128.bitselect(v128.not(teams), i32x4.splat(i32.MAX_VALUE), isUsed);
      const low = v128.shuffle<u32>(least, most, 0, 4, 1, 5);
      const high = v128.shuffle<u32>(least, most, 2, 6, 3, 7);
      // Neighbouring rows often share a cell, and four writes to one would each wait for the last.
      if (i32x4.all_true(i32x4.eq(cells, v128.shuffle<u32>(cells, cells, 1, 2, 3, 0)))) {
        const both = i32x4.min_s(low, high);
        mark(i32x4.extract_lane(cells, 0), i32x4.min_s(both, v128.shuffle<u64>(both, both, 1, 1)));
        continue;
      }
      mark(i32x4.extract_lane(cells, 0), low);
      mark(i32x4.extract_lane(cells, 1), v128.shuffle<u64>(low, low, 1, 1));
      mark(i32x4.extract_lane(cells, 2), high);
      mark(i32x4.extract_lane(cells, 3), v128.shuffle<u64>(high, high, 1, 1));
    }
  }
}

/** Notes in each cell of the map which teams were marked in it or next to it. */
export function spreadMarks(query: NeighbourQuery): void {
  const marks = query.tables;
  for (let at = MAP_BYTES; at < query.stretches * MAP_BYTES; at += 16) {
    const merged = marks + (at & (MAP_BYTES - 1));
    v128.store(merged, i32x4.min_s(v128.load(merged), v128.load(marks + at)));
  }
  for (let at = (MAP_SIDE + 1) * 8; at < MAP_BYTES - (MAP_SIDE + 1) * 8; at += 16) {
    let least = i32x4.splat(i32.MAX_VALUE);
    for (let line = marks + at - (MAP_SIDE + 1) * 8; line < marks + at + MAP_SIDE * 8; line += MAP_SIDE * 8)
      least = i32x4.min_s(i32x4.min_s(least, v128.load(line)), i32x4.min_s(v128.load(line, 8), v128.load(line, 16)));
    v128.store(query.map + at, least);
  }
}

/**
 * A bit for each of four rows that may have one of the other side in reach.
 * @inline
 */
function mayHaveCompany(query: NeighbourQuery, side: usize, row: i32): i32 {
  const cells = cellsOf(query, side, row);
  const teams = teamsFrom(side, row);
  const least = gatherFour(query.map, cells);
  const most = v128.not(gatherFour(query.map + 4, cells));
  return i32x4.bitmask(
    query.allies
      ? v128.and(i32x4.le_s(least, teams), i32x4.le_s(teams, most))
      : v128.or(i32x4.lt_s(least, teams), i32x4.lt_s(teams, most)),
  );
}

/**
 * A bit for each of four slots that leaves `turn` when divided by `turns`. A slot has 22 bits, so floats divide it exactly enough.
 * @inline
 */
function haveTurn(slots: v128, turn: i32, turns: i32): i32 {
  const times = i32x4.trunc_sat_f32x4_s(f32x4.div(f32x4.convert_i32x4_s(slots), f32x4.splat(<f32>turns)));
  return i32x4.bitmask(i32x4.eq(i32x4.sub(slots, i32x4.mul(times, i32x4.splat(turns))), i32x4.splat(turn)));
}

/**
 * Lists a side's living rows whose slot leaves `turn` when divided by `turns`, and returns how many. Those that are too far from the
 * other side are left out, and get 0 in `into`, if there is one.
 */
export function listStretches(
  first: i32,
  end: i32,
  local: usize,
  query: NeighbourQuery,
  side: usize,
  turn: i32,
  turns: i32,
  into: usize,
  type: ValueType,
): i32 {
  const pool = poolOf(side);
  const slots = addressIn(pool, PoolWord.slot);
  const hasMap = query.cellsPerPixel > 0;
  let total = 0;
  for (let stretch = first; stretch < end; stretch++) {
    const items = query.spare + firstRowOf(query, side, stretch) * ITEM_BYTES;
    let listed = 0;
    for (
      let four = firstRowOf(query, side, stretch), last = firstRowOf(query, side, stretch + 1);
      four < last;
      four += 4
    ) {
      let due = (1 << min(last - four, 4)) - 1;
      if (turns > 1) due &= haveTurn(v128.load(slots + (four << 2)), turn, turns);
      const near = due && hasMap ? due & mayHaveCompany(query, side, four) : due;
      for (let left = into && hasMap ? due : near; left; left &= left - 1) {
        const row = four + ctz(left);
        if (isDestroyed(pool, row)) continue;
        put<u64>(items, listed, (<u64>row) << 32);
        listed += (near >> ctz(left)) & 1;
        if (!hasMap || !into) continue;
        if (type == ValueType.f64) put<f64>(into, row, 0);
        else writeValue(into, type, row, 0);
      }
    }
    v128.store(noteOf(query, stretch), boundItems(side, items, listed));
    store<i32>(noteOf(query, stretch), listed, 16);
    total += listed;
  }
  return total;
}

/** Joins the stretches' lists into the neighbour query's items, each with its key. */
export function keyStretches(first: i32, end: i32, local: usize, query: NeighbourQuery, side: usize): void {
  const bounds = mergeBounds(query);
  for (let stretch = 0, to = query.items; stretch < end; stretch++) {
    const listed = load<i32>(noteOf(query, stretch), 16);
    if (stretch >= first)
      keyItems(side, query.spare + firstRowOf(query, side, stretch) * ITEM_BYTES, to, listed, bounds);
    to += listed * ITEM_BYTES;
  }
}

/** Lays out the targets' tree, and returns its number of leaves. */
export function plantTree(query: NeighbourQuery, count: i32): i32 {
  return beginTree(changetype<Tree>(query.tree), count, query.centres, 0);
}

/** Lays out a neighbour query of the two `sides` in the scratch from `query` on: see ../layout.ts. */
export function beginNeighbourQuery(
  query: NeighbourQuery,
  sides: usize,
  reach: f64,
  allies: bool,
  stretches: i32,
): void {
  const targets = secondOf(sides);
  const listBytes = (max(countOf(sides), countOf(targets)) + 8) * ITEM_BYTES;
  query.reach = reach;
  query.allies = allies;
  query.seekers = sides;
  query.targets = targets;
  query.stretches = stretches;
  query.cellsPerPixel = 0;
  query.map = changetype<usize>(query) + 128;
  query.notes = query.map + MAP_BYTES;
  query.tables = noteOf(query, stretches);
  query.items = query.tables + stretches * MAP_BYTES;
  query.spare = query.items + listBytes;
  query.centres = query.spare + listBytes;
  query.tree = query.centres + (listBytes * 3) / 2;
}
