// Making, removing and reordering the rows of a pool, across all its columns. Removal is swap-and-pop, or stable compaction
// where the order must stay. Either first plans its moves as runs, and then makes them one column at a time, which keeps
// each pass in the cache, and lets each thread take columns of its own.
import { COLUMN_BYTES, MAX_GENERATION, PoolWord, RowFlag, SPAWN_COLUMNS, TEMPLATE_OFFSET } from '../layout';
import { addressIn, get, put } from '../../memory/kernels/access';

/** Gives a new row each column's default, less those that a spawn writes. The slot column is not in the table: it is the free list too. */
export function fillRow(pool: usize, row: i32): void {
  let entry = addressIn(pool, PoolWord.columnTable) + SPAWN_COLUMNS * COLUMN_BYTES;
  for (let left = <i32>addressIn(pool, PoolWord.columnCount) - SPAWN_COLUMNS; left > 0; left--, entry += COLUMN_BYTES) {
    const column = <usize>load<u32>(entry);
    const bytes = load<u32>(entry, 4);
    if (bytes == 4) put<u32>(column, row, load<u32>(entry, TEMPLATE_OFFSET));
    else if (bytes == 1) put<u8>(column, row, load<u8>(entry, TEMPLATE_OFFSET));
    else if (bytes == 2) put<u16>(column, row, load<u16>(entry, TEMPLATE_OFFSET));
    else put<u64>(column, row, load<u64>(entry, TEMPLATE_OFFSET));
  }
}

/** A run is three 32-bit numbers: from, to and length. */
const RUN_BYTES = 12;
/** Up to this many values, a loop is quicker than the call into `memory.copy`. */
const SHORT_RUN = 32;

/** Copies `moves` runs of (from, to, length) within one column. A run only ever moves towards row 0. */
function moveRuns<T>(column: usize, runs: usize, moves: i32): void {
  for (; moves > 0; moves--, runs += RUN_BYTES) {
    const from = load<i32>(runs);
    const to = load<i32>(runs, 4);
    const length = load<i32>(runs, 8);
    if (length == 1) put<T>(column, to, get<T>(column, from));
    else if (length > SHORT_RUN)
      memory.copy(column + to * sizeof<T>(), column + from * sizeof<T>(), length * sizeof<T>());
    else for (let step = 0; step < length; step++) put<T>(column, to + step, get<T>(column, from + step));
  }
}

/** @inline */
function writeRun(runs: usize, index: i32, from: i32, to: i32, length: i32): void {
  store<i32>(runs + index * RUN_BYTES, from);
  store<i32>(runs + index * RUN_BYTES, to, 4);
  store<i32>(runs + index * RUN_BYTES, length, 8);
}

/**
 * Plans the removal of the `destroyed` rows listed at `list`, and returns its number of runs. With `keepOrder` the rows after them close up, at a cost that follows
 * the count; otherwise the last rows fill the holes, at a cost that follows `destroyed`. Scratch: 16 bytes a destroyed row.
 */
export function planRemoval(
  pool: usize,
  count: i32,
  list: usize,
  destroyed: i32,
  keepOrder: bool,
  scratch: usize,
): i32 {
  const flags = addressIn(pool, PoolWord.flags);
  const slots = addressIn(pool, PoolWord.slot);
  const generations = addressIn(pool, PoolWord.generation);
  const runs = scratch + (destroyed << 2);
  const left = count - destroyed;
  for (let index = 0; index < destroyed; index++) {
    const slot = get<i32>(slots, get<i32>(list, index));
    put<i32>(scratch, index, slot);
    const generation = get<i32>(generations, slot);
    put<i32>(generations, slot, generation == MAX_GENERATION ? 1 : generation + 1);
  }

  let moves = 0;
  if (keepOrder) {
    let to = 0;
    for (let row = 0; row < count; row++) {
      const from = row;
      while (row + 8 <= count && !(load<u64>(flags + row) & (<u64>RowFlag.destroyed * 0x0101010101010101))) row += 8;
      while (row < count && !(get<u8>(flags, row) & RowFlag.destroyed)) row++;
      if (row > from && from > to) writeRun(runs, moves++, from, to, row - from);
      to += row - from;
    }
  } else {
    let from = count;
    for (let index = 0; index < destroyed; index++) {
      const hole = get<i32>(list, index);
      if (hole >= left) continue;
      do from--;
      while (get<u8>(flags, from) & RowFlag.destroyed);
      writeRun(runs, moves++, from, hole, 1);
    }
  }

  return moves;
}

/** @inline */
function columnOf(pool: usize, index: i32): usize {
  const entry = addressIn(pool, PoolWord.columnTable) + index * COLUMN_BYTES;
  return index < <i32>addressIn(pool, PoolWord.columnCount) ? load<u32>(entry) : addressIn(pool, PoolWord.slot);
}

/** @inline */
function bytesOf(pool: usize, index: i32): u32 {
  const entry = addressIn(pool, PoolWord.columnTable) + index * COLUMN_BYTES;
  return index < <i32>addressIn(pool, PoolWord.columnCount) ? load<u32>(entry, 4) : 4;
}

/** Makes the planned moves in some columns. After the table's last come the slots, of which those that are freed follow the `left` rows. */
export function removeFromColumns(
  first: i32,
  end: i32,
  local: usize,
  pool: usize,
  left: i32,
  destroyed: i32,
  moves: i32,
  scratch: usize,
): void {
  const runs = scratch + (destroyed << 2);
  for (let index = first; index < end; index++) {
    const column = columnOf(pool, index);
    const bytes = bytesOf(pool, index);
    if (bytes == 4) moveRuns<u32>(column, runs, moves);
    else if (bytes == 1) moveRuns<u8>(column, runs, moves);
    else if (bytes == 2) moveRuns<u16>(column, runs, moves);
    else moveRuns<u64>(column, runs, moves);
    if (column != addressIn(pool, PoolWord.slot)) continue;
    for (let move = 0; move < moves; move++) {
      const to = load<i32>(runs + move * RUN_BYTES, 4);
      indexRows(to, to + load<i32>(runs + move * RUN_BYTES, 8), local, pool);
    }
    memory.copy(column + (left << 2), scratch, destroyed << 2);
  }
}

/** Points the slots of a range of rows back at their rows. */
export function indexRows(first: i32, end: i32, local: usize, pool: usize): void {
  const slots = addressIn(pool, PoolWord.slot);
  const rowOfSlot = addressIn(pool, PoolWord.rowOfSlot);
  for (let row = first; row < end; row++) put<i32>(rowOfSlot, get<i32>(slots, row), row);
}

function permute<T>(column: usize, moves: i32, from: usize, to: usize, spare: usize): void {
  for (let move = 0; move < moves; move++) put<T>(spare, move, get<T>(column, get<i32>(from, move)));
  for (let move = 0; move < moves; move++) put<T>(column, get<i32>(to, move), get<T>(spare, move));
}

/**
 * In some columns, counted from `start`, makes row `to[n]` what row `from[n]` was. Both list the same rows. After the table's last
 * column come the slots. `spare` takes 8 bytes a move for each column.
 */
export function permuteColumns(
  first: i32,
  end: i32,
  local: usize,
  pool: usize,
  start: i32,
  moves: i32,
  from: usize,
  to: usize,
  spare: usize,
): void {
  for (let index = first; index < end; index++) {
    const own = spare + index * (moves << 3);
    const column = columnOf(pool, start + index);
    const bytes = bytesOf(pool, start + index);
    if (bytes == 4) permute<u32>(column, moves, from, to, own);
    else if (bytes == 1) permute<u8>(column, moves, from, to, own);
    else if (bytes == 2) permute<u16>(column, moves, from, to, own);
    else permute<u64>(column, moves, from, to, own);
    if (column != addressIn(pool, PoolWord.slot)) continue;
    const rowOfSlot = addressIn(pool, PoolWord.rowOfSlot);
    for (let move = 0; move < moves; move++) put<i32>(rowOfSlot, get<i32>(own, move), get<i32>(to, move));
  }
}
