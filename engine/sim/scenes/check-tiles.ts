import { lookUp, withPlace } from '../../config/input-error.ts';
import type { Vocabulary } from '../../formats/scene.ts';
import { checkCost, checkDoor, checkTileOutline, outlinesOf } from '../../formats/tiles.ts';
import type { Sprites } from '../entities/sprites.ts';

/** Throws an InputError at the first of a game's tiles that is wrong. */
export function checkTiles(vocabulary: Vocabulary, sprites: Sprites): void {
  const layers = new Map(vocabulary.layers.map((name) => [name, true]));
  for (const [name, tile] of vocabulary.tiles)
    withPlace(
      () => `tile "${name}"`,
      () => [
        sprites.idOf(tile.sprite),
        checkCost(tile.cost),
        checkDoor(tile),
        outlinesOf(tile).map(checkTileOutline),
        tile.layer === undefined || lookUp('layer', tile.layer, layers),
      ],
    );
}
