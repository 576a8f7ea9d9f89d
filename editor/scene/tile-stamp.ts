// Tiles that were taken from a scene, to be put down elsewhere.
import type { Piece } from '../../engine/formats/terrain.ts';
import { FLIPS, turnedFlips } from '../../engine/layouts/cells.ts';
import type { EditedScene } from './edited-scene.ts';
import type { ItemFlag } from './item-flags.ts';
import { cellWithin, placesIn, staggerAt, type Cell, type CellBox, type Lattice, type Stagger } from './tile-areas.ts';
import { tilesOf, TileDraft } from './tile-sheet.ts';

/** A rectangle of tiles on some layers, each row by row. Where it has no tile, it leaves the scene as it is. */
export interface TileStamp {
  columns: number;
  rows: number;
  stagger?: Stagger;
  layers: Map<string, (Piece | undefined)[]>;
}

/** How a tile's flips change with each way to change a brush. */
export const TILE_MOVES = { flip: (flips: number) => flips ^ FLIPS.x, turn: turnedFlips };

/** The stamp mirrored left to right, or turned a quarter clockwise. */
export function movedStamp(stamp: TileStamp, move: keyof typeof TILE_MOVES): TileStamp {
  const [columns, rows] = move === 'turn' ? [stamp.rows, stamp.columns] : [stamp.columns, stamp.rows];
  const sourceOf = (place: number) => {
    const [fromRight, row] = [columns - 1 - (place % columns), Math.floor(place / columns)];
    return move === 'turn' ? fromRight * stamp.columns + row : row * stamp.columns + fromRight;
  };
  const movedOf = (pieces: (Piece | undefined)[]) =>
    pieces
      .map((_, place) => pieces[sourceOf(place)])
      .map((piece) => piece && { ...piece, flips: TILE_MOVES[move](piece.flips) });
  return {
    columns,
    rows,
    stagger: move === 'flip' ? flippedStagger(stamp) : stamp.stagger,
    layers: new Map([...stamp.layers].map(([layer, pieces]) => [layer, movedOf(pieces)])),
  };
}

/** In a mirror, the rows that stood out to the right are the others. Of columns, the last becomes the first. */
function flippedStagger({ stagger, columns }: TileStamp): Stagger | undefined {
  if (!stagger || (stagger.shiftsColumns && columns % 2 === 1)) return stagger;
  return { ...stagger, startsShifted: !stagger.startsShifted };
}

/** The part of a box that lies on the scene's tiles, if any. */
export function onTiles(work: EditedScene, box: CellBox): CellBox | undefined {
  const tiles = tilesOf(work);
  const [column, row] = [Math.max(box.column, 0), Math.max(box.row, 0)];
  const columns = Math.min(box.column + box.columns, tiles.columns) - column;
  const rows = Math.min(box.row + box.rows, tiles.rows) - row;
  return columns > 0 && rows > 0 ? { ...box, column, row, columns, rows } : undefined;
}

/** The tiles in a box, less those of layers with any of these flags. */
export function takeStamp(draft: TileDraft, box: CellBox, ...flags: ItemFlag[]): TileStamp {
  const layers = draft.layersWithout(...flags).map((layer) => {
    const sheet = draft.sheet(layer);
    const pieces = placesIn(sheet, box).map((place) => (place === undefined ? undefined : sheet.pieceAt(place)));
    return [layer, pieces] as const;
  });
  return {
    columns: box.columns,
    rows: box.rows,
    stagger: box.stagger ?? staggerAt(draft, box),
    layers: new Map(layers.filter(([, pieces]) => pieces.some(Boolean))),
  };
}

/** What a stamp has for a place of a sheet, where it repeats in all directions from `origin`. */
export function pieceAt(
  { columns, rows, stagger, layers }: TileStamp,
  layer: string,
  origin: Cell,
  sheet: Lattice,
  place: number,
): Piece | undefined {
  const cell = { column: place % sheet.columns, row: Math.floor(place / sheet.columns) };
  const wrap = (value: number, period: number) => ((value % period) + period) % period;
  // Each repeat has the stamp's shape, on whichever line it starts.
  const column = cell.column - wrap(cell.column - origin.column, columns);
  const row = cell.row - wrap(cell.row - origin.row, rows);
  const own = cellWithin(sheet, { column, row, columns, rows, stagger }, cell);
  return layers.get(layer)![wrap(own.row, rows) * columns + wrap(own.column, columns)];
}
