// What ranges need of the feature that keeps the pools' spatial indexes.
import type { Kind } from '../entities/kind.ts';
import type { Pool } from '../entities/pool.ts';

/** A pool keeps a tree for each field that it is searched by, up to this many. */
export const MOST_TREES = 4;

/** @internal How a range gets a pool's grid or tree. */
export interface RangeIndexes {
  needGrid(pool: Pool, team?: string): void;
  /** The fields whose teams the pool's trees hold. */
  treeTeams(): readonly (string | undefined)[];
  needTree(pool: Pool, team?: string): void;
}

/** @internal */
export interface Indexes {
  readonly rangeQueries: {
    /** The kinds that the next call is expected to query, and the function that notes each that it did. */
    begin(kind: Pick<Kind, 'name'>, tick: number): { expected: Kind[]; note(kind: Kind): void };
  };
  /** While a range runs, queries ask these before they use an index. */
  useIndexes(indexes?: RangeIndexes): void;
  queriesOf(kind: Kind): {
    readonly mostTrees: number;
    readonly grid: { update(swept: boolean): void; updateIfStale(): void };
    buildTree(tree: number, team?: string): void;
  };
}
