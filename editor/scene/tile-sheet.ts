import type { Amount } from '../../engine/config/amount.ts';
import { InputError } from '../../engine/config/input-error.ts';
import { writeRow, type SceneTiles as WrittenTiles } from '../../engine/formats/scene-tiles.ts';
import type { Piece } from '../../engine/formats/terrain.ts';
import { MAX_SIDE } from '../../engine/formats/tiles.ts';
import { ownCells, type Tiled, type Tiling } from '../../engine/formats/tiling.ts';
import { TILE_MASK } from '../../engine/layouts/cells.ts';
import type { EditedScene } from './edited-scene.ts';
import { groupHasFlag, type ItemFlag, tileGroupOf } from './item-flags.ts';
import { figureOfSprite } from './sprite-figure.ts';
import { worldInCells } from './tile-areas.ts';

/** A scene's tiles, with their size as it is now. */
export type SceneTiles = Omit<WrittenTiles, 'size' | 'columns' | 'rows'> & Record<'size' | 'columns' | 'rows', number>;

/** The scene's tiles, grown to cover its world. A scene with none gets tiles as large as the picture of the first. */
export function tilesOf(work: EditedScene): SceneTiles {
  const { document, world, game, run } = work;
  const [first] = game.vocabulary.tiles.values();
  const own = document.settings.tiles as Partial<WrittenTiles> | undefined;
  const [listed] = document.scene.tiles?.layers ?? [];
  const naturalSize = () =>
    figureOfSprite(run.files.manifest, first.sprite).width / (work.isometricOn(first.layer) || 1);
  const size = work.resolve((own && work.mirror.generated?.tileSize) ?? own?.size ?? naturalSize());
  const { layout, aspect } = own ?? {};
  const needed = worldInCells(world, ownCells(size, layout, aspect));
  const cover = (lines: Amount = 1, covering: number, least = 1) =>
    typeof lines === 'number'
      ? Math.max(lines, Math.min(covering, MAX_SIDE))
      : Math.max(Math.round(work.resolve(lines)), least);
  return {
    size,
    ...(layout && { layout }),
    ...(aspect && { aspect }),
    columns: cover(own?.columns, needed.columns, listed?.columns),
    rows: cover(own?.rows, needed.rows, listed?.rows),
    palette: own?.palette ?? [],
    layers: own?.layers ?? {},
  };
}

/** The shape and the places of the cells of the scene's tiles. */
export function cellsOf(work: EditedScene): Tiled {
  const { size, layout, aspect } = tilesOf(work);
  return ownCells(size, layout, aspect);
}

/** The tiles as the file is to have them, in which a size that follows the config goes on doing so. */
export function writtenTilesOf(work: EditedScene): WrittenTiles {
  const own = Object.entries(work.document.settings.tiles ?? {});
  return { ...tilesOf(work), ...Object.fromEntries(own.filter(([, value]) => typeof value !== 'number')) };
}

/** A copy of one layer of a scene's tiles, to paint on. */
class TileSheet {
  readonly columns: number;
  readonly rows: number;
  readonly before: Uint16Array;
  private readonly cells: Uint16Array;
  private readonly touchedRows = new Set<number>();

  constructor(
    { columns, rows }: SceneTiles,
    readonly tiling: Tiling | undefined,
    private readonly palette: string[],
    own?: { columns: number; rows: number; cells: Uint16Array },
  ) {
    [this.columns, this.rows] = [columns, rows];
    this.before = new Uint16Array(columns * rows);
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

  /** What is there by now, with all that was painted. */
  pieceAt(place: number): Piece | undefined {
    return this.pieceOf(this.cells[place]);
  }

  cellOf(piece?: Piece): number {
    return piece ? (this.palette.indexOf(piece.tile) + 1 || this.palette.push(piece.tile)) | piece.flips : 0;
  }

  set(place: number, piece?: Piece): void {
    this.put(place, this.cellOf(piece));
  }

  put(place: number, cell: number): void {
    this.cells[place] = cell;
    if (this.cells[place] !== this.before[place]) this.touchedRows.add(Math.floor(place / this.columns));
  }

  /** Each cell that has changed. */
  *changes(): Generator<{ column: number; row: number; piece?: Piece }> {
    const { columns, cells, before } = this;
    for (const row of this.touchedRows)
      for (let column = 0, place = row * columns; column < columns; column++, place++)
        if (cells[place] !== before[place]) yield { column, row, piece: this.pieceOf(cells[place]) };
  }

  /** Its rows as a file has them. Only those that have changed are written anew. */
  write(old: readonly string[] = []): string[] {
    const { columns } = this;
    return Array.from({ length: this.rows }, (_, row) =>
      this.touchedRows.has(row) ? writeRow(this.cells.subarray(row * columns, (row + 1) * columns)) : (old[row] ?? ''),
    );
  }
}

/** A copy of a scene's tiles. The scene has none of what is painted on it until `commit`. */
export class TileDraft {
  readonly tiling: Tiling | undefined;
  private readonly tiles: SceneTiles;
  private readonly palette: string[];
  private readonly sheets = new Map<string, TileSheet>();

  /** Throws an InputError if the scene's tiles are not its own. */
  constructor(private readonly work: EditedScene) {
    if (work.document.settings.map !== undefined)
      throw new InputError("This scene's tiles come from a map file. Paint them in the map's editor.");
    this.tiles = tilesOf(work);
    this.tiling = cellsOf(work).tiling;
    this.palette = [...this.tiles.palette];
  }

  get hasChanged(): boolean {
    return [...this.sheets.values()].some((sheet) => sheet.hasChanged);
  }

  /** The layers that have tiles, from the bottom, less those with any of these flags. */
  layersWithout(...flags: ItemFlag[]): string[] {
    return this.work.game.vocabulary.layers.filter(
      (layer) => Object.hasOwn(this.tiles.layers, layer) && !flags.some((flag) => this.has(layer, flag)),
    );
  }

  sheet(layer: string): TileSheet {
    const own = this.work.document.scene.tiles?.layers.find(({ name }) => name === layer);
    if (!this.sheets.has(layer)) this.sheets.set(layer, new TileSheet(this.tiles, this.tiling, this.palette, own));
    return this.sheets.get(layer)!;
  }

  /** Each cell that has changed, from the bottom layer up. */
  *changes(): Generator<{ layer: string; column: number; row: number; piece?: Piece }> {
    for (const layer of this.work.game.vocabulary.layers)
      for (const change of this.sheets.get(layer)?.changes() ?? []) yield { layer, ...change };
  }

  /** Makes it one undo step, if anything has changed. Throws an InputError if a hidden or a locked layer has. */
  commit(label: string): void {
    const { tiles, palette } = this;
    const { document } = this.work;
    if (!this.hasChanged) return;
    const layers = { ...tiles.layers };
    for (const [layer, sheet] of this.sheets) {
      if (!sheet.hasChanged) continue;
      if (this.work.mirror.generated?.layers.includes(layer))
        throw new InputError(`The game's start makes the tiles on ${layer}. To change them by hand, press Bake.`);
      const flag = (['hidden', 'locked'] as const).find((each) => this.has(layer, each));
      if (flag) throw new InputError(`The tiles on ${layer} are ${flag}. The outline has the switch.`);
      layers[layer] = sheet.write(layers[layer]);
    }
    document.commit(label, {
      settings: { ...document.settings, tiles: { ...writtenTilesOf(this.work), palette, layers } },
    });
  }

  private has(layer: string, flag: ItemFlag): boolean {
    return groupHasFlag(this.work.document, tileGroupOf(layer), flag);
  }
}
