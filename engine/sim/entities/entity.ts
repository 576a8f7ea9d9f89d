import type { AnyColumns, Kind } from './kind.ts';
import type { Pool } from './pool.ts';

/** One entity's fields as plain numbers. */
export type Values<Columns> = { -readonly [Name in keyof Columns]: number };

/** One entity, read and written like an object. Good for this tick; keep its `handle` to find it again. */
export type Entity<Columns> = Values<Columns> & EntityView;

/** The type of a kind's entities: `EntityOf<typeof Ship>`. */
export type EntityOf<Sort> = Sort extends Kind<infer Columns> ? Entity<Columns> : never;

/** What an entity can do, apart from holding fields. */
export class EntityView {
  constructor(
    /** @internal */
    readonly pool: Pool<AnyColumns>,
    /** Its row in this tick. */
    readonly row: number,
  ) {}

  /** The number that names this entity for as long as it lives. */
  get handle(): number {
    return this.pool.handle(this.row);
  }

  /** False once it is destroyed. */
  get alive(): boolean {
    return this.pool.isAlive(this.row);
  }

  /** Removes it when the tick ends. */
  destroy(): void {
    this.pool.destroy(this.row);
  }

  /** Moves it with no streak, and without touching what lies between. */
  teleport(x: number, y: number): void {
    this.pool.teleport(this.row, x, y);
  }

  /** Changes its picture. An animation that it already shows goes on, unless `at` gives the seconds to start from. */
  show(sprite: string, at?: number): void {
    this.pool.show(this.row, sprite, at);
  }

  /** The name of the frame or animation that it shows. */
  get showing(): string {
    return this.pool.showing(this.row);
  }

  /** Whether its animation has played through at least once. */
  get ended(): boolean {
    return this.pool.ended(this.row);
  }

  /** Turns it white for a moment. */
  flash(seconds?: number): void {
    this.pool.flash(this.row, seconds);
  }

  /** Dims it and brings it back, each for `every` seconds, until `seconds` have passed. */
  blink(seconds: number, every?: number): void {
    this.pool.blink(this.row, seconds, every);
  }
}

/** Makes the view class of one pool, with a property for each field. */
export function entityClass(columns: AnyColumns): typeof EntityView {
  class PoolEntity extends EntityView {}
  for (const [name, column] of Object.entries(columns)) {
    const movesBody = ['x', 'y', 'size', 'radius'].includes(name);
    Object.defineProperty(PoolEntity.prototype, name, {
      get(this: EntityView) {
        return column[this.row];
      },
      set(this: EntityView, value: number) {
        column[this.row] = value;
        if (movesBody) this.pool.moved();
      },
    });
  }
  return PoolEntity;
}
