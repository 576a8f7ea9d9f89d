// The usual cases, in one pass over a few cells: a body meets nothing, or one flat, upright surface that it then slides along.
// A trace would give the same, at twice the cost.
import { Shape } from '../../broadphase/kernels/body';
import { get } from '../../memory/kernels/access';
import { LatticeValue, PieceValue } from '../layout';
import { addressAt } from './scan';
import { STILL, Trace } from './trace';

/** A way across more lines of cells than this is left to a trace. */
const MOST_LINES = 8;

export enum Outcome {
  free,
  /** The trace has the surface's normal and its cell, and as `sunk` how far the movement would end inside it. */
  flat,
  unknown,
}

/** What of a lattice an upright body meets on its way. */
export function findFlat(trace: Trace, body: Shape, lattice: usize, dx: f64, dy: f64, slack: f64): Outcome {
  const x = body.x;
  const y = body.y;
  const halfWidth = body.halfWidth + body.radius;
  const halfHeight = body.halfHeight + body.radius;
  // The box around its whole way, less the slack where it is not heading.
  const left = x - halfWidth + select<f64>(dx, slack / 2, dx < -STILL);
  const right = x + halfWidth + select<f64>(dx, -slack / 2, dx > STILL);
  const top = y - halfHeight + select<f64>(dy, slack / 2, dy < -STILL);
  const bottom = y + halfHeight + select<f64>(dy, -slack / 2, dy > STILL);
  const overhangX = get<f64>(lattice, LatticeValue.overhangX);
  const overhangY = get<f64>(lattice, LatticeValue.overhangY);
  const fromX = get<f64>(lattice, LatticeValue.left);
  const fromY = get<f64>(lattice, LatticeValue.top);
  const columns = <i32>get<f64>(lattice, LatticeValue.columns);
  const firstColumn = max(<i32>((left - overhangX - fromX) * get<f64>(lattice, LatticeValue.perWidth)), 0);
  const lastColumn = min(<i32>((right + overhangX - fromX) * get<f64>(lattice, LatticeValue.perWidth)), columns - 1);
  const firstRow = max(<i32>((top - overhangY - fromY) * get<f64>(lattice, LatticeValue.perHeight)), 0);
  const lastRow = min(
    <i32>((bottom + overhangY - fromY) * get<f64>(lattice, LatticeValue.perHeight)),
    <i32>get<f64>(lattice, LatticeValue.rows) - 1,
  );
  if (lastColumn - firstColumn + lastRow - firstRow > MOST_LINES) return Outcome.unknown;
  const cells = addressAt(lattice, LatticeValue.cells);
  const nodes = addressAt(lattice, LatticeValue.nodes);
  const pieces = addressAt(lattice, LatticeValue.pieces);
  // On each axis: the least gap to any piece, and to one that faces it all the way, and that one's cell.
  let gapX = Infinity;
  let gapY = Infinity;
  let facedX = Infinity;
  let facedY = Infinity;
  let cellX = 0;
  let cellY = 0;
  for (let row = firstRow; row <= lastRow; row++)
    for (let column = firstColumn; column <= lastColumn; column++)
      for (let node = get<i32>(cells, row * columns + column); node != 0; node = get<i32>(nodes, node * 2 + 1)) {
        const piece = pieces + get<i32>(nodes, node * 2);
        const originX = get<f64>(lattice, LatticeValue.stepX) * column;
        const originY = get<f64>(lattice, LatticeValue.stepY) * row;
        const ownLeft = get<f64>(piece, PieceValue.left) + originX;
        const ownTop = get<f64>(piece, PieceValue.top) + originY;
        const ownRight = get<f64>(piece, PieceValue.right) + originX;
        const ownBottom = get<f64>(piece, PieceValue.bottom) + originY;
        if (!(max(max(ownLeft - right, left - ownRight), max(ownTop - bottom, top - ownBottom)) < 0)) continue;
        if (get<f64>(piece, PieceValue.flags) != 0) return Outcome.unknown;
        const across = select<f64>(ownLeft - x, x - ownRight, dx > 0) - halfWidth;
        const down = select<f64>(ownTop - y, y - ownBottom, dy > 0) - halfHeight;
        gapX = min(gapX, across);
        gapY = min(gapY, down);
        // A box faces it with any of its width, and a circle only with its middle.
        const facesY =
          max(ownLeft - x - min(dx, 0), x + max(dx, 0) - ownRight) + slack < body.halfWidth && down < facedY;
        const facesX =
          max(ownTop - y - min(dy, 0), y + max(dy, 0) - ownBottom) + slack < body.halfHeight && across < facedX;
        facedY = select<f64>(down, facedY, facesY);
        cellY = select<i32>((row << 16) | column, cellY, facesY);
        facedX = select<f64>(across, facedX, facesX);
        cellX = select<i32>((row << 16) | column, cellX, facesX);
      }
  if (gapX == Infinity) return Outcome.free;
  const isLevel = abs(dy) > STILL && facedY == gapY && gapY > -slack / 2;
  if (!isLevel && !(abs(dx) > STILL && facedX == gapX && gapX > -slack / 2)) return Outcome.unknown;
  trace.normalX = isLevel ? 0 : -copysign(1.0, dx);
  trace.normalY = isLevel ? -copysign(1.0, dy) : 0;
  trace.sunk = isLevel ? abs(dy) - gapY : abs(dx) - gapX;
  trace.column = (isLevel ? cellY : cellX) & 0xffff;
  trace.row = (isLevel ? cellY : cellX) >> 16;
  trace.pool = 0;
  return Outcome.flat;
}
