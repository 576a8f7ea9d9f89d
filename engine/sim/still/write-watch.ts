// In development: finds a write to a still kind's place or shape that nothing was told of. It compares the columns with copies.
import type { Pool } from '../entities/pool.ts';
import type { RowFollower } from './follower.ts';

/** One check looks at this many rows, and the next goes on from there. */
const CHECKED_ROWS = 4096;

export class WriteWatch implements RowFollower {
  private readonly fields: string[];
  private copies: Float32Array[] = [];
  /** The rows that have copies. */
  private copied = 0;
  private next = 0;
  private readonly noted = new Set<number>();

  constructor(private readonly pool: Pool) {
    this.fields = pool.storage.bodyFields.filter((name) => name in pool.kind.fields);
  }

  note(row: number): void {
    this.noted.add(row);
  }

  noteAll(): void {
    this.copied = 0;
  }

  catchUp(): void {
    const { storage, count } = this.pool;
    if (!(this.copies[0]?.length >= count))
      [this.copies, this.copied] = [this.fields.map(() => new Float32Array(storage.rows)), 0];
    this.fields.forEach((name, at) => {
      const [column, copy] = [storage.columns[name], this.copies[at]];
      if (count > this.copied) copy.set(column.subarray(this.copied, count), this.copied);
      for (const row of this.noted) copy[row] = column[row];
    });
    this.copied = count;
    this.noted.clear();
  }

  followRemoval(_: Int32Array, from: readonly number[], to: readonly number[]): void {
    for (const copy of this.copies) from.forEach((row, at) => (copy[to[at]] = copy[row]));
    this.copied = this.pool.count;
  }

  check(): void {
    this.catchUp();
    const { storage, count, kind } = this.pool;
    const first = this.next < count ? this.next : 0;
    const end = (this.next = Math.min(first + CHECKED_ROWS, count));
    this.fields.forEach((name, at) => {
      const [column, copy] = [storage.columns[name], this.copies[at]];
      for (let row = first; row < end; row++) {
        if (column[row] === copy[row] || Object.is(column[row], copy[row])) continue;
        const writer = count > CHECKED_ROWS ? 'this or an earlier system' : 'it';
        throw new Error(
          `${kind.name} is still, and ${writer} wrote the column "${name}" in row ${row}. Write through the entity, use teleport, or call moved(row) after the write.`,
        );
      }
    });
  }
}
