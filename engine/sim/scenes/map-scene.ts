// Fits an imported map to a game: its layers to the game's, and its objects to kinds, prefabs and solids.
import { quote } from '../../config/input-error.ts';
import type { ImportedMap, MapObject } from '../../formats/imported-map.ts';
import type { Blueprint, Scene } from '../../formats/scene.ts';
import { layerNames } from '../drawing/look.ts';
import { MapEntities, type MapLibrary } from './map-entities.ts';

export function withMap(scene: Scene, map: ImportedMap, library: MapLibrary): Scene {
  const { game } = library;
  const layers = layerNames(game.assets);
  const named = (within: string[]) =>
    within.map((name) => layers.find((layer) => layer.toLowerCase() === name.toLowerCase())).find(Boolean);
  let below = layers[0];
  const tiles = {
    ...map,
    layers: map.layers.map((layer) => ({ ...layer, layer: (below = named(layer.within) ?? below) })),
  };
  const blueprints = new Map<string, Blueprint>([
    ...game.kinds.map(({ name }) => [name.toLowerCase(), { kind: name, values: {} }] as const),
    ...[...scene.prefabs].map(([name, prefab]) => [name.toLowerCase(), prefab] as const),
  ]);
  const [entities, decorations, notes] = [[...scene.entities], [...scene.decorations], new Set<string>()];
  const solids = [...scene.solids];
  const blueprintOf = (object: MapObject) => blueprints.get(object.class.toLowerCase());
  const maker = new MapEntities(map, library, blueprintOf, notes);
  for (const object of map.objects) {
    const blueprint = blueprintOf(object);
    const { sprite } = object;
    if (blueprint) entities.push(maker.entityOf(object, blueprint));
    else if (object.isSolid) solids.push({ id: maker.idOf(object), ...object.outline! });
    else if (sprite !== undefined)
      decorations.push({
        ...object,
        sprite,
        layer: layers.indexOf(named(object.within) ?? tiles.layers[object.above - 1]?.layer ?? layers[0]),
      });
    if (blueprint || object.isSolid || maker.isNamed(object) || (sprite !== undefined && object.class === '')) continue;
    const which =
      object.class === ''
        ? `object ${object.id}${object.name && ` ${quote(object.name)}`} has no class`
        : `the class ${quote(object.class)} is no kind or prefab`;
    notes.add(
      `${map.file}: ${which}, so it makes no entity.${object.outline ? ' To make it solid, give it or its layer the property "solid".' : ''}`,
    );
  }
  return { ...scene, tiles, entities, solids, decorations, notes: [...notes] };
}
