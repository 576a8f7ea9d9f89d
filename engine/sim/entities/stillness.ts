import type { Kind } from './kind.ts';
import type { PoolStorage } from './pool-storage.ts';

/** A pool's rows as they are to be drawn: its own, or a copy of some. */
export interface ShownRows {
  kind: Kind;
  count: number;
  storage: Pick<PoolStorage, 'address' | 'columns'>;
}

/** The upkeep of a kind that is `still`, which goes by the rows that change and never by all. It is in the folder `still`. */
export interface Stillness {
  /** A row's place, shape or flash is about to change, or just has. */
  note(row: number): void;
  beginTick(worldRuns: boolean): void;
  /** Before each system, which may write any other column unseen. */
  beginSystem(): void;
  /** After a system that took the pool. It throws for what that must not have written. */
  checkWrites(): void;
  /** Has `remove` take out the destroyed rows, and follows those that it moves. */
  followRemoval(remove: () => void): void;
  /** It has all that may reach into a view, which is given by its centre. It overwrites the scratch. */
  rowsIn(view: { x: number; y: number; width: number; height: number }): ShownRows;
}
