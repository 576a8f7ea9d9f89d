// One side of a query: a pool, and the teams of its rows. A side with no teams has every row in team 0.
import { PoolWord, RowFlag } from '../../entities/layout';
import { addressIn, gatherFour, get } from '../../memory/kernels/access';
import { SideWord } from '../layout';

/** @inline */
export function poolOf(side: usize): usize {
  return addressIn(side, SideWord.pool);
}

/**
 * The second of two sides that lie one after the other.
 * @inline
 */
export function secondOf(sides: usize): usize {
  return sides + SideWord.length * 4;
}

/** @inline */
export function countOf(side: usize): i32 {
  return <i32>addressIn(side, SideWord.count);
}

/** @inline */
export function isDestroyed(pool: usize, row: i32): bool {
  return (get<u8>(addressIn(pool, PoolWord.flags), row) & RowFlag.destroyed) != 0;
}

/** @inline */
export function teamOf(side: usize, row: i32): i32 {
  const word = load<i32>(addressIn(side, SideWord.teams) + (row << (<i32>addressIn(side, SideWord.teamShift))));
  const sign = <i32>addressIn(side, SideWord.teamSign);
  return ((word & (<i32>addressIn(side, SideWord.teamMask))) ^ sign) - sign;
}

/** @inline */
export function teamsOf(side: usize, rows: v128): v128 {
  const words = gatherFour(addressIn(side, SideWord.teams), i32x4.shl(rows, <i32>addressIn(side, SideWord.teamShift)));
  const sign = v128.load32_splat(side + SideWord.teamSign * 4);
  return i32x4.sub(v128.xor(v128.and(words, v128.load32_splat(side + SideWord.teamMask * 4)), sign), sign);
}

/**
 * Whether a row is alive, and in `team` if `allies` are wanted, or else in another.
 * @inline
 */
export function isWanted(side: usize, row: i32, team: i32, allies: bool): bool {
  return <bool>(i32(!isDestroyed(poolOf(side), row)) & i32((teamOf(side, row) == team) == allies));
}
