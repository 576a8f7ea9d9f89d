import type { Terrain } from '../tiles/terrain.ts';
import { Heading } from './layout.ts';

/**
 * Gives ways to a finished field's border, which stands for all beyond the map: along each side to its nearest entrance, and in.
 * The way stays straight beside a wide opening, and on a side with a goal, which may itself lie beyond the map.
 */
export function leadToEntrances({ stride, map }: Terrain, distances: Float32Array, ways: Uint16Array): void {
  const lead = (first: number, cells: number, step: number, inwards: number, into: Heading) => {
    const [back, on] = step === 1 ? [Heading.left, Heading.right] : [Heading.up, Heading.down];
    const inside = (cell: number) => distances[first + cell * step + inwards];
    const entrances = Array.from({ length: cells }, (_, cell) => cell).filter((cell) => inside(cell) < Infinity);
    if (entrances.length === 0 || entrances.some((cell) => inside(cell) === 0)) return;
    const isShut = (cell: number) => cell >= 0 && cell < cells && inside(cell) === Infinity;
    for (let cell = 0, nearest = 0; cell < cells; cell++) {
      if (entrances[nearest + 1] - cell < cell - entrances[nearest]) nearest++;
      if (isShut(cell)) ways[first + cell * step] = entrances[nearest] < cell ? back : on;
      else if (isShut(cell - 1) || isShut(cell + 1)) ways[first + cell * step] = into;
    }
  };
  lead(1, map.columns, 1, stride, Heading.down);
  lead((map.rows + 1) * stride + 1, map.columns, 1, -stride, Heading.up);
  lead(stride, map.rows, stride, 1, Heading.right);
  lead(stride * 2 - 1, map.rows, stride, -1, Heading.left);
}
