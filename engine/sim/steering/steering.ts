import { checkNumber, quote, unknownName } from '../../config/input-error.ts';
import type { Digests } from '../../formats/digests.ts';
import type { Point } from '../basics/point.ts';
import type { Profile } from '../basics/profile.ts';
import type { Collisions } from '../collision/collisions.ts';
import type { Entities } from '../entities/entities.ts';
import type { ColumnsIn, Kind } from '../entities/kind.ts';
import type { HandleField, WholeField } from '../entities/named-fields.ts';
import type { Heap } from '../memory/heap.ts';
import type { TileMap } from '../tiles/tile-map.ts';
import type { GoalTrack } from '../ways/moving-goal.ts';
import type { Ways } from '../ways/ways.ts';
import { Drive, driveBytes, writePart, type DriveOptions, type DriveSetting } from './drive.ts';
import type { Part } from '../entities/part.ts';
import { readGait, type CrowdGait, type Gait, type Post } from './gait.ts';
import { DriveWord } from './layout.ts';
import type { LegStore } from './leg-store.ts';
import { createWays, ownWays } from './load-ways.ts';
import { Orders, type Goal } from './orders.ts';
import { pointsOf, type Places } from './places.ts';
import { routeOf, walkerOf, wayOf, type Route, type Way, type WayOptions } from './questions.ts';

/** What `seek` takes. */
export interface SeekOptions<Columns = Record<string, unknown>> extends CrowdGait<Columns> {
  /** A name for this target, such as `hero`. With it, they go around solid tiles. */
  flow?: string;
}

/** What `chase` takes, for a kind with these columns. */
export interface ChaseOptions<Columns> extends CrowdGait<Columns> {
  /** The `handle` field that names each one's target, of any kind. */
  target: HandleField<Columns>;
  /** It stops just within this many pixels of its target: a number, or a field. Default 0. */
  range?: number | (keyof Columns & string);
  /** They go straight, as if there were no map. That is for what flies. */
  flies?: boolean;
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

/** What `travel` takes. It needs `to` or `target`, and one with a living target goes to that. */
export interface TravelOptions<Columns> extends Omit<ChaseOptions<Columns>, 'target'> {
  /** The two `f32` fields that hold each one's destination. With NaN there, it has none. */
  to?: Post<Columns>;
  target?: HandleField<Columns>;
  /** Each that has no living `target` gets the entity of this kind that is nearest on foot. The kind needs a body, and the call no `to`. */
  nearest?: Kind;
  /** With `nearest`, only these of that kind count. */
  among?: Part;
}

/** What `flock` takes. */
export interface FlockOptions<Columns = Record<string, unknown>> extends Gait<Columns> {
  /** How far they see each other, in pixels. */
  radius: number;
  /** How much they take their neighbours' heading, and make for their centre. Default 1 and 0.5. */
  align?: number;
  cohere?: number;
}

export interface SteeringCheckpoint {
  goals: [number, Goal][];
  /** The legs of each kind, the tracks of what is sought, and the world's tick in which a tile last changed. Earlier versions saved none of these. */
  legs?: Record<string, Int32Array>;
  tracks?: [string, GoalTrack][];
  changedAt?: number;
}

/** A flock's cells are wider than its radius by more than a place is rounded, and never of no size. */
const [CELL_MARGIN, LEAST_RADIUS] = [1.001, 0.001];

/** What tells a kind's calls apart. */
const nameOf = ({ name }: Kind, { only }: DriveOptions) =>
  only ? `${name} ${only.field} ${only.is} ${only.not}` : name;

/** Sets the velocities of whole crowds. `move` then moves them. */
export class Steering {
  /** @internal */
  readonly orders = new Orders();
  /** @internal A world with no map has none. */
  readonly ways?: Ways;
  /** @internal By the name of their kind. */
  legs = new Map<string, LegStore>();
  /** @internal The latest call for each kind and part that has had somewhere to go within a second, for the editor. It is no part of the state. */
  readonly calls = new Map<string, { kind: Kind; options: DriveOptions; places?: Point[]; tick: number }>();
  /** Where the targets of `seek` have lately been. */
  private tracks = new Map<string, GoalTrack>();
  private changedAt = -1;
  /** What this tick's calls of `obey` have found. */
  private gathering?: InstanceType<typeof ownWays.Gathering>;
  private readonly setting: DriveSetting;

  /** @internal */
  constructor(
    private readonly heap: Heap,
    private readonly profile: Profile,
    private readonly entities: Entities,
    private readonly collisions: Collisions,
    tiles: TileMap,
    private readonly flowNames: readonly string[],
  ) {
    this.ways = createWays(heap, tiles);
    this.setting = { heap, profile, entities, solids: tiles.solids, ways: this.ways };
    for (const listeners of [tiles.listeners, tiles.costListeners])
      listeners.push(() => (this.changedAt = entities.setting.clock.ticks));
  }

  /** Makes for a point, or the nearest of several. Each stops pressing as the cell ahead of it fills, unless it is about as wide as a cell. */
  seek<Of extends Kind>(kind: Of, target: Places, options: SeekOptions<ColumnsIn<Of>>): void {
    const { flow, speed, times, lag, only, cell, team, firm, status } = options;
    const { flowNames } = this;
    const places = pointsOf('seek', target);
    if (flow !== undefined && flowNames.length > 0 && !flowNames.includes(flow))
      throw new Error(unknownName('flow field', flow, flowNames));
    const drive = this.beginDrive('seek', kind, {
      speed,
      times,
      lag,
      only,
      cell,
      team,
      firm,
      status,
      flies: flow === undefined,
    });
    const [name, { ticks }] = [`${flow} ${nameOf(kind, { speed, only })}`, this.entities.setting.clock];
    drive.setGoal(0, places, this.waysFor(drive.options)?.follow(this.tracks, name, places, ticks) ?? 0);
    this.run(drive, places);
  }

  /** Those within `reach` of a point run straight from it. */
  flee<Of extends Kind>(kind: Of, from: Point, options: Gait<ColumnsIn<Of>> & { reach?: number }): void {
    const { reach, speed, times, lag, only } = options;
    const drive = this.beginDrive('flee', kind, {
      speed: -checkNumber('speed', speed),
      times,
      lag,
      only,
      cell: 0,
      reach,
    });
    drive.setGoal(0, pointsOf('flee', from), 0);
    this.run(drive);
  }

  /** Each goes to a destination of its own, around solid tiles and past others, and rests there. One with no way rests as near as it can get. */
  travel<Of extends Kind>(kind: Of, options: TravelOptions<ColumnsIn<Of>>): void {
    const { entities, collisions, profile } = this;
    const pool = entities.of(kind);
    if (kind.ownFields.length === 0) throw new Error(`${kind.name} needs fields of its own for its destination.`);
    const setting = {
      entities,
      collisions,
      ways: this.waysFor(options),
      legs: this.legs.get(kind.name),
    };
    const lacks = profile.span('ways', () => ownWays.readyTravel(setting, pool, options));
    this.run(this.beginDrive('travel', kind, { ...options, every: 1, travels: true, lacks }));
  }

  /**
   * Gives an order, from 0 to 255, its goal. Its group gathers around that and rests, or with `press` goes on to the very point,
   * as to an exit. With no places, the order has no goal, and its group stands still.
   */
  setGoal(order: number, places: Places = [], { press = false } = {}): void {
    this.orders.set(order, pointsOf('setGoal', places, 0), press);
  }

  /** The places that `setGoal` gave an order. */
  goalOf(order: number): Point[] {
    return pointsOf('goalOf', this.orders.get(order)?.places ?? [], 0);
  }

  /** Each makes for the goal of its own order, around solid tiles and past others. Add `separate`, so that a group spreads. */
  obey<Of extends Kind>(kind: Of, options: ObeyOptions<ColumnsIn<Of>>): void {
    const { orders } = this;
    const ways = this.waysFor(options);
    const { tickRate } = this.entities.setting.clock;
    const { every = 1, post } = options;
    if ((every | 0) !== every || every < 1 || (every > 1 && !post))
      throw new RangeError(
        `obey takes a whole number of ticks from 1 as "every", and more than 1 only with "post", not ${quote(every)}.`,
      );
    const drive = this.beginDrive('obey', kind, { ...options, order: options.order ?? null });
    for (const [order, goal] of orders.goals) {
      const places = ways && !goal.press ? ways.openPlacesOf(goal.places) : goal.places;
      drive.setGoal(order, places, ways?.flows.flowOf(goal.places, !goal.press) ?? 0, goal);
    }
    this.run(drive);
    this.gathering ??= new ownWays.Gathering();
    for (const [order, goal] of orders.goals)
      this.gathering.note(goal, drive.tallyOf(order), Math.abs(options.speed) / tickRate);
  }

  /** Each goes for its own target, around solid tiles and past others, and stops in range. One with no living target stands still. */
  chase<Of extends Kind>(kind: Of, options: ChaseOptions<ColumnsIn<Of>>): void {
    this.run(this.beginDrive('chase', kind, { ...options, every: 1, target: options.target ?? null }));
  }

  /** Each turns with its neighbours and towards them. The kind needs a body; add `separate` to keep them apart. */
  flock<Of extends Kind>(kind: Of, { radius, align = 1, cohere = 0.5, ...gait }: FlockOptions<ColumnsIn<Of>>): void {
    const { heap } = this;
    const grid = this.collisions.gridOf(kind);
    const { storage, count } = grid.pool;
    const [speeds, blend] = readGait(grid.pool, gait, this.entities.setting.clock.tickRate);
    const sight = Math.max(checkNumber('radius', radius), LEAST_RADIUS);
    const address = grid.update(false, sight * CELL_MARGIN);
    const drive = heap.scratch;
    writePart(heap, drive, grid.pool, gait.only);
    const lists = drive + DriveWord.length * 4;
    this.profile.span('steering', () => {
      heap.inChunks('spreadFlock', count, 2048, storage.address, address, lists);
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
        lists,
        drive,
      );
    });
  }

  /** The whole way from a point to a goal, or to the nearest of several. It is nothing if there is none. */
  route(from: Point, to: Places, options: WayOptions = {}): Route | undefined {
    return routeOf(this.ways, pointsOf('route', from)[0], pointsOf('route', to), walkerOf('route', options));
  }

  /** The first direction of that way, which costs less to find. */
  wayTo(from: Point, to: Places, options: WayOptions = {}): Way | undefined {
    return wayOf(this.ways, pointsOf('wayTo', from)[0], pointsOf('wayTo', to), walkerOf('wayTo', options));
  }

  /** Whether there is such a way. The cells at `closing` count as solid, as if towers stood there. */
  canReach(from: Point, to: Places, options: WayOptions & { closing?: Places } = {}): boolean {
    const [[start], goals] = [pointsOf('canReach', from), pointsOf('canReach', to)];
    const [walker, closing] = [walkerOf('canReach', options), pointsOf('closing', options.closing ?? [], 0)];
    return this.ways?.canReach(start, goals, walker, closing) ?? true;
  }

  /** @internal It may lay the heap out again. */
  beginTick(): void {
    this.ways?.beginTick();
  }

  /** @internal */
  endTick(): void {
    const { pools, setting } = this.entities;
    this.gathering?.endTick(this.orders.goals.values(), setting.clock);
    this.gathering = undefined;
    for (const [name, { tick }] of this.calls)
      if (Math.abs(setting.clock.ticks - tick) > setting.clock.tickRate) this.calls.delete(name);
    if (this.legs.size > 0) for (const pool of pools) this.legs.get(pool.kind.name)?.endTick(pool, setting.clock.ticks);
  }

  /** @internal */
  reserve(heap: Heap): () => void {
    const mostRows = () => Math.max(0, ...this.entities.pools.map(({ storage }) => storage.rows));
    heap.reserveScratch(() => driveBytes(heap.lanes, mostRows()));
    return this.ways?.flows.reserve(heap) ?? (() => {});
  }

  /** @internal */
  checkpoint(): SteeringCheckpoint {
    const legs = Object.fromEntries(Array.from(this.legs, ([kind, store]) => [kind, store.checkpoint()]));
    return { goals: this.orders.checkpoint(), legs, tracks: [...this.tracks], changedAt: this.changedAt };
  }

  /** @internal */
  restore({ goals, legs = {}, tracks = [], changedAt = -1 }: SteeringCheckpoint): void {
    this.orders.restore(goals);
    this.gathering = undefined;
    for (const [name, { places }] of this.calls) if (places) this.calls.delete(name); // those were another tick's
    const kept = this.entities.pools.filter(({ kind }) => Object.hasOwn(legs, kind.name) && kind.ownFields.length > 0);
    this.legs = new Map(kept.map(({ kind: { name } }) => [name, new ownWays.LegStore(legs[name])]));
    this.tracks = new Map(tracks);
    this.changedAt = changedAt;
  }

  /** @internal */
  digest(digests: Digests): void {
    this.orders.digest(digests);
  }

  private waysFor({ flies }: { flies?: boolean }): Ways | undefined {
    return flies ? undefined : this.ways;
  }

  private beginDrive(call: string, kind: Kind, options: DriveOptions): Drive {
    const turn = this.collisions.turns.take(`${call} ${nameOf(kind, options)}`, this.entities.setting.clock.ticks);
    this.ways?.flows.follow();
    return new Drive(this.setting, this.entities.of(kind), options, turn);
  }

  private run(drive: Drive, places?: Point[]): void {
    const { entities, profile } = this;
    const { kind } = drive.pool;
    const { options } = drive;
    const ways = this.waysFor(options);
    const { travels, target, order } = options;
    if (places || travels || order !== undefined || target !== undefined)
      this.calls.set(nameOf(kind, options), { kind, options, places, tick: entities.setting.clock.ticks });
    profile.span('steering', () => {
      const listed = travels || (ways && target !== undefined) ? drive.listLegs() : undefined;
      if (listed) {
        if (!this.legs.has(kind.name)) this.legs.set(kind.name, new ownWays.LegStore());
        const legs = new ownWays.Legs(
          drive,
          listed,
          this.legs.get(kind.name)!,
          ways,
          entities.setting.clock,
          ways ? this.changedAt : -1,
        );
        profile.span('ways', () => legs.run());
      }
      drive.run(this.collisions.partnersOf(kind).map((other) => entities.of(other)));
    });
  }
}
