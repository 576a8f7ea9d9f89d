// Which rows a call is for.
import { readValue } from '../../entities/kernels/values';
import { ValueType } from '../../entities/layout';
import { addressIn, firstLanes, put } from '../../memory/kernels/access';
import { BLOCK_ROWS, DriveWord } from '../layout';
import { List, wordAt, write } from './block';

/** @inline */
export function isChosen(drive: usize, row: i32): bool {
  const only = addressIn(drive, DriveWord.only);
  if (!only) return true;
  const value = readValue(only, <ValueType>addressIn(drive, DriveWord.onlyType), row);
  return (value == load<f64>(drive, DriveWord.wanted * 4)) != (addressIn(drive, DriveWord.isNot) != 0);
}

/** @inline */
export function hasTurn(drive: usize, row: i32): bool {
  return <usize>(row / BLOCK_ROWS) % addressIn(drive, DriveWord.turns) == addressIn(drive, DriveWord.turn);
}

/** Notes which rows of a block are chosen, and returns whether any is. */
export function choose(block: usize, drive: usize, first: i32, rows: i32): bool {
  for (let row = 0; row < rows; row += 4) write(block + (row << 2), List.isChosen, firstLanes(rows - row));
  if (!addressIn(drive, DriveWord.only)) return true;
  let any = 0;
  for (let row = 0; row < rows; row++) {
    const bits = -i32(isChosen(drive, first + row));
    put<i32>(wordAt(block, List.isChosen), row, bits);
    any |= bits;
  }
  return any != 0;
}
