// Filling, adding and summing over a shape. A cell is in it if its centre is. A thread takes whole rows, and each row has its own sum.
import { floatIn, get, put } from '../../kernels/index';
import { GridWord, ShapeValue, Stroke } from '../layout';
import { countIn, setValue, valueIn, wrapped } from './cells';

/** @inline */
function isNearLine(shape: usize, x: f64, y: f64): bool {
  const dx = get<f64>(shape, ShapeValue.toX) - get<f64>(shape, ShapeValue.x);
  const dy = get<f64>(shape, ShapeValue.toY) - get<f64>(shape, ShapeValue.y);
  x -= get<f64>(shape, ShapeValue.x);
  y -= get<f64>(shape, ShapeValue.y);
  const share = dx == 0 && dy == 0 ? 0 : min(max((x * dx + y * dy) / (dx * dx + dy * dy), 0), 1);
  x -= dx * share;
  y -= dy * share;
  return x * x + y * y <= get<f64>(shape, ShapeValue.radius) * get<f64>(shape, ShapeValue.radius);
}

/** The rows count from `top`, and may lie past the edges of a grid that wraps. With no `shape`, it is the whole box. */
export function strokeRows(
  first: i32,
  end: i32,
  local: usize,
  grid: usize,
  shape: usize,
  left: i32,
  right: i32,
  top: i32,
  stroke: Stroke,
  value: f64,
  sums: usize,
): void {
  const columns = countIn(grid, GridWord.columns);
  const width = <f64>floatIn(grid, GridWord.cellWidth);
  for (let index = first; index < end; index++) {
    const y = (<f64>(top + index) + 0.5) * floatIn(grid, GridWord.cellHeight);
    const start = wrapped(top + index, countIn(grid, GridWord.rows)) * columns;
    let sum: f64 = 0;
    for (let column = left; column < right; column++) {
      if (shape && !isNearLine(shape, (<f64>column + 0.5) * width, y)) continue;
      const place = start + wrapped(column, columns);
      if (stroke == Stroke.sum) sum += valueIn(grid, place);
      else setValue(grid, place, stroke == Stroke.add ? valueIn(grid, place) + value : value);
    }
    put<f64>(sums, index, sum);
  }
}
