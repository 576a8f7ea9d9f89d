import { addressIn, floatIn } from '../../memory/kernels/access';
import { MaskWord } from '../layout';

/**
 * The cell at a point, or the nearest one.
 * @inline
 */
export function maskCellAt(mask: usize, x: f32, y: f32): i32 {
  const columns = <i32>addressIn(mask, MaskWord.columns);
  const column = min(max(<i32>(x / floatIn(mask, MaskWord.cellWidth)), 0), columns - 1);
  const row = min(max(<i32>(y / floatIn(mask, MaskWord.cellHeight)), 0), <i32>addressIn(mask, MaskWord.rows) - 1);
  return row * columns + column;
}
