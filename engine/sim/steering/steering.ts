import { lookUp } from '../../config/input-error.ts';
import type { FlowField } from './flow-field.ts';
import type { Heap } from '../memory/heap.ts';
import type { Kind } from '../entities/kind.ts';
import { exp } from '../rules/math.ts';
import type { Profile } from '../rules/profile.ts';
import type { World } from '../world.ts';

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
  /** @internal */
  constructor(
    private readonly world: World,
    private readonly heap: Heap,
    private readonly profile: Profile,
    /** @internal */
    readonly flows: Map<string, FlowField>,
  ) {}

  /** Makes for a point. Each stops pressing as the cell ahead of it fills, unless it is about as wide as a cell. */
  seek(kind: Kind, { x, y }: { x: number; y: number }, { flow, cell = 32, ...gait }: SeekOptions): void {
    const { world, profile } = this;
    const field = flow === undefined ? undefined : lookUp('flow field', flow, this.flows);
    if (field) profile.span('flow field', () => field.advance(x, y, world.ticks));
    this.urge(kind, x, y, gait, Infinity);
    this.steer(kind, field?.ways.length ? field.ways.byteOffset : 0, cell);
  }

  /** Those within `reach` of a point run straight from it. */
  flee(kind: Kind, { x, y }: { x: number; y: number }, { reach = Infinity, ...gait }: Gait & { reach?: number }): void {
    this.urge(kind, x, y, { ...gait, speed: -gait.speed }, reach);
    this.steer(kind, 0, 0);
  }

  /** Each turns with its neighbours and towards them. The kind needs a body; add `separate` to keep them apart. */
  flock(kind: Kind, { radius, align = 1, cohere = 0.5, ...gait }: FlockOptions): void {
    const { heap } = this;
    const grid = this.world.collisions.gridOf(kind);
    const address = grid.update(false);
    grid.pool.moved();
    this.urge(kind, 0, 0, gait, 0);
    this.profile.span('steering', () =>
      heap.kernels.flock(grid.pool.storage.address, address, radius, align, cohere, heap.scratch),
    );
  }

  private urge(kind: Kind, x: number, y: number, { speed, times, lag = 0.15 }: Gait, reach: number): void {
    const { columns } = this.world.pool(kind);
    if (times && !(times instanceof Float32Array && Object.values(columns).includes(times)))
      throw new Error(`"times" must be an f32 column of ${kind.name}.`);
    const blend = lag > 0 ? 1 - exp(-1 / (this.world.tickRate * lag)) : 1;
    this.heap.kernels.setUrge(x, y, speed, times?.byteOffset ?? 0, blend, reach);
  }

  private steer(kind: Kind, flow: number, cell: number): void {
    const { heap, world } = this;
    const { storage, count } = world.pool(kind);
    this.profile.span('steering', () =>
      heap.kernels.steer(storage.address, count, world.tiles.address, flow, cell, heap.scratch),
    );
  }
}
