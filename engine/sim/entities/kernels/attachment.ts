// Attached entities follow their parents. Each row works its place out from the free entity at the head of its chain, which nobody
// writes, so rows may come in any order and on any thread.
import { addressIn, get, put } from '../../memory/kernels/access';
import { Local } from '../../memory/layout';
import { cos, sin } from '../../basics/sine.both';
import { MAX_CHAIN, PoolWord } from '../layout';
import { poolIn, rowOf } from './handles';

export function turnOffsets(first: i32, end: i32, local: usize, pool: usize, dt: f64): void {
  const offsetX = addressIn(pool, PoolWord.offsetX);
  const offsetY = addressIn(pool, PoolWord.offsetY);
  for (let row = first; row < end; row++) {
    const orbit = <f64>get<f32>(addressIn(pool, PoolWord.orbit), row);
    if (orbit == 0) continue;
    const across = cos(orbit * dt);
    const down = sin(orbit * dt);
    const x = <f64>get<f32>(offsetX, row);
    const y = <f64>get<f32>(offsetY, row);
    put<f32>(offsetX, row, <f32>(x * across - y * down));
    put<f32>(offsetY, row, <f32>(x * down + y * across));
  }
}

/** @inline */
function parentOf(pool: usize, row: i32): f64 {
  const parents = addressIn(pool, PoolWord.parent);
  return parents ? get<f64>(parents, row) : 0;
}

/** Returns false, and does nothing, if the row's chain is broken or too long. `chain` takes the pool and the row of each link. */
function placeChild(pools: usize, own: usize, child: i32, dt: f64, chain: usize): bool {
  let pool = own;
  let row = child;
  let links = 0;
  for (let parent = parentOf(pool, row); parent != 0; parent = parentOf(pool, row)) {
    if (links == MAX_CHAIN || <f64>(<u64>parent) != parent) return false;
    put<u32>(chain, links * 2, <u32>pool);
    put<i32>(chain, links++ * 2 + 1, row);
    pool = poolIn(pools, <u64>parent);
    row = rowOf(pools, <u64>parent);
    if (row < 0) return false;
  }
  if (links == 0) return true;
  let x = get<f32>(addressIn(pool, PoolWord.x), row);
  let y = get<f32>(addressIn(pool, PoolWord.y), row);
  let previousX = get<f32>(addressIn(pool, PoolWord.previousX), row);
  let previousY = get<f32>(addressIn(pool, PoolWord.previousY), row);
  while (links-- > 0) {
    pool = addressIn(chain, links * 2);
    row = get<i32>(chain, links * 2 + 1);
    const offsetX = get<f32>(addressIn(pool, PoolWord.offsetX), row);
    const offsetY = get<f32>(addressIn(pool, PoolWord.offsetY), row);
    const turn = <f64>get<f32>(addressIn(pool, PoolWord.orbit), row) * dt;
    x += offsetX;
    y += offsetY;
    previousX = <f32>(<f64>previousX + offsetX + offsetY * turn);
    previousY = <f32>(<f64>previousY + offsetY - offsetX * turn);
  }
  put<f32>(addressIn(own, PoolWord.x), child, x);
  put<f32>(addressIn(own, PoolWord.y), child, y);
  put<f32>(addressIn(own, PoolWord.previousX), child, previousX);
  put<f32>(addressIn(own, PoolWord.previousY), child, previousY);
  return true;
}

/** Marks with a byte each row that it could not place, and returns how many. */
export function placeChildren(
  first: i32,
  end: i32,
  local: usize,
  marks: usize,
  pools: usize,
  pool: usize,
  dt: f64,
): i32 {
  let marked = 0;
  for (let row = first; row < end; row++) {
    const isLeft = !placeChild(pools, pool, row, dt, local + Local.own);
    put<bool>(marks, row, isLeft);
    marked += i32(isLeft);
  }
  return marked;
}
