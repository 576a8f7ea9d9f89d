// Cutting a grid into the parts that a rule runs on. They are coloured like a checkerboard of four colours, and a pass runs those
// of one colour, so that what each may change never meets what another reads.
import { CHUNK } from './layout.ts';
import type { Sheet } from './sheet.ts';

export const PASSES = 4;

/** Where the parts begin on an axis, and where the last ends. Round the edges of a grid that wraps, there must be an even number, and none narrow. */
function cutsOf(lines: number, wraps: boolean): number[] {
  const count = wraps ? Math.ceil(lines / (CHUNK * 2)) * 2 : Math.ceil(lines / CHUNK);
  return Array.from({ length: count + 1 }, (_, at) =>
    wraps ? Math.floor((at * lines) / count) : Math.min(at * CHUNK, lines),
  );
}

/** Lists every chunk as a part, in their order. Returns how many. */
export function listChunks({ columns, rows, across, chunks, parts: { values } }: Sheet): number {
  for (let chunk = 0; chunk < chunks; chunk++) {
    const left = (values[chunk * 4] = (chunk % across) * CHUNK);
    const top = (values[chunk * 4 + 1] = Math.floor(chunk / across) * CHUNK);
    values[chunk * 4 + 2] = Math.min(left + CHUNK, columns);
    values[chunk * 4 + 3] = Math.min(top + CHUNK, rows);
  }
  return chunks;
}

/** Returns a byte for each chunk, which is not 0 if a rule has yet to run there. `bits` are the rule's own in each grid, which it clears. */
export function takeDue(sheets: Sheet[], bits: number[]): Uint8Array {
  const isDue = new Uint8Array(sheets[0].chunks);
  sheets.forEach(({ awake }, at) => {
    const bit = bits[at];
    for (let chunk = 0; chunk < awake.length; chunk++) {
      isDue[chunk] |= awake[chunk] & bit;
      awake[chunk] &= ~bit;
    }
  });
  return isDue;
}

/** Lists the parts of a pass that have any chunk which is due. Returns how many. */
export function listPass(
  { columns, rows, wraps, across, parts: { values } }: Sheet,
  pass: number,
  isDue: Uint8Array,
): number {
  const [lefts, tops] = [cutsOf(columns, wraps), cutsOf(rows, wraps)];
  let count = 0;
  for (let row = pass >> 1; row + 1 < tops.length; row += 2) {
    const upper = Math.floor(tops[row] / CHUNK) * across;
    const lower = Math.floor((tops[row + 1] - 1) / CHUNK) * across;
    for (let column = pass & 1; column + 1 < lefts.length; column += 2) {
      const first = Math.floor(lefts[column] / CHUNK);
      const last = Math.floor((lefts[column + 1] - 1) / CHUNK);
      if (isDue[upper + first] | isDue[upper + last] | isDue[lower + first] | isDue[lower + last])
        values.set([lefts[column], tops[row], lefts[column + 1], tops[row + 1]], count++ * 4);
    }
  }
  return count;
}
