// Fits an imported map to a game: its layers to the game's, and its objects to kinds, prefabs, solids and scenery.
import { InputError, quote } from '../../config/input-error.ts';
import type { ImportedMap, MapObject } from '../../formats/imported-map.ts';
import type { Blueprint, Scene, Scenery } from '../../formats/scene.ts';
import { layerNames } from '../drawing/look.ts';
import { MapEntities, pictureSizeOf, type MapLibrary } from './map-entities.ts';

export function withMap(scene: Scene, map: ImportedMap, library: MapLibrary): Scene {
  const { game, sprites } = library;
  const { tiling } = map;
  const aspect = tiling?.isIsometric && tiling.width / tiling.height;
  if (aspect && !(Math.abs(aspect - (game.view.isometric ?? 0)) < 1e-9))
    throw new InputError(
      `${map.file} is isometric. Give the game \`projection: isometric({ aspect: ${tiling.width} / ${tiling.height} })\`.`,
    );
  const blueprints = new Map<string, Blueprint>([
    ...game.kinds.map(({ name }) => [name.toLowerCase(), { kind: name, values: {} }] as const),
    ...[...scene.prefabs].map(([name, prefab]) => [name.toLowerCase(), prefab] as const),
  ]);
  const [entities, solids, notes] = [[...scene.entities], [...scene.solids], new Set<string>()];
  const blueprintOf = (object: MapObject) => blueprints.get(object.class.toLowerCase());
  const maker = new MapEntities(map, library, blueprintOf, notes);
  const planes = map.objectLayers.map(() => ({ drawn: [] as MapObject[], hasEntities: false }));
  for (const object of map.objects) {
    const blueprint = blueprintOf(object);
    const { sprite, plane } = object;
    if (blueprint) {
      entities.push(maker.entityOf(object, blueprint));
      planes[plane].hasEntities = true;
    } else if (object.isSolid) solids.push({ id: maker.idOf(object), ...object.outline! });
    else if (sprite !== undefined) planes[plane].drawn.push(object);
    if (blueprint || object.isSolid || maker.isNamed(object) || (sprite !== undefined && object.class === '')) continue;
    const which =
      object.class === ''
        ? `object ${object.id}${object.name && ` ${quote(object.name)}`} has no class`
        : `the class ${quote(object.class)} is no kind or prefab`;
    notes.add(
      `${map.file}: ${which}, so it makes no entity.${object.outline ? ' To make it solid, give it or its layer the property "solid".' : ''}`,
    );
  }

  const names = layerNames(game.assets);
  const { ofTiles, ofObjects } = gameLayersOf(map, names, (plane) => planes[plane].drawn.length > 0);
  const scenery = map.objectLayers.flatMap((own, plane): Scenery[] => {
    const [{ drawn, hasEntities }, layer] = [planes[plane], ofObjects[plane]];
    if (hasEntities && (own.adds || own.mode || own.parallax[0] !== 1 || own.parallax[1] !== 1))
      notes.add(
        `${map.file}: the entities of layer ${quote(own.within[0])} take their parallax and blend mode from their kind's layer.`,
      );
    const isUnder =
      ofTiles.slice(own.above).includes(layer) ||
      planes.some((other, later) => later > plane && other.hasEntities && ofObjects[later] === layer);
    const pictures = drawn
      .toSorted((a, b) => a.depth - b.depth)
      .map((object) => {
        const { sprite = '', x, y, angle, flipX, flipY, tint, alpha } = object;
        return {
          sprite,
          x,
          y,
          ...pictureSizeOf(object, sprites.sizeOf(sprites.idOf(sprite))),
          angle,
          flipX,
          flipY,
          tint,
          alpha,
        };
      });
    return pictures.length > 0 ? [{ ...own, layer, isUnder, pictures }] : [];
  });
  const { cellWidth, cellHeight, columns, rows, palette } = map;
  const layers = map.layers.map((layer, index) => ({ ...layer, layer: names[ofTiles[index]] }));
  return {
    ...scene,
    tiles: { cellWidth, cellHeight, columns, rows, tiling, palette, layers },
    entities,
    solids,
    scenery,
    properties: map.properties,
    notes: [...notes],
  };
}

/** Each of a map's layers goes with the game's layer of its name or its group's, or else with the last one before it that draws something. */
function gameLayersOf({ layers, objectLayers }: ImportedMap, names: string[], draws: (plane: number) => boolean) {
  const named = (within: string[]) =>
    within
      .map((name) => names.findIndex((own) => own.toLowerCase() === name.toLowerCase()))
      .find((index) => index >= 0);
  const [ofTiles, ofObjects]: number[][] = [[], []];
  let below = 0;
  for (let index = 0; index <= layers.length; index++) {
    while (objectLayers[ofObjects.length]?.above === index) {
      const own = named(objectLayers[ofObjects.length].within) ?? below;
      if (draws(ofObjects.length)) below = Math.max(below, own);
      ofObjects.push(own);
    }
    if (index < layers.length) ofTiles.push((below = named(layers[index].within) ?? below));
  }
  return { ofTiles, ofObjects };
}
