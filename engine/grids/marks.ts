// What is found out about a grid's marked cells, and written into another grid: how far the nearest is, and which are joined.
import { checkKeys } from '../config/input-error.ts';
import { i32 } from '../sim/index.ts';
import type { Sheet } from './sheet.ts';

/** Which cells count: those with one value, those from a least to a most, or with none of these all but 0. */
export interface CellMarks {
  is?: number;
  atLeast?: number;
  atMost?: number;
}

/** The marks as kernels take them: the least, the most, and 1 if the marked values are those outside that. */
function rangeOf(into: Sheet, source: Sheet, marks: CellMarks): number[] {
  checkKeys(marks, ['is', 'atLeast', 'atMost']);
  into.checkSameCells(source);
  if ([marks.is, marks.atLeast, marks.atMost].every((value) => value === undefined)) return [0, 0, 1];
  // A cell of 32 bits that was set to 0.1 holds the nearest float to that.
  const held = (value: number) => (source.definition.type.name === 'f32' ? Math.fround(value) : value);
  return [held(marks.is ?? marks.atLeast ?? -Infinity), held(marks.is ?? marks.atMost ?? Infinity), 0];
}

export function countMarks(sheet: Sheet, marks: CellMarks): number {
  return sheet.run('countMarks', sheet.columns * sheet.rows, 16_384, ...rangeOf(sheet, sheet, marks));
}

export function writeDistances(into: Sheet, source: Sheet, marks: CellMarks): void {
  const range = rangeOf(into, source, marks);
  const gaps = into.scratch.address;
  source.run('findRowsToMarks', source.columns, 128, gaps, ...range);
  into.run('writeDistances', into.bands, into.bandGrain, gaps, gaps + Math.ceil((into.columns * into.rows) / 8) * 16);
  into.touchAll();
}

export function writeAreas(into: Sheet, source: Sheet, marks: CellMarks): number {
  const range = rangeOf(into, source, marks);
  const { bands, bandGrain, memory, definition } = into;
  const counts = memory.view(i32, into.scratch.address, bands);
  const parents = counts.byteOffset + 256;
  source.run('joinBands', bands, bandGrain, parents, ...range);
  into.call('joinSeams', parents);
  into.run('countRoots', bands, bandGrain, parents, counts.byteOffset);
  let areas = 0;
  counts.forEach((count, band) => ([counts[band], areas] = [areas, areas + count]));
  if (areas > definition.type.max)
    throw new RangeError(
      `there are ${areas} areas, and grid "${into.name}" holds at most ${definition.type.max}. Give it a wider type.`,
    );
  into.run('numberRoots', bands, bandGrain, parents, counts.byteOffset);
  into.run('writeAreas', bands, bandGrain, parents);
  into.touchAll();
  return areas;
}
