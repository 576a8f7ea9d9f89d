import { InputError, unknownName } from '../../config/input-error.ts';
import { LIGHT_ROWS, type Heap } from '../memory/heap.ts';
import type { Rectangle } from '../basics/rectangle.ts';
import { entityClassesOf, type EntityClasses } from './entity-class.ts';
import type { Entity, EntityView, Given } from './entity.ts';
import type { Column } from '../basics/number-types.ts';
import type { CommonColumns, Kind } from './kind.ts';
import { BodyFlag, EdgeRule } from './layout.ts';
import { PoolRows, type PoolPlan, type PoolSetting } from './pool-rows.ts';
import type { Coder, Word } from './string-table.ts';

/**
 * All the entities of one kind, as one array a field. Rows 0 to `count` − 1 are in use. A row number is good for this
 * tick only. In a kind that has no body and is not `still`, rows stay in the order of spawning.
 */
export class Pool<Columns = CommonColumns> extends PoolRows<Columns> {
  /** One typed array for each field. Take them anew in each tick. */
  readonly columns!: Columns;
  /** @internal For each field whose numbers stand for other values. */
  readonly coders = new Map<string, Coder>();
  /** @internal The same arrays as `columns`, in the order of the kind's fields. */
  columnList: Column[] = [];
  declare private readonly classes: EntityClasses;
  private readonly fieldNames: string[];
  /** @internal */
  constructor(kind: Kind<Columns>, plan: PoolPlan, setting: PoolSetting) {
    super(kind, plan, setting);
    for (const [name, type] of Object.entries(kind.fields)) {
      const coder = setting.strings.coderOf(name, type, (word) => this.deferral?.call('learn', [word]));
      if (coder) this.coders.set(name, coder);
    }
    this.classes = entityClassesOf(kind as Kind, this.coders);
    this.compounds = Object.values(kind.compounds)[0]?.createCompounds(this);
    this.fieldNames = Object.keys(kind.fields);
  }

  /** Adds an entity with these values, which the spawn hook already sees. Returns nothing if its capacity is reached. */
  add(values: Given<Columns>): Entity<Columns> | undefined {
    const numbers = this.coders.size > 0 ? this.encoded(values) : (values as Record<string, number>);
    if (this.deferral) return void this.deferral.add(this, numbers);
    const row = this.spawnWith(numbers);
    return row < 0 ? undefined : this.at(row);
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

  /** Puts every entity whose centre has left a rectangle back in at the other side. */
  wrapInside(area: Rectangle): void {
    this.confine(area, EdgeRule.wrap);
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

  /** @internal Some fields' values as their columns hold them. */
  encoded(values: object): Record<string, number> {
    const numbers: Record<string, number> = { ...values };
    for (const [name, coder] of this.coders)
      if (numbers[name] !== undefined) numbers[name] = coder.encode(numbers[name]);
    return numbers;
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

  /** @internal */
  reserve(heap: Heap): () => void {
    const used = () => this.slotsUsed;
    const openStorage = this.storage.reserve(heap, used);
    const openCompounds = this.compounds?.reserve(heap, used);
    return () => {
      openStorage();
      const { columns } = this.storage;
      const own = Object.fromEntries(Object.keys(this.kind.fields).map((name) => [name, columns[name]]));
      Object.assign(this, { columns: own });
      this.columnList = Object.values(own);
      openCompounds?.(own);
      this.takeColumns();
      this.isIndexStale = true;
    };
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
    if (this.still) return this.still.note(row);
    this.isIndexStale ||= this.hasRow(row) && !this.changes.noteMove(row, this.count);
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
