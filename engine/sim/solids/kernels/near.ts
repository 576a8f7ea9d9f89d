// Finds the bodies that may meet a lattice's pieces, four at a time. In a crowd seen from above, most are far from any.
import { extentsOf } from '../../broadphase/kernels/body';
import { PoolWord } from '../../entities/layout';
import { addressIn, get } from '../../memory/kernels/access';
import { LatticeValue } from '../layout';
import { addressAt } from './scan';

/** @inline */
function splatOf(lattice: usize, value: LatticeValue): v128 {
  return f32x4.splat(<f32>get<f64>(lattice, value));
}

/** @inline */
function linesOf(places: v128, perPixel: v128, last: v128): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.pmin(f32x4.pmax(f32x4.mul(places, perPixel), f32x4.splat(0)), last));
}

/** A body that stays this many pixels from every cell with a solid needs no exact test. */
const CLEARANCE: f32 = 0.1;

/** The most rows that are marked at a time. */
export const MARKED_ROWS = 64;

/** @inline */
function anyPiece(cell: usize, right: i32, below: i32): u32 {
  return load<u32>(cell) | load<u32>(cell + right) | load<u32>(cell + below) | load<u32>(cell + right + below);
}

/** Marks, with a bit each, the rows whose whole way does not lie within two cells by two that are free. Their bodies must not vary. */
export function markNear(lattice: usize, pool: usize, first: i32, end: i32): u64 {
  const columns = <i32>get<f64>(lattice, LatticeValue.columns);
  if (columns == 0) return 0;
  const cells = i32x4.splat(<i32>addressAt(lattice, LatticeValue.cells));
  const perWidth = splatOf(lattice, LatticeValue.perWidth);
  const perHeight = splatOf(lattice, LatticeValue.perHeight);
  const originX = splatOf(lattice, LatticeValue.left);
  const originY = splatOf(lattice, LatticeValue.top);
  const lastColumn = f32x4.splat(<f32>(columns - 1));
  const lastRow = f32x4.sub(splatOf(lattice, LatticeValue.rows), f32x4.splat(1));
  const overhang = f32x4.pmax(splatOf(lattice, LatticeValue.overhangX), splatOf(lattice, LatticeValue.overhangY));
  const margin = f32x4.add(overhang, f32x4.splat(CLEARANCE));
  const unit = extentsOf(pool, f32x4.splat(1));
  const stride = i32x4.splat(columns * 4);
  const measures = addressIn(pool, PoolWord.measure);
  const xs = addressIn(pool, PoolWord.x);
  const ys = addressIn(pool, PoolWord.y);
  const previousX = addressIn(pool, PoolWord.previousX);
  const previousY = addressIn(pool, PoolWord.previousY);
  let near: u64 = 0;
  for (let row = first; row < end; row += 4) {
    const at = <usize>(row << 2);
    const reach = f32x4.add(f32x4.mul(f32x4.abs(v128.load(measures + at)), unit), margin);
    const x = f32x4.sub(v128.load(xs + at), originX);
    const y = f32x4.sub(v128.load(ys + at), originY);
    const fromX = f32x4.sub(v128.load(previousX + at), originX);
    const fromY = f32x4.sub(v128.load(previousY + at), originY);
    const left = linesOf(f32x4.sub(f32x4.pmin(x, fromX), reach), perWidth, lastColumn);
    const top = linesOf(f32x4.sub(f32x4.pmin(y, fromY), reach), perHeight, lastRow);
    const across = i32x4.sub(linesOf(f32x4.add(f32x4.pmax(x, fromX), reach), perWidth, lastColumn), left);
    const down = i32x4.sub(linesOf(f32x4.add(f32x4.pmax(y, fromY), reach), perHeight, lastRow), top);
    const cell = i32x4.add(cells, i32x4.add(i32x4.mul(top, stride), i32x4.shl(left, 2)));
    const right = i32x4.shl(across, 2);
    const below = i32x4.mul(down, stride);
    let lanes = i32x4.bitmask(i32x4.gt_u(v128.or(across, down), i32x4.splat(1)));
    lanes |= i32(
      anyPiece(i32x4.extract_lane(cell, 0), i32x4.extract_lane(right, 0), i32x4.extract_lane(below, 0)) != 0,
    );
    lanes |=
      i32(anyPiece(i32x4.extract_lane(cell, 1), i32x4.extract_lane(right, 1), i32x4.extract_lane(below, 1)) != 0) << 1;
    lanes |=
      i32(anyPiece(i32x4.extract_lane(cell, 2), i32x4.extract_lane(right, 2), i32x4.extract_lane(below, 2)) != 0) << 2;
    lanes |=
      i32(anyPiece(i32x4.extract_lane(cell, 3), i32x4.extract_lane(right, 3), i32x4.extract_lane(below, 3)) != 0) << 3;
    near |= (<u64>lanes) << (row - first);
  }
  return near;
}
