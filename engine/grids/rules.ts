// A game's own rules for cells. Each runs on parts of a grid, on all threads, and is called for each row of a part.
import { InputError } from '../config/input-error.ts';
import { inParts, type AnyTick, type Column, type RangeTick, type System, type Tick } from '../sim/index.ts';
import type { GridFeature } from './define-grid.ts';
import { CHUNK, MARGIN, Outcome, REACH, STRIDE } from './layout.ts';
import { listChunks, listPass, PASSES, takeDue } from './parts.ts';
import type { Sheet } from './sheet.ts';

/** Some cells of a grid, and those around them. The cell right of `at` is `at + 1`, and the one below it is `at + stride`. */
export interface Cells<Values extends Column = Column> {
  /** The cells to change. */
  readonly values: Values;
  /** The same as they were before. */
  readonly old: Readonly<Values>;
  readonly stride: number;
  /** The grid's row, and the column of the cell `first`. */
  readonly row: number;
  readonly column: number;
  /** For `moveCells`: has the rule run here again even if nothing changes, as for what happens by chance. */
  stayAwake(): void;
}

/** One grid, or several of one size. */
export type Grids = GridFeature | readonly GridFeature[];
type CellsIn<Feature> = Feature extends GridFeature<infer Values> ? Cells<Values> : never;

/** It is called for a run of cells in one row, from `first` up to `end`. For a list of grids, it gets a list. */
export type CellRule<Context extends AnyTick, Given> = (
  tick: RangeTick<Context>,
  cells: Given extends readonly unknown[] ? { [At in keyof Given]: CellsIn<Given[At]> } : CellsIn<Given>,
  first: number,
  end: number,
) => void;

const MOST_MOVES = 8;

class OwnCells implements Cells {
  readonly values: Column;
  readonly old: Column;
  readonly stride = STRIDE;
  row = 0;
  staysAwake = false;

  constructor(
    { buffers }: Sheet,
    readonly column: number,
  ) {
    ({ values: this.values, old: this.old } = buffers);
  }

  stayAwake(): void {
    this.staysAwake = true;
  }
}

function faultOf({ name }: Sheet, outcome: Outcome, moves: boolean): Error {
  if (outcome === Outcome.beyondEdge)
    return new Error(
      `it changed a cell beyond the closed edge of grid "${name}". Give that an "outside" that the rule leaves alone, such as a wall's value.`,
    );
  return new Error(
    moves
      ? `it changed a cell of grid "${name}" that is more than ${REACH} cells from its own.`
      : `it changed a cell of grid "${name}" that is not its own. To move things, use moveCells.`,
  );
}

/** Returns the function that runs a rule on one of the parts that the first grid lists. */
function partRunner(given: Grids, rule: CellRule<Tick, never>, moves: boolean) {
  const features = [given].flat();
  return (tick: RangeTick, part: number): void => {
    const sheets = features.map((feature) => tick.world.use(feature).sheet);
    const [left, top, right, bottom] = sheets[0].parts.values.subarray(part * 4, part * 4 + 4);
    for (const sheet of sheets) sheet.call('openPart', sheet.buffers.address, left, top);
    const all = sheets.map((sheet) => new OwnCells(sheet, left));
    const cells = (Array.isArray(given) ? all : all[0]) as never;
    for (let row = bottom - 1; row >= top; row--) {
      const first = (row - top + MARGIN) * STRIDE + MARGIN;
      for (let at = 0; at < all.length; at++) all[at].row = row;
      rule(tick, cells, first, first + right - left);
    }
    for (const sheet of sheets) {
      const outcome = sheet.call(
        'closePart',
        sheet.buffers.address,
        left,
        top,
        right,
        bottom,
        moves ? 0 : sheet.spare.address,
      );
      if (outcome > Outcome.changed) throw faultOf(sheet, outcome, moves);
      if (!moves) sheet.changed.values[part] = outcome;
    }
    if (moves && all.some(({ staysAwake }) => staysAwake)) sheets[0].call('wakeBox', left, top, right, bottom);
  };
}

/** Runs some work with the grids' memory, once all that was written to them is known. */
function withSheets(features: GridFeature[], { world }: Tick, work: (sheets: Sheet[]) => void): void {
  const grids = features.map((feature) => world.use(feature));
  const sheets = grids.map(({ sheet }) => sheet);
  for (const sheet of sheets) sheets[0].checkSameCells(sheet);
  for (const grid of grids) {
    grid.writes++;
    grid.changes.beforeRule();
  }
  work(sheets);
  for (const { changes } of grids) changes.afterRule();
}

function checked(call: string, given: Grids): GridFeature[] {
  const features = [given].flat();
  if (features.length === 0 || features.some((feature) => !feature?.uses) || new Set(features).size < features.length)
    throw new InputError(`${call} takes a grid from defineGrid, or a list of different ones, and then its rule.`);
  return features;
}

/** A system in which every cell takes its next value from the old ones around it, all at once, as in Life. The rule writes only its own cells. */
export function updateCells<const Given extends Grids, Context extends AnyTick = Tick>(
  grids: Given,
  rule: CellRule<Context, Given>,
): System<Context> {
  const features = checked('updateCells', grids);
  for (const { uses } of features) uses.updates = true;
  return inParts(rule.name || 'update cells', partRunner(grids, rule as never, false), (tick, runParts) =>
    withSheets(features, tick, (sheets) => {
      const count = listChunks(sheets[0]);
      runParts({ count, written: sheets.flatMap(({ spare, changed }) => [spare.values, changed.values]) });
      for (const sheet of sheets) sheet.run('takeSpare', count, 32, sheet.spare.address, sheet.changed.address);
    }),
  ) as System<never> as System<Context>;
}

/**
 * A system that changes cells in place, as falling sand does: square by square, and each from its bottom row up. The rule may change cells
 * up to 8 from its own, and what it moves to a cell whose turn is still to come gets a second turn. Where nothing has changed, it does not run.
 */
export function moveCells<const Given extends Grids, Context extends AnyTick = Tick>(
  grids: Given,
  rule: CellRule<Context, Given>,
): System<Context> {
  const features = checked('moveCells', grids);
  const bits = features.map(({ uses }) => 1 << uses.moves++);
  if (features.some(({ uses }) => uses.moves > MOST_MOVES))
    throw new InputError(`a grid takes at most ${MOST_MOVES} rules of moveCells.`);
  return inParts(rule.name || 'move cells', partRunner(grids, rule as never, true), (tick, runParts) =>
    withSheets(features, tick, (sheets) => {
      const [{ name, wraps, columns, rows }] = sheets;
      if (wraps && Math.min(columns, rows) < CHUNK / 2)
        throw new Error(`grid "${name}" wraps, so moveCells needs it to have at least ${CHUNK / 2} columns and rows.`);
      const isDue = takeDue(sheets, bits);
      const written = sheets.flatMap(({ values, touched, awake }) => [values, touched, awake]);
      for (let pass = 0; pass < PASSES; pass++) runParts({ count: listPass(sheets[0], pass, isDue), written });
    }),
  ) as System<never> as System<Context>;
}
