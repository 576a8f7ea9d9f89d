// Fields that hold more than one number: an array in the heap, or any data. Kernels move only plain columns, so these catch up by slot.
import { InputError, quote } from '../../config/input-error.ts';
import type { Digests } from '../../formats/digests.ts';
import { scramble } from '../../formats/hash.ts';
import { i32, type Column, type FieldType } from '../basics/number-types.ts';
import type { Heap } from '../memory/heap.ts';
import { productOf, type ArrayVariable } from '../rules/variables.ts';
import type { CompoundOwner, Compounds, DataColumn } from './compounds.ts';
import { STAGED_ROWS } from './pool-storage.ts';

const MOST_VALUES = 4096;

const float = new Float64Array(1);
const floatWords = new Int32Array(float.buffer);

class ArrayColumn {
  values!: Column;
  readonly type: FieldType;
  readonly length: number;
  private spare?: Column;

  constructor(
    private readonly name: string,
    { type, lengths }: ArrayVariable,
  ) {
    [this.type, this.length] = [type, productOf(lengths as number[])];
    if (!lengths.every((length) => Number.isInteger(length) && Number(length) > 0) || this.length > MOST_VALUES)
      throw new InputError(
        `${name} is an array of 1 to ${MOST_VALUES} values, written out as a number, not ${quote(lengths)}.`,
      );
    if (/^(text|sceneName|path|oneOf)$/.test(type.name))
      throw new InputError(
        `${name} is an array, which holds numbers or handles. For a list of ${type.name}, use data([]).`,
      );
  }

  at(row: number): Column {
    return this.values.subarray(row * this.length, (row + 1) * this.length);
  }

  set(row: number, given: ArrayLike<number>): void {
    if (typeof given !== 'object' || !(given?.length <= this.length))
      throw new RangeError(`${this.name} takes a list of up to ${this.length} numbers, not ${quote(given)}.`);
    this.values.set(given, row * this.length);
    this.values.fill(0, row * this.length + given.length, (row + 1) * this.length);
  }

  /** `moves` has a row to take from and a row to put it in, by turns. */
  move(moves: readonly number[]): void {
    const { values, length } = this;
    const needed = (moves.length / 2) * length;
    if (!this.spare || this.spare.length < needed)
      this.spare = new this.type.array(new ArrayBuffer(needed * 2 * values.BYTES_PER_ELEMENT), 0, needed * 2);
    const { spare } = this;
    for (let move = 0, at = 0; move < moves.length; move += 2)
      for (let from = moves[move] * length, end = from + length; from < end; from++) spare[at++] = values[from];
    for (let move = 1, at = 0; move < moves.length; move += 2)
      for (let to = moves[move] * length, end = to + length; to < end; to++) values[to] = spare[at++];
  }

  /** As a plain column's, it is a sum over the entities that neither their order nor the type is in. */
  digest(slots: Int32Array, count: number): number {
    const { values, length } = this;
    let sum = 0;
    for (let row = 0, at = 0; row < count; row++) {
      let own = slots[row] + 1;
      for (const end = at + length; at < end; at++) {
        float[0] = Number.isNaN(values[at]) ? -Number.MIN_VALUE : values[at]; // a NaN's bits differ between processors
        own = scramble(scramble(own ^ floatWords[0]) + floatWords[1] + 1);
      }
      sum = (sum + own) | 0;
    }
    return sum >>> 0;
  }
}

export class CompoundFields implements Compounds {
  readonly arrays = new Map<string, ArrayColumn>();
  readonly data = new Map<string, DataColumn>();
  /** By slot, the row in which these fields have its entity. */
  private rowOfSlot!: Int32Array;

  constructor(private readonly pool: CompoundOwner) {
    const { name: kind, compounds } = pool.kind;
    for (const [name, field] of Object.entries(compounds))
      if ('@array' in field) this.arrays.set(name, new ArrayColumn(`${kind}.${name}`, field));
      else this.data.set(name, field.createColumn(`${kind}.${name}`));
  }

  reserve(heap: Heap, used: () => number): (columns: object) => void {
    const { pool } = this;
    const rows = () => pool.storage.rows + heap.lanes * STAGED_ROWS;
    const regions = [...this.arrays.values()].map(({ type, length }) =>
      heap.reservePartlyUsed(
        type,
        () => rows() * length,
        () => used() * length,
      ),
    );
    const rowOfSlot = heap.reservePartlyUsed(i32, () => pool.storage.rows, used);
    return (columns) => {
      this.rowOfSlot = heap.view(rowOfSlot);
      [...this.arrays].forEach(([name, array], index) =>
        Object.assign(columns, { [name]: (array.values = heap.view(regions[index])) }),
      );
      for (const name of this.data.keys())
        Object.defineProperty(columns, name, { get: () => this.dataNamed(name).values, enumerable: true });
    };
  }

  get(row: number, name: string): unknown {
    return this.arrays.get(name)?.at(row) ?? this.dataNamed(name).values[row];
  }

  set(row: number, name: string, value: unknown): void {
    if (this.arrays.has(name)) this.arrays.get(name)!.set(row, value as Column);
    else this.dataNamed(name).values[row] = value;
  }

  begin(row: number): void {
    this.rowOfSlot[this.pool.storage.slot[row]] = row;
    for (const { values, length } of this.arrays.values()) values.fill(0, row * length, (row + 1) * length);
    for (const column of this.data.values()) column.values[row] = column.fresh();
  }

  followRows(): void {
    const { rowOfSlot, pool } = this;
    const [{ slot }, { count }] = [pool.storage, pool];
    const moves: number[] = [];
    for (let row = 0; row < count; row++) {
      if (rowOfSlot[slot[row]] === row) continue;
      moves.push(rowOfSlot[slot[row]], row);
      rowOfSlot[slot[row]] = row;
    }
    for (const array of this.arrays.values()) array.move(moves);
    for (const { values } of this.data.values()) {
      const taken = [];
      for (let move = 0; move < moves.length; move += 2) taken.push(values[moves[move]]);
      taken.forEach((value, index) => (values[moves[index * 2 + 1]] = value));
      values.length = count;
    }
  }

  checkpoint(heap: Heap): Record<string, Column> {
    const copies = [...this.arrays].map(([name, { values, length }]) => [
      name,
      heap.copyOf(values, this.pool.count * length),
    ]);
    return Object.fromEntries(copies);
  }

  restore(arrays: Record<string, Column> = {}): void {
    const { storage, count } = this.pool;
    for (let row = 0; row < count; row++) this.rowOfSlot[storage.slot[row]] = row;
    for (const [name, { values, length }] of this.arrays)
      if (Object.hasOwn(arrays, name)) values.set(arrays[name]);
      else values.fill(0, 0, count * length);
  }

  digest(digests: Digests): void {
    const { kind, storage, count } = this.pool;
    for (const [name, array] of this.arrays)
      digests.addDigest(`${kind.name}.${name}`, array.digest(storage.slot, count));
    if (this.data.size === 0) return;
    const bySlot = Array.from(storage.slot.slice(0, count).sort(), (slot) => this.rowOfSlot[slot]);
    for (const column of this.data.values()) digests.addDigest(column.name, column.digest(bySlot));
  }

  private dataNamed(name: string): DataColumn {
    const column = this.data.get(name)!;
    this.pool.deferral?.refuse(`${column.name}, which is data,`);
    return column;
  }
}
