// Sorts the entries that a grid has gained since its build into one more level, by counting. That costs what they are, where a
// build would cost all the rows. The build's own entries stay where they are, so a point tree of those stays good.
import { cellOf, entryAt, Grid, levelOf } from '../../broadphase/kernels/grid';
import { ENTRY_BYTES, MIN_CELLS } from '../../broadphase/layout';
import { get, put } from '../../memory/kernels/access';

/** Its cells are this many times as wide as the first level's, because its entries are fewer. */
const WIDENING: f32 = 4;

/** `cells` has room for two words for each of them, and `spare` for a copy. Those that are gone are dropped. Returns the number of all entries. */
export function sortLateEntries(grid: Grid, cells: usize, spare: usize): i32 {
  if (grid.inCells == grid.sorted) grid.levels++;
  const level = levelOf(grid, grid.levels - 1);
  let count = 0;
  level.reach = 0;
  for (let index = grid.sorted; index < grid.count; index++) {
    const entry = entryAt(grid.entries, index);
    if (!(entry.extent >= 0)) continue;
    level.reach = max(level.reach, entry.extent);
    v128.store(spare + count++ * ENTRY_BYTES, v128.load(changetype<usize>(entry)));
  }
  if (count == 0) grid.levels--;
  grid.count = grid.inCells = level.end = grid.sorted + count;
  grid.placed = min(grid.placed, grid.sorted);
  grid.fingerprint = 0;
  if (count == 0) return grid.count;

  const size = max(1 << (32 - clz(count)), MIN_CELLS);
  level.cells = cells;
  level.mask = size - 1;
  level.stride = (<i32>sqrt<f32>(<f32>size)) | 1;
  level.first = grid.sorted;
  level.cellsPerPixel = min(levelOf(grid, 0).cellsPerPixel / WIDENING, 1 / (level.reach * 2));
  memory.fill(cells, 0, (size + 1) << 2);
  for (let index = 0; index < count; index++) {
    const cell = cellOf(level, entryAt(spare, index));
    put<i32>(cells, cell, get<i32>(cells, cell) + 1);
  }
  for (let cell = 0, end = grid.sorted; cell <= size; cell++) put<i32>(cells, cell, (end += get<i32>(cells, cell)));
  for (let index = 0; index < count; index++) {
    const cell = cellOf(level, entryAt(spare, index));
    const place = get<i32>(cells, cell) - 1;
    put<i32>(cells, cell, place);
    v128.store(grid.entries + place * ENTRY_BYTES, v128.load(spare + index * ENTRY_BYTES));
  }
  return grid.count;
}
