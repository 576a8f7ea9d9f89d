// Diffusion by explicit steps of the five-point stencil, in place. Each band of a chunk's height keeps copies of three rows as they
// were, with a cell more at each end. The rows around a band are copied for all bands first, so that no thread reads what another
// writes. A wall is a NaN in those copies, and nothing flows to or from one.
import { addressIn, floatIn, get, put, ValueType } from '../../kernels/index';
import { CHUNK, CHUNK_BITS, GridWord } from '../layout';
import { addressOf, copyBytes, countIn, setValue, typeOf, valueIn, wrapped } from './cells';

/** Adding this and taking it away again leaves no value so tiny that arithmetic on it is slow. */
const FLUSH = 1e-20;

/** The words that describe the walls: a byte for each tile, their columns and rows, and a tile's size as floats. */
enum WallWord {
  closed,
  columns,
  rows,
  width,
  height,
}

/**
 * One of a band's four copies. Each has room for a vector before and after its cells.
 * @inline
 */
function lineOf(grid: usize, lines: usize, band: i32, line: i32): usize {
  const bytes = (((countIn(grid, GridWord.columns) << countIn(grid, GridWord.shift)) + 63) & ~63) + 64;
  return lines + (band * 4 + line) * bytes + 32;
}

function markWalls<T>(grid: usize, walls: usize, row: i32, line: usize): void {
  const tileRow = <i32>(((<f64>row + 0.5) * floatIn(grid, GridWord.cellHeight)) / floatIn(walls, WallWord.height));
  if (tileRow >= <i32>addressIn(walls, WallWord.rows)) return;
  const tiles = <i32>addressIn(walls, WallWord.columns);
  const cellsToTile = <f64>floatIn(walls, WallWord.width) / floatIn(grid, GridWord.cellWidth);
  for (let tile = 0; tile < tiles; tile++) {
    if (!get<u8>(addressIn(walls, WallWord.closed), tileRow * tiles + tile)) continue;
    const end = min(<i32>ceil(<f64>(tile + 1) * cellsToTile - 0.5), countIn(grid, GridWord.columns));
    for (let column = <i32>ceil(<f64>tile * cellsToTile - 0.5); column < end; column++) put<T>(line, column, <T>NaN);
  }
}

/** Beyond a closed edge lies a copy of the edge, so nothing flows there. */
function copyRow<T>(grid: usize, walls: usize, wanted: i32, line: usize): void {
  const columns = countIn(grid, GridWord.columns);
  const rows = countIn(grid, GridWord.rows);
  const wraps = countIn(grid, GridWord.wraps) != 0;
  const row = wraps ? wrapped(wanted, rows) : min(max(wanted, 0), rows - 1);
  const from = addressOf(grid, 0, row);
  for (let at = 0; at < columns * <i32>sizeof<T>(); at += 64) {
    v128.store(line + at, v128.load(from + at));
    v128.store(line + at, v128.load(from + at, 16), 16);
    v128.store(line + at, v128.load(from + at, 32), 32);
    v128.store(line + at, v128.load(from + at, 48), 48);
  }
  if (walls) markWalls<T>(grid, walls, row, line);
  put<T>(line, -1, get<T>(line, wraps ? columns - 1 : 0));
  put<T>(line, columns, get<T>(line, wraps ? 0 : columns - 1));
}

export function copyBandEdges(first: i32, end: i32, local: usize, grid: usize, walls: usize, lines: usize): void {
  for (let band = first; band < end; band++)
    for (let side = 0; side < 2; side++) {
      const row = side ? min((band + 1) << CHUNK_BITS, countIn(grid, GridWord.rows)) : (band << CHUNK_BITS) - 1;
      if (typeOf(grid) == ValueType.f32) copyRow<f32>(grid, walls, row, lineOf(grid, lines, band, side * 3));
      else copyRow<f64>(grid, walls, row, lineOf(grid, lines, band, side * 3));
    }
}

/** @inline */
function flowFrom<T>(neighbour: v128, own: v128): v128 {
  const flow = v128.sub<T>(neighbour, own);
  return v128.and(flow, v128.eq<T>(flow, flow));
}

/** @inline */
function diffused<T>(
  above: usize,
  here: usize,
  below: usize,
  cell: usize,
  share: v128,
  kept: v128,
  hasWalls: bool,
): v128 {
  const own = v128.load(here);
  const left = v128.load(here - sizeof<T>());
  const right = v128.load(here + sizeof<T>());
  const across = hasWalls ? v128.add<T>(flowFrom<T>(left, own), flowFrom<T>(right, own)) : v128.add<T>(left, right);
  const down = hasWalls
    ? v128.add<T>(flowFrom<T>(v128.load(above), own), flowFrom<T>(v128.load(below), own))
    : v128.add<T>(v128.load(above), v128.load(below));
  const next = v128.add<T>(
    v128.mul<T>(hasWalls ? v128.load(cell) : own, kept),
    v128.mul<T>(v128.add<T>(across, down), share),
  );
  return v128.sub<T>(v128.add<T>(next, v128.splat<T>(<T>FLUSH)), v128.splat<T>(<T>FLUSH));
}

/** @inline */
function diffuseRow<T>(
  above: usize,
  here: usize,
  below: usize,
  out: usize,
  bytes: i32,
  share: v128,
  kept: v128,
  hasWalls: bool,
  spare: usize,
): void {
  let at = 0;
  for (; at + 32 <= bytes; at += 32) {
    v128.store(out + at, diffused<T>(above + at, here + at, below + at, out + at, share, kept, hasWalls));
    v128.store(
      out + at + 16,
      diffused<T>(above + at + 16, here + at + 16, below + at + 16, out + at + 16, share, kept, hasWalls),
    );
  }
  for (; at < bytes; at += 16) {
    v128.store(spare, diffused<T>(above + at, here + at, below + at, out + at, share, kept, hasWalls));
    copyBytes(out + at, spare, min(bytes - at, 16));
  }
}

/**
 * The usual case, which is 32-bit floats with no walls in rows of whole vectors, needs only a copy of the row above. It makes that as
 * it goes, and takes each cell's left and right neighbours from registers.
 */
function diffusePlainRow(
  above: usize,
  here: usize,
  below: usize,
  bytes: i32,
  wraps: bool,
  share: v128,
  kept: v128,
): void {
  const last = here + bytes - 16;
  const beyond = v128.load32_splat(wraps ? here : last + 12);
  const flush = f32x4.splat(<f32>FLUSH);
  let before = v128.load32_splat(wraps ? last + 12 : here);
  for (let own = v128.load(here); here <= last; above += 16, here += 16, below += 16) {
    const after = here < last ? v128.load(here, 16) : beyond;
    const across = f32x4.add(v128.shuffle<f32>(before, own, 3, 4, 5, 6), v128.shuffle<f32>(own, after, 1, 2, 3, 4));
    const around = f32x4.add(across, f32x4.add(v128.load(above), v128.load(below)));
    v128.store(above, own);
    v128.store(here, f32x4.sub(f32x4.add(f32x4.add(f32x4.mul(own, kept), f32x4.mul(around, share)), flush), flush));
    before = own;
    own = after;
  }
}

function diffuseBand<T>(grid: usize, walls: usize, lines: usize, band: i32, rate: f64, kept: f64, spare: usize): void {
  const top = band << CHUNK_BITS;
  const rows = min(CHUNK, countIn(grid, GridWord.rows) - top);
  const bytes = countIn(grid, GridWord.columns) * <i32>sizeof<T>();
  const share = v128.splat<T>(<T>((rate / 4) * kept));
  const own = v128.splat<T>(<T>(walls ? kept : (1 - rate) * kept));
  if (sizeof<T>() == 4 && !walls && bytes % 16 == 0) {
    const wraps = countIn(grid, GridWord.wraps) != 0;
    for (let row = 0, here = addressOf(grid, 0, top); row < rows; row++, here += bytes)
      diffusePlainRow(
        lineOf(grid, lines, band, 0),
        here,
        row + 1 < rows ? here + bytes : lineOf(grid, lines, band, 3),
        bytes,
        wraps,
        share,
        own,
      );
    return;
  }
  copyRow<T>(grid, walls, top, lineOf(grid, lines, band, 1));
  for (let row = 0; row < rows; row++) {
    const below = lineOf(grid, lines, band, row + 1 < rows ? (row + 2) % 3 : 3);
    if (row + 1 < rows) copyRow<T>(grid, walls, top + row + 1, below);
    const above = lineOf(grid, lines, band, row % 3);
    const here = lineOf(grid, lines, band, (row + 1) % 3);
    if (walls) diffuseRow<T>(above, here, below, addressOf(grid, 0, top + row), bytes, share, own, true, spare);
    else diffuseRow<T>(above, here, below, addressOf(grid, 0, top + row), bytes, share, own, false, spare);
  }
}

/** `walls` is 0, or the words of `WallWord`. Each cell keeps the share `kept` of what it then has. */
export function diffuseBands(
  first: i32,
  end: i32,
  local: usize,
  grid: usize,
  walls: usize,
  lines: usize,
  rate: f64,
  kept: f64,
): void {
  for (let band = first; band < end; band++)
    if (typeOf(grid) == ValueType.f32) diffuseBand<f32>(grid, walls, lines, band, rate, kept, local);
    else diffuseBand<f64>(grid, walls, lines, band, rate, kept, local);
}

/** A whole number is rounded towards 0, so that it gets there. */
export function scaleCells(first: i32, end: i32, local: usize, grid: usize, kept: f64): void {
  const values = addressIn(grid, GridWord.values);
  const flush = f32x4.splat(<f32>FLUSH);
  const type = typeOf(grid);
  for (; type == ValueType.f32 && first + 4 <= end; first += 4) {
    const next = f32x4.mul(v128.load(values + first * 4), f32x4.splat(<f32>kept));
    v128.store(values + first * 4, f32x4.sub(f32x4.add(next, flush), flush));
  }
  for (; first < end; first++) {
    const next = valueIn(grid, first) * kept;
    setValue(grid, first, type > ValueType.f64 ? trunc(next) : next + FLUSH - FLUSH);
  }
}
