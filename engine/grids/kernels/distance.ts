// The exact Euclidean distance transform, after Felzenszwalb and Huttenlocher: the rows to the nearest mark in each column, and then
// the lower envelope of their parabolas along each row. A thread takes whole columns, and then whole bands of rows.
import { floatIn, get, put } from '../../kernels/index';
import { CHUNK, CHUNK_BITS, GridWord } from '../layout';
import { countIn, isMarked, setValue, valueIn, wrapped } from './cells';

const NONE = 0xffff;

/** Writes 16 bits for each cell. A grid that wraps is swept twice each way. */
export function findRowsToMarks(
  first: i32,
  end: i32,
  local: usize,
  source: usize,
  gaps: usize,
  least: f64,
  most: f64,
  isNot: bool,
): void {
  const columns = countIn(source, GridWord.columns);
  const rows = countIn(source, GridWord.rows);
  for (let row = 0; row < rows; row++)
    for (let place = row * columns + first; place < row * columns + end; place++)
      put<u16>(gaps, place, isMarked(valueIn(source, place), least, most, isNot) ? 0 : <u16>NONE);
  const sweep = countIn(source, GridWord.wraps) ? rows * 2 : rows;
  for (let way = 0; way < 2; way++)
    for (let step = 1; step < sweep; step++) {
      const own = gaps + wrapped(way ? sweep - 1 - step : step, rows) * columns * 2;
      const before = gaps + wrapped(way ? sweep - step : step - 1, rows) * columns * 2;
      for (let column = first; column < end; column++)
        put<u16>(own, column, <u16>min(<i32>get<u16>(own, column), <i32>get<u16>(before, column) + 1));
    }
}

/** The stack has a parabola's column, its height and where it begins to be the lowest, as three floats. */
function writeRow(grid: usize, gaps: usize, row: i32, stack: usize): void {
  const columns = countIn(grid, GridWord.columns);
  const width = <f64>floatIn(grid, GridWord.cellWidth);
  const aspect = <f64>floatIn(grid, GridWord.cellHeight) / width;
  const beyond = countIn(grid, GridWord.wraps) ? (columns + 1) >> 1 : 0;
  let count = 0;
  for (let column = -beyond; column < columns + beyond; column++) {
    const gap = get<u16>(gaps, row * columns + wrapped(column, columns));
    if (gap == NONE) continue;
    const x = <f64>column;
    const height = <f64>gap * aspect * (<f64>gap * aspect);
    let from = -Infinity;
    for (; count > 0; count--) {
      const other = get<f64>(stack, count * 3 - 3);
      from = (height + x * x - get<f64>(stack, count * 3 - 2) - other * other) / (2 * (x - other));
      if (from > get<f64>(stack, count * 3 - 1)) break;
    }
    put<f64>(stack, count * 3, x);
    put<f64>(stack, count * 3 + 1, height);
    put<f64>(stack, count++ * 3 + 2, from);
  }
  for (let column = 0, lowest = 0; column < columns; column++) {
    while (lowest + 1 < count && get<f64>(stack, lowest * 3 + 5) < <f64>column) lowest++;
    const dx = <f64>column - get<f64>(stack, lowest * 3);
    setValue(
      grid,
      row * columns + column,
      count > 0 ? sqrt(dx * dx + get<f64>(stack, lowest * 3 + 1)) * width : Infinity,
    );
  }
}

/** Each band has a stack of 48 bytes for each column, and 48 more. */
export function writeDistances(first: i32, end: i32, local: usize, grid: usize, gaps: usize, stacks: usize): void {
  for (let band = first; band < end; band++)
    for (let row = band << CHUNK_BITS; row < min((band << CHUNK_BITS) + CHUNK, countIn(grid, GridWord.rows)); row++)
      writeRow(grid, gaps, row, stacks + band * (countIn(grid, GridWord.columns) + 1) * 48);
}
