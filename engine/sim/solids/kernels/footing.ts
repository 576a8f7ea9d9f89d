// What stopped a body, as the columns of `footing` tell it.
import { handleAt } from '../../entities/kernels/handles';
import { addressIn, get, put } from '../../memory/kernels/access';
import { FootingWord, StopValue } from '../layout';
import { Mover } from './mover';

/**
 * It is 0 for a kind that has no footing.
 * @inline
 */
export function columnOf(mover: Mover, word: FootingWord): usize {
  return addressIn(mover.stop + StopValue.footing * 8, word);
}

/** @inline */
export function isDropping(mover: Mover, row: i32): bool {
  return (
    (get<u8>(columnOf(mover, FootingWord.dropping), row) | get<u8>(columnOf(mover, FootingWord.stillDropping), row)) !=
    0
  );
}

/** @inline */
export function forget(mover: Mover): void {
  mover.normalX = mover.normalY = mover.impact = mover.rideX = mover.rideY = 0;
  mover.column = mover.row = -1;
  mover.pool = mover.wall = 0;
  mover.isOnFloor = mover.isOnCeiling = mover.isCrushed = mover.hasEscaped = false;
}

export function writeFooting(mover: Mover, row: i32): void {
  put<bool>(columnOf(mover, FootingWord.onFloor), row, mover.isOnFloor);
  put<i8>(columnOf(mover, FootingWord.onWall), row, <i8>mover.wall);
  put<bool>(columnOf(mover, FootingWord.onCeiling), row, mover.isOnCeiling);
  put<bool>(columnOf(mover, FootingWord.crushed), row, mover.isCrushed);
  put<u8>(columnOf(mover, FootingWord.dropping), row, 0);
  put<u8>(columnOf(mover, FootingWord.stillDropping), row, 0);
  // Adding 0 turns −0 into 0.
  put<f32>(columnOf(mover, FootingWord.floorX), row, mover.isOnFloor ? <f32>mover.floorX + 0 : 0);
  put<f32>(columnOf(mover, FootingWord.floorY), row, mover.isOnFloor ? <f32>mover.floorY + 0 : 0);
  put<f32>(columnOf(mover, FootingWord.normalX), row, <f32>mover.normalX + 0);
  put<f32>(columnOf(mover, FootingWord.normalY), row, <f32>mover.normalY + 0);
  put<f32>(columnOf(mover, FootingWord.impact), row, <f32>mover.impact);
  put<f64>(columnOf(mover, FootingWord.hitEntity), row, mover.pool ? handleAt(mover.pool, mover.entity) : 0);
  put<i16>(columnOf(mover, FootingWord.hitColumn), row, <i16>mover.column);
  put<i16>(columnOf(mover, FootingWord.hitRow), row, <i16>mover.row);
}
