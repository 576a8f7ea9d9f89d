// Getting ready for a question that each of many seekers asks about the targets near it: the targets go into a point tree, and
// the seekers into a list along the same curve. Most of an army has no enemy in reach, so a coarse map of which teams are where
// first leaves out, on both sides, all who are surely too far from the other.
import { writeValue } from '../../entities/kernels/values';
import { PoolWord, ValueType } from '../../entities/layout';
import { addressIn, firstLanes, get, leastOf, put } from '../../memory/kernels/access';
import { SideWord } from '../layout';
import { centresAcross, centresDown } from './body';
import { COUNTER_BYTES, ITEM_BYTES, sortItems } from './curve-order';
import { buildTree, Tree } from './point-tree';
import { countOf, isDestroyed, poolOf, teamOf } from './side';

/** The map has this many cells along each side, of which the outermost stay empty. A cell is the least and the most team in it. */
const MAP_SIDE = 64;
const MAP_BYTES = MAP_SIDE * MAP_SIDE * 8;
/** The map pays only for this many rows, and only if they spread over this many reaches. */
const MAP_ROWS = 500;
const MAP_REACHES: f64 = 3;
/** A cell is wider than the reach by more than a place in it is rounded. */
const CELL_MARGIN: f64 = 1.01;

/** @unmanaged */
export class Survey {
  reach: f64 = 0;
  seekers: usize = 0;
  targets: usize = 0;
  /** The seekers that must search. */
  items: usize = 0;
  tree: usize = 0;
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
  for (let at = <usize>(first << 2); at < <usize>(end << 2); at += 16) {
    const measures = v128.load(addressIn(pool, PoolWord.measure) + at);
    const x = centresAcross(pool, v128.load(addressIn(pool, PoolWord.x) + at), measures);
    v128.store(addressIn(side, SideWord.x) + at, x);
    v128.store(
      addressIn(side, SideWord.y) + at,
      centresDown(pool, v128.load(addressIn(pool, PoolWord.y) + at), measures),
    );
  }
}

/** The least of a column of floats, or with a sign of −1 minus the most. */
function extremeOf(side: usize, word: SideWord, sign: f32): f32 {
  let least = f32x4.splat(Infinity);
  for (let row = 0, count = countOf(side), column = addressIn(side, word); row < count; row += 4) {
    const values = f32x4.mul(v128.load(column + (row << 2)), f32x4.splat(sign));
    least = f32x4.pmin(least, v128.bitselect(values, f32x4.splat(Infinity), firstLanes(count - row)));
  }
  return leastOf(least);
}

function extremeOfBoth(survey: Survey, word: SideWord, sign: f32): f32 {
  const own = extremeOf(survey.seekers, word, sign);
  return poolOf(survey.seekers) == poolOf(survey.targets) ? own : min(own, extremeOf(survey.targets, word, sign));
}

function placeMap(survey: Survey): void {
  survey.cellsPerPixel = 0;
  if (countOf(survey.seekers) + countOf(survey.targets) < MAP_ROWS || survey.reach == Infinity) return;
  survey.left = extremeOfBoth(survey, SideWord.x, 1);
  survey.top = extremeOfBoth(survey, SideWord.y, 1);
  const width = -extremeOfBoth(survey, SideWord.x, -1) - survey.left;
  const length = <f64>max(width, -extremeOfBoth(survey, SideWord.y, -1) - survey.top);
  if (length > survey.reach * MAP_REACHES)
    survey.cellsPerPixel = <f32>(1 / (max(survey.reach, length / (MAP_SIDE - 3)) * CELL_MARGIN));
}

/** @inline */
function cellOf(survey: Survey, side: usize, row: i32): usize {
  const column = <u32>((get<f32>(addressIn(side, SideWord.x), row) - survey.left) * survey.cellsPerPixel);
  const line = <u32>((get<f32>(addressIn(side, SideWord.y), row) - survey.top) * survey.cellsPerPixel);
  return ((min<u32>(line, MAP_SIDE - 3) + 1) * MAP_SIDE + min<u32>(column, MAP_SIDE - 3) + 1) << 3;
}

/** Notes in each cell of the map which of a side's teams are in it or next to it. The most is kept inverted, so that both are a least. */
function drawMap(survey: Survey, side: usize): void {
  const marks = survey.map + MAP_BYTES;
  for (let at = 0; at < MAP_BYTES; at += 16) v128.store(marks + at, i32x4.splat(i32.MAX_VALUE));
  for (let row = 0, count = countOf(side); row < count; row++) {
    const cell = marks + cellOf(survey, side, row);
    const team = teamOf(side, row);
    store<i32>(cell, min(load<i32>(cell), team));
    store<i32>(cell, min(load<i32>(cell, 4), ~team), 4);
  }
  for (let at = (MAP_SIDE + 1) * 8; at < MAP_BYTES - (MAP_SIDE + 1) * 8; at += 16) {
    let least = i32x4.splat(i32.MAX_VALUE);
    for (let line = marks + at - (MAP_SIDE + 1) * 8; line < marks + at + MAP_SIDE * 8; line += MAP_SIDE * 8)
      least = i32x4.min_s(i32x4.min_s(least, v128.load(line)), i32x4.min_s(v128.load(line, 8), v128.load(line, 16)));
    v128.store(survey.map + at, least);
  }
}

/** @inline */
function mayHaveCompany(survey: Survey, side: usize, row: i32): bool {
  const cell = survey.map + cellOf(survey, side, row);
  const team = teamOf(side, row);
  const least = load<i32>(cell);
  const most = ~load<i32>(cell, 4);
  return <bool>(survey.allies ? i32(least <= team) & i32(team <= most) : i32(least < team) | i32(team < most));
}

/**
 * Lists, along the curve, a side's living rows whose slot leaves `turn` when divided by `turns`, and returns how many. Those that
 * are too far from the other side are left out, and get 0 in `into`, if there is one.
 */
function listSide(survey: Survey, side: usize, other: usize, turn: i32, turns: i32, into: usize, type: ValueType): i32 {
  const pool = poolOf(side);
  const slots = addressIn(pool, PoolWord.slot);
  const items = survey.items;
  const hasMap = survey.cellsPerPixel > 0;
  const count = countOf(side);
  if (hasMap) drawMap(survey, other);
  let listed = 0;
  for (let row = 0; row < count; row++) {
    if (turns > 1 && get<i32>(slots, row) % turns != turn) continue;
    const isAlive = !isDestroyed(pool, row);
    put<u64>(items, listed, (<u64>row) << 32);
    listed += i32(isAlive) & i32(!hasMap || mayHaveCompany(survey, side, row));
    if (!hasMap || !into || !isAlive) continue;
    if (type == ValueType.f64) put<f64>(into, row, 0);
    else writeValue(into, type, row, 0);
  }
  sortItems(side, items, listed, items + (count + 4) * ITEM_BYTES, survey.map);
  return listed;
}

/**
 * Readies a survey, at the start of `scratch`, of the two `sides`. Returns how many seekers must search; the rest of those whose
 * turn it is have 0 in `into`. Scratch: see ../layout.ts.
 */
export function beginSurvey(
  sides: usize,
  reach: f64,
  allies: bool,
  turn: i32,
  turns: i32,
  into: usize,
  type: ValueType,
  scratch: usize,
): i32 {
  const survey = changetype<Survey>(scratch);
  const targets = sides + SideWord.length * 4;
  const listBytes = (max(countOf(sides), countOf(targets)) + 8) * ITEM_BYTES;
  survey.reach = reach;
  survey.allies = allies;
  survey.seekers = sides;
  survey.targets = targets;
  survey.map = scratch + 64;
  survey.items = survey.map + max(MAP_BYTES * 2, COUNTER_BYTES);
  const centres = survey.items + listBytes * 2;
  survey.tree = centres + (listBytes * 3) / 2;
  placeMap(survey);
  const isOneList = poolOf(sides) == poolOf(targets) && turns == 1;
  const living = listSide(survey, targets, sides, 0, 1, isOneList ? into : 0, type);
  buildTree(changetype<Tree>(survey.tree), targets, survey.items, living, centres, 0);
  return isOneList ? living : listSide(survey, sides, targets, turn, turns, into, type);
}
