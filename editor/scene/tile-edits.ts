// Painting a scene's tiles.
import { InputError } from '../../engine/config/input-error.ts';
import { TerrainPainter } from '../../engine/formats/terrain-painter.ts';
import { Terrain } from '../../engine/formats/terrain.ts';
import { TILE_MASK } from '../../engine/layouts/cells.ts';
import type { EditedScene } from './edited-scene.ts';
import { flipPlace, SYMMETRIES, type Symmetry } from './symmetry.ts';
import { placesIn, worldInCells, type Area, type Cell, type CellBox, type Lattice } from './tile-areas.ts';
import { cellsOf, TileDraft, tilesOf } from './tile-sheet.ts';
import { type TileStamp, pieceAt, takeStamp } from './tile-stamp.ts';

/** What a brush puts down: a terrain, a stamp, or else a tile. */
export interface TileInk {
  layer: string;
  terrain?: string;
  tile?: string;
  flips?: number;
  /** It repeats from the cell `origin`, on its own layers. */
  stamp?: TileStamp & { origin: Cell };
  /** It takes its terrain away. With none, it takes the tiles of the topmost layer that has any where it goes. */
  erases?: boolean;
  symmetry?: Symmetry;
}

/** The tiles as painting would leave them. */
export function tryPainting(work: EditedScene, ink: TileInk, area: Area): TileDraft {
  const { terrain, tile, flips = 0, erases = false, symmetry = 'none' } = ink;
  const draft = new TileDraft(work);
  const tiles = tilesOf(work);
  const cells = worldInCells(work.world, cellsOf(work));
  const hasEdges = Object.keys(work.game.vocabulary.terrains.get(terrain!)?.edges ?? {}).length > 0;
  if (tiles.layout && (hasEdges || symmetry !== 'none'))
    throw new InputError(`${hasEdges ? "A terrain's edges need" : 'Symmetry needs'} square cells.`);
  /** Each place's copy, with the flips that made it. Where a stroke crosses a copy of itself, the stroke comes last. */
  function* copiesIn(lattice: Lattice): Generator<[copy: number, flips: number, place: number]> {
    const corners = lattice.columns - tiles.columns;
    const extent = { columns: cells.columns + corners, rows: cells.rows + corners };
    const places = [...area(lattice)];
    for (const way of SYMMETRIES[symmetry].toReversed())
      for (const place of places) {
        const copy = flipPlace(lattice, extent, place, way);
        if (copy !== undefined) yield [copy, way, place];
      }
  }
  const everywhere: Area = (lattice) => Array.from(copiesIn(lattice), ([copy]) => copy);
  if (terrain !== undefined)
    paintTerrain(
      new TerrainPainter(draft.sheet(ink.layer), new Terrain(work.game.vocabulary, terrain)),
      erases,
      everywhere,
    );
  else if (erases) eraseTopmost(draft, everywhere);
  else {
    const one = { columns: 1, rows: 1, layers: new Map([[ink.layer, [{ tile: tile!, flips }]]]) };
    const { origin, ...stamp } = ink.stamp ?? { ...one, origin: { column: 0, row: 0 } };
    // A fill spreads over what is alike on one layer, whichever it then paints.
    const copies = [...copiesIn(draft.sheet(ink.layer))];
    for (const layer of stamp.layers.keys()) {
      const sheet = draft.sheet(layer);
      for (const [copy, way, place] of copies) {
        const piece = pieceAt(stamp, layer, origin, sheet, place);
        if (piece) sheet.set(copy, way === 0 ? piece : { ...piece, flips: piece.flips ^ way });
      }
    }
  }
  return draft;
}

function paintTerrain(painter: TerrainPainter, erases: boolean, area: Area): void {
  const marks = new Uint8Array(painter.columns * painter.rows);
  for (const place of area(painter)) marks[place] = 1;
  painter.paint(marks, erases);
}

function eraseTopmost(draft: TileDraft, area: Area): void {
  for (const layer of draft.layersWithout('hidden', 'locked').reverse()) {
    const sheet = draft.sheet(layer);
    for (const place of area(sheet)) sheet.set(place);
    if (sheet.hasChanged) return;
  }
}

/** Paints, as one undo step. */
export function paint(work: EditedScene, ink: TileInk, area: Area): void {
  const what = ink.terrain ?? (ink.erases || ink.stamp ? 'tiles' : ink.tile);
  tryPainting(work, ink, area).commit(`${ink.erases ? 'erase' : 'paint'} ${what}`);
}

/** Tiles that were moved, with what they cover on their layers. Moving them again brings that back. */
export interface Floating {
  stamp: TileStamp;
  covered: TileStamp['layers'];
}

/** The tiles as they would be with those of a box taken away, and perhaps put down at another cell. Hidden and locked layers stay. */
export function tryMoving(
  work: EditedScene,
  box: CellBox,
  to?: Cell,
  { leavesCopy = false, floating }: { leavesCopy?: boolean; floating?: Floating } = {},
): TileDraft & { floating: Floating } {
  const draft = new TileDraft(work);
  const stamp = floating?.stamp ?? takeStamp(draft, box, 'hidden', 'locked');
  const covered: Floating['covered'] = new Map();
  for (const [layer, pieces] of stamp.layers) {
    const sheet = draft.sheet(layer);
    const placesAt = ({ column, row }: Cell) => placesIn(sheet, { ...box, column, row, stagger: stamp.stagger });
    if (!leavesCopy)
      placesAt(box).forEach((place, at) => place !== undefined && sheet.set(place, floating?.covered.get(layer)![at]));
    const places = to ? placesAt(to) : [];
    covered.set(
      layer,
      places.map((place) => (place === undefined ? undefined : sheet.pieceAt(place))),
    );
    places.forEach((place, at) => place !== undefined && pieces[at] && sheet.set(place, pieces[at]));
  }
  return Object.assign(draft, { floating: { stamp, covered } });
}

/** The layer that a tile belongs on, if it says, or the scene has it on one. */
export function usualLayerOf({ game, document }: EditedScene, tile: string): string | undefined {
  const { palette = [], layers = [] } = document.scene.tiles ?? {};
  const number = palette.findIndex(({ name }) => name === tile) + 1;
  const hasIt = (cells: Uint16Array) => number > 0 && cells.some((cell) => (cell & TILE_MASK) === number);
  return game.vocabulary.tiles.get(tile)?.layer ?? layers.find(({ cells }) => hasIt(cells))?.name;
}
