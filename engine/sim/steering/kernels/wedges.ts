// Two bodies that are each over half as wide as a gap can wedge in its mouth, like the stones of an arch, and no steady push frees
// them. So a wide body that a wall slows, with another beside it, falls back in some seconds, and the other gets in.
import { PoolWord } from '../../entities/layout';
import { addressIn, floatIn, get } from '../../memory/kernels/access';
import { DriveWord } from '../layout';
import { columnAt, List, paceOf, read, wordAt } from './block';
import { cellsAt, crowdingOf } from './crowding';
import { tileOf } from './flows';
import { isFirm, whimsOf } from './passing';
import { closedAt, scalesOf } from './yielding';

/** A body is wide if its radius is over this share of a tile, and slowed below this share of its speed. */
const WIDE: f32 = 0.3;
const SLOWED: f32 = 0.95;
/** A wedged body falls back at the first share of its speed, in the seconds in which `whimsOf` gives it less than the second. */
const FALLS_BACK: f32 = 0.8;
const MEEK: f32 = 0.7;
/** Two that are wider than a tile can meet head-on before a gap. In a call that does no passing, one then eases to this share. */
const EASES: f32 = 0.75;

/** Which of four bodies have a closed cell nearly a tile beyond a corner of their box. */
function areByWalls(map: usize, x: v128, y: v128, radius: v128): v128 {
  const scales = scalesOf(map);
  const reach = f32x4.add(radius, f32x4.mul(tileOf(map), f32x4.splat(0.99)));
  let any = i32x4.splat(0);
  for (let corner = 0; corner < 4; corner++) {
    const across = corner & 1 ? f32x4.add(x, reach) : f32x4.sub(x, reach);
    any = v128.or(any, closedAt(map, scales, across, corner & 2 ? f32x4.add(y, reach) : f32x4.sub(y, reach)));
  }
  return any;
}

/** Whether the cells in which a body that touches this one may lie hold more than this one. */
function hasCompany(drive: usize, x: f32, y: f32, radius: f32): bool {
  const cell = floatIn(drive, DriveWord.cell);
  const reach = radius * 2.2;
  let others = -min<f32>((radius * radius * <f32>Math.PI) / (cell * cell), 1) * 1.01;
  for (let row = floor((y - reach) / cell); row <= (y + reach) / cell; row++)
    for (let column = floor((x - reach) / cell); column <= (x + reach) / cell; column++) {
      const cells = cellsAt(
        addressIn(drive, DriveWord.crowding),
        f32x4.splat(column),
        f32x4.splat(row),
        f32x4.splat(1),
      );
      others += f32x4.extract_lane(crowdingOf(cells), 0);
    }
  return others > 0;
}

export function freeWedged(block: usize, drive: usize, first: i32, rows: i32): void {
  const pool = addressIn(drive, DriveWord.pool);
  const map = addressIn(drive, DriveWord.map);
  const wide = f32x4.mul(tileOf(map), f32x4.splat(WIDE));
  const blind = f32x4.mul(tileOf(map), f32x4.splat(addressIn(drive, DriveWord.passes) ? Infinity : 0.5));
  for (let row = first; row < first + rows; row += 4) {
    const place = block + ((row - first) << 2);
    const radius = read(place, List.radius);
    const isWide = v128.and(f32x4.gt(radius, wide), read(place, List.isChosen));
    if (!v128.any_true(isWide)) continue;
    const whims = whimsOf(v128.load(columnAt(pool, PoolWord.slot, row)), v128.load32_splat(drive, DriveWord.spell * 4));
    const wanted = f32x4.mul(read(place, List.speed), read(place, List.forward));
    const isBlind = f32x4.gt(radius, blind);
    const least = v128.bitselect(f32x4.splat(SLOWED * EASES), f32x4.splat(SLOWED), isBlind);
    const isSlowed = f32x4.lt(paceOf(place, pool, row), f32x4.mul(wanted, least));
    const isMeek = v128.and(isWide, f32x4.lt(whims, f32x4.splat(MEEK)));
    let left = i32x4.bitmask(v128.and(isMeek, v128.or(isSlowed, isBlind)));
    if (!left) continue;
    const xs = columnAt(pool, PoolWord.x, row);
    const ys = columnAt(pool, PoolWord.y, row);
    for (left &= i32x4.bitmask(areByWalls(map, v128.load(xs), v128.load(ys), radius)); left; left &= left - 1) {
      const lane = ctz(left);
      const own = place + (lane << 2);
      if (isFirm(drive, row + lane)) continue;
      if (!hasCompany(drive, get<f32>(xs, lane), get<f32>(ys, lane), load<f32>(wordAt(own, List.radius)))) continue;
      const share = (i32x4.bitmask(isSlowed) >> lane) & 1 ? -FALLS_BACK : EASES * load<f32>(wordAt(own, List.forward));
      store<f32>(wordAt(own, List.forward), share);
    }
  }
}
