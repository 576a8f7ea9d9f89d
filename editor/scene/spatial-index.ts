/** A rectangle by its edges. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

interface Cell {
  column: number;
  row: number;
  itemIndexes: Set<number>;
}

/**
 * Finds items by place, and follows one change at a constant cost. Each lies in one cell, by its centre, of the grid
 * whose cells are the smallest power of two that its reach fits in.
 */
export class SpatialIndex {
  private readonly grids = new Map<number, Map<string, Cell>>();
  private readonly homes = new Map<number, { grid: Map<string, Cell>; key: string }>();

  set(itemIndex: number, x: number, y: number, reach: number): void {
    this.delete(itemIndex);
    const size = 2 ** Math.ceil(Math.log2(Math.max(reach * 2, 8)));
    const [column, row] = [Math.floor(x / size), Math.floor(y / size)];
    const key = `${column} ${row}`;
    const grid = this.grids.get(size) ?? new Map<string, Cell>();
    const cell = grid.get(key) ?? { column, row, itemIndexes: new Set() };
    this.grids.set(size, grid.set(key, cell));
    cell.itemIndexes.add(itemIndex);
    this.homes.set(itemIndex, { grid, key });
  }

  delete(itemIndex: number): void {
    const home = this.homes.get(itemIndex);
    const cell = home?.grid.get(home.key);
    cell?.itemIndexes.delete(itemIndex);
    if (cell?.itemIndexes.size === 0) home?.grid.delete(home.key);
    this.homes.delete(itemIndex);
  }

  /** Every item index that reaches into the box, and some that are only near it. */
  *near({ left, top, right, bottom }: Box): Generator<number> {
    for (const [size, grid] of this.grids) {
      const [first, upper] = [left, top].map((edge) => Math.floor(edge / size - 0.5));
      const [last, lower] = [right, bottom].map((edge) => Math.floor(edge / size + 0.5));
      if ((last - first + 1) * (lower - upper + 1) > grid.size) {
        for (const { column, row, itemIndexes } of grid.values())
          if (column >= first && column <= last && row >= upper && row <= lower) yield* itemIndexes;
        continue;
      }
      for (let row = upper; row <= lower; row++) {
        for (let column = first; column <= last; column++) yield* grid.get(`${column} ${row}`)?.itemIndexes ?? [];
      }
    }
  }
}
