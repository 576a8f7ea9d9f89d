import { checkNumber, quote, unknownName } from '../../config/input-error.ts';
import type { Digests } from '../../formats/digests.ts';
import type { Collisions } from '../collision/collisions.ts';
import type { Entities } from '../entities/entities.ts';
import type { ColumnsIn, Kind } from '../entities/kind.ts';
import type { HandleField, WholeField } from '../entities/named-fields.ts';
import type { Heap } from '../memory/heap.ts';
import type { Point } from '../basics/point.ts';
import type { Profile } from '../basics/profile.ts';
import type { TileMap } from '../tiles/tile-map.ts';
import { Drive, driveBytes, readGait, type DriveOptions, type Gait, type Post } from './drive.ts';
import { FlowFields, type FlowCheckpoint } from './flow-fields.ts';
import { MAX_ORDERS } from './layout.ts';
import { Orders, type Goal } from './orders.ts';
import { Paths, type Way } from './paths.ts';
import { pointsOf, type Places } from './places.ts';

/** A gait that yields to crowding. */
export interface CrowdGait extends Gait {
  /** The side of the cells in which crowding is measured, about three bodies wide. Default 32; 0 ignores crowding. */
  cell?: number;
}

/** What `seek` takes. */
export interface SeekOptions extends CrowdGait {
  /** A name for this target, such as `hero`. With it, a flow field leads them around solid tiles. */
  flow?: string;
}

/** What `chase` takes, for a kind with these columns. */
export interface ChaseOptions<Columns> extends CrowdGait {
  /** The `handle` field that names each one's target, of any kind. */
  target: HandleField<Columns>;
  /** It stops just within this many pixels of its target: a number, or a field. Default 0. */
  range?: number | (keyof Columns & string);
  /** A field that gets 1 for those who are in range or at their goal, or have neither, and 0 for the rest. */
  arrived?: WholeField<Columns>;
}

/** What `obey` takes. Those with a living `target` chase it instead. */
export interface ObeyOptions<Columns> extends Omit<ChaseOptions<Columns>, 'target'> {
  /** The field that holds the number of each one's order. */
  order: WholeField<Columns>;
  target?: HandleField<Columns>;
  /** The two fields that hold each one's own place near its order's goal, as `formUp` deals them. It ends there, and not at the goal. */
  post?: Post<Columns>;
  /** With `post`: each is steered once in this many of the ticks that ask, and keeps its velocity between. Default 1. */
  every?: number;
}

/** What `flock` takes. */
export interface FlockOptions extends Gait {
  /** How far they see each other, in pixels. */
  radius: number;
  /** How much they take their neighbours' heading, and make for their centre. Default 1 and 0.5. */
  align?: number;
  cohere?: number;
}

export interface SteeringCheckpoint {
  goals: [number, Goal][];
  flows: FlowCheckpoint;
}

/** A flock's cells are wider than its radius by more than a place is rounded, and never of no size. */
const [CELL_MARGIN, LEAST_RADIUS] = [1.001, 0.001];

/** The name of each order's route, made once. */
const ROUTES = Array.from({ length: MAX_ORDERS }, (_, order) => `order ${order}`);

/** Sets the velocities of whole crowds. `move` then moves them. */
export class Steering {
  /** @internal */
  readonly orders: Orders;
  private readonly flows: FlowFields;
  private readonly paths: Paths;

  /** @internal */
  constructor(
    private readonly heap: Heap,
    private readonly profile: Profile,
    private readonly entities: Entities,
    private readonly collisions: Collisions,
    private readonly tiles: TileMap,
    private readonly flowNames: readonly string[],
  ) {
    this.flows = new FlowFields(heap, profile, tiles.terrain, flowNames.length);
    this.orders = new Orders(tiles.terrain);
    this.paths = new Paths(tiles.terrain);
  }

  /** Makes for a point, or the nearest of several. Each stops pressing as the cell ahead of it fills, unless it is about as wide as a cell. */
  seek(kind: Kind, target: Places, { flow, speed, times, lag, cell }: SeekOptions): void {
    const { flows, flowNames } = this;
    const places = pointsOf('seek', target);
    if (flow !== undefined && flowNames.length > 0 && !flowNames.includes(flow))
      throw new Error(unknownName('flow field', flow, flowNames));
    const drive = this.beginDrive(kind, { speed, times, lag, cell });
    if (flow !== undefined) flows.aim(`flow ${flow}`, places, this.entities.setting.clock.ticks, true);
    drive.setGoal(0, places, flow === undefined ? 0 : flows.waysOf(`flow ${flow}`));
    this.profile.span('steering', () => drive.run());
  }

  /** Those within `reach` of a point run straight from it. */
  flee(kind: Kind, from: Point, { reach, speed, times, lag }: Gait & { reach?: number }): void {
    const drive = this.beginDrive(kind, { speed: -checkNumber('speed', speed), times, lag, cell: 0, reach });
    drive.setGoal(0, pointsOf('flee', from), 0);
    this.profile.span('steering', () => drive.run());
  }

  /**
   * Gives an order, from 0 to 255, its goal. Its group gathers around that and rests, or with `press` goes on to the very point,
   * as to an exit. With no places, the order has no goal, and its group stands still.
   */
  setGoal(order: number, places: Places = [], { press = false } = {}): void {
    const points = pointsOf('setGoal', places, 0);
    this.orders.set(order, points, press);
    if (points.length > 0) this.flows.aim(ROUTES[order], points, this.entities.setting.clock.ticks, false);
  }

  /** The places that `setGoal` gave an order. */
  goalOf(order: number): Point[] {
    return pointsOf('goalOf', this.orders.get(order)?.places ?? [], 0);
  }

  /** Each makes for the goal of its own order, around solid tiles and crowds. Add `separate`, so that a group spreads. */
  obey<Of extends Kind>(kind: Of, options: ObeyOptions<ColumnsIn<Of>>): void {
    const { orders, flows } = this;
    const { ticks, tickRate } = this.entities.setting.clock;
    const { every = 1, post } = options;
    if ((every | 0) !== every || every < 1 || (every > 1 && !post))
      throw new RangeError(
        `obey takes a whole number of ticks from 1 as "every", and more than 1 only with "post", not ${quote(every)}.`,
      );
    const turn = every > 1 ? this.collisions.turns.take(`obey ${kind.name}`, ticks) : 0;
    const drive = this.beginDrive(kind, { ...options, turn, order: options.order ?? null });
    for (const [order, goal] of orders.goals)
      drive.setGoal(order, orders.openPlacesOf(goal), goal.isOpen ? 0 : flows.waysOf(ROUTES[order]), goal);
    this.profile.span('steering', () => drive.run());
    for (const [order, goal] of orders.goals) {
      const tally = drive.tallyOf(order);
      if (tally && goal.isOpen) goal.isOpen = tally.blocked === 0 && post !== undefined;
      if (!tally || goal.isOpen) continue;
      flows.aim(ROUTES[order], goal.places, ticks, true);
      orders.note(goal, tally, Math.abs(options.speed) / tickRate);
    }
  }

  /** Each goes straight for its own target, around crowds, and stops in range. One with no living target stands still. */
  chase<Of extends Kind>(kind: Of, options: ChaseOptions<ColumnsIn<Of>>): void {
    const drive = this.beginDrive(kind, { ...options, every: 1, target: options.target ?? null });
    this.profile.span('steering', () => drive.run());
  }

  /** Each turns with its neighbours and towards them. The kind needs a body; add `separate` to keep them apart. */
  flock(kind: Kind, { radius, align = 1, cohere = 0.5, ...gait }: FlockOptions): void {
    const { heap } = this;
    const grid = this.collisions.gridOf(kind);
    const { storage, count } = grid.pool;
    const [speeds, blend] = readGait(grid.pool, gait, this.entities.setting.clock.tickRate);
    const sight = Math.max(checkNumber('radius', radius), LEAST_RADIUS);
    const address = grid.update(false, sight * CELL_MARGIN);
    this.profile.span('steering', () => {
      heap.inChunks('spreadFlock', count, 2048, storage.address, address, heap.scratch);
      heap.inChunks(
        'flock',
        count,
        128,
        storage.address,
        address,
        sight,
        align,
        cohere,
        gait.speed,
        speeds,
        blend,
        heap.scratch,
      );
    });
  }

  /** The way from a point to a goal, or to the nearest of several, as an order would take it. It is nothing if there is none. */
  wayTo(from: Point, to: Places): Way | undefined {
    return this.paths.wayTo(pointsOf('wayTo', from)[0], pointsOf('wayTo', to));
  }

  /** Whether open cells lead from a point to another, or to any of several. The cells at `closing` count as solid, as if towers stood there. */
  canReach(from: Point, to: Places, { closing = [] }: { closing?: Places } = {}): boolean {
    const [[start], goals] = [pointsOf('canReach', from), pointsOf('canReach', to)];
    return this.paths.canReach(start, goals, pointsOf('closing', closing, 0));
  }

  /** @internal It may lay the heap out again. */
  beginTick(worldTicks: number): void {
    this.flows.advance(worldTicks);
  }

  /** @internal */
  endTick(): void {
    this.orders.endTick();
  }

  /** @internal */
  reserve(heap: Heap): () => void {
    heap.reserveScratch(() => driveBytes(heap.lanes));
    this.flows.reserve(heap);
    return () => {};
  }

  /** @internal */
  checkpoint(): SteeringCheckpoint {
    return { goals: this.orders.checkpoint(), flows: this.flows.checkpoint() };
  }

  /** @internal */
  restore({ goals, flows }: SteeringCheckpoint): void {
    this.orders.restore(goals);
    this.flows.restore(flows);
  }

  /** @internal */
  digest(digests: Digests): void {
    this.orders.digest(digests);
  }

  private beginDrive(kind: Kind, options: DriveOptions): Drive {
    return new Drive(this.heap, this.entities, this.entities.of(kind), this.tiles.solids.address, options);
  }
}
