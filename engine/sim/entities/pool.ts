import { entityClass, type Entity, type EntityView, type Values } from './entity.ts';
import type { Column } from './fields.ts';
import type { Heap } from '../memory/heap.ts';
import { EdgeRule, RowFlag } from './layout.ts';
import type { AnyColumns, CommonColumns, Kind } from './kind.ts';
import type { Layer } from '../drawing/layer.ts';
import type { PoolStorage } from './pool-storage.ts';
import type { Rectangle } from '../rules/rectangle.ts';
import type { Sprites } from '../drawing/sprites.ts';

// A handle is, from the top, 25 bits of generation, 6 of kind and 22 of slot.
export const MAX_CAPACITY = 1 << 22;
export const MAX_KINDS = 64;
const GENERATION_STEP = MAX_CAPACITY * MAX_KINDS;

export function kindIndexOf(handle: number): number {
  return (handle >>> 22) & (MAX_KINDS - 1);
}

export interface PoolCheckpoint {
  capacity: number;
  count: number;
  refused: number;
  columns: Record<string, Column>;
  slot: Int32Array;
  generation: Int32Array;
}

/** What a pool needs of its world. */
export interface PoolSetting {
  heap: Heap;
  storage: PoolStorage;
  index: number;
  layer: Layer;
  sprites: Sprites;
  /** How many are alive of each spawner's entities, by the spawner's number. */
  aliveBySpawner: Int32Array;
  world: { readonly ticks: number; readonly tickRate: number; readonly firstGeneration: number };
}

/**
 * All the entities of one kind, as one array a field. Rows 0 to `count` − 1 are in use. A row number is good for this
 * tick only. In a kind with no body, rows stay in the order of spawning.
 */
export class Pool<Columns = CommonColumns> {
  /** One typed array for each field. */
  readonly columns: Columns;
  /** The rows in use, including those destroyed in this tick. */
  count = 0;
  readonly capacity: number;
  /** How many spawns failed because the pool was full. */
  refused = 0;
  /** @internal The rows destroyed in this tick. */
  doomed = 0;
  /** @internal Whether the grid may be behind the columns. */
  stale = true;
  /** @internal Whether anything may have written to it since it was checked for strays. */
  isHandedOut = false;
  /** @internal */
  onSpawn?: (row: number) => void;
  /** @internal */
  onDestroy?: (row: number) => void;
  /** @internal */
  readonly storage: PoolStorage;
  private slotsUsed = 0;
  private mourned = 0;
  private readonly View: typeof EntityView;
  // The columns that every spawn and destroy touches. As plain properties they are read alike for all kinds.
  private readonly x: Float32Array;
  private readonly y: Float32Array;
  private readonly previousX: Float32Array;
  private readonly previousY: Float32Array;
  private readonly flags: Uint8Array;
  private readonly ticket: Uint32Array;
  private readonly spawner: Uint16Array;
  private readonly sprite: Uint16Array;
  private readonly shownSince?: Column;

  /** @internal */
  constructor(
    readonly kind: Kind<Columns>,
    private readonly setting: PoolSetting,
  ) {
    const { columns } = (this.storage = setting.storage);
    const visible = Object.fromEntries(Object.keys(kind.fields).map((name) => [name, columns[name]])) as AnyColumns;
    this.columns = visible as Columns;
    this.View = entityClass(visible);
    this.capacity = columns.x.length;
    ({ x: this.x, y: this.y, previousX: this.previousX, previousY: this.previousY } = columns);
    ({ flags: this.flags, ticket: this.ticket, spawner: this.spawner } = columns);
    ({ sprite: this.sprite, shownSince: this.shownSince } = columns);
  }

  /** How many are alive: `count` less those destroyed in this tick. */
  get alive(): number {
    return this.count - this.doomed;
  }

  /** Adds an entity and returns its row, or −1 if the pool is full. Writes to row −1 of a column do nothing. */
  spawn(x: number, y: number): number {
    const row = this.claim(x, y);
    if (row >= 0) this.onSpawn?.(row);
    return row;
  }

  /** Adds an entity with these values, which the spawn hook already sees. Returns nothing if the pool is full. */
  add(values: Partial<Values<Columns>>): Entity<Columns> | undefined {
    const row = this.spawnWith(values as Record<string, number>);
    return row < 0 ? undefined : this.at(row);
  }

  /** Removes the entity when the tick ends. From now on it makes no contacts and no query finds it. */
  destroy(row: number): void {
    if (!this.isAlive(row)) return;
    this.flags[row] |= RowFlag.destroyed;
    this.storage.doomed[this.doomed++] = row;
    this.setting.aliveBySpawner[this.spawner[row]]--;
  }

  /** False for a row that was destroyed in this tick, or is not in use. */
  isAlive(row: number): boolean {
    return row >= 0 && row < this.count && (this.flags[row] & RowFlag.destroyed) === 0;
  }

  /** The number that names a row's entity for as long as it lives, and never names another. 0 for a row not in use. */
  handle(row: number): number {
    if (!(row >= 0 && row < this.count)) return 0;
    const slot = this.storage.slot[row];
    return this.storage.generation[slot] * GENERATION_STEP + this.setting.index * MAX_CAPACITY + slot;
  }

  /** The row of a handle's entity, or −1 if it is destroyed or of another kind. */
  rowOf(handle: number): number {
    const slot = handle & (MAX_CAPACITY - 1);
    if (slot >= this.slotsUsed) return -1;
    const row = this.storage.rowOfSlot[slot];
    return this.isAlive(row) && this.handle(row) === handle ? row : -1;
  }

  /** The entity in a row. */
  at(row: number): Entity<Columns> {
    if (!(row >= 0 && row < this.count))
      throw new RangeError(`${this.kind.name} has ${this.count} rows, and no row ${row}.`);
    return new this.View(this as unknown as Pool<AnyColumns>, row) as Entity<Columns>;
  }

  /** A handle's entity, if it is alive. */
  get(handle: number): Entity<Columns> | undefined {
    const row = this.rowOf(handle);
    return row < 0 ? undefined : this.at(row);
  }

  /** The first living entity: for a kind of which there is one. */
  first(): Entity<Columns> | undefined {
    for (const entity of this) return entity;
    return undefined;
  }

  /** The living entities, less any spawned during the loop. Each is an object: for crowds, loop over columns. */
  *[Symbol.iterator](): Generator<Entity<Columns>> {
    for (let row = 0, end = this.count; row < end; row++) if (this.isAlive(row)) yield this.at(row);
  }

  /** Moves an entity with no streak, and without touching what lies between. */
  teleport(row: number, x: number, y: number): void {
    this.x[row] = this.previousX[row] = x;
    this.y[row] = this.previousY[row] = y;
    const { trailX, trailY } = this.storage.columns;
    if (trailX) trailX[row] = trailY[row] = 0;
    this.stale = true;
  }

  /**
   * Changes an entity's picture to a frame or an animation. An animation that it already shows goes on, unless `at`
   * gives the seconds into it to start from.
   */
  show(row: number, sprite: string, at?: number): void {
    const id = this.setting.sprites.idOf(sprite);
    if (this.sprite[row] === id && at === undefined) return;
    this.sprite[row] = id;
    if (this.shownSince) this.shownSince[row] = this.setting.world.ticks - this.ticksIn(at ?? 0, 0x3fffffff);
  }

  /** The name of the frame or animation that an entity shows. */
  showing(row: number): string {
    return this.setting.sprites.names[this.sprite[row]];
  }

  /** Whether an entity's animation has played through at least once. A still frame always has. */
  ended(row: number): boolean {
    const { sprites, world } = this.setting;
    return !this.shownSince || world.ticks - this.shownSince[row] >= sprites.durations[this.sprite[row]];
  }

  /** Turns an entity white for a moment, of up to 255 ticks. */
  flash(row: number, seconds = 0.1): void {
    this.storage.columns.flashLeft[row] = this.ticksIn(seconds, 0xff);
  }

  /** Dims an entity and brings it back, each for `every` seconds, until `seconds` have passed. */
  blink(row: number, seconds: number, every = 1 / 6): void {
    this.storage.columns.blinkLeft[row] = this.ticksIn(seconds, 0xffff);
    this.storage.columns.blinkPeriod[row] = this.ticksIn(every, 0xff) || 1;
  }

  /** Holds every entity half its size inside a rectangle. */
  keepInside(area: Rectangle): void {
    this.confine(area, EdgeRule.clamp);
  }

  /** The same, and turns the velocity of those at the edge inwards. */
  bounceInside(area: Rectangle): void {
    this.confine(area, EdgeRule.bounce);
  }

  /** Destroys every entity whose centre is more than `margin` outside a rectangle. */
  destroyOutside({ left, top, right, bottom }: Rectangle, margin = 0): void {
    const { x, y } = this;
    for (let row = 0; row < this.count; row++) {
      const outside =
        x[row] < left - margin || x[row] > right + margin || y[row] < top - margin || y[row] > bottom + margin;
      if (outside) this.destroy(row);
    }
  }

  /** Call this between a write to a position or size column and a point query, when both are in one system. */
  moved(): void {
    this.stale = this.isHandedOut = true;
  }

  /** @internal */
  spawnWith(values: Record<string, number | undefined>, spawner = 0): number {
    const row = this.claim(values.x ?? 0, values.y ?? 0);
    if (row < 0) return row;
    const { columns } = this.storage;
    for (const name in values) columns[name][row] = values[name] ?? columns[name][row];
    this.spawner[row] = spawner;
    this.setting.aliveBySpawner[spawner]++;
    this.onSpawn?.(row);
    return row;
  }

  /** @internal Runs the destroy hook for rows that have not had it. Returns whether there were any. */
  mourn(): boolean {
    if (!this.onDestroy || this.mourned === this.doomed) return false;
    while (this.mourned < this.doomed) this.onDestroy(this.storage.doomed[this.mourned++]);
    return true;
  }

  /** @internal */
  removeDestroyed(): void {
    if (this.doomed === 0) return;
    const { kernels, scratch } = this.setting.heap;
    const { address, doomed } = this.storage;
    kernels.removeRows(address, this.count, doomed.byteOffset, this.doomed, !this.kind.body, scratch);
    this.count -= this.doomed;
    this.doomed = this.mourned = 0;
    this.stale = true;
  }

  /** @internal */
  latestGeneration(): number {
    return this.storage.generation.subarray(0, this.slotsUsed).reduce((latest, each) => Math.max(latest, each), 0);
  }

  /** @internal */
  checkpoint(shares: boolean): PoolCheckpoint {
    const { storage, count, slotsUsed } = this;
    const take = <Values extends Column>(values: Values, length: number) =>
      values[shares ? 'subarray' : 'slice'](0, length) as Values;
    return {
      capacity: this.capacity,
      count,
      refused: this.refused,
      columns: Object.fromEntries(Object.entries(storage.columns).map(([name, column]) => [name, take(column, count)])),
      slot: take(storage.slot, slotsUsed),
      generation: take(storage.generation, slotsUsed),
    };
  }

  /** @internal A field that the checkpoint lacks takes its default. */
  restore({ count, refused, columns, slot, generation }: PoolCheckpoint): void {
    const { storage } = this;
    for (const [name, column] of Object.entries(storage.columns)) {
      if (Object.hasOwn(columns, name)) column.set(columns[name]);
      else column.fill(storage.template.get(name)![0], 0, count);
    }
    storage.slot.set(slot);
    storage.generation.set(generation);
    this.count = count;
    this.refused = refused;
    this.slotsUsed = slot.length;
    this.doomed = this.mourned = 0;
    this.stale = true;
    this.setting.heap.kernels.indexRows(storage.address, 0, count);
  }

  private claim(x: number, y: number): number {
    const row = this.count;
    if (row === this.capacity) {
      this.refused++;
      return -1;
    }
    const { storage, setting } = this;
    if (row === this.slotsUsed) {
      storage.slot[row] = this.slotsUsed++;
      storage.generation[row] = setting.world.firstGeneration;
    }
    storage.rowOfSlot[storage.slot[row]] = row;
    setting.heap.kernels.fillRow(storage.address, row);
    this.x[row] = this.previousX[row] = x;
    this.y[row] = this.previousY[row] = y;
    this.ticket[row] = setting.layer.tickets++;
    if (this.shownSince) this.shownSince[row] = setting.world.ticks;
    return this.count++;
  }

  private ticksIn(seconds: number, most: number): number {
    return Math.min(Math.max(Math.round(seconds * this.setting.world.tickRate), 0), most);
  }

  private confine({ left, top, right, bottom }: Rectangle, rule: EdgeRule): void {
    this.setting.heap.kernels.confine(this.storage.address, this.count, left, top, right, bottom, rule);
    this.stale = true;
  }
}
