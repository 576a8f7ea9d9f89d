// What a pool knows of its fields that hold more than one number. Their declarations bring the code, so other games download none.
import type { Digests } from '../../formats/digests.ts';
import type { CompoundDescription } from '../../formats/field-values.ts';
import type { Column, FieldType } from '../basics/number-types.ts';
import type { Heap } from '../memory/heap.ts';
import type { ArrayVariable, HeldData } from '../rules/variables.ts';

/** @internal */
export interface CompoundOwner {
  readonly kind: { name: string; compounds: Record<string, CompoundField> };
  readonly count: number;
  readonly storage: { rows: number; slot: Int32Array };
  readonly deferral?: { refuse(what: string): never };
}

/** A field or a game-wide variable that is a typed array. */
export interface ArrayField<Values extends Column = Column> extends ArrayVariable<Values> {
  /** @internal */
  createCompounds(pool: CompoundOwner): Compounds;
  /** @internal */
  describe(): CompoundDescription;
}

/** A field that holds any data. */
export interface DataField<Value = unknown> {
  /** What each new entity gets a copy of. */
  readonly initial: Value;
  /** @internal */
  createCompounds(pool: CompoundOwner): Compounds;
  /** @internal */
  describe(): CompoundDescription;
  /** @internal */
  createColumn(name: string): DataColumn;
}

export type CompoundField = ArrayField | DataField;

/** @internal The variables keep its values with their own, because an object may lie in both. */
export interface DataColumn extends HeldData {
  digest(rows: readonly number[]): number;
}

/** @internal */
export interface Compounds {
  /** Each has `length` values for a row, row by row. */
  readonly arrays: ReadonlyMap<string, { values: Column; type: FieldType; length: number; at(row: number): Column }>;
  readonly data: ReadonlyMap<string, DataColumn>;
  /** `used` gives the number of rows that ever held anything. The function that it returns adds the fields to a pool's columns. */
  reserve(heap: Heap, used: () => number): (columns: object) => void;
  get(row: number, name: string): unknown;
  set(row: number, name: string, value: unknown): void;
  /** A row has a new entity. */
  begin(row: number): void;
  followRows(): void;
  checkpoint(heap: Heap): Record<string, Column>;
  restore(arrays?: Record<string, Column>): void;
  digest(digests: Digests): void;
}
