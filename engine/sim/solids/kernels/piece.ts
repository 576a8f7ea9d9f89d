// A convex piece in memory, as `PieceValue` and `CornerValue` lay it out.
import { reachAcross, reachDown, Shape } from '../../broadphase/kernels/body';
import { get, put } from '../../memory/kernels/access';
import { CornerValue, PieceFlag, PieceValue } from '../layout';

export const CORNER_BYTES = CornerValue.length * 8;

/** @inline */
export function hasFlag(piece: usize, flag: PieceFlag): bool {
  return ((<i32>get<f64>(piece, PieceValue.flags)) & flag) != 0;
}

/** @inline */
export function firstCornerOf(piece: usize): usize {
  return piece + PieceValue.length * 8;
}

/** @inline */
export function endOf(piece: usize): usize {
  return firstCornerOf(piece) + <i32>get<f64>(piece, PieceValue.corners) * CORNER_BYTES;
}

/** Which way one of a box's four sides faces, on one axis. For the other, swap the box's axes. */
export function facingOf(side: i32, along: f64, across: f64): f64 {
  return (side & 1 ? across : along) * (side & 2 ? -1 : 1);
}

/** Writes a body as a piece around the origin: a box, or a circle's centre. */
export function writePiece(piece: usize, shape: Shape, isOneWay: bool): usize {
  const corners = shape.radius > 0 ? 1 : 4;
  put<f64>(piece, PieceValue.left, -reachAcross(shape));
  put<f64>(piece, PieceValue.top, -reachDown(shape));
  put<f64>(piece, PieceValue.right, reachAcross(shape));
  put<f64>(piece, PieceValue.bottom, reachDown(shape));
  const flags = (isOneWay ? PieceFlag.isOneWay : 0) | (shape.axisY != 0 ? PieceFlag.isSlanted : 0);
  put<f64>(piece, PieceValue.flags, flags);
  put<f64>(piece, PieceValue.corners, corners);
  for (let side = 0; side < corners; side++) {
    const corner = firstCornerOf(piece) + side * CORNER_BYTES;
    const across = facingOf(side, shape.axisY, shape.axisX);
    const down = facingOf(side, -shape.axisX, shape.axisY);
    const out = side & 1 ? shape.halfWidth : shape.halfHeight;
    const half = side & 1 ? shape.halfHeight : shape.halfWidth;
    put<f64>(corner, CornerValue.x, across * out + down * half);
    put<f64>(corner, CornerValue.y, down * out - across * half);
    put<f64>(corner, CornerValue.normalX, across);
    put<f64>(corner, CornerValue.normalY, down);
    put<f64>(corner, CornerValue.side, half * 2);
  }
  return piece;
}
