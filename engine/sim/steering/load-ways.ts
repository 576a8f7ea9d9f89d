import type { Scene } from '../../formats/scene.ts';
import type { Kind } from '../entities/kind.ts';
import type { Heap } from '../memory/heap.ts';
import type { FileReader } from '../memory/kernel-module.ts';
import { hasMap } from '../solids/solids.ts';
import type { TileMap } from '../tiles/tile-map.ts';
import type { Ways } from '../ways/ways.ts';

let loaded: typeof import('../ways/ways.ts') | undefined;
/** It is loaded for every game that can call `obey`, `travel` or `chase`. */
export let ownWays: typeof import('./own-ways.ts');

/** Those calls need a field of the game's own for the destination. */
export async function loadOwnWays(kinds: readonly Kind[]): Promise<void> {
  if (kinds.some(({ ownFields }) => ownFields.length > 0)) ownWays = await import('./own-ways.ts');
}

/** Loads the ways' code, unless the scenes are known and none has a map. */
export async function loadWays(read: FileReader, scenes?: readonly Scene[]): Promise<void> {
  if (scenes && !scenes.some(hasMap)) return;
  const module = await import('../ways/ways.ts');
  await module.loadKernels(read);
  loaded = module;
}

/** The ways of a world, if it has a map. */
export const createWays = (heap: Heap, tiles: TileMap): Ways | undefined =>
  tiles.solids.grid.columns * tiles.solids.grid.rows > 0 ? new loaded!.Ways(heap, tiles) : undefined;
