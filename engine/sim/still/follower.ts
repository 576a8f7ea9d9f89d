/** Something that is made from a still kind's rows, and kept up with them one row at a time. */
export interface RowFollower {
  note(row: number): void;
  /** Any row may have changed. */
  noteAll(): void;
  /** Takes in what was noted or added, while the rows are still where they were. */
  catchUp(): void;
  /** The rows `destroyed` are gone, and each of `from` has moved to the same place of `to`. */
  followRemoval(destroyed: Int32Array, from: readonly number[], to: readonly number[]): void;
}

/** With more changes than this, going over all rows costs less than following each. */
export const mostFollowed = (count: number) => 256 + (count >> 4);
