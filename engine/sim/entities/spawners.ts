import { InputError, quote } from '../../config/input-error.ts';
import type { LiveConfig } from '../../config/live-config.ts';
import type { Blueprint, Scene, SceneSpawner } from '../../formats/scene.ts';
import type { Sprites } from '../drawing/sprites.ts';
import type { Random } from '../rules/random.ts';
import type { Entities } from './entities.ts';
import { MAX_CAPACITY } from './handles.ts';

export interface SpawnersCheckpoint {
  /** The spawners in the scene's order, by which each entity's `spawner` column counts them. */
  spawners: { id: string; owed: number; alive: number }[];
  placed: Float64Array;
}

/** Puts a scene's entities into the world: the placed ones at the start, and its spawners' as time passes. */
export class Spawners {
  /** For each spawner, the part of an entity that its rate has earned so far. */
  private readonly owed: Float64Array;
  /** The handle of each of the scene's entities. */
  private readonly placed: Float64Array;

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
    this.scene.entities.forEach((entity, index) => {
      this.placed[index] = this.entities.named(entity.kind).handle(this.place(entity));
      this.entities.makeRoom();
    });
    this.attach();
    this.scene.spawners.forEach((spawner, index) =>
      this.spawn(spawner, index, this.sources.config.resolve(spawner.count), true),
    );
  }

  /** Returns the new row, or −1. */
  place(blueprint: Blueprint): number {
    return this.entities.named(blueprint.kind).spawnWith(this.valuesOf(blueprint));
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
    };
  }

  restore({ spawners, placed }: SpawnersCheckpoint): void {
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
    for (let made = 0; made < fitting; made++) {
      values.x = left + random.next() * width;
      values.y = top + random.next() * height;
      pool.spawnWith(values, index + 1);
      if (isLoading) entities.makeRoom();
    }
  }

  private valuesOf({ sprite, values }: Blueprint): Record<string, number> {
    const { config, sprites } = this.sources;
    const numbers: Record<string, number> = sprite === undefined ? {} : { sprite: sprites.idOf(sprite) };
    for (const name in values) numbers[name] = config.resolve(values[name]);
    return numbers;
  }
}
