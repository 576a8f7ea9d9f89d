// The scene that a game was saved in, under the names that the game has now.
import { resolveAmount, type Amount } from '../../config/amount.ts';
import { InputError, orInputError, quote } from '../../config/input-error.ts';
import type { ConfigValues } from '../../config/values.ts';
import { isCoded, isLink, type FieldValue } from '../../formats/field-values.ts';
import { checkCompoundValue, checkFieldValue } from '../../formats/level-shapes.ts';
import { isObject } from '../../formats/json-edit.ts';
import type { Scene, SceneSpawner } from '../../formats/scene.ts';
import { FEATURE_TOOLS } from '../../sim/feature-tools.ts';
import type { SceneLibrary } from '../../sim/scenes/scene-library.ts';
import { fitConfigValues } from './fit-config.ts';
import { fitValues } from './fit-values.ts';
import type { Renames } from '../../sim/rules/renames.ts';
import type { SavedState } from './saved-state.ts';

export function fitScene(library: SceneLibrary, saved: SavedState, scene: Scene, renames: Renames): Scene {
  const { vocabulary } = library;
  const { active } = saved.checkpoint.config;
  const sprite = (name: string) => renames.find('sprite', name, vocabulary.sprites)?.name;
  const layer = (name: string) => renames.find('layer', name, vocabulary.layers)?.name;

  /** Follows every name in a part of the scene. A config path that is gone gives way to the value that it had. */
  function follow<Part>(part: Part, key?: string): Part;
  function follow(part: unknown, key = ''): unknown {
    if (typeof part === 'string' && (key === 'sprite' || key === 'layer')) return { sprite, layer }[key](part);
    const path = isObject(part) ? part.path : key === 'blend' ? undefined : part;
    if (typeof path === 'string' && Object.hasOwn(active, path)) {
      const now = renames.follow('config', path)?.name ?? '';
      if (vocabulary.settings.has(now)) return isObject(part) ? { ...part, path: now } : now;
      return isObject(part) ? savedValueOf(part as Amount, active) : active[path];
    }
    if (Array.isArray(part)) return part.map((each) => follow(each));
    if (!isObject(part)) return part;
    const entries = Object.entries(part).map(([name, value]) => [name, follow(value, name)]);
    const followed = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    return key === 'backdrop' && followed.sprite === undefined ? undefined : followed;
  }

  function fitSpawner({ id, kind: savedKind, values, json = {}, ...rest }: SceneSpawner): SceneSpawner[] {
    const kinds = [...vocabulary.kinds.keys()];
    // One with no rate has done all that it will.
    if (rest.rate === 0 && !kinds.includes(renames.follow('kind', savedKind)?.name ?? '')) return [];
    const kindName = renames.find('kind', savedKind, kinds)?.name;
    const kind = library.game.kinds.find(({ name }) => name === kindName);
    if (!kind) return [];
    const fitted: SceneSpawner['values'] = {};
    for (const [name, { savedName, value, convert }] of renames.findAll(
      'field',
      Object.entries(values),
      Object.keys(kind.fields),
      savedKind,
    )) {
      const field = kind.fields[name];
      const wasNumber = !Object.hasOwn(saved.coded[savedKind] ?? {}, savedName) && !isLink(field, value);
      const given = convert
        ? convert(wasNumber ? savedValueOf(value as Amount, active) : value)
        : wasNumber
          ? follow(value)
          : value;
      const now = field.name === 'sceneName' ? (renames.follow('scene', String(given))?.name ?? given) : given;
      const fault = isCoded(field)
        ? orInputError(() => checkFieldValue(name, field, now, vocabulary.scenes)) instanceof InputError
        : typeof now === 'number' && typeof fitValues([now], field, true) === 'string';
      if (!fault) fitted[name] = now as FieldValue;
      else
        renames.incompatibilities.add(
          `the spawner ${quote(id)} gives ${kind.name}.${name} ${quote(now)}, which is no ${field.name}`,
        );
    }
    const fittedJson: Record<string, string> = {};
    const compounds = vocabulary.compounds.get(kind.name)!;
    for (const [name, { value, convert }] of renames.findAll(
      'field',
      Object.entries(json),
      [...compounds.keys()],
      savedKind,
    )) {
      const given = convert ? convert(JSON.parse(value)) : JSON.parse(value);
      const now = orInputError(() => checkCompoundValue(name, compounds.get(name)!, given));
      if (typeof now === 'string') fittedJson[name] = now;
      else
        renames.incompatibilities.add(
          `the spawner ${quote(id)} gives ${kind.name}.${name} ${value}, which does not fit it`,
        );
    }
    return [{ ...follow(rest), id, kind: kind.name, values: fitted, json: fittedJson }];
  }

  const rekeyed = <Value>(record: Record<string, Value>, keyOf: (name: string) => string | undefined) =>
    Object.fromEntries(
      Object.entries(record).flatMap(([name, value]) => {
        const key = keyOf(name);
        return key === undefined ? [] : [[key, follow(value)]];
      }),
    );
  const among = (names: readonly string[]) => (name?: string) => names.find((each) => each === name);
  const kind = (name: string) => among([...vocabulary.kinds.keys()])(renames.follow('kind', name)?.name);

  const now = { vocabulary, manifest: library.files.manifest, renames };
  const ofFeatures = Object.values(FEATURE_TOOLS).map((tools) => tools?.migrateScene?.(scene, now));

  return {
    ...Object.assign({ ...scene }, ...ofFeatures),
    prefabs: new Map(),
    config: fitConfigValues(vocabulary.settings, scene.config, renames),
    background: follow(scene.background),
    post: follow(scene.post),
    bodies: rekeyed(scene.bodies, kind),
    capacity: rekeyed(scene.capacity, kind),
    layers: rekeyed(scene.layers, layer),
    emitters: rekeyed(scene.emitters, among(vocabulary.emitters)),
    texts: rekeyed(scene.texts, among(vocabulary.texts)),
    spawners: scene.spawners.flatMap(fitSpawner),
    scenery: scene.scenery.flatMap((own) => {
      const place = layer(saved.layers[own.layer]);
      const pictures = own.pictures.flatMap((picture) => {
        const name = sprite(picture.sprite);
        return name === undefined ? [] : [{ ...picture, sprite: name }];
      });
      return place === undefined ? [] : [{ ...own, pictures, layer: vocabulary.layers.indexOf(place) }];
    }),
  };
}

const savedValueOf = (amount: Amount, active: ConfigValues) => resolveAmount(amount, (path) => active[path]);
