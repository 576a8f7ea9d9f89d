import type { Amount } from '../../config/amount.ts';
import { InputError, quote } from '../../config/input-error.ts';
import type { LiveConfig } from '../../config/live-config.ts';
import { isLink } from '../../formats/field-values.ts';
import type { Corner } from '../../formats/outlines.ts';
import type { Blueprint, Scene, SceneEntity, SceneSpawner } from '../../formats/scene.ts';
import type { Sprites } from './sprites.ts';
import type { Random } from '../basics/random.ts';
import type { Entities } from './entities.ts';
import { MAX_CAPACITY } from './handles.ts';

export interface SpawnersCheckpoint {
  /** The spawners in the scene's order, by which each entity's `spawner` column counts them. */
  spawners: { id: string; owed: number; alive: number }[];
  placed: Float64Array;
  /** The ids that links name, with their entities' handles. */
  linked: [string, number][];
}

function withJson({ json }: Blueprint, values: Record<string, number>): Record<string, number> {
  for (const name in json) values[name] = JSON.parse(json[name]);
  return values;
}

/** Puts a scene's entities into the world: the placed ones at the start, and its spawners' as time passes. */
export class Spawners {
  /** For each spawner, the part of an entity that its rate has earned so far. */
  private readonly owed: Float64Array;
  /** The handle of each of the scene's entities. */
  private readonly placed: Float64Array;
  private linked = new Map<string, number>();

  constructor(
    private readonly entities: Entities,
    private readonly scene: Scene,
    private readonly world: { width: number; height: number },
    private readonly sources: { config: LiveConfig; random: Random; sprites: Sprites },
  ) {
    this.placed = new Float64Array(scene.entities.length);
    this.owed = new Float64Array(scene.spawners.length);
  }

  populate(): void {
    const { entities, placed } = this;
    // An entity may name one that comes later, so its hook waits until all are placed.
    const waiting: [SceneEntity, number][] = [];
    this.scene.entities.forEach((entity, index) => {
      const pool = entities.named(entity.kind);
      const { onSpawn } = pool;
      if (this.linksOf(entity).length > 0) pool.onSpawn = (row) => waiting.push([entity, row]);
      placed[index] = pool.handle(this.place(entity));
      pool.onSpawn = onSpawn;
      entities.makeRoom();
    });
    const { prefabs, spawners } = this.scene;
    const linking = [...waiting.map(([entity]) => entity), ...spawners, ...prefabs.values()];
    const named = new Set(linking.flatMap((blueprint) => this.linksOf(blueprint).map(([, id]) => id)));
    this.linked = new Map(this.scene.entities.flatMap(({ id }, index) => (named.has(id) ? [[id, placed[index]]] : [])));
    for (const [entity, row] of waiting)
      for (const [name, id] of this.linksOf(entity))
        entities.named(entity.kind).storage.columns[name][row] = this.linked.get(id) ?? 0;
    for (const [{ kind }, row] of waiting) {
      entities.named(kind).onSpawn?.(row);
      entities.makeRoom();
    }
    this.attach();
    this.scene.spawners.forEach((spawner, index) =>
      this.spawn(spawner, index, this.sources.config.resolve(spawner.count), true),
    );
  }

  /** Returns the new row, or −1. */
  place(blueprint: Blueprint): number {
    return this.entities.named(blueprint.kind).spawnWith(withJson(blueprint, this.valuesOf(blueprint)));
  }

  /** The id that the scene gave an entity, if it placed it. */
  idOf(handle: number): string | undefined {
    return this.scene.entities[this.placed.indexOf(handle)]?.id;
  }

  run(dt: number): void {
    this.scene.spawners.forEach((spawner, index) => {
      this.owed[index] += Math.max(0, this.sources.config.resolve(spawner.rate)) * dt;
      const due = Math.floor(this.owed[index] + 1e-9);
      this.owed[index] -= due;
      if (due > 0) this.spawn(spawner, index, due);
    });
  }

  checkpoint(): SpawnersCheckpoint {
    const { aliveBySpawner } = this.entities.setting;
    return {
      spawners: this.scene.spawners.map(({ id }, index) => ({
        id,
        owed: this.owed[index],
        alive: aliveBySpawner[index + 1],
      })),
      placed: this.placed.slice(),
      linked: [...this.linked],
    };
  }

  restore({ spawners, placed, linked }: SpawnersCheckpoint): void {
    this.linked = new Map(linked);
    spawners.forEach(({ owed, alive }, index) => {
      this.owed[index] = owed;
      this.entities.setting.aliveBySpawner[index + 1] = alive;
    });
    this.placed.fill(0).set(placed);
  }

  private attach(): void {
    const { entities } = this.scene;
    if (entities.every(({ attachTo }) => attachTo === undefined)) return;
    const byId = new Map(
      entities.map(({ id, kind }, index) => [id, this.entities.named(kind).get(this.placed[index])]),
    );
    for (const { id, attachTo } of entities) {
      const [child, parent] = [byId.get(id), attachTo === undefined ? undefined : byId.get(attachTo)];
      if (child && parent)
        Object.assign(child, { parent: parent.handle, offsetX: child.x - parent.x, offsetY: child.y - parent.y });
    }
  }

  /** While the scene loads, no system holds a column, so pools can grow between any two spawns. */
  private spawn(spawner: SceneSpawner, index: number, due: number, isLoading = false): void {
    const { world, entities } = this;
    const { config, random } = this.sources;
    const { area, most } = spawner;
    const pool = entities.named(spawner.kind);
    const room = most === undefined ? Infinity : config.resolve(most) - entities.setting.aliveBySpawner[index + 1];
    const wanted = Math.max(Math.floor(Math.min(due, room)), 0);
    const fitting = Math.min(wanted, Math.max((pool.declaredCapacity ?? Infinity) - pool.alive, 0));
    if (fitting > MAX_CAPACITY)
      throw new InputError(
        `${this.scene.path}: the spawner ${quote(spawner.id)} adds ${fitting}, and a kind has at most ${MAX_CAPACITY}.`,
      );
    pool.refused += wanted - fitting;
    const [left, top, width, height] = (
      area ? [area.x, area.y, area.width, area.height] : [0, 0, world.width, world.height]
    ).map((amount) => config.resolve(amount));
    const values = this.valuesOf(spawner);
    const hasPaths = Object.values(spawner.values).some(Array.isArray);
    for (let made = 0; made < fitting; made++) {
      values.x = left + random.next() * width;
      values.y = top + random.next() * height;
      if (hasPaths) this.placePaths(spawner, values);
      pool.spawnWith(withJson(spawner, values), index + 1);
      if (isLoading) entities.makeRoom();
    }
  }

  private linksOf({ kind, values }: Blueprint): [field: string, id: string][] {
    const { fields } = this.entities.named(kind).kind;
    return Object.keys(values).flatMap((name) => (isLink(fields[name], values[name]) ? [[name, values[name]]] : []));
  }

  private valuesOf(blueprint: Blueprint): Record<string, number> {
    const { config, sprites } = this.sources;
    const { sprite, values } = blueprint;
    const { kind, coders } = this.entities.named(blueprint.kind);
    const numbers: Record<string, number> = sprite === undefined ? {} : { sprite: sprites.idOf(sprite) };
    for (const name in values) {
      const value = values[name];
      if (isLink(kind.fields[name], value)) numbers[name] = this.linked.get(value) ?? 0;
      else if (!Array.isArray(value))
        numbers[name] = coders.get(name)?.encode(value) ?? config.resolve(value as Amount);
    }
    if (coders.size > 0) this.placePaths(blueprint, numbers);
    return numbers;
  }

  /** A scene gives a path from its entity's place. */
  private placePaths({ kind, values }: Blueprint, numbers: Record<string, number>): void {
    const { x = 0, y = 0 } = numbers;
    for (const [name, coder] of this.entities.named(kind).coders)
      if (Array.isArray(values[name]))
        numbers[name] = coder.encode(values[name].map(([across, down]: Corner) => ({ x: x + across, y: y + down })));
  }
}
