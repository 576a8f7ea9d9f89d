// Painting a scene's tiles.
import { InputError } from '../../engine/config/input-error.ts';
import { TILE_MASK } from '../../engine/layouts/cells.ts';
import type { EditedScene } from './edited-scene.ts';
import { paintTerrain } from './terrain-edits.ts';
import { Terrain } from './terrain.ts';
import { flipPlace, SYMMETRIES, type Area, type Lattice, type Symmetry } from './tile-areas.ts';
import { TileSheet, tilesOf } from './tile-sheet.ts';

/** What a brush puts down: a terrain, or else a tile. */
export interface TileInk {
  layer: string;
  terrain?: string;
  tile?: string;
  flips?: number;
  /** It takes its terrain away. With none, it takes the tiles of the topmost layer that has any where it goes. */
  erases?: boolean;
  symmetry?: Symmetry;
}

/** The layer as painting would leave it. */
export function tryPainting(work: EditedScene, ink: TileInk, area: Area): TileSheet {
  const { vocabulary } = work.game;
  const { terrain, tile, flips = 0, erases = false, symmetry = 'none' } = ink;
  if (work.document.settings.map !== undefined)
    throw new InputError("This scene's tiles come from a map file. Paint them in the map's editor.");
  // Where a stroke crosses a copy of itself, the stroke comes last.
  const copies = SYMMETRIES[symmetry].toReversed();
  function* everywhere(lattice: Lattice): Generator<number> {
    for (const place of area(lattice)) for (const copy of copies) yield flipPlace(lattice, place, copy);
  }
  if (erases && terrain === undefined) return eraseTopmost(work, everywhere) ?? new TileSheet(work, ink.layer);
  const sheet = new TileSheet(work, ink.layer);
  if (terrain !== undefined) paintTerrain(sheet, new Terrain(vocabulary, terrain), erases, everywhere);
  else
    for (const copy of copies) {
      const piece = { tile: tile!, flips: flips ^ copy };
      for (const place of area(sheet)) sheet.set(flipPlace(sheet, place, copy), piece);
    }
  return sheet;
}

function eraseTopmost(work: EditedScene, area: Area): TileSheet | undefined {
  const painted = tilesOf(work).layers;
  for (const layer of work.game.vocabulary.layers.filter((name) => Object.hasOwn(painted, name)).reverse()) {
    const sheet = new TileSheet(work, layer);
    for (const place of area(sheet)) sheet.set(place);
    if (sheet.hasChanged) return sheet;
  }
  return undefined;
}

/** Paints, as one undo step. */
export function paint(work: EditedScene, ink: TileInk, area: Area): void {
  const sheet = tryPainting(work, ink, area);
  sheet.commit(ink.erases ? `erase ${ink.terrain ?? 'tiles'} on ${sheet.layer}` : `paint ${ink.terrain ?? ink.tile}`);
}

/** The layer that a tile belongs on, if it says, or the scene has it on one. */
export function usualLayerOf({ game, document }: EditedScene, tile: string): string | undefined {
  const { palette = [], layers = [] } = document.scene.tiles ?? {};
  const number = palette.findIndex(({ name }) => name === tile) + 1;
  const hasIt = (cells: Uint16Array) => number > 0 && cells.some((cell) => (cell & TILE_MASK) === number);
  return game.vocabulary.tiles.get(tile)?.layer ?? layers.find(({ cells }) => hasIt(cells))?.name;
}
