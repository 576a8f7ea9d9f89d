/** Below this many rows, building a grid anew costs little more than following a row. */
const FEW_ROWS = 256;

/** So many rows may be searched one by one beside an index. It balances those searches against building the index anew. */
export const mostLoose = (count: number) => Math.max(FEW_ROWS, Math.floor(Math.sqrt(count) * 3));

/** What entity objects and `teleport` have written to a pool whose grid was up to date, so that its indexes can follow row by row. */
export class RowChanges {
  /** The rows whose bodies the grid has yet to follow. */
  readonly moved: number[] = [];
  /** For each of the pool's point trees, the field whose teams it holds. */
  readonly treeTeams: (string | undefined)[] = [];
  /** The rows whose places or teams those trees have yet to follow. */
  readonly sinceTrees: number[] = [];

  /** Returns false once the grid had better be built anew. */
  noteMove(row: number, count: number): boolean {
    const { moved } = this;
    if (moved.at(-1) === row) return true;
    this.noteForTrees(row, count);
    return moved.push(row) * 16 < count - FEW_ROWS;
  }

  noteWrite(row: number, field: string, count: number): void {
    if (this.treeTeams.includes(field)) this.noteForTrees(row, count);
  }

  dropTrees(): void {
    this.treeTeams.length = this.sinceTrees.length = 0;
  }

  noteForTrees(row: number, count: number): void {
    if (this.treeTeams.length > 0 && this.sinceTrees.push(row) > mostLoose(count)) this.dropTrees();
  }
}
