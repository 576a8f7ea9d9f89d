// Moves the tweens on by a tick: begins those that are due, has the kernel step most, and guides the camera's and those on paths.
import type { Heap } from '../memory/heap.ts';
import { ease, lerp, progressOf } from './easing.both.ts';
import { TweenByte, TweenFlag, TweenState, TweenWord } from './layout.ts';
import type { TweenRecords } from './records.ts';
import { headingAt, stretchAt, type Routes } from './route.ts';
import type { Tracks } from './tracks.ts';

/** The records close up once more than this share of them, and more than this many, are over. */
const [OVER_SHARE, LEAST_OVER] = [0.25, 64];

/** All that it keeps follows from the records. */
export class Stepper {
  /** The records that have yet to begin. */
  waiting: number[] = [];
  private guided: number[] = [];
  private running = 0;
  private over = 0;

  constructor(
    private readonly heap: Heap,
    private readonly records: TweenRecords,
    private readonly tracks: Tracks,
    private readonly routes: Routes,
  ) {}

  /** Takes in new tweens. It may lay the heap out again. Returns whether the records have closed up. */
  admit(fresh: readonly number[]): boolean {
    const { records } = this;
    const isCrowded = this.over > Math.max(records.count * OVER_SHARE, LEAST_OVER);
    const first = records.count;
    records.add(fresh);
    for (let record = first; record < records.count; record++) {
      if (records.word(record, TweenWord.end) < 0) this.cancel(record);
      else this.waiting.push(record);
    }
    if (!isCrowded) return false;
    records.closeUp();
    const renumber = this.routes.renew();
    for (let record = 0; record < records.count; record++)
      if (records.byte(record, TweenByte.flags) & TweenFlag.isOnPath)
        records.setEnds(record, 0, renumber(records.to(record)));
    this.followRecords();
    return true;
  }

  step(tick: number): void {
    const { heap, records } = this;
    if (this.waiting.length > 0) this.waiting = this.waiting.filter((record) => this.waits(record, tick));
    if (this.running > 0) {
      if (this.tracks.all.some(({ pool }) => pool?.still)) this.noteStillRows();
      const ended = heap.inChunks(
        'stepTweens',
        records.count,
        1024,
        records.words.byteOffset,
        this.tracks.describe(heap),
        tick,
      );
      this.running -= ended;
      this.over += ended;
    }
    if (this.guided.length > 0) this.guided = this.guided.filter((record) => this.guide(record, tick));
  }

  cancel(record: number): void {
    const state = this.records.byte(record, TweenByte.state);
    if (state === TweenState.over) return;
    if (state === TweenState.running) this.running--;
    this.records.cancel(record);
    this.over++;
  }

  /** The row of a record's entity, or −1 if that is gone. */
  rowOf(record: number): number {
    const { records } = this;
    return this.trackOf(record).rowOf(records.word(record, TweenWord.slot), records.word(record, TweenWord.generation));
  }

  /** Works out again all that it keeps. */
  followRecords(): void {
    const { records } = this;
    [this.waiting, this.guided, this.running, this.over] = [[], [], 0, 0];
    for (const track of this.tracks.all) track.release();
    for (let record = 0; record < records.count; record++) {
      const state = records.byte(record, TweenByte.state);
      if (state === TweenState.over) this.over++;
      else if (state === TweenState.waiting) this.waiting.push(record);
      else this.enlist(record, state);
    }
  }

  private trackOf(record: number) {
    return this.tracks.all[this.records.byte(record, TweenByte.track)];
  }

  private noteStillRows(): void {
    for (let record = 0; record < this.records.count; record++) {
      const { pool, field } = this.trackOf(record);
      if (pool?.still && pool.storage.bodyFields.includes(field)) pool.still.note(this.rowOf(record));
    }
  }

  /** Begins a record if it is due. */
  private waits(record: number, tick: number): boolean {
    const { records } = this;
    if (records.byte(record, TweenByte.state) !== TweenState.waiting) return false;
    if (records.word(record, TweenWord.start) >= tick) return true;
    const [track, row, flags] = [this.trackOf(record), this.rowOf(record), records.byte(record, TweenByte.flags)];
    if (row < 0) return (this.cancel(record), false);
    const from = track.read(row);
    records.setEnds(record, from, records.to(record) + (flags & TweenFlag.isRelative ? from : 0));
    this.enlist(record, track.pool && !(flags & TweenFlag.isOnPath) ? TweenState.running : TweenState.guided);
    return false;
  }

  /** It takes its fields from any tween that had them. */
  private enlist(record: number, state: TweenState): void {
    const { records, tracks } = this;
    const [track, slot] = [this.trackOf(record), records.word(record, TweenWord.slot)];
    const earlier = [track.hold(slot, record)];
    if (records.byte(record, TweenByte.flags) & TweenFlag.isOnPath)
      earlier.push(tracks.all[tracks.numberOf(track.pool, 'y')].hold(slot, record));
    for (const other of earlier) if (other >= 0) this.cancel(other);
    records.setState(record, state);
    if (state === TweenState.running) this.running++;
    else this.guided.push(record);
  }

  /** Returns whether it goes on. */
  private guide(record: number, tick: number): boolean {
    const { records } = this;
    if (records.byte(record, TweenByte.state) !== TweenState.guided) return false;
    const row = this.rowOf(record);
    if (row < 0) return (this.cancel(record), false);
    const flags = records.byte(record, TweenByte.flags);
    const curve = records.byte(record, TweenByte.curve);
    const age = tick - records.word(record, TweenWord.start);
    const ticks = records.word(record, TweenWord.ticks);
    const isYoyo = (flags & TweenFlag.isYoyo) !== 0;
    const share = ease(curve >> 2, curve & 3, progressOf(age, ticks, isYoyo));
    if (!(flags & TweenFlag.isOnPath))
      this.trackOf(record).write(lerp(records.from(record), records.to(record), share));
    else {
      const route = this.routes.all[records.to(record)];
      const length = share * route[route.length - 1];
      const at = stretchAt(route, length);
      const part = (length - route[at + 2]) / (route[at + 5] - route[at + 2] || 1);
      const track = this.trackOf(record);
      track.place(row, lerp(route[at], route[at + 3], part), lerp(route[at + 1], route[at + 4], part));
      // It jumps to the path's start, unless it has come round to that.
      const isOpen = route[0] !== route[route.length - 3] || route[1] !== route[route.length - 2];
      if (age === 1 || (isOpen && !isYoyo && (age - 1) % ticks === 0)) track.comeFrom(row, route[0], route[1]);
      if (flags & TweenFlag.turns)
        track.turn(row, headingAt(route, at, isYoyo && Math.floor((age - 1) / ticks) % 2 ? -1 : 1));
    }
    if (tick < records.word(record, TweenWord.end)) return true;
    records.setState(record, TweenState.over);
    this.over++;
    return false;
  }
}
