// The search of a grid for the body that is nearest to a point.
import { Local } from '../../memory/layout';
import { beginSearch, hasCandidate, takeCandidate } from './gather';
import { Grid, levelOf } from './grid';
import { isWanted } from './side';

/** The cell size of a grid that has no cells, in pixels. Any would do. */
const PLAIN_CELL: f64 = 64;

/** The cell size of the level that holds the smallest bodies. */
export function cellSize(grid: Grid): f64 {
  const size = grid.levels > 0 ? 1 / <f64>levelOf(grid, 0).cellsPerPixel : PLAIN_CELL;
  return size > 0 ? size : PLAIN_CELL;
}

/**
 * The row whose body's centre is nearest, of those that `walls` do not hide, or -1. The search square starts with the cells around
 * the point, and doubles until it holds the answer. Its second result is about how many entries in cells that took.
 * `walls` is an object with `hide`, or 0.
 */
export function nearestRow<Walls>(
  local: usize,
  side: usize,
  grid: Grid,
  x: f32,
  y: f32,
  most: f64,
  except: i32,
  team: i32,
  allies: bool,
  walls: Walls,
): i32 {
  let nearest = -1;
  let least = most * most;
  let work = 0;
  for (let reach = min(cellSize(grid) * 1.5, most); ; reach = work > grid.count ? most : min(reach * 2, most)) {
    const half = min(reach, <f64>f32.MAX_VALUE);
    const search = beginSearch(local, grid, x, y, half, half);
    while (hasCandidate(search)) {
      const entry = takeCandidate(search);
      const row = entry.row;
      const dx = <f64>entry.x - x;
      const dy = <f64>entry.y - y;
      const squared = dx * dx + dy * dy;
      const isNearer = squared < least || (squared == least && <u32>row < <u32>nearest);
      if (!isNearer || row == except || !isWanted(side, row, team, allies)) continue;
      if (isReference<Walls>() && walls.hide(local, x, y, entry)) continue;
      least = squared;
      nearest = row;
    }
    work += search.work - (grid.count - grid.inCells) + 1;
    if (!(least > reach * reach)) break;
  }
  store<f64>(local + Local.result, work);
  return nearest;
}
