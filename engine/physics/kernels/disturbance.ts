// What wakes an island. Its name is the key of one of its bodies, its root, plus 1. Whatever disturbs a sleeper clears its `asleep`
// and its root's, from any thread, and a pass over all then wakes those whose root is so marked. Scenery at rest is its own island.
import { addressIn, firstLanes, get, PoolWord, RowFlag } from '../../kernels/index';
import { BodyProperty, KEPT_BYTES, KindWord, PlanWord, PROPERTY_WORDS } from '../layout';
import { isScenery } from './body';
import { isWithGround, Kept } from './manifold';
import { countIn, KEY_MASK, kindOfKey, mixed, read, rowOfKey, write } from './plan';

/** @inline */
export function isAsleep(kind: usize, row: i32): bool {
  return read<i32>(kind, KindWord.island, row) != 0;
}

/** Returns 1 if it was asleep. */
export function disturb(plan: usize, kind: usize, row: i32): i32 {
  const island = read<i32>(kind, KindWord.island, row);
  write<u8>(kind, KindWord.stillFor, row, 0);
  if (island == 0) return 0;
  write<u8>(kind, KindWord.asleep, row, 0);
  const rootKind = kindOfKey(plan, island - 1);
  const root = rowOfKey(rootKind, island - 1);
  if (root >= 0) write<u8>(rootKind, KindWord.asleep, root, 0);
  return 1;
}

/** Disturbs the body with a handle or a key. One that is gone counts as disturbed, because it may have been an island's root. */
export function disturbHandle(plan: usize, handle: f64): i32 {
  const key = (<i32>(<u64>handle)) & KEY_MASK;
  const row = rowOfKey(kindOfKey(plan, key), key);
  return row < 0 ? 1 : disturb(plan, kindOfKey(plan, key), row);
}

/** A fingerprint of all that holds for a whole kind: the plan's first words, its shape, and its properties that are no fields. */
export function seedOf(plan: usize, kind: usize): u32 {
  let seed: u32 = 0;
  for (let word = PlanWord.gravityX; word <= PlanWord.stillTicks; word++) seed = mixed(seed, get<u32>(plan, word));
  for (let word = PoolWord.bodyRadius; word <= PoolWord.bodyY; word++)
    seed = mixed(seed, read<u32>(kind, KindWord.pool, word));
  for (let word = KindWord.area; word <= KindWord.centreY; word++) seed = mixed(seed, get<u32>(kind, word));
  for (let property = 0; property < BodyProperty.length; property++)
    seed = mixed(seed, get<u32>(kind, KindWord.properties + property * PROPERTY_WORDS + 2));
  return mixed(mixed(seed, get<u32>(kind, KindWord.type)), get<u32>(kind, KindWord.meets));
}

/** @inline */
function bytesAt(column: usize, row: i32): v128 {
  return i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(column + row)));
}

/** The fingerprints of four rows from one on, by the columns that are watched. */
export function posesOf(kind: usize, row: i32, seed: u32): v128 {
  let poses = i32x4.splat(seed);
  for (
    let at = kind + KindWord.watched * 4, end = at + (countIn(kind, KindWord.watchedCount) << 3);
    at < end;
    at += 8
  ) {
    const bytes = load<i32>(at, 4);
    const values = load<u32>(at) + row * bytes;
    let bits = v128.load(values);
    if (bytes == 1) bits = bytesAt(values, 0);
    else if (bytes == 2) bits = i32x4.extend_low_i16x8_u(bits);
    else if (bytes == 8) bits = v128.shuffle<u32>(bits, v128.load(values, 16), 1, 3, 5, 7);
    poses = i32x4.mul(v128.xor(poses, bits), i32x4.splat(0x9e3779b1));
    poses = v128.xor(poses, i32x4.shr_u(poses, 15));
  }
  return poses;
}

/** Disturbs the sleepers among some rows that the game has changed or destroyed, and returns how many. */
export function findChanged(first: i32, end: i32, local: usize, plan: usize, kind: usize): i32 {
  const seed = seedOf(plan, kind);
  const flags = addressIn(addressIn(kind, KindWord.pool), PoolWord.flags);
  const zero = i32x4.splat(0);
  let disturbed = 0;
  for (let row = first; row < end; row += 4) {
    const isAwake = i32x4.eq(v128.load(addressIn(kind, KindWord.island) + (row << 2)), zero);
    if (i32x4.all_true(isAwake)) continue;
    const changes = v128.or(
      v128.xor(posesOf(kind, row, seed), v128.load(addressIn(kind, KindWord.restingPose) + (row << 2))),
      v128.and(bytesAt(flags, row), i32x4.splat(RowFlag.destroyed)),
    );
    const isChanged = v128.or(i32x4.ne(changes, zero), i32x4.eq(bytesAt(addressIn(kind, KindWord.asleep), row), zero));
    for (
      let left = i32x4.bitmask(v128.and(v128.andnot(isChanged, isAwake), firstLanes(end - row)));
      left;
      left &= left - 1
    )
      disturbed += disturb(plan, kind, row + ctz(left));
  }
  return disturbed;
}

/** Disturbs the sleepers that rested on scenery which has changed or is gone. */
export function findUnsupported(plan: usize): void {
  for (let number = 0; number < countIn(plan, PlanWord.dormant); number++) {
    const kept = changetype<Kept>(addressIn(plan, PlanWord.kept) + number * KEPT_BYTES);
    const other = kindOfKey(plan, kept.keyB);
    if (isWithGround(kept) || (other && !isScenery(other))) continue;
    const support = rowOfKey(other, kept.keyB);
    if (support >= 0 && read<u8>(other, KindWord.asleep, support)) continue;
    const kind = kindOfKey(plan, kept.keyA);
    const row = rowOfKey(kind, kept.keyA);
    if (row >= 0 && isAsleep(kind, row)) disturb(plan, kind, row);
  }
}

/** Wakes those of some rows whose island was disturbed. */
export function wakeIslands(first: i32, end: i32, local: usize, plan: usize, kind: usize): void {
  for (let row = first, known = 0, isDisturbed = false; row < end; row++) {
    const island = read<i32>(kind, KindWord.island, row);
    if (island == 0) continue;
    if (island != known) {
      const rootKind = kindOfKey(plan, island - 1);
      const root = rowOfKey(rootKind, island - 1);
      known = island;
      isDisturbed =
        root < 0 || !read<u8>(rootKind, KindWord.asleep, root) || read<i32>(rootKind, KindWord.island, root) != island;
    }
    if (!isDisturbed) continue;
    write<u8>(kind, KindWord.asleep, row, 0);
    write<u8>(kind, KindWord.stillFor, row, 0);
    write<i32>(kind, KindWord.island, row, 0);
    write<i32>(kind, KindWord.restingPose, row, 0);
  }
}

/** Puts a row to rest as it stands, in an island. */
export function layToRest(kind: usize, row: i32, island: i32, seed: u32): void {
  write<u8>(kind, KindWord.asleep, row, 1);
  write<i32>(kind, KindWord.island, row, island);
  write<i32>(kind, KindWord.restingPose, row, i32x4.extract_lane(posesOf(kind, row, seed), 0));
}
