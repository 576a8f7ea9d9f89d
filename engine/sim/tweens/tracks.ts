// The fields that tweens move, each of a kind or of the camera, and which record holds each entity's.
import { InputError } from '../../config/input-error.ts';
import type { Camera } from '../camera/camera.ts';
import type { Entities } from '../entities/entities.ts';
import { u32 } from '../basics/number-types.ts';
import { handleOf } from '../entities/handles.ts';
import { typeOfField, valueTypeOf } from '../entities/named-fields.ts';
import type { Pool } from '../entities/pool.ts';
import type { Heap } from '../memory/heap.ts';
import { COLOR, MAX_TRACKS, TrackWord } from './layout.ts';

/** A kind's name, or nothing for the camera, and a field. */
export type TrackName = [kind: string | null, field: string];

const CAMERA_FIELDS = ['x', 'y', 'zoom'] as const;
/** An easing that overshoots must not turn the picture inside out. */
const LEAST_ZOOM = 0.001;

export class Track {
  /** For each slot, 1 more than the record that last began on it. It follows from the records. */
  private holders = new Int32Array(0);

  constructor(
    readonly field: string,
    readonly pool: Pool | undefined,
    private readonly camera: Camera,
  ) {}

  get name(): TrackName {
    return [this.pool?.kind.name ?? null, this.field];
  }

  /** The row of an entity, or −1 if it is gone. The camera is always there. */
  rowOf(slot: number, generation: number): number {
    return this.pool ? this.pool.rowOf(handleOf(generation, this.pool.id, slot)) : 0;
  }

  read(row: number): number {
    return this.pool ? this.pool.storage.columns[this.field][row] : this.camera[this.field as 'x'];
  }

  /** Only for the camera. */
  write(value: number): void {
    this.camera.tween(this.field as 'x', this.field === 'zoom' ? Math.max(value, LEAST_ZOOM) : value);
  }

  place(row: number, x: number, y: number): void {
    const { pool, camera } = this;
    if (!pool) return (camera.tween('x', x), camera.tween('y', y));
    pool.beginWrite(true);
    pool.storage.columns.x[row] = x;
    pool.storage.columns.y[row] = y;
  }

  /** Says where this tick's movement began. */
  comeFrom(row: number, x: number, y: number): void {
    if (!this.pool) return void Object.assign(this.camera.previous, { x, y });
    this.pool.storage.columns.previousX[row] = x;
    this.pool.storage.columns.previousY[row] = y;
  }

  turn(row: number, angle: number): void {
    if (this.pool) this.pool.storage.columns.angle[row] = angle;
  }

  /** The record that last began on a slot, or −1. */
  holderOf(slot: number): number {
    return (this.holders[slot] ?? 0) - 1;
  }

  /** Returns the record that held the slot before, or −1. */
  hold(slot: number, record: number): number {
    if (slot >= this.holders.length) {
      const grown = new Int32Array(slot * 2 + 16);
      grown.set(this.holders);
      this.holders = grown;
    }
    const earlier = this.holders[slot] - 1;
    this.holders[slot] = record + 1;
    return earlier;
  }

  release(): void {
    this.holders.fill(0);
  }
}

export class Tracks {
  all: Track[] = [];

  constructor(
    private readonly entities: Entities,
    private readonly camera: Camera,
  ) {}

  /** Throws unless the field holds a number. */
  numberOf(pool: Pool | undefined, field: string): number {
    const found = this.all.findIndex((track) => track.field === field && track.pool === pool);
    if (found >= 0) return found;
    if (pool) typeOfField(pool, 'tween', field, 'number');
    else if (!CAMERA_FIELDS.includes(field as 'x'))
      throw new InputError(`a tween moves the camera's x, y and zoom, and not "${field}".`);
    if (this.all.length === MAX_TRACKS)
      throw new Error(`tweens move at most ${MAX_TRACKS} different fields in a scene.`);
    return this.all.push(new Track(field, pool, this.camera)) - 1;
  }

  /** Writes the tracks for the kernel into the scratch, and readies their pools to be written. */
  describe(heap: Heap): number {
    const words = heap.view({ type: u32, address: heap.scratch, length: this.all.length * TrackWord.length });
    this.all.forEach(({ pool, field }, index) => {
      if (!pool) return;
      const { columns, rowOfSlot, slot, generation } = pool.storage;
      const type = field === 'tint' ? COLOR : valueTypeOf(pool.kind.fields[field]);
      pool.beginWrite(!pool.still);
      words.set(
        [columns[field].byteOffset, type, rowOfSlot.byteOffset, slot.byteOffset, generation.byteOffset, pool.count],
        index * TrackWord.length,
      );
    });
    return heap.scratch;
  }

  restore(names: readonly TrackName[]): void {
    this.all = names.map(
      ([kind, field]) => new Track(field, kind === null ? undefined : this.entities.named(kind), this.camera),
    );
  }
}
