// Rows that go by a way of their own. This lists where each wants to go, for `Legs` to plan, and hands the plans to the block.
import { radiiOf } from '../../broadphase/kernels/body';
import { isDestroyed } from '../../broadphase/kernels/side';
import { poolIn, rowOf } from '../../entities/kernels/handles';
import { PoolWord } from '../../entities/layout';
import { addressIn, floatIn, get, put } from '../../memory/kernels/access';
import { MapWord } from '../../solids/map-layout';
import { BLOCK_ROWS, DriveWord, GENERATION_BITS, LegValue, Mark } from '../layout';
import { CHASING, rangeOf, teamOf } from './aims';
import { List, wordAt } from './block';
import { hasTurn, isChosen } from './choosing';

/** A chase across more cells than this is not searched for walls here. */
const MOST_CELLS = 16;

/** Whether the box around two points and a radius is known to hold no closed cell. */
function isOpenBetween(map: usize, x: f32, y: f32, toX: f32, toY: f32, radius: f32): bool {
  const columns = <i32>addressIn(map, MapWord.columns);
  const perWidth: f32 = 1 / floatIn(map, MapWord.cellWidth);
  const perHeight: f32 = 1 / floatIn(map, MapWord.cellHeight);
  const left = max(<i32>((min(x, toX) - radius) * perWidth), 0);
  const top = max(<i32>((min(y, toY) - radius) * perHeight), 0);
  const right = min(<i32>((max(x, toX) + radius) * perWidth), columns - 1);
  const bottom = min(<i32>((max(y, toY) + radius) * perHeight), <i32>addressIn(map, MapWord.rows) - 1);
  if ((right - left + 1) * (bottom - top + 1) > MOST_CELLS) return false;
  for (let row = top; row <= bottom; row++)
    for (let column = left; column <= right; column++)
      if (get<u8>(addressIn(map, MapWord.closed), row * columns + column)) return false;
  return true;
}

/** Fills in a row's record, and returns whether it needs a leg. A traveller with nowhere to go has NaN as its place. */
function listLeg(drive: usize, row: i32): bool {
  const pool = addressIn(drive, DriveWord.pool);
  const targets = addressIn(drive, DriveWord.targets);
  const travels = addressIn(drive, DriveWord.travels) != 0;
  const handle = targets ? <u64>get<f64>(targets, row) : 0;
  if ((handle == 0 && !travels) || isDestroyed(pool, row) || !isChosen(drive, row)) return false;
  const other = handle ? rowOf(addressIn(drive, DriveWord.pools), handle) : -1;
  let x: f32 = NaN;
  let y: f32 = NaN;
  if (other >= 0) {
    x = get<f32>(addressIn(poolIn(addressIn(drive, DriveWord.pools), handle), PoolWord.x), other);
    y = get<f32>(addressIn(poolIn(addressIn(drive, DriveWord.pools), handle), PoolWord.y), other);
  } else if (!travels) return false;
  else if (addressIn(drive, DriveWord.toX)) {
    x = get<f32>(addressIn(drive, DriveWord.toX), row);
    y = get<f32>(addressIn(drive, DriveWord.toY), row);
  }
  const radius = f32x4.extract_lane(radiiOf(pool, v128.load32_zero(addressIn(pool, PoolWord.measure) + (row << 2))), 0);
  const ownX = get<f32>(addressIn(pool, PoolWord.x), row);
  const ownY = get<f32>(addressIn(pool, PoolWord.y), row);
  if (!travels && isOpenBetween(addressIn(drive, DriveWord.map), ownX, ownY, x, y, radius)) return false;
  const leg = addressIn(drive, DriveWord.legs) + row * LegValue.length * 4;
  put<f32>(leg, LegValue.x, x);
  put<f32>(leg, LegValue.y, y);
  put<f32>(leg, LegValue.range, rangeOf(drive, row));
  put<f32>(leg, LegValue.radius, radius);
  put<f32>(leg, LegValue.team, <f32>teamOf(drive, row));
  const generation = get<i32>(addressIn(pool, PoolWord.generation), get<i32>(addressIn(pool, PoolWord.slot), row));
  put<f32>(leg, LegValue.walk, <f32>(generation & GENERATION_BITS));
  return true;
}

/** Marks the rows that need a leg, and returns how many. */
export function listLegs(first: i32, end: i32, local: usize, drive: usize): i32 {
  const marks = addressIn(drive, DriveWord.marks);
  const chased = addressIn(drive, DriveWord.travels) ? 0 : addressIn(drive, DriveWord.targets);
  let count = 0;
  for (let start = first; start < end; start += BLOCK_ROWS) {
    for (let row = start; row < start + BLOCK_ROWS; row += 16) v128.store(marks + row, i32x4.splat(Mark.none));
    for (let row = start, last = hasTurn(drive, start) ? min(start + BLOCK_ROWS, end) : 0; row < last; row++)
      if (
        chased &&
        (row & 3) == 0 &&
        !v128.any_true(v128.or(v128.load(chased + (row << 3)), v128.load(chased + (row << 3), 16)))
      )
        row += 3;
      else if (listLeg(drive, row)) {
        put<u8>(marks, row, <u8>Mark.hasLeg);
        count++;
      }
  }
  return count;
}

/** Makes the next corner the aim of each row of a block that has a leg. */
export function takeLegs(block: usize, drive: usize, first: i32, rows: i32): void {
  const marks = addressIn(drive, DriveWord.marks) + first;
  for (let row = 0; row < rows; row++) {
    if (load<u64>(marks + (row & ~7)) == 0) row |= 7;
    else if (get<u8>(marks, row) != Mark.none) {
      const leg = addressIn(drive, DriveWord.legs) + (first + row) * LegValue.length * 4;
      put<f32>(wordAt(block, List.aimX), row, get<f32>(leg, LegValue.x));
      put<f32>(wordAt(block, List.aimY), row, get<f32>(leg, LegValue.y));
      put<f32>(wordAt(block, List.rest), row, CHASING - get<f32>(leg, LegValue.range));
      put<u32>(wordAt(block, List.flow), row, 0);
      put<f32>(wordAt(block, List.walk), row, get<f32>(leg, LegValue.walk));
      put<i32>(wordAt(block, List.isCutOff), row, -i32(get<u8>(marks, row) == Mark.isCutOff));
    }
  }
}
