// Projects and lifts a pool's positions into columns that packing then takes for the pool's own, so that culling, sorting and the
// records need no second form. It only reads the world, and each row writes only itself.
import { PoolWord } from '../../entities/layout';
import { addressIn } from '../../memory/kernels/access';
import { PlaceWord } from '../layout';

/** Places one pair of columns, which `column` and the next name. A way, such as a trail, takes no `foot` and no `heights`. */
function placePair(
  first: i32,
  end: i32,
  pool: usize,
  placed: usize,
  words: usize,
  column: PoolWord,
  foot: v128,
  heights: usize,
): void {
  const xs = addressIn(pool, column);
  const ys = addressIn(pool, column + 1);
  const toXs = addressIn(placed, column);
  const toYs = addressIn(placed, column + 1);
  const measures = addressIn(pool, PoolWord.measure);
  const xX = v128.load32_splat(words, PlaceWord.xX * 4);
  const xY = v128.load32_splat(words, PlaceWord.xY * 4);
  const yX = v128.load32_splat(words, PlaceWord.yX * 4);
  const yY = v128.load32_splat(words, PlaceWord.yY * 4);
  const upX = v128.load32_splat(words, PlaceWord.upX * 4);
  const upY = v128.load32_splat(words, PlaceWord.upY * 4);
  for (let at = <usize>(first << 2); at < <usize>(end << 2); at += 16) {
    const x = v128.load(xs + at);
    const y = v128.load(ys + at);
    let lift = f32x4.mul(v128.load(measures + at), foot);
    if (heights) lift = f32x4.add(lift, v128.load(heights + at));
    v128.store(toXs + at, f32x4.add(f32x4.add(f32x4.mul(x, xX), f32x4.mul(y, yX)), f32x4.mul(lift, upX)));
    v128.store(toYs + at, f32x4.add(f32x4.add(f32x4.mul(x, xY), f32x4.mul(y, yY)), f32x4.mul(lift, upY)));
  }
}

/** `first` is a multiple of 4, and up to three rows past `end` are written. */
export function placeRows(first: i32, end: i32, local: usize, pool: usize, placed: usize, words: usize): void {
  const foot = v128.load32_splat(words, PlaceWord.foot * 4);
  placePair(first, end, pool, placed, words, PoolWord.x, foot, addressIn(words, PlaceWord.heights));
  placePair(first, end, pool, placed, words, PoolWord.previousX, foot, addressIn(words, PlaceWord.previousHeights));
  if (addressIn(pool, PoolWord.trailX)) placePair(first, end, pool, placed, words, PoolWord.trailX, f32x4.splat(0), 0);
}
