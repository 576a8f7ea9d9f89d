import type { TileMapData } from '../../formats/tiles.ts';

/**
 * The names by which rules find a map's layers, and for each layer one that no other has. A name that several layers share
 * finds the top one. Each is also found by its path through its groups, with a number after it if even that is shared.
 */
export function tileLayerNames({ layers }: TileMapData): { indexes: Map<string, number>; keys: string[] } {
  const indexes = new Map(layers.map(({ name }, index) => [name, index]));
  const keys = layers.map(({ name, within = [name] }, index) => {
    const path = within.toReversed().join('/');
    let key = path;
    for (let number = 1; (indexes.get(key) ?? index) !== index; number++) key = `${path} ${number}`;
    indexes.set(key, index);
    return indexes.get(name) === index ? name : key;
  });
  return { indexes, keys };
}
