import { quote } from '../../config/input-error.ts';
import type { Tile } from '../../formats/tiles.ts';
import { TILE_MASK } from '../../layouts/cells.ts';
import type { Fitting } from '../features/feature.ts';
import type { FeatureTools } from '../features/tools.ts';
import type { Renames } from '../rules/renames.ts';
import { tileLayerNames } from './layer-names.ts';
import type { TilesCheckpoint } from './tile-map.ts';

/** Returns the function that gives a saved cell with its tile's number in another palette. A dropped tile leaves its cell empty. */
function cellMapping(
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

/** A saved scene's cells, with the tiles that the game, or the imported map, has now. */
export const fitTileMap: FeatureTools['migrateScene'] = (scene, { vocabulary, manifest, renames }) => {
  const { tiles: saved, map } = scene;
  const tileSolids = Object.fromEntries(
    Object.entries(scene.tileSolids).map(([tile, outlines]) => [renames.follow('tile', tile)?.name ?? '', outlines]),
  );
  if (!saved) return { tileSolids };
  const palette =
    map === undefined
      ? [...vocabulary.tiles].slice(0, TILE_MASK).map(([name, tile]) => ({ name, ...tile }))
      : (manifest.maps[map]?.palette ?? []);
  const fitCell = cellMapping(
    saved.palette.map(({ name }) => name),
    palette,
    renames,
  );
  const layers = saved.layers.flatMap((own) => {
    const layer = renames.find('layer', own.layer, vocabulary.layers)?.name;
    if (layer === undefined) return [];
    // A scene's own tile layers are named after the game's layers, and an imported map's have names of their own.
    return [{ ...own, layer, name: map === undefined ? layer : own.name, cells: own.cells.map(fitCell) }];
  });
  return { tileSolids, tiles: { ...saved, palette, layers } };
};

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
  return { palette: palette.map(({ name }) => name), layers, costs: saved.costs };
}
