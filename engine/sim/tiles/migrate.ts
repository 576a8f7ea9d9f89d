import { quote } from '../../config/input-error.ts';
import type { Tile } from '../../formats/tiles.ts';
import { TILE_MASK } from '../../layouts/cells.ts';
import type { Fitting } from '../features/feature.ts';
import type { Renames } from '../rules/renames.ts';
import { tileLayerNames } from './layer-names.ts';
import type { TilesCheckpoint } from './tile-map.ts';

/** Returns the function that gives a saved cell with its tile's number in another palette. A dropped tile leaves its cell empty. */
export function cellMapping(
  savedNames: readonly string[],
  palette: readonly Tile[],
  renames: Renames,
): (cell: number) => number {
  const names = palette.map(({ name }) => name);
  const numbers = [0];
  const numberOf = (saved: number) => {
    const name = renames.find('tile', savedNames[saved - 1], names)?.name;
    // Two tilesets may give their tiles the same names, so a tile that is still in its place keeps that.
    return name === undefined ? 0 : names[saved - 1] === name ? saved : names.indexOf(name) + 1;
  };
  return (cell) => {
    const number = (numbers[cell & TILE_MASK] ??= numberOf(cell & TILE_MASK));
    return number === 0 ? 0 : number | (cell & ~TILE_MASK);
  };
}

/** The cells that the game had changed, for the scene that it resumes in. */
export function fitTileChanges(saved: TilesCheckpoint, { scene: { tiles, map }, renames }: Fitting): TilesCheckpoint {
  const { keys = [], indexes } = tiles ? tileLayerNames(tiles) : {};
  const palette = tiles?.palette ?? [];
  const fitCell = cellMapping(saved.palette, palette, renames);
  const layers: TilesCheckpoint['layers'] = {};
  for (const [savedKey, changes] of Object.entries(saved.layers)) {
    const key = map === undefined ? renames.follow('layer', savedKey)?.name : savedKey;
    if (key === undefined) continue;
    const index = indexes?.get(key) ?? -1;
    const layer = tiles?.layers[index];
    if (!layer) {
      renames.incompatibilities.add(`the layer ${quote(savedKey)} is gone`);
      continue;
    }
    const fitted = (layers[keys[index]] = changes.slice());
    for (let at = 0; at < fitted.length; at += 3) {
      fitted[at + 2] = fitCell(fitted[at + 2]);
      if (fitted[at] >= layer.columns || fitted[at + 1] >= layer.rows)
        renames.incompatibilities.add(`tiles that were set in the layer ${quote(savedKey)} lie outside the map`);
    }
  }
  return { palette: palette.map(({ name }) => name), layers };
}
