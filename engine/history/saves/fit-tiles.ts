import type { TileMapData } from '../../formats/tiles.ts';
import { TILE_MASK } from '../../layouts/cells.ts';
import type { SceneLibrary } from '../../sim/scenes/scene-library.ts';
import { cellMapping } from '../../sim/tiles/migrate.ts';
import type { Renames } from '../../sim/rules/renames.ts';

/** A saved scene's cells, with the tiles that the game, or the imported `map`, has now. */
export function fitTileMap(
  { vocabulary, files }: SceneLibrary,
  saved: TileMapData,
  map: string | undefined,
  renames: Renames,
): TileMapData {
  const palette =
    map === undefined
      ? [...vocabulary.tiles].slice(0, TILE_MASK).map(([name, tile]) => ({ name, ...tile }))
      : (files.manifest.maps[map]?.palette ?? []);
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
  return { ...saved, palette, layers };
}
