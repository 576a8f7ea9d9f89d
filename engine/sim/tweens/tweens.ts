import { quote } from '../../config/input-error.ts';
import type { Digests } from '../../formats/digests.ts';
import { digestOf } from '../../formats/hash.ts';
import type { Camera } from '../camera/camera.ts';
import type { Entities } from '../entities/entities.ts';
import type { EntityView } from '../entities/entity.ts';
import { handleOf, slotOf } from '../entities/handles.ts';
import type { Pool } from '../entities/pool.ts';
import type { Heap } from '../memory/heap.ts';
import type { Point } from '../basics/point.ts';
import { ENDLESS, TweenByte, TweenFlag, TweenState, TweenWord } from './layout.ts';
import { firstAtLeast, Fresh, TweenRecords, type RecordsCheckpoint } from './records.ts';
import { routeOf, Routes, type Route } from './route.ts';
import { Stepper } from './stepping.ts';
import { timingOf, type FollowOptions, type TweenOptions } from './timing.ts';
import { Tracks, type TrackName } from './tracks.ts';

/** Numbers for some of the numeric fields of an entity, or for the camera's `x`, `y` and `zoom`. */
export type TweenValues<Target> = Target extends Camera
  ? { x?: number; y?: number; zoom?: number }
  : { [Name in Exclude<keyof Target, keyof EntityView> as Target[Name] extends number ? Name : never]?: number };

/** @internal */
export interface TweensCheckpoint extends RecordsCheckpoint {
  made: number;
  fresh: Float64Array;
  tracks: TrackName[];
  routes: Route[];
  hasStepped: boolean;
}

/** An id is this many times its scene's first generation, and then a count. So one that was kept from an earlier scene has ended. */
const IDS_IN_SCENE = 1 << 27;

/**
 * Moves fields of entities, or the camera, over world time. Tweens step before the systems of each tick. They are state, and hold no
 * callbacks: keep the id that each call gives in a variable or an `f64` field, and ask. One that begins takes a field over from any other.
 */
export class Tweens {
  /** @internal Rises with every call that changes something. */
  revision = 0;
  private readonly records: TweenRecords;
  private readonly tracks: Tracks;
  private readonly routes = new Routes();
  private readonly stepper: Stepper;
  /** Those made since the last step, as `Fresh` says. They get their records before the next, when the heap may grow. */
  private fresh: number[] = [];
  private made = 0;
  private hasStepped = false;
  /** The ids that wait for each id. It is made when first needed. */
  private followers?: Map<number, number[]>;
  /** By entity, the records and the places in `fresh` of its tweens that have yet to begin. It is made when first needed, for one tick. */
  private unbegun?: Map<number, { records: number[]; fresh: number[] }>;

  /** @internal */
  constructor(
    heap: Heap,
    private readonly entities: Entities,
    private readonly camera: Camera,
  ) {
    this.records = new TweenRecords(heap);
    this.tracks = new Tracks(entities, camera);
    this.stepper = new Stepper(heap, this.records, this.tracks, this.routes);
  }

  /** Moves some fields together to these values, and returns the tween's id. A `tint` goes channel by channel. */
  to<Target extends EntityView | Camera>(target: Target, values: TweenValues<Target>, options: TweenOptions): number {
    return this.add(target, values, options, 0);
  }

  /** The same by these amounts, from wherever they are when it begins. */
  by<Target extends EntityView | Camera>(target: Target, amounts: TweenValues<Target>, options: TweenOptions): number {
    return this.add(target, amounts, options, TweenFlag.isRelative);
  }

  /** Leads it along points of the world, from the first. A path that ends where it began is a loop. */
  follow(target: EntityView | Camera, path: readonly Point[], options: FollowOptions): number {
    const route = routeOf(path);
    const [length, { speed, turns }] = [route[route.length - 1], options];
    if (!route.every(Number.isFinite) || !(length >= 0))
      throw new RangeError(`a path is one or more points with x and y, not ${quote(path)}.`);
    if (options.seconds === undefined && !(speed! > 0))
      throw new RangeError(`follow takes "seconds", or a "speed" above 0, not ${quote(speed)}.`);
    const timed = { ...options, seconds: options.seconds ?? length / speed! };
    this.tracks.numberOf(this.poolOf(target), 'y');
    return this.add(
      target,
      { x: this.routes.numberOf(route) },
      timed,
      TweenFlag.isOnPath | (turns ? TweenFlag.turns : 0),
    );
  }

  /** Whether it moves or waits. The id 0 names none. */
  running(id: number): boolean {
    return this.endOf(id) >= 0;
  }

  /** Whether it is over, also by being stopped or losing its entity. */
  ended(id: number): boolean {
    return id > 0 && !this.running(id);
  }

  /** Whether it reached its end in this tick. */
  justEnded(id: number): boolean {
    const { records } = this;
    for (let record = records.find(id); this.hasStepped && records.isOf(record, id); record++)
      if (records.word(record, TweenWord.end) === this.entities.setting.clock.ticks) return true;
    return false;
  }

  /** Leaves its fields where they are. All that wait for it are stopped too. */
  stop(id: number): void {
    const { records, fresh } = this;
    this.revision++;
    for (const stopping = [id]; stopping.length > 0;) {
      const next = stopping.pop()!;
      if (!this.running(next)) continue;
      for (let record = records.find(next); records.isOf(record, next); record++) this.stepper.cancel(record);
      for (let at = this.findFresh(next); fresh[at] === next; at += Fresh.length) fresh[at + Fresh.end] = -1;
      for (const follower of this.followersOf(next)) stopping.push(follower);
    }
  }

  /** Stops every tween of an entity, or of the camera. */
  stopAll(target: EntityView | Camera): void {
    const { fresh, stepper } = this;
    const [pool, slot] = [this.poolOf(target), slotOf(this.handleOf(target))];
    if (pool && !(target as EntityView).alive) return;
    this.revision++;
    for (const track of this.tracks.all)
      if (track.pool === pool && track.holderOf(slot) >= 0) stepper.cancel(track.holderOf(slot));
    const own = this.unbegunOf(pool, slot);
    for (const record of own.records.splice(0)) stepper.cancel(record);
    for (const at of own.fresh.splice(0)) fresh[at + Fresh.end] = -1;
  }

  /** @internal Whether there is anything to step. */
  get isBusy(): boolean {
    return this.records.count + this.fresh.length > 0;
  }

  /** @internal It may lay the heap out again. */
  beginTick(worldRuns: boolean): void {
    this.hasStepped = worldRuns;
    if (!worldRuns) return;
    if (this.stepper.admit(this.fresh)) this.followers = undefined;
    [this.fresh, this.unbegun] = [[], undefined];
    this.stepper.step(this.entities.setting.clock.ticks);
  }

  /** @internal */
  reserve(heap: Heap): () => void {
    return this.records.reserve(heap);
  }

  /** @internal */
  checkpoint(): TweensCheckpoint {
    const { made, hasStepped, fresh, tracks, routes } = this;
    const rest = { made, hasStepped, fresh: Float64Array.from(fresh), routes: [...routes.all] };
    return { ...this.records.checkpoint(), ...rest, tracks: tracks.all.map(({ name }) => name) };
  }

  /** @internal */
  restore(saved: TweensCheckpoint): void {
    [this.made, this.hasStepped, this.fresh, this.followers] = [
      saved.made,
      saved.hasStepped,
      [...saved.fresh],
      undefined,
    ];
    this.unbegun = undefined;
    this.records.restore(saved);
    this.tracks.restore(saved.tracks);
    this.routes.restore(saved.routes);
    this.stepper.followRecords();
  }

  /** @internal What a tween does shows in its fields, so this takes only which there are, and when they end. */
  digest(digests: Digests): void {
    const { records, fresh } = this;
    const values = [this.made];
    for (let record = 0; record < records.count; record++)
      if (records.byte(record, TweenByte.state) !== TweenState.over)
        values.push(records.id(record), records.word(record, TweenWord.end));
    for (let at = 0; at < fresh.length; at += Fresh.length) values.push(fresh[at], fresh[at + Fresh.end]);
    digests.addDigest('world.tweens', this.made > 0 ? digestOf(Float64Array.from(values)) : 0);
  }

  private poolOf(target: EntityView | Camera): Pool | undefined {
    if (target === this.camera) return undefined;
    const pool = (target as EntityView | undefined)?.pool as Pool;
    if (this.entities.pools.includes(pool)) return pool;
    throw new TypeError(
      'a tween takes an entity of this scene, as from pool.at(row) or pool.get(handle), or world.camera.',
    );
  }

  private handleOf(target: EntityView | Camera): number {
    return 'handle' in target ? target.handle : 0;
  }

  private add(target: EntityView | Camera, values: object, options: TweenOptions, flags: number): number {
    const { clock, firstGeneration } = this.entities.setting;
    const [pool, handle, { after = 0, yoyo }] = [this.poolOf(target), this.handleOf(target), options];
    const earlierEnd = after === 0 ? -1 : this.endOf(after);
    if (earlierEnd === ENDLESS) throw new RangeError("a tween can't come after one that repeats for ever.");
    const { start, ticks, end, curve } = timingOf(options, Math.max(earlierEnd, clock.ticks), clock.tickRate);
    const given = Object.entries(values).filter(([, value]) => value !== undefined);
    if (given.length === 0) throw new RangeError('a tween needs a field to move.');
    const tracks = given.map(([field, value]) => {
      if (!Number.isFinite(value))
        throw new RangeError(`a tween takes a finite number for ${field}, not ${quote(value)}.`);
      return this.tracks.numberOf(pool, field);
    });
    const id = firstGeneration * IDS_IN_SCENE + ++this.made;
    const [slot, generation, waitsFor] = [
      slotOf(handle),
      Math.floor(handle / handleOf(1, 0, 0)),
      earlierEnd < 0 ? 0 : after,
    ];
    const bits = flags | (yoyo ? TweenFlag.isYoyo : 0);
    tracks.forEach((track, index) => {
      if (this.unbegun) this.unbegunOf(pool, slot).fresh.push(this.fresh.length);
      this.fresh.push(id, waitsFor, given[index][1], slot, generation, start, ticks, end, track, curve, bits);
    });
    this.noteFollower(id, waitsFor);
    this.revision++;
    return id;
  }

  /** The tick of its last step, or −1 if it is over. */
  private endOf(id: number): number {
    const { records, fresh } = this;
    for (let record = records.find(id); records.isOf(record, id); record++)
      if (records.byte(record, TweenByte.state) !== TweenState.over && this.stepper.rowOf(record) >= 0)
        return records.word(record, TweenWord.end);
    for (let at = this.findFresh(id); fresh[at] === id; at += Fresh.length) {
      const row = this.tracks.all[fresh[at + Fresh.track]].rowOf(fresh[at + Fresh.slot], fresh[at + Fresh.generation]);
      if (row >= 0 && fresh[at + Fresh.end] >= 0) return fresh[at + Fresh.end];
    }
    return -1;
  }

  private findFresh(id: number): number {
    return firstAtLeast(this.fresh, Fresh.length, this.fresh.length / Fresh.length, id) * Fresh.length;
  }

  private unbegunOf(pool: Pool | undefined, slot: number): { records: number[]; fresh: number[] } {
    const { records, fresh, tracks } = this;
    if (!this.unbegun) {
      this.unbegun = new Map();
      for (const record of this.stepper.waiting) {
        const track = tracks.all[records.byte(record, TweenByte.track)];
        this.unbegunOf(track.pool, records.word(record, TweenWord.slot)).records.push(record);
      }
      for (let at = 0; at < fresh.length; at += Fresh.length)
        this.unbegunOf(tracks.all[fresh[at + Fresh.track]].pool, fresh[at + Fresh.slot]).fresh.push(at);
    }
    const key = pool ? handleOf(0, pool.id, slot) : -1;
    return this.unbegun.get(key) ?? this.unbegun.set(key, { records: [], fresh: [] }).get(key)!;
  }

  private followersOf(id: number): number[] {
    const { records, fresh } = this;
    if (!this.followers) {
      this.followers = new Map();
      for (let record = 0; record < records.count; record++)
        this.noteFollower(records.id(record), records.after(record));
      for (let at = 0; at < fresh.length; at += Fresh.length) this.noteFollower(fresh[at], fresh[at + Fresh.after]);
    }
    return this.followers.get(id) ?? [];
  }

  private noteFollower(id: number, after: number): void {
    const { followers } = this;
    if (!followers || after === 0) return;
    const own = followers.get(after) ?? followers.set(after, []).get(after)!;
    if (own.at(-1) !== id) own.push(id);
  }
}
