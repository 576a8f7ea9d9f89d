// What a scene's file may hold, whatever its game.
import * as v from 'valibot';
import { isObject } from './json-edit.ts';
import { cornersShape, isNoteOnSolids, outlineShape, solidShape } from './level-shapes.ts';
import { emitterShape, layerShape, postShape, textShape } from './look-shapes.ts';
import { tilesShape } from './scene-tiles.ts';
import { amount, atLeast, finite, flag, list, named, only, text, topLevel } from './shapes.ts';
import { configShape } from './tuning.ts';

/** The keys that an entity and a prefab have beside their fields. */
export const blueprintKeys = { kind: v.optional(text), prefab: v.optional(text), sprite: v.optional(text) };

export const spawnerKeys = {
  id: text,
  kind: blueprintKeys.kind,
  prefab: blueprintKeys.prefab,
  area: v.optional(only({ x: amount, y: amount, width: amount, height: amount })),
  count: v.optional(amount, 0),
  rate: v.optional(amount, 0),
  most: v.optional(amount),
};

const share = v.optional(amount);

const strokeShape = only({
  value: finite,
  radius: v.pipe(finite, v.minValue(0, 'a radius is 0 or more.')),
  line: cornersShape,
});

const keysShape = topLevel({
  map: v.optional(text),
  state: v.optional(text),
  world: v.optional(only({ width: amount, height: amount })),
  background: v.optional(amount),
  camera: v.optional(only({ x: v.optional(amount), y: v.optional(amount), zoom: v.optional(amount) }), {}),
  playerZoom: v.optional(flag, false),
  bodies: v.optional(
    named(
      only({
        x: share,
        y: share,
        width: share,
        height: share,
        diameter: share,
        polygons: v.optional(list(cornersShape)),
      }),
    ),
    {},
  ),
  config: configShape,
  capacity: v.optional(named(amount), {}),
  layers: v.optional(named(layerShape), {}),
  emitters: v.optional(named(emitterShape), {}),
  texts: v.optional(named(textShape), {}),
  post: v.optional(postShape, {}),
  tiles: v.optional(tilesShape),
  grids: v.optional(named(list(strokeShape))),
  baked: v.optional(flag),
  tileSolids: v.optional(named(list(outlineShape)), {}),
  solids: v.optional(list(solidShape), []),
  prefabs: v.optional(named(atLeast(blueprintKeys)), {}),
  entities: v.optional(list(atLeast({ id: text, attachTo: v.optional(text), ...blueprintKeys })), []),
  spawners: v.optional(list(atLeast(spawnerKeys)), []),
});

const withoutNotes = (given: unknown) =>
  isObject(given) ? Object.fromEntries(Object.entries(given).filter((entry) => !isNoteOnSolids(...entry))) : given;

export const sceneShape = v.pipe(v.unknown(), v.transform(withoutNotes), keysShape);

export type RawScene = v.InferOutput<typeof sceneShape>;
