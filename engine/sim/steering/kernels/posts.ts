// Posts. A row goes by its order's flow for as long as that leads round something, and then straight to its own post. So a
// group keeps its shape on open ground, funnels through a gap, and spreads again beyond it. Nobody ever turns back for the others.
import { PoolWord } from '../../entities/layout';
import { addressIn, squaredLengths } from '../../memory/kernels/access';
import { DriveWord } from '../layout';
import { CHASING } from './aims';
import { columnAt, List, read, write } from './block';
import { acrossOf, downOf, tileOf, WALK_SHARE, WALK_SLACK } from './flows';
import { closedAt, scalesOf } from './yielding';

/** A way is straight if its walk is no longer than this many times the distance, and this many cells. A flow is that coarse. */
const STRAIGHT_SHARE: f32 = 1.03;
const STRAIGHT_CELLS: f32 = 0.75;
/** Within the line's own ground it may be this many times as long, for there the field only bends round dear ground, such as a wood. */
const IN_LINE_SHARE: f32 = 1.4;
/** Its flow must also lead towards the goal, by this cosine, since a walk on dear ground is only a guess. */
const STRAIGHT_COSINE: f32 = 0.92;
const IN_LINE_COSINE: f32 = 0.3;
/** A row looks this many cells ahead for a wall, or as far as its post. */
const FEELER: f32 = 0.8;

/**
 * For which of four rows the walk to the goal is about as long as the straight way. `toX` and `toY` lead to their posts.
 * @inline
 */
function areDirect(place: usize, toX: v128, toY: v128, tile: v128): v128 {
  const distance = f32x4.sqrt(squaredLengths(read(place, List.toX), read(place, List.toY)));
  const wing = squaredLengths(f32x4.sub(toX, read(place, List.toX)), f32x4.sub(toY, read(place, List.toY)));
  const inner = f32x4.pmax(f32x4.sub(distance, tile), f32x4.splat(0));
  const isInLine = f32x4.le(f32x4.mul(inner, inner), wing);
  const most = v128.bitselect(
    f32x4.splat(IN_LINE_SHARE * WALK_SHARE),
    f32x4.splat(STRAIGHT_SHARE * WALK_SHARE),
    isInLine,
  );
  const slack = f32x4.mul(tile, f32x4.splat(STRAIGHT_CELLS - WALK_SLACK));
  const code = read(place, List.code);
  const wayX = acrossOf(code);
  const wayY = downOf(code, wayX);
  const along = f32x4.add(f32x4.mul(wayX, read(place, List.toX)), f32x4.mul(wayY, read(place, List.toY)));
  const least = f32x4.mul(
    f32x4.mul(distance, f32x4.sqrt(squaredLengths(wayX, wayY))),
    v128.bitselect(f32x4.splat(IN_LINE_COSINE), f32x4.splat(STRAIGHT_COSINE), isInLine),
  );
  const isShort = f32x4.le(read(place, List.walk), f32x4.add(f32x4.mul(distance, most), slack));
  return v128.or(i32x4.eq(code, i32x4.splat(0)), v128.and(isShort, f32x4.ge(along, least)));
}

export function takePosts(block: usize, drive: usize, first: i32, rows: i32): void {
  const pool = addressIn(drive, DriveWord.pool);
  const map = addressIn(drive, DriveWord.map);
  const tile = tileOf(map);
  const scales = scalesOf(map);
  for (let row = 0; row < rows; row += 4) {
    const place = block + (row << 2);
    const rest = read(place, List.rest);
    const hasGoal = v128.and(f32x4.gt(rest, f32x4.splat(CHASING)), f32x4.lt(rest, f32x4.splat(Infinity)));
    const obeys = v128.andnot(hasGoal, read(place, List.isCutOff));
    const x = v128.load(columnAt(pool, PoolWord.x, first + row));
    const y = v128.load(columnAt(pool, PoolWord.y, first + row));
    const toX = f32x4.sub(v128.load(addressIn(drive, DriveWord.postX) + ((first + row) << 2)), x);
    const toY = f32x4.sub(v128.load(addressIn(drive, DriveWord.postY) + ((first + row) << 2)), y);
    const squared = squaredLengths(toX, toY);
    const feeler = f32x4.mul(tile, f32x4.splat(FEELER));
    let isStraight = f32x4.lt(squared, f32x4.mul(feeler, feeler));
    if (!i32x4.all_true(isStraight)) {
      const isDirect = areDirect(place, toX, toY, tile);
      const share = f32x4.div(feeler, f32x4.sqrt(f32x4.pmax(squared, f32x4.splat(1))));
      const isWalled = closedAt(map, scales, f32x4.add(x, f32x4.mul(toX, share)), f32x4.add(y, f32x4.mul(toY, share)));
      isStraight = v128.or(isStraight, v128.andnot(isDirect, isWalled));
    }
    isStraight = v128.and(isStraight, obeys);
    write(place, List.toX, v128.bitselect(toX, read(place, List.toX), isStraight));
    write(place, List.toY, v128.bitselect(toY, read(place, List.toY), isStraight));
    write(place, List.code, v128.andnot(read(place, List.code), isStraight));
    write(place, List.walk, v128.andnot(read(place, List.walk), isStraight));
  }
}
