// Painting a scene's tiles. Only the rows that change are written anew.
import { InputError } from '../../engine/config/input-error.ts';
import { MAX_SIDE } from '../../engine/formats/tiles.ts';
import { writeRow, type SceneTiles } from '../../engine/formats/scene-tiles.ts';
import type { EditedScene } from './edited-scene.ts';
import { figureOfSprite } from './sprite-figure.ts';

/** What a brush puts down. With no tile, it erases: on the topmost layer that has a tile where it goes. */
export interface TileInk {
  layer: string;
  tile?: string;
  flips: number;
}

export interface Cell {
  column: number;
  row: number;
}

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

/** A copy of a layer's cells, on the grown grid. */
function cellsOf({ document }: EditedScene, { columns, rows }: SceneTiles, name: string): Uint16Array {
  const cells = new Uint16Array(columns * rows);
  const layer = document.scene.tiles?.layers.find((each) => each.name === name);
  for (let row = 0; layer && row < layer.rows; row++)
    cells.set(layer.cells.subarray(row * layer.columns, (row + 1) * layer.columns), row * columns);
  return cells;
}

/** Paints tiles, as one undo step. `choose` gives the places to paint, row by row from 0. */
function paint(
  work: EditedScene,
  label: string,
  { layer: chosen, tile, flips }: TileInk,
  choose: (cells: Uint16Array, tiles: SceneTiles) => Iterable<number>,
): void {
  if (work.document.settings.map !== undefined)
    throw new InputError("This scene's tiles come from a map file. Paint them in the map's editor.");
  const tiles = tilesOf(work);
  const { columns } = tiles;
  const palette = tile === undefined || tiles.palette.includes(tile) ? tiles.palette : [...tiles.palette, tile];
  const cell = tile === undefined ? 0 : (palette.indexOf(tile) + 1) | flips;
  const hasTiles = (name: string) => {
    const own = cellsOf(work, tiles, name);
    for (const place of choose(own, tiles)) if (own[place] !== 0) return true;
    return false;
  };
  const painted = work.game.vocabulary.layers.filter((name) => Object.hasOwn(tiles.layers, name));
  const layer = tile === undefined ? (painted.findLast(hasTiles) ?? chosen) : chosen;
  const cells = cellsOf(work, tiles, layer);
  const changed = new Set<number>();
  for (const place of choose(cells, tiles)) {
    if (cells[place] !== cell) changed.add(Math.floor(place / columns));
    cells[place] = cell;
  }
  if (changed.size === 0) return;
  const lines = Array.from({ length: tiles.rows }, (_, row) =>
    changed.has(row)
      ? writeRow(cells.subarray(row * columns, (row + 1) * columns))
      : (tiles.layers[layer]?.[row] ?? ''),
  );
  work.document.commit(tile === undefined ? `erase tiles on ${layer}` : label, {
    settings: { ...work.document.settings, tiles: { ...tiles, palette, layers: { ...tiles.layers, [layer]: lines } } },
  });
}

const isOn = ({ columns, rows }: SceneTiles, { column, row }: Cell) =>
  column >= 0 && row >= 0 && column < columns && row < rows;

export function paintCells(work: EditedScene, ink: TileInk, chosen: readonly Cell[]): void {
  paint(work, 'paint tiles', ink, (_, tiles) =>
    chosen.filter((cell) => isOn(tiles, cell)).map(({ column, row }) => row * tiles.columns + column),
  );
}

export function paintRectangle(work: EditedScene, ink: TileInk, a: Cell, b: Cell): void {
  paint(work, 'paint a rectangle', ink, function* (_, { columns, rows }) {
    for (let row = Math.max(Math.min(a.row, b.row), 0); row <= Math.min(Math.max(a.row, b.row), rows - 1); row++)
      for (
        let column = Math.max(Math.min(a.column, b.column), 0);
        column <= Math.min(Math.max(a.column, b.column), columns - 1);
        column++
      )
        yield row * columns + column;
  });
}

/** Paints the cells that are like this one and joined to it by their sides. */
export function fill(work: EditedScene, ink: TileInk, from: Cell): void {
  paint(work, 'fill tiles', ink, function* (cells, tiles) {
    const { columns } = tiles;
    const waiting = isOn(tiles, from) ? [from.row * columns + from.column] : [];
    const alike = cells[waiting[0]];
    const seen = new Uint8Array(cells.length);
    for (let place; (place = waiting.pop()) !== undefined;) {
      if (cells[place] !== alike || seen[place]) continue;
      seen[place] = 1;
      yield place;
      waiting.push(place - columns, place + columns);
      if (place % columns > 0) waiting.push(place - 1);
      if (place % columns < columns - 1) waiting.push(place + 1);
    }
  });
}
