import { InputError } from '../../config/input-error.ts';
import { staggeredBy, type Tiled } from '../../formats/tiling.ts';
import type { RawMap } from './files.ts';

/** The cells of a map whose first column and row are Tiled's `left` and `top`. */
export function cellsOf(raw: RawMap, left: number, top: number): Tiled {
  const { orientation, tilewidth, tileheight } = raw;
  if (orientation === 'orthogonal') return { cellWidth: tilewidth, cellHeight: tileheight };
  // Tiled gives an object's place on an isometric map in pixels of which a cell has its height on both axes.
  if (orientation === 'isometric')
    return {
      cellWidth: tileheight,
      cellHeight: tileheight,
      tiling: { isIsometric: true, width: tilewidth, height: tileheight, side: 0 },
    };
  const shiftsColumns = raw.staggeraxis === 'x';
  const side = orientation === 'hexagonal' ? raw.hexsidelength : 0;
  // Tiled steps from cell to cell by whole pixels, so it rounds a slanted side's reach down.
  const whole = (length: number, level: number) => level + 2 * Math.floor((length - level) / 2);
  const [width, height] = [whole(tilewidth, shiftsColumns ? side : 0), whole(tileheight, shiftsColumns ? 0 : side)];
  if (side > (shiftsColumns ? tilewidth : tileheight) || width * height === 0)
    throw new InputError(`cells of ${tilewidth}×${tileheight} px with a side of ${side} have no shape.`);
  const isEven = (raw.staggerindex === 'even') !== Boolean((shiftsColumns ? left : top) & 1);
  return staggeredBy({ width, height, side, shiftsColumns, isEven });
}
