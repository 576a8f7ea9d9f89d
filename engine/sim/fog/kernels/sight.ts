// What a team sees, by symmetric shadow casting from each cell that holds an eye. A crowd then costs what its ground does, and
// not what its members do. Where no wall is within reach, the sight is a plain disc. Threads only ever write "in sight" into the
// team's cells, so the result does not depend on their order.
import { maskCellAt } from '../../drawing/kernels/mask';
import { MaskWord } from '../../drawing/layout';
import { readValue } from '../../entities/kernels/values';
import { PoolWord, ValueType } from '../../entities/layout';
import { addressIn, floatIn, get, put } from '../../memory/kernels/access';
import { FogWord, Known, MOST_SIGHT_CELLS } from '../layout';

export function sumWalls(fog: usize): void {
  const columns = <i32>addressIn(fog, MaskWord.columns);
  const sums = addressIn(fog, FogWord.sums);
  for (let row = 0; row < <i32>addressIn(fog, MaskWord.rows); row++)
    for (let column = 0, inRow = 0; column < columns; column++) {
      inRow += get<u8>(addressIn(fog, FogWord.walls), row * columns + column);
      const above = row * (columns + 1) + column + 1;
      put<i32>(sums, above + columns + 1, get<i32>(sums, above) + inRow);
    }
}

/** Turns all that is in sight into what was seen, and takes away the eyes. */
export function closeEyes(fog: usize, cells: usize): void {
  for (let at: usize = 0; at < addressIn(fog, MaskWord.columns) * addressIn(fog, MaskWord.rows) * 2; at += 16) {
    const now = v128.and(v128.load(cells + at), i16x8.splat(0xff));
    v128.store(cells + at, v128.or(i16x8.min_u(now, i16x8.splat(<i16>Known.seen)), i16x8.shl(now, 8)));
    v128.store(addressIn(fog, FogWord.eyes) + at, i32x4.splat(0));
  }
}

/** Without `teams`, all rows are of team 0. Without `ranges`, each sees `range` pixels far. One that sees less than 0 is blind. */
export function placeEyes(
  fog: usize,
  pool: usize,
  count: i32,
  team: i32,
  teams: usize,
  teamType: ValueType,
  ranges: usize,
  rangeType: ValueType,
  range: f32,
  overWalls: bool,
): void {
  const eyes = addressIn(fog, FogWord.eyes) + usize(overWalls);
  const perPixel: f32 = 1 / floatIn(fog, MaskWord.cellWidth);
  const xs = addressIn(pool, PoolWord.x);
  const ys = addressIn(pool, PoolWord.y);
  for (let row = 0; row < count; row++) {
    const own = !teams ? 0 : teamType == ValueType.u8 ? get<u8>(teams, row) : <i32>readValue(teams, teamType, row);
    if (own != team) continue;
    const pixels = ranges ? <f32>readValue(ranges, rangeType, row) : range;
    if (!(pixels >= 0)) continue;
    const eye = eyes + (maskCellAt(fog, get<f32>(xs, row), get<f32>(ys, row)) << 1);
    store<u8>(eye, max<i32>(load<u8>(eye), min(<i32>nearest(pixels * perPixel), MOST_SIGHT_CELLS) + 1));
  }
}

/** @inline */
function aspectOf(fog: usize): f32 {
  return floatIn(fog, MaskWord.cellHeight) / floatIn(fog, MaskWord.cellWidth);
}

/** Half a cell more makes a rounder disc. */
const RIM: f32 = 0.5;

function hasWallsWithin(fog: usize, column: i32, row: i32, across: i32, down: i32): bool {
  const stride = <i32>addressIn(fog, MaskWord.columns) + 1;
  const left = max(column - across, 0);
  const right = min(column + across + 1, stride - 1);
  const top = max(row - down, 0) * stride;
  const bottom = min(row + down + 1, <i32>addressIn(fog, MaskWord.rows)) * stride;
  const sums = addressIn(fog, FogWord.sums);
  return (
    get<i32>(sums, bottom + right) - get<i32>(sums, bottom + left) !=
    get<i32>(sums, top + right) - get<i32>(sums, top + left)
  );
}

/** With `hasNeighbour`, the eye to its left sees as far, which leaves only the disc's right rim. */
function seeDisc(fog: usize, cells: usize, column: i32, row: i32, reach: f32, hasNeighbour: bool): void {
  const columns = <i32>addressIn(fog, MaskWord.columns);
  const aspect = aspectOf(fog);
  const down = <i32>(reach / aspect);
  for (let line = max(row - down, 0); line < min(row + down + 1, <i32>addressIn(fog, MaskWord.rows)); line++) {
    const dy = <f32>(line - row) * aspect;
    const half = <i32>sqrt(max<f32>(reach * reach - dy * dy, 0));
    const last = min(column + half, columns - 1);
    for (let at = hasNeighbour ? last : max(column - half, 0); at <= last; at++)
      store<u8>(cells + ((line * columns + at) << 1), Known.inSight);
  }
}

/** @inline */
function signOf(value: i32): i32 {
  return i32(value > 0) - i32(value < 0);
}

/**
 * Goes outwards through one quarter, line by line, between two slopes. A slope is a fraction of whole numbers, so ties are exact.
 * A wall is seen if any of it lies between them, and a floor if its middle does. A floor behind two walls that touch at a corner
 * is not seen, and stops sight as a wall does.
 */
function seeQuarter(
  fog: usize,
  cells: usize,
  column: i32,
  row: i32,
  reach: f32,
  quarter: i32,
  depth: i32,
  lowRise: i32,
  lowRun: i32,
  highRise: i32,
  highRun: i32,
): void {
  const columns = addressIn(fog, MaskWord.columns);
  const aspect = aspectOf(fog);
  const walls = addressIn(fog, FogWord.walls);
  const isUpright = quarter < 2;
  const stepOut = (isUpright ? <i32>columns : 1) * (quarter & 1 ? 1 : -1);
  const stepAside = isUpright ? 1 : <i32>columns;
  for (; <f32>depth * (isUpright ? aspect : 1) <= reach; depth++) {
    const out = quarter & 1 ? depth : -depth;
    // Adding the depth keeps what is divided positive, so that it rounds down.
    const first = (2 * depth * (lowRise + lowRun) + lowRun) / (2 * lowRun) - depth;
    const last = (2 * depth * (highRise + highRun) + highRun - 1) / (2 * highRun) - depth;
    let wasWall = true;
    for (let side = first; side <= last; side++) {
      const dx = isUpright ? side : out;
      const dy = isUpright ? out : side;
      const isOnMap = <u32>(column + dx) < columns && <u32>(row + dy) < addressIn(fog, MaskWord.rows);
      const cell = (row + dy) * <i32>columns + column + dx;
      const isOpaque = !isOnMap || get<u8>(walls, cell) != 0;
      const isWall =
        isOpaque || (get<u8>(walls, cell - stepOut) != 0 && get<u8>(walls, cell - signOf(side) * stepAside) != 0);
      const isBetween = isOpaque || (!isWall && side * lowRun >= depth * lowRise && side * highRun <= depth * highRise);
      const down = <f32>dy * aspect;
      if (isOnMap && isBetween && <f32>(dx * dx) + down * down <= reach * reach)
        store<u8>(cells + (cell << 1), Known.inSight);
      if (side > first && wasWall && !isWall) {
        lowRise = 2 * side - 1;
        lowRun = 2 * depth;
      }
      if (!wasWall && isWall)
        seeQuarter(fog, cells, column, row, reach, quarter, depth + 1, lowRise, lowRun, 2 * side - 1, 2 * depth);
      wasWall = isWall;
    }
    if (wasWall) return;
  }
}

/** Looks from every eye in some rows of cells. */
export function castSight(first: i32, end: i32, local: usize, fog: usize, cells: usize): void {
  const columns = <i32>addressIn(fog, MaskWord.columns);
  for (let row = first; row < end; row++)
    for (let column = 0; column < columns; column++) {
      const eyes = <i32>get<u16>(addressIn(fog, FogWord.eyes), row * columns + column);
      if (eyes == 0) continue;
      const before = column > 0 ? <i32>get<u16>(addressIn(fog, FogWord.eyes), row * columns + column - 1) : 0;
      const high = eyes >> 8;
      const low = eyes & 0xff;
      if (high > 0) seeDisc(fog, cells, column, row, <f32>high - RIM, before >> 8 >= high);
      if (low <= high) continue;
      const reach = <f32>low - RIM;
      if (!hasWallsWithin(fog, column, row, low, <i32>(reach / aspectOf(fog)) + 1)) {
        seeDisc(fog, cells, column, row, reach, (before & 0xff) >= low);
        continue;
      }
      store<u8>(cells + ((row * columns + column) << 1), Known.inSight);
      for (let quarter = 0; quarter < 4; quarter++) seeQuarter(fog, cells, column, row, reach, quarter, 1, -1, 1, 1, 1);
    }
}
