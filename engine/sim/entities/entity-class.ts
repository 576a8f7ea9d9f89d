// The classes of a kind's entity objects and of its iterator. They are shaped so that V8 can inline all of a `for…of` into the
// game's loop: each is made once for a kind, has no derived constructor and no generator, and its accessors are short.
import type { Column } from '../basics/number-types.ts';
import type { Compounds } from './compounds.ts';
import { EntityView, type EntityPool } from './entity.ts';
import { handleOf } from './handles.ts';
import type { Kind } from './kind.ts';
import { RowFlag } from './layout.ts';
import type { PoolStorage } from './pool-storage.ts';
import type { Coder } from './string-table.ts';

export interface ColumnPool extends EntityPool {
  readonly id: number;
  readonly count: number;
  readonly storage: PoolStorage;
  readonly flags: Uint8Array;
  /** In the order of the kind's fields. */
  readonly columnList: readonly Column[];
  readonly coders: ReadonlyMap<string, Coder>;
  readonly compounds?: Compounds;
  readonly onWrite?: () => void;
  readonly freeVersion: number;
  beginEntityWrite(entity: EntityView, field: number): number;
}

type Own = EntityView & { pool: ColumnPool };
type Accessors = { get(this: Own): number; set(this: Own, value: number): void };

/**
 * These three are the same code. V8 notes the types of array that it meets for each place in the source, and one that has met more
 * than four is ten times slower.
 */
const floatAccessors = (field: number): Accessors => ({
  get() {
    const { pool } = this;
    return pool.columnList[field][this['@version'] === pool.rowsVersion ? this['@row'] : this.row];
  },
  set(value) {
    const { pool } = this;
    pool.columnList[field][this['@version'] === pool.freeVersion ? this['@row'] : pool.beginEntityWrite(this, field)] =
      value;
  },
});
const wideAccessors = (field: number): Accessors => ({
  get() {
    const { pool } = this;
    return pool.columnList[field][this['@version'] === pool.rowsVersion ? this['@row'] : this.row];
  },
  set(value) {
    const { pool } = this;
    pool.columnList[field][this['@version'] === pool.freeVersion ? this['@row'] : pool.beginEntityWrite(this, field)] =
      value;
  },
});
const narrowAccessors = (field: number): Accessors => ({
  get() {
    const { pool } = this;
    return pool.columnList[field][this['@version'] === pool.rowsVersion ? this['@row'] : this.row];
  },
  set(value) {
    const { pool } = this;
    pool.columnList[field][this['@version'] === pool.freeVersion ? this['@row'] : pool.beginEntityWrite(this, field)] =
      value;
  },
});

const codedAccessors = (name: string, { get, set }: Accessors) => ({
  get(this: Own) {
    return this.pool.coders.get(name)!.decode(get.call(this));
  },
  set(this: Own, value: unknown) {
    set.call(this, this.pool.coders.get(name)!.encode(value));
  },
});

const compoundAccessors = (name: string) => ({
  get(this: Own) {
    return this.pool.compounds!.get(this.row, name);
  },
  set(this: Own, value: unknown) {
    this.pool.onWrite?.();
    this.pool.compounds!.set(this.row, name, value);
  },
});

/** They outlive each world, so they get only the names of the fields that are `coded`: a coder would keep its whole world alive. */
function createClasses({ fields, compounds }: Kind, coded: string[]) {
  class Entity {
    declare '@row': number;
    declare '@version': number;
    declare '@handle': number;
    declare pool: ColumnPool;

    constructor(pool: ColumnPool, row: number, handle: number) {
      this.pool = pool;
      this['@row'] = row;
      this['@version'] = pool.rowsVersion;
      this['@handle'] = handle;
    }
  }
  Object.setPrototypeOf(Entity.prototype, EntityView.prototype);
  Object.entries(fields).forEach(([name, { array }], field) => {
    const plain = (
      array === Float32Array ? floatAccessors : array.BYTES_PER_ELEMENT > 2 ? wideAccessors : narrowAccessors
    )(field);
    Object.defineProperty(Entity.prototype, name, coded.includes(name) ? codedAccessors(name, plain) : plain);
  });

  for (const name in compounds) Object.defineProperty(Entity.prototype, name, compoundAccessors(name));

  class LivingEntities {
    declare readonly pool: ColumnPool;
    declare readonly end: number;
    declare row: number;

    constructor(pool: ColumnPool) {
      this.pool = pool;
      this.end = pool.count;
      this.row = 0;
    }

    /** Past the end, its value is one that nobody reads. A branch there would make V8 allocate all the others. */
    next() {
      const { pool, end } = this;
      let { row } = this;
      while (row < end && pool.flags[row] & RowFlag.destroyed) row++;
      this.row = row + 1;
      const done = row >= end;
      const { storage } = pool;
      const slot = done ? 0 : storage.slot[row];
      return { done, value: new Entity(pool, row, handleOf(storage.generation[slot], pool.id, slot)) };
    }

    [Symbol.iterator]() {
      return this;
    }
  }
  return { Entity, LivingEntities };
}

export type EntityClasses = ReturnType<typeof createClasses>;
const classes = new WeakMap<Kind, EntityClasses>();

export function entityClassesOf(kind: Kind, coders: ColumnPool['coders']): EntityClasses {
  if (!classes.has(kind)) classes.set(kind, createClasses(kind, [...coders.keys()]));
  return classes.get(kind)!;
}
