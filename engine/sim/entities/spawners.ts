import type { LiveConfig } from '../../config/live-config.ts';
import type { Blueprint, Scene, SceneSpawner } from '../../formats/scene.ts';
import type { Random } from '../rules/random.ts';
import type { Sprites } from '../drawing/sprites.ts';
import type { World } from '../world.ts';

export type SpawnersCheckpoint = Record<string, { owed: number; alive: number }>;

/** Puts a scene's entities into the world: the placed ones at the start, and its spawners' as time passes. */
export class Spawners {
  /** For each spawner, the part of an entity that its rate has earned so far. */
  private readonly owed: Float64Array;
  /** The handle of each of the scene's entities. */
  readonly placed: Float64Array;

  constructor(
    private readonly world: World,
    private readonly scene: Scene,
    private readonly sources: { config: LiveConfig; random: Random; sprites: Sprites },
  ) {
    this.placed = new Float64Array(scene.entities.length);
    this.owed = new Float64Array(scene.spawners.length);
  }

  populate(): void {
    this.scene.entities.forEach(
      (entity, index) => (this.placed[index] = this.world.poolNamed(entity.kind).handle(this.place(entity))),
    );
    this.attach();
    this.scene.spawners.forEach((spawner, index) =>
      this.spawn(spawner, index, this.sources.config.resolve(spawner.count)),
    );
  }

  /** Returns the new row, or −1. */
  place(blueprint: Blueprint): number {
    return this.world.poolNamed(blueprint.kind).spawnWith(this.valuesOf(blueprint));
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
    const { aliveBySpawner } = this.world;
    return Object.fromEntries(
      this.scene.spawners.map(({ id }, index) => [id, { owed: this.owed[index], alive: aliveBySpawner[index + 1] }]),
    );
  }

  restore(saved: SpawnersCheckpoint): void {
    this.scene.spawners.forEach(({ id }, index) => {
      this.owed[index] = saved[id].owed;
      this.world.aliveBySpawner[index + 1] = saved[id].alive;
    });
  }

  private attach(): void {
    const { entities } = this.scene;
    if (entities.every(({ attachTo }) => attachTo === undefined)) return;
    const byId = new Map(
      entities.map(({ id, kind }, index) => [id, this.world.poolNamed(kind).get(this.placed[index])]),
    );
    for (const { id, attachTo } of entities) {
      const [child, parent] = [byId.get(id), attachTo === undefined ? undefined : byId.get(attachTo)];
      if (child && parent)
        Object.assign(child, { parent: parent.handle, offsetX: child.x - parent.x, offsetY: child.y - parent.y });
    }
  }

  private spawn(spawner: SceneSpawner, index: number, due: number): void {
    const { world } = this;
    const { config, random } = this.sources;
    const { area, most } = spawner;
    const pool = world.poolNamed(spawner.kind);
    const room = most === undefined ? Infinity : config.resolve(most) - world.aliveBySpawner[index + 1];
    const wanted = Math.floor(Math.min(due, room));
    const fitting = Math.min(wanted, pool.capacity - pool.count);
    pool.refused += wanted - fitting;
    const [left, top, width, height] = (
      area ? [area.x, area.y, area.width, area.height] : [0, 0, world.width, world.height]
    ).map((amount) => config.resolve(amount));
    const values = this.valuesOf(spawner);
    for (let made = 0; made < fitting; made++) {
      values.x = left + random.next() * width;
      values.y = top + random.next() * height;
      pool.spawnWith(values, index + 1);
    }
  }

  private valuesOf({ sprite, values }: Blueprint): Record<string, number> {
    const { config, sprites } = this.sources;
    const numbers: Record<string, number> = sprite === undefined ? {} : { sprite: sprites.idOf(sprite) };
    for (const name in values) numbers[name] = config.resolve(values[name]);
    return numbers;
  }
}
