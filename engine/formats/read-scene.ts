// Reads a scene's file, and checks it against its game.
import type { JSONPath } from 'jsonc-parser';
import { checkAmount, type Amount } from '../config/amount.ts';
import { nearestName, quote, unknownName } from '../config/input-error.ts';
import { isLink, isNumeric } from './field-values.ts';
import { JsonDocument } from './json-document.ts';
import { checkCompoundValue, checkFieldValue } from './level-shapes.ts';
import { DRAW_ORDERS, type EmitterDefinition, type LayerDefinition } from './look.ts';
import { checkOutline } from './polygons.ts';
import { blueprintKeys, sceneShape, spawnerKeys, type RawScene } from './scene-shape.ts';
import { hasAmounts, readTiles } from './scene-tiles.ts';
import type { Blueprint, Scene, SceneEntity, Vocabulary } from './scene.ts';
import type { SourceFile } from './source-file.ts';
import { checkTileOutline } from './tiles.ts';
import { checkConfig } from './tuning.ts';

/** The most spawners in a scene. Each entity keeps its spawner's number in 16 bits. */
const MAX_SPAWNERS = 65_535;
/** The longest chain of prefabs that are based on each other. */
const MAX_PREFAB_DEPTH = 100;

type RawBlueprint = { kind?: string; prefab?: string; sprite?: string; [field: string]: unknown };

/** What the editor lets pass, so that the person can mend it. */
interface Leniency {
  /** It is a part of a scene, and may name entities that it lacks. */
  isPart?: boolean;
  takesAnyScene?: boolean;
}

/** Reads and checks a scene. The first fault is thrown as an InputError with its file, line and column. */
export function readScene(file: SourceFile, vocabulary: Vocabulary, leniency: Leniency = {}): Scene {
  const document = new JsonDocument(file);
  const raw = document.read('emberfield-scene', 1, sceneShape);
  return { path: file.path, ...new SceneChecker(document, raw, vocabulary, leniency).check() };
}

/** Checks a well-shaped scene's names and numbers against its game. */
class SceneChecker {
  private readonly ids = new Set<string>();
  private readonly prefabs = new Map<string, Blueprint>();

  constructor(
    private readonly document: JsonDocument,
    private readonly raw: RawScene,
    private readonly vocabulary: Vocabulary,
    private readonly leniency: Leniency,
  ) {}

  check(): Omit<Scene, 'path'> {
    const { raw, vocabulary, document } = this;
    const { prefabs, ...scene } = raw;
    this.name(['state'], 'state', raw.state, vocabulary.states);
    this.name(['map'], 'map', raw.map, [...vocabulary.maps.keys()]);
    if (raw.map !== undefined && raw.tiles)
      document.fail(['tiles'], 'a scene has a "map" or "tiles" of its own, not both.');
    const map = vocabulary.maps.get(raw.map ?? '');
    this.amounts(['world'], raw.world ?? {}, 1);
    this.amounts([], { background: raw.background }, 0);
    for (const kind of Object.keys(raw.capacity))
      this.name(['capacity', kind], 'kind', kind, [...vocabulary.kinds.keys()]);
    this.amounts(['capacity'], raw.capacity, 0);
    for (const [name, layer] of Object.entries(raw.layers)) this.layer(name, layer);
    for (const [name, emitter] of Object.entries(raw.emitters)) this.emitter(name, emitter);
    for (const [name, { layer, align: _, ...numbers }] of Object.entries(raw.texts)) {
      this.name(['texts', name], 'text', name, vocabulary.texts);
      this.name(['texts', name, 'layer'], 'layer', layer, vocabulary.layers);
      this.amounts(['texts', name], numbers);
    }
    this.amounts(['post'], raw.post, 0);
    this.amounts(['camera'], raw.camera);
    this.amounts(['camera'], { zoom: raw.camera.zoom }, 0.001);
    for (const [kind, { x, y, polygons: _, ...lengths }] of Object.entries(raw.bodies)) {
      this.name(['bodies', kind], 'kind', kind, [...vocabulary.kinds.keys()]);
      this.amounts(['bodies', kind], { x, y });
      this.amounts(['bodies', kind], lengths, 0);
    }
    for (const [name, strokes] of Object.entries(raw.grids ?? {})) {
      this.name(['grids', name], 'grid', name, [...vocabulary.grids.keys()]);
      const [least, most] = vocabulary.grids.get(name)!;
      const at = strokes.findIndex(({ value }) => value < least || value > most);
      if (at >= 0) document.fail(['grids', name, at, 'value'], `a cell of ${name} holds from ${least} to ${most}.`);
    }
    const { size, columns, rows } = raw.tiles ?? {};
    this.amounts(['tiles'], { size, columns, rows });
    if (raw.spawners.length > MAX_SPAWNERS)
      document.fail(['spawners'], `a scene holds at most ${MAX_SPAWNERS} spawners.`);
    const checked = {
      ...scene,
      world: raw.world ?? (map && { width: map.width, height: map.height }),
      background: raw.background ?? map?.background ?? '#000000',
      scenery: [],
      notes: [],
      tiles: raw.tiles && readTiles(document, raw.tiles, vocabulary.tiles, vocabulary.layers),
      tileSize: raw.tiles && hasAmounts(raw.tiles) ? { size: size!, columns: columns!, rows: rows! } : undefined,
      tileSolids: this.tileSolids(map?.tiles ?? [...vocabulary.tiles.keys()]),
      solids: raw.solids.map(({ id, polygon, line, oneWay, ...notes }, index) => {
        const at = ['solids', index];
        for (const key in notes) this.note(at, 'key', key, notes[key], ['polygon', 'line', 'oneWay']);
        return { id: this.id(at, id), ...document.at(at, () => checkOutline({ polygon, line, oneWay })) };
      }),
      prefabs: new Map(Object.keys(prefabs).map((name) => [name, this.prefab(['prefabs', name], name)])),
      config: checkConfig(document, raw.config, vocabulary.settings),
      entities: raw.entities.map(({ id, attachTo, ...entity }, index) => ({
        id: this.id(['entities', index], id),
        attachTo,
        ...this.blueprint(['entities', index], entity),
      })),
      spawners: raw.spawners.map(({ id, kind, prefab, area, count, rate, most, ...notes }, index) => {
        const at = ['spawners', index];
        const numbers = { count, rate, most };
        for (const key in notes) this.note(at, 'key', key, notes[key], Object.keys(spawnerKeys));
        this.amounts(at, numbers, 0);
        this.amounts([...at, 'area'], area ?? {});
        return { id: this.id(at, id), ...this.blueprint(at, { kind, prefab }), area, ...numbers };
      }),
    };
    const ids = this.leniency.isPart ? undefined : new Set(checked.entities.map(({ id }) => id));
    for (const list of ['entities', 'spawners'] as const)
      checked[list].forEach((entity, index) => this.links([list, index], entity, ids));
    return checked;
  }

  private tileSolids(tiles: readonly string[]): Scene['tileSolids'] {
    const checked = Object.entries(this.raw.tileSolids).map(([tile, outlines]) => {
      this.name(['tileSolids', tile], 'tile', tile, tiles);
      return [
        tile,
        outlines.map((each, index) => this.document.at(['tileSolids', tile, index], () => checkTileOutline(each))),
      ];
    });
    return Object.fromEntries(checked);
  }

  private links(at: JSONPath, { kind, attachTo, values }: SceneEntity, ids?: Set<string>): void {
    const fields = this.vocabulary.kinds.get(kind)!;
    const check = (key: string, id: string) => {
      if (!ids || ids.has(id)) return;
      const nearest = nearestName(id, [...ids]);
      this.document.fail(
        [...at, key],
        `no entity has the id ${quote(id)}.${nearest ? ` Did you mean ${quote(nearest)}?` : ''}`,
      );
    };
    if (attachTo !== undefined && !fields.has('parent'))
      this.document.fail([...at, 'attachTo'], `a ${kind} can't be attached: its kind lacks the attachment fields.`);
    if (attachTo !== undefined) check('attachTo', attachTo);
    for (const name in values) if (isLink(fields.get(name), values[name])) check(name, values[name]);
  }

  private layer(name: string, { order, parallax, trailFade, ambient, shadows, backdrop }: LayerDefinition): void {
    const at = ['layers', name];
    this.name(at, 'layer', name, this.vocabulary.layers);
    const choices = [...this.vocabulary.settings].filter(([, { type }]) => type === 'choice').map(([path]) => path);
    this.name([...at, 'order'], 'order', order, [...DRAW_ORDERS, ...choices]);
    this.amounts(at, { parallax, trailFade, ambient, shadows }, 0);
    const { sprite, ...numbers } = backdrop ?? {};
    this.name([...at, 'backdrop', 'sprite'], 'sprite', sprite, this.vocabulary.sprites);
    this.amounts([...at, 'backdrop'], numbers);
  }

  private emitter(name: string, { layer, sprite, blend: _, ...numbers }: EmitterDefinition): void {
    const at = ['emitters', name];
    this.name(at, 'emitter', name, this.vocabulary.emitters);
    this.name([...at, 'layer'], 'layer', layer, this.vocabulary.layers);
    this.name([...at, 'sprite'], 'sprite', sprite, this.vocabulary.sprites);
    for (const [key, value] of Object.entries(numbers)) {
      for (const end of [value].flat()) this.amounts(at, { [key]: end as Amount }, key === 'gravity' ? -Infinity : 0);
    }
  }

  private id(at: JSONPath, id: string): string {
    if (this.ids.has(id)) this.document.fail([...at, 'id'], `the id ${quote(id)} is used twice. Give each its own.`);
    this.ids.add(id);
    return id;
  }

  private prefab(at: JSONPath, name: string): Blueprint {
    const known = this.prefabs.get(name);
    if (known) return known;
    if (!Object.hasOwn(this.raw.prefabs, name)) {
      this.document.fail(at, unknownName('prefab', name, Object.keys(this.raw.prefabs)));
    }
    let link: string | undefined = name;
    for (let depth = 0; link !== undefined; depth++) {
      if (depth === MAX_PREFAB_DEPTH)
        this.document.fail(
          at,
          `the prefabs that ${quote(name)} is based on form a circle, or are over ${MAX_PREFAB_DEPTH}.`,
        );
      link = Object.hasOwn(this.raw.prefabs, link) ? this.raw.prefabs[link].prefab : undefined;
      if (link === name) this.document.fail(at, `prefab ${quote(name)} is based on itself.`);
    }
    const resolved = this.blueprint(['prefabs', name], this.raw.prefabs[name]);
    this.prefabs.set(name, resolved);
    return resolved;
  }

  private blueprint(at: JSONPath, { kind: ownKind, prefab, sprite, ...rest }: RawBlueprint): Blueprint {
    const { document, vocabulary } = this;
    const parent = prefab === undefined ? undefined : this.prefab([...at, 'prefab'], prefab);
    const kind = ownKind ?? parent?.kind ?? document.fail(at, 'this needs a "kind" or a "prefab".');
    if (parent && kind !== parent.kind) {
      document.fail([...at, 'kind'], `prefab ${quote(prefab)} is a ${parent.kind}, not a ${kind}.`);
    }
    const fields =
      vocabulary.kinds.get(kind) ??
      document.fail([...at, 'kind'], unknownName('kind', kind, [...vocabulary.kinds.keys()]));
    this.name([...at, 'sprite'], 'sprite', sprite, vocabulary.sprites);
    const values: Blueprint['values'] = {};
    const compounds = vocabulary.compounds.get(kind)!;
    let json = parent?.json;
    for (const [name, given] of Object.entries(rest)) {
      const [field, compound] = [fields.get(name), compounds.get(name)];
      if (compound) {
        json = { ...json, [name]: document.at([...at, name], () => checkCompoundValue(name, compound, given)) };
        continue;
      }
      if (!field) {
        this.note(at, `${kind} field`, name, given, [
          ...fields.keys(),
          ...compounds.keys(),
          ...Object.keys(blueprintKeys),
        ]);
        continue;
      }
      const scenes = this.leniency.takesAnyScene ? undefined : vocabulary.scenes;
      values[name] = document.at([...at, name], () => checkFieldValue(name, field, given, scenes));
      if (isNumeric(field)) this.amounts(at, { [name]: values[name] as Amount });
    }
    return { kind, sprite: sprite ?? parent?.sprite, values: { ...parent?.values, ...values }, ...(json && { json }) };
  }

  /** An unknown key may hold a note: text, a list or an object. One that holds a number, or is nearly a real key, is a slip. */
  private note(at: JSONPath, what: string, key: string, value: unknown, valid: readonly string[]): void {
    const isSlip = typeof value === 'number' || typeof value === 'boolean' || nearestName(key, valid) !== undefined;
    if (isSlip) this.document.fail([...at, key], unknownName(what, key, valid));
  }

  private name(at: JSONPath, what: string, name: string | undefined, valid: readonly string[]): void {
    if (name !== undefined && !valid.includes(name)) this.document.fail(at, unknownName(what, name, valid));
  }

  private amounts(at: JSONPath, amounts: Record<string, Amount | undefined>, least = -Infinity): void {
    for (const [key, value] of Object.entries(amounts)) {
      if (typeof value === 'number' && value < least) {
        this.document.fail([...at, key], `${key} must be at least ${least}, not ${value}.`);
      }
      if (value !== undefined) this.document.at([...at, key], () => checkAmount(this.vocabulary.settings, value));
    }
  }
}
