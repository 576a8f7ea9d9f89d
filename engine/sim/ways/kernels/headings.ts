// Directions on the map's lattice, as flow tiles are written and as steering reads them.
import { Heading, WAYS_TO_SIDE } from '../layout';

/**
 * The step across to one of a node's eight neighbours, which are counted clockwise from the right.
 * @inline
 */
export function stepAcross(turn: i32): i32 {
  return turn < 2 || turn == 7 ? 1 : turn == 2 || turn == 6 ? 0 : -1;
}

/** @inline */
export function stepDown(turn: i32): i32 {
  return (turn & 3) == 0 ? 0 : turn < 4 ? 1 : -1;
}

/**
 * The `Heading` nearest to a direction that has some length.
 * @inline
 */
export function headingOf(x: f32, y: f32): i32 {
  const half: f32 = 1 - x / (abs(x) + abs(y));
  return Heading.right + <i32>nearest((y < 0 ? <f32>4 - half : half) * <f32>WAYS_TO_SIDE);
}
