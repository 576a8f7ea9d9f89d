// Fits an imported map to a game: its layers to the game's, and its objects to kinds and prefabs.
import { InputError, quote } from '../../config/input-error.ts';
import type { ImportedMap, MapObject } from '../../formats/imported-map.ts';
import type { Blueprint, Scene, SceneEntity } from '../../formats/scene.ts';
import type { Game } from '../rules/game.ts';
import { layerNames } from '../drawing/look.ts';
import type { Sprites } from '../drawing/sprites.ts';

export function withMap(scene: Scene, map: ImportedMap, game: Game, sprites: Sprites): Scene {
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
  for (const object of map.objects) {
    const blueprint = blueprints.get(object.class.toLowerCase());
    const { sprite } = object;
    if (blueprint) entities.push(entityOf(object, blueprint, map.file, game, sprites, notes));
    else if (sprite !== undefined)
      decorations.push({
        ...object,
        sprite,
        layer: layers.indexOf(named(object.within) ?? tiles.layers[object.above - 1]?.layer ?? layers[0]),
      });
    if (blueprint || (sprite !== undefined && object.class === '')) continue;
    const which =
      object.class === ''
        ? `object ${object.id}${object.name && ` ${quote(object.name)}`} has no class`
        : `the class ${quote(object.class)} is no kind or prefab`;
    notes.add(`${map.file}: ${which}, so it makes no entity.`);
  }
  return { ...scene, tiles, entities, decorations, notes: [...notes] };
}

function entityOf(
  object: MapObject,
  blueprint: Blueprint,
  file: string,
  game: Game,
  sprites: Sprites,
  notes: Set<string>,
): SceneEntity {
  const { id, x, y, width, height, angle, flipX, flipY, tint, alpha } = object;
  const kind = game.kinds.find(({ name }) => name === blueprint.kind)!;
  const sprite = object.sprite ?? blueprint.sprite;
  const natural = sprites.sizeOf(sprites.idOf(sprite ?? kind.sprite ?? 'disc'));
  const values: Blueprint['values'] = {
    ...blueprint.values,
    ...{ x, y, ...(angle !== 0 && { angle }), ...(flipX && { flipX }), ...(flipY && { flipY }) },
    ...(width > 0 && { [kind.measure]: kind.measure === 'radius' ? width / 2 : width }),
    ...(width > 0 && height > 0 && { stretch: (height * natural.width) / (width * natural.height) }),
    // A plain shape is often hidden only to see the map beneath it.
    ...(object.sprite !== undefined && { tint, alpha }),
  };
  for (const [name, value] of object.properties) {
    const field = Object.hasOwn(kind.fields, name) ? kind.fields[name] : undefined;
    if (!field) notes.add(`${file}: the property ${quote(name)} is no field of ${kind.name}, and is not used.`);
    else if (
      value === undefined ||
      (typeof value === 'number' &&
        (value < field.min || value > field.max || (field.whole && !Number.isInteger(value))))
    )
      throw new InputError(
        `${file}: object ${id}: ${name} must be a ${field.whole ? 'whole ' : ''}number from ${field.min} to ${field.max}.`,
      );
    else values[name] = value;
  }
  return { id: `${file} ${id}`, kind: kind.name, sprite, values };
}
