import type { Column, Point } from '../sim/index.ts';
import { GridWord } from './layout.ts';
import type { Sheet } from './sheet.ts';

/** What can be read of a grid anywhere, also in a range. */
export class GridReader<Values extends Column = Column> {
  /** @internal */
  constructor(
    /** @internal */
    readonly sheet: Sheet<Values>,
  ) {}

  get columns(): number {
    return this.sheet.columns;
  }

  get rows(): number {
    return this.sheet.rows;
  }

  /** A cell's size, in world pixels. */
  get cellWidth(): number {
    return this.sheet.floats[GridWord.cellWidth];
  }

  get cellHeight(): number {
    return this.sheet.floats[GridWord.cellHeight];
  }

  /** A cell's value. Beyond a closed edge it is the grid's `outside`. */
  get(column: number, row: number): number {
    const place = this.placeOf(column, row);
    return place < 0 ? (this.sheet.definition.outside ?? 0) : this.sheet.values[place];
  }

  /** The value of the cell at a point of the world. */
  at({ x, y }: Point): number {
    return this.get(x / this.cellWidth, y / this.cellHeight);
  }

  /** The value at a point, blended from the four nearest cells. Beyond a closed edge it is that of the edge. */
  blendAt({ x, y }: Point): number {
    return this.sheet.call('blendAt', x / this.cellWidth, y / this.cellHeight);
  }

  /** What the value gains in a pixel there, across and down. */
  slopeAt(point: Point): Point {
    const [x, y] = [point.x / this.cellWidth, point.y / this.cellHeight];
    return { x: this.sheet.call('slopeAt', x, y, 1, 0), y: this.sheet.call('slopeAt', x, y, 0, 1) };
  }

  /** A cell's index in `values`, round the edges of a grid that wraps, or −1 beyond a closed one. */
  placeOf(column: number, row: number): number {
    const { columns, rows, wraps } = this.sheet;
    if (column >= 0 && row >= 0 && column < columns && row < rows)
      return Math.floor(row) * columns + Math.floor(column);
    if (!wraps || !Number.isFinite(column + row)) return -1;
    return (
      (((Math.floor(row) % rows) + rows) % rows) * columns + (((Math.floor(column) % columns) + columns) % columns)
    );
  }
}

/** A grid as a range has it. */
export class GridInRange<Values extends Column = Column> extends GridReader<Values> {
  /** All the cells, row by row. A range must not write them. */
  readonly values: Values = this.sheet.values;
}
