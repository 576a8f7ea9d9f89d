import { InputError, quote, unknownName } from '../../config/input-error.ts';
import type { Sprites } from './sprites.ts';
import { LIGHT_ROWS, type Heap } from '../memory/heap.ts';
import type { Rectangle } from '../basics/rectangle.ts';
import { noRowError, rowLimitOf, rowsToLayOut } from './capacity.ts';
import type { Compounds } from './compounds.ts';
import { entityClassesOf, type EntityClasses } from './entity-class.ts';
import type { Entity, EntityView, Given } from './entity.ts';
import type { Column } from '../basics/number-types.ts';
import { handleOf, MAX_CAPACITY, slotOf } from './handles.ts';
import type { CommonColumns, Kind } from './kind.ts';
import { BodyFlag, EdgeRule, RowFlag } from './layout.ts';
import { RowChanges } from './row-changes.ts';
import type { Coder, StringTable, Word } from './string-table.ts';
import { PoolStorage, type StoragePlan } from './pool-storage.ts';

/** What is particular to one pool of a scene. */
export interface PoolPlan extends StoragePlan {
  capacity: number | undefined;
  /** Its layer, with the ticket that the next spawn takes. */
  layer: { nextTicket: number };
}

/** What all the pools of a world share. */
export interface PoolSetting {
  readonly heap: Heap;
  readonly sprites: Sprites;
  readonly strings: StringTable;
  readonly clock: { readonly ticks: number; readonly tickRate: number };
  /** How many are alive of each spawner's entities, by the spawner's number. */
  readonly aliveBySpawner: Int32Array;
  /** The generation of a slot that is used for the first time. */
  firstGeneration: number;
}

/** Stands between the pools and the function of an `eachRange`, which may change only its own rows at once. */
export interface Deferral {
  destroy(pool: Pool, row: number): void;
  /** Returns a row that stands for the new entity. */
  spawn(pool: Pool, x: number, y: number): number;
  add(pool: Pool, values: object): void;
  call(name: 'learn', values: [Word]): void;
  isStaged(pool: Pool, row: number): boolean;
  checkRow(pool: Pool, row: number): void;
  refuse(what: string): never;
}

/**
 * All the entities of one kind, as one array a field. Rows 0 to `count` − 1 are in use. A row number is good for this
 * tick only. In a kind with no body, rows stay in the order of spawning.
 */
export class Pool<Columns = CommonColumns> {
  /** One typed array for each field. Take them anew in each tick. */
  readonly columns!: Columns;
  /** The rows in use, including those destroyed in this tick. */
  count = 0;
  /** How many spawns failed because as many were alive as the capacity allows. */
  refused = 0;
  /** @internal The number of rows destroyed in this tick. */
  destroyedCount = 0;
  /** @internal How many of those have had their destroy hook. */
  destroyHooksRun = 0;
  /** @internal The slots that were ever given out. */
  slotsUsed = 0;
  /** @internal The rows from here on were spawned in this tick. */
  firstSpawned = 0;
  /** @internal The capacity that the kind or the scene gave. With none, the pool grows. */
  declaredCapacity: number | undefined;
  /** @internal The rows that this tick may fill. */
  rowLimit: number;
  /** @internal Rises whenever rows may have moved. */
  rowsVersion = 0;
  /** @internal An entity object of this `rowsVersion` may write with no more to do. */
  freeVersion = -1;
  /** @internal Whether the grid may be behind the columns. */
  isIndexStale = true;
  /** @internal */
  readonly changes = new RowChanges();
  /** @internal Whether anything may have written to it since its positions were checked to be finite. */
  mayBeWritten = false;
  /** @internal Runs before each of the engine's writes to it, while something is watching for those. */
  onWrite?: () => void;
  /** @internal It is set while ranges run. */
  deferral?: Deferral;
  /** @internal */
  onSpawn?: (row: number) => void;
  /** @internal */
  onDestroy?: (row: number) => void;
  /** @internal */
  readonly storage: PoolStorage;
  /** @internal The kind's number in its handles. */
  readonly id: number;
  /** @internal For each field whose numbers stand for other values. */
  readonly coders = new Map<string, Coder>();
  /** @internal Its fields that hold more than one number, if it has any. */
  readonly compounds?: Compounds;
  /** @internal The same arrays as `columns`, in the order of the kind's fields. */
  columnList: Column[] = [];
  private readonly layer: PoolPlan['layer'];
  private readonly classes: EntityClasses;
  private readonly fieldNames: string[];
  /** No row before this one is alive. */
  private firstAlive = 0;
  // These are the columns that every spawn and destroy touches. As plain properties they are read alike for all kinds.
  private x!: Float32Array;
  private y!: Float32Array;
  private previousX!: Float32Array;
  private previousY!: Float32Array;
  /** @internal */
  flags!: Uint8Array;
  private ticket!: Uint32Array;
  private spawner!: Uint16Array;
  private sprite!: Uint16Array;
  private shownSince?: Column;

  /** @internal */
  constructor(
    readonly kind: Kind<Columns>,
    plan: PoolPlan,
    /** @internal */
    readonly setting: PoolSetting,
  ) {
    ({ id: this.id, layer: this.layer, capacity: this.declaredCapacity } = plan);
    this.rowLimit = rowLimitOf(plan.capacity, 0);
    this.storage = new PoolStorage(kind as Kind, plan, rowsToLayOut(plan.capacity, this.rowLimit));
    for (const [name, type] of Object.entries(kind.fields)) {
      const coder = setting.strings.coderOf(name, type, (word) => this.deferral?.call('learn', [word]));
      if (coder) this.coders.set(name, coder);
    }
    this.classes = entityClassesOf(kind as Kind, this.coders);
    this.compounds = Object.values(kind.compounds)[0]?.createCompounds(this);
    this.fieldNames = Object.keys(kind.fields);
  }

  /** How many are alive: `count` less those destroyed in this tick. */
  get alive(): number {
    return this.count - this.destroyedCount;
  }

  /** The most that can be alive at once. For a kind that declares none, it is the room in this tick. */
  get capacity(): number {
    return this.declaredCapacity ?? this.rowLimit;
  }

  /** Adds an entity and returns its row, or −1 if its capacity is reached. Writes to row −1 of a column do nothing. */
  spawn(x: number, y: number): number {
    if (this.deferral) return this.deferral.spawn(this as Pool, x, y);
    const row = this.claimRow();
    if (row < 0) return row;
    this.x[row] = this.previousX[row] = x;
    this.y[row] = this.previousY[row] = y;
    this.onSpawn?.(row);
    return row;
  }

  /** Adds an entity with these values, which the spawn hook already sees. Returns nothing if its capacity is reached. */
  add(values: Given<Columns>): Entity<Columns> | undefined {
    const numbers = this.coders.size > 0 ? this.encoded(values) : (values as Record<string, number>);
    if (this.deferral) return void this.deferral.add(this as Pool, numbers);
    const row = this.spawnWith(numbers);
    return row < 0 ? undefined : this.at(row);
  }

  /** Removes the entity when the tick ends. From now on it makes no contacts and no query finds it. */
  destroy(row: number): void {
    if (!this.hasRow(row)) return this.refuseStaged(row) ?? this.beginRowWrite(row);
    if (this.deferral) return this.deferral.destroy(this as Pool, row);
    this.onWrite?.();
    const { flags } = this;
    if (flags[row] & RowFlag.destroyed) return;
    flags[row] |= RowFlag.destroyed;
    this.storage.destroyed[this.destroyedCount++] = row;
    this.setting.aliveBySpawner[this.spawner[row]]--;
  }

  /** False for a row that was destroyed in this tick, or is not in use. */
  isAlive(row: number): boolean {
    if (!this.hasRow(row)) return this.checkRow(row) ?? false;
    return (this.flags[row] & RowFlag.destroyed) === 0;
  }

  /** The number that names a row's entity for as long as it lives, and never names another. 0 for a row not in use. */
  handle(row: number): number {
    if (!this.hasRow(row)) return this.refuseStaged(row) ?? this.checkRow(row) ?? 0;
    const slot = this.storage.slot[row];
    return handleOf(this.storage.generation[slot], this.id, slot);
  }

  /** The row of a handle's entity, or −1 if it is destroyed or of another kind. */
  rowOf(handle: number): number {
    const row = this.findRow(handle);
    return row >= 0 && (this.flags[row] & RowFlag.destroyed) === 0 ? row : -1;
  }

  /** The entity in a row. */
  at(row: number): Entity<Columns> {
    if (!this.hasRow(row)) throw this.refuseStaged(row) ?? this.badRowError(row);
    return new this.classes.Entity(this, row, this.handle(row)) as never;
  }

  /** A handle's entity, if it is alive. */
  get(handle: number): Entity<Columns> | undefined {
    const row = this.rowOf(handle);
    return row < 0 ? undefined : (new this.classes.Entity(this, row, handle) as never);
  }

  /** The first living entity: for a kind of which there is one. */
  first(): Entity<Columns> | undefined {
    while (this.firstAlive < this.count && !this.isAlive(this.firstAlive)) this.firstAlive++;
    return this.firstAlive < this.count ? this.at(this.firstAlive) : undefined;
  }

  /** The living entities, less any spawned during the loop. Each is an object, which is some times slower than a loop over columns. */
  [Symbol.iterator](): IterableIterator<Entity<Columns>> {
    this.freeWrites();
    return new this.classes.LivingEntities(this) as never;
  }

  /** Moves an entity with no streak, and without touching what lies between. */
  teleport(row: number, x: number, y: number): void {
    this.beginRowWrite(row);
    this.x[row] = this.previousX[row] = x;
    this.y[row] = this.previousY[row] = y;
    const { trailX, trailY } = this.storage.columns;
    if (trailX) trailX[row] = trailY[row] = 0;
    this.moved(row);
  }

  /**
   * Changes an entity's picture to a frame or an animation. An animation that it already shows goes on, unless `at`
   * gives the seconds into it to start from.
   */
  show(row: number, sprite: string, at?: number): void {
    this.beginRowWrite(row);
    const id = this.setting.sprites.idOf(sprite);
    if (this.sprite[row] === id && at === undefined) return;
    this.sprite[row] = id;
    if (this.storage.bodyFlags & BodyFlag.takesHeight && !this.deferral) this.noteMove(row);
    if (this.shownSince) this.shownSince[row] = this.setting.clock.ticks - this.ticksIn(at ?? 0, 0x3fffffff);
  }

  /** The name of the frame or animation that an entity shows. */
  showing(row: number): string {
    this.checkRow(row);
    return this.setting.sprites.names[this.sprite[row]];
  }

  /** Whether an entity's animation has played through at least once. A still frame always has. */
  ended(row: number): boolean {
    this.checkRow(row);
    const { sprites, clock } = this.setting;
    return !this.shownSince || clock.ticks - this.shownSince[row] >= sprites.durations[this.sprite[row]];
  }

  /** Turns an entity white for a moment, of up to 255 ticks. */
  flash(row: number, seconds = 0.1): void {
    this.beginRowWrite(row);
    this.storage.columns.flashLeft[row] = this.ticksIn(seconds, 0xff);
  }

  /** Dims an entity and brings it back, each for `every` seconds, until `seconds` have passed. */
  blink(row: number, seconds: number, every = 1 / 6): void {
    this.beginRowWrite(row);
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
    const { count, storage, setting } = this;
    const { heap } = setting;
    this.deferral?.refuse('destroyOutside');
    const edges = [left - margin, top - margin, right + margin, bottom + margin] as const;
    if (heap.inChunks('markOutside', count, LIGHT_ROWS, heap.scratch, storage.address, ...edges) > 0)
      heap.eachMarked(heap.scratch, count, (row) => this.destroy(row));
  }

  /** Makes the next point query in this system see what was written to a position, size or team column since the last one. With no `row`, that costs a pass over the kind. */
  moved(row?: number): void {
    this.mayBeWritten = true;
    if (row === undefined) this.isIndexStale = true;
    else this.noteMove(this.checkRow(row) ?? row);
  }

  /** @internal A row that is not in use, such as the −1 of a failed spawn, passes. A fraction or a handle is a mistake. */
  checkRow(row: number): undefined {
    if ((row | 0) !== row || row >= Math.max(MAX_CAPACITY, this.x.length)) throw this.badRowError(row);
  }

  /** @internal Every write of the engine's to a pool begins here. */
  beginWrite(movesBodies: boolean): void {
    this.onWrite?.();
    this.mayBeWritten = true;
    if (movesBodies) this.isIndexStale = true;
  }

  /** @internal An entity object is about to write one of the kind's fields. Returns its row. */
  beginEntityWrite({ row }: EntityView, field: number): number {
    this.beginWrite(false);
    const name = this.fieldNames[field];
    if (this.isIndexStale) this.freeWrites();
    else if (this.storage.bodyFields.includes(name)) this.noteMove(row);
    else this.changes.noteWrite(row, name, this.count);
    return row;
  }

  /** @internal It must follow whatever sets `onWrite`, or clears `isIndexStale` or `mayBeWritten`. */
  watchWrites(): void {
    this.freeVersion = -1;
  }

  /** @internal The row of a handle's entity, even if it was destroyed in this tick, or −1. */
  findRow(handle: number): number {
    const slot = slotOf(handle);
    if (slot >= this.slotsUsed) return -1;
    const { rowOfSlot, generation, slot: slots } = this.storage;
    const row = rowOfSlot[slot];
    return row < this.count && slots[row] === slot && handleOf(generation[slot], this.id, slot) === handle ? row : -1;
  }

  /** @internal Some fields' values as their columns hold them. */
  encoded(values: object): Record<string, number> {
    const encode = (name: string, value: unknown) =>
      value === undefined ? value : (this.coders.get(name)?.encode(value) ?? value);
    return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, encode(name, value) as number]));
  }

  /** @internal A field's value as an entity object gives it. */
  valueAt(row: number, name: string): number | Word {
    const stored = this.storage.columns[name][row];
    return this.coders.get(name)?.decode(stored) ?? stored;
  }

  /** @internal */
  spawnWith(values: Record<string, number | undefined>, spawner = 0): number {
    const row = this.claimRow();
    if (row < 0) return row;
    this.x[row] = this.previousX[row] = values.x ?? 0;
    this.y[row] = this.previousY[row] = values.y ?? 0;
    const { columns } = this.storage;
    for (const name in values) {
      const column = columns[name];
      if (column) column[row] = values[name] ?? column[row];
      else this.setCompound(row, name, values[name]);
    }
    this.spawner[row] = spawner;
    this.setting.aliveBySpawner[spawner]++;
    this.onSpawn?.(row);
    return row;
  }

  /** @internal Takes wherever this tick's new entities were put as their start. It comes before any use of their movement. */
  settleSpawns(before?: 'moving' | 'pushing'): void {
    const { storage, firstSpawned, count } = this;
    if (firstSpawned === count) return;
    this.setting.heap.kernels.settleSpawns(
      storage.address,
      firstSpawned,
      count,
      before === 'moving',
      before === 'pushing',
    );
  }

  /** @internal */
  rowsMoved(): void {
    this.rowsVersion++;
    this.firstAlive = 0;
    this.watchWrites();
    this.isIndexStale = true;
  }

  /** @internal */
  reserve(heap: Heap): () => void {
    const [openStorage, openCompounds] = [this.storage.reserve(heap), this.compounds?.reserve(heap)];
    return () => {
      openStorage();
      const { columns } = this.storage;
      const own = Object.fromEntries(Object.keys(this.kind.fields).map((name) => [name, columns[name]]));
      Object.assign(this, { columns: own });
      this.columnList = Object.values(own);
      openCompounds?.(own);
      ({ x: this.x, y: this.y, previousX: this.previousX, previousY: this.previousY } = columns);
      ({ flags: this.flags, ticket: this.ticket, spawner: this.spawner } = columns);
      ({ sprite: this.sprite, shownSince: this.shownSince } = columns);
      this.isIndexStale = true;
    };
  }

  private hasRow(row: number): boolean {
    return row >>> 0 === row && row < this.count;
  }

  private setCompound(row: number, name: string, value: unknown): void {
    const { name: kind, fields, compounds } = this.kind;
    if (!Object.hasOwn(compounds, name))
      throw new InputError(unknownName(`${kind} field`, name, Object.keys({ ...fields, ...compounds })));
    if (value !== undefined) this.compounds!.set(row, name, value);
  }

  private freeWrites(): void {
    if (this.mayBeWritten && this.isIndexStale && !this.onWrite) this.freeVersion = this.rowsVersion;
  }

  private noteMove(row: number): void {
    this.isIndexStale ||= this.hasRow(row) && !this.changes.noteMove(row, this.count);
  }

  private beginRowWrite(row: number): void {
    this.checkRow(row);
    this.onWrite?.();
    this.deferral?.checkRow(this as Pool, row);
  }

  private refuseStaged(row: number): undefined {
    if (this.deferral?.isStaged(this as Pool, row))
      this.deferral.refuse('Using a new entity, other than writing its row,');
    return undefined;
  }

  private badRowError(row: number): Error {
    const advice = !Number.isInteger(row)
      ? ' A row is a whole number: for one at random, take random.below(count).'
      : row >= MAX_CAPACITY
        ? ' That looks like a handle: rowOf(handle) gives its row.'
        : '';
    return new RangeError(`${this.kind.name} has ${this.count} rows, and no row ${quote(row)}.${advice}`);
  }

  /**
   * The caller writes the row's place. V8 inlines only so much into a game's loop, and boxes as garbage each fraction that
   * crosses a call which it left out. So this takes none, and its rare cases are a call of their own.
   */
  private claimRow(): number {
    const { storage, setting, count: row } = this;
    const isUsual =
      row < this.slotsUsed &&
      row < this.rowLimit &&
      row - this.destroyedCount < (this.declaredCapacity ?? MAX_CAPACITY);
    if ((!isUsual || this.onWrite) && !this.admitRow(row)) return -1;
    storage.rowOfSlot[storage.slot[row]] = row;
    setting.heap.kernels.fillRow(storage.address, row);
    this.ticket[row] = this.layer.nextTicket++;
    if (this.shownSince) this.shownSince[row] = setting.clock.ticks;
    this.compounds?.begin(row);
    return this.count++;
  }

  /** Returns whether the capacity allows another, and gives a row that was never used its slot. */
  private admitRow(row: number): boolean {
    const { storage, declaredCapacity } = this;
    this.onWrite?.();
    if (declaredCapacity !== undefined && row - this.destroyedCount >= declaredCapacity) {
      this.refused++;
      return false;
    }
    if (row === this.rowLimit) throw noRowError(this.kind.name, declaredCapacity, row);
    if (row === this.slotsUsed) {
      storage.slot[row] = this.slotsUsed++;
      storage.generation[row] = this.setting.firstGeneration;
    }
    return true;
  }

  private ticksIn(seconds: number, most: number): number {
    return Math.min(Math.max(Math.round(seconds * this.setting.clock.tickRate), 0), most);
  }

  private confine({ left, top, right, bottom }: Rectangle, rule: EdgeRule): void {
    this.deferral?.refuse('Holding a whole kind inside a rectangle');
    this.beginWrite(true);
    this.setting.heap.inChunks('confine', this.count, LIGHT_ROWS, this.storage.address, left, top, right, bottom, rule);
  }
}
