import { writeRow, type SceneTiles } from '../../engine/formats/scene-tiles.ts';
import { MAX_SIDE } from '../../engine/formats/tiles.ts';
import { TILE_MASK } from '../../engine/layouts/cells.ts';
import type { EditedScene } from './edited-scene.ts';
import { figureOfSprite } from './sprite-figure.ts';
import type { Piece } from './terrain.ts';

/** The scene's tiles, grown to cover its world. A scene with none gets tiles as large as the picture of the first. */
export function tilesOf({ document, world, game, run }: EditedScene): SceneTiles {
  const [first] = game.vocabulary.tiles.values();
  const own = document.settings.tiles as Partial<SceneTiles> | undefined;
  const size = own?.size ?? figureOfSprite(run.files.manifest, first.sprite).width;
  const cover = (lines = 1, side: number) => Math.max(lines, Math.min(Math.ceil(side / size), MAX_SIDE));
  return {
    size,
    columns: cover(own?.columns, world.right),
    rows: cover(own?.rows, world.bottom),
    palette: own?.palette ?? [],
    layers: own?.layers ?? {},
  };
}

/** A copy of one layer of a scene's tiles, to paint on. The scene has none of it until `commit`. */
export class TileSheet {
  readonly columns: number;
  readonly rows: number;
  private readonly tiles: SceneTiles;
  private readonly palette: string[];
  private readonly before: Uint16Array;
  private readonly cells: Uint16Array;
  private readonly touchedRows = new Set<number>();

  constructor(
    private readonly work: EditedScene,
    readonly layer: string,
  ) {
    const { columns, rows, palette } = (this.tiles = tilesOf(work));
    [this.columns, this.rows, this.palette] = [columns, rows, [...palette]];
    this.before = new Uint16Array(columns * rows);
    const own = work.document.scene.tiles?.layers.find(({ name }) => name === layer);
    for (let row = 0; own && row < own.rows; row++)
      this.before.set(own.cells.subarray(row * own.columns, (row + 1) * own.columns), row * columns);
    this.cells = this.before.slice();
  }

  get hasChanged(): boolean {
    return !this.changes().next().done;
  }

  /** The cell as it was before any painting. */
  readonly valueAt = (place: number): number => this.before[place];

  pieceOf(cell: number): Piece | undefined {
    return cell === 0 ? undefined : { tile: this.palette[(cell & TILE_MASK) - 1], flips: cell & ~TILE_MASK };
  }

  set(place: number, piece?: Piece): void {
    const number = piece ? this.palette.indexOf(piece.tile) + 1 || this.palette.push(piece.tile) : 0;
    this.cells[place] = piece ? number | piece.flips : 0;
    if (this.cells[place] !== this.before[place]) this.touchedRows.add(Math.floor(place / this.columns));
  }

  /** Each cell that has changed. */
  *changes(): Generator<{ column: number; row: number; piece?: Piece }> {
    const { columns, cells, before } = this;
    for (const row of this.touchedRows)
      for (let column = 0, place = row * columns; column < columns; column++, place++)
        if (cells[place] !== before[place]) yield { column, row, piece: this.pieceOf(cells[place]) };
  }

  /** Makes it one undo step, if anything has changed. Only the rows that have are written anew. */
  commit(label: string): void {
    const { tiles, layer, columns, palette } = this;
    const { document } = this.work;
    if (!this.hasChanged) return;
    const lines = Array.from({ length: this.rows }, (_, row) =>
      this.touchedRows.has(row)
        ? writeRow(this.cells.subarray(row * columns, (row + 1) * columns))
        : (tiles.layers[layer]?.[row] ?? ''),
    );
    const layers = { ...tiles.layers, [layer]: lines };
    document.commit(label, { settings: { ...document.settings, tiles: { ...tiles, palette, layers } } });
  }
}
