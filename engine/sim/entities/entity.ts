import type { Kind } from './kind.ts';

/** One entity's fields as plain values. */
export type Values<Columns> = {
  -readonly [Name in keyof Columns]: Columns[Name] extends { decoded: infer Value } ? Value : number;
};

/** Values for a new entity. An array's may be any list of numbers. */
export type Given<Columns> = {
  [Name in keyof Columns]?: Values<Columns>[Name] extends ArrayBufferView
    ? Columns[Name] extends ArrayBufferView
      ? ArrayLike<number>
      : Values<Columns>[Name]
    : Values<Columns>[Name];
};

/** One entity, read and written like an object. It is no part of the state: to find an entity in a later tick, keep its `handle`. */
export type Entity<Columns> = Values<Columns> & EntityView;

/** The type of a kind's entities: `EntityOf<typeof Ship>`. */
export type EntityOf<Sort> = Sort extends Kind<infer Columns> ? Entity<Columns> : never;

/** What an entity object needs of its pool. */
export interface EntityPool {
  readonly kind: { name: string };
  /** Rises whenever rows may have moved. */
  readonly rowsVersion: number;
  /** The row of a handle's entity, even if it was destroyed in this tick, or −1. */
  findRow(handle: number): number;
  isAlive(row: number): boolean;
  destroy(row: number): void;
  teleport(row: number, x: number, y: number): void;
  show(row: number, sprite: string, at?: number): void;
  showing(row: number): string;
  ended(row: number): boolean;
  flash(row: number, seconds?: number): void;
  blink(row: number, seconds: number, every?: number): void;
}

/** What an entity can do, apart from holding fields. */
export abstract class EntityView {
  /** @internal */
  declare readonly pool: EntityPool;
  // No field of a kind has names like these. Private ones would cost a game that reads many entities a tenth of its tick.
  /** @internal */
  declare '@row': number;
  /** @internal */
  declare '@version': number;
  /** @internal */
  declare '@handle': number;

  /** Its row in this tick. */
  get row(): number {
    if (this['@version'] === this.pool.rowsVersion) return this['@row'];
    const row = this.pool.findRow(this['@handle']);
    if (row < 0)
      throw new Error(
        `this ${this.pool.kind.name} is gone, and its object was kept from an earlier tick. Keep its handle in a variable or a field, and ask get(handle) in each tick.`,
      );
    this['@version'] = this.pool.rowsVersion;
    return (this['@row'] = row);
  }

  /** The number that names this entity for as long as it lives. */
  get handle(): number {
    return this['@handle'];
  }

  /** False once it is destroyed. */
  get alive(): boolean {
    const { pool } = this;
    return pool.isAlive(this['@version'] === pool.rowsVersion ? this['@row'] : pool.findRow(this['@handle']));
  }

  /** Removes it when the tick ends. */
  destroy(): void {
    if (this.alive) this.pool.destroy(this.row);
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
