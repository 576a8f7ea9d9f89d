import { lookUp } from '../../config/input-error.ts';
import type { Collisions } from '../collision/collisions.ts';
import type { Entities } from '../entities/entities.ts';
import type { Kind } from '../entities/kind.ts';
import type { Heap } from '../memory/heap.ts';
import { exp } from '../rules/math.ts';
import type { Profile } from '../rules/profile.ts';
import type { TileMap } from '../tiles/tile-map.ts';
import { FlowField, type FlowCheckpoint } from './flow-field.ts';
import { CROWDING_BYTES } from './layout.ts';

/** How a crowd moves. */
export interface Gait {
  /** Pixels a second. */
  speed: number;
  /** One of the kind's `f32` columns, by which each entity's speed is multiplied. */
  times?: Float32Array;
  /** About the seconds that it takes to reach a new velocity. Default 0.15. */
  lag?: number;
}

/** What `seek` takes. */
export interface SeekOptions extends Gait {
  /** One of the game's `flowFields`, to lead them around solid tiles. Each field serves one target. */
  flow?: string;
  /** The side of the cells in which crowding is measured, about three bodies wide. Default 32; 0 ignores crowding. */
  cell?: number;
}

/** What `flock` takes. */
export interface FlockOptions extends Gait {
  /** How far they see each other, in pixels. */
  radius: number;
  /** How much they take their neighbours' heading, and make for their centre. Default 1 and 0.5. */
  align?: number;
  cohere?: number;
}

/** Sets the velocities of whole crowds. `move` then moves them. */
export class Steering {
  private readonly flows: Map<string, FlowField>;

  /** @internal */
  constructor(
    private readonly heap: Heap,
    private readonly profile: Profile,
    private readonly entities: Entities,
    private readonly collisions: Collisions,
    private readonly tiles: TileMap,
    flowFields: readonly string[],
  ) {
    this.flows = new Map(flowFields.map((name) => [name, new FlowField(tiles)]));
  }

  /** Makes for a point. Each stops pressing as the cell ahead of it fills, unless it is about as wide as a cell. */
  seek(kind: Kind, { x, y }: { x: number; y: number }, { flow, cell = 32, ...gait }: SeekOptions): void {
    const { ticks } = this.entities.setting.clock;
    const field = flow === undefined ? undefined : lookUp('flow field', flow, this.flows);
    this.setGoal(kind, x, y, gait, Infinity);
    if (field) this.profile.span('flow field', () => field.advance(x, y, ticks));
    this.steer(kind, field?.ways.length ? field.ways.byteOffset : 0, cell);
  }

  /** Those within `reach` of a point run straight from it. */
  flee(kind: Kind, { x, y }: { x: number; y: number }, { reach = Infinity, ...gait }: Gait & { reach?: number }): void {
    this.setGoal(kind, x, y, { ...gait, speed: -gait.speed }, reach);
    this.steer(kind, 0, 0);
  }

  /** Each turns with its neighbours and towards them. The kind needs a body; add `separate` to keep them apart. */
  flock(kind: Kind, { radius, align = 1, cohere = 0.5, ...gait }: FlockOptions): void {
    const { heap } = this;
    const grid = this.collisions.gridOf(kind);
    const address = grid.update(false);
    this.setGoal(kind, 0, 0, gait, 0);
    this.profile.span('steering', () =>
      heap.kernels.flock(grid.pool.storage.address, address, radius, align, cohere, heap.scratch),
    );
  }

  /** @internal */
  reserve(heap: Heap): () => void {
    heap.reserveScratch(CROWDING_BYTES);
    const openers = [...this.flows.values()].map((field) => field.reserve(heap));
    return () => openers.forEach((open) => open());
  }

  /** @internal */
  checkpoint(): Record<string, FlowCheckpoint> {
    return Object.fromEntries([...this.flows].map(([name, field]) => [name, field.checkpoint()]));
  }

  /** @internal */
  restore(saved: Record<string, FlowCheckpoint>): void {
    for (const [name, field] of this.flows) field.restore(saved[name]);
  }

  private setGoal(kind: Kind, x: number, y: number, { speed, times, lag = 0.15 }: Gait, reach: number): void {
    const pool = this.entities.of(kind);
    pool.beginWrite(false);
    if (times && !(times instanceof Float32Array && Object.values(pool.columns).includes(times)))
      throw new Error(`"times" must be an f32 column of ${kind.name}.`);
    const blend = lag > 0 ? 1 - exp(-1 / (this.entities.setting.clock.tickRate * lag)) : 1;
    this.heap.kernels.setSteeringGoal(x, y, speed, times?.byteOffset ?? 0, blend, reach);
  }

  private steer(kind: Kind, flow: number, cell: number): void {
    const { heap, entities, tiles } = this;
    const { storage, count } = entities.of(kind);
    this.profile.span('steering', () =>
      heap.kernels.steer(storage.address, count, tiles.address, flow, cell, heap.scratch),
    );
  }
}
