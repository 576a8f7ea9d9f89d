// What a tick does to those rows of a still kind that have changed.
import { entryOfRow } from '../../broadphase/kernels/grid-upkeep';
import { Grid } from '../../broadphase/kernels/grid';
import { beginTick } from '../../entities/kernels/motion';
import { PoolWord } from '../../entities/layout';
import { addressIn, get, put } from '../../memory/kernels/access';
import { GROUP_BITS } from '../layout';

/** Begins the tick for the listed groups of rows, or with `isAll` for the first `length`. Lists those that still flash or blink, and returns how many. */
export function beginGroups(pool: usize, list: usize, length: i32, isAll: bool, worldRuns: bool): i32 {
  let left = 0;
  for (let at = 0; at < length; at++) {
    const group = isAll ? at : get<i32>(list, at);
    const row = group << GROUP_BITS;
    beginTick(row, (group + 1) << GROUP_BITS, 0, pool, worldRuns);
    const blinks = addressIn(pool, PoolWord.blinkLeft) + row * 2;
    const flashes = v128.load(addressIn(pool, PoolWord.flashLeft) + row);
    if (v128.any_true(v128.or(flashes, v128.or(v128.load(blinks), v128.load(blinks, 16)))))
      put<i32>(list, left++, group);
  }
  return left;
}

export function dropEntry(grid: Grid, row: i32): void {
  entryOfRow(grid, row).extent = -Infinity;
  grid.fingerprint = 0;
}

export function renumberEntry(grid: Grid, from: i32, to: i32): void {
  entryOfRow(grid, from).row = to;
  put<i32>(grid.places, to, get<i32>(grid.places, from));
}
