import { quote } from '../../config/input-error.ts';
import type { Column } from '../basics/number-types.ts';
import type { Heap } from '../memory/heap.ts';
import { noRowError, rowLimitOf, rowsToLayOut } from './capacity.ts';
import type { Compounds } from './compounds.ts';
import { handleOf, MAX_CAPACITY, slotOf } from './handles.ts';
import type { Kind } from './kind.ts';
import { RowFlag } from './layout.ts';
import { PoolStorage, type StoragePlan } from './pool-storage.ts';
import { RowChanges } from './row-changes.ts';
import type { Sprites } from './sprites.ts';
import type { Stillness } from './stillness.ts';
import type { StringTable, Word } from './string-table.ts';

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
  destroy(pool: PoolRows, row: number): void;
  /** Returns a row that stands for the new entity. */
  spawn(pool: PoolRows, x: number, y: number): number;
  add(pool: PoolRows, values: object): void;
  call(name: 'learn', values: [Word]): void;
  isStaged(pool: PoolRows, row: number): boolean;
  checkRow(pool: PoolRows, row: number): void;
  refuse(what: string): never;
}

/** Which of a pool's rows are in use, and whose they are: spawning, destroying and handles. `Pool` adds what is in them. */
export class PoolRows<Columns = unknown> {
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
  declare readonly storage: PoolStorage;
  /** @internal The kind's number in its handles. */
  declare readonly id: number;
  /** @internal Its fields that hold more than one number, if it has any. */
  compounds?: Compounds;
  /** @internal */
  still?: Stillness;
  private readonly layer: PoolPlan['layer'];
  /** @internal No row before this one is alive. */
  protected firstAlive = 0;
  // These are the columns that every spawn and destroy touches. As plain properties they are read alike for all kinds.
  // They are only declared, so that none ever holds undefined and V8 can trust its type.
  /** @internal */
  declare protected x: Float32Array;
  /** @internal */
  declare protected y: Float32Array;
  /** @internal */
  declare protected previousX: Float32Array;
  /** @internal */
  declare protected previousY: Float32Array;
  /** @internal */
  declare flags: Uint8Array;
  declare private ticket: Uint32Array;
  /** @internal */
  declare protected spawner: Uint16Array;
  /** @internal */
  declare protected sprite: Uint16Array;
  /** @internal */
  protected shownSince?: Column;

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
    if (this.deferral) return this.deferral.spawn(this, x, y);
    const row = this.claimRow();
    if (row < 0) return row;
    this.x[row] = this.previousX[row] = x;
    this.y[row] = this.previousY[row] = y;
    this.onSpawn?.(row);
    return row;
  }

  /** Removes the entity when the tick ends. From now on it makes no contacts and no query finds it. */
  destroy(row: number): void {
    if (!this.hasRow(row)) return this.refuseStaged(row) ?? this.beginRowWrite(row);
    if (this.deferral) return this.deferral.destroy(this, row);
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

  /** @internal A row that is not in use, such as the −1 of a failed spawn, passes. A fraction or a handle is a mistake. */
  checkRow(row: number): undefined {
    if ((row | 0) !== row || row >= Math.max(MAX_CAPACITY, this.x.length)) throw this.badRowError(row);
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

  /** @internal The heap was laid out. */
  protected takeColumns(): void {
    const { columns } = this.storage;
    ({ x: this.x, y: this.y, previousX: this.previousX, previousY: this.previousY } = columns);
    ({ flags: this.flags, ticket: this.ticket, spawner: this.spawner } = columns);
    ({ sprite: this.sprite, shownSince: this.shownSince } = columns);
  }

  /** @internal */
  protected hasRow(row: number): boolean {
    return row >>> 0 === row && row < this.count;
  }

  /** @internal */
  protected beginRowWrite(row: number): void {
    this.checkRow(row);
    this.onWrite?.();
    this.deferral?.checkRow(this, row);
    this.still?.note(row);
  }

  /** @internal */
  protected refuseStaged(row: number): undefined {
    if (this.deferral?.isStaged(this, row)) this.deferral.refuse('Using a new entity, other than writing its row,');
    return undefined;
  }

  /** @internal */
  protected badRowError(row: number): Error {
    const advice = !Number.isInteger(row)
      ? ' A row is a whole number: for one at random, take random.below(count).'
      : row >= MAX_CAPACITY
        ? ' That looks like a handle: rowOf(handle) gives its row.'
        : '';
    return new RangeError(`${this.kind.name} has ${this.count} rows, and no row ${quote(row)}.${advice}`);
  }

  /**
   * @internal The caller writes the row's place. V8 inlines only so much into a game's loop, and boxes as garbage each fraction that
   * crosses a call which it left out. So this takes none, and its rare cases are a call of their own.
   */
  protected claimRow(): number {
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
}
