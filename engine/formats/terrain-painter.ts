// Painting a terrain, with the tiles at its edges.
import { ALL_CORNERS, type Piece, type Terrain } from './terrain.ts';

/** A layer of tiles to paint on. */
export interface TerrainSheet {
  columns: number;
  rows: number;
  /** Its cells as they were before any painting. */
  before: Uint16Array;
  pieceOf(cell: number): Piece | undefined;
  cellOf(piece?: Piece): number;
  put(place: number, cell: number): void;
}

export class TerrainPainter {
  /** The places that are painted: the corners of the cells for a terrain with edges, and else the cells. */
  readonly columns: number;
  readonly rows: number;
  private readonly known = new Int8Array(1 << 16).fill(-1);
  private readonly cells = new Map<Piece | undefined, number>();

  constructor(
    private readonly sheet: TerrainSheet,
    private readonly terrain: Terrain,
  ) {
    [this.columns, this.rows] = [sheet.columns, sheet.rows].map((lines) => lines + Number(terrain.hasEdges));
  }

  /** A number that is the same for the places over which a fill spreads. */
  readonly valueAt = (place: number): number => {
    if (this.terrain.hasEdges) return this.wasCovered(place % this.columns, Math.floor(place / this.columns));
    return this.coveredBefore(place) ? -1 : this.sheet.before[place];
  };

  /** Lays it down at the places that have a 1, or takes it away. Where it is as it should be, its tiles stay. It may mark more. */
  paint(marks: Uint8Array, erases: boolean): void {
    const { columns, rows } = this.sheet;
    const [top, bottom] = [marks.indexOf(1), marks.lastIndexOf(1)].map((place) => Math.floor(place / this.columns));
    let unfit: number[] = [];
    for (let row = Math.max(top - 1, 0); row <= Math.min(bottom, rows - 1); row++)
      for (let column = 0; column < columns; column++) this.paintCell(marks, erases, column, row, unfit);

    // Most tilesets have no tile for two opposite corners. Such a cell is painted whole, and its neighbours follow.
    while (unfit.length > 0) {
      const cells = unfit;
      unfit = [];
      for (const place of cells)
        for (let which = 0; which < 4; which++)
          marks[place + Math.floor(place / columns) + (which & 1) + (which >> 1) * this.columns] = 1;
      for (const place of cells)
        for (let around = 0; around < 9; around++) {
          const [column, row] = [
            (place % columns) + (around % 3) - 1,
            Math.floor(place / columns) + Math.floor(around / 3) - 1,
          ];
          if (column >= 0 && row >= 0 && column < columns && row < rows)
            this.paintCell(marks, erases, column, row, unfit);
        }
      unfit = [...new Set(unfit)];
    }
  }

  private paintCell(marks: Uint8Array, erases: boolean, column: number, row: number, unfit: number[]): void {
    const { sheet, terrain, columns } = this;
    const at = row * columns + column;
    const marked = terrain.hasEdges
      ? marks[at] | (marks[at + 1] << 1) | (marks[at + columns] << 2) | (marks[at + columns + 1] << 3)
      : marks[at] * ALL_CORNERS;
    if (marked === 0) return;
    let corners = erases ? 0 : marked;
    for (let which = 0; marked !== ALL_CORNERS && which < 4; which++)
      if (!(marked & (1 << which))) corners |= this.wasCovered(column + (which & 1), row + (which >> 1)) << which;
    const place = row * sheet.columns + column;
    if (!terrain.hasPieceFor(corners)) return void unfit.push(place);
    const before = this.coveredBefore(place);
    sheet.put(
      place,
      corners === before || (erases && before === 0)
        ? sheet.before[place]
        : this.cellOf(terrain.pieceFor(corners, column, row)),
    );
  }

  private cellOf(piece?: Piece): number {
    let cell = this.cells.get(piece);
    if (cell === undefined) this.cells.set(piece, (cell = this.sheet.cellOf(piece)));
    return cell;
  }

  /** The corners of a cell that the terrain covered. */
  private coveredBefore(place: number): number {
    const cell = this.sheet.before[place];
    if (this.known[cell] < 0) this.known[cell] = this.terrain.cornersOf(this.sheet.pieceOf(cell));
    return this.known[cell];
  }

  /** 1 if it covered a corner in any of the four cells there. */
  private wasCovered(across: number, down: number): number {
    const { columns, rows } = this.sheet;
    for (let which = 0; which < 4; which++) {
      const column = across - (which & 1);
      const row = down - (which >> 1);
      if (
        column >= 0 &&
        row >= 0 &&
        column < columns &&
        row < rows &&
        this.coveredBefore(row * columns + column) & (1 << which)
      )
        return 1;
    }
    return 0;
  }
}
